"""What the page needs to design with: the picture, the layers, the values and where they come from, and the rows."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import GameError, Pos, Problem, error, short_path
from cutsheet.core.files import BUNDLED
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Art, Color, Group, Page
from cutsheet.core.units import Length, format_mm
from cutsheet.definition.colors import Ramp
from cutsheet.definition.sources import Source, TextRange
from cutsheet.definition.types import FACE, NODES
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq
from cutsheet.editor.edits.keys import describe, is_formula
from cutsheet.editor.layers import LaidSide, Layer, blamed_layers, shared_through, source_of, value_of
from cutsheet.editor.open_face import OpenFace, address_text
from cutsheet.editor.preview.gallery import CutLines, SidePicture
from cutsheet.editor.preview.live import problems_json
from cutsheet.editor.preview.watch import folders_below
from cutsheet.editor.rows import data_keys
from cutsheet.exports.vendors.targets import target_names
from cutsheet.game.model import GameKeys
from cutsheet.layout.nodes.shape import ShapeNode
from cutsheet.layout.resources import Resources
from cutsheet.pictures.names import IMAGE_SUFFIXES

_MOST_OFFERED = 500


def design_json(opened: OpenFace, shown: SidePicture | None) -> dict[str, object]:
    game, side = opened.game, opened.laid
    problems = [*opened.draft.problems, *(side.problems if side else ())]
    kinds = {name: component.kind.name for name, component in game.components.items()}
    return {
        "title": game.title,
        "components": [{"name": name, "kind": kinds.get(name, "")} for name in opened.listed],
        "place": {
            "component": opened.name,
            "side": side.name if side else "",
            "row": opened.index,
            "id": opened.row.id if opened.row else "",
        },
        "component": _component(opened),
        "face": _face(opened, side, shown, problems) if side and shown else None,
        "document": opened.files.text(opened.document) if opened.document else None,
        "table": _table(opened) if opened.loaded and "data" in opened.loaded.kind.table.keys else None,
        "game": _game(opened),
        "problems": problems_json(problems),
    }


def _face(opened: OpenFace, side: LaidSide, shown: SidePicture, problems: Sequence[Problem]) -> dict[str, object]:
    assert side.outline
    marks: dict[Layer, list[Problem]] = {}
    for problem in problems:
        for layer in blamed_layers(side.root, problem):
            marks.setdefault(layer, []).append(problem)
    file = side.root.holder.pos.file if side.root.holder else None
    return {
        "picture": shown.key,
        "empty": side.face.scene is None,
        "shape": CutLines(side.outline, side.safe).as_json(),
        "guides": [list(side.outline.box(offset)) for offset in (0, -side.safe)],
        "file": file and _file_name(opened, file),
        "layers": [_layer(opened, layer, marks) for layer in side.root.children],
    }


def _layer(opened: OpenFace, layer: Layer, marks: dict[Layer, list[Problem]]) -> dict[str, object]:
    assert layer.written
    keys = layer.kind.keys if layer.kind else {}
    names = [name for name, key in keys.items() if key.type is not NODES and source_of(layer, name).place]
    strays = [name for name in layer.entries if name not in keys]
    alias = next((step.name for step in layer.written.source.via if step.kind == "alias"), None)
    return {
        "address": address_text(layer.address),
        "kind": layer.kind.kind if layer.kind else "",
        "where": _where(opened, layer.written.source),
        "alias": alias,
        "values": {name: _node_value(opened, layer, name) for name in (*names, *strays)},
        "boxes": [{"box": list(drawn.box), "turn": list(drawn.turn)} for drawn in layer.boxes[:200]],
        "free": bool(layer.boxes and layer.boxes[0].placed),
        "veils": _is_see_through(layer),
        "rotate": value_of(layer, "rotate") or 0,
        "framing": _framing(opened, layer) if "focus" in keys and layer.boxes else None,
        "holds": bool(layer.holder or layer.children_key),
        "children": [_layer(opened, child, marks) for child in layer.children],
        "problems": problems_json(marks.get(layer, ())),
    }


def _node_value(opened: OpenFace, layer: Layer, key: str) -> dict[str, object]:
    source, via, result = source_of(layer, key), shared_through(layer, key), value_of(layer, key)
    value = _value(opened, source) | {"own": key in layer.entries, "from": via and describe(via)}
    if isinstance(parts := opened.files.data(source), dict):
        colors = [color.hex_with_alpha for color in result.colors] if isinstance(result, Ramp) else None
        return value | {"parts": parts, "colors": colors}
    if isinstance(result, Color):
        return value | {"color": result.hex_with_alpha}
    worked_out = layer.boxes and is_formula(str(value["text"]))
    return value | ({"result": _result(result)} if worked_out else {})


def _is_see_through(layer: Layer) -> bool:
    fill = value_of(layer, "fill")
    if not fill:
        return layer.kind is ShapeNode and bool(value_of(layer, "stroke"))
    return any(color.alpha < 1 for color in (fill.colors if isinstance(fill, Ramp) else [fill]))


def _result(value: Any) -> str:
    if isinstance(value, Length):
        return format_mm(value.value) if value.unit == "mm" else f"{value.value:g}{value.unit}"
    return as_text(value)[:200] if isinstance(value, str | bool | int) else ""


def _framing(opened: OpenFace, layer: Layer) -> dict[str, object] | None:
    """What the page needs to drag a picture within its box."""
    named_at, name = layer.boxes[0].origin.node.settings["image"].pos, str(value_of(layer, "image")).strip()
    for fetch in opened.side.face.reads.fetches:
        if fetch.method is Resources.picture and fetch.arguments[0] == name and named_at in fetch.arguments[1]:
            picture = fetch.found.value
            focus, zoom = value_of(layer, "focus") or (0.5, 0.5), value_of(layer, "zoom") or 1
            facts = {"aspect": picture.width / picture.height, "fit": value_of(layer, "fit") or "cover"}
            return None if value_of(layer, "slice") else facts | {"focus": focus, "zoom": zoom, "name": name}
    return None


def _value(opened: OpenFace, source: Source) -> dict[str, object]:
    try:
        return {"text": opened.files.spelling(source), "where": _where(opened, source), "own": True}
    except GameError as failure:
        problem = failure.problems[0]
        return {"text": "", "locked": "; ".join(filter(None, (problem.message, problem.remedy)))}


def _written(opened: OpenFace, node: Node) -> dict[str, object]:
    """One that no file holds is shown all the same."""
    value = _value(opened, node.source)
    return value | {"text": node.text} if "locked" in value and isinstance(node, Scalar) else value


def _where(opened: OpenFace, source: Source) -> str:
    start = source.place.start if isinstance(source.place, TextRange) else None
    return f"{_file_name(opened, start.file)}:{start.line}" if start else ""


def _file_name(opened: OpenFace, file: Path) -> str:
    if file.is_relative_to(BUNDLED) and not file.is_relative_to(opened.root):
        return f"built-in {file.relative_to(BUNDLED).as_posix()}"
    return short_path(file)


def _component(opened: OpenFace) -> dict[str, object]:
    written = opened.listed.get(opened.name)
    entries, keys = written.entries if isinstance(written, Map) else {}, opened.kind.table.keys if opened.kind else {}
    values = {}
    for name, node in entries.items():
        if name in keys and keys[name].type is FACE and isinstance(node, Seq | Map):
            values[name] = {"text": "", "own": True, "nodes": True, "where": _where(opened, node.source)}
        elif name not in ("kind", "data"):
            values[name] = _written(opened, node)
    return {"kind": opened.kind.name if opened.kind else "", "sides": opened.sides, "values": values}


def _table(opened: OpenFace) -> dict[str, object]:
    rows, has_data = opened.rows, "data" in opened.component.settings.node.entries
    columns = [{"name": name, "title": title, "locked": rows.why_locked(name)} for name, title in rows.titles.items()]
    return {
        "file": _file_name(opened, rows.rows[0].pos.file) if has_data and rows.rows else "",
        "locked": rows.locked if has_data else "",
        "pulled": "url" in data_keys(opened.component),
        "columns": columns,
        "rows": [
            {"id": row.id, "line": row.pos.line, "cells": [rows.get(index, name) for name in rows.titles]}
            for index, row in enumerate(rows.rows)
        ],
    }


def _game(opened: OpenFace) -> dict[str, object]:
    game, theme = opened.game, opened.game.theme
    sections: dict[str, dict[str, Node]] = {"colors": {}, "icons": {}, "styles": {}, "templates": {}}
    for tree in opened.definitions:
        for name, entries in sections.items():
            entries |= section.entries if isinstance(section := tree.entries.get(name), Map) else {}
    hexes = {name: color.hex for name, color in theme.colors.items()}
    top, targets = game.settings.node.entries, list[str]()
    plain = [name for name, key in GameKeys.keys.items() if not key.type.is_tree]
    with suppress(GameError):  # a mistake in `vendors` is told by the preflight
        targets = target_names(game)
    return {
        "values": {name: _written(opened, node) for name, node in top.items() if name in plain},
        "rules": list(_rules(opened, top.get("rules"), game.rules, ())),
        "colors": {
            name: _written(opened, node) | {"color": hexes.get(name)} for name, node in sections["colors"].items()
        },
        "icons": list(theme.icons),
        "fonts": list(theme.fonts),
        "styles": list(sections["styles"]),
        "templates": list(sections["templates"]),
        "targets": targets,
    }


def _rules(opened: OpenFace, node: Node | None, values: Any, path: tuple[str, ...]) -> Iterator[dict[str, object]]:
    if not isinstance(node, Map):
        return
    for name, rule in node.entries.items():
        if isinstance(rule, Map):
            yield from _rules(opened, rule, values.get(name, {}), (*path, name))
        else:
            value = _written(opened, rule)
            result = {"result": as_text(values.get(name))[:200]} if is_formula(str(value["text"])) else {}
            yield {"path": (*path, name), "value": value | result}


def library_json(opened: OpenFace) -> dict[str, object]:
    """The pictures and templates to offer, named as they would be in the template that is open."""
    workspace, holder = opened.game.workspace, opened.laid.root.holder if opened.laid else None
    beside = (holder.pos.file if holder else opened.game.path).parent
    own = [folder for folder in (beside, opened.game.path.parent) if not folder.is_relative_to(BUNDLED / "templates")]
    pictures = _offered([*own[:1], workspace.root / "art"], IMAGE_SUFFIXES)
    templates = [
        *_offered([workspace.root / "templates"], (".yaml",)),
        *(p.name for p in BUNDLED.glob("templates/*.yaml")),
    ]
    return {"pictures": pictures, "templates": sorted({name.removesuffix(".yaml") for name in templates})}


def art_page(opened: OpenFace, name: str, is_icon: bool) -> Page:
    """A whole picture by itself. It is looked for as a node's or a row's would be."""
    if opened.laid is None:
        raise error("there is no piece to show a picture on")
    resources, holder = opened.laid.resources, opened.laid.root.holder
    pos = holder.pos if holder else Pos(opened.game.path)
    found = (
        resources.icon(name, pos, None)
        if is_icon
        else resources.picture(name, (opened.row.pos, pos) if opened.row else (pos,))
    )
    box = Rect(0, 0, 100, 100 * found.value.height / found.value.width)
    return Page(box.width, box.height, Group((Art(found.value, box),)))


def _offered(folders: list[Path], suffixes: tuple[str, ...]) -> list[str]:
    def found() -> Iterator[str]:
        for top in folders:
            for folder in folders_below(top):
                files = (file for file in sorted(folder.iterdir()) if file.name.lower().endswith(suffixes))
                yield from (file.relative_to(top).as_posix() for file in files if not file.name.startswith("."))

    return list(dict.fromkeys(itertools.islice(found(), _MOST_OFFERED)))
