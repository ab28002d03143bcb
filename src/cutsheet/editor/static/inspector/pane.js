// The inspector, with its tabs for the selected layers, the component and the game.

import { sentence } from "../core/common.js";
import { here } from "../core/design.js";
import { h } from "../core/dom.js";
import { change } from "../core/store.js";
import { componentTab } from "./component.js";
import { gameTab } from "./game.js";
import { layerTab } from "./layer.js";
import { inspector } from "./state.js";

/** @import { PlaceView } from "../messages.js" */
/** @import { TabName } from "./state.js" */

/** @type {[TabName, string][]} */
const TABS = [
  ["layer", "Layer"],
  ["component", "Component"],
  ["game", "Game"],
];

/** Opens and focuses that control of the selected layer. @param {string} key */
export const revealKey = (key) => change(inspector, { tab: "layer", revealing: key });

/**
 * The same for a setting of the component that is open or of the game.
 * @param {string[]} path leads from the top of the game, as in `rules`, `hand`
 */
export function revealSetting(path) {
  const isComponents = path[0] === "components";
  const name = (isComponents ? [path[0], path[1] ?? here().component, path[2]] : path).join(" ");
  change(inspector, { tab: isComponents ? "component" : "game", revealing: name });
}

function tabList() {
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && TABS.at((TABS.findIndex(([name]) => name === inspector.tab) + step) % TABS.length);
    if (!next) return;
    change(inspector, { tab: next[0] });
    document.getElementById(`tab-${next[0]}`)?.focus();
  };
  const tabs = TABS.map(([tab, label]) => {
    const state = { "aria-selected": tab === inspector.tab, tabindex: tab === inspector.tab ? 0 : -1 };
    return h("button", { id: `tab-${tab}`, role: "tab", ...state, onclick: () => change(inspector, { tab }) }, label);
  });
  return h("div", { role: "tablist", "aria-label": "Inspector", onkeydown }, tabs);
}

/** @param {PlaceView} shown */
export function inspectorPane(shown) {
  const { tab } = inspector;
  const values = { layer: {}, component: shown.component.values, game: shown.game.values }[tab];
  const locks = new Set(Object.values(values).map(({ locked }) => locked));
  return [
    tabList(),
    h(
      "div",
      { key: tab, id: "settings", role: "tabpanel", "aria-labelledby": `tab-${tab}` },
      [...locks].map((why) => why && h("p", { class: "note remark" }, sentence(why))),
      tab === "layer" ? layerTab() : tab === "component" ? componentTab(shown) : gameTab(shown.game),
    ),
  ];
}
