"""Measures a whole game before and after a renaming, which should change nothing that is printed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cutsheet.changes.hashing import piece_hash, scene_hash
from cutsheet.changes.words import printed_words
from cutsheet.commands.prepare import check_the_rest, prepare
from cutsheet.core.diagnostics import Problem, format_list, plural, quoted
from cutsheet.core.piece import Piece
from cutsheet.documents import tree
from cutsheet.documents.rulebook import Manuscript, read_rulebook
from cutsheet.editor.open_face import OpenFace
from cutsheet.game.model import Game
from cutsheet.layout.face_cache import LayoutCache
from cutsheet.text.styled import Span

_MOST_NAMED = 3  # pieces, or parts of a rulebook


class _Printed(NamedTuple):
    pieces: Sequence[Piece]
    parts: list[tuple[str, str]]  # of a rulebook: the heading over each block, and how that looks


class GameMeasure(NamedTuple):
    """`components` are in the game's order, as one of them may be what is renamed."""

    components: list[tuple[str, _Printed]]
    problems: tuple[Problem, ...]


def measure(opened: OpenFace) -> GameMeasure:
    return measure_game(opened.game, opened.layouts)


def measure_game(game: Game, layouts: LayoutCache) -> GameMeasure:
    prepared, components = prepare(game, cache=layouts), []
    check_the_rest(prepared)
    for component in prepared.components:
        parts = _parts(read_rulebook(prepared.layout, component)) if component.kind.is_document else ()
        components.append((component.name, _Printed(prepared.layout.pieces(component), list(parts))))
    return GameMeasure(components, prepared.report.problems)


def _parts(book: Manuscript) -> Iterator[tuple[str, str]]:
    """The names in its list of components are left out, as those are meant to follow a renaming."""
    heading = ""
    pages = replace(book.document, blocks=(), cover=None)
    yield "the pages", replace(book, document=pages).digest(scene_hash)
    book = replace(book, document=replace(book.document, furniture=tree.Furniture()))
    yield "the cover", replace(book, document=replace(book.document, blocks=())).digest(scene_hash)
    for block in book.document.blocks:
        if isinstance(block, tree.Heading):
            heading = "".join(map(_text, block.line))
        elif isinstance(block, tree.Gallery):
            unnamed = ((art, tuple(s for s in line if not _text(s).startswith("× "))) for art, line in block.entries)
            block = replace(block, entries=tuple(unnamed))
        alone = replace(book, document=replace(book.document, blocks=(block,), cover=None))
        yield f"the part {quoted(heading)}" if heading else "the start", alone.digest(scene_hash)


def _text(part: Span | tree.Inset) -> str:
    return part.text if isinstance(part, Span) else ""


def differences(before: GameMeasure, after: GameMeasure, renamed: tuple[str, str] | None = None) -> list[str]:
    """As sentences. An old mistake may be worded anew, so there must be more of them for one to count as new.

    A piece may print the new name of a component that is `renamed` in place of the old."""
    found = []
    for severity, noun in (("error", "mistake"), ("warning", "warning")):
        old, new = ([each.message for each in one.problems if each.severity == severity] for one in (before, after))
        if len(new) > len(old):
            found.append(f"There would be a new {noun}: {next(iter(Counter(new) - Counter(old)))}.")
            if severity == "error":
                return found
    changed: dict[str, list[str]] = {}
    example = ""
    for (name, was), (_, now) in zip(before.components, after.components, strict=False):
        if what := _change(name, was, now, renamed):
            changed.setdefault(what[0], []).append(what[1])
            example = example or _example(was, now)
    return [f"{start} {format_list(parts)}." for start, parts in changed.items()] + [*filter(None, [example]), *found]


def _example(was: _Printed, now: _Printed) -> str:
    """How the words of the first piece that looks different would change, if they do."""
    pairs = zip(was.pieces, now.pieces, strict=False)
    first = next(((one, other) for one, other in pairs if piece_hash(one) != piece_hash(other)), None)
    if first is None:
        return ""
    old, new = (printed_words(piece).split("\n") for piece in first)
    gone, come = (" ".join(line for line in one if line not in other) for one, other in ((old, new), (new, old)))
    if gone and come:
        return f"For example, {quoted(come)} would be printed in place of {quoted(gone)}."
    return f"For example, {quoted(gone or come)} would {'no longer ' * bool(gone)}be printed." if gone or come else ""


def _change(name: str, was: _Printed, now: _Printed, renamed: tuple[str, str] | None) -> tuple[str, str] | None:
    """The start of a sentence, and its part for this component."""
    old, new = ([piece.count for piece in each.pieces] for each in (was, now))
    if old != new:
        return "It would change the number of copies:", f"{name} from {sum(old):,} to {sum(new):,}"
    pairs = list(zip(was.pieces, now.pieces, strict=True))
    if ids := [a.id for a, b in pairs if piece_hash(a) != piece_hash(b) and not _says_new_name(a, b, renamed)]:
        return "It would change the look of", f"{plural(len(ids), 'piece')} of {name} ({_some(ids)})"
    if was.parts != now.parts:
        parts = [part for part, _ in Counter(was.parts) - Counter(now.parts) or Counter(now.parts) - Counter(was.parts)]
        return "It would change the look of", f"{_some(list(dict.fromkeys(parts))) or 'the pages'} of {name}"
    if any(a.id != b.id for a, b in pairs if (a.id, b.id) != renamed):
        return "It would change the names that files and print records use for the pieces of", name
    return None


def _some(names: Sequence[str]) -> str:
    return format_list([*names[:_MOST_NAMED], *["more"] * (len(names) > _MOST_NAMED)]) if names else ""


def _says_new_name(was: Piece, now: Piece, renamed: tuple[str, str] | None) -> bool:
    """Whether its words differ, and by that alone."""
    if renamed is None:
        return False
    texts = printed_words(was), printed_words(now), *renamed
    before, after, old, new = (re.sub(r"[\W_]", "", text).casefold() for text in texts)
    return before != after and before.replace(old, "").replace(new, "") == after.replace(new, "").replace(old, "")
