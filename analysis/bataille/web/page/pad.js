// The hands of an exact deal, and the pad on which their cards are tapped in and mended.
import { get, go, leave, numberIn, set } from "./address.js";
import { h } from "./dom.js";
import { card, icon } from "./pictures.js";
import { language, say } from "./setup.js";
import { addPlayer, nameField, nameOf, pack, quietButton, seats, tappedHands, writeHands } from "./table.js";

const DOUBLE_TAP_MS = 500;
/** When the pad's main button last changed its meaning under the finger. */
let movedOnAt = -Infinity;

/** The hands as this game tells their cards apart. */
export const handsOnPad = () => tappedHands().map((hand) => hand.map((name) => pack().alike[name] ?? name));

/** The copies of each card that are left in the pack, and the cards tapped earlier for which it has none. */
function stock() {
  const left = new Map(pack().keys);
  const take = (/** @type {string} */ key) => left.get(key) && left.set(key, (left.get(key) ?? 0) - 1);
  return { misfits: handsOnPad().flat().filter((key) => !take(key)), left };
}

/** Where the next card goes: in place of the chosen card, before it, or at the end of the hand. */
function cursor() {
  const seat = (numberIn("seat", 1, seats().length) ?? 1) - 1;
  const size = tappedHands()[seat].length;
  const chosen = numberIn("at", 0, size - 1);
  const mode = chosen === null ? "add" : get("insert") ? "insert" : "replace";
  return { seat, size, at: chosen ?? size, mode };
}

/** @param {number} seat @param {number | null} at */
function moveTo(seat, at = null) {
  set({ seat: seat + 1, at, insert: null });
  showCursor();
}

const showCursor = () => document.querySelector(".cursor")?.scrollIntoView({ block: "nearest" });

/** Splices the hand under the cursor. @param {number} start @param {number} removed @param {string[]} added */
function edit(start, removed, ...added) {
  const { seat, mode } = cursor();
  const hands = tappedHands();
  hands[seat].splice(start, removed, ...added);
  movedOnAt = -Infinity;
  leave("asked", { hands: writeHands(hands), shuffle: null, at: mode === "insert" ? start + added.length : null });
  showCursor();
}

/** Any card may replace another, or two cards of a whole pack could not be swapped. @param {string} key */
const canLay = (key) => cursor().mode === "replace" || Boolean(stock().left.get(key));

/** @param {string} key */
function lay(key) {
  const { at, mode } = cursor();
  if (canLay(key)) edit(at, mode === "replace" ? 1 : 0, key);
}

/** The place of the card that Erase would take, or -1. */
const erasable = () => cursor().at - (cursor().mode === "replace" ? 0 : 1);
const erase = () => void (erasable() >= 0 && edit(erasable(), 1));
/** @param {string} key */
const spoken = (key) => (key === "-" ? say("plain_card") : language().letters[key]);

/** A card's letter or digit lays it, 1 stands for 10, Backspace erases, and the arrows choose a card.
 * @param {KeyboardEvent} event */
function typeOnPad(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || /** @type {Element} */ (event.target).matches(".who *")) return;
  const { seat, size, at } = cursor();
  const typed = event.key === "1" ? "10" : event.key.toUpperCase();
  const key = pack().alike[typed] ?? pack().keys.find(([each]) => language().letters[each] === typed)?.[0];
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
    const next = Math.max(at + (event.key === "ArrowLeft" ? -1 : 1), 0);
    moveTo(seat, next < size ? next : null);
    /** @type {HTMLElement} */ (document.querySelector(".cursor")).focus();
  } else if (event.key === "Backspace") erase();
  else if (key) lay(key);
  else return;
  event.preventDefault();
}

