// Small helpers for the document. Users' words only ever become text nodes, never markup.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const plural = (count, noun, nouns = `${noun}s`) => `${count.toLocaleString("en")} ${count === 1 ? noun : nouns}`;

/** Give `parent` a child for each item. Children that stay are left in place, which keeps scroll and focus. */
export function reconcile(parent, items, keyOf, create, update) {
  const old = new Map([...parent.children].map((node) => [node.dataset.key, node]));
  const keys = new Set(items.map(keyOf));
  for (const [key, node] of old) if (!keys.has(key)) node.remove();
  let next = parent.firstElementChild;
  for (const item of items) {
    const node = old.get(keyOf(item)) ?? create(item);
    node.dataset.key = keyOf(item);
    if (node === next) next = node.nextElementSibling;
    else parent.insertBefore(node, next);
    update(node, item);
  }
}

/** Replacing nodes with their equals would make the browser paint every piece again. */
export function setChildren(parent, nodes) {
  const same = nodes.length === parent.children.length && nodes.every((node, at) => node.isEqualNode(parent.children[at]));
  if (!same) parent.replaceChildren(...nodes);
}

export const game = new URLSearchParams(location.search).get("game");

/** `query` is a list of [name, value] pairs. */
export function address(path, query = []) {
  return `${path}?${new URLSearchParams(game === null ? query : [["game", game], ...query])}`;
}
