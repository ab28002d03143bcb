"""Sets the keys of nodes, as far as the user means them to reach."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import error, format_list, quoted
from cutsheet.definition.sources import Source
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.checking import as_data, checked, normalised
from cutsheet.editor.edits.formulas import Binding, binding_in, is_formula, loses_formula
from cutsheet.editor.edits.owning import Wanted, own
from cutsheet.editor.edits.per_card import CardValue, binding_of, set_for_card, why_not_per_card
from cutsheet.editor.edits.reach import Reach, Sharers, ask_reach, describe, is_fixed_in_place, origin_of
from cutsheet.editor.layers import Layer, shared_through, source_of
from cutsheet.editor.messages import BadRequest, Outcome
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.sharing import Role, noun_of
from cutsheet.editor.views.schema import label_of

__all__ = ["SetKeys", "bound_column", "checked", "describe", "is_formula", "normalised", "set_keys", "written_text"]


class SetKeys(Edit):
    """Gives each of the layers these values, as a user would type them. None removes a key. Without a `reach`, it
    asks if there is doubt. `was` has the text that the user typed over, which may be that of this card's cell."""

    layers: list[str]
    values: dict[str, str | None]
    reach: Reach | None = None
    was: dict[str, str] = {}

    def apply(self, opened: OpenFace) -> Outcome:
        layers = [opened.layer(layer_id) for layer_id in self.layers]
        if not (layers and self.values) or any(not any(_has(each, key) for each in layers) for key in self.values):
            raise BadRequest("key")
        saved = {key: _as_saved(layers, key, text) for key, text in self.values.items()}
        for key, was in self.was.items():
            _confirm_overwrite(opened, layers, key, was, saved.get(key) or "")
        changes = {layer.id: {key: text for key, text in saved.items() if _has(layer, key)} for layer in layers}
        label = format_list(_label(next(each for each in layers if _has(each, key)), key) for key in saved)
        set_keys(opened, changes, reach=self.reach or ("card" if self._is_typed_in_place(opened, layers) else None))
        retyped = next((text for key, text in saved.items() if text != self.values[key]), None)
        return Outcome(f"the change of {label}", saved_as=retyped)

    def _is_typed_in_place(self, opened: OpenFace, layers: Sequence[Layer]) -> bool:
        """Words for a text that is a column are this card's, unless they were typed over the formula itself."""
        text = self.values.get("text")
        if len(self.values) > 1 or text is None or is_formula(text) or is_formula(self.was.get("text")):
            return False
        return all((binding := binding_of(opened, each, "text")) and not binding.has_fallback for each in layers)


class _Change(NamedTuple):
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


def set_keys(
    opened: OpenFace,
    changes: Mapping[str, Mapping[str, str | None]],
    trusted: bool = False,
    reach: Reach | None = None,
    offer: str = "",
) -> None:
    """The one way to change nodes' keys. `changes` are by layer id. Values are checked, unless they are `trusted`, as
    a name is that the same edit defines. It may ask, and may reload `opened`.

    With an `offer`, which names the change, the user may keep it to this card even if nothing else is in doubt.
    """
    wanted = [
        change
        for layer_id, values in changes.items()
        for key, text in values.items()
        if (change := _change(opened, opened.layer(layer_id), key, text, trusted))
    ]
    if not wanted:
        return
    places = _places(opened, wanted)
    if not offer and reach in (None, "card") and all(_is_this_cards(opened, change) for change in wanted):
        reach = "card"
    else:
        reach = _ask(opened, wanted, places, reach, offer)
    if reach == "card":
        values = [CardValue(each.layer.id, each.key, "" if each.text is None else each.data) for each in wanted]
        set_for_card(opened, values)
    else:
        _write(opened, wanted, reach)


def written_text(opened: OpenFace, layer: Layer, key: str) -> str | None:
    """The value that the layer has for a key, wherever that is written."""
    source = source_of(layer, key)
    return opened.files.spelling(source) if source.place else None


def bound_column(opened: OpenFace, text: str | None) -> str | None:
    """The column that a value such as `$art` stands for, if its cells can be written."""
    binding = binding_in(text or "")
    return binding.column if binding and opened.rows.can_set(binding.column) else None


def _has(layer: Layer, key: str) -> bool:
    """A misspelt key is one that it has, so that it can be removed."""
    return key in layer.entries or bool(layer.kind and key in layer.kind.keys)


def _label(layer: Layer, key: str) -> str:
    return label_of(key, layer.kind.kind if layer.kind else "")


def _as_saved(layers: Sequence[Layer], key: str, text: str | None) -> str | None:
    """Where the kinds differ about the key, each understands the text in its own way later."""
    specs = [layer.kind.keys[key] for layer in layers if layer.kind and key in layer.kind.keys]
    readings = {normalised(spec, text) for spec in specs} if text is not None else set()
    return readings.pop() if len(readings) == 1 else text


