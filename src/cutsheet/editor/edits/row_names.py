"""When a row of one of the game's tables gets another id or name, the routes and formulas that name it follow."""

from collections.abc import Mapping

from cutsheet.core.diagnostics import Pos, format_list, plural
from cutsheet.definition.values import slug
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.owners import owner_name
from cutsheet.editor.rows import Rows, rows_from, source_of_rows
from cutsheet.editor.rows.base import NAMING
from cutsheet.editor.rows.meaning import keep_meaning
from cutsheet.editor.uses.rewrite import file_of, rewrite_uses
from cutsheet.editor.uses.walk import find_uses
from cutsheet.layout.network import Entry, Gazetteer, loosely

RowNames = Mapping[str, Mapping[str, str]]  # by row, and then by column


def row_names(rows: Rows) -> RowNames:
    columns = [column for column in NAMING if column in rows.titles]
    return {row: {column: rows.get(row, column) for column in columns} for row in rows.ids}


class _Renaming:
    def __init__(self, before: RowNames, after: RowNames, pos: Pos) -> None:
        self._rows, self._before, self._after = list(before), before, after
        self._old, self._new = (
            Gazetteer([Entry(names[row], number, pos, None) for number, row in enumerate(before)])
            for names in (before, after)
        )

    def follow(self, name: str) -> str:
        """What is to stand in its place. A name that still means a row stays, as after a sorted table is pasted."""
        if self._new.find(name) or len(found := self._old.find(name)) != 1:
            return name
        row = self._rows[found[0].number]
        was, now = self._before[row], self._after[row]
        columns = sorted(was, key=lambda column: loosely(was[column]) != loosely(name))
        return next((now[column] for column in columns if now[column] and len(self._new.find(now[column])) == 1), name)


def follow_row_names(opened: OpenFace, table: str, before: RowNames) -> str:
    """Call once cells are changed, with the `row_names` from before. Gives a note for the user, or nothing."""
    rows = opened.table(table)
    after = {row: {column: rows.get(row, column) for column in names} for row, names in before.items()}
    if after == before:
        return ""
    opened.reload()
    renaming, uses = _Renaming(before, after, Pos(opened.game.path)), find_uses(opened.game)
    locked = {each.file for each in map(opened.table, opened.game.tables) if each.locked}
    named = [use for use in uses if use.meaning[:2] == ("tables", table) and len(use.meaning) == 3]
    renames = {use.meaning: new for use in named if (new := renaming.follow(use.meaning[2])) != use.meaning[2]}
    if renames:
        renames = {meaning: new if not {*"'\"\\"} & {*new} else slug(new) for meaning, new in renames.items()}
        rewrite_uses(opened.files, [use for use in named if file_of(use.phrase) not in {None, *locked}], renames)
        opened.reload()
    stuck, count = set(), 0
    for owner, column in sorted({use.meaning[2:] for use in uses if use.meaning[:2] == ("naming", table)}):
        naming = rows_from(source_of_rows(opened.game, owner, opened.files))
        texts = {row: naming.get(row, column).strip() for row in naming.listed if column in naming.titles}
        cells = {(row, column): new for row, old in texts.items() if old and (new := renaming.follow(old)) != old}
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
