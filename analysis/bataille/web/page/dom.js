// Each screen describes the whole page, and `redraw` changes only what differs.
// The focus, an open fold and a tap under way therefore survive every new reply.

/**
 * @typedef {{tag: string, props: Record<string, any>, children: Child[]}} Described
 * @typedef {Described | string | number | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

const SVG = "http://www.w3.org/2000/svg";
/** @type {WeakMap<Node, Described>} */
const drawn = new WeakMap();

/**
 * Describes an element, as in `h("p.note", {id: "a"}, "text")`. A string is always text, never markup.
 * The prop `markup` is for the package's own HTML or SVG, and a new `key` or `id` makes a new element.
 * @param {string} selector
 * @param {Record<string, any>} props
 * @param {Child[]} children
 * @returns {Described}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return { tag, props: { ...props, class: [...classes, props.class ?? ""].join(" ").trim() || null }, children };
}

/** A child that is left out keeps its place, so that those after it are not made anew.
 * @param {Child} child
 * @returns {(Described | string)[]} */
function flat(child) {
  if (Array.isArray(child)) return child.flatMap(flat);
  return [typeof child === "number" ? String(child) : child || ""];
}

/** If the element that had the focus goes, what was around it takes the focus.
 * @param {Element} parent @param {Child} children */
export function redraw(parent, children) {
  const around = [];
  for (let each = document.activeElement; each; each = each.parentElement) around.push(each);
  draw(parent, children);
  const nearest = around.find((each) => each.isConnected);
  if (nearest === around[0] || !(nearest instanceof HTMLElement)) return;
  nearest.tabIndex = -1;
  nearest.focus({ preventScroll: true });
}

/** @param {Element} parent @param {Child} children */
function draw(parent, children) {
  const wanted = flat(children);
  wanted.forEach((child, place) => {
    const old = parent.childNodes[place];
    const node = typeof child === "string" ? asText(old, child) : asElement(old, child, parent);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {Node | undefined} old @param {string} text */
function asText(old, text) {
  if (!(old instanceof Text)) return new Text(text);
  if (old.data !== text) old.data = text;
  return old;
}

/** @param {Node | undefined} old @param {Described} now @param {Element} parent */
function asElement(old, now, parent) {
  const before = old && drawn.get(old);
  const isSame = before?.tag === now.tag && before.props.key === now.props.key && before.props.id === now.props.id;
  const namespace = now.tag === "svg" ? SVG : parent.namespaceURI;
  const element = isSame ? /** @type {Element} */ (old) : document.createElementNS(namespace, now.tag);
  const had = isSame ? before.props : {};
  // The options of a list must be there before its value is set.
  if (!now.props.markup) draw(element, now.children);
  for (const name of new Set([...Object.keys(had), ...Object.keys(now.props)])) {
    if (name === "checked" || had[name] !== now.props[name]) setProp(element, name, now.props[name]);
  }
  drawn.set(element, now);
  return element;
}

/** @param {any} element @param {string} name @param {any} value */
function setProp(element, name, value) {
  if (name === "key") return;
  if (name === "markup") {
    if (value) element.innerHTML = value;
  } else if (name === "vars") {
    for (const [property, setting] of Object.entries(value ?? {})) element.style.setProperty(property, setting);
  } else if (name.startsWith("on") || name === "checked" || name === "value") {
    // Writing a field's own text back would move its caret.
    if (element[name] !== value) element[name] = value ?? null;
  } else if (value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value);
}
