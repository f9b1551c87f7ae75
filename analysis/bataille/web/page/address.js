// All that the person has entered, on every screen. It is kept in the browser's history.
// The address shows only this screen's question, and after its #, so no host ever sees a name.
// Anybody may have written a link: each reader checks what it takes from here.

/** The names that belong to one screen. Any other is about the table, which the first three share.
 * @type {Record<string, string[]>} */
const OWN = {
  ours: ["cards", "keys", "key", "uncounted", "quickest"],
  exact: ["way", "hands", "text", "shuffle", "asked"],
  order: ["length", "winner", "seed", "paced"],
  famous: ["famous"],
};
const ON_EVERY_SCREEN = ["screen", "limit", "after", "pace"];
const NOT_IN_LINKS = ["lang", "seat", "at", "insert"];
// Safari refuses a page that rewrites its address too often.
const PAUSE_MS = 150;

let values = read();
/** @type {(hasArrived: boolean) => void} */
let listener = () => {};
let pending = 0;

/** Null forgets a value. @typedef {Record<string, string | number | null>} Changes */

function read() {
  const found = new URLSearchParams(history.state ?? location.hash.slice(1));
  // This is how the links of version 0.3.0 say it.
  if (found.get("keys") === "unknown") {
    found.delete("keys");
    found.set("uncounted", "1");
  }
  return found;
}

/** @param {string} name */
export const has = (name) => values.has(name);
/** @param {string} name */
export const get = (name) => values.get(name) ?? "";

/** The value if it is among those offered, and otherwise the first of them.
 * @param {string} name @param {string[]} offered */
export const oneOf = (name, offered) => (offered.includes(get(name)) ? get(name) : offered[0]);

/** @param {string} name @param {number} least @param {number} most */
export function numberIn(name, least, most) {
  const number = /^\d+$/.test(get(name)) ? Number(get(name)) : NaN;
  return least <= number && number <= most ? number : null;
}

export const screenName = () => oneOf("screen", Object.keys(OWN));

/** @param {Changes} changes */
function changed(changes) {
  const next = new URLSearchParams(values);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) next.delete(name);
    else next.set(name, String(value));
  }
  return next;
}

/** @param {Changes} changes */
export function linkTo(changes) {
  const screen = changes.screen ?? screenName();
  const isShown = (/** @type {string} */ name) => {
    const owner = Object.keys(OWN).find((each) => OWN[each].includes(name));
    return ON_EVERY_SCREEN.includes(name) || (owner ? owner === screen : screen !== "famous" && !NOT_IN_LINKS.includes(name));
  };
  return `#${new URLSearchParams([...changed(changes)].filter(([name, value]) => value && isShown(name)))}`;
}

/** Whether anything has been entered on this screen. */
export const isFilledIn = () => linkTo({ screen: null }) !== "#";

export function save() {
  clearTimeout(pending);
  history.replaceState(String(values), "", linkTo({}));
}

/** Amends the question. @param {Changes} changes */
export function set(changes) {
  values = changed(changes);
  clearTimeout(pending);
  pending = setTimeout(save, PAUSE_MS);
  listener(false);
}

/** Goes on to a new question, from which Back returns. @param {Changes} changes */
export function go(changes) {
  save();
  if (linkTo(changes) !== linkTo({})) history.pushState(String(changed(changes)), "", linkTo(changes));
  set(changes);
}

/** Amends the question, so that Back returns to it if `name` says that it has been asked.
 * @param {string} name @param {Changes} changes */
export const leave = (name, changes) => (get(name) ? go : set)({ [name]: null, ...changes });

/** @param {typeof listener} onChange It is told whether the person came by a link, Back or Forward. */
export function listen(onChange) {
  listener = onChange;
  addEventListener("popstate", () => {
    // Going back changes the question, but not the language that the reader has chosen since.
    const lang = get("lang");
    values = read();
    if (lang) values.set("lang", lang);
    save();
    listener(true);
  });
  listener(true);
}
