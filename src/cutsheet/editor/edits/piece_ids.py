"""A piece has its id from its cells. When an edit changes that, whatever names the piece follows."""

import re
from collections.abc import Callable

from cutsheet.core.files import TEXT_SUFFIXES
from cutsheet.definition.sources import Cell
from cutsheet.definition.values import slug
from cutsheet.editor.messages import PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.rows import RowSource, mark_of, rows_from
from cutsheet.editor.uses.formulas import Meaning
from cutsheet.editor.uses.found import Use
from cutsheet.editor.uses.rewrite import rewrite_uses
from cutsheet.editor.uses.walk import find_piece_uses


def follow_piece_ids(opened: OpenFace, open_unchanged: Callable[[], OpenFace]) -> None:
    """Call after an edit. The game is loaded again only if a piece that is named somewhere may have a new id."""
    if opened.files.retyped and (touched := _touched(open_unchanged(), opened.files.retyped)):
        opened.reload()
        now = {name: _ids(opened, name) for name in {meaning[1] for meaning in touched}}
        _confirm_heirs(opened, touched, now)
        renames = {each: new for each, row in touched.items() if (new := now[each[1]].get(row, each[2])) != each[2]}
        uses = [use for use in find_piece_uses(opened.game) if use.meaning in renames] if renames else []
        rewrite_uses(opened.files, [use for use in uses if _is_writable(opened, use)], renames)


def _confirm_heirs(opened: OpenFace, touched: dict[Meaning, str], now: dict[str, dict[str, str]]) -> None:
    """A namesake takes over the id of a piece that is removed, and with it every picture of that piece."""
    for (_, component, piece), row in touched.items():
        if row not in now[component] and piece in now[component].values():
            text = f"A picture elsewhere shows this piece of {component}. It would show another of the same name."
            opened.ask(f"heir {component}/{piece}", text, PromptChoice("yes", "Remove it all the same"))


def _touched(before: OpenFace, retyped: dict[str, dict[str, set[str]]]) -> dict[Meaning, str]:
    """The named pieces whose ids may change, each with its row."""
    named = {use.meaning for use in find_piece_uses(before.game)}
    touched: dict[Meaning, str] = {}
    for component, texts in retyped.items():
        readers = [component, *(other.name for other in _source(before, component).sharers)]
        for name in {meaning[1] for meaning in named}.intersection(readers):
            ids = _ids(before, name)
            stems = {_stem(piece) for row, piece in ids.items() if mark_of(row) in texts}
            stems |= {_stem(slug(text)) for own in texts.values() for text in own}
            rows: dict[Meaning, str] = {("pieces", name, piece): row for row, piece in ids.items()}
            touched |= {each: rows[each] for each in named & rows.keys() if _stem(each[2]) in stems}
    return touched


def _source(opened: OpenFace, name: str) -> RowSource:
    return RowSource(opened.game, name, opened.game.components.get(name), opened.files)


def _ids(opened: OpenFace, name: str) -> dict[str, str]:
    """Of a component's pieces, by their rows."""
    rows = rows_from(_source(opened, name))
    return {row: piece.id for row, piece in rows.by_id.items()}


def _stem(piece: str) -> str:
    """Namesakes are told apart by a number, and one may get another's."""
    return re.sub(r"(-[0-9]+)+$", "", piece)


def _is_writable(opened: OpenFace, use: Use) -> bool:
    """A cell of a workbook or of an online sheet is left, and the list of problems then leads to it."""
    if not isinstance(place := use.phrase.place, Cell):
        return place is not None
    sources = (_source(opened, name) for name in opened.game.components)
    is_pulled = any(source.keys.url and source.path == place.file for source in sources)
    return place.file.suffix.lower() in TEXT_SUFFIXES and not is_pulled
