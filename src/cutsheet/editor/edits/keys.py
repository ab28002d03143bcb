"""Sets the keys of nodes, as far as the user means them to reach."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from cutsheet.core.diagnostics import error, format_list
from cutsheet.definition.languages import all_twins
from cutsheet.definition.sources import Source
from cutsheet.editor.arranging.links import LINK_KEYS
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.checking import as_data, checked, normalised
from cutsheet.editor.edits.formulas import binding_in, is_formula
from cutsheet.editor.edits.key_reach import KeyChange, ask_how_far, key_label
from cutsheet.editor.edits.owning import Wanted, own
from cutsheet.editor.edits.per_card import (
    FRAMING_KEYS,
    CardValue,
    binding_of,
    data_for_card,
    exception_columns,
    set_for_card,
    with_usual,
)
from cutsheet.editor.edits.reach import Reach, is_fixed_in_place
from cutsheet.editor.edits.tracks import keys_for_direction
from cutsheet.editor.edits.twins import update_with_twins
from cutsheet.editor.layers import Layer, source_of, value_of
from cutsheet.editor.messages import BadRequest, Outcome
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_files import spelling
from cutsheet.editor.splice.yaml_syntax import Steps
from cutsheet.editor.splice.yaml_text import YamlText

__all__ = ["SetKeys", "bound_column", "checked", "is_formula", "normalised", "set_keys", "written_text"]


class SetKeys(Edit):
    """Gives each of the layers these values, as a user would type them. None removes a key. Without a `reach`, it
    asks if there is doubt. `was` has the text that the user typed over, which may be that of this card's cell.
    With `alike`, the cards that have a value of their own lose it."""

    layers: list[str]
    values: dict[str, str | None]
    reach: Reach | None = None
    was: dict[str, str] = {}
    alike: bool = False

    def apply(self, opened: OpenFace) -> Outcome:
        layers = [opened.layer(layer_id) for layer_id in self.layers]
        if not (layers and self.values) or any(not any(_has(each, key) for each in layers) for key in self.values):
            raise BadRequest("key")
        saved = {key: _as_saved(layers, key, text) for key, text in self.values.items()}
        for key, was in self.was.items():
            _confirm_overwrite(opened, layers, key, was, saved.get(key) or "")
        changes = {layer.id: _changes_of(opened, layer, saved) for layer in layers}
        if self.alike:
            changes = _places_of_attached(opened, layers, saved) | changes
        label = format_list(key_label(next(each for each in layers if _has(each, key)), key) for key in saved)
        reach = self.reach or ("card" if self._is_typed_in_place(opened, layers) else None)
        set_keys(opened, changes, reach=reach, alike=self.alike)
        retyped = next((text for key, text in saved.items() if text != self.values[key]), None)
        return Outcome(f"the change of {label}", saved_as=retyped)

    def _is_typed_in_place(self, opened: OpenFace, layers: Sequence[Layer]) -> bool:
        """Words for a text that is a column are this card's, unless they were typed over the formula itself."""
        text = self.values.get("text")
        if len(self.values) > 1 or text is None or is_formula(text) or is_formula(self.was.get("text")):
            return False
        return all((binding := binding_of(opened, each, "text")) and not binding.has_fallback for each in layers)


def set_keys(
    opened: OpenFace,
    changes: Mapping[str, Mapping[str, str | None]],
    trusted: bool = False,
    reach: Reach | None = None,
    offer: str = "",
    alike: bool = False,
    subject: str = "",
) -> Reach | None:
    """The one way to change nodes' keys. `changes` are by layer id. Values are checked, unless they are `trusted`, as
    a name is that the same edit defines. It may ask, and may reload `opened`.

    With an `offer`, which names the change, the user may keep it to this card even if nothing else is in doubt.
    A change for all cards is one of the usual value: other cards keep their own, unless all are to be `alike`.
    A `subject` names the change in any question. It gives the reach, or None if there was nothing to change.
    """
    wanted = [
        change
        for layer_id, values in changes.items()
        for key, text in values.items()
        if (change := _change(opened, opened.layer(layer_id), key, text, trusted))
    ]
    if not wanted:
        return None
    if alike:
        wanted = [change._replace(binding=None, cell="") for change in wanted]
    places = _places(opened, wanted)
    if not offer and reach in (None, "card") and all(_is_this_cards(opened, change) for change in wanted):
        reach = "card"
    else:
        reach = ask_how_far(opened, wanted, places, reach, offer, subject)
    if reach == "card":
        values = [CardValue(each.layer.id, each.key, "" if each.text is None else each.data) for each in wanted]
        set_for_card(opened, values)
    else:
        _write(opened, _follow_usual(opened, [*wanted, *_unframing(opened, wanted)], reach), reach)
    return reach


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
    return key in layer.entries or bool(layer.key(key))


def _changes_of(opened: OpenFace, layer: Layer, values: Mapping[str, str | None]) -> dict[str, str | None]:
    cleared = dict.fromkeys(_in_the_way_of_style(opened, layer, values.get("style") or ""))
    return cleared | keys_for_direction(layer, values) | {key: text for key, text in values.items() if _has(layer, key)}


def _places_of_attached(
    opened: OpenFace, groups: Sequence[Layer], keys: Collection[str]
) -> dict[str, dict[str, str | None]]:
    """A layer that lies in another box follows its group by exceptions of its own. This gives this card's values."""
    is_reshaped = not {"width", "height", "rotate"}.isdisjoint(keys)
    ending = {"x", "y", "width", "height", "rotate"} if is_reshaped else {"x", "y"}.intersection(keys)
    attached = (
        inner for group in groups for inner in group.walk() if inner is not group and inner.has(*LINK_KEYS[:-1])
    )
    return {
        layer.id: {
            key: spelling(data_for_card(opened, layer, key) or "") or None
            for key in exception_columns(layer)
            if key in ending
        }
        for layer in attached
    }


