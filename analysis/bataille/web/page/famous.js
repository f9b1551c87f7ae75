// "Famous deals": a few of the catalogue's, each played by its own rules.
import { get, go, linkTo } from "./address.js";
import { h } from "./dom.js";
import { card, icon } from "./pictures.js";
import { lang, say, setup } from "./setup.js";
import { aboutLimit, limitFold, quietButton } from "./table.js";

const chosen = () => setup.famous.find(({ name }) => name === get("famous"));

/** A link that the browser can still open in another tab. @param {import("./address.js").Changes} changes */
export const linking = (changes) => ({
  href: linkTo(changes),
  onclick(/** @type {MouseEvent} */ event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes);
  },
});

/** @param {Setup["famous"][0]} deal */
const described = ({ name, cards, turns }) => [
  h("span.thumb", {}, cards.map(card)),
  h(
    "span.about",
    {},
    h("b", {}, say(`title ${name}`)),
    h("span", {}, say(`about ${name}`)),
    h("small.tag", { class: turns ? "" : "endless" }, turns ? say("n_turns", { n: turns }) : [icon("endless"), say("length endless")]),
  ),
];

/** @type {AppScreen} */
export const famousDeals = {
  form(answer) {
    const deal = chosen();
    if (deal) {
      const back = quietButton("all", "back", say("all_famous"), () => go({ famous: null }));
      return [h("div.extras", {}, back), h("div.panel.deal-card", {}, described(deal)), limitFold(answer)];
    }
    const link = (/** @type {Setup["famous"][0]} */ each) =>
      h("li", {}, h("a.panel.deal-card", { id: each.name, ...linking({ famous: each.name }) }, described(each)));
    return h("ul.gallery", {}, setup.famous.map(link));
  },

  question: () => (chosen() ? { ask: "deal", lang: lang(), ...aboutLimit(), deal: `@${get("famous")}` } : null),
};
