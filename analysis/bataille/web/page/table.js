// The part of the form that the screens share: the game, the pack, the players and the house rules.
import { get, go, numberIn, oneOf, set } from "./address.js";
import { h } from "./dom.js";
import { icon, rulePicture } from "./pictures.js";
import { lang, say, setup } from "./setup.js";

/** @import {Changes} from "./address.js" */
/** @import {Child} from "./dom.js" */

const ALL_PACKS = Object.values(setup.games).flatMap(({ packs }) => packs);
const ALL_CARDS = new Set(ALL_PACKS.flatMap(({ keys }) => keys.map(([key]) => key)));
const MOST_AFTER = 99999;
const UNITS = ["", ...Object.keys(setup.limits)];

export const game = () => oneOf("game", Object.keys(setup.games));
const packs = () => setup.games[game()].packs;
const packNames = () => packs().map(({ name }) => name);
export const pack = () => packs()[packNames().indexOf(oneOf("pack", packNames()))];
export const pace = () => oneOf("pace", setup.paces);
/** What the agreed limit is counted in, or "" if they play to the end. */
export const limit = () => oneOf("limit", UNITS);
const after = () => (limit() ? (numberIn("after", 0, MOST_AFTER) ?? setup.limits[limit()].usual) : 0);
export const seats = () => [...Array(numberIn("players", 2, setup.most.players) ?? 2).keys()];
/** @param {number} seat */
const givenName = (seat) => get(`name${seat + 1}`).slice(0, setup.most.name);
/** @param {number} seat */
export const nameOf = (seat) => givenName(seat).trim() || say("player", { seat: seat + 1 });
export const newSeed = () => Math.floor(Math.random() * setup.most.seed);

/** A count for each seat, if any were entered. A player who joined since has none. @param {string} name */
export function countsIn(name) {
  const given = get(name).split("-");
  return given.every((count) => /^\d{1,3}$/.test(count)) ? seats().map((seat) => Number(given[seat] ?? 0)) : null;
}

/** Every card that was tapped or shuffled, even if the game or the pack has changed since. */
export function tappedHands() {
  const written = get("hands").split("/");
  return seats().map((seat) => (written[seat] ?? "").split(" ").filter((card) => ALL_CARDS.has(card)));
}

/** @param {string[][]} hands */
export const writeHands = (hands) => hands.map((hand) => hand.join(" ")).join("/");

/** Who is quicker to slap, from 1, and by how much. */
export function quickest() {
  const offered = seats().flatMap((seat) => setup.head_starts.map((by) => `${seat + 1}-${by}`));
  const [seat, by] = oneOf("quickest", ["", ...offered]).split("-");
  return by ? { quickest: Number(seat), by } : null;
}

/** The game's house rules, each with the answers on offer and the one chosen.
 * @param {boolean} withChance */
function houseRules(withChance) {
  const rules = Object.entries(setup.rules)
    .filter(([, rule]) => rule.games.includes(game()))
    .map(([name, rule]) => {
      // Where chance may play, real people race for the slaps, so nobody is asked who takes them.
      const offered = rule.values.filter((value) =>
        withChance ? name !== "slapper" || rule.by_chance.includes(value) : !rule.by_chance.includes(value),
      );
      return { ...rule, name, offered, value: oneOf(name, offered) };
    });
  const answers = Object.fromEntries([["pack", pack().name], ...rules.map(({ name, value }) => [name, value])]);
  const isIdle = (/** @type {HouseRule} */ { unless }) =>
    Object.entries(unless).some(([other, idle]) => idle.includes(answers[other]));
  return rules.map((rule) => ({ ...rule, isIdle: isIdle(rule) }));
}

export const racesForSlaps = () => setup.rules.slapper.games.includes(game());

const usualRank = () => setup.games[game()].key;
/** The rank that matters most under the rules as they stand. */
export const bestRank = () =>
  houseRules(true).map(({ name, value }) => pack().counted[`${name} ${value}`]).find(Boolean) ?? usualRank();
/** The rank that the players count. */
export const countedRank = () => oneOf("key", [usualRank(), ...setup.counted]);
/** @param {string} rank @returns {Changes} */
export const counting = (rank) => ({ key: rank === usualRank() ? null : rank });

/** Changes the game, the pack or a rule. A count of aces stays one of aces, even if another rank now matters more.
 * @param {Changes} changes */
function amend(changes) {
  const counted = countedRank();
  set(changes);
  set(counting(countsIn("keys") ? counted : bestRank()));
}

export const aboutLimit = () => ({ limit: limit(), after: after(), pace: pace() });

