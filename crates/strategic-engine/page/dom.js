// Makes elements. Text only ever goes into text nodes, so nothing from a game is read as markup.
/* exported html, svg, button, counted, redraw, setLink, link */

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {E}
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, children?: Child[]) => HTMLElement} */
const html = (tag, attributes = {}, children = []) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, children?: Child[]) => SVGElement} */
const svg = (tag, attributes = {}, children = []) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * A button, which is disabled if it has no action.
 * @param {Child} text
 * @param {(() => void) | undefined} action
 * @param {Attributes} attributes
 * @returns {HTMLElement}
 */
function button(text, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, [text]);
  if (action) element.addEventListener("click", action);
  else element.setAttribute("disabled", "");
  return element;
}

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Replaces an element's children. If the focus was among them, it goes to the button with the same
 * `data-key`, or else to the first, so that a keyboard keeps its place.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 * @returns {void}
 */
function redraw(parent, children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren();
  filled(parent, {}, children);
  if (!focused) return;
  const key = focused.getAttribute("data-key");
  const buttons = [...parent.querySelectorAll("button")].filter((it) => !it.disabled);
  const same = buttons.find((it) => key !== null && it.getAttribute("data-key") === key);
  (same ?? buttons[0])?.focus({ preventScroll: true });
}

/** @type {() => URLSearchParams} */
const link = () => new URLSearchParams(location.hash.slice(1));

/**
 * Makes the address name what is shown.
 * @param {Record<string, string>} fields
 * @returns {void}
 */
function setLink(fields) {
  const hash = new URLSearchParams(Object.entries(fields).filter(([, value]) => value)).toString();
  if (hash !== location.hash.slice(1)) history.replaceState(null, "", `#${hash}`);
}
