// The kinds of node and of component, with their labels and controls. They are fetched once, at the start.

import { pause } from "../core/common.js";
import { call, welcome } from "../core/connection.js";
import { RETRY_MS } from "../core/link.js";
import { change, slice } from "../core/store.js";

/** @import { SchemaView } from "../messages.js" */

/** `schema.nodes.text` has the `label` and `description` of that kind. It is empty for the first moment. */
export const schema = slice(
  "schema",
  /** @type {SchemaView} */ ({ nodes: {}, components: {}, game: [], style: [], keyword: [], sections: [] }),
);

async function fetchSchema() {
  while (!schema.sections.length) {
    await call("schema", {}).then(
      (fetched) => change(schema, fetched),
      () => pause(RETRY_MS), // the link tells of a lost connection
    );
  }
}

if (welcome.game && welcome.editing) fetchSchema();
