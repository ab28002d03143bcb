// The switch "This card only". Every edit takes its state along, and then reaches no other card unasked.

import { design, here } from "./design.js";
import { change, slice, watch } from "./store.js";

export const reach = slice("reach", {
  thisCardOnly: false,
  /** the card and the selection that it is on for, unless the user has turned it on themselves */
  onlyFor: "",
});

const spot = () => `${here().component} ${here().side} ${here().row} ${design.selection}`;

/** @param {boolean} thisCardOnly */
export const switchThisCard = (thisCardOnly) => change(reach, { thisCardOnly, onlyFor: "" });

/** Turns it on until the card or the selection changes. */
export function keepToThisCard() {
  if (!reach.thisCardOnly || reach.onlyFor) change(reach, { thisCardOnly: true, onlyFor: spot() });
}

watch(spot, (now) => reach.onlyFor && reach.onlyFor !== now && switchThisCard(false));
