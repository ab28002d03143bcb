"""The facts about a plan that the guide and the summary report: its pieces, stocks and handwork."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cached_property

from cutsheet.impose.cut_marks import needs_margin
from cutsheet.impose.imposition import Part, Plan, Sheet
from cutsheet.piece import Piece, PieceKind
from cutsheet.units import format_mm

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

    @cached_property
    def components(self) -> dict[str, list[Piece]]:
        components: dict[str, list[Piece]] = defaultdict(list)
        for piece in self.pieces:
            components[piece.component].append(piece)
        return components

    @cached_property
    def cutting(self) -> frozenset[str]:
        return frozenset().union(*(sheet.cutting for sheet in {s.forme: s for s in self.plan.sheets}.values()))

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
            if is_board(stock) and (self.options.layout == "glue" or not any(sheet.has_backs for sheet in sheets))
        }

    @cached_property
    def marked_in_margin(self) -> list[Sheet]:
        """Sheets that a printer with a wide unprintable edge would leave short of cut marks."""
        formes = set(filter(needs_margin, {sheet.forme for sheet in self.plan.sheets}))
        return [sheet for sheet in self.plan.sheets if sheet.forme in formes]

    @property
    def safer_margin(self) -> str:
        """The option that brings those marks in."""
        return f"--margin {format_mm(self.options.margin + _ROOM_FOR_MARKS)}"

    def printed_on(self, stock: str) -> str:
        """What goes through the printer for this stock."""
        return "paper" if stock in self.mounted else "cardstock" if is_board(stock) else stock

    def fed(self, stock: str) -> int:
        """How many sheets go through the printer for this stock."""
        return len(self.plan.stocks[stock]) + sum(sheet.stock == stock for sheet in self.paired)

    def nets(self, kind: PieceKind) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind is kind and piece not in self.stickered]

    def copies(self, *pieces: Piece) -> int:
        return sum(piece.count for piece in pieces) * self.options.copies

    def sheets(self, *pieces: Piece) -> list[Sheet]:
        return list(dict.fromkeys(sheet for piece in pieces for sheet in self.sheets_of[piece]))
