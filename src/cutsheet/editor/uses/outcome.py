"""Measures a whole game before and after a renaming, which should change nothing that is printed."""

from collections import Counter
from typing import NamedTuple

from cutsheet.changes.hashing import piece_hash, scene_hash
from cutsheet.changes.words import wording
from cutsheet.commands.prepare import check_the_rest, prepare
from cutsheet.core.diagnostics import Problem, format_list, plural, quoted
from cutsheet.core.piece import Piece
from cutsheet.documents.rulebook import read_rulebook
from cutsheet.editor.open_face import OpenFace


class _Printed(NamedTuple):
    ids: list[str]
    looks: list[str]
    copies: list[int]
    pieces: list[Piece]


class GameMeasure(NamedTuple):
    """`components` are in the game's order, as one of them may be what is renamed."""

    components: list[tuple[str, _Printed]]
    problems: tuple[Problem, ...]


def measure(opened: OpenFace) -> GameMeasure:
    prepared, components = prepare(opened.game, cache=opened.layouts), []
    check_the_rest(prepared)
    for component in prepared.components:
        pieces = prepared.layout.pieces(component)
        looks = [piece_hash(piece) for piece in pieces]
        if component.kind.is_document:
            looks.append(read_rulebook(prepared.layout, component).digest(scene_hash))
        printed = _Printed([p.id for p in pieces], looks, [p.count for p in pieces], pieces)
        components.append((component.name, printed))
    return GameMeasure(components, prepared.report.problems)


def differences(before: GameMeasure, after: GameMeasure) -> list[str]:
    """As sentences. An old mistake may be worded anew, so there must be more of them for one to count as new."""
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
        if what := _change(was, now):
            changed.setdefault(what[0], []).append(what[1].format(name))
            example = example or _example(was, now)
    return [f"{start} {format_list(parts)}." for start, parts in changed.items()] + [*filter(None, [example]), *found]


def _example(was: _Printed, now: _Printed) -> str:
    """How the words of the first piece that looks different would change, if they do."""
    pairs = zip(was.pieces, now.pieces, was.looks, now.looks, strict=False)
    first = next(((one, other) for one, other, look, new_look in pairs if look != new_look), None)
    if first is None:
        return ""
    old, new = (wording(piece).text.split("\n") for piece in first)
    gone, come = (" ".join(line for line in one if line not in other) for one, other in ((old, new), (new, old)))
    if gone and come:
        return f"For example, {quoted(come)} would be printed in place of {quoted(gone)}."
    return f"For example, {quoted(gone or come)} would {'no longer ' * bool(gone)}be printed." if gone or come else ""


def _change(was: _Printed, now: _Printed) -> tuple[str, str] | None:
    """The start of a sentence, and its part for this component."""
    if was.copies != now.copies:
        return "It would change the number of copies:", f"{{}} from {sum(was.copies):,} to {sum(now.copies):,}"
    if count := sum(old != new for old, new in zip(was.looks, now.looks, strict=True)):
        return "It would change the look of", f"{plural(count, 'piece')} of {{}}" if was.ids else "{}"
    if was.ids != now.ids:
        return "It would change the names that files and print records use for the pieces of", "{}"
    return None
