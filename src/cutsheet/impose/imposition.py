"""The result of imposition: which piece lies where on which sheet, and which page of which file shows it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from cutsheet.core.diagnostics import Problem
from cutsheet.core.geometry import Line, Matrix, Rect
from cutsheet.core.grouping import group_by
from cutsheet.core.piece import Piece, Seams
from cutsheet.core.scene import Group
from cutsheet.core.stock import is_board
from cutsheet.definition.sources import column_letters
from cutsheet.impose.dieline import CAPTION, Dieline
from cutsheet.impose.forme import Forme, Slot, behind
from cutsheet.impose.options import PrintOptions

OVERLAP = 10.0  # the flap by which one part of a board is glued under the next
MOST_PARTS = 400  # of one board
SMALLEST_ROOM = 3 * (OVERLAP + CAPTION)  # of a sheet, for anything to be split over it

Side = Literal["front", "back", "both", "blank"]

_MARKED: dict[str, tuple[Side, ...]] = {"fronts": ("front",), "backs": ("back",), "both": ("front", "back")}


class Neighbours(NamedTuple):
    """The labels of the parts that one part is glued to, on each side."""

    left: tuple[str, ...]
    above: tuple[str, ...]
    right: tuple[str, ...]
    below: tuple[str, ...]


class Part(NamedTuple):
    """One part of a split board or net. `window` includes the flaps on its right and bottom joins."""

    column: int
    row: int
    columns: int
    rows: int
    window: Rect
    meets: Neighbours | None = None  # for a net, whose parts lie in no grid: `column` is its strip
    seams: Seams = Seams()  # all those of its board

    @property
    def neighbours(self) -> Neighbours:
        def beside(right: int, down: int) -> tuple[str, ...]:
            other = self._replace(column=self.column + right, row=self.row + down)
            return (other.label,) if 0 <= other.column < self.columns and 0 <= other.row < self.rows else ()

        return self.meets or Neighbours(beside(-1, 0), beside(0, -1), beside(1, 0), beside(0, 1))

    @property
    def shown(self) -> Rect:
        """Its window without its flaps."""
        (x, y, width, height), (_, _, right, below) = self.window, self.neighbours
        return Rect(x, y, width - OVERLAP * bool(right), height - OVERLAP * bool(below))

    @property
    def label(self) -> str:
        """Columns are lettered and rows numbered, as in a spreadsheet."""
        return f"{column_letters(self.column + 1)}{self.row + 1}"


@dataclass(frozen=True, slots=True, eq=False)
class Cutout:
    """What comes off the sheet in one piece: a whole piece, a part of a board or a die's sticker."""

    piece: Piece
    dieline: Dieline
    stock: str
    front: Group
    back: Group | None = None
    part: Part | None = None
    face: str = ""


Filled = tuple[Forme, tuple[Cutout, ...]]  # a sheet before it has a number


class Placement(NamedTuple):
    cutout: Cutout
    slot: Slot


@dataclass(frozen=True, eq=False)
class Sheet:
    number: int
    stock: str
    forme: Forme
    cutouts: tuple[Cutout, ...]  # one for each slot

    @property
    def placements(self) -> tuple[Placement, ...]:
        return tuple(Placement(*pair) for pair in zip(self.cutouts, self.forme.slots, strict=True))

    @cached_property
    def has_backs(self) -> bool:
        return any(cutout.back for cutout in self.cutouts)

    @property
    def is_mounted(self) -> bool:
        """Whether it is printed on paper and glued to its stock, which no printer feeds."""
        return is_board(self.stock) and not self.forme.precut

    @property
    def fold(self) -> Line | None:
        return self.forme.fold

    @property
    def components(self) -> list[str]:
        return list(dict.fromkeys(cutout.piece.component for cutout in self.cutouts))


