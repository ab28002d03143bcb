"""Gives one card a value of its own, through a column. The other rows keep their look."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import error
from cutsheet.definition.languages import all_twins, original_of
from cutsheet.definition.mentions import Mentions
from cutsheet.definition.naming import column_name
from cutsheet.definition.yamltree import Map, Scalar
from cutsheet.editor.edits.formulas import Binding, as_cell, as_expression, binding_in, cell_data, with_fallback
from cutsheet.editor.edits.owning import Wanted, game_yaml, lineage, look_of, own, set_within, template_of
from cutsheet.editor.layers import Layer, lay_out_side, source_of, value_of
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.sharing import noun_of
from cutsheet.editor.splice.yaml_anchors import Anchors
from cutsheet.editor.splice.yaml_syntax import YamlFragment, entry_lines
from cutsheet.editor.starters import unused_name
from cutsheet.editor.uses.walk import find_uses
from cutsheet.editor.views.schema import label_of
from cutsheet.layout.face_cache import LayoutCache
from cutsheet.layout.nodes.shape import ShapeNode
from cutsheet.tables.data import COUNT_COLUMNS
from cutsheet.tables.parts import PART_COLUMNS

_RESERVED = {*PART_COLUMNS, *COUNT_COLUMNS, *dir(dict), "id", "front", "back", "row", "piece", "rules", "game"}
_SAME_FOR_ALL = ("id", "as", "for", "if", "use", "with", "style", "stamp", "name", "locked")
_CONTENT = ("text", "image")
FRAMING_KEYS = ("focus", "zoom")


class CardValue(NamedTuple):
    layer: str
    key: str
    data: Any  # text, or a list or mapping of it
    row: str = ""  # if it is not the open one


def exception_columns(layer: Layer) -> dict[str, str]:
    """By key, the columns in which cards may have their own values."""
    bindings = {key: binding_in(node.text) for key, node in layer.entries.items() if isinstance(node, Scalar)}
    return {key: binding.column for key, binding in bindings.items() if binding and binding.has_fallback}


def binding_of(opened: OpenFace, layer: Layer, key: str) -> Binding | None:
    """The column that a key stands for, if its cells can be written."""
    source = source_of(layer, key)
    binding = binding_in(data) if isinstance(data := opened.files.data(source) if source.place else None, str) else None
    if binding and opened.row and opened.rows.can_set(binding.column):
        return binding if binding.has_fallback or binding.column not in _local_names(opened, layer) else None
    return None


def data_for_card(opened: OpenFace, layer: Layer, key: str) -> Any:
    """The value that this card gets, as a user would write it: dicts, lists and text."""
    if (binding := binding_of(opened, layer, key)) is None:
        return opened.files.data(source_of(layer, key))
    cell = opened.rows.get(opened.place.row, binding.column)
    return cell_data(cell) if cell else binding.usual


def with_usual(opened: OpenFace, layer: Layer, key: str, column: str, usual: Any) -> str:
    """The formula that gives a card its cell, or else the `usual` value. None is the key's default."""
    if usual is None and layer.kind is ShapeNode and key == "fill" and not value_of(layer, "stroke"):
        usual = "black"  # an empty fill is none, and not the default
    return with_fallback(column, None if usual is None else as_expression(usual, opened.rows.titles))


def forget_framing(opened: OpenFace, layer: Layer, row: str) -> None:
    """A card's own focus and zoom were chosen for the picture that it had."""
    for binding in filter(None, (binding_of(opened, layer, key) for key in FRAMING_KEYS)):
        opened.rows.set(row, binding.column, "")


def _local_names(opened: OpenFace, layer: Layer) -> set[str]:
    """Those that hide a column from the layer."""
    names: set[str] = set()
    for each in lineage(layer):
        given, loop, item = (each.entries.get(key) for key in ("with", "for", "as"))
        names |= {loop.text.split()[0], "item"} if isinstance(loop, Scalar) and loop.text.strip() else set()
        names |= {item.text} if isinstance(item, Scalar) else set()
        if each is not layer and (found := template_of(opened, each)):
            passed = given.entries if isinstance(given, Map) else {}
            names |= {name for name, value in passed.items() if getattr(value, "text", "") != f"${name}"}
            names |= found[1].let.keys()
    return names


def why_not_per_card(opened: OpenFace, keys: Collection[str]) -> str | None:
    """None if the open row can have these keys for itself."""
    noun, row = noun_of(opened.component), opened.row
    if row is None or opened.rows.locked:
        return opened.rows.locked
    if key := next((key for key in keys if key in _SAME_FOR_ALL or original_of(key)), None):
        return f"{label_of(key)} cannot be set for one {noun}."
    if "for" in opened.rows.source.keys and sum(other.pos == row.pos for other in opened.component.rows) > 1:
        return f"This {noun} is one of several that are made from one row."
    return None


def set_for_card(opened: OpenFace, values: Sequence[CardValue]) -> None:
    """It may reload `opened`."""
    own_row, by_key = opened.own_row, {(value.layer, value.key): value for value in values}
    if unbound := [value for value in by_key.values() if _needs_column(opened, value)]:
        _bind(opened, unbound)
    for value in values:
        row = value.row or own_row
        binding = binding_of(opened, opened.layer(value.layer), value.key)
        if binding is None:
            raise error(f"this {noun_of(opened.component)} cannot have a {label_of(value.key)} of its own")
        opened.rows.set(row, binding.column, as_cell(value.data))
        if value.key == "image":
            forget_framing(opened, opened.layer(value.layer), row)


