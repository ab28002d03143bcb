"""A piece has its id from its cells. When an edit changes that, whatever names the piece follows."""

import re
from collections.abc import Callable, Iterable, Mapping

from cutsheet.core.files import TEXT_SUFFIXES
from cutsheet.definition.naming import slug
from cutsheet.definition.sources import Cell
from cutsheet.definition.values import as_text
from cutsheet.editor.messages import PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_setup import take_off_the_table
from cutsheet.editor.owners import owners
from cutsheet.editor.rows import mark_of, rows_from
from cutsheet.editor.uses.formulas import Meaning
from cutsheet.editor.uses.found import Use
from cutsheet.editor.uses.rewrite import rewrite_uses
from cutsheet.editor.uses.walk import find_piece_uses
from cutsheet.tables.data import Row
from cutsheet.tables.named import id_called

_ByComponent = Mapping[str, Mapping[str, Row]]


def follow_piece_ids(opened: OpenFace, open_unchanged: Callable[[], OpenFace]) -> None:
    """Call after an edit. The game is loaded again only if a piece that is named somewhere may have a new id."""
    if not opened.files.retyped or not (touched := _touched(before := open_unchanged(), opened.files.retyped)):
        return
    opened.reload()
    components = {meaning[1] for meaning in touched}
    was, now = ({name: _pieces(each, name) for name in components} for each in (before, opened))
    _confirm_heirs(opened, touched, now)
    ids = {name: {piece.id for piece in pieces.values()} for name, pieces in now.items()}
    gone = [meaning for meaning, row in touched.items() if row not in now[meaning[1]]]
    take_off_the_table(opened, [f"{name}/{piece}" for _, name, piece in gone if ids[name] and piece not in ids[name]])
    renames = {
        meaning: now[meaning[1]][row].id for meaning, row in touched.items() if _needs_new_name(meaning, row, was, now)
    }
    uses = [use for use in find_piece_uses(opened.game) if use.meaning in renames] if renames else []
    rewrite_uses(opened.files, [use for use in uses if is_writable(opened, use)], renames)


def _is_renamed(row: str, was: Mapping[str, Row], now: Mapping[str, Row]) -> bool:
    """A name that is cut out, or that goes to another row as when a sorted table is pasted, takes its uses along."""
    if row not in now or now[row].id == was[row].id:
        return False
    stem = _stem(was[row].id)
    if _stem(now[row].id) == stem:
        return True
    had_the_name = (other for other, piece in was.items() if other != row and piece.id == now[row].id)
    if any(other not in now or _stem(now[other].id) != _stem(now[row].id) for other in had_the_name):
        return False
    naming = [column for column, cell in was[row].cells.items() if _stem(slug(as_text(cell))) == stem]
    is_cut = bool(naming) and all(now[row].cells.get(column, "") == "" for column in naming)
    heirs = (other for other, piece in now.items() if piece.id == was[row].id)
    return not is_cut and all(other in was and _stem(was[other].id) == stem for other in heirs)


def _needs_new_name(meaning: Meaning, row: str, was: _ByComponent, now: _ByComponent) -> bool:
    """Also if the piece keeps its id, but was called by a name that it no longer has."""
    _, component, name = meaning
    before, pieces = was[component][row], now[component]
    if row in pieces and pieces[row].id == before.id:
        return name != before.id != id_called(name, list(pieces.values()))
    return _is_renamed(row, was[component], pieces)


def _confirm_heirs(opened: OpenFace, touched: dict[Meaning, str], now: Mapping[str, Mapping[str, Row]]) -> None:
    """A namesake takes over the id of a piece that is removed, and with it every picture of that piece."""
    for (_, component, piece), row in touched.items():
        if row not in now[component] and any(other.id == piece for other in now[component].values()):
            text = f"A picture elsewhere shows this piece of {component}. It would show another of the same name."
            opened.ask(f"heir {component}/{piece}", text, PromptChoice("yes", "Remove it all the same"))


def _touched(before: OpenFace, retyped: dict[str, dict[str, set[str]]]) -> dict[Meaning, str]:
    """The named pieces whose ids may change, each with its row."""
    named = {use.meaning for use in find_piece_uses(before.game)}
    touched: dict[Meaning, str] = {}
    for component, texts in retyped.items():
        readers = [component, *(other.name for other in before.source_of(component).sharers)]
        for name in {meaning[1] for meaning in named}.intersection(readers):
            ids = {row: piece.id for row, piece in _pieces(before, name).items()}
            stems = {_stem(piece) for row, piece in ids.items() if mark_of(row) in texts}
            stems |= {_stem(slug(text)) for own in texts.values() for text in own}
            touched |= _rows_meant([each for each in named if each[1] == name], _pieces(before, name), stems)
    return touched


def _rows_meant(meanings: Iterable[Meaning], pieces: Mapping[str, Row], stems: set[str]) -> dict[Meaning, str]:
    """Of those whose ids have these stems. A piece may be called by its name, too."""
    rows, listed = {piece.id: row for row, piece in pieces.items()}, list(pieces.values())
    ids = {each: each[2] if each[2] in rows else id_called(each[2], listed) for each in meanings}
    return {each: rows[piece] for each, piece in ids.items() if piece in rows and _stem(piece) in stems}


def _pieces(opened: OpenFace, name: str) -> Mapping[str, Row]:
    """A component's, by their rows."""
    return rows_from(opened.source_of(name)).by_id


def _stem(piece: str) -> str:
    """Namesakes are told apart by a number, and one may get another's."""
    return re.sub(r"(-[0-9]+)+$", "", piece)


def is_writable(opened: OpenFace, use: Use) -> bool:
    """A cell of a workbook or of an online sheet is left, and the list of problems then leads to it."""
    if not isinstance(place := use.phrase.place, Cell):
        return place is not None
    sources = (opened.source_of(name) for name in owners(opened.game))
    is_pulled = any(source.keys.url and source.path == place.file for source in sources)
    return place.file.suffix.lower() in TEXT_SUFFIXES and not is_pulled