def _confirm_overwrite(opened: OpenFace, layers: Sequence[Layer], key: str, was: str, new: str) -> None:
    seen = []
    for layer in layers:
        binding = binding_of(opened, layer, key)
        cell = [opened.rows.get(opened.place.row, binding.column)] if binding else []
        seen += [*cell, written_text(opened, layer, key) or ""]
    if was not in seen and (was or len(layers) == 1):  # several that differ are shown as nothing
        opened.confirm_overwrite(_label(layers[0], key), was, next(filter(None, seen), ""), new)


def _change(opened: OpenFace, layer: Layer, key: str, text: str | None, trusted: bool) -> _Change | None:
    """None if there is nothing to do."""
    if layer.written is None or (text is not None and not (layer.kind and key in layer.kind.keys)):
        raise BadRequest("key")
    opened.files.find(layer.written.source)  # which says why, if no file holds it
    old, data = written_text(opened, layer, key), None
    if text is None and (key not in layer.entries or (layer.kind and key == layer.kind.kind)):
        return None
    if text is not None and layer.kind:
        spec = layer.kind.keys[key]
        data = as_data(spec, text) if trusted else checked(opened, spec, text, layer.written.pos)
        if text == old:
            return None
    binding = binding_of(opened, layer, key) if is_formula(old) else None
    cell = opened.rows.get(opened.place.row, binding.column) if binding else ""
    return _Change(layer, key, text, data, old or "", binding, cell)


def _is_this_cards(opened: OpenFace, change: _Change) -> bool:
    """Whether the card has been given a value of its own before, or is the only one that the column serves."""
    if change.binding is None or change.text is None or is_formula(change.text):
        return False
    return len(opened.component.rows) == 1 or (change.binding.has_fallback and change.cell != "")


def _places(opened: OpenFace, changes: Sequence[_Change]) -> list[Source | None]:
    """Where each value is written, if it could be changed there for all that share it. If not, its node takes it."""
    sources = [source_of(change.layer, change.key) for change in changes]
    texts = Counter(place for place, _ in {(s.place, c.text) for s, c in zip(sources, changes, strict=True)})
    return [
        source
        if source.place
        and change.text is not None
        and texts[source.place] == 1
        and not is_fixed_in_place(opened, source)
        else None
        for source, change in zip(sources, changes, strict=True)
    ]


def _sharers(opened: OpenFace, changes: Sequence[_Change], places: Sequence[Source | None]) -> Sharers:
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


def _ask(
    opened: OpenFace, changes: Sequence[_Change], places: Sequence[Source | None], given: Reach | None, offer: str
) -> Reach:
    noun, labels = noun_of(opened.component), dict.fromkeys(_label(change.layer, change.key) for change in changes)
    not_for_card = _why_not_for_card(opened, changes)
    lost = [change for change in changes if change.text is not None and loses_formula(change.old, change.text)]
    reason = " ".join(dict.fromkeys(_formula_in_words(change, noun) for change in lost))
    if offer and not reason and not_for_card is None and len(opened.component.rows) > 1:
        reason = f"All {noun}s have the same one now."
    subject = offer or f"The change of {format_list(labels) if len(labels) < 4 else 'these layers'}"
    about = [change.layer.id for change in changes]
    sharers = _sharers(opened, changes, places)
    return ask_reach(opened, given, sharers, subject, list(set(about)), not_for_card, reason, may_stand=not offer)


def _why_not_for_card(opened: OpenFace, changes: Sequence[_Change]) -> str | None:
    noun = noun_of(opened.component)
    if any(is_formula(change.text) for change in changes):
        return f"A formula is for all {noun}s."
    if any(change.text is None and not change.binding for change in changes):
        return f"This {noun} has no value of its own to reset."
    unbound = [change.key for change in changes if not change.binding]
    return why_not_per_card(opened, unbound) if unbound else None


def _formula_in_words(change: _Change, noun: str) -> str:
    label = _label(change.layer, change.key)
    if change.binding:
        return f"{label} comes from the column {quoted(change.binding.column)}, so each {noun} can have its own."
    return f"{label} is worked out from {quoted(change.old, 80)}, which this would replace."


def _write(opened: OpenFace, changes: Sequence[_Change], reach: Reach) -> None:
    is_shared = reach == "shared"
    places = _places(opened, changes) if is_shared else [None] * len(changes)
    on_node = [change for change, place in zip(changes, places, strict=True) if place is None]
    to_own = [change for change in on_node if not is_shared or is_fixed_in_place(opened, change.node)]
    own(opened, [Wanted(change.layer.id, change.key) for change in to_own])
    changes = [change._replace(layer=opened.layer(change.layer.id)) for change in changes]
    found = [
        opened.files.find(source_of(change.layer, change.key) if place else change.node)
        for change, place in zip(changes, places, strict=True)
    ]
    for change, place, (file, steps) in zip(changes, places, found, strict=True):
        if change.text is not None:
            file.update(steps if place else (*steps, change.key), change.data)
        elif change.key in file.at(steps).steps:
            file.remove((*steps, change.key))
        elif "<<" in file.at(steps).steps:
            label = _label(change.layer, change.key)
            raise error(f"{label} comes from another layer, so it cannot be reset", remedy="type a value of its own")
