"""The facts about a plan that the guide and the summary report: its pieces, stocks and handwork."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from cutsheet.core.piece import Assembly, Piece
from cutsheet.core.units import format_mm
from cutsheet.impose.cut_marks import needs_margin
from cutsheet.impose.forme import Forme
from cutsheet.impose.imposition import Part, Plan, Sheet

_BOARD = re.compile(r"(card|chip|gr[ae]y|foam|mat|mount) ?board", re.IGNORECASE)
_ROOM_FOR_MARKS = 2.0  # millimetres more of margin, which bring the ends of every cut within the old one


def is_board(stock: str) -> bool:
    """Whether it is too thick for a printer."""
    return bool(_BOARD.search(stock))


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

    @cached_property
    def pieces(self) -> list[Piece]:
        return list(self.sheets_of)

    @property
    def cards(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind.held_in_hand]

    @cached_property
    def formes(self) -> Counter[Forme]:
        """How many sheets each has."""
        return Counter(sheet.forme for sheet in self.plan.sheets)

    @cached_property
    def ruler_cuts(self) -> int:
        return sum(forme.cutting.ruler_cuts * sheets for forme, sheets in self.formes.items())

    @cached_property
    def scissor_pieces(self) -> int:
        return sum(len(forme.outlined) * sheets for forme, sheets in self.formes.items())

    @cached_property
    def one_sided(self) -> list[Sheet]:
        return [sheet for sheet in self.plan.sheets if not sheet.has_backs]

    @cached_property
    def assemblies(self) -> dict[Assembly, list[Piece]]:
        """The pieces that are folded up and glued, by how."""
        found: dict[Assembly, list[Piece]] = defaultdict(list)
        for piece in self.pieces:
            if piece.assembly and piece not in self.stickered:
                found[piece.assembly].append(piece)
        return found

    @cached_property
    def folded(self) -> list[Sheet]:
        return [sheet for sheet in self.plan.sheets if sheet.fold]

    @cached_property
    def paired(self) -> list[Sheet]:
        """Sheets whose backs are printed apart, to be glued on."""
        return [sheet for sheet in self.plan.sheets if self.options.layout == "glue" and sheet.has_backs]

    @cached_property
    def mounted(self) -> dict[str, list[Sheet]]:
        """By stock, the sheets to print on paper and glue to board. Backs that share their sheet rule that out."""
        return {
            stock: sheets
            for stock, sheets in self.plan.stocks.items()
            if is_board(stock)
            and not sheets[0].forme.precut
            and (self.options.layout == "glue" or not any(sheet.has_backs for sheet in sheets))
        }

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
        if self.plan.stocks[stock][0].forme.precut:
            return stock
        if stock in self.mounted:
            return "paper"
        return "cardstock" if is_board(stock) else stock

    def fed(self, stock: str) -> int:
        """How many sheets go through the printer for this stock."""
        return len(self.plan.stocks[stock]) + sum(sheet.stock == stock for sheet in self.paired)

    def printed_pages(self, sheets: Iterable[Sheet]) -> dict[str, list[int]]:
        """The pages that these sheets need of each file, by its suffix. A blank back is not needed."""
        wanted = set(sheets)
        found = {
            suffix: [n for n, (s, side) in enumerate(pages, 1) if s in wanted and (s.has_backs or side != "back")]
            for suffix, pages in self.plan.files.items()
        }
        return {suffix: numbers for suffix, numbers in found.items() if numbers}

    def copies(self, *pieces: Piece) -> int:
        return sum(piece.count for piece in pieces) * self.options.copies

    def sheets(self, *pieces: Piece) -> list[Sheet]:
        return list(dict.fromkeys(sheet for piece in pieces for sheet in self.sheets_of[piece]))
