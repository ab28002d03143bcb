// The Export view: a target's preflight, and its files.

import { plural } from "../core/common.js";
import { call, Refused, updated } from "../core/connection.js";
import { h } from "../core/dom.js";
import { submit } from "../core/queue.js";
import { change, slice, watch } from "../core/store.js";
import { view } from "../core/view.js";
import { currentWhole } from "../core/whole.js";
import { languageName } from "../inspector/twins.js";
import { problemList } from "../problems/list.js";
import { choose, chosen, settingBox } from "./choices.js";
import { estimateTable, pricing } from "./estimate.js";
import { keepFresh } from "./fresh.js";
import { fileLink, jobButton, jobs, progressLine, runJob, save, timeOf } from "./jobs.js";

/** @import { Held } from "../core/connection.js" */
/** @import { ExportNote, ExportsView, ProblemView, TargetView } from "../messages.js" */

const ABOUT =
  "The preflight checks sizes, bleed and resolution, and estimates a vendor's price. The export runs it too, and comes as a zip with an order sheet and a proof.";

const exporting = slice("exporting", {
  /** @type {Held<ExportsView> | null} */
  held: null,
  /** why the last job was not done */
  refusal: "",
  wrongAddress: "",
});

const refresh = keepFresh(
  () =>
    view.name === "export" && currentWhole()
      ? `${currentWhole()?.version} ${jobs.othersEnded} ${chosen.export.language}`
      : null,
  async () => {
    const old = exporting.held;
    change(exporting, {
      held: updated(old, await call("exports", { language: chosen.export.language, have: old?.token ?? "" })),
    });
  },
);

keepFresh(
  () => (view.name === "export" ? chosen.export.address : null),
  (address) =>
    call("check_export", { address }).then(
      () => change(exporting, { wrongAddress: "" }),
      (failure) => (failure instanceof Refused ? change(exporting, { wrongAddress: failure.message }) : null),
    ),
);

/** @type {(target: string, withFiles: boolean) => Promise<void>} */
function start(target, withFiles) {
  change(exporting, { refusal: "" });
  return runJob(withFiles ? "Making the export" : "Running the preflight", async () => {
    try {
      const made = await call(withFiles ? "export" : "preflight", { ...chosen.export, target });
      if (made?.files.length) await save(made, made.whole, true);
    } catch (failure) {
      const what = withFiles ? "The export was not made." : "The preflight was not run.";
      change(exporting, { refusal: `${what} ${/** @type {Error} */ (failure).message}` });
    }
    await refresh();
  });
}

/** The stamp of an estimate that a typed price has outdated. */
function repriced() {
  const { targets = [], blocked = "" } = exporting.held?.view ?? {};
  const target = targets.find(({ name }) => name === pricing.vendor);
  const isDue = view.name === "export" && target?.outOfDate && !(blocked || jobs.atWork || exporting.refusal);
  return isDue ? target.result?.stamp : null;
}
watch(repriced, (stamp) => stamp && start(pricing.vendor, false));

/** Each sets the component's product, and runs the preflight again. @param {ProblemView} finding */
function productButtons({ offer }) {
  if (!offer) return null;
  const { component, vendor, products } = offer;
  /** @type {(value: string, label: string) => ReturnType<typeof h>} */
  const button = (value, label) => {
    const order = async () => {
      await submit(
        { edit: "SetValue", path: ["components", component, "product"], part: vendor, value },
        { place: { component } },
      );
      await start(vendor, false);
    };
    return h("button", jobButton(order, false), label);
  };
  return h(
    "p",
    { class: "offers" },
    products.map((name) => button(name, `Use ${name}`)),
    button("none", "Leave it out"),
  );
}

/** @type {(target: string, finding: ProblemView) => import("../core/dom.js").Child} */
function removeButton(target, { vendorKey: path = [] }) {
  const remove = async () => {
    await submit({ edit: "RemoveVendorKey", path });
    await start(target, false);
  };
  const owner =
    path.length > 2 ? ` from ${path.findLast((key, at) => key !== "products" && at < path.length - 1)}` : "";
  const button = h("button", jobButton(remove, false), `Remove “${path.at(-1)}”${owner}`);
  return path.length > 0 && h("p", { class: "offers" }, button);
}

/** A game in one language has none. */
function languageField() {
  const codes = exporting.held?.view.languages ?? [];
  const value = codes.includes(chosen.export.language) ? chosen.export.language : codes[0];
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) => {
    change(exporting, { refusal: "" });
    choose({ export: { ...chosen.export, language: target.value } });
  };
  const options = codes.map((code) => h("option", { key: code, value: code }, languageName(code)));
  const select = h("select", { id: "export-language", value, onchange }, options);
  return (
    codes.length > 1 && h("div", { class: "language" }, h("label", { for: "export-language" }, "Language"), select)
  );
}

