// "Exact deal": every card is known, from the pad, from a text or from a shuffle.
import { get, go, numberIn, oneOf, set } from "./address.js";
import { h } from "./dom.js";
import { card } from "./pictures.js";
import { language, say, setup } from "./setup.js";
import { aboutTable, game, gameAndPack, mistakeAt, nameField, nameOf, newSeed, pack } from "./table.js";
import { playerButtons, quietButton, seats } from "./table.js";

const WAYS = ["tap", "text"];
const way = () => oneOf("way", WAYS);
const activeSeat = () => (numberIn("seat", 1, seats().length) ?? 1) - 1;
const text = () => get("text").slice(0, setup.most.text);

/** The hands on the pad, and the copies of each card that are left. A card that the pack lacks is dropped. */
function pad() {
  const left = new Map(pack().keys);
  const written = get("hands").split("/");
  const take = (/** @type {string} */ key) => left.get(key) && left.set(key, (left.get(key) ?? 0) - 1);
  // Where the game tells no plain card from another, those of an earlier game all become the one blank card.
  const asKey = (/** @type {string} */ key) => (left.has("-") && /^\d+$/.test(key) ? "-" : key);
  return { hands: seats().map((seat) => (written[seat] ?? "").split(" ").map(asKey).filter(take)), left };
}

/** @param {string[][]} hands */
export const writeHands = (hands) => hands.map((hand) => hand.join(" ")).join("/");

/** @param {(hand: string[]) => string[]} change */
function edit(change) {
  const hands = pad().hands.map((hand, seat) => (seat === activeSeat() ? change(hand) : hand));
  set({ hands: writeHands(hands), asked: null, shuffle: null });
}

const undo = () => edit((hand) => hand.slice(0, -1));
/** @param {string} key */
const lay = (key) => pad().left.get(key) && edit((hand) => [...hand, key]);
/** @param {string} key */
const spoken = (key) => (key === "-" ? say("plain_card") : language().letters[key]);

/** On the pad, a card's letter or digit lays it, 1 stands for 10, and Backspace undoes.
 * @param {KeyboardEvent} event */
function typeOnPad(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || /** @type {Element} */ (event.target).matches(".who *")) return;
  const typed = event.key === "1" ? "10" : event.key.toUpperCase();
  const keys = pack().keys.map(([key]) => key);
  const key = keys.find((each) => language().letters[each] === typed) ?? (/^([2-9]|10)$/.test(typed) && "-");
  if (event.key === "Backspace") undo();
  else if (key) lay(key);
  else return;
  event.preventDefault();
}

const ASKING = { "data-asks": true, onclick: () => go({ asked: 1 }) };

/** The pad's own button leads to the next hand, and from the last one to the answer.
 * @param {string[][]} hands */
function goOn(hands) {
  const seat = activeSeat() + 1;
  if (seat === hands.length) return h("button.next.last", { id: "next", ...ASKING }, h("span", {}, say("ask_exact")));
  const onclick = () => {
    set({ seat: seat + 1 });
    document.getElementById(`tray${seat + 1}`)?.scrollIntoView({ block: "nearest" });
  };
  const props = { id: "next", class: `seat-${seat}`, onclick };
  return h("button.next", props, h("span", {}, say("now", { who: nameOf(seat) })));
}