@dataclass(frozen=True, eq=False)
class Plan:
    options: PrintOptions
    sheets: tuple[Sheet, ...]
    warnings: tuple[Problem, ...] = ()
    saving: int = 0  # the sheets that tight packing would save, at least, where large decks have their own

    @property
    def bleed(self) -> float:
        """The least on any piece."""
        formes = {sheet.forme for sheet in self.sheets}
        return min((slot.bleed for forme in formes for slot in forme.slots), default=self.options.bleed or 0.0)

    @cached_property
    def stocks(self) -> dict[str, list[Sheet]]:
        return group_by(self.sheets, lambda sheet: sheet.stock)

    @cached_property
    def two_sided(self) -> bool:
        return any(map(self.is_two_sided, self.sheets))

    def is_two_sided(self, sheet: Sheet) -> bool:
        return self.options.layout in ("duplex", "manual") and sheet.has_backs and not sheet.is_mounted

    def is_paired(self, sheet: Sheet) -> bool:
        """Whether its backs are printed apart, to be glued on. In any layout, board goes between fronts and backs."""
        return sheet.has_backs and (self.options.layout == "glue" or sheet.is_mounted)

    def fed(self, sheets: Iterable[Sheet]) -> int:
        """How many go through the printer for these."""
        return sum(1 + self.is_paired(sheet) for sheet in sheets)

    def has_back_page(self, sheet: Sheet) -> bool:
        """On two-sided sheets even an empty one is printed, so that the order never slips."""
        return self.two_sided or self.is_paired(sheet)

    def marked_sides(self, sheet: Sheet) -> tuple[Side, ...]:
        """The sides that carry its cut marks. A sheet with nothing on its back has them on its front."""
        return _MARKED[self.options.marks_on if sheet.has_backs else "fronts"]

    @cached_property
    def files(self) -> dict[str, list[tuple[Sheet, Side]]]:
        """The pages of each file, by the suffix of its name."""
        firsts: list[tuple[Sheet, Side]] = []  # on each sheet that goes through the printer
        seconds: list[tuple[Sheet, Side]] = []  # and behind it
        for sheet in self.sheets:
            if self.is_paired(sheet):
                firsts += [(sheet, "front"), (sheet, "back")]
                seconds += [(sheet, "blank"), (sheet, "blank")]
            else:
                firsts.append((sheet, "both" if sheet.fold else "front"))
                seconds.append((sheet, "back"))
        if not self.two_sided:
            return {"": firsts} if firsts else {}
        if self.options.layout == "manual":
            # A face-up tray leaves the last sheet on top, and so it is fed first.
            return {"-fronts": firsts, "-backs": seconds[::-1] if self.options.tray == "face-up" else seconds}
        return {"": [page for both in zip(firsts, seconds, strict=True) for page in both]}

    def pages(self, sheets: Iterable[Sheet]) -> dict[str, list[int]]:
        """The numbers of the pages that show these sheets, in each file."""
        wanted = set(sheets)
        return {
            suffix: [number for number, (sheet, _) in enumerate(pages, 1) if sheet in wanted]
            for suffix, pages in self.files.items()
        }

    def as_json(self, name: str = "") -> list[dict[str, object]]:
        """Every placement. Boxes are trims, in millimetres from the page's top left, before any printer's offset.
        A file goes by how its name ends, which for a pad is all of its `name`."""
        pages = {
            (sheet, side): {"file": name + suffix, "page": number}
            for suffix, file in self.files.items()
            for number, (sheet, shown) in enumerate(file, 1)
            for side in (("front", "back") if shown == "both" else (shown,))
        }
        places = {forme: [_places(s, forme) for s in forme.slots] for forme in {s.forme for s in self.sheets}}
        return [
            {
                "component": cutout.piece.component,
                "id": cutout.piece.id,
                **(_part_json(cutout.part) if cutout.part else {}),
                **({"face": cutout.face} if cutout.face else {}),
                "sheet": sheet.number,
                "stock": sheet.stock,
                **front,
                "front": pages[sheet, "front"],
                "back": {**pages[sheet, "back"], **back} if cutout.back else None,
            }
            for sheet in self.sheets
            for cutout, (front, back) in zip(sheet.cutouts, places[sheet.forme], strict=True)
        ]


def _part_json(part: Part) -> dict[str, object]:
    return {"part": part.label, "window": [round(length, 3) for length in part.window]}


def _places(slot: Slot, forme: Forme) -> tuple[dict[str, float], dict[str, float]]:
    def place(box: Rect, matrix: Matrix) -> dict[str, float]:
        turn = round(math.degrees(math.atan2(matrix.b, matrix.a))) % 360
        return {"x": round(box.x, 3) + 0.0, "y": round(box.y, 3) + 0.0, "rotation": turn}

    box, bleed = slot.box, 0.0 if slot.shared else slot.bleed
    size = {"width": round(box.width, 3), "height": round(box.height, 3), "bleed": round(bleed, 3)}
    return place(box, slot.matrix) | size, place(box.moved(forme.reflection), behind(slot, forme.reflection))
