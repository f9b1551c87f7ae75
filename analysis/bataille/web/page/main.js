// Draws the screen that the address names, and asks the engine whenever the question changes.
import { get, isFilledIn, listen, screenName, set } from "./address.js";
import { keepingStepper, showAnswer } from "./answer.js";
import { h, redraw } from "./dom.js";
import { ask, hangUp, restart } from "./engine.js";
import { exactDeal } from "./exact_deal.js";
import { famousDeals, linking } from "./famous.js";
import { ourGame } from "./our_game.js";
import { card, icon } from "./pictures.js";
import { lang, say, setup } from "./setup.js";
import { houseRulesFold, writeHands } from "./table.js";
import { toOrder } from "./to_order.js";

/** @type {Record<string, AppScreen>} */
const SCREENS = { ours: ourGame, exact: exactDeal, order: toOrder, famous: famousDeals };
// A run of taps on a counter makes one question.
const PAUSE_MS = 120;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} selector @returns {HTMLElement | null} */
const find = (selector) => document.querySelector(selector);
const place = () => `${screenName()} ${screenName() === "famous" ? get("famous") : ""}`;

/** @type {Question | null} */
let question = null;
/** @type {Reply} */
let answer = {};
/** The answer before this one stays on the screen, faded, so that the page does not jump at every tap. */
let earlier = answer;
let shownPlace = place();
let pending = 0;
/** @type {(string | null)[]} */
let warnings = [];
/** Whether the person has pressed a button or followed a link for this answer, and so should be taken to it. */
let wantsAnswer = false;

function header() {
  const tabs = Object.keys(SCREENS).map((name) => {
    const props = { id: `to-${name}`, "aria-current": name === screenName() ? "page" : null };
    return h("a", { ...props, ...linking({ screen: name, famous: null }) }, icon(name), h("span", {}, say(`tab ${name}`)));
  });
  const other = Object.keys(setup.languages).find((code) => code !== lang()) ?? lang();
  const switchProps = { id: "lang", lang: other, onclick: () => set({ lang: other }) };
  return h(
    "header",
    {},
    h("span.brand", {}, h("img", { src: "icon.svg", alt: "" }), "Bataille"),
    h("nav", {}, tabs),
    h("button.quiet", switchProps, setup.languages[other].words.language),
  );
}

const invitation = () =>
  h("div.invitation", {}, h("span.thumb", {}, ["9♥", "J♣", "A♥"].map(card)), h("p", {}, say("answer_here")));

function render() {
  const name = screenName();
  const { withChance, form, action } = SCREENS[name];
  const isStale = Boolean(name === "ours" && earlier.headline && !answer.headline && !answer.mistake && !answer.broken);
  const answerProps = { id: "answer", tabindex: -1, class: isStale ? "stale" : "", "data-done": Boolean(answer.done) };
  const shown = isStale ? { ...earlier, done: false, progress: 0 } : answer;
  const page = [
    header(),
    h(
      "main",
      { key: place(), class: name === "famous" && !question ? "wide" : name },
      h("div.heading", {}, h("h1", { tabindex: -1 }, say(`heading ${name}`)), h("p", {}, say(`lead ${name}`))),
      h("div.form", {}, form(answer), withChance !== undefined && houseRulesFold(withChance, answer), action?.()),
      h("div.answer", answerProps, question ? showAnswer(shown, question, tryAgain) : invitation()),
    ),
    h("footer", {}, setup.engine === "worker" && h("a", { href: "licences.txt" }, say("licences"))),
  ];
  document.documentElement.lang = lang();
  document.title = `${say(`heading ${name}`)} – Bataille`;
  keepingStepper(() => redraw(byId("app"), page));
  announceWarnings();
}

/** A screen reader hears each warning once, when it appears. */
function announceWarnings() {
  const shown = [...document.querySelectorAll(".warning, .notice")].map((each) => each.textContent);
  const fresh = shown.filter((text) => !warnings.includes(text));
  if (fresh.length) byId("warned").textContent = fresh.join(" ");
  warnings = shown;
}

