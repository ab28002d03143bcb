"""What the guide and the summary report of a plan: its pieces, stocks and handwork, and the phrases for them."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from cutsheet.core.messages import ENGLISH, Messages
from cutsheet.core.piece import Assembly, Piece
from cutsheet.core.units import format_mm
from cutsheet.documents.tree import Line
from cutsheet.documents.writer import Writer, plain, ranges, short
from cutsheet.impose.cut_marks import needs_margin
from cutsheet.impose.dieline import stretches
from cutsheet.impose.imposition import Part, Plan, Sheet, Side
from cutsheet.impose.lattice import SLACK
from cutsheet.impose.pages import say_which, which_board
from cutsheet.impose.paper import Paper

_ROOM_FOR_MARKS = 2.0  # millimetres more of margin, which bring the ends of every cut within the old one
_BOX_TITLE = 16  # characters, which leave room in a caption to say which tray it is
_LONG_SERIES = 8  # of every other page: so many are not listed one by one


class PrintJob:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.options = plan.options
        self.sheets_of: dict[Piece, list[Sheet]] = defaultdict(list)
        self.parts: dict[Piece, dict[str, Part]] = defaultdict(dict)  # of split pieces, by label
        self.stickered: dict[Piece, None] = {}
        for sheet in plan.sheets:
            for cutout in sheet.cutouts:
                self.sheets_of[cutout.piece].append(sheet)
                if cutout.part:
                    self.parts[cutout.piece][cutout.part.label] = cutout.part
                if cutout.face:
                    self.stickered[cutout.piece] = None

        self.pieces = list(self.sheets_of)
        self.cards = [piece for piece in self.pieces if piece.kind.held_in_hand]
        self.assemblies: dict[Assembly, list[Piece]] = defaultdict(list)  # those that are folded up and glued, by how
        for piece in self.pieces:
            if piece.assembly and piece not in self.stickered:
                self.assemblies[piece.assembly].append(piece)

        self.formes = Counter(sheet.forme for sheet in plan.sheets)  # how many sheets each has
        self.ruler_cuts = sum(forme.cutting.ruler_cuts * sheets for forme, sheets in self.formes.items())
        self.scissor_pieces = sum(len(forme.outlined) * sheets for forme, sheets in self.formes.items())
        self.one_sided = [sheet for sheet in plan.sheets if not plan.is_two_sided(sheet)]
        self.folded = [sheet for sheet in plan.sheets if sheet.fold]
        self.paired = list(filter(plan.is_paired, plan.sheets))

    @cached_property
    def mounted(self) -> dict[str, list[Sheet]]:
        """By stock, the sheets to print on paper and glue to board."""
        return {stock: sheets for stock, sheets in self.plan.stocks.items() if sheets[0].is_mounted}

    @property
    def repaired(self) -> list[Piece]:
        """Boards of which only some parts are printed."""
        return [piece for piece in self.pieces if piece.only_parts]

    @cached_property
    def backings(self) -> dict[str, list[Sheet]]:
        """Those of `mounted` that need a sheet of board each. A part with no back is joined to the others first, or
        goes on top of the old one."""
        needing = {
            stock: [sheet for sheet in sheets if sheet.has_backs or not all(c.part for c in sheet.cutouts)]
            for stock, sheets in self.mounted.items()
        }
        return {stock: sheets for stock, sheets in needing.items() if sheets}

    @cached_property
    def mounted_whole(self) -> dict[Piece, tuple[int, int]]:
        """The split pieces that are mounted once they are joined, with the size of board that each copy needs."""
        return {
            piece: (math.ceil(piece.outline.width - 0.01), math.ceil(piece.outline.height - 0.01))
            for piece in self.parts
            if piece.stock in self.mounted
            and not piece.only_parts
            and not all(sheet.has_backs for sheet in self.sheets_of[piece])
        }

    @cached_property
    def hinged(self) -> list[Piece]:
        """Flat pieces that are mounted on board, which is too thick to bend, with a fold on what is printed of them."""
        flat = (piece for piece in self.pieces if piece.stock in self.mounted and not piece.assembly)
        return [piece for piece in flat if self._prints_a_fold(piece)]

    def _prints_a_fold(self, piece: Piece) -> bool:
        """A new part's flaps do not count, but a fold along its edge does."""
        if not piece.only_parts:
            return bool(piece.folds)
        return any(stretches(piece.folds, part.shown.grown(SLACK)) for part in self.parts[piece].values())

    @cached_property
    def marked_in_margin(self) -> list[Sheet]:
        """Sheets that a printer with a wide unprintable edge would leave short of cut marks."""
        formes = set(filter(needs_margin, self.formes))
        return [sheet for sheet in self.plan.sheets if sheet.forme in formes]

    @property
    def safer_margin(self) -> str:
        """The option that brings those marks in."""
        return f"--margin {format_mm(self.options.margin + _ROOM_FOR_MARKS)}"

    def printed_on(self, stock: str) -> str:
        """What goes through the printer for this stock."""
        return "paper" if stock in self.mounted else stock

    def fed(self, stock: str) -> int:
        """How many sheets go through the printer for this stock."""
        return self.plan.fed(self.plan.stocks[stock])

    def printed_pages(self, sheets: Iterable[Sheet]) -> dict[str, list[int]]:
        """The pages that these sheets need of each file, by its suffix. A blank back is not needed."""
        wanted = set(sheets)

        def is_needed(sheet: Sheet, side: Side) -> bool:
            return sheet in wanted and side != "blank" and (sheet.has_backs or side != "back")

        found = {
            suffix: [number for number, page in enumerate(pages, 1) if is_needed(*page)]
            for suffix, pages in self.plan.files.items()
        }
        return {suffix: numbers for suffix, numbers in found.items() if numbers}

    def copies(self, *pieces: Piece) -> int:
        return sum(piece.count for piece in pieces) * self.options.copies

    def sheets(self, *pieces: Piece) -> list[Sheet]:
        return list(dict.fromkeys(sheet for piece in pieces for sheet in self.sheets_of[piece]))


