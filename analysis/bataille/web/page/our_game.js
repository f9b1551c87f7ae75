// "Our game": each player's cards are counted, and the answer follows every tap.
import { get, set } from "./address.js";
import { h } from "./dom.js";
import { card, icon } from "./pictures.js";
import { say, setup } from "./setup.js";
import { aboutTable, game, gameAndPack, mistakeAt, nameField, nameOf, pack, playerButtons, seats } from "./table.js";

/** @param {number[]} counts */
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

/**
 * Gives one seat its count, and evens out the total from the others, the last seat first.
 * @param {number[]} counts @param {number} seat @param {number} wanted
 * @param {number} least @param {number[]} most
 */
function shared(counts, seat, wanted, least, most) {
  const next = [...counts];
  const target = Math.max(least, Math.min(wanted, most[seat]));
  for (const other of seats().reverse().filter((each) => each !== seat)) {
    const moved = Math.max(next[other] - most[other], Math.min(target - next[seat], next[other] - least));
    next[other] -= moved;
    next[seat] += moved;
  }
  return next;
}

/** The address's counts if they add up, and otherwise as even a share as there is room for.
 * @param {string} name @param {number} total @param {number} least @param {number[]} most */
function countsIn(name, total, least, most) {
  const given = get(name).split("-").map(Number);
  const fit = given.every((count, seat) => Number.isInteger(count) && least <= count && count <= most[seat]);
  if (fit && given.length === most.length && sum(given) === total) return given;
  const even = most.map(() => 0);
  for (let seat = 0; sum(even) < total; seat = (seat + 1) % even.length) {
    if (even[seat] < most[seat]) even[seat]++;
  }
  return even;
}

function hands() {
  const key = setup.games[game()].key;
  const total = sum(pack().keys.map(([, copies]) => copies));
  const room = seats().map(() => total);
  const cards = countsIn("cards", total, 1, room);
  const keys = get("keys") === "unknown" ? null : countsIn("keys", new Map(pack().keys).get(key) ?? 0, 0, cards);
  return { key, cards, keys, room };
}

/**
 * @param {string} name @param {number} seat @param {number[]} counts
 * @param {(wanted: number) => number[]} share @param {string} label @param {import("./dom.js").Child} beside
 */
function stepper(name, seat, counts, share, label, beside) {
  const id = `${name}${seat + 1}`;
  const about = { what: label, who: nameOf(seat) };
  const step = (/** @type {"minus" | "plus"} */ sign) => {
    const next = share(counts[seat] + (sign === "plus" ? 1 : -1));
    const onclick = () => set({ [name]: next.join("-") });
    const props = { id: `${id}-${sign}`, "aria-label": say(sign, about), "aria-disabled": next[seat] === counts[seat] };
    return h("button", { ...props, onclick }, icon(sign));
  };
  const onchange = (/** @type {any} */ { target }) => {
    const next = Number.isFinite(target.valueAsNumber) ? share(Math.round(target.valueAsNumber)) : counts;
    target.value = next[seat];
    set({ [name]: next.join("-") });
  };
  const onfocus = (/** @type {any} */ { target }) => target.select();
  const props = { id, type: "number", inputmode: "numeric", "aria-label": say("count_of", about), onchange, onfocus };
  return h(
    "div.counter",
    {},
    h("label", { for: id }, label, beside),
    h("div.steps", {}, step("minus"), h("input", { ...props, value: String(counts[seat]) }), step("plus")),
  );
}

/** @type {AppScreen} */
export const ourGame = {
  withChance: true,

  form(answer) {
    const { key, cards, keys, room } = hands();
    const pictures = [..."♠♥♦♣"].map((suit) => card(key + suit));
    const players = seats().map((seat) => {
      const held = h("span.held", {}, pictures.splice(0, keys?.[seat]));
      return h(
        "div.panel.hand",
        { class: `seat-${seat}` },
        nameField(seat, answer),
        stepper("cards", seat, cards, (wanted) => shared(cards, seat, wanted, 1, room), say("cards"), null),
        keys && stepper("keys", seat, keys, (wanted) => shared(keys, seat, wanted, 0, cards), say(`keys ${key}`), held),
      );
    });
    const onchange = () => set({ keys: keys ? "unknown" : null });
    const unknown = h("input", { id: "unknown", type: "checkbox", checked: !keys, onchange });
    return [
      gameAndPack(),
      h("div.hands", {}, players),
      mistakeAt("names", answer),
      h("div.extras", {}, h("label.check", {}, unknown, say(`unknown ${key}`)), playerButtons()),
    ];
  },

  question() {
    const { cards, keys } = hands();
    return { ask: "odds", ...aboutTable(true), cards, keys };
  },
};
