// What an order would cost, line by line. Its prices can be typed over.

import { h } from "../core/dom.js";
import { change, slice } from "../core/store.js";
import { textBox } from "../core/typing.js";

/** @import { ChargeView, EstimateView } from "../messages.js" */

const PRICES = { "per-sheet": "Per sheet", price: "Price", "bulk-price": "From 100" };

/** The vendor whose prices have been typed in. Its estimate then follows the game. */
export const pricing = slice("pricing", { vendor: "" });

/** @type {(vendor: string, charge: ChargeView, key: keyof typeof PRICES) => ReturnType<typeof h>} */
function priceCell(vendor, charge, key) {
  const { product } = charge;
  if (!product) return h("td", { class: "price" });
  const { own = "", usual = "" } = charge.prices[key];
  const label = `${PRICES[key]} of ${product}`;
  const box = textBox({
    key: `${key} ${vendor} ${product}`,
    label,
    value: own,
    edit: (value) => ({ edit: "SetPrice", vendor, product, key, value }),
  });
  const onfocus = () => change(pricing, { vendor });
  return h(
    "td",
    { class: "price", "data-label": PRICES[key] },
    h("input", { ...box, onfocus, type: "text", inputmode: "decimal", placeholder: usual, "aria-label": label }),
  );
}

/** @type {(vendor: string, estimate: EstimateView) => ReturnType<typeof h>} */
export function estimateTable(vendor, { summary, currency, charges, one, hundred, notes, savings }) {
  const amount = (/** @type {string} */ text, tag = "td") => h(tag, { class: "amount" }, text);
  const rows = charges.map((charge) =>
    h(
      "tr",
      { key: `${charge.item} ${charge.product}` },
      h("th", { scope: "row" }, charge.item),
      h("td", {}, charge.product),
      h("td", {}, charge.quantity),
      priceCell(vendor, charge, "per-sheet"),
      priceCell(vendor, charge, "price"),
      priceCell(vendor, charge, "bulk-price"),
      amount(charge.one),
      amount(charge.hundred),
    ),
  );
  const head = h(
    "tr",
    {},
    ["Component", "Product", "Quantity"].map((title) => h("th", {}, title)),
    [...Object.values(PRICES), "One copy", "100 copies"].map((title) => amount(title, "th")),
  );
  const total = h("th", { scope: "row", colspan: 6 }, currency ? `Total, in ${currency}` : "Total");
  return h(
    "section",
    { id: "estimate", "aria-label": "Estimate" },
    h("p", { class: "summary" }, summary),
    h(
      "div",
      { class: "charges" },
      h(
        "table",
        {},
        h("thead", {}, head),
        h("tbody", {}, rows),
        h("tfoot", {}, h("tr", {}, total, amount(one), amount(hundred))),
      ),
    ),
    h(
      "ul",
      {},
      savings.map((saving) => h("li", {}, saving)),
    ),
    h(
      "p",
      { class: "note" },
      [...notes, "Type a price to add or correct it. With “Per sheet”, it is that of a sheet."].join(" "),
    ),
  );
}