@dataclass(frozen=True)
class GuideWriter(Writer):
    for_players: bool = False  # who do not have Cutsheet, and so are told of no command, option or manifest
    piece_name: Callable[[Piece], str] = attrgetter("id")

    def designer(self, name: str, /, **values: object) -> Line:
        """A sentence to add to a line, unless the guide is for players."""
        return () if self.for_players else plain(" ") + self.say(name, **values)

    def name(self, piece: Piece) -> str:
        """A lid and a base go by our own words."""
        if piece.kind.has_separate_lid:
            return say_which(piece, self.title(piece.component, _BOX_TITLE), self.messages)
        return self.piece_name(piece)

    def board(self, piece: Piece) -> str:
        own = which_board(piece, self.piece_name)
        title = self.title(piece.component, 60)
        return short(f"{title}/{own}" if own else title, 60)

    def sentences(self, *names: str, **values: object) -> Line:
        """An empty name says nothing."""
        return tuple(part for name in names if name for part in plain(" ") + self.say(name, **values))[1:]

    def sheets(self, sheets: Iterable[Sheet]) -> str:
        return sheet_names(sheets, self.messages)

    def contents(self, sheets: Iterable[Sheet]) -> str:
        return self.titles(name for sheet in sheets for name in sheet.components)

    def stock(self, stock: str) -> str:
        return short(self.messages.stock(stock), 40)

    def paper(self, paper: Paper) -> str:
        return self.messages.listed(paper.titles, "or")


def sheet_names(sheets: Iterable[Sheet], messages: Messages = ENGLISH) -> str:
    numbers = sorted({sheet.number for sheet in sheets})
    return messages("guide.sheets", count=len(numbers), numbers=ranges(numbers))


def sheets_for_rules(pages: Iterable[int]) -> int:
    """For books of so many pages, printed on both sides."""
    return sum(math.ceil(count / 2) for count in pages)


def page_ranges(numbers: Sequence[int], messages: Messages = ENGLISH) -> str:
    """Rising numbers as a print dialogue takes them: `1-4, 7`. None is left out, however many there are."""
    said, start = [], 0
    while start < len(numbers):
        first, run, series = numbers[start], _series(numbers, start, 1), _series(numbers, start, 2)
        if series > _LONG_SERIES:
            name = "guide.odd-pages" if first % 2 else "guide.even-pages"
            said.append(messages(name, pages=f"{first}-{numbers[start + series - 1]}"))
        else:
            said.append(f"{first}-{first + run - 1}" if run > 1 else str(first))
        start += series if series > _LONG_SERIES else run
    return ", ".join(said)


def _series(numbers: Sequence[int], start: int, step: int) -> int:
    """How many numbers from `start` on rise by that step."""
    end = start + 1
    while end < len(numbers) and numbers[end] == numbers[end - 1] + step:
        end += 1
    return end - start