/** What every question says about the table. @param {boolean} withChance */
export const aboutTable = (withChance) => ({
  lang: lang(),
  game: game(),
  pack: pack().name,
  names: seats().map(givenName),
  ...aboutLimit(),
  ...Object.fromEntries(houseRules(withChance).map(({ name, value }) => [name, value])),
});

/** @param {string} rule @param {string} value */
export const ruleLabel = (rule, value, first = nameOf(0)) =>
  rule === "players" ? say("n_players", { n: value }) : say(`${rule} ${value}`.trim(), { first });

/** @param {string} unit @param {number} n */
export const limitLabel = (unit, n) => say(`stop ${unit}`.trim(), { n });

/** @param {string} name @param {string[]} values @param {(value: string) => string} label */
export function list(name, values, label) {
  const onchange = (/** @type {any} */ event) => amend({ [name]: event.target.value });
  const options = values.map((value) => h("option", { value }, label(value)));
  const props = { id: name, "aria-label": say(`ask_${name}`), value: oneOf(name, values), onchange };
  return h("span.list", {}, h("select", props, options), icon("down"));
}

export const gameAndPack = () =>
  h(
    "div.game",
    {},
    list("game", Object.keys(setup.games), (name) => say(`game ${name}`)),
    list("pack", packNames(), (name) => say(`pack ${name}`)),
  );

/** The others move up, with all that was entered for them on any screen. @param {number} gone */
function removePlayer(gone) {
  const others = seats().filter((seat) => seat !== gone);
  const movedUp = (/** @type {number} */ number) => others.indexOf(number - 1) + 1 || null;
  const counts = (/** @type {string} */ name) => countsIn(name)?.filter((_, seat) => seat !== gone).join("-") ?? null;
  const quick = quickest();
  go({
    players: others.length,
    ...Object.fromEntries(seats().map((seat) => [`name${seat + 1}`, seat in others ? givenName(others[seat]) : null])),
    cards: counts("cards"),
    keys: counts("keys"),
    quickest: quick && movedUp(quick.quickest) && `${movedUp(quick.quickest)}-${quick.by}`,
    hands: get("hands") ? writeHands(others.map((seat) => tappedHands()[seat])) : null,
    winner: movedUp(Number(get("winner"))),
    seat: movedUp(Number(get("seat"))),
    at: null,
  });
}

/** @param {number} seat @param {Reply} answer */
export function nameField(seat, answer) {
  const field = h("input", {
    id: `name${seat + 1}`,
    value: givenName(seat),
    placeholder: say("player", { seat: seat + 1 }),
    "aria-label": say("name_of", { seat: seat + 1 }),
    "aria-describedby": answer.mistake?.where === "names" ? "mistake" : null,
    maxlength: setup.most.name,
    autocomplete: "off",
    autocapitalize: "words",
    enterkeyhint: "done",
    spellcheck: false,
    oninput: (/** @type {any} */ event) => set({ [`name${seat + 1}`]: event.target.value }),
    onkeydown: (/** @type {any} */ event) => void (event.key === "Enter" && event.target.blur()),
  });
  const about = { id: `remove${seat + 1}`, "aria-label": say("remove_player", { who: nameOf(seat) }) };
  const remove = seats().length > 2 && h("button.remove", { ...about, onclick: () => removePlayer(seat) }, icon("close"));
  return h("div.who", {}, h("label", {}, h("span.token", { "aria-hidden": true }, seat + 1), field), remove);
}

/** The players, on a screen that asks for nothing but their names. @param {Reply} answer */
export const namePanels = (answer) => [
  h("div.hands", {}, seats().map((seat) => h("div.panel.named", { class: `seat-${seat}` }, nameField(seat, answer)))),
  h("div.extras", {}, addPlayer()),
];

/** A mistake, if it was made in this part of the form. @param {string} where @param {Reply} answer */
export const mistakeAt = (where, { mistake }) =>
  mistake?.where === where && h("p.mistake", { id: "mistake", tabindex: -1 }, mistake.text);

/** @param {string} id @param {string} picture @param {string} label @param {() => void} onclick */
export const quietButton = (id, picture, label, onclick, isIdle = false) =>
  h("button.quiet", { id, onclick: isIdle ? null : onclick, "aria-disabled": isIdle }, icon(picture), label);

export const addPlayer = () =>
  seats().length < setup.most.players && quietButton("add", "plus", say("add_player"), () => set({ players: seats().length + 1 }));

/**
 * One question with its answers, as radio buttons.
 * @param {string} name
 * @param {string[]} offered
 * @param {(value: string) => Child} label
 * @param {(changes: Changes) => void} choose
 */
