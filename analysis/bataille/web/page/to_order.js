// "Deal us a game": hands that last as long as the players would like.
import { go, numberIn, oneOf } from "./address.js";
import { h } from "./dom.js";
import { icon } from "./pictures.js";
import { say, setup } from "./setup.js";
import { aboutTable, choice, gameAndPack, mistakeAt, nameField, nameOf, newSeed, playerButtons, seats } from "./table.js";

const length = () => oneOf("length", setup.lengths);
const seed = () => numberIn("seed", 0, setup.most.seed);
/** "0" stands for anybody, and the others are seats. */
const winners = () => ["0", ...seats().map((seat) => String(seat + 1))];

/** @type {AppScreen} */
export const toOrder = {
  withChance: false,

  form(answer) {
    const names = seats().map((seat) => h("div.panel.named", { class: `seat-${seat}` }, nameField(seat, answer)));
    const winner = (/** @type {string} */ seat) => h("span", {}, seat === "0" ? say("anybody") : nameOf(Number(seat) - 1));
    return [
      gameAndPack(),
      choice("length", setup.lengths, (name) => [icon(name), h("span", {}, say(`length ${name}`))], { seed: null }),
      h("div.hands", {}, names),
      mistakeAt("names", answer),
      h("div.extras", {}, playerButtons()),
      length() !== "endless" && choice("winner", winners(), winner, { seed: null }),
    ];
  },

  action: () =>
    h("button.first", { id: "ask", "data-asks": true, onclick: () => go({ seed: newSeed() }) },
      say(seed() === null ? "deal_cards" : "deal_again")),

  question() {
    const wanted = { length: length(), winner: Number(oneOf("winner", winners())), seed: seed() };
    return seed() === null ? null : { ask: "order", ...aboutTable(false), ...wanted };
  },
};
