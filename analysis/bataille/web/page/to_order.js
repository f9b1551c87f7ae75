// "Deal us a game": hands that last as long as the players would like.
import { leave, numberIn, oneOf } from "./address.js";
import { h } from "./dom.js";
import { icon } from "./pictures.js";
import { say, setup } from "./setup.js";
import { aboutTable, choice, gameAndPack, limit, mistakeAt, nameOf, namePanels, newSeed, pace, seats } from "./table.js";

const length = () => oneOf("length", setup.lengths);
const seed = () => numberIn("seed", 0, setup.most.seed);
/** The pace for which the deal was chosen. */
const paced = () => oneOf("paced", [pace(), ...setup.paces]);
/** "0" stands for anybody, and the others are seats. */
const winners = () => ["0", ...seats().map((seat) => String(seat + 1))];
/** @param {import("./address.js").Changes} changes */
const reorder = (changes) => leave("seed", { paced: null, ...changes });

/** @type {AppScreen} */
export const toOrder = {
  withChance: false,

  form(answer) {
    const winner = (/** @type {string} */ seat) => h("span", {}, seat === "0" ? say("anybody") : nameOf(Number(seat) - 1));
    return [
      gameAndPack(),
      choice("length", setup.lengths, (name) => [icon(name), h("span", {}, say(`length ${name}`))], reorder),
      namePanels(answer),
      mistakeAt("names", answer),
      length() !== "endless" && choice("winner", winners(), winner, reorder),
    ];
  },

  action: () => [
    limit() && h("p.notice", { id: "meaning" }, say(length() === "endless" ? "endless_under_limit" : "length_under_limit")),
    paced() !== pace() && length() !== "endless" && h("p.notice", {}, say("earlier_pace")),
    h("button.first", { id: "ask", "data-asks": true, onclick: () => reorder({ seed: newSeed() }) },
      say(seed() === null ? "deal_cards" : "deal_again")),
  ],

  question() {
    const wanted = { length: length(), winner: Number(oneOf("winner", winners())), seed: seed(), paced: paced() };
    return seed() === null ? null : { ask: "order", ...aboutTable(false), ...wanted };
  },
};