/** @param {Reply} answer */
function tapping(answer) {
  const { hands, left } = pad();
  const trays = hands.map((hand, seat) => {
    const isActive = seat === activeSeat();
    const label = say("hand_of", { who: nameOf(seat), cards: hand.map(spoken).join(" ") });
    const props = { id: `tray${seat + 1}`, "aria-pressed": isActive, "aria-label": label };
    const empty = h("span.hint", {}, say(isActive ? "tray_active" : "tray_idle"));
    return h(
      "div.panel.tray",
      { class: `seat-${seat} ${isActive ? "active" : ""}` },
      h("div.tray-head", {}, nameField(seat, answer), h("span.tally", {}, say("n_cards", { n: hand.length }))),
      hand.length > 0 && h("small.hint", {}, say("tray_top")),
      h("button.spread", { ...props, onclick: () => set({ seat: seat + 1 }) }, hand.length ? hand.map(card) : empty),
    );
  });
  const keys = [...left].map(([key, copies]) => {
    const label = say("key", { card: spoken(key), n: copies });
    const props = { "data-card": key, "aria-label": label, "aria-disabled": !copies, onclick: () => lay(key) };
    const face = key === "-" ? say("plain_key") : key === "Joker" ? "★" : spoken(key);
    return h("button.key", props, h("b", {}, face), h("small", {}, say("left", { n: copies })));
  });
  const isEmpty = !hands.flat().length;
  return h(
    "div.stack",
    { key: "tap", onkeydown: typeOnPad },
    h("div.stack", {}, trays),
    h(
      "div.pad",
      { class: `seat-${activeSeat()} ${left.size < 8 ? "few" : ""}`, role: "group", "aria-label": say("pad") },
      h("div.pad-keys", {}, keys),
      h(
        "div.extras",
        {},
        quietButton("undo", "undo", say("undo"), undo, !hands[activeSeat()].length),
        goOn(hands),
      ),
    ),
    h(
      "div.extras",
      {},
      quietButton("clear", "close", say("clear"), () => go({ hands: null, seat: null, asked: null }), isEmpty),
      playerButtons(),
    ),
  );
}

/** @param {Reply} answer */
function typing(answer) {
  const field = h("textarea", {
    id: "text",
    rows: 4,
    value: text(),
    placeholder: say(game() === "beggar" ? "text_example_beggar" : "text_example"),
    "aria-describedby": answer.mistake?.where === "deal" ? "mistake" : null,
    "aria-invalid": answer.mistake?.where === "deal",
    spellcheck: false,
    autocapitalize: "characters",
    oninput: (/** @type {any} */ event) => set({ text: event.target.value.slice(0, setup.most.text + 1), asked: null }),
  });
  const names = seats().map((seat) => h("div.panel.named", { class: `seat-${seat}` }, nameField(seat, answer)));
  return h(
    "div.stack",
    { key: "text" },
    h("div.hands", {}, names),
    h("label.hint", { for: "text" }, say("text_hint")),
    field,
    isTooLong() && h("p.mistake", {}, say("long_text", { most: setup.most.text })),
  );
}

const isTooLong = () => way() === "text" && get("text").length > setup.most.text;

/** @type {AppScreen} */
export const exactDeal = {
  withChance: false,

  form(answer) {
    const ways = WAYS.map((name) => {
      const onclick = () => set({ way: name, asked: null });
      return h("button", { id: `way-${name}`, "aria-pressed": name === way(), onclick }, say(`way ${name}`));
    });
    const shuffle = () => go({ way: null, shuffle: newSeed() });
    return [
      gameAndPack(),
      h("div.ways", {}, ways, h("button", { id: "shuffle", "data-asks": true, onclick: shuffle }, say("way shuffle"))),
      way() === "tap" ? tapping(answer) : typing(answer),
      mistakeAt("names", answer),
      mistakeAt("deal", answer),
    ];
  },

  action: () => [
    h("p.hint", {}, say(`fixed ${game()}`)),
    h("button.first", { id: "ask", ...ASKING }, say("ask_exact")),
  ],

  question() {
    const seed = numberIn("shuffle", 0, setup.most.seed);
    if (seed !== null) return { ask: "shuffle", ...aboutTable(false), seed };
    if (!get("asked") || isTooLong()) return null;
    const { hands } = pad();
    const tapped = hands.flat().length ? hands.map((hand) => hand.join(" ")).join(" / ") : "";
    return { ask: "deal", ...aboutTable(false), deal: way() === "tap" ? tapped : text() };
  },
};
