"""One component's keys as a Component."""

from __future__ import annotations

from dataclasses import replace

from cutsheet.definition.expressions import Scope, compile_value, evaluate
from cutsheet.definition.keys import COMPONENT_KEYS, FACE, KINDS, MAX_COPIES, SIZE
from cutsheet.definition.model import Component, Row
from cutsheet.definition.parts import warn_unshown
from cutsheet.definition.rows import RowReader
from cutsheet.definition.schema import Record, as_map, parse_key, read_record
from cutsheet.definition.templates import FaceSource, Templates
from cutsheet.definition.yamltree import Map, Node, Scalar
from cutsheet.diagnostics import GameError, Report, error, format_list, plural, quoted, suggest
from cutsheet.outline import SHAPES, Outline
from cutsheet.piece import BLEED

DIE_SIDES = (4, 6, 8, 10, 12, 20)
_SHAPE_KEYS = ("size", "shape", "hole", "radius")  # these may come from a column
_DEFAULT_FRONTS = {"card": "playtest-card", "tile": "tile", "token": "token", "die": "die-face"}


def read_component(
    name: str, node: Node, scope: Scope, templates: Templates, reader: RowReader, report: Report
) -> Component:
    what = f"the component {quoted(name)}"
    written = as_map(node, what).entries.get("kind")
    kind = written.text.strip().lower() if isinstance(written, Scalar) else ""
    if kind not in KINDS:
        message = f"unknown kind {quoted(kind)}" if written else f"{what} has no `kind`"
        raise error(message, (written or node).pos, suggest(kind, KINDS, "kinds"))
    assert isinstance(node, Map)
    keys = COMPONENT_KEYS[kind]
    by_row = {
        key: value
        for key, value in node.entries.items()
        if key in _SHAPE_KEYS and "shape" in keys and "data" in node.entries and "$" in getattr(value, "text", "")
    }
    fixed = replace(node, entries={key: value for key, value in node.entries.items() if key not in by_row})
    settings = read_record(fixed, keys, what, scope, report)
    faces = {
        key: templates.face(settings[key], report)
        for key, spec in settings.keys.items()
        if spec.type is FACE and key in settings
    }
    if any(key.required and name not in settings for name, key in settings.keys.items()):
        raise GameError()  # reported above
    rows = [Row(name, 1, {}, node.pos)]
    if kind == "rulebook":
        return Component(name, kind, node.pos, None, 0.0, 1, "paper", tuple(rows), faces, settings)
    if "front" not in faces and kind != "box":
        if kind not in _DEFAULT_FRONTS or (kind != "die" and "data" not in settings):
            raise error(f"{what} has no `front`", node.pos, "give it nodes, a template's name or an image file")
        faces["front"] = FaceSource(node.pos, templates.default(_DEFAULT_FRONTS[kind], report), _DEFAULT_FRONTS[kind])
    if "data" in settings:
        with report.catching(settings.pos("data")):
            rows = []
            rows = reader.read(settings["data"], name)
    if kind == "die":
        rows = _die_faces(rows, settings)
    else:
        rows = [replace(row, count=row.count * settings["count"]) for row in rows]
    if crowded := next((row for row in rows if row.count > MAX_COPIES), None):
        raise error(f"{crowded.count:,} copies of one piece are too many", crowded.pos, f"keep it to {MAX_COPIES:,}")
    if by_row:
        rows = [_shaped(row, kind, settings, by_row, scope) for row in rows]
    outline = None if kind == "box" else rows[0].outline if by_row and rows else _outline(kind, settings)
    if "front" in faces:
        warn_unshown(faces["front"].name, rows, templates.theme, report, "back" in faces)
    count, stock, rules = settings["count"], settings["stock"].strip() or "cardstock", frozenset(scope.trace.rules)
    return Component(
        name, kind, node.pos, outline, _safe(outline, settings), count, stock, tuple(rows), faces, settings, rules
    )


def _shaped(row: Row, kind: str, settings: Record, by_row: dict[str, Node], scope: Scope) -> Row:
    """The row with an outline of its own."""
    values, scope = dict(settings.values), replace(scope, row=row.cells)
    try:
        for key, node in by_row.items():
            if (value := evaluate(compile_value(node), scope)) != "":
                values[key] = parse_key(key, settings.keys[key], value)
        own = replace(settings, values=values)
        outline = _outline(kind, own)
        return replace(row, outline=outline, safe=_safe(outline, own))
    except GameError as failure:
        raise GameError(*(replace(problem, pos=row.pos) for problem in failure.problems)) from None


def _die_faces(rows: list[Row], settings: Record) -> list[Row]:
    """A row's `count` repeats a face."""
    if "data" not in settings:
        rows = [replace(rows[0], id=str(face + 1)) for face in range(settings["sides"] or 6)]
    if not rows:
        raise GameError()  # reported with the data
    faces = sum(row.count for row in rows)
    if faces not in DIE_SIDES or faces != (settings["sides"] or faces):
        wanted = settings["sides"] if settings["sides"] in DIE_SIDES else format_list(map(str, DIE_SIDES), "or")
        raise error(f"this die has {plural(faces, 'face')}", settings.pos("data"), f"give it {wanted}")
    return [replace(row, count=1) for row in rows for _ in range(row.count)]


def _outline(kind: str, settings: Record) -> Outline:
    assert SIZE.parse
    size = settings["size"] or (SIZE.parse("poker") if kind == "card" else None)
    if "size" in settings.node.entries and "size" not in settings:
        raise GameError()  # reported with the keys
    if size is None:
        raise error(f"a {kind} needs a `size`", settings.node.pos, "add one, such as size: 25mm")
    width, height = size
    shape = SHAPES["rect" if kind == "die" else settings["shape"]]
    if "hole" in settings and not shape.takes_hole:
        raise error("only a ring has a `hole`", settings.pos("hole"), "add shape: ring, or remove it")
    if width != height and (shape.one_size or kind == "die"):
        message = f"a {kind if kind == 'die' else shape.name} has one size, not two"
        raise error(message, settings.pos("size"), "give one length, such as size: 25mm")
    hole = settings["hole"] if "hole" in settings else 0.6 * width
    if shape.takes_hole and not 0 < hole <= width - 1:
        raise error("this ring's hole does not fit it", settings.pos("hole"), "make it at least 1mm less than the size")
    return shape.sized(width, height, hole, settings.values.get("radius", 0.0))


def _safe(outline: Outline | None, settings: Record) -> float:
    if outline is None:
        return settings["safe"] if "safe" in settings else BLEED
    across = outline.breadth
    if "safe" not in settings:
        return min(BLEED, across / 10)
    if settings["safe"] >= across / 2:
        raise error("this `safe` margin leaves no safe zone", settings.pos("safe"), "make it smaller")
    return float(settings["safe"])
