"""How the user wants a game printed. Each print option is declared here, once.

The command line, the keywords of `cutsheet.build`, a release's keys, the manifest, the print record, the editor's form
and the reference are all made from `OPTIONS`. `--help` imports this, so it imports no stage.
"""

# ruff: noqa: RUF009 - the options are descriptors, and not shared defaults

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from cutsheet.core.diagnostics import error
from cutsheet.core.units import MAX_BLEED
from cutsheet.impose.option_types import (
    MAX_OFFSET,
    Count,
    Distance,
    Flip,
    OneOf,
    Option,
    PaperSize,
    Shift,
    Slots,
    Switch,
    check_within,
    wrong_usage,
)

if TYPE_CHECKING:
    from cutsheet.impose.stock_sheet import StockSheet

Marks = Literal["ends", "lines", "outlines", "none"]


class Marking(NamedTuple):
    """How cuts are marked. A `gap` or a `length` of None is chosen to suit the sheet."""

    style: Marks = "ends"
    gap: float | None = None  # from a piece to the start of a mark
    length: float | None = None


class Printer(NamedTuple):
    """What was measured of a printer. Its `defaults` stand in for options that are not given."""

    name: str = ""
    rotation: float = 0.0  # of back pages, before their offset: degrees clockwise about the centre
    unprintable: float | None = None  # the width of the edge that it leaves blank
    defaults: Mapping[str, object] = {}


class PrinterName(Option[str, Printer]):
    metavar = "NAME"

    def parse(self, given: str) -> Printer:
        if isinstance(given, Printer):
            return given
        from cutsheet.impose.printers import find_profile

        if (profile := find_profile(str(given))) is None:
            return Printer(given)
        defaults = {"offset": profile.offset, "margin": profile.margin, "flip": profile.flip}
        return Printer(given, profile.rotation, profile.unprintable, defaults)

    def stored(self, value: Printer) -> object:
        return value.name


