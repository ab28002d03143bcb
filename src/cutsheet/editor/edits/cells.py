"""Changes the rows and cells of a `table` node."""

from typing import Any, Literal

from msgspec.structs import replace

from cutsheet.core.diagnostics import error
from cutsheet.definition import table_text
from cutsheet.definition.languages import all_twins, original_of
from cutsheet.definition.yamltree import Node, Seq
from cutsheet.editor.arranging.cells import cell_view, cell_views, cells_of, loop_views, written_rows
from cutsheet.editor.arranging.names import named
from cutsheet.editor.edits.arranging.node_data import data_of_tree, kind_of
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.checking import checked
from cutsheet.editor.edits.reach import own_lists
from cutsheet.editor.edits.twins import update_with_twins
from cutsheet.editor.layers import Layer
from cutsheet.editor.messages import BadRequest, Gone, Outcome
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_files import spelling
from cutsheet.editor.splice.yaml_syntax import Steps
from cutsheet.editor.splice.yaml_text import YamlText
from cutsheet.layout.nodes.text import TextNode

_MOVES = {"row-up": -1, "row-down": 1}


class ChangeTableNode(Edit):
    """It is for all cards. Rows and cells have no marks, so `was` has the text of the cell that the user saw at that
    place. A new row or cell goes after it, and a row with no place goes last."""

    layer: str
    change: Literal["type", "add-row", "remove-row", "row-up", "row-down", "add-cell", "remove-cell"]
    place: tuple[int, int] | None = None
    was: str = ""
    text: str = ""

    def apply(self, opened: OpenFace) -> Outcome:
        layer = opened.layer(self.layer)
        if (views := cell_views(layer)) is None or layer.written is None:
            raise BadRequest("layer")
        if self.place:
            row, column = self.place
            has_room = 0 <= row + _MOVES.get(self.change, 0) < len(views)
            if not (has_room and 0 <= row < len(views) and 0 <= column < len(views[row])):
                raise Gone("that cell")
            if self.change == "type":
                checked(opened, TextNode.keys["text"], self.text, layer.written.pos)
                opened.confirm_overwrite("The cell", self.was, views[row][column].text, self.text)
            elif views[row][column].text != self.was:
                raise Gone("that cell")
        elif self.change != "add-row":
            raise BadRequest("place")
        layer, file, steps = _owned(opened, self.layer)
        self._splice(file, (*steps, "table"), written_rows(layer))
        if isinstance(table := layer.entries["table"], Seq):
            for name in all_twins("table", layer.entries):
                self._follow(file, (*steps, name), layer.entries[name], table.items)
        return Outcome(f"the change of {named([layer])}")

    def _follow(self, file: YamlText, steps: Steps, twin: Node, rows: list[Node]) -> None:
        """Gives a translation the same change. Lines of text come to have one for every row, so that none can slip."""
        if not (own := table_text.rows_of_twin(twin, rows)):
            return
        row, column = self.place or (len(rows) - 1, 0)
        if isinstance(twin, Seq):
            has_rows = max(row, row + _MOVES.get(self.change, 0)) < len(own)
            if self.change != "type" and has_rows and column < max(len(table_text.cells_of(own[row])), 1):
                replace(self, place=(row, column))._splice(file, steps, data_of_tree(twin))
            return
        lines = list(map(table_text.texts_of, table_text.twin_rows(own, rows)))
        if self.change == "add-row":
            lines.insert(row + 1, [])
        elif self.change in _MOVES:
            lines.insert(row + _MOVES[self.change], lines.pop(row))
        elif self.change == "add-cell":
            lines[row].insert(column + 1, "")
        elif self.change == "remove-cell" and table_text.cells_of(rows[row])[1:]:
            del lines[row][column : column + 1]
        elif self.change != "type":
            del lines[row]
        if lines != list(map(table_text.texts_of, own)):
            file.set(steps, table_text.as_lines(lines))

    def _splice(self, file: YamlText, table: Steps, rows: Any) -> None:
        if not isinstance(rows, list):
            if self.change != "type":
                raise error("this table's rows are worked out from a formula", remedy="change that, or its column")
            return update_with_twins(file, table, self.text)
        row, column = self.place or (len(rows) - 1, 0)
        cells = cells_of(rows[row]) if rows else None
        _write_out(file, table, rows)
        if self.change == "add-row":
            return file.insert((*table, row + 1), _blank_row([*reversed(rows[: row + 1]), *rows[row + 1 :]]))
        if self.change in _MOVES:
            return file.move((*table, row), (*table, row - 1 if self.change == "row-up" else row + 2))
        if self.change == "remove-row" or (self.change == "remove-cell" and len(cells or ()) < 2):
            return file.remove((*table, row))
        if not cells:
            return file.update((*table, row), self._typed(rows[row]) if self.change == "type" else [rows[row], ""])
        _write_out(file, steps := (*table, row), rows[row])
        if isinstance(rows[row], dict):
            _write_out(file, steps := (*steps, "row"), cells)
        if self.change == "type":
            return file.update((*steps, column), self._typed(cells[column]))
        return file.insert((*steps, column + 1), "") if self.change == "add-cell" else file.remove((*steps, column))

    def _typed(self, cell: Any) -> Any:
        """A cell that is a node keeps its other keys."""
        if cell_view(cell).is_fixed:
            raise error("this cell has no words of its own")
        return cell | {kind.kind: self.text} if (kind := kind_of(cell)) else self.text


