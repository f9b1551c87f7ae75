// "Exact deal": every card is known, from the pad, from a text or from a shuffle.
import { get, go, has, leave, numberIn, oneOf, set } from "./address.js";
import { h } from "./dom.js";
import { handsOnPad, tapping } from "./pad.js";
import { language, say, setup } from "./setup.js";
import { aboutTable, game, gameAndPack, mistakeAt, namePanels, newSeed, quietButton } from "./table.js";

const WAYS = ["tap", "text"];
const way = () => oneOf("way", WAYS);
const isTyped = () => way() === "text" && has("text");
const isTooLong = () => isTyped() && get("text").length > setup.most.text;

/** The pad's cards as a deal, in which a dot is an empty hand. @param {(key: string) => string} spell */
function written(spell = (key) => key) {
  const hands = handsOnPad();
  return hands.flat().length ? hands.map((hand) => hand.map(spell).join(" ") || ".").join(" / ") : "";
}

/** The field holds the pad's cards until something is typed there. @param {Reply} answer */
function typing(answer) {
  const tapped = written((key) => language().letters[key]);
  const field = h("textarea", {
    id: "text",
    rows: 4,
    value: isTyped() ? get("text").slice(0, setup.most.text + 1) : tapped,
    placeholder: say(game() === "beggar" ? "text_example_beggar" : "text_example"),
    "aria-describedby": answer.mistake?.where === "deal" ? "mistake" : null,
    "aria-invalid": answer.mistake?.where === "deal",
    spellcheck: false,
    autocapitalize: "characters",
    oninput: (/** @type {any} */ event) => leave("asked", { text: event.target.value.slice(0, setup.most.text + 1) }),
  });
  const useTapped = quietButton("use-tapped", "undo", say("use_tapped"), () => leave("text", { asked: null }));
  return h(
    "div.stack",
    { key: "text" },
    namePanels(answer),
    h("label.hint", { for: "text" }, say("text_hint")),
    field,
    isTooLong() && h("p.warning", {}, say("long_text", { most: setup.most.text })),
    isTyped() && tapped && h("div.extras", {}, h("p.hint", {}, say("also_tapped", { cards: tapped })), useTapped),
  );
}

/** @type {AppScreen} */
export const exactDeal = {
  withChance: false,

  form(answer) {
    const ways = WAYS.map((name) => {
      const onclick = () => name === way() || leave("asked", { way: name, text: get("text") || null });
      return h("button", { id: `way-${name}`, "aria-pressed": name === way(), onclick }, say(`way ${name}`));
    });
    // Back returns to whatever a shuffle has replaced.
    const shuffle = () => (has("hands") || has("asked") ? go : set)({ way: null, at: null, shuffle: newSeed() });
    return [
      answer.own_rules ? h("p.game.own", {}, say("own_rules")) : gameAndPack(),
      h("div.ways", {}, ways, h("button", { id: "shuffle", "data-asks": true, onclick: shuffle }, say("way shuffle"))),
      way() === "tap" ? tapping(answer) : typing(answer),
      mistakeAt("names", answer),
      mistakeAt("deal", answer),
    ];
  },

  action: () => [
    h("p.hint", {}, say(`fixed ${game()}`)),
    h("button.first", { id: "ask", "data-asks": true, onclick: () => set({ asked: 1, at: null }) }, say("ask_exact")),
  ],

  question() {
    const seed = numberIn("shuffle", 0, setup.most.seed);
    if (seed !== null) return { ask: "shuffle", ...aboutTable(false), limit: "", seed };
    if (!get("asked") || isTooLong()) return null;
    return { ask: "deal", ...aboutTable(false), deal: isTyped() ? get("text") : written() };
  },
};
