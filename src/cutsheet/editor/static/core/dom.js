// Describes elements, and makes the document match. Users' words only ever become text nodes, never markup.

/**
 * Besides attributes: `key` tells siblings apart, `onclick` and the like are listeners, `class` may be a list, `style`
 * is an object, and `mounted` and `drawn` are called with the element after its first and after every drawing.
 * @typedef {Record<string, any>} Props
 * @typedef {{ tag: string, props: Props, children: Child[] }} View
 * @typedef {View | string | number | boolean | null | undefined | Children} Child
 * @typedef {Array<Child>} Children
 * @typedef {{ view: View | string, node: Node, inner: Map<string, Drawn> }} Drawn
 */

const SVG = "http://www.w3.org/2000/svg";
const NOT_ATTRIBUTES = new Set(["key", "mounted", "drawn", "value", "checked"]);

/** @type {(tag: string, props?: Props, ...children: Child[]) => View} */
export const h = (tag, props = {}, ...children) => ({ tag, props, children });

/**
 * Gives the same result while its arguments are the same. A view that is the same object is not compared again.
 * @template {unknown[]} Arguments
 * @template Result
 * @param {(...given: Arguments) => Result} make
 * @returns {(...given: Arguments) => Result}
 */
export function memo(make) {
  /** @type {{ given: Arguments, result: Result } | undefined} */
  let last;
  return (...given) => {
    if (!last || given.some((each, at) => each !== last?.given[at])) last = { given, result: make(...given) };
    return last.result;
  };
}

/** Gives a function that draws into `root`. @param {Element} root */
export function drawingInto(root) {
  let drawn = new Map();
  /** @param {Child} view */
  return (view) => {
    /** @type {(() => void)[]} */
    const hooks = [];
    drawn = drawChildren(root, drawn, [view], hooks);
    for (const hook of hooks) hook();
  };
}

/** A child with no key is known by its place, which one that is left out keeps free. @param {Child[]} children */
function keyed(children, prefix = "", found = /** @type {Map<string, View | string>} */ (new Map())) {
  for (const [at, child] of children.entries()) {
    if (Array.isArray(child)) keyed(child, `${prefix}${at}.`, found);
    else if (child && typeof child === "object")
      found.set(`${prefix}${child.tag} ${child.props.key ?? `#${at}`}`, child);
    else if (child && child !== true) found.set(`${prefix}${at}`, `${child}`);
  }
  return found;
}

/** @type {(parent: Element, old: Map<string, Drawn>, children: Child[], hooks: (() => void)[]) => Map<string, Drawn>} */
function drawChildren(parent, old, children, hooks) {
  const [wanted, drawn] = [keyed(children), new Map()];
  for (const [key, { node }] of old) if (!wanted.has(key)) parent.removeChild(node);
  let next = parent.firstChild;
  for (const [key, view] of wanted) {
    const child = drawOne(parent, old.get(key), view, hooks);
    drawn.set(key, child);
    // An element that is moved loses the focus, so what stands before that one is moved instead.
    if (child.node === next || (old.has(key) && child.node.contains(document.activeElement)))
      next = child.node.nextSibling;
    else parent.insertBefore(child.node, next);
  }
  return drawn;
}

/** @type {(parent: Element, old: Drawn | undefined, view: View | string, hooks: (() => void)[]) => Drawn} */
function drawOne(parent, old, view, hooks) {
  if (old?.view === view) return old;
  if (typeof view === "string") {
    const node = old?.node ?? document.createTextNode("");
    node.nodeValue = view;
    return { view, node, inner: new Map() };
  }
  const { tag, props } = view;
  const isSvg = tag === "svg" || (parent.namespaceURI === SVG && parent.localName !== "foreignObject");
  /** @type {any} */
  const node = old?.node ?? (isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag));
  const before = typeof old?.view === "object" ? old.view.props : {};
  for (const name of Object.keys({ ...before, ...props })) {
    if (props[name] !== before[name] && !NOT_ATTRIBUTES.has(name)) setProp(node, name, props[name], before[name]);
  }
  const inner = drawChildren(node, old?.inner ?? new Map(), view.children, hooks);
  if ("value" in props && (node.value !== `${props.value}` || tag === "option")) node.value = props.value;
  if ("checked" in props) node.checked = Boolean(props.checked);
  if (!old && props.mounted) hooks.push(() => props.mounted(node));
  if (props.drawn) hooks.push(() => props.drawn(node));
  return { view, node, inner };
}

/** @type {(node: HTMLElement, name: string, value: any, before: any) => void} */
function setProp(node, name, value, before) {
  if (name.startsWith("on")) {
    if (before) node.removeEventListener(name.slice(2), before);
    if (value) node.addEventListener(name.slice(2), value);
  } else if (name === "style") {
    for (const property of Object.keys({ ...before, ...value })) {
      if (value?.[property] !== before?.[property]) node.style.setProperty(property, value?.[property] ?? "");
    }
  } else if (Array.isArray(value)) {
    const words = value.filter(Boolean).join(" ");
    if (node.getAttribute(name) !== words) node.setAttribute(name, words);
  } else if (value === undefined || value === null || (value === false && !name.startsWith("aria-"))) {
    node.removeAttribute(name);
  } else {
    node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : `${value}`);
  }
}
