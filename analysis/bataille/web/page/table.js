// The part of the form that the screens share: the game, the pack, the players and the house rules.
import { get, numberIn, oneOf, set } from "./address.js";
import { h } from "./dom.js";
import { icon, rulePicture } from "./pictures.js";
import { lang, say, setup } from "./setup.js";

/** @import {Child} from "./dom.js" */

export const game = () => oneOf("game", Object.keys(setup.games));
const packs = () => setup.games[game()].packs;
const packNames = () => packs().map(({ name }) => name);
export const pack = () => packs()[packNames().indexOf(oneOf("pack", packNames()))];
export const seats = () => [...Array(numberIn("players", 2, setup.most.players) ?? 2).keys()];
/** @param {number} seat */
const givenName = (seat) => get(`name${seat + 1}`).slice(0, setup.most.name);
/** @param {number} seat */
export const nameOf = (seat) => givenName(seat).trim() || say("player", { seat: seat + 1 });
export const newSeed = () => Math.floor(Math.random() * setup.most.seed);

/** The house rules that the screen asks about, with the answers on offer and the one chosen.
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
  return rules.filter(({ unless }) => !Object.entries(unless).some(([other, idle]) => idle.includes(answers[other])));
}

/** What every question says about the table. @param {boolean} withChance */
export const aboutTable = (withChance) => ({
  lang: lang(),
  game: game(),
  pack: pack().name,
  names: seats().map(givenName),
  pace: oneOf("pace", setup.paces),
  ...Object.fromEntries(houseRules(withChance).map(({ name, value }) => [name, value])),
});

/** @param {string} rule @param {string} value */
export const ruleLabel = (rule, value) => say(`${rule} ${value}`.trim(), { first: nameOf(0) });

/** @param {string} name @param {string[]} values @param {(value: string) => string} label */
function list(name, values, label) {
  const onchange = (/** @type {any} */ event) => set({ [name]: event.target.value, cards: null, keys: null, asked: null });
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
  return h("label.who", {}, h("span.token", { "aria-hidden": true }, seat + 1), field);
}

/** A mistake, if it was made in this part of the form. @param {string} where @param {Reply} answer */
export const mistakeAt = (where, { mistake }) => mistake?.where === where && h("p.mistake", { id: "mistake" }, mistake.text);

/** @param {string} id @param {string} picture @param {string} label @param {() => void} onclick */
export const quietButton = (id, picture, label, onclick, isIdle = false) =>
  h("button.quiet", { id, onclick: isIdle ? null : onclick, "aria-disabled": isIdle }, icon(picture), label);

export function playerButtons() {
  const count = seats().length;
  const seat = (/** @type {number} */ players) => () => set({ players, cards: null, keys: null, asked: null });
  return [
    count < setup.most.players && quietButton("add", "plus", say("add_player"), seat(count + 1)),
    count > 2 && quietButton("remove", "minus", say("remove_player"), seat(count - 1)),
  ];
}

/**
 * One question with its answers, as radio buttons.
 * @param {string} name
 * @param {string[]} offered
 * @param {(value: string) => Child} label
 * @param {import("./address.js").Changes} alsoSet
 */
export function choice(name, offered, label, alsoSet = {}) {
  // The default comes first, except among numbers, which go in their own order.
  const inOrder = offered.every((value) => /^\d$/.test(value)) ? [...offered].sort() : offered;
  const answers = inOrder.map((value) => {
    const onchange = () => set({ [name]: value, ...alsoSet });
    const radio = h("input", { type: "radio", name, value, checked: value === oneOf(name, offered), onchange });
    return h("label.option", {}, radio, label(value));
  });
  return h("fieldset", { key: name, class: `ask-${name}` }, h("legend", {}, say(`ask_${name}`)), h("div.options", {}, answers));
}

/** @param {boolean} withChance */
export function houseRulesFold(withChance) {
  const rules = houseRules(withChance).filter(({ offered }) => offered.length > 1);
  const ask = (/** @type {typeof rules[0]} */ { name, offered }) =>
    choice(name, offered, (value) => [
      rulePicture(name, value),
      h("span", {}, name === "down" ? say(`down_short ${value}`) : ruleLabel(name, value)),
    ]);
  const told = rules.filter(({ rare, value, offered }) => !rare || value !== offered[0]);
  const summary = told.map(({ name, value }) => ruleLabel(name, value)).join(" · ") || say("usual_rules");
  const [common, rare] = [false, true].map((isRare) => rules.filter((rule) => rule.rare === isRare).map(ask));
  const rarer = [...rare, choice("pace", setup.paces, (value) => h("span", {}, say(`pace ${value}`)))];
  const close = () => {
    document.querySelector("#rules")?.removeAttribute("open");
    /** @type {HTMLElement} */ (document.querySelector("#rules > summary")).focus();
  };
  return h(
    "details.panel.fold",
    { id: "rules" },
    h("summary", {}, h("span", {}, h("b", {}, say("house_rules")), h("small", {}, summary)), icon("down")),
    h(
      "div.inside",
      {},
      h("div.questions", {}, common),
      common.length
        ? h("details.rare", { id: "rare" }, h("summary", {}, say("rare_rules"), icon("down")), h("div.questions", {}, rarer))
        : h("div.questions", {}, rarer),
      h("button.second", { id: "rules-done", onclick: close }, say("done")),
    ),
  );
}