@dataclass(frozen=True, kw_only=True, eq=False)
class PrintOptions:
    """Made from values as users give them. A wrong one raises `OptionError`. Lengths are read back in millimetres."""

    paper: PaperSize = PaperSize(
        "a4, letter, a4-letter (fits both), legal, tabloid, a0 to a6, or 200x300mm.",
        otherwise="by locale",
        usual=True,
        kept="always",
        in_file_names=True,
    )
    layout: OneOf[Literal["duplex", "manual", "fold", "glue", "fronts"]] = OneOf(
        "How backs get behind their fronts: by a two-sided printer, by feeding the sheets twice, by folding, or by"
        " gluing. `fronts` prints no backs.",
        usual=True,
        kept="always",
        in_release=True,
    )
    flip: OneOf[Flip] = OneOf("The edge that paper turns on.", kept="if given", kept_with="printer")
    bleed: Distance[float | None] = Distance(
        "How far art runs on past each cut.",
        otherwise="1.5mm, or more if it fits",
        limits=(0, MAX_BLEED),
        in_release=True,
    )
    margin: Distance[float] = Distance(
        "Keep pieces this far from the paper's edge.", 6.0, kept="if given", kept_with="printer", in_release=True
    )
    offset: Shift = Shift(
        "Move backs right and down, as seen on the back page.",
        (0.0, 0.0),
        limits=(-MAX_OFFSET, MAX_OFFSET),
        kept="if given",
        kept_with="printer",
    )
    printer: PrinterName = PrinterName(
        "Correct for a printer that `calibrate` has measured, or for `none`.", Printer(), kept="if given"
    )
    ink: OneOf[Literal["full", "low"]] = OneOf("`low` makes a prototype with little ink.", usual=True, kept="always")
    copies: Count = Count("Print N copies of the game.", 1, label="number of copies", limits=(1, 1000))
    pack: OneOf[Literal["easy", "tight"]] = OneOf(
        "`easy` is quick to cut: it gives each large deck its own sheets, and may take one more of each stock. "
        "`tight` takes the fewest sheets.",
        in_release=True,
    )
    marks: OneOf[Marks] = OneOf(
        "Mark only the ends of each cut, draw its whole line, or outline each piece.", in_release=True
    )
    marks_on: OneOf[Literal["fronts", "backs", "both"]] = OneOf(
        "Print the marks on the side that you will cut from.", label="marked side", in_release=True
    )
    mark_gap: Distance[float | None] = Distance(
        "The space between a piece and its marks.", otherwise="0.3mm", limits=(0, 10)
    )
    mark_length: Distance[float | None] = Distance("The length of each mark.", otherwise="bleed + 6mm", limits=(1, 100))
    slots: Slots = Slots(
        "`fixed` puts pieces in the same places on every sheet. A YAML file describes perforated or label stock.",
        "auto",
        kept="if given",
        kept_with="paper",
    )
    hexes: OneOf[Literal["straight", "honeycomb"]] = OneOf(
        "Lay hexes in rows for a knife and ruler, or close together for scissors or a machine.", in_release=True
    )
    dice: OneOf[Literal["nets", "stickers"]] = OneOf(
        "Paper dice, or stickers for blank ones.", kept="if given", in_release=True
    )
    sticker_size: Distance[float] = Distance(
        "The longer side of each sticker.", 16.0, limits=(4, 100), kept="if given", kept_with="dice"
    )
    tray: OneOf[Literal["face-down", "face-up"]] = OneOf(
        "How pages come out of the printer, for --layout manual.", kept="if given", kept_with="printer"
    )
    registration: Switch = Switch("Add registration marks for a Silhouette cutter, and write cut files.", False)
    cut_files: Switch = Switch("Also write each sheet's cuts and folds, as SVG and DXF.", False, build_only=True)

    @wrong_usage()
    def __post_init__(self) -> None:
        """Checks the options against each other."""
        check_within("margin", self.margin, 0, self.paper.widest_margin)
        if self.marks != "ends" and (self.mark_gap, self.mark_length) != (None, None):
            message = f"--marks {self.marks} has no gap or length to set"
            raise error(message, remedy="use --marks ends, or leave out --mark-gap and --mark-length")
        if not (stock := self.stock_sheet):
            return
        if (self.paper.width, self.paper.height) != (stock.paper.width, stock.paper.height):
            message = f"these slots are on {stock.paper.title}, but the paper is {self.paper.title}"
            raise error(message, stock.pos, f"print them on --paper {stock.paper.name}")
        if self.layout == "fold":
            raise error("stock that is already cut cannot be folded", stock.pos, "choose another --layout")
        if self.registration:
            raise error("stock that is already cut needs no cutter", stock.pos, "leave out --registration")

    @cached_property
    def given(self) -> dict[str, Any]:
        """What the user has said, parsed. As keywords, these make the same options without reading any file again."""
        return {name: vars(self)[name] for name in OPTIONS if vars(self)[name] is not None}

    @cached_property
    def values(self) -> dict[str, Any]:
        """Every option: as it was given, else as the printer or the pre-cut stock has it, else its default."""
        from cutsheet.impose.paper import default_paper

        values: dict[str, Any] = {name: option.default for name, option in OPTIONS.items()}
        values |= {**self.given.get("printer", Printer()).defaults, **self.given}
        if "paper" not in self.given:
            values["paper"] = default_paper() if isinstance(values["slots"], str) else values["slots"].paper
        return values

    @property
    def marking(self) -> Marking:
        return Marking(self.marks, self.mark_gap, self.mark_length)

    @property
    def stock_sheet(self) -> "StockSheet | None":
        return None if isinstance(self.slots, str) else self.slots

    @property
    def by_machine(self) -> bool:
        """Whether cut files are written, for a machine to cut and score from."""
        return self.cut_files or self.registration

    @property
    def file_tag(self) -> str:
        """What follows the game's name in the names of a build's files."""
        return "-".join(str(self.stored(name)) for name, option in OPTIONS.items() if option.in_file_names)

    def stored(self, name: str) -> object:
        return OPTIONS[name].stored(self.values[name])

    def as_json(self) -> dict[str, object]:
        """As a manifest has them. Only a build adds the printer's name, as a release is for no one printer."""
        stored = {name: self.stored(name) for name in OPTIONS if name != "printer"}
        measured = {"unprintable": self.printer.unprintable, "rotation": self.printer.rotation}
        return {**dict.fromkeys(_MANIFEST_ORDER.split()), **stored, **measured}


# Stored files keep the order of keys that they were released with. A new option needs no place here: it comes last.
_MANIFEST_ORDER = """paper layout flip bleed margin unprintable offset rotation copies hexes dice sticker_size tray
    registration cut_files pack marks marks_on mark_gap mark_length slots ink"""
_RECORD_ORDER = "paper slots layout ink printer flip tray offset margin dice sticker_size"

OPTIONS: dict[str, Option[Any, Any]] = {
    name: option for name, option in vars(PrintOptions).items() if isinstance(option, Option)
}
KEPT = {name: OPTIONS[name] for name in (*_RECORD_ORDER.split(), *OPTIONS) if OPTIONS[name].kept != "never"}
