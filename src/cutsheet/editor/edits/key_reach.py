"""What the question of reach says about a change of keys, and which answers it offers."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import format_list, plural, quoted
from cutsheet.definition.sources import Source
from cutsheet.editor.edits.formulas import Binding, is_formula, loses_formula
from cutsheet.editor.edits.per_card import (
    why_not_per_card,
)
from cutsheet.editor.edits.reach import Reach, Sharers, ask_reach, describe, origin_of
from cutsheet.editor.layers import Layer, shared_through
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_files import spelling
from cutsheet.editor.sharing import Role, noun_of, row_name
from cutsheet.editor.views.schema import label_of

_UNPRINTED = ("id", "name", "locked")
_MOST_NAMED = 3  # cards, in a question


class KeyChange(NamedTuple):
    """`cell` is this card's, if the key has a `binding`. It is None if the key is to be removed."""

    layer: Layer
    key: str
    text: str | None
    data: Any
    old: str
    binding: Binding | None
    cell: str

    @property
    def node(self) -> Source:
        assert self.layer.written
        return self.layer.written.source

    @property
    def column(self) -> str:
        """That of the exceptions to its usual value, if it has one."""
        return self.binding.column if self.binding and self.binding.has_fallback else ""


def key_label(layer: Layer, key: str) -> str:
    return label_of(key, layer.kind.kind if layer.kind else "")


def _sharers(opened: OpenFace, changes: Sequence[KeyChange], places: Sequence[Source | None]) -> Sharers:
    sharers, sources = Sharers(), [place or change.node for change, place in zip(changes, places, strict=True)]
    mine = Counter(place for place, _ in {(s.place, c.layer.id) for s, c in zip(sources, changes, strict=True)})
    for change, place, source in zip(changes, places, sources, strict=True):
        via, kinds = shared_through(change.layer, change.key) if place else None, {step.kind for step in source.via}
        roles: list[Role] = ["inherited"] if "container" in kinds else ["drawn"]
        if "container" in kinds and kinds & {"style", "alias"}:
            roles.append("drawn")
        sharers.add(
            opened, roles, source, mine[source.place], describe(via) if via else origin_of(opened, change.layer)
        )
        sharers.marked_text |= "style" in kinds and opened.game.theme.markup == "rich"
    return sharers


def ask_how_far(
    opened: OpenFace,
    changes: Sequence[KeyChange],
    places: Sequence[Source | None],
    given: Reach | None,
    offer: str,
    subject: str,
) -> Reach:
    noun = noun_of(opened.component)
    not_for_card = _why_not_for_card(opened, changes)
    lost = [each for each in changes if each.text is not None and loses_formula(_usual_text(each), each.text)]
    reason = " ".join(dict.fromkeys(_formula_in_words(change, noun) for change in lost))
    kept = _who_keeps_their_own(opened, changes)
    if not reason and not_for_card is None and (kept or any(each.column and each.cell for each in changes)):
        reason = f"Not all {noun}s are alike in this."
    is_unprinted = all(change.key in _UNPRINTED for change in changes)
    if offer and not reason and not_for_card is None and len(opened.component.rows) > 1:
        reason = f"All {noun}s have the same one now."
    subject = offer or subject or _change_in_words(changes)
    about = [change.layer.id for change in changes]
    sharers = _sharers(opened, changes, places)
    return ask_reach(
        opened, given, sharers, subject, list(set(about)), not_for_card, reason, not offer, is_unprinted, kept
    )


def _change_in_words(changes: Sequence[KeyChange]) -> str:
    labels = dict.fromkeys(key_label(change.layer, change.key) for change in changes)
    return f"The change of {format_list(labels) if len(labels) < 4 else 'these layers'}"


def _usual_text(change: KeyChange) -> str:
    return spelling(change.binding.usual or "") if change.binding and change.column else change.old


def _who_keeps_their_own(opened: OpenFace, changes: Sequence[KeyChange]) -> str:
    columns = {change.column for change in changes} - {""}
    others = (row for row in (opened.component.rows if columns else ()) if row is not opened.row)
    names = [quoted(row_name(row)) for row in others if any(row.cells.get(column, "") != "" for column in columns)]
    if len(names) > _MOST_NAMED:
        return f" {plural(len(names), noun_of(opened.component))} keep their own."
    return f" {format_list(names)} {'keep their' if names[1:] else 'keeps its'} own." if names else ""


def _why_not_for_card(opened: OpenFace, changes: Sequence[KeyChange]) -> str | None:
    noun = noun_of(opened.component)
    if any(is_formula(change.text) for change in changes):
        return f"A formula is for all {noun}s."
    unbound = [change.key for change in changes if not change.binding]
    if unbound and (why_not := why_not_per_card(opened, unbound)):
        return why_not
    if any(change.text is None and not change.cell for change in changes):
        return f"This {noun} has no value of its own to reset."
    return None


def _formula_in_words(change: KeyChange, noun: str) -> str:
    label = key_label(change.layer, change.key)
    if change.binding and not change.column:
        return f"{label} comes from the column {quoted(change.binding.column)}, so each {noun} can have its own."
    return f"{label} is worked out from {quoted(_usual_text(change), 80)}, which this would replace."
