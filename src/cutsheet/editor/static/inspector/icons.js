// Drawings for the buttons of keys, by the name of the key and of its choice.

import { icon } from "../core/common.js";

/** @type {Record<string, string>} */
const PATHS = {
  bold: "M4.5 2.8h4a2.5 2.5 0 0 1 0 5h-4zM4.5 7.8h4.8a2.7 2.7 0 0 1 0 5.4H4.5zM5.4 2.8v10.4",
  italic: "M7 3h5M4 13h5M9.5 3l-3 10",
  underline: "M4.5 2.5v5a3.5 3.5 0 0 0 7 0v-5M3.5 13.5h9",
  strike: "M11.2 4.6C10.5 2.2 5 2.2 5 5.2c0 1 .6 1.5 1.5 2M4.6 11.2c.8 2.8 6.7 2.6 6.7-.6v-.3M2.5 8.2h11",
  "align left": "M2.5 3.5h11M2.5 6.5h7M2.5 9.5h11M2.5 12.5h7",
  "align center": "M2.5 3.5h11M4.5 6.5h7M2.5 9.5h11M4.5 12.5h7",
  "align right": "M2.5 3.5h11M6.5 6.5h7M2.5 9.5h11M6.5 12.5h7",
  "align justify": "M2.5 3.5h11M2.5 6.5h11M2.5 9.5h11M2.5 12.5h11",
  "valign top": "M2.5 2.5h11M8 13.5v-8M5.5 8L8 5.5 10.5 8",
  "valign center": "M2.5 8h11M8 1.5v4M6.3 4L8 5.6 9.7 4M8 14.5v-4M6.3 12L8 10.4 9.7 12",
  "valign bottom": "M2.5 13.5h11M8 2.5v8M5.5 8L8 10.5 10.5 8",
  choose: "M4.5 6.5L8 10l3.5-3.5",
  options: "M3.2 8h.6M7.7 8h.6M12.2 8h.6",
  add: "M8 3.5v9M3.5 8h9",
  column: "M2.5 3.5h11v9h-11zM2.5 6.5h11M6.5 3.5v9",
};

/** Nothing, if there is no drawing of that name. @param {string} name */
export const drawing = (name) => name in PATHS && icon(PATHS[name]);
