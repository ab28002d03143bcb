// The whole page, as a function of the store.

import { welcome } from "../core/connection.js";
import { design } from "../core/design.js";
import { overlays } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { watch } from "../core/store.js";
import { openView, view } from "../core/view.js";
import { whole } from "../core/whole.js";
import { piecesView } from "../gallery/view.js";
import { exportView } from "../printing/export.js";
import { previewStatus } from "../printing/preview.js";
import { printView } from "../printing/view.js";
import { problemsPanel } from "../problems/panel.js";
import { setupView } from "../setup/view.js";
import { gameMenu, welcomeView } from "../starting/games.js";
import { statsView } from "../stats/view.js";
import { designView } from "./panes.js";
import { guardUnsaved, historyButtons, statusLine, unsavedList } from "./saving.js";

/** @import { ViewName } from "../core/view.js" */

const VIEWS = {
  design: designView,
  pieces: piecesView,
  setup: setupView,
  stats: statsView,
  sheets: printView,
  export: exportView,
};
const NAMES = welcome.editing
  ? { design: "Design", pieces: "Pieces", setup: "Set-up", stats: "Stats", sheets: "Print", export: "Export" }
  : { pieces: "Pieces", sheets: "Sheets", stats: "Stats" };

const title = () => design.shown?.title ?? whole.held?.view.title ?? "";

function header() {
  const buttons = Object.entries(NAMES).map(([name, label]) => {
    const onclick = () => openView(/** @type {ViewName} */ (name));
    return h("button", { "data-view": name, "aria-pressed": name === view.name, onclick }, label);
  });
  const logo = h("img", { src: "/static/icon.svg", alt: "", width: 28, height: 28 });
  return h(
    "header",
    { class: [whole.updating && view.name !== "design" && "updating"] },
    h("div", { class: "brand" }, logo, gameMenu(title() || "Cutsheet")),
    welcome.game && [
      h("div", { class: "group", role: "group", "aria-label": "View" }, buttons),
      welcome.editing ? [statusLine(), historyButtons()] : previewStatus(),
    ],
  );
}

export const page = () => [
  header(),
  welcome.game ? h("div", { key: view.name, id: "view" }, VIEWS[view.name]()) : welcomeView(),
  unsavedList(),
  !(view.name === "design" && design.shown) && problemsPanel(), // the Design view has it beside the canvas
  overlays(),
];

watch(title, (words) => (document.title = words ? `${words} · Cutsheet` : "Cutsheet"));
if (welcome.editing) guardUnsaved();