export function choice(name, offered, label, choose = amend) {
  // The default comes first, except among numbers, which go in their own order.
  const inOrder = offered.every((value) => /^\d$/.test(value)) ? [...offered].sort() : offered;
  const answers = inOrder.map((value) => {
    const onchange = () => choose({ [name]: value });
    const radio = h("input", { type: "radio", name, value, checked: value === oneOf(name, offered), onchange });
    return h("label.option", {}, radio, label(value));
  });
  return h("fieldset", { key: name, class: `ask-${name}` }, h("legend", {}, say(`ask_${name}`)), h("div.options", {}, answers));
}

/** The players' answers that this screen does not use. @param {boolean} withChance @param {string} first */
const unusedRules = (withChance, first) =>
  houseRules(withChance).map(({ name, values, by_chance, offered, value, isIdle }) => {
    const theirs = oneOf(name, values);
    const key = isIdle ? value !== offered[0] && "rule_idle" : !withChance && by_chance.includes(theirs) && "rule_replaced";
    return key && h("p.notice", { id: `unused-${name}` }, say(key, { theirs: ruleLabel(name, theirs, first) }));
  });

/** @param {Reply} answer */
function askLimit(answer) {
  const onchange = (/** @type {any} */ { target }) => {
    const typed = target.valueAsNumber;
    if (Number.isInteger(typed) && 0 <= typed && typed <= MOST_AFTER) set({ after: typed });
    else target.value = after();
  };
  const onfocus = (/** @type {any} */ { target }) => target.select();
  const isWrong = answer.mistake?.where === "limit";
  const props = { id: "after", type: "number", inputmode: "numeric", value: String(after()), onchange, onfocus };
  const field = h("input", { ...props, "aria-invalid": isWrong, "aria-describedby": isWrong ? "mistake" : null });
  const label = (/** @type {string} */ unit) => h("span", {}, say(`limit ${unit}`.trim()));
  return h(
    "div.stack",
    {},
    choice("limit", UNITS, label, (changes) => set({ ...changes, after: null })),
    limit() && h("label.after", {}, say(`after ${limit()}`), field),
    limit() && h("p.hint", {}, say("most_cards")),
  );
}

/** The fold asks for the limit and the pace, which suit any deal, and for whichever rules it is given.
 * @param {Reply} answer @param {string[]} told @param {Child[]} common @param {Child[]} rare */
export function limitFold(answer, told = [], common = [], rare = []) {
  // A deal to order stays the one that was chosen for the earlier pace.
  const setPace = (/** @type {Changes} */ changes) => set({ paced: get("seed") ? get("paced") || pace() : null, ...changes });
  const rarer = [...rare, choice("pace", setup.paces, (value) => h("span", {}, say(`pace ${value}`)), setPace)];
  const summary = [limitLabel(limit(), after()), ...told].join(" · ");
  const close = () => {
    document.querySelector("#rules")?.removeAttribute("open");
    /** @type {HTMLElement} */ (document.querySelector("#rules > summary")).focus();
  };
  const fold = h(
    "details.panel.fold",
    { id: "rules" },
    h("summary", {}, h("span", {}, h("b", {}, say("house_rules")), h("small", {}, summary)), icon("down")),
    h(
      "div.inside",
      {},
      h("div.questions", {}, askLimit(answer), common),
      common.length
        ? h("details.rare", { id: "rare" }, h("summary", {}, say("rare_rules"), icon("down")), h("div.questions", {}, rarer))
        : h("div.questions", {}, rarer),
      h("button.second", { id: "rules-done", onclick: close }, say("done")),
    ),
  );
  return [mistakeAt("limit", answer), fold];
}

/** @param {boolean} withChance @param {Reply} answer */
export function houseRulesFold(withChance, answer) {
  if (answer.own_rules) {
    const rules = h("ul.rules", {}, answer.rules?.map((rule) => h("li", {}, rule)));
    return [limitFold(answer), h("div.panel.part", { id: "own-rules" }, h("b", {}, say("own_rules")), rules)];
  }
  // A pasted deal may bring its own names.
  const first = answer.names?.[0] ?? nameOf(0);
  const rules = houseRules(withChance).filter(({ offered, isIdle }) => offered.length > 1 && !isIdle);
  const ask = (/** @type {typeof rules[0]} */ { name, offered }) =>
    choice(name, offered, (value) => [
      rulePicture(name, value),
      h("span", {}, name === "down" ? say(`down_short ${value}`) : ruleLabel(name, value, first)),
    ]);
  const told = rules.filter(({ rare, value, offered }) => !rare || value !== offered[0]);
  const labels = told.map(({ name, value }) => ruleLabel(name, value, first));
  const [common, rare] = [false, true].map((isRare) => rules.filter((rule) => rule.rare === isRare).map(ask));
  return [limitFold(answer, labels, common, rare), unusedRules(withChance, first)];
}
