// Works out at once what an edit will do to the layers, nearly enough to aim the next gesture. The server has the last word.

import { boundsOf, carried, carrying, centre, middleOf, rotation, shift, upright, withEdges } from "./geometry.js";

/** @import { Edit, FaceView, LayerView } from "../messages.js" */
/** @import { Frame, Point } from "./geometry.js" */

/**
 * @typedef {Omit<LayerView, "children" | "boxes"> & Family} Layer
 * @typedef {object} Family
 * @property {Layer | null} parent
 * @property {Layer[]} children
 * @property {Frame[]} boxes
 * @property {boolean} [isAwaited] whether it is new, and only the server knows where it will lie
 * @property {string} [copyOf] the layer that it looks like, until it has been drawn itself
 *
 * @typedef {Map<string, Layer>} Scene
 */

const EDGES = { left: [0, 0], center: [0, 0.5], right: [0, 1], top: [1, 0], middle: [1, 0.5], bottom: [1, 1] };

/** Whether it, or a group round it, passes the test. @type {(layer: Layer | null, test: (layer: Layer) => boolean) => boolean} */
export const within = (layer, test) => layer !== null && (test(layer) || within(layer.parent, test));

/** @type {(layer: Layer) => Layer[]} */
export const withDescendants = (layer) => [layer, ...layer.children.flatMap(withDescendants)];

/** One layer's own frame, or the upright one round several. @type {(layers: Layer[]) => Frame | undefined} */
export function frameOfAll(layers) {
  const frames = layers.flatMap(({ boxes }) => boxes.slice(0, 1));
  return frames.length > 1 ? upright(boundsOf(frames)) : frames[0];
}

/** What is made inside a template's use has that use's id before its own. @type {(sibling: string, mark: string) => string} */
export const idBeside = (sibling, mark) => sibling.slice(0, sibling.lastIndexOf(".") + 1) + mark;

/** While a paste waits, its text is the clipboard's ticket, which starts with the count. @param {{ new: string, text: string }} paste */
export const pastedIds = (paste) =>
  Array.from({ length: Number.parseInt(paste.text, 10) }, (_, at) => `${paste.new}${at || ""}`);

/** @type {(id: string, kind: string, name: string, more?: Partial<Layer>) => Layer} */
function newLayer(id, kind, name, more = {}) {
  const flags = { hidden: false, locked: false, free: true, holds: false, arranges: "", rotate: 0, framing: null };
  const lists = { links: [], cover: ["."], values: {}, boxes: [], children: [], problems: [] };
  return /** @type {Layer} */ ({ id, kind, name, where: "", parent: null, ...flags, ...lists, ...more });
}

/** @type {(layer: LayerView | Layer, parent: Layer | null) => Layer} */
function copied(layer, parent) {
  /** @type {Layer} */
  const copy = { ...layer, parent, children: [] };
  copy.children = layer.children.map((child) => copied(child, copy));
  return copy;
}

/** @type {(root: Layer) => Scene} */
const indexed = (root) => new Map(withDescendants(root).map((layer) => [layer.id, layer]));

/** @param {LayerView[]} layers */
export function layerMap(layers) {
  const root = newLayer("", "", "", { holds: true });
  root.children = layers.map((layer) => copied(layer, root));
  return indexed(root);
}

/** @type {(face: FaceView, edits: (Edit | undefined)[]) => Scene} */
export function foresee(face, edits) {
  let scene = layerMap(face.layers);
  for (const edit of edits.filter((each) => each !== undefined)) {
    const ids = "layers" in edit ? edit.layers : "layer" in edit ? [edit.layer] : [];
    const layers = [...scene.values()].filter(({ id }) => id && ids.includes(id));
    const root = /** @type {Layer} */ (scene.get(""));
    place(edit, layers, face);
    restructure(edit, layers, scene, root);
    for (const layer of layers) relabel(edit, layer);
    scene = indexed(root);
  }
  return scene;
}