def _in_the_way_of_style(opened: OpenFace, layer: Layer, styles: str) -> list[str]:
    """A layer's own values would win over those of a style that it is given. Its formulas stay."""
    had, templates = value_of(layer, "style") or (), opened.game.templates
    new = [name for name in styles.split() if name in templates.style_names and name not in had]
    keys = {key for name in new for key in templates.style(name, opened.game.settings.node.pos)}
    return [key for key in layer.entries if key in keys and not is_formula(written_text(opened, layer, key))]


def _as_saved(layers: Sequence[Layer], key: str, text: str | None) -> str | None:
    """Where the kinds differ about the key, each understands the text in its own way later."""
    specs = [spec for layer in layers if (spec := layer.key(key))]
    readings = {normalised(spec, text) for spec in specs} if text is not None else set()
    return readings.pop() if len(readings) == 1 else text


def _confirm_overwrite(opened: OpenFace, layers: Sequence[Layer], key: str, was: str, new: str) -> None:
    seen = []
    for layer in layers:
        binding = binding_of(opened, layer, key)
        cell = [spelling(data_for_card(opened, layer, key) or "")] if binding else []
        seen += [*cell, written_text(opened, layer, key) or ""]
    if was not in seen and (was or len(layers) == 1):  # several that differ are shown as nothing
        opened.confirm_overwrite(key_label(layers[0], key), was, next(filter(None, seen), ""), new)


def _change(opened: OpenFace, layer: Layer, key: str, text: str | None, trusted: bool) -> KeyChange | None:
    """None if there is nothing to do."""
    spec = layer.key(key)
    if layer.written is None or (text is not None and not spec):
        raise BadRequest("key")
    opened.files.find(layer.written.source)  # which says why, if no file holds it
    old, data = written_text(opened, layer, key), None
    if text is None and (key not in layer.entries or (layer.kind and key == layer.kind.kind)):
        return None
    if text is not None and spec:
        data = as_data(spec, text) if trusted else checked(opened, spec, text, layer.written.pos)
        if text == old:
            return None
    binding = binding_of(opened, layer, key) if is_formula(old) else None
    cell = opened.rows.get(opened.place.row, binding.column) if binding else ""
    return KeyChange(layer, key, text, data, old or "", binding, cell)


def _is_this_cards(opened: OpenFace, change: KeyChange) -> bool:
    """Whether the card has been given a value of its own before, or is the only one that the column serves."""
    if change.binding is None or is_formula(change.text):
        return False
    return bool(change.column and change.cell) or (len(opened.component.rows) == 1 and change.text is not None)


def _unframing(opened: OpenFace, changes: Sequence[KeyChange]) -> list[KeyChange]:
    """The focus and the zoom were chosen for the old picture."""
    found = []
    for picture in (each for each in changes if each.key == "image" and not is_formula(each.text)):
        layer = picture.layer
        texts: dict[str, str | None] = {key: None for key in FRAMING_KEYS if key in layer.entries}
        if value_of(layer, "focus") and not value_of(layer, "fit"):  # it was the focus that made it fill its box
            texts["fit"] = "cover"
        for key in sorted(texts.keys() - {each.key for each in changes if each.layer is layer}):
            if change := _change(opened, layer, key, texts[key], True):  # a card that keeps its picture keeps these
                found.append(change if picture.column else change._replace(binding=None))
    return found


def _follow_usual(opened: OpenFace, changes: Sequence[KeyChange], reach: Reach) -> Sequence[KeyChange]:
    """This card gives up its own values, so that it shows what is set for all."""
    if not (own_values := [change for change in changes if change.column and change.cell]):
        return changes
    if reach == "shared":
        opened.rows.set_cells({(opened.own_row, change.column): "" for change in own_values})
        return changes
    set_for_card(opened, [CardValue(change.layer.id, change.key, "") for change in own_values])
    changes = [change._replace(layer=opened.layer(change.layer.id)) for change in changes]
    return [
        change._replace(binding=change.binding and binding_of(opened, change.layer, change.key)) for change in changes
    ]


def _places(opened: OpenFace, changes: Sequence[KeyChange]) -> list[Source | None]:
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


def _remove(file: YamlText, steps: Steps, change: KeyChange) -> None:
    """With its twins."""
    twins = all_twins(change.key, map(str, file.at(steps).steps))
    for name in (change.key, *filter(change.layer.key, twins)):
        file.remove((*steps, name))


def _has_exceptions(opened: OpenFace, column: str) -> bool:
    return any(opened.rows.get(row, column) for row in opened.rows.ids)


def _write(opened: OpenFace, changes: Sequence[KeyChange], reach: Reach) -> None:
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
        if change.column and (change.text is not None or _has_exceptions(opened, change.column)):
            formula = with_usual(opened, change.layer, change.key, change.column, change.data)
            file.update(steps if place else (*steps, change.key), formula)
        elif change.text is not None:
            update_with_twins(file, steps if place else (*steps, change.key), change.data)
        elif change.key in file.at(steps).steps:
            _remove(file, steps, change)
        elif "<<" in file.at(steps).steps:
            label = key_label(change.layer, change.key)
            raise error(f"{label} comes from another layer, so it cannot be reset", remedy="type a value of its own")