class SetTableLoop(Edit):
    """The `for` of a table's row or cell, or a twin of that or of its words. With no `text`, a twin is taken out."""

    layer: str
    place: tuple[int, ...]
    key: str
    text: str
    was: str

    def apply(self, opened: OpenFace) -> Outcome:
        layer, stem = opened.layer(self.layer), original_of(self.key) or self.key
        if self.key == stem != "for":
            raise BadRequest("key")
        loop = next((each for each in loop_views(layer) if (each.place, each.key) == (self.place, stem)), None)
        if loop is None:
            raise Gone("that row")
        spec = TextNode.keys["for" if stem == "for" else "text"]
        data = checked(opened, spec, self.text.strip(), layer.entries["table"].pos)
        if self.key == "for" and not data:
            raise error(f"“{spec.label}” cannot be empty here", remedy="remove the row or the cell instead")
        opened.confirm_overwrite(spec.label, self.was, loop.values.get(self.key, ""), spelling(data))
        layer, file, steps = _owned(opened, self.layer)
        holder, (row, *cell) = {"table": written_rows(layer)}, self.place
        within = ["row", *cell] if cell and isinstance(holder["table"][row], dict) else cell
        path: list[Any] = ["table", row, *within]
        for step in path:
            _write_out(file, steps := (*steps, step), holder := holder[step])
        if self.key == "for":
            update_with_twins(file, (*steps, "for"), data)
        elif data:
            file.set((*steps, self.key), data)
        elif self.key in loop.values:
            file.remove((*steps, self.key))
        return Outcome(f"the change of {named([layer])}", saved_as=spelling(data))


def _owned(opened: OpenFace, layer_id: str) -> tuple[Layer, YamlText, Steps]:
    """The table, once it may be changed, and where it is written."""
    own_lists(opened, [layer_id], f"Changing {named([opened.layer(layer_id)])}")
    layer = opened.layer(layer_id)
    assert layer.written
    return layer, *opened.files.find(layer.written.source)


def _blank_row(nearest: list[Any]) -> list[Any]:
    """With the columns of the first of these rows that has any. A cell that is repeated stands for several."""
    cells = next(filter(None, map(cells_of, nearest)), ["", ""])
    loops = (
        {key: cell[key] for key in ("for", "as") if key in cell} if isinstance(cell, dict) else {} for cell in cells
    )
    return [loop | {"text": ""} if "for" in loop else "" for loop in loops]


def _write_out(file: YamlText, steps: Steps, data: Any) -> None:
    """What an alias or a merge brings becomes the table's own, so that others keep theirs."""
    if steps[-1] not in file.at(steps[:-1]).steps or file.at(steps).kind in ("alias", "scalar"):
        file.set(steps, data)
