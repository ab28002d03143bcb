"""How the user wants a game printed."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Literal, get_args

from cutsheet.diagnostics import error, quoted, suggest
from cutsheet.impose.paper import Paper, default_paper
from cutsheet.piece import MAX_BLEED

Layout = Literal["duplex", "manual", "fold", "glue", "fronts"]
Flip = Literal["long", "short"]
Tray = Literal["face-down", "face-up"]
Hexes = Literal["straight", "honeycomb"]
Dice = Literal["nets", "stickers"]

LAYOUTS: tuple[Layout, ...] = get_args(Layout)
FLIPS: tuple[Flip, ...] = get_args(Flip)
TRAYS: tuple[Tray, ...] = get_args(Tray)
HEXES: tuple[Hexes, ...] = get_args(Hexes)
DICE: tuple[Dice, ...] = get_args(Dice)

_CHOICES = {"layout": LAYOUTS, "flip": FLIPS, "tray": TRAYS, "hexes": HEXES, "dice": DICE}


@dataclass(frozen=True, slots=True, kw_only=True)
class PrintOptions:
    """Lengths are millimetres. `rotation` and then `offset` move the back pages of sheets printed on both sides."""

    paper: Paper = field(default_factory=default_paper)
    layout: Layout = "duplex"
    flip: Flip = "long"
    bleed: float | None = None  # None takes the most that costs no paper
    margin: float = 6.0  # no cut line lies this near the paper's edge
    offset: tuple[float, float] = (0.0, 0.0)  # right and down, as seen on the back page
    rotation: float = 0.0  # degrees clockwise about the back page's centre
    copies: int = 1
    hexes: Hexes = "straight"
    dice: Dice = "nets"
    sticker_size: float = 16.0
    tray: Tray = "face-down"  # how sheets come out of the printer
    registration: bool = False  # marks for a Silhouette cutter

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

    def as_json(self) -> dict[str, object]:
        return {**asdict(self), "paper": self.paper.name, "offset": list(self.offset)}


def _within(what: str, value: float, least: float, most: float, unit: str) -> None:
    if not least <= value <= most:
        raise error(f"{what} cannot be {value:g}{unit}", remedy=f"keep it between {least:g}{unit} and {most:g}{unit}")
