"""Edits of a component's rows and columns."""

import re
from typing import Literal

from cutsheet.core.diagnostics import error, format_list, plural, quoted
from cutsheet.definition.naming import column_name
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.dice import add_faces, follow_rows, has_face_rows
from cutsheet.editor.edits.renaming import uses_of_column
from cutsheet.editor.edits.row_names import follow_row_names, row_names, still_naming
from cutsheet.editor.messages import BadRequest, Message, NewId, Outcome, PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.rows import Rows, mark_of
from cutsheet.editor.rows.base import NAMING
from cutsheet.editor.rows.decks import keep_in_deck, other_decks
from cutsheet.editor.rows.meaning import keep_meaning
from cutsheet.editor.starters import unused_name
from cutsheet.tables.data import COUNT_COLUMNS


class TableEdit(Edit, kw_only=True):
    """It is for the component's rows, unless it names a `table` of the game."""

    table: str = ""

    def change(self, opened: OpenFace, rows: Rows) -> Outcome:
        raise NotImplementedError

    def apply(self, opened: OpenFace) -> Outcome:
        rows = opened.table(self.table)
        if not self.table and (opened.kind is None or "data" not in opened.kind.table.keys):
            raise error("this component has no rows")
        if rows.locked:
            raise error(rows.locked)
        if not isinstance(self, SetCells):  # which knows the rows that it bears on
            rows.note_namesakes()
        names = row_names(rows) if self.table and isinstance(self, SetCells) else {}
        outcome = self.change(opened, rows)
        note = self.settle(rows) or outcome.note
        if self.table:
            note = follow_row_names(opened, self.table, names) or note
        elif has_face_rows(opened) and "sides" in opened.component.settings:
            follow_rows(opened)
        return outcome._replace(note=note)

    def settle(self, rows: Rows) -> str:
        return keep_meaning(rows)


class CellChange(Message):
    """`was` is the text that the user typed over."""

    row: str
    column: str
    text: str
    was: str | None = None


class SetCells(TableEdit):
    """`new_columns` are the titles of columns to add first, and `new_rows` go to the end. Any that the table has by now
    is not added again. `what` names the edit for Undo."""

    cells: list[CellChange]
    new_rows: list[NewId] = []
    new_columns: list[str] = []
    what: Literal["", "paste", "cut", "replacement", "fill"] = ""

    def change(self, opened: OpenFace, rows: Rows) -> Outcome:
        for title in self.new_columns:
            if column_name(title) not in rows.titles:
                rows.add_column(_tidy(title))
        new = dict.fromkeys(row for row in self.new_rows if not rows.has_row(row))
        texts = {(cell.row, column_name(cell.column)): cell.text for cell in self.cells}
        for cell in (cell for cell in self.cells if cell.row not in new):
            rows.require_row(cell.row)
            rows.require_settable(column := column_name(cell.column))
            opened.confirm_overwrite("This cell", cell.was, rows.get(cell.row, column), cell.text)
        keeping, note = keep_in_deck(rows, texts, new)
        texts |= keeping
        rows.set_cells({cell: text for cell, text in texts.items() if cell[0] not in new})
        if new:
            _append(rows, list(new), {cell: text for cell, text in texts.items() if cell[0] in new})
        if len(self.cells) != 1:
            return Outcome(f"the {self.what or 'change of cells'}", note=note)
        row, column = self.cells[0].row, column_name(self.cells[0].column)
        label = f"the {self.what}" if self.what else f"the change of {rows.titles[column]}"
        return Outcome(label, note=note or _note_on_shared(rows, row), saved_as=rows.get(row, column))


def _append(rows: Rows, new: list[str], texts: dict[tuple[str, str], str]) -> None:
    for (row, column), text in texts.items():
        if column in NAMING:
            rows.note_retyped(row, text)
    rows.insert(len(rows.marks), new, texts)


def fill_cell(rows: Rows, row: str, column: str, text: str) -> None:
    """For other edits that put something into a cell, which makes a piece of an empty row as typing does."""
    rows.require_row(row)
    texts = {(row, column_name(column)): text}
    rows.set_cells(texts | keep_in_deck(rows, texts)[0])
    keep_meaning(rows)


def _note_on_shared(rows: Rows, row: str) -> str:
    made = sum(mark_of(other) == mark_of(row) for other in rows.ids) if "for" in rows.source.keys else 0
    return f"{plural(made, rows.source.noun)} are made from this one row, so all have changed." if made > 1 else ""


class AddRows(TableEdit):
    """Empty rows, `beside` another or else at the end."""

    new: list[NewId]
    beside: str | None = None
    side: Literal["above", "below"] = "below"

    def change(self, opened: OpenFace, rows: Rows) -> Outcome:
        _require_new(rows, self.new)
        marks = rows.marks
        index = marks.index(rows.marks_of([self.beside])[0]) + (self.side == "below") if self.beside else len(marks)
        if not self.table and has_face_rows(opened):
            return Outcome("the new faces", note=add_faces(rows, self.new))
        rows.insert(index, self.new, {})
        return Outcome("the new row" if len(self.new) == 1 else "the new rows")


