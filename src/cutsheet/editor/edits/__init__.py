"""The edits that a page can ask for. Each takes the `OpenFace` and the request, and changes the draft's texts."""

from collections.abc import Callable

from cutsheet.editor.edits import definitions, keys, nodes, table, uploads
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.request import Outcome, Request

EDITS: dict[str, Callable[[OpenFace, Request], Outcome]] = {
    "set-key": keys.set_key,
    "place": keys.place,
    "frame": keys.frame,
    "add-node": nodes.add,
    "duplicate-nodes": nodes.duplicate,
    "delete-nodes": nodes.delete,
    "move-node": nodes.move,
    "group": nodes.group,
    "ungroup": nodes.ungroup,
    "set-cells": table.set_cells,
    "add-row": table.add_row,
    "remove-rows": table.remove_rows,
    "add-column": table.add_column,
    "remove-column": table.remove_column,
    "set-value": definitions.set_value,
    "add-component": definitions.add_component,
    "write-document": definitions.write_document,
    "upload": uploads.upload,
}
