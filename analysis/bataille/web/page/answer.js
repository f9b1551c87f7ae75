// Shows what the package has replied so far. Every screen's answer is made of the same parts.
import { go, save } from "./address.js";
import { h } from "./dom.js";
import { engineIsUp } from "./engine.js";
import { icon, rulePicture } from "./pictures.js";
import { say } from "./setup.js";
import { limitLabel, mistakeAt, ruleLabel } from "./table.js";

/** @import {Child} from "./dom.js" */

/** @param {Required<Reply>["shares"]} shares */
function bars(shares) {
  const look = (/** @type {number | null} */ seat) => (seat === null ? "nobody" : `seat-${seat}`);
  const parts = shares.filter(({ share }) => share).map(({ seat, share }) => h("i", { class: look(seat), vars: { "--share": share } }));
  const legend = shares.map(({ seat, label, text }) =>
    h("li", { class: look(seat) }, h("span", {}, label), " ", h("b", {}, text)),
  );
  return h("div.shares", {}, h("div.bar", { "aria-hidden": true }, parts), h("ul", {}, legend));
}

/** @param {Record<string, string>} offer */
const offered = (offer) =>
  h(
    "div.offer",
    {},
    h("p", {}, say("offer")),
    h("ul.rules", {}, Object.entries(offer).map(([rule, value]) => h("li", {}, ruleLabel(rule, value)))),
    h("button.gold", { id: "offer", "data-asks": true, onclick: () => go(offer) }, say("take_offer")),
  );

/** @param {Reply} answer */
function verdict(answer) {
  const { tone, headline, lines, shares, note, offer, progress, done } = answer;
  const waiting = say(engineIsUp() ? "working" : "loading");
  const meter = { role: "progressbar", "aria-label": waiting, vars: { "--done": progress ?? 0 } };
  return h(
    "section.verdict",
    { class: tone },
    !done && h("div.meter", { ...meter, class: progress ? "" : "unknown" }),
    h("h2", { id: "headline", class: headline ? "" : "waiting" }, headline ?? waiting),
    h("div.lines", {}, lines?.map((line) => h("p", {}, line))),
    shares && bars(shares),
    offer && offered(offer),
    h("p.note", {}, [note, ...(answer.assumed ?? [])].join(" ").trim()),
    answer.rules && h("p.note", {}, say("only_if")),
    !headline && !engineIsUp() && h("p.note", {}, say("loading_once")),
    answer.credit && h("p.note", {}, say("credit", { credit: answer.credit })),
  );
}

/** @param {Reply} answer */
function finishingSooner({ changes, limit, done }) {
  /** @param {string} label @param {string} gain @param {import("./address.js").Changes} answers */
  const advice = (label, gain, answers) => {
    const props = { "data-asks": true, "aria-label": `${say("try")}: ${label}`, onclick: () => go(answers) };
    return h("li", {}, h("span.about", {}, h("b", {}, label), h("span", {}, gain)), h("button.second", props, say("try")));
  };
  const timer = limit && advice(limitLabel("minutes", limit.minutes), limit.gain, { limit: "minutes", after: limit.minutes });
  const rules = changes?.map(({ rule, value, gain }) => advice(ruleLabel(rule, value), gain, { [rule]: value }));
  return h(
    "section.panel.part",
    { id: "sooner" },
    h("h3", {}, say("sooner")),
    h("ul.advice", {}, timer, rules),
    !changes && !done && h("p.hint", {}, say("trying_changes")),
    changes?.length === 0 && h("p.hint", {}, say("no_change_helps")),
  );
}

/** @param {string} id @param {boolean} isOpen @param {Child} inside @param {Record<string, unknown>} props */
const fold = (id, isOpen, inside, props = {}) =>
  h(
    "details.panel.fold",
    { id, key: `${id} ${isOpen}`, open: isOpen ? "" : null, ...props },
    h("summary", {}, h("h3", {}, say(id)), icon("down")),
    inside,
  );

/** @param {MouseEvent} event */
async function share({ currentTarget }) {
  save();
  const label = /** @type {Element} */ (currentTarget).querySelector("span");
  try {
    if (navigator.share) return await navigator.share({ url: location.href });
    await navigator.clipboard.writeText(location.href);
    if (label?.firstChild) label.firstChild.textContent = say("copied");
  } catch (error) {
    const wasCancelled = error instanceof DOMException && error.name === "AbortError";
    if (!wasCancelled) prompt(say("share"), location.href);
  }
}

/**
 * @param {Reply} answer
 * @param {Question} question
 * @param {() => void} tryAgain
 */
export function showAnswer(answer, question, tryAgain) {
  if (answer.broken) {
    const retry = h("button.second", { id: "retry", onclick: tryAgain }, say("retry"));
    return h("div.panel.part", {}, h("p.mistake", { tabindex: -1 }, say(`broken ${answer.broken}`)), retry);
  }
  if (answer.mistake) return mistakeAt("answer", answer);
  const { limit, why, layout, rules, stepper, warnings } = answer;
  const isToPlay = question.ask === "order";
  const picture = h("span.pickup", {}, rulePicture("pickup", String(question.pickup)));
  const howToPlay = h("div.inside", {}, picture, h("ul.rules", {}, rules?.map((rule) => h("li", {}, rule))));
  const reason = why && fold("why", !isToPlay, h("div.inside", { markup: why }));
  // A stepper is set going once, so each game gets a fold of its own.
  const watch = stepper
    ? fold("watch", false, h("div.inside", { markup: stepper }), { key: stepper })
    : layout && !answer.done && h("p.panel.soon", {}, say("watch_soon"));
  return [
    h("div.warnings", {}, warnings?.map((warning) => h("p.warning", {}, warning))),
    verdict(answer),
    limit !== undefined && finishingSooner(answer),
    !isToPlay && [watch, reason],
    layout && fold("layout", isToPlay, h("div.inside", { markup: layout })),
    rules && fold("how", isToPlay, howToPlay),
    isToPlay && [reason, watch],
    answer.settled && h("button.quiet.share", { id: "share", onclick: share }, icon("link"), h("span", {}, say("share"))),
  ];
}

/** Sets going the stepper that a redraw brings. If it replaces an open one, it opens at the same turn.
 * @param {() => void} redraw */
export function keepingStepper(redraw) {
  const fold = () => /** @type {HTMLDetailsElement | null} */ (document.getElementById("watch"));
  const old = fold();
  redraw();
  const now = fold();
  if (now === old) return;
  const turn = old?.open && old.querySelector("input")?.value;
  // A stepper that is playing stops when it is folded away.
  old?.removeAttribute("open");
  const [stepper, slider] = [now?.querySelector(".stepper"), now?.querySelector("input")];
  if (!now || !stepper || !slider) return;
  // The package's own notice sends the reader to a command.
  now.querySelector(".cut")?.replaceChildren(say("cut"));
  startSteppers(now);
  if (!turn) return;
  now.open = true;
  new MutationObserver((_, observer) => {
    if (!stepper.matches(".ready")) return;
    observer.disconnect();
    slider.value = turn;
    slider.dispatchEvent(new Event("input"));
  }).observe(stepper, { attributeFilter: ["class"] });
}
