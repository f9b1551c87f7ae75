// What the package has told the page beforehand: its words, its card pictures and the form's choices.
import { oneOf } from "./address.js";

/** @type {Setup} */
export const setup = await (await fetch("setup.json")).json();

export function lang() {
  const known = Object.keys(setup.languages);
  const preferred = navigator.languages.map((tag) => tag.slice(0, 2)).filter((code) => known.includes(code));
  return oneOf("lang", [...preferred, ...known]);
}

export const language = () => setup.languages[lang()];

/**
 * A sentence of words/LANGUAGE/app_page.toml. As in the package, `{n:card}` adds a noun to a number.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  const sentence = language().words[key];
  if (sentence === undefined) throw new Error(`There is no sentence called ${key}`);
  return sentence.replace(/\{(\w+)(?::([^}]+))?\}/g, (_, name, noun) => {
    const value = values[name];
    if (typeof value === "string") return value;
    const digits = value.toLocaleString(lang());
    return noun ? `${digits} ${noun}${new Intl.PluralRules(lang()).select(value) === "one" ? "" : "s"}` : digits;
  });
}
