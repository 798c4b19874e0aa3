// Makes elements. Text only ever goes into text nodes, so nothing from a game is read as markup.
/* exported html, svg, button, once, counted, redraw */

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

/** @type {(text: Child, action: () => void, attributes?: Attributes) => HTMLElement} */
function button(text, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, [text]);
  element.addEventListener("click", action);
  return element;
}

let hasJustActed = false;

// What is under the pointer changes with a step, so the second click of a pair would take another.
addEventListener("click", (event) => {
  if (event.detail > 1 && hasJustActed) event.stopPropagation();
  hasJustActed = false;
}, { capture: true });

/**
 * The same action, which a double click does only once.
 * @type {(action: () => void) => () => void}
 */
const once = (action) => () => {
  hasJustActed = true;
  action();
};

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Replaces an element's children. If the focus was among them, it goes to the control with the same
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
  const controls = [.../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll("button, [tabindex]"))];
  const same = controls.find((it) => key !== null && it.getAttribute("data-key") === key);
  (same ?? controls[0])?.focus({ preventScroll: true });
}