class DuplicateRows(TableEdit):
    rows: list[str]
    new: list[NewId]

    def change(self, opened: OpenFace, rows: Rows) -> Outcome:
        _require_new(rows, self.new)
        if len(self.rows) != len(self.new):
            raise BadRequest("rows")
        new = dict(reversed(list(zip(map(mark_of, self.rows), self.new, strict=True))))
        rows.copy_rows(copies := {mark: new[mark] for mark in rows.marks_of(self.rows)})
        columns = [column for column in NAMING if rows.can_set(column)]
        taken = {column: {rows.get(mark, column) for mark in rows.marks} for column in columns}
        names = {}
        for copy in copies.values():
            if column := next((column for column in columns if rows.get(copy, column)), None):
                joint = "-" if column == "id" else " "
                stem = re.sub(rf"{joint}[0-9]+$", "", rows.get(copy, column))
                taken[column].add(name := unused_name(stem, {stem, *taken[column]}, joint))
                names[copy, column] = name
        rows.set_cells(names)
        return Outcome(f"the copy of {plural(len(copies), 'row')}")


class RemoveRows(TableEdit):
    rows: list[str]

    def change(self, opened: OpenFace, rows: Rows) -> Outcome:
        gone = set(rows.marks_of(self.rows))
        going = sum(mark_of(row) in gone for row in rows.listed) if "for" in rows.source.keys else 0
        if going > len(set(self.rows)):
            text = f"{plural(going, rows.source.noun)} are made from the same written row, and go together."
            opened.ask("remove made rows", text, PromptChoice("all", f"Remove all {going}"))
        if theirs := [decks for mark, decks in other_decks(rows).items() if mark in gone]:
            names = format_list(sorted({name for decks in theirs for name in decks}))
            text = f"That would take {plural(len(theirs), 'row')} from {names}, which reads the same file."
            choice = PromptChoice("yes", f"Remove from {names} too")
            opened.ask("remove others' rows", text, choice)
        if self.table and (naming := still_naming(opened, self.table, set(self.rows))):
            it = "it" if len(gone) == 1 else "them"
            text = f"Without {it}, there would be a mistake in {format_list(naming)}."
            opened.ask(f"remove named {self.table}", text, PromptChoice("yes", f"Remove {it} anyway"))
        for row in () if self.table else self.rows:
            rows.note_retyped(row)
        rows.arrange([mark for mark in rows.marks if mark not in gone])
        return Outcome(f"the removal of {plural(len(gone), 'row')}")


class MoveRows(TableEdit):
    """They end up together, `by` so many places from where the first of them is."""

    rows: list[str]
    by: int

    def change(self, opened: OpenFace, rows: Rows) -> Outcome:
        if moving := dict.fromkeys(rows.marks_of(self.rows)):
            others = [mark for mark in rows.marks if mark not in moving]
            index = max(0, rows.marks.index(next(iter(moving))) + self.by)
            rows.arrange([*others[:index], *moving, *others[index:]])
        return Outcome(f"the move of {plural(len(moving), 'row')}")


class OrderRows(TableEdit):
    """These rows take one another's places, so as to stand in this order. Any others stay where they are."""

    rows: list[str]

    def change(self, opened: OpenFace, rows: Rows) -> Outcome:
        moving, coming = set(rows.marks_of(self.rows)), iter(dict.fromkeys(map(mark_of, self.rows)))
        rows.arrange([next(coming) if mark in moving else mark for mark in rows.marks])
        return Outcome("the new order of the rows")


class JudgeRows(TableEdit):
    """Says that rows of a CSV file are pieces, or that they are totals, headings or notes."""

    rows: list[str]
    pieces: bool

    def change(self, opened: OpenFace, rows: Rows) -> Outcome:
        if not rows.source.is_implied:
            rows.source.written()  # which refuses if no YAML can say it
        return Outcome(f"{'printing' if self.pieces else 'leaving out'} {plural(len(self.rows), 'row')}")

    def settle(self, rows: Rows) -> str:
        marks = [mark for mark in rows.marks_of(self.rows) if not rows.is_blank(mark)]
        return keep_meaning(rows, pieces=marks) if self.pieces else keep_meaning(rows, others=marks)


class AddColumn(TableEdit):
    title: str

    def change(self, opened: OpenFace, rows: Rows) -> Outcome:
        if not re.match(r"[^\W\d]", title := _tidy(self.title)):
            raise error("a column's name must start with a letter")
        if column_name(title) in rows.titles:
            raise error(f"there is a column called {quoted(title)} already")
        rows.add_column(title)
        return Outcome(f"the new column {quoted(title)}")


class RemoveColumn(TableEdit):
    column: str

    def change(self, opened: OpenFace, rows: Rows) -> Outcome:
        rows.require_settable(column := column_name(self.column))
        if sum(map(rows.can_set, rows.titles)) == 1:
            raise error("a table needs at least one column", remedy="add another first")
        title, effects = quoted(rows.titles[column]), []
        if not self.table and column in ([rows.rows[0].count_column] if rows.rows else COUNT_COLUMNS):
            effects.append(f"{title} holds the number of copies. Without it, each {rows.source.noun} is printed once.")
        if uses := uses_of_column(opened, rows.source.name, column):
            effects.append(f"{title} is used by {format_list(uses)}.")
        if effects:
            opened.ask("remove column", " ".join(effects), PromptChoice("yes", "Remove it anyway"))
        rows.remove_column(column)
        if column_name(rows.source.keys.count_column or "") == column:
            rows.source.set_keys({"count-column": ""})
        return Outcome(f"the removal of the column {title}")


def _tidy(title: str) -> str:
    return " ".join(title.split())


def _require_new(rows: Rows, new: list[str]) -> None:
    if not new or len(set(new)) < len(new) or any(map(rows.has_row, new)):
        raise BadRequest("new rows")