/** The pad's main button ends a mending, leads to the next hand, or asks. */
function goOn() {
  const { seat, mode } = cursor();
  const isLast = mode === "add" && seat + 1 === seats().length;
  const next = mode === "add" ? seat + 1 : seat;
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.detail && event.timeStamp - movedOnAt < DOUBLE_TAP_MS) return;
    movedOnAt = event.timeStamp;
    if (isLast) set({ asked: 1 });
    else moveTo(next);
  };
  const label = isLast ? say("ask_exact") : mode === "add" ? say("now", { who: nameOf(next) }) : say("done");
  const props = isLast ? { class: "last", "data-asks": true } : { class: `seat-${next}` };
  return h("button.next", { id: "next", ...props, onclick }, h("span", {}, label));
}

/** The hand that is being filled has a button for each card. Any other is one button.
 * @param {string[]} hand @param {number} seat @param {Reply} answer */
function tray(hand, seat, answer) {
  const { at, mode, seat: activeSeat } = cursor();
  const isActive = seat === activeSeat;
  const cards = hand.map((key, place) => {
    if (!isActive) return card(key);
    const props = { "aria-label": say("card_at", { place: place + 1, card: spoken(key) }), "aria-pressed": place === at };
    const onclick = () => moveTo(seat, place === at ? null : place);
    return h("button.slot", { ...props, class: place === at ? `cursor ${mode}` : "", tabindex: -1, onclick }, card(key));
  });
  const label = say("hand_of", { who: nameOf(seat), cards: hand.map(spoken).join(" ") });
  const isAtEnd = isActive && mode === "add";
  const props = { id: `tray${seat + 1}`, class: isAtEnd ? "cursor" : "", "aria-pressed": isAtEnd, "aria-label": label };
  const prompt = hand.length ? isActive && icon("plus") : h("span.hint", {}, say(isActive ? "tray_active" : "tray_idle"));
  const help = isActive && say(mode === "add" ? "tray_change" : `tray_${mode}`);
  return h(
    "div.panel.tray",
    { class: `seat-${seat} ${isActive ? "active" : ""}` },
    h("div.tray-head", {}, nameField(seat, answer), h("span.tally", {}, say("n_cards", { n: hand.length }))),
    hand.length > 0 && h("small.hint", {}, h("span", {}, say("tray_top")), h("span", {}, help)),
    h("div.spread", {}, h("span.cards", {}, cards), h("button.end", { ...props, onclick: () => moveTo(seat) }, prompt)),
  );
}

/** @param {Reply} answer */
export function tapping(answer) {
  const hands = handsOnPad();
  const { left, misfits } = stock();
  const { seat, mode } = cursor();
  const keys = [...left].map(([key, copies]) => {
    const label = say("key", { card: spoken(key), n: copies });
    const props = { "data-card": key, "aria-label": label, "aria-disabled": !canLay(key), onclick: () => lay(key) };
    const face = key === "-" ? say("plain_key") : key === "Joker" ? "★" : spoken(key);
    return h("button.key", props, h("b", {}, face), h("small", {}, say("left", { n: copies })));
  });
  const clear = () => go({ hands: null, seat: null, at: null, asked: null });
  return h(
    "div.stack",
    { key: "tap", onkeydown: typeOnPad },
    // Once the question is asked, the answer says this.
    misfits.length > 0 && !get("asked") &&
      h("p.warning", { id: "misfits" }, say("misfits", { cards: [...new Set(misfits)].map(spoken).join(", ") })),
    h("div.stack.trays", {}, hands.map((hand, each) => tray(hand, each, answer))),
    h(
      "div.pad",
      { class: `seat-${seat} ${left.size < 8 ? "few" : ""}`, role: "group", "aria-label": say("pad") },
      h("div.pad-keys", {}, keys),
      h(
        "div.extras",
        {},
        quietButton("erase", "erase", say("erase"), erase, erasable() < 0),
        mode === "replace" && quietButton("insert", "plus", say("insert"), () => set({ insert: 1 })),
        goOn(),
      ),
    ),
    h("div.extras", {}, quietButton("clear", "close", say("clear"), clear, !hands.flat().length), addPlayer()),
  );
}
