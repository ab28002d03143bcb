"""Edits of a component's rows."""

from cutsheet.editor.edits.base import Edit
from cutsheet.editor.messages import Message, Outcome
from cutsheet.editor.open_face import OpenFace


class CellChange(Message):
    """`was` is the text that the user typed over."""

    row: str
    column: str
    text: str
    was: str | None = None


class SetCells(Edit):
    cells: list[CellChange]

    def apply(self, opened: OpenFace) -> Outcome:
        opened.require_component()
        rows = opened.rows
        for cell in self.cells:
            rows.require_row(cell.row)
            rows.require_settable(cell.column)
            opened.confirm_overwrite("This cell", cell.was, rows.get(cell.row, cell.column), cell.text)
            rows.set(cell.row, cell.column, cell.text)
        return Outcome(f"the change of {self.cells[0].column}" if len(self.cells) == 1 else "the change of cells")