/** @type {(layer: Layer, change: number[]) => void} */
function carry(layer, change) {
  for (const each of withDescendants(layer)) each.boxes = each.boxes.map((frame) => carried(frame, change));
}

/** @type {(layer: Layer, axis: number, by: number) => void} */
const slide = (layer, axis, by) => carry(layer, shift(axis ? [0, by] : [by, 0]));

/** @param {Layer} layer */
const boundsOfLayer = ({ boxes }) => boundsOf(boxes.slice(0, 1));

/** @type {(edit: Edit, named: Layer[], face: FaceView) => void} */
function place(edit, named, face) {
  const layers = named.filter(({ boxes }) => boxes.length);
  const frame = frameOfAll(layers);
  if (!frame) return;
  if (edit.edit === "AlignNodes") align(layers, EDGES[edit.edge], face);
  if (edit.edit === "DistributeNodes") distribute(layers, edit.axis === "down" ? 1 : 0);
  for (const layer of layers) {
    if (edit.edit === "MoveNodes" || edit.edit === "MoveNodesInto") {
      carry(layer, shift(edit.by ?? [0, 0]));
    } else if (edit.edit === "ResizeNodes") {
      carry(layer, carrying(frame, { ...frame, box: withEdges(frame.box, edit.edges) }));
    } else if (edit.edit === "TurnNodes") {
      carry(layer, rotation(edit.by, middleOf(frame)));
      layer.rotate += edit.by;
    }
  }
}

/** @type {(layers: Layer[], edge: number[], face: FaceView) => void} */
function align(layers, [axis, share], face) {
  const frames = (layers.length > 1 ? layers : [layers[0].parent]).flatMap((layer) => layer?.boxes.slice(0, 1) ?? []);
  const line = (/** @type {number[]} */ box) => box[axis] + share * box[axis + 2];
  const goal = line(frames.length ? boundsOf(frames) : face.guides[1]);
  for (const layer of layers) slide(layer, axis, goal - line(boundsOfLayer(layer)));
}

/** @type {(layers: Layer[], axis: number) => void} */
const distribute = (layers, axis) =>
  spread(
    layers.toSorted((one, other) => centre(boundsOfLayer(one))[axis] - centre(boundsOfLayer(other))[axis]),
    axis,
  );

/** Sets them in this order over the length that they take up, with equal gaps. @type {(layers: Layer[], axis: number) => void} */
function spread(layers, axis) {
  const [whole, boxes] = [boundsOf(layers.map(({ boxes }) => boxes[0])), layers.map(boundsOfLayer)];
  const gap = (whole[axis + 2] - boxes.reduce((sum, box) => sum + box[axis + 2], 0)) / Math.max(layers.length - 1, 1);
  let next = whole[axis];
  for (const [at, layer] of layers.entries()) {
    slide(layer, axis, next - boxes[at][axis]);
    next += boxes[at][axis + 2] + gap;
  }
}

/** @param {Layer} group */
function reflow({ arranges, children }) {
  const placed = children.filter(({ free, boxes }) => !free && boxes.length);
  if (placed.length && arranges) spread(placed, arranges === "row" ? 0 : 1);
}

/** @param {Layer} layer */
function takeOut(layer) {
  if (layer.parent) layer.parent.children = layer.parent.children.filter((other) => other !== layer);
}

/** @type {(layers: Layer[], parent: Layer, before?: Layer) => void} */
function putIn(layers, parent, before) {
  const at = before ? parent.children.indexOf(before) : -1;
  parent.children = parent.children.toSpliced(at < 0 ? parent.children.length : at, 0, ...layers);
  for (const layer of layers) layer.parent = parent;
}

