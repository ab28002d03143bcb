// Small helpers for the document. Users' words only ever become text nodes, never markup.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An element that must be there.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 */
export const $ = (selector, within = document) => /** @type {T} */ (within.querySelector(selector));

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export const $$ = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * A function, as in `onclick`, becomes a listener. An attribute that is false or missing is left out.
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if ((value ?? false) !== false) node.setAttribute(name, value === true ? "" : `${value}`);
  }
  node.append(...present(children));
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(parent: Element, ...children: Child[]) => void} */
export const fill = (parent, ...children) => parent.replaceChildren(...present(children));

/** @type {(count: number, noun: string, nouns?: string) => string} */
export const plural = (count, noun, nouns = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : nouns}`;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Give `parent` a child for each item. Children that stay are left in place, which keeps scroll and focus.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 * @param {(item: Item) => HTMLElement} create
 * @param {(node: HTMLElement, item: Item, index: number) => void} update
 */
export function reconcile(parent, items, keyOf, create, update) {
  const old = new Map($$(":scope > *", parent).map((node) => [node.dataset.key ?? "", node]));
  const keys = new Set(items.map(keyOf));
  for (const [key, node] of old) if (!keys.has(key)) node.remove();
  let next = parent.firstElementChild;
  for (const [index, item] of items.entries()) {
    const node = old.get(keyOf(item)) ?? create(item);
    node.dataset.key = keyOf(item);
    if (node === next) next = node.nextElementSibling;
    else parent.insertBefore(node, next);
    update(node, item, index);
  }
}

/**
 * Replacing nodes with their equals would make the browser paint them again, and lose the focus.
 * @param {Element} parent
 * @param {Element[]} nodes
 */
export function setChildren(parent, nodes) {
  const same =
    nodes.length === parent.children.length && nodes.every((node, at) => node.isEqualNode(parent.children[at]));
  if (!same) parent.replaceChildren(...nodes);
}

/** Whether a key press belongs to a box that takes text. @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=range], [type=checkbox])");

// The header may wrap, and what is fixed beneath it must know its height.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--bar", `${target.getBoundingClientRect().height}px`);
}).observe($("header"));