def _needs_column(opened: OpenFace, value: CardValue) -> bool:
    """A card's words and picture are its cells, wherever they show. Any other column that more keys read is left as
    it is: one that names a colour may name an icon too, and a duplicate reads its original's."""
    binding = binding_of(opened, layer := opened.layer(value.layer), value.key)
    if binding is None or (value.key in _CONTENT and not binding.has_fallback):
        return binding is None
    meaning = "row", opened.name, binding.column
    uses = (use for use in find_uses(opened.game) if use.meaning == meaning)
    return _is_handed_down(layer, value.key) or len({use.phrase.place for use in uses}) > 1


def _is_handed_down(layer: Layer, key: str) -> bool:
    return any(via.kind == "container" for via in source_of(layer, key).via)


def _bind(opened: OpenFace, values: Sequence[CardValue]) -> None:
    if translated := next((each for each in values if all_twins(each.key, opened.layer(each.layer).entries)), None):
        message = (
            f"{label_of(translated.key)} is translated here, so one {noun_of(opened.component)} cannot have its own"
        )
        raise error(message, remedy="take it from a column, and translate that in the table")
    own(opened, [Wanted(value.layer, value.key) for value in values])
    component, look = opened.component, look_of(opened.side)
    mentions = Mentions(opened.game.templates).add_component(component.settings.node, component.faces)
    taken, columns = {*_RESERVED, *opened.rows.titles, *mentions.names, *mentions.inputs, *component.given}, []
    for value in values:
        layer = opened.layer(value.layer)
        columns.append(unused_name(_column_for(layer, value.key), taken | _local_names(opened, layer), "_"))
        taken.add(columns[-1])
        opened.rows.add_column(columns[-1])
    if mentions.reads_parts:
        _keep_unprinted(opened, columns)
    formulas = [_move_to(opened, value, column) for value, column in zip(values, columns, strict=True)]
    for value, formula in zip(values, formulas, strict=True):
        written = opened.layer(value.layer).written
        assert written
        file, steps = opened.files.find(written.source)
        file.set((*steps, value.key), formula)
    opened.reload()
    if look_of(opened.side) != look:
        noun, labels = noun_of(component), " and ".join(dict.fromkeys(label_of(value.key) for value in values))
        raise error(f"{labels} cannot be set for one {noun} here without changing the others")


def _column_for(layer: Layer, key: str) -> str:
    """Such as `title_font_size`. Its last word is never one that names a language, as `in` or `it` would."""
    assert layer.kind
    if key in FRAMING_KEYS:
        return key
    texts = (getattr(layer.entries.get(name), "text", "") for name in ("name", "id", layer.kind.kind))
    stem = next((text.lstrip("$") for text in texts if text.lstrip("$").replace(" ", "").isidentifier()), "")
    kind, label = (column_name(label_of(name, layer.kind.kind)) for name in (layer.kind.kind, key))
    stem = column_name(stem) if stem.isascii() and 0 < len(stem) < 20 else "own" if kind == label else kind
    return f"{stem}_{label if label.isidentifier() and len(label.rpartition('_')[2]) != 2 else label + '_value'}"


def _move_to(opened: OpenFace, value: CardValue, column: str) -> str:
    """Gives the formula that reads the new column, which takes over the values that cards have of their own."""
    layer = opened.layer(value.layer)
    source, binding, usual = source_of(layer, value.key), binding_of(opened, layer, value.key), None
    if source.place and not _is_handed_down(layer, value.key):  # as it still is, where the cell is empty
        file, steps = opened.files.find(source)
        usual = Anchors(file).resolved(file.at(steps))
        if binding and binding.has_fallback:
            usual, cells = binding.usual, {row: opened.rows.get(row, binding.column) for row in opened.rows.ids}
            opened.rows.set_cells({(row, column): cell for row, cell in cells.items() if cell})
    return with_usual(opened, layer, value.key, column, usual)


def _keep_unprinted(opened: OpenFace, columns: Sequence[str]) -> None:
    """Some built-in fronts print every column that is not skipped."""
    row, looks = opened.own_row, _looks(opened)
    for column in columns:
        opened.rows.set(row, column, "1")
    opened.reload()
    if _looks(opened) != looks:
        _skip_columns(opened, [*opened.rows.source.keys.skip_columns, *columns])
        opened.reload()
    for column in columns:
        opened.rows.set(row, column, "")


def _skip_columns(opened: OpenFace, columns: list[str]) -> None:
    source = opened.component.settings.node.entries["data"].source
    if source.place is None:  # the game is a spreadsheet
        file, steps = opened.files.yaml(game_yaml(opened)), ("components", opened.name, "data")
        return set_within(file, (*steps, "skip-columns"), columns)
    file, place = opened.files.find(source)
    if (data := file.at(place)).kind == "scalar":
        return file.set(place, {"file": data.data, "skip-columns": columns})
    if data.kind == "list":
        rows = file.copy(place, moving=True)
        marks = {("rows", *inner): mark for inner, mark in rows.marks.items()}
        file.set(place, YamlFragment({"rows": rows.data}, tuple(entry_lines("rows", rows)), marks=marks))
    return file.set((*place, "skip-columns"), columns)


def _looks(opened: OpenFace) -> list[str]:
    game, cache = opened.game, LayoutCache()
    sides = (lay_out_side(game, opened.component, opened.row, side, cache, opened.files) for side in opened.sides)
    return list(map(look_of, sides))