/** @type {(edit: Edit, layers: Layer[], scene: Scene, root: Layer) => void} */
function restructure(edit, layers, scene, root) {
  if (edit.edit === "DeleteNodes") layers.forEach(takeOut);
  else if (edit.edit === "AddNode") {
    const values = edit.value ? { [edit.kind]: /** @type {LayerView["values"][""]} */ ({ text: edit.value }) } : {};
    putIn([newLayer(edit.new, edit.kind, "New layer", { values, isAwaited: true })], root);
  } else if (edit.edit === "PasteNodes") {
    const pasted = pastedIds(edit).map((id) => newLayer(id, "", "Pasted layer", { isAwaited: true }));
    putIn(pasted, root);
  } else if (edit.edit === "Upload" && edit.new && !edit.layer)
    putIn([newLayer(edit.new, "image", edit.name, { isAwaited: true })], root);
  else if (edit.edit === "DuplicateNodes") {
    for (const layer of layers) duplicate(layer, edit.new[edit.layers.indexOf(layer.id)], edit.by);
  } else if (edit.edit === "RestackNodes") {
    for (const parent of new Set(layers.flatMap(({ parent }) => parent ?? []))) restack(parent, layers, edit.to);
  } else if (edit.edit === "MoveNodesInto") {
    const parent = scene.get(edit.parent);
    if (!parent || within(parent, (each) => layers.includes(each))) return;
    for (const layer of layers.filter((each) => each.parent !== parent)) layer.free = !parent.arranges;
    layers.forEach(takeOut);
    putIn(layers, parent, scene.get(edit.before ?? ""));
    reflow(parent);
  } else if (edit.edit === "GroupNodes") group(layers, edit.new, edit.kind ?? "layers");
  else if (edit.edit === "UngroupNodes") layers.forEach(ungroup);
}

/** @type {(layer: Layer, mark: string, by?: Point) => void} */
function duplicate(layer, mark, by) {
  const { parent, id } = layer;
  const cover = layer.children.length ? ["#"] : layer.cover;
  const copy = { ...layer, id: idBeside(id, mark), copyOf: layer.copyOf ?? id, children: [], cover };
  if (layer.free) carry(copy, shift(by ?? [0, 0]));
  if (parent) putIn([copy], parent, parent.children[parent.children.indexOf(layer) + 1]);
}

/** @type {(parent: Layer, layers: Layer[], to: string) => void} */
function restack(parent, layers, to) {
  const isUp = to === "forward" || to === "front";
  const order = isUp ? parent.children.toReversed() : [...parent.children];
  if (to === "front" || to === "back") order.sort((one, other) => +layers.includes(other) - +layers.includes(one));
  for (let at = 1; at < order.length; at++) {
    if (layers.includes(order[at]) && !layers.includes(order[at - 1]))
      order.splice(at - 1, 2, order[at], order[at - 1]);
  }
  parent.children = isUp ? order.toReversed() : order;
  reflow(parent);
}

/** @type {(layers: Layer[], mark: string, kind: string) => void} */
function group(layers, mark, kind) {
  const [top, frames] = [layers.at(-1), layers.flatMap(({ boxes }) => boxes)];
  if (!top?.parent) return;
  const [boxes, arranges] = [frames.length ? [upright(boundsOf(frames))] : [], kind === "layers" ? "" : kind];
  const made = newLayer(idBeside(top.id, mark), kind, "New group", { holds: true, boxes, arranges });
  putIn([made], top.parent, top);
  layers.forEach(takeOut);
  putIn(layers, made);
}

/** @param {Layer} layer */
function ungroup(layer) {
  if (!layer.parent) return;
  for (const child of layer.children) child.free = true;
  putIn(layer.children, layer.parent, layer);
  takeOut(layer);
}

/** @type {(edit: Edit, layer: Layer) => void} */
function relabel(edit, layer) {
  if (edit.edit === "RenameNode") layer.name = edit.name || layer.name;
  else if (edit.edit === "SetNodeFlag") layer[edit.flag] = edit.on;
  else if (edit.edit === "UnlinkNode") layer.links = [];
}
