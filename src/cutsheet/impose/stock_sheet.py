"""`--slots FILE`: a description of perforated or label stock, which comes already cut."""

from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from cutsheet.core.diagnostics import Pos, Report, error, quoted, short_path
from cutsheet.core.files import Workspace
from cutsheet.core.geometry import Point, Rect
from cutsheet.core.units import format_mm
from cutsheet.definition.expressions import Scope
from cutsheet.definition.keys import Record, key, required
from cutsheet.definition.sizes import SIZE
from cutsheet.definition.types import DISTANCE, TEXT, Type, choice, list_of, text_of, whole_number
from cutsheet.definition.yamltree import parse_yaml
from cutsheet.impose.dieline import Dieline
from cutsheet.impose.paper import Paper, parse_paper
from cutsheet.tables.page_keys import PAIR

_MOST_SLOTS = 1000
_NEAR = 1.5  # a piece this much larger or smaller than a slot still goes in it, with a warning
_ROUNDING = 0.1  # makers round their figures, so slots that touch may seem to overlap by this much


_COUNT = whole_number(1, 100)


class StockKeys(Record):
    name = key(TEXT, "What the sheets and the guide call this stock. Without it, the file's name.")
    paper = required(Type("paper", lambda value: parse_paper(text_of(value))), "The sheet's size, such as `a4`.")
    size = required(SIZE, "A slot's width and height, with the sheet upright.")
    shape = key(choice("rect", "circle"), "A slot's shape.", "rect")
    columns = key(_COUNT, "How many slots lie side by side.", 1)
    rows = key(_COUNT, "How many slots lie one below another.", 1)
    left = key(DISTANCE, "From the sheet's left edge to the first column. Without it, the columns are centred.")
    top = key(DISTANCE, "From the sheet's top edge to the first row. Without it, the rows are centred.")
    gap = key(PAIR, "The space between columns, and between rows.", (0.0, 0.0))
    at = key(list_of(PAIR, _MOST_SLOTS, 1), "For slots in no grid: the top left corner of each.")


@dataclass(frozen=True)
class StockSheet:
    name: str
    paper: Paper
    shape: str
    slots: tuple[Rect, ...]  # on the front, and all of one size
    pos: Pos

    def misfit(self, dieline: Dieline) -> float:
        """By how much its size differs from a slot's, whichever way it is turned."""
        sides = zip(sorted(dieline.box[2:]), sorted(self.slots[0][2:]), strict=True)
        return max(abs(own - slot) for own, slot in sides)

    def suits(self, dieline: Dieline) -> bool:
        return dieline.outline.name == self.shape and self.misfit(dieline) <= _NEAR

    def describe(self) -> str:
        width, height = map(format_mm, self.slots[0][2:])
        return f"{width} circles" if self.shape == "circle" else f"{width} x {height}"


def read_stock_sheet(path: Path) -> StockSheet:
    if not path.exists():
        remedy = "--slots takes auto, fixed, or a YAML file that describes pre-cut stock"
        raise error(f"cannot find {quoted(short_path(path), 200)}", remedy=remedy)
    report, node = Report(), parse_yaml(Workspace(path.resolve().parent).read_text(path.resolve()), path)
    keys = StockKeys.read(node, "the stock", Scope({}), report)
    report.raise_errors()
    if keys.shape == "circle" and keys.size[0] != keys.size[1]:
        raise error("a circle has one size", keys.pos("size"), "give its diameter, such as 25mm")
    slots = tuple(Rect(*corner, *keys.size) for corner in _listed(keys) or _grid(keys))
    _check_slots(slots, keys)
    return StockSheet(keys.name or path.stem, keys.paper, keys.shape, slots, node.pos)


def _listed(keys: StockKeys) -> tuple[Point, ...] | None:
    for name in ("columns", "rows", "left", "top", "gap"):
        if keys.at and name in keys:
            raise error(f"`{name}` does nothing beside `at`", keys.pos(name), "give either a grid or `at`")
    return keys.at


def _grid(keys: StockKeys) -> list[Point]:
    def starts(first: float | None, count: int, size: float, gap: float, paper: float) -> list[float]:
        first = (paper - count * size - (count - 1) * gap) / 2 if first is None else first
        return [first + index * (size + gap) for index in range(count)]

    if keys.columns * keys.rows > _MOST_SLOTS:
        raise error(f"that is more than {_MOST_SLOTS:,} slots", keys.pos("rows"), "check `columns` and `rows`")
    xs = starts(keys.left, keys.columns, keys.size[0], keys.gap[0], keys.paper.width)
    return [(x, y) for y in starts(keys.top, keys.rows, keys.size[1], keys.gap[1], keys.paper.height) for x in xs]


def _check_slots(slots: tuple[Rect, ...], keys: StockKeys) -> None:
    paper, pos = keys.paper, keys.pos("at" if keys.at else "size")
    for number, slot in enumerate(slots, 1):
        if not paper.box.contains(slot, _ROUNDING):
            size = f"{format_mm(paper.width)} wide and {format_mm(paper.height)} high"
            raise error(f"slot {number} runs off the sheet, which is {size}", pos, "measure the sheet upright")
    for (one, first), (other, second) in combinations(enumerate(slots, 1), 2):
        if space_between(first, second, keys.shape) < -_ROUNDING:
            raise error(f"slots {one} and {other} overlap", pos, "check their size and their corners")


def space_between(first: Rect, second: Rect, shape: str) -> float:
    """How far apart two slots of one size are."""
    across, down = abs(first.x - second.x), abs(first.y - second.y)
    if shape == "circle":
        return float((across**2 + down**2) ** 0.5) - first.width
    return max(across - first.width, down - first.height)
