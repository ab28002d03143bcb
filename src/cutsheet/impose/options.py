"""How the user wants a game printed."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from cutsheet.core.diagnostics import error, quoted, suggest
from cutsheet.core.piece import MAX_BLEED
from cutsheet.impose.paper import Paper, default_paper

if TYPE_CHECKING:
    from cutsheet.impose.stock_sheet import StockSheet

Layout = Literal["duplex", "manual", "fold", "glue", "fronts"]
Flip = Literal["long", "short"]
Tray = Literal["face-down", "face-up"]
Hexes = Literal["straight", "honeycomb"]
Dice = Literal["nets", "stickers"]
Pack = Literal["easy", "tight"]
Marks = Literal["ends", "lines", "outlines", "none"]
MarksOn = Literal["fronts", "backs", "both"]

LAYOUTS: tuple[Layout, ...] = get_args(Layout)
FLIPS: tuple[Flip, ...] = get_args(Flip)
TRAYS: tuple[Tray, ...] = get_args(Tray)
HEXES: tuple[Hexes, ...] = get_args(Hexes)
DICE: tuple[Dice, ...] = get_args(Dice)

_CHOICES: dict[str, tuple[str, ...]] = {"layout": LAYOUTS, "flip": FLIPS, "tray": TRAYS, "hexes": HEXES, "dice": DICE}
_CHOICES |= {"pack": get_args(Pack), "marks": get_args(Marks), "marks_on": get_args(MarksOn)}


class Marking(NamedTuple):
    """How cuts are marked. A `gap` or a `length` of None is chosen to suit the sheet."""

    style: Marks = "ends"
    gap: float | None = None  # from a piece to the start of a mark
    length: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class PrintOptions:
    """Lengths are millimetres. `rotation` and then `offset` move the back pages of sheets printed on both sides."""

    paper: Paper = field(default_factory=default_paper)
    layout: Layout = "duplex"
    flip: Flip = "long"
    bleed: float | None = None  # None takes the most that costs no paper
    margin: float = 6.0  # no cut line lies this near the paper's edge
    unprintable: float | None = None  # the width of the edge that the printer leaves blank, if it has been measured
    offset: tuple[float, float] = (0.0, 0.0)  # right and down, as seen on the back page
    rotation: float = 0.0  # degrees clockwise about the back page's centre
    copies: int = 1
    hexes: Hexes = "straight"
    dice: Dice = "nets"
    sticker_size: float = 16.0
    tray: Tray = "face-down"  # how sheets come out of the printer
    registration: bool = False  # marks for a Silhouette cutter
    cut_files: bool = False
    pack: Pack = "easy"
    marks: Marks = "ends"
    marks_on: MarksOn = "fronts"
    mark_gap: float | None = None
    mark_length: float | None = None
    slots: Literal["auto", "fixed"] | StockSheet = "auto"

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise error(f"unknown {name} {quoted(value)}", remedy=suggest(str(value), choices, "choices"))
        _within("the bleed", self.bleed or 0.0, 0, MAX_BLEED, "mm")
        _within("the margin", self.margin, 0, self.paper.width / 2 - 10, "mm")
        for distance in self.offset:
            _within("the offset", distance, -25, 25, "mm")
        _within("the rotation", self.rotation, -5, 5, " degrees")
        _within("the number of copies", self.copies, 1, 1000, "")
        _within("the sticker size", self.sticker_size, 4, 100, "mm")
        _within("the gap before a mark", self.mark_gap or 0.0, 0, 10, "mm")
        _within("the length of a mark", 1.0 if self.mark_length is None else self.mark_length, 1, 100, "mm")
        if self.marks != "ends" and (self.mark_gap, self.mark_length) != (None, None):
            message = f"--marks {self.marks} has no gap or length to set"
            raise error(message, remedy="use --marks ends, or leave out --mark-gap and --mark-length")
        if self.stock_sheet:
            self._check_stock_sheet(self.stock_sheet)

    def _check_stock_sheet(self, stock: StockSheet) -> None:
        if (self.paper.width, self.paper.height) != (stock.paper.width, stock.paper.height):
            message = f"these slots are on {stock.paper.title}, but the paper is {self.paper.title}"
            raise error(message, stock.pos, f"print them on --paper {stock.paper.name}")
        if self.layout == "fold":
            raise error("stock that is already cut cannot be folded", stock.pos, "choose another --layout")
        if self.registration:
            raise error("stock that is already cut needs no cutter", stock.pos, "leave out --registration")

    @property
    def marking(self) -> Marking:
        return Marking(self.marks, self.mark_gap, self.mark_length)

    @property
    def stock_sheet(self) -> StockSheet | None:
        return None if isinstance(self.slots, str) else self.slots

    @property
    def by_machine(self) -> bool:
        """Whether cut files are written, for a machine to cut and score from."""
        return self.cut_files or self.registration

    def as_json(self) -> dict[str, object]:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        slots = self.stock_sheet.pos.file.name if self.stock_sheet else self.slots
        return values | {"paper": self.paper.name, "offset": list(self.offset), "slots": slots}


def _within(what: str, value: float, least: float, most: float, unit: str) -> None:
    if not least <= value <= most:
        raise error(f"{what} cannot be {value:g}{unit}", remedy=f"keep it between {least:g}{unit} and {most:g}{unit}")
