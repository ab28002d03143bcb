// The seams of a large board. They follow the whole game, so no edit waits for them.

import { call } from "../core/connection.js";
import { design, here } from "../core/design.js";
import { h } from "../core/dom.js";
import { change, slice } from "../core/store.js";
import { view } from "../core/view.js";
import { currentWhole } from "../core/whole.js";
import { chosen } from "../printing/choices.js";
import { keepFresh } from "../printing/fresh.js";
import { pixels } from "./viewport.js";

/** @import { FaceView, SeamsView } from "../messages.js" */

const seams = slice("seams", {
  piece: "",
  /** @type {SeamsView} */
  found: { x: [], y: [], basis: "" },
});

const shownPiece = () => `${here().component}/${here().piece}`;

function wanted() {
  const game = currentWhole();
  const isBoard = view.name === "design" && design.shown?.component.kind === "board";
  return isBoard && game && chosen.fields ? JSON.stringify([game.version, shownPiece(), chosen.printing]) : null;
}

keepFresh(wanted, async () => {
  const piece = shownPiece();
  change(seams, { piece, found: await call("seams", { choices: chosen.printing, piece }) });
});

/** @param {FaceView} face */
export function seamMarks({ guides: [[, , width, height]], shape }) {
  const { x, y, basis } = seams.found;
  if (seams.piece !== shownPiece() || !basis) return null;
  const across = x.map((at) => (here().side === "back" ? width - at : at));
  const d = [...across.map((at) => `M${at} 0V${height}`), ...y.map((at) => `M0 ${at}H${width}`)].join("");
  const label = { x: 0, y: shape.box[1] - pixels(4), "font-size": pixels(11) };
  return h(
    "g",
    { id: "seams" },
    h("clipPath", { id: "seams-cut" }, h("path", { d: shape.trim })),
    ["halo", "seam"].map((kind) => h("path", { class: kind, d, "clip-path": "url(#seams-cut)" })),
    h("text", label, `Dotted: the seams ${basis}`),
  );
}