/** @param {Reply} reply */
function hear(reply) {
  if (reply.hands) return set({ hands: writeHands(reply.hands), shuffle: null, asked: 1 });
  answer = { ...answer, ...reply, broken: reply.broken, done: Boolean(reply.done || reply.broken) };
  render();
  if (reply.settled) byId("spoken").textContent = [answer.headline, ...(answer.lines ?? [])].join(" ");
  if (reply.mistake || reply.broken) byId("spoken").textContent = reply.mistake?.text ?? say(`broken ${reply.broken}`);
  if (wantsAnswer) reveal();
}

/** Scrolls to the answer, or to the mistake. It is done at each reply, since the page may still be too short. */
function reveal() {
  const mistake = find(".mistake");
  if (mistake) {
    (find("[aria-invalid=true]") ?? mistake).focus({ preventScroll: true });
    mistake.scrollIntoView({ block: "center" });
  } else if (byId("answer").offsetLeft > (find(".form")?.offsetLeft ?? 0)) scrollTo(0, 0);
  else if (screenName() === "ours") find(".verdict")?.scrollIntoView({ block: "nearest" });
  else byId("answer").scrollIntoView();
  wantsAnswer = !(mistake || answer.done || "limit" in answer);
}

/** @param {Question | null} asked @param {Reply} kept What stays on the screen until replies replace it. */
function put(asked, kept) {
  hangUp();
  clearTimeout(pending);
  [question, answer] = [asked, kept];
  byId("spoken").textContent = "";
  if (asked) pending = setTimeout(() => ask(asked, hear), asked.ask === "odds" && earlier.headline ? PAUSE_MS : 0);
}

function tryAgain() {
  restart();
  put(question, {});
  render();
}

/** Whether a question is about the deal that is on the screen, though perhaps in other words or to another limit.
 * @param {Question | null} asked */
function isSameDeal(asked) {
  // A deal to order is chosen for its limit.
  const ignored = { lang: 0, pace: 0, ...(asked?.ask === "deal" && { limit: 0, after: 0 }) };
  const unworded = (/** @type {any} */ each) => JSON.stringify({ ...each, ...ignored, names: each?.names?.length });
  return Boolean(answer.layout && !answer.mistake) && unworded(asked) === unworded(question);
}

/** @param {boolean} hasArrived */
function update(hasArrived) {
  const asked = SCREENS[screenName()].question();
  const hasMoved = place() !== shownPlace;
  if (JSON.stringify(asked) !== JSON.stringify(question)) {
    earlier = hasMoved ? {} : answer.headline ? answer : earlier;
    put(asked, isSameDeal(asked) ? { ...answer, done: false } : {});
  }
  render();
  if (hasMoved) {
    shownPlace = place();
    scrollTo(0, 0);
    find("h1")?.focus({ preventScroll: true });
  }
  if (hasArrived) wantsAnswer = Boolean(question) && isFilledIn();
}

for (const gesture of ["pointerdown", "keydown", "wheel"]) addEventListener(gesture, () => (wantsAnswer = false));
// A click redraws the page, so its button is looked at beforehand, and the answer afterwards.
const noteButton = (/** @type {Event} */ { target }) => {
  wantsAnswer = target instanceof Element && target.closest("[data-asks]") !== null;
};
addEventListener("click", noteButton, { capture: true });
addEventListener("click", () => {
  if (!wantsAnswer || !question) return;
  byId("answer").focus({ preventScroll: true });
  reveal();
});

// A browser keeps a page that has been left, for Back, and would go on fetching its answer.
addEventListener("pagehide", hangUp);
addEventListener("pageshow", ({ persisted }) => persisted && !answer.done && put(question, answer));

byId("shapes").innerHTML = setup.shapes;
listen(update);
