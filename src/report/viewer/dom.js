// Text only ever enters the page as a text node, so no name or line of source can become markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * The namespace is spelt out, since the document may be an SVG file.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/1999/xhtml", tag);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (fill(element, attributes, children));
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} text
 * @param {() => void} action
 * @param {Attributes} attributes
 */
export function button(text, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", action);
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the report has no #${id}`);
  return element;
}

/** @returns {unknown} */
export function embeddedData() {
  return JSON.parse(byId("data").textContent ?? "");
}

const commaFormat = new Intl.NumberFormat("en-US");

/** @param {number} number */
export function withCommas(number) {
  return commaFormat.format(number);
}

/**
 * Empty for 0, which would only crowd a table.
 * @param {number} count
 */
export function countText(count = 0) {
  return count === 0 ? "" : withCommas(count);
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function shareOf(part, whole) {
  return whole === 0 ? 0 : part / whole;
}

/** @param {number} share */
export function percent(share) {
  const tenths = Math.round(share * 1000);
  return share > 0 && tenths === 0 ? "<0.1%" : `${(tenths / 10).toFixed(1)}%`;
}

/**
 * A table cell with a number, on a bar that shows its share.
 * @param {number} amount
 * @param {number} whole
 */
export function amountCell(amount, whole) {
  const share = shareOf(amount, whole);
  const style = `--share:${(share * 100).toFixed(1)}%`;
  return html("td", { class: "number amount", style, title: percent(share) }, countText(amount));
}
