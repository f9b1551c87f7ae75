// "Our game": each player's cards are counted, and the answer follows every tap.
import { get, go, set } from "./address.js";
import { h } from "./dom.js";
import { card, icon } from "./pictures.js";
import { say, setup } from "./setup.js";
import { aboutTable, addPlayer, bestRank, counting, countedRank, countsIn, gameAndPack, list } from "./table.js";
import { mistakeAt, nameField, nameOf, pack, quickest, quietButton, racesForSlaps, seats } from "./table.js";

/** @typedef {{name: string, counts: number[], total: number, label: string}} Tally What is counted, out of the pack's total. */

const MOST_TYPED = 999;

/** @param {number[]} counts */
const sum = (counts) => counts.reduce((total, count) => total + count, 0);
/** @param {Tally} tally */
const outOfPlay = ({ counts, total }) => total - sum(counts);

/** As even a share as each seat has room for. @param {number} total @param {number[]} room */
function evenly(total, room) {
  const counts = room.map(() => 0);
  for (let seat = 0; sum(counts) < Math.min(total, sum(room)); seat = (seat + 1) % counts.length) {
    if (counts[seat] < room[seat]) counts[seat]++;
  }
  return counts;
}

/** The counts as they were entered, whether or not they add up. Until then, the cards are shared evenly.
 * @returns {{cards: Tally, keys: Tally | null}} */
function tallies() {
  const size = sum(pack().keys.map(([, copies]) => copies));
  const cards = countsIn("cards") ?? evenly(size, seats().map(() => size));
  const copies = new Map(pack().keys).get(countedRank()) ?? 0;
  const keys = countsIn("keys") ?? evenly(copies, cards);
  return {
    cards: { name: "cards", counts: cards, total: size, label: say("cards") },
    keys: get("uncounted") ? null : { name: "keys", counts: keys, total: copies, label: say(`keys ${countedRank()}`) },
  };
}

/** @param {Tally} tally @param {number} seat @param {import("./dom.js").Child} beside */
function counter(tally, seat, beside = null) {
  const { name, counts, total, label } = tally;
  const id = `${name}${seat + 1}`;
  const about = { what: label, who: nameOf(seat) };
  const enter = (/** @type {(count: number, seat: number) => number} */ each) => set({ [name]: counts.map(each).join("-") });
  // Between two players who hold the whole pack, what one gains the other loses.
  const isTraded = counts.length === 2 && outOfPlay(tally) === 0;
  const step = (/** @type {"minus" | "plus"} */ sign, /** @type {number} */ by) => {
    const isIdle = by > 0 ? counts[seat] >= total : counts[seat] === 0;
    const onclick = () => isIdle || enter((count, each) => (each === seat ? count + by : isTraded ? count - by : count));
    return h("button", { id: `${id}-${sign}`, "aria-label": say(sign, about), "aria-disabled": isIdle, onclick }, icon(sign));
  };
  const onchange = (/** @type {any} */ { target }) => {
    const typed = target.valueAsNumber;
    if (Number.isInteger(typed) && 0 <= typed && typed <= MOST_TYPED) enter((count, each) => (each === seat ? typed : count));
    else target.value = counts[seat];
  };
  const onfocus = (/** @type {any} */ { target }) => target.select();
  const props = { id, type: "number", inputmode: "numeric", min: 0, "aria-label": say("count_of", about), onchange, onfocus };
  return h(
    "div.counter",
    {},
    h("label", { for: id }, label, beside),
    h("div.steps", {}, step("minus", -1), h("input", { ...props, value: String(counts[seat]) }), step("plus", 1)),
  );
}

/** What the counts leave unsaid. @param {ReturnType<typeof tallies>} tallies */
function notices({ cards, keys }) {
  const out = outOfPlay(cards);
  const keysOut = keys && outOfPlay(keys) > 0 && outOfPlay(keys) <= out && say("keys_out", { what: keys.label, n: outOfPlay(keys) });
  const best = { ranks: say(`ranks ${bestRank()}`) };
  const countBest = () => go({ keys: null, ...counting(bestRank()) });
  return [
    out > 0 && h("p.notice", { id: "out" }, say("cards_out", { n: out }), " ", keysOut),
    keys && !countsIn("keys") && h("p.notice", { id: "even" }, say("keys_even", { ranks: say(`ranks ${countedRank()}`) })),
    keys && countedRank() !== bestRank() &&
      h("div.extras", {}, h("p.notice", {}, say("other_rank", best)), quietButton("recount", "undo", say("count_instead", best), countBest)),
  ];
}

function whoIsQuicker() {
  const labels = new Map([["", say("quickest")]]);
  for (const seat of seats()) {
    for (const by of setup.head_starts) labels.set(`${seat + 1}-${by}`, say(`quickest ${by}`, { who: nameOf(seat) }));
  }
  return h("div.game", {}, list("quickest", [...labels.keys()], (value) => labels.get(value) ?? ""));
}

/** @type {AppScreen} */
export const ourGame = {
  withChance: true,

  form(answer) {
    const { cards, keys } = tallies();
    const pictures = [..."♠♥♦♣"].map((suit) => card(countedRank() + suit));
    const players = seats().map((seat) =>
      h(
        "div.panel.hand",
        { class: `seat-${seat}` },
        nameField(seat, answer),
        counter(cards, seat),
        keys && counter(keys, seat, h("span.held", {}, pictures.splice(0, keys.counts[seat]))),
      ),
    );
    const onchange = () => set({ uncounted: keys ? 1 : null });
    const uncounted = h("input", { id: "uncounted", type: "checkbox", checked: !keys, onchange });
    return [
      gameAndPack(),
      h("div.hands", {}, players),
      mistakeAt("names", answer),
      mistakeAt("counts", answer),
      notices({ cards, keys }),
      h("div.extras", {}, h("label.check", {}, uncounted, say("uncounted", { what: say(`keys ${countedRank()}`) })), addPlayer()),
      racesForSlaps() && whoIsQuicker(),
    ];
  },

  question() {
    const { cards, keys } = tallies();
    const counted = keys && { key: countedRank(), keys: keys.counts };
    return { ask: "odds", ...aboutTable(true), cards: cards.counts, ...counted, ...(racesForSlaps() && quickest()) };
  },
};
