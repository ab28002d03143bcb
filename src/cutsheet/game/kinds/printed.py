"""What all kinds share that are printed on sheets and cut out: their keys, rows, fronts and safe margins."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from cutsheet.core.diagnostics import GameError, LimitError, Pos, Problem, Report, does_nothing, error, quoted
from cutsheet.core.outline import Outline
from cutsheet.core.scene import Group
from cutsheet.core.units import BLEED, MAX_BLEED, format_mm
from cutsheet.definition.expressions import compile_value, evaluate, lone_name
from cutsheet.definition.keys import key, translatable
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.mentions import Mentions
from cutsheet.definition.naming import column_name
from cutsheet.definition.nodes import FaceSource, Template
from cutsheet.definition.types import ANY, ART_BLEED, DISTANCE, FACE, TEXT, Type, map_of, tree
from cutsheet.definition.yamltree import Map, Node, Scalar
from cutsheet.game.kinds.kind import HOME, Component, ComponentKeys, FaceMaker, Kind, Reader
from cutsheet.layout.face import LaidFace
from cutsheet.pictures.names import names_picture
from cutsheet.tables.data import COUNT, MAX_COPIES, Row
from cutsheet.tables.doubts import Uses
from cutsheet.tables.parts import PART_COLUMNS, warn_unshown

DATA = key(tree("rows", {"$ref": "#/$defs/data"}), "Its rows: a list, a file, or data keys.", shown=rare("Table"))


def _bleed(value: Any) -> float:
    if (bleed := DISTANCE.parse(value)) > MAX_BLEED:
        raise error(f"a bleed of {format_mm(bleed)} is too wide", remedy=f"give 0mm to {format_mm(MAX_BLEED)}")
    return bleed


class PrintedKeys(ComponentKeys):
    count = key(COUNT, "Copies of each row; for a die, the number of dice.", 1, shown=usual("Copies"))
    front = key(
        FACE,
        "A list of nodes, a template's name or an image file. It may come from a column.",
        shown=usual("Front", tip="Its own layers, a template or a picture."),
    )
    with_ = key(map_of(ANY), "Values that its templates can use like columns.", {}, shown=rare("Template values"))
    safe = key(
        DISTANCE,
        "How far the safe box lies inside the cut: 0.125in, or a tenth of a small piece.",
        shown=rare("Safe margin", "print"),
    )
    bleed = key(
        Type(DISTANCE.name, _bleed, DISTANCE.json, control="length"),
        "Its bleed at home, whatever `--bleed` says. With `0mm`, its pieces touch. Vendors keep their own.",
        shown=rare("Bleed at home", "print", tip="How far its art runs past the cut. With 0, its pieces touch."),
    )
    art_bleed = key(
        ART_BLEED,
        "The bleed that its image faces already have. `auto` knows the usual ones.",
        shown=rare("Bleed in its pictures", "print"),
    )
    stock = translatable(
        key(
            TEXT,
            "What it is printed on. Different stocks never share a sheet.",
            "cardstock",
            shown=rare("Printed on", "print"),
        ),
        is_identity=True,
    )


def default_front(template: str, component: str, pos: Pos, reader: Reader) -> FaceSource:
    """For a component that has no `front`. `template` is empty if no built-in one would do."""
    if not template:
        remedy = "give it nodes, a template's name or an image file"
        reader.report.record(error(f"the component {quoted(component)} has no `front`", pos, remedy))
        return FaceSource(pos, Template(None))  # so that the editor can show it blank
    return FaceSource(pos, reader.templates.default(template, reader.report), template)


def read_rows(
    name: str, data: Node | None, node: Map, faces: Mapping[str, FaceSource], reader: Reader, copies: int | None = None
) -> list[Row]:
    """Without `data` there is one row with no cells. If the data cannot be read, there are none. With `copies` of
    each, the rows are designs."""
    if data is None:
        return [
            Row(name, 1, {}, node.pos) if copies is None else Row(name, copies, {}, node.pos, numbers={"design": 1})
        ]
    mentions = Mentions(reader.templates).add_component(node, faces)
    with reader.report.catching(data.pos):
        uses = Uses(mentions.columns, mentions.reads_parts or not mentions.complete)
        return list(reader.rows.read(data, name, uses, copies))
    return []


def counted_rows(
    name: str, data: Node | None, settings: PrintedKeys, node: Map, faces: Mapping[str, FaceSource], reader: Reader
) -> list[Row]:
    """The rows of a component that has a piece for each, with its own `count` applied."""
    rows = read_rows(name, data, node, faces, reader, settings.count)
    if crowded := next((row for row in rows if row.count > MAX_COPIES), None):
        raise error(f"{crowded.count:,} copies of one piece are too many", crowded.pos, f"keep it to {MAX_COPIES:,}")
    return rows


def front_of(laid: LaidFace, component: Component, row: Row, maker: FaceMaker) -> Group:
    """The scene of a row's front, which it must have."""
    if laid.scene is None:
        pos, name = component.faces["front"].pos, f"{component.name}/{row.id}"
        maker.report.add(Problem("this piece's front is empty", pos, "name a template or an image", name, row.pos))
    return laid.scene or Group(())


