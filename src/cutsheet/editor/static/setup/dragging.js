// Drags piles on to the table, about it, into hands and off it again, and drags the table's corner.

import { clamp, newId } from "../core/common.js";
import { toast } from "../core/dialogs.js";
import { track } from "../core/pointer.js";
import { submit } from "../core/queue.js";
import { change } from "../core/store.js";
import { choose, drop, setup, shiftOf, whole } from "./state.js";

/** @import { Edit, PileView, SetupView } from "../messages.js" */

const LEAST_TABLE = 100;
const BY_FORMULA = "A formula gives this pile its place, so it cannot be dragged. Change its X and Y instead.";

/** @type {(box: number[], x: number, y: number) => boolean} */
const holds = ([left, top, width, height], x, y) => x >= left && x <= left + width && y >= top && y <= top + height;

/** Gives the function that finds the pointer on the table, in millimetres. @param {PointerEvent} press */
function locator(press) {
  const matrix = /** @type {Element} */ (press.target).closest("svg")?.getScreenCTM()?.inverse();
  return (/** @type {PointerEvent} */ event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
}

/** Whether one pile goes along when the other is dragged. @param {PileView} dragged */
function goingWith({ id, entry, mover, riders, hand }) {
  const movers = new Set([mover, ...riders]);
  if (mover) return (/** @type {PileView} */ pile) => [pile.mover, ...pile.groups].some((each) => movers.has(each));
  return (/** @type {PileView} */ pile) => (entry ? pile.entry === entry && pile.hand === hand : pile.id === id);
}

/** The nearest whole shift that leaves all those piles on the table. @type {(piles: PileView[], surface: number[], by: number[]) => number[]} */
function keptOn(piles, surface, by) {
  return by.map((shift, axis) => {
    const starts = piles.map((pile) => pile.box[axis] + shiftOf(pile)[axis]);
    const end = Math.max(...piles.map((pile, at) => starts[at] + pile.box[axis + 2]));
    return clamp(Math.round(shift), Math.ceil(-Math.min(...starts)), Math.floor(surface[axis + 2] - end));
  });
}

/** @type {(pile: PileView, dx: number, dy: number) => Edit} */
export function moving({ mover, parts, riders }, dx, dy) {
  return { edit: "MovePile", entry: mover, along: [...parts.flatMap((part) => part.mover || []), ...riders], dx, dy };
}

/** A new entry for a pile that lies beside the table. @type {(pile: PileView, x: number, y: number, count?: number) => Edit & { edit: "PlacePile" }} */
export function placing({ piece, isPart, count: all }, x, y, count = all) {
  return { edit: "PlacePile", id: newId(), piece, count: isPart || count < all ? count : null, x, y };
}

/** @type {(press: PointerEvent, pile: PileView, table: SetupView) => void} */
export function dragPile(press, pile, table) {
  if (press.button) return;
  press.stopPropagation();
  choose(pile.entry, pile.id);
  const [locate, moves] = [locator(press), goingWith(pile)];
  const start = locate(press);
  let now = start;
  track(
    press,
    (event) => {
      now = locate(event);
      change(setup, { drag: { moves, dx: now.x - start.x, dy: now.y - start.y } });
    },
    (how) => {
      change(setup, { drag: null });
      if (how === "drag") land(pile, table, now, [now.x - start.x, now.y - start.y]);
    },
  );
}

/** @type {(pile: PileView, table: SetupView, pointer: DOMPoint, by: number[]) => unknown} */
function land(pile, { surface, hands, piles }, pointer, by) {
  if (!surface) return toast("Start a set-up first, to have a table.");
  const [{ entry, mover }, moves] = [pile, goingWith(pile)];
  const hand = hands.findIndex((box) => holds(box, pointer.x, pointer.y)) + 1;
  if (hand && !pile.fitsAHand) return toast("Only cards, tiles and tokens go into a hand.");
  if (!hand && !holds(surface, pointer.x, pointer.y)) {
    return entry && drop({ edit: "RemovePile", ...whole(pile) }, { moves, dx: by[0], dy: by[1] });
  }
  const [dx, dy] = hand ? by : keptOn(piles.filter(moves), surface, by);
  const [x, y] = [Math.round(pile.x + dx), Math.round(pile.y + dy)];
  const isLoose = !hand && piles.filter(moves).length === 1 && pile.parts.every((part) => part.mover === part.entry);
  const other = isLoose && piles.findLast((each) => !moves(each) && takes(each, pile, x, y));
  const joining = other && { onto: other.entry, x: other.x, y: other.y };
  if (entry && joining) return drop({ edit: "JoinPile", ...whole(pile), ...joining }, { moves, dx, dy });
  if (!entry) {
    const edit = { ...placing(pile, ...inside(pile, surface, x, y)), hand, ...joining };
    choose(edit.id);
    return drop(edit, { moves, dx, dy });
  }
  if (hand || pile.hand) {
    const [across, down] = inside(pile, surface, x, y);
    return (
      hand !== pile.hand && drop({ edit: "HandPile", ...whole(pile), hand, x: across, y: down }, { moves, dx, dy })
    );
  }
  if (!mover) return toast(BY_FORMULA, true);
  return drop(moving(pile, dx, dy), { moves, dx, dy });
}

/** Whether a pile that is dropped there joins this one. @type {(lying: PileView, dropped: PileView, x: number, y: number) => boolean} */
function takes({ entry, like, box, ...lying }, dropped, x, y) {
  const isNear = Math.hypot(lying.x - x, lying.y - y) < Math.min(box[2], box[3]) / 3;
  return Boolean(entry && like) && like === dropped.like && isNear;
}

/** A whole centre at which the pile, upright, is on the table. @type {(pile: PileView, surface: number[], x: number, y: number) => [number, number]} */
function inside({ box, rotate }, surface, x, y) {
  const [across, down] = (rotate % 180 ? [box[3], box[2]] : [box[2], box[3]]).map((length) => length / 2);
  return [
    clamp(x, Math.ceil(across), Math.floor(surface[2] - across)),
    clamp(y, Math.ceil(down), Math.floor(surface[3] - down)),
  ];
}

/** The table stays large enough for what lies on it. @type {(press: PointerEvent, table: SetupView) => void} */
export function dragCorner(press, { piles, values }) {
  press.stopPropagation();
  if (values.size?.includes("$")) return void toast("A formula gives the table its size. Change it in its box.", true);
  const [locate, lying] = [locator(press), piles.filter(({ entry, hand }) => entry && !hand)];
  /** @type {(length: number, axis: number) => number} */
  const fitted = (length, axis) =>
    Math.ceil(Math.max(length - 5, LEAST_TABLE, ...lying.map(({ box }) => box[axis] + box[axis + 2])) / 10) * 10;
  track(
    press,
    (event) => change(setup, { size: [fitted(locate(event).x, 0), fitted(locate(event).y, 1)] }),
    async (how) => {
      const value = setup.size?.map((length) => `${length}mm`).join(" x ");
      if (how === "drag" && value) await submit({ edit: "SetSetupKey", entry: "", key: "size", value });
      change(setup, { size: null });
    },
  );
}