function addressField() {
  const { wrongAddress } = exporting;
  const box = settingBox("address", chosen.export.address, (address) =>
    choose({ export: { ...chosen.export, address } }),
  );
  const described = { "aria-invalid": Boolean(wrongAddress), "aria-describedby": "address-note" };
  return h(
    "div",
    { class: "address" },
    h("label", { for: "address" }, "Web address of the pictures"),
    h("input", { ...box, ...described, placeholder: "https://example.com/my-game/" }),
    h(
      "p",
      { id: "address-note", class: wrongAddress ? "field-mistake" : "note" },
      wrongAddress || "Without one, the saved object works only on this computer.",
    ),
  );
}

/** @type {(result: ExportNote, outOfDate: boolean, wrongAddress: boolean) => ReturnType<typeof h>} */
function verdict({ findings }, outOfDate, wrongAddress) {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  if (wrongAddress && !errors)
    return h(
      "p",
      { class: "verdict failed", role: "status" },
      "It cannot be exported until the web address is mended.",
    );
  const warnings = findings.length ? `, with ${plural(findings.length, "warning")}` : "";
  const words = errors ? `The preflight found ${plural(errors, "mistake")}.` : `The preflight passed${warnings}.`;
  const [className, said] = outOfDate
    ? ["stale", "Out of date: the game has changed since this was made."]
    : [errors ? "failed" : "passed", words];
  return h("p", { class: ["verdict", className], role: "status" }, said);
}

/** @param {TargetView} target */
function resultOf({ name: target, result, outOfDate, takesAddress }) {
  if (!result) return null;
  const { download, address, findings, leftOut } = result;
  const names = download.files.length ? [download.whole, ...download.files.filter((name) => !name.includes("/"))] : [];
  const hosting = takesAddress && names.length > 0 && (address ? `pictures at ${address}` : "for this computer only");
  const facts = [names.length > 0 && plural(download.files.length, "file"), hosting, timeOf(download)];
  const links = [...new Set(names)].map((name) => fileLink(download, name, true));
  const omitted = Object.entries(leftOut).map(([name, why]) =>
    h("li", {}, h("b", {}, `Left out: ${name}`), `, as ${why}.`),
  );
  return h(
    "section",
    { id: "findings", "aria-label": "Result" },
    verdict(result, outOfDate, takesAddress && Boolean(exporting.wrongAddress)),
    h("p", { class: "note" }, facts.filter(Boolean).join(" · ")),
    h("p", { class: "file-links" }, links),
    findings.length > 0 && problemList(findings, (each) => [productButtons(each), removeButton(target, each)]),
    h("ul", { class: "left-out" }, omitted),
  );
}

/** @type {(target: TargetView, blocked: string) => ReturnType<typeof h>} */
function targetPane(target, blocked) {
  const starting = (/** @type {boolean} */ withFiles) =>
    jobButton(() => start(target.name, withFiles), Boolean(blocked));
  return h(
    "div",
    {},
    h("h2", {}, target.title),
    h("p", { class: "about" }, ABOUT),
    languageField(),
    target.takesAddress && addressField(),
    h(
      "div",
      { class: "actions" },
      h("button", starting(false), "Run the preflight"),
      h("button", { class: "primary", ...starting(true) }, "Download the export"),
    ),
    blocked && h("p", { id: "blocked" }, blocked),
    progressLine(),
    exporting.refusal && h("p", { id: "refusal", role: "alert" }, exporting.refusal),
    resultOf(target),
    target.result?.estimate && estimateTable(target.name, target.result.estimate),
  );
}

export function exportView() {
  const { targets = [], blocked = "" } = (chosen.fields && exporting.held?.view) || {};
  const target = targets.find(({ name }) => name === chosen.export.target) ?? targets[0];
  const entries = targets.map(({ name, title }) => {
    const onclick = () => {
      change(exporting, { refusal: "" });
      choose({ export: { ...chosen.export, target: name } });
    };
    return h("li", { key: name }, h("button", { "aria-pressed": name === target.name, onclick }, h("span", {}, title)));
  });
  const list = h("ul", { id: "targets", class: "entries" }, entries);
  const waiting = h("p", { class: "empty" }, blocked || "Laying out the game…");
  return h(
    "div",
    { class: "browser" },
    h("aside", { class: "sidebar" }, h("section", {}, h("h2", { class: "heading" }, "Export for"), list)),
    h("main", { id: "export" }, target ? targetPane(target, blocked) : waiting),
  );
}
