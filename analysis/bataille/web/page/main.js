// Draws the screen that the address names, and asks the engine whenever the question changes.
import { get, listen, oneOf, set } from "./address.js";
import { showAnswer } from "./answer.js";
import { draw, h } from "./dom.js";
import { ask, hangUp } from "./engine.js";
import { exactDeal, writeHands } from "./exact_deal.js";
import { famousDeals, linking } from "./famous.js";
import { ourGame } from "./our_game.js";
import { card, icon } from "./pictures.js";
import { lang, say, setup } from "./setup.js";
import { houseRulesFold } from "./table.js";
import { toOrder } from "./to_order.js";

/** @type {Record<string, AppScreen>} */
const SCREENS = { ours: ourGame, exact: exactDeal, order: toOrder, famous: famousDeals };
// A run of taps on a stepper makes one question.
const PAUSE_MS = 120;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const screenName = () => oneOf("screen", Object.keys(SCREENS));
const place = () => `${screenName()} ${screenName() === "famous" ? get("famous") : ""}`;

/** @type {Question | null} */
let question = null;
/** @type {Reply} */
let answer = {};
/** The answer before this one stays on the screen, faded, so that the page does not jump at every tap. */
let earlier = answer;
let shownPlace = place();
let pending = 0;
/** Whether the person has pressed a button for this answer, and so should be taken to it. */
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
  document.documentElement.lang = lang();
  document.title = `${say(`heading ${name}`)} – Bataille`;
  draw(byId("app"), [
    header(),
    h(
      "main",
      { key: place(), class: name === "famous" && !question ? "wide" : "" },
      h("div.heading", {}, h("h1", { tabindex: -1 }, say(`heading ${name}`)), h("p", {}, say(`lead ${name}`))),
      h("div.form", {}, form(answer), withChance !== undefined && houseRulesFold(withChance), action?.()),
      h("div.answer", answerProps, question ? showAnswer(shown, question) : invitation()),
    ),
  ]);
}

/** @param {Reply} reply */
function hear(reply) {
  if (reply.hands) return set({ hands: writeHands(reply.hands), shuffle: null, asked: 1 });
  // A game that is followed further comes with a second stepper, but the person may be using the first.
  const hadStepper = Boolean(answer.stepper);
  answer = { ...answer, ...reply, stepper: answer.stepper ?? reply.stepper, done: reply.done || reply.broken };
  render();
  if (reply.stepper && !hadStepper) {
    const watch = byId("watch");
    // The package's own notice sends the reader to a command.
    watch.querySelector(".cut")?.replaceChildren(say("cut"));
    startSteppers(watch);
  }
  if (reply.settled) byId("spoken").textContent = [answer.headline, ...(answer.lines ?? [])].join(" ");
  if (reply.mistake || reply.broken) byId("spoken").textContent = reply.mistake?.text ?? say("broken");
  if (wantsAnswer) reveal();
}

/** The page may be too short to scroll that far until the whole answer has come. */
function reveal() {
  const mistake = document.querySelector(".mistake");
  const isBeside = byId("answer").offsetLeft > /** @type {HTMLElement} */ (document.querySelector(".form")).offsetLeft;
  if (mistake) mistake.scrollIntoView({ block: "center" });
  else if (isBeside) scrollTo(0, 0);
  else byId("answer").scrollIntoView();
  wantsAnswer = !answer.done;
}

function update() {
  const asked = SCREENS[screenName()].question();
  const hasMoved = place() !== shownPlace;
  if (JSON.stringify(asked) !== JSON.stringify(question)) {
    hangUp();
    clearTimeout(pending);
    // A stepper that is playing stops when it is folded away.
    document.querySelector("#watch")?.removeAttribute("open");
    earlier = hasMoved ? {} : answer.headline ? answer : earlier;
    [question, answer] = [asked, {}];
    byId("spoken").textContent = "";
    if (asked) pending = setTimeout(() => ask(asked, hear), asked.ask === "odds" && earlier.headline ? PAUSE_MS : 0);
  }
  render();
  if (hasMoved) {
    shownPlace = place();
    scrollTo(0, 0);
    document.querySelector("h1")?.focus({ preventScroll: true });
  }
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

byId("shapes").innerHTML = setup.shapes;
listen(update);
update();
