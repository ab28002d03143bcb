"""When a row of one of the game's tables gets another id or name, the routes and formulas that name it follow."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from cutsheet.core.diagnostics import Pos, error, format_list, plural, quoted
from cutsheet.definition.naming import slug
from cutsheet.editor.edits.piece_ids import is_writable
from cutsheet.editor.messages import PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.owners import owner_name
from cutsheet.editor.rows import Rows, rows_from, source_of_rows
from cutsheet.editor.rows.base import NAMING
from cutsheet.editor.rows.meaning import keep_meaning
from cutsheet.editor.uses.found import Use
from cutsheet.editor.uses.rewrite import rewrite_uses
from cutsheet.editor.uses.walk import find_uses
from cutsheet.layout.network import Gazetteer, MapEntry, loosely

RowNames = Mapping[str, Mapping[str, str]]  # by row, and then by column


def row_names(rows: Rows) -> RowNames:
    columns = [column for column in NAMING if column in rows.titles]
    return {row: {column: rows.get(row, column) for column in columns} for row in rows.ids}


class _Renaming:
    def __init__(self, before: RowNames, after: RowNames, pos: Pos) -> None:
        self._rows, self._before, self._after = list(before), before, after
        self._old, self._new = (
            Gazetteer([MapEntry(names[row], number, pos, None) for number, row in enumerate(before)])
            for names in (before, after)
        )

    def follow(self, name: str) -> str:
        """What is to stand in its place. A name that has gone to another row stays, as when sorted rows are pasted."""
        if len(found := self._old.find(name)) != 1:
            return name
        if len(bearers := self._new.find(name)) == 1 and bearers[0].number != found[0].number:
            return name
        was, now = (names[self._rows[found[0].number]] for names in (self._before, self._after))
        columns = sorted(was, key=lambda column: (was[column] != name, loosely(was[column]) != loosely(name)))
        if len(bearers) == 1 and loosely(now[columns[0]]) == loosely(name):
            return name
        return next((now[column] for column in columns if now[column] and len(self._new.find(now[column])) == 1), name)

    def require_clear(self, opened: OpenFace, name: str) -> None:
        """Once a name in use means no row, or several, no later change could be followed."""
        if len(found := self._old.find(name)) != 1 or len(self._new.find(self.follow(name))) == 1:
            return
        now = self._after[self._rows[found[0].number]]
        if twice := next((text for text in now.values() if text and len(self._new.find(text)) > 1), ""):
            raise error(
                f"two rows would be called {quoted(twice)}, and what names them could not tell them apart",
                remedy="choose another name",
            )
        text = f"Without a name, there would be a mistake wherever {quoted(name)} is named."
        opened.ask("clear a name in use", text, PromptChoice("yes", "Clear it anyway"))


def follow_row_names(opened: OpenFace, table: str, before: RowNames) -> str:
    """Call once cells are changed, with the `row_names` from before. Gives a note for the user, or nothing."""
    rows = opened.table(table)
    after = {row: {column: rows.get(row, column) for column in names} for row, names in before.items()}
    if after == before:
        return ""
    opened.reload()
    renaming, uses = _Renaming(before, after, Pos(opened.game.path)), find_uses(opened.game)
    _follow_in_formulas(opened, _naming_formulas(uses, table), renaming)
    stuck, count = set(), 0
    for owner, column in _naming_columns(uses, table):
        naming = rows_from(source_of_rows(opened.game, owner, opened.files))
        for name in dict.fromkeys(filter(None, _texts(naming, column).values())):
            renaming.require_clear(opened, name)
        cells = _renamed_cells(naming, column, renaming)
        if cells and naming.can_set(column):
            naming.set_cells(cells)
            keep_meaning(naming)
            opened.reload()
            count += len(cells)
        elif cells:
            stuck.add(owner_name(owner))
    if stuck:
        return f"The old name still stands in {format_list(sorted(stuck))}, which cannot be changed here."
    return f"The new name is also in {plural(count, 'cell')} that had the old one." if count else ""


def still_naming(opened: OpenFace, table: str, going: Collection[str]) -> list[str]:
    """What names these rows of the table, such as `2 rows of orders`."""
    names, pos = row_names(opened.table(table)), Pos(opened.game.path)
    gazetteer = Gazetteer([MapEntry(cells, number, pos, None) for number, cells in enumerate(names.values())])
    numbers = {number for number, row in enumerate(names) if row in going}

    def is_going(name: str) -> bool:
        found = gazetteer.find(name) if name else []
        return bool(found) and all(entry.number in numbers for entry in found)

    uses, rows_by_owner = find_uses(opened.game), defaultdict[str, set[str]](set)
    for owner, column in _naming_columns(uses, table):
        naming = rows_from(source_of_rows(opened.game, owner, opened.files))
        rows_by_owner[owner] |= {row for row, name in _texts(naming, column).items() if is_going(name)}
    found = [f"{plural(len(rows), 'row')} of {owner_name(owner)}" for owner, rows in rows_by_owner.items() if rows]
    formulas = sum(is_going(use.meaning[2]) for use in _naming_formulas(uses, table))
    return [*found, plural(formulas, "formula")] if formulas else found


def _naming_formulas(uses: Sequence[Use], table: str) -> list[Use]:
    return [use for use in uses if use.meaning[:2] == ("tables", table) and len(use.meaning) == 3]


def _naming_columns(uses: Sequence[Use], table: str) -> list[tuple[str, ...]]:
    """Each as its owner and its name."""
    return sorted({use.meaning[2:] for use in uses if use.meaning[:2] == ("naming", table)})


def _texts(rows: Rows, column: str) -> dict[str, str]:
    return {row: rows.get(row, column).strip() for row in rows.listed if column in rows.titles}


def _follow_in_formulas(opened: OpenFace, uses: Sequence[Use], renaming: _Renaming) -> None:
    """A quote in the name would end the formula's own, so such a row goes by the id that is made from it."""
    for use in uses:
        renaming.require_clear(opened, use.meaning[2])
    renames = {use.meaning: new for use in uses if (new := renaming.follow(use.meaning[2])) != use.meaning[2]}
    renames = {meaning: slug(new) if re.search(r"['\"\\]", new) else new for meaning, new in renames.items()}
    if renames:
        rewrite_uses(opened.files, [use for use in uses if is_writable(opened, use)], renames)
        opened.reload()


def _renamed_cells(rows: Rows, column: str, renaming: _Renaming) -> dict[tuple[str, str], str]:
    texts = _texts(rows, column)
    return {(row, column): new for row, old in texts.items() if old and (new := renaming.follow(old)) != old}
