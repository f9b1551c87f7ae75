// The address holds the whole question, after its #, so no host ever sees a name.
// Anybody may have written it: each reader checks what it takes from here.

// Safari refuses a page that rewrites its address too often.
const PAUSE_MS = 150;

let values = new URLSearchParams(location.hash.slice(1));
let listener = () => {};
let pending = 0;

/** @typedef {Record<string, string | number | null>} Changes */

/** @param {string} name */
export const get = (name) => values.get(name) ?? "";

/** The address's value if it is among those offered, and otherwise the first of them.
 * @param {string} name @param {string[]} offered */
export const oneOf = (name, offered) => (offered.includes(get(name)) ? get(name) : offered[0]);

/** @param {string} name @param {number} least @param {number} most */
export function numberIn(name, least, most) {
  const number = /^\d+$/.test(get(name)) ? Number(get(name)) : NaN;
  return least <= number && number <= most ? number : null;
}

/** @param {Changes} changes */
function changed(changes) {
  const next = new URLSearchParams(values);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value === "") next.delete(name);
    else next.set(name, String(value));
  }
  return next;
}

/** @param {Changes} changes */
export const linkTo = (changes) => `#${changed(changes)}`;

export function save() {
  clearTimeout(pending);
  history.replaceState(null, "", linkTo({}));
}

/** Amends the question. @param {Changes} changes */
export function set(changes) {
  values = changed(changes);
  clearTimeout(pending);
  pending = setTimeout(save, PAUSE_MS);
  listener();
}

/** Goes on to a new question, from which Back returns. @param {Changes} changes */
export function go(changes) {
  save();
  if (linkTo(changes) !== linkTo({})) history.pushState(null, "", linkTo(changes));
  set(changes);
}

/** @param {() => void} onChange */
export function listen(onChange) {
  listener = onChange;
  addEventListener("hashchange", () => {
    // Going back changes the question, but not the language that the reader has chosen since.
    const lang = get("lang");
    values = new URLSearchParams(location.hash.slice(1));
    set(lang ? { lang } : {});
  });
}
