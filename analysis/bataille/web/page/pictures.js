// Icons, cards, and the small pictures beside the house rules. The cards' faces are the package's.
import { h } from "./dom.js";
import { language } from "./setup.js";

/** @type {Record<string, string>} */
const ICONS = {
  ours: "M7 3h10M7 21h10M8 3c0 6 8 5 8 14v4M16 3c0 6-8 5-8 14v4M10 18h4",
  exact: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M15.5 15.5L21 21",
  order: "M11 4h8a1 1 0 0 1 1 1v13a1 1 0 0 1-1 1h-8a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1M7 6.5L3.7 7.5a1 1 0 0 0-.7 1.2L6.5 20",
  famous: "M12 3l2.7 5.9 6.3.7-4.7 4.3 1.3 6.3L12 17l-5.6 3.2 1.3-6.3L3 9.6l6.3-.7z",
  minus: "M6 12h12",
  plus: "M6 12h12M12 6v12",
  close: "M7 7l10 10M17 7L7 17",
  down: "M6 9l6 6 6-6",
  back: "M15 5l-7 7 7 7",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  erase: "M9 5h12v14H9l-7-7zM12 9l6 6M18 9l-6 6",
  shuffle: "M3 7h3c6 0 5 10 11 10h4M3 17h3c6 0 5-10 11-10h4M18 4l3 3-3 3M18 14l3 3-3 3",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  five: "M12 5a8 8 0 1 0 0 16a8 8 0 0 0 0-16M10 2h4M12 13l2.5-4.3",
  ten: "M12 5a8 8 0 1 0 0 16a8 8 0 0 0 0-16M10 2h4M12 13l4.3-2.5",
  endless: "M12 12C9 6 2 7 2 12s7 6 10 0s10-5 10 0s-7 6-10 0",
};
const BACK = '<use href="#card_back"/>';

/** @param {string} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/** @param {string} name */
export const card = (name) =>
  h("svg.face", { viewBox: "0 0 60 84", "aria-hidden": true, "data-face": name, markup: language().faces[name] });

/**
 * Cards from left to right, in the order in which they go under or are laid.
 * A name may end in * for the winning card, or in 1 or 2 for the colour of its owner. "#" lies face down.
 * @type {Record<string, string>}
 */
const ROWS = {
  "pickup table": "9♥1 K♠2",
  "pickup winner-first": "K♠* 9♥",
  "pickup loser-first": "9♥ K♠*",
  "pickup winner-pile": "7♠1 K♠1 7♦2 4♦2",
  "pickup sorted": "A♥ K♠ 9♥ 4♣",
  "down 5": "# # # # # K♥",
  "down 3": "# # # K♥",
  "down 2": "# # K♥",
  "down 1": "# K♥",
  "down 0": "K♥",
};

/** @param {string} name @param {number} x @param {number} y */
function placed(name, x, y, angle = 0) {
  const [, face, mark] = /^(.*?)([*12]?)$/.exec(name) ?? [];
  const marks = {
    "*": '<use href="#card_star" class="winner" transform="translate(30 -4)scale(1.6)"/>',
    1: '<rect class="owner seat-0" y="89" width="60" height="9" rx="4"/>',
    2: '<rect class="owner seat-1" y="89" width="60" height="9" rx="4"/>',
  };
  const drawing = (face === "#" ? BACK : language().faces[face]) + (marks[/** @type {"*"} */ (mark)] ?? "");
  return `<g transform="translate(${x} ${y})rotate(${angle} 30 42)">${drawing}</g>`;
}

/** @param {string} rule @param {string} value */
function drawingOf(rule, value) {
  if (value === "random") {
    return placed("4♣", 12, 24, -32) + placed("K♥", 78, 14, 24) + placed("9♠", 44, 24, -6);
  }
  if (value === "reshuffle") {
    const arrows = `<path class="arrows" transform="translate(76 26)scale(3)" d="${ICONS.shuffle}"/>`;
    return placed("#", 2, 24) + placed("#", 10, 18) + arrows;
  }
  const names = ROWS[`${rule} ${value}`]?.split(" ") ?? [];
  const step = Math.min(66, 88 / (names.length - 1));
  const left = (150 - 60 - step * (names.length - 1)) / 2;
  return names.map((name, place) => placed(name, left + step * place, 20)).join("");
}

/** The picture of one answer to a house rule, if it has one. @param {string} rule @param {string} value */
export function rulePicture(rule, value) {
  const markup = drawingOf(rule, value);
  return markup && h("svg.picture", { viewBox: "0 0 150 120", "aria-hidden": true, markup });
}