def warn_idle(name: str, why: str, remedy: str, settings: ComponentKeys, report: Report) -> None:
    report.add(does_nothing(name, why, settings.pos(name), remedy))


def require_one_size(what: str, width: float, height: float, settings: PrintedKeys) -> None:
    if width != height:
        raise error(f"a {what} has one size, not two", settings.pos("size"), "give one length, such as `size: 25mm`")


def safe_margin(outline: Outline | None, settings: PrintedKeys) -> float:
    if settings.safe is None:
        return min(BLEED, outline.breadth / 10) if outline else BLEED
    if outline and settings.safe >= outline.breadth / 2:
        raise error("this `safe` margin leaves no safe zone", settings.pos("safe"), "make it smaller")
    return settings.safe


def _may_be_image(face: FaceSource) -> bool:
    return face.template is None and (not isinstance(face.name, str) or names_picture(face.name))


def printed_component(
    name: str,
    kind: Kind[Any],
    settings: PrintedKeys,
    faces: Mapping[str, FaceSource],
    rows: Sequence[Row],
    outline: Outline | None,
    reader: Reader,
) -> Component:
    if "front" in faces:
        warn_unshown(
            faces["front"].name, rows, reader.templates.theme, reader.report, "back" in faces, reader.rows.memory
        )
    if settings.art_bleed and not any(map(_may_be_image, faces.values())):
        remedy = "name an image file as the `front`. An `image` node has the bleed that its box gives it"
        warn_idle("art-bleed", "no face is an image file", remedy, settings, reader.report)
    if settings.bleed is not None and HOME not in settings.outputs:
        warn_idle("bleed", "it is not printed at home", "add `home` to its `outputs`", settings, reader.report)
    return Component(
        name,
        kind,
        settings.node.pos,
        settings,
        faces,
        tuple(rows),
        outline,
        safe_margin(outline, settings),
        count=settings.count,
        stock=settings.stock.strip() or "cardstock",
        given=reader.rows.translator.within(settings.with_),
        art_bleed=settings.art_bleed,
        bleed=settings.bleed,
        rules=frozenset(reader.scope.trace.rules),
    )


_Keys = TypeVar("_Keys", bound=PrintedKeys)
_MAX_PROBLEMS = 20


class KeysByRow:
    """Keys of a component that may come from a column, such as `size: $size`. `keys` are those of `names` that are
    formulas, if the component has rows. `fixed` is the rest of it."""

    def __init__(self, node: Map, names: Collection[str]) -> None:
        self.keys = {
            name: value
            for name, value in node.entries.items()
            if name in names and "data" in node.entries and isinstance(value, Scalar) and "$" in value.text
        }
        self.fixed = replace(node, entries={k: v for k, v in node.entries.items() if k not in self.keys})

    @property
    def columns(self) -> dict[str, str]:
        """For each key that is one column and nothing more, that column."""
        names = {name: lone_name(value.text.strip()) for name, value in self.keys.items()}
        return {name: column_name(column) for name, column in names.items() if column}

    def with_outlines(
        self, rows: Iterable[Row], settings: _Keys, reader: Reader, outline_of: Callable[[_Keys, Pos], Outline]
    ) -> list[Row]:
        """Each row with an outline of its own. One error tells of all the rows that have none."""
        # The built-in templates leave out these keys' columns, but for one such as `image`.
        shaping = frozenset(self.columns.values()) - PART_COLUMNS
        done: list[Row] = []
        problems: dict[object, Problem] = {}
        for row in rows:
            try:
                own = self._settings(row, settings, reader)
                outline = outline_of(own, row.pos)
                done.append(replace(row, outline=outline, safe=safe_margin(outline, own), shaping=shaping))
            except LimitError:
                raise
            except GameError as failure:
                for problem in failure.problems:
                    in_drawing = problem.pos and problem.pos.file not in (row.pos.file, settings.node.pos.file)
                    problems.setdefault(problem.message, problem if in_drawing else replace(problem, pos=row.pos))
                if not failure.problems or len(problems) >= _MAX_PROBLEMS:
                    raise GameError(*problems.values()) from None
        if problems:
            raise GameError(*problems.values())
        return done

    def _settings(self, row: Row, settings: _Keys, reader: Reader) -> _Keys:
        """An empty cell leaves its key out."""
        values, entries, scope = settings.given, dict(settings.node.entries), replace(reader.scope, row=row.cells)
        for name, node in self.keys.items():
            if (value := evaluate(compile_value(node), scope)) != "":
                values[name], entries[name] = settings.keys[name].parse(value), node
        return type(settings)(replace(settings.node, entries=entries), values)
