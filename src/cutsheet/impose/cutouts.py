"""What each piece is cut out as: itself, stickers for a blank die, or the parts of a board."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from cutsheet.core.diagnostics import GameError, Problem, error, format_list
from cutsheet.core.geometry import Rect, scale
from cutsheet.core.piece import Face, Piece
from cutsheet.core.scene import Group
from cutsheet.core.units import format_mm
from cutsheet.impose.blocks import LEAST_BLEED, Batch
from cutsheet.impose.dieline import CAPTION, Dieline
from cutsheet.impose.imposition import OVERLAP, Cutout, Part
from cutsheet.impose.lattice import SLACK
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.paper import PAPERS
from cutsheet.impose.printable_area import PrintableArea, flat_area, folded_areas

STICKER_STOCK = "label paper"
_MOST_PARTS = 400
_MOST_BOX_SHEETS = 50  # that the rectangle round one net would cover
_SMALLEST_ROOM = 3 * (OVERLAP + CAPTION)
_SHORTEST_SHARE = 0.3  # of what a sheet could hold: a break nearer than that is not worth a part of its own


def cutouts(piece: Piece, options: PrintOptions) -> list[Cutout]:
    if piece.kind.rolls and options.dice == "stickers" and piece.faces:
        return [_sticker(piece, face, options.sticker_size) for face in piece.faces]
    back = None if options.layout == "fronts" else piece.back
    return [Cutout(piece, Dieline(piece.outline, None, piece.folds, piece.slits), piece.stock, piece.front, back)]


def _sticker(piece: Piece, face: Face, size: float) -> Cutout:
    """The face, scaled so that its longer side is `size`."""
    by = size / max(face.outline.width, face.outline.height)
    return Cutout(
        piece, Dieline(face.outline.scaled(by)), STICKER_STOCK, Group((face.scene,), scale(by)), face=face.name
    )


def whole_or_split(
    cutout: Cutout, areas: Sequence[PrintableArea], options: PrintOptions
) -> tuple[PrintableArea, list[Cutout]]:
    """The first area that holds the cutout whole; for a board that none holds, its parts."""
    for area in areas:
        if _fits(cutout.dieline, area, options):
            return area, [cutout]
    piece, area = cutout.piece, areas[0]
    if piece.kind.is_packaging and (split := _box_parts(cutout, area, options)):
        return area, split
    as_part = Dieline(piece.outline, window=piece.outline.box())
    sizes = [_usable(as_part, choice, options) for choice in (*area.banded(), area)]
    ways = [_board_parts(piece, *size[2:]) for size in sizes if piece.kind.splits and min(size[2:]) >= _SMALLEST_ROOM]
    if not ways:
        raise GameError(_too_large(cutout, areas, options))
    parts = min(ways, key=len)
    return area, [replace(cutout, dieline=replace(cutout.dieline, window=part.window), part=part) for part in parts]


def _box_parts(cutout: Cutout, area: PrintableArea, options: PrintOptions) -> list[Cutout]:
    """None if the paper is too small for so large a box, or for the room that its folds leave."""
    from cutsheet.impose.net_parts import net_parts

    piece, room, whole = cutout.piece, _usable(cutout.dieline, area, options), cutout.dieline.box
    if min(room[2:]) < _SMALLEST_ROOM or whole.width * whole.height > _MOST_BOX_SHEETS * room.width * room.height:
        return []
    batch = least_batch(cutout.dieline, 2 if piece.kind.has_separate_lid else 1, options)  # two trays share sheets
    return [replace(cutout, dieline=dieline, part=part) for part, dieline in net_parts(batch, piece.kept_whole, area)]


def least_batch(dieline: Dieline, count: int, options: PrintOptions) -> Batch:
    """A batch with the least bleed that the options allow."""
    return Batch(dieline, count, LEAST_BLEED if options.bleed is None else options.bleed, options.hexes == "honeycomb")


def _usable(dieline: Dieline, area: PrintableArea, options: PrintOptions) -> Rect:
    return least_batch(dieline, 1, options).usable(area.cuts, area.ink)


def _fits(dieline: Dieline, area: PrintableArea, options: PrintOptions) -> bool:
    return goes_in(dieline.footprint, _usable(dieline, area, options))


def goes_in(box: Rect, room: Rect, slack: float = SLACK) -> bool:
    """Upright or turned."""
    return all(side <= most + slack for side, most in zip(sorted(box[2:]), sorted(room[2:]), strict=True))


def _too_large(cutout: Cutout, areas: Sequence[PrintableArea], options: PrintOptions) -> Problem:
    piece, dieline, folded = cutout.piece, cutout.dieline, bool(areas[0].fold)
    whole = "net" if piece.faces else piece.kind.name
    what, when = "sticker" if cutout.face else whole, " when folded" if folded else ""
    holds = format_list(dict.fromkeys(_size(_usable(dieline, area, options)) for area in areas), "or")
    message = (
        f"{piece.component}: a {what} of {_size(dieline.box)} does not fit on {options.paper.title}, which holds"
        f" {holds} with a margin of {format_mm(options.margin)}{when}"
    )
    remedies = [f"use {flag}" for flag in _flags_that_fit(dieline, options, folded)]
    if piece.kind.rolls and not cutout.face:
        remedies.append("use --dice stickers")
    on_page = remedies.copy()
    if piece.kind.flat and not piece.kind.splits:
        remedies.append("give it `kind: board`, which is split over sheets")
        on_page.append("add a board in its place, which is split over sheets")
    remedy, other = (", or ".join([*ways, "make it smaller"]) for ways in (remedies, on_page))
    return Problem(message, piece.pos, remedy, on_page=other)


def _flags_that_fit(dieline: Dieline, options: PrintOptions, folded: bool) -> list[str]:
    def fits(other: PrintOptions) -> bool:
        areas = folded_areas(other) if folded and other.layout == "fold" else (flat_area(other),)
        return any(_fits(dieline, area, other) for area in areas)

    choice = () if options.stock_sheet else PAPERS.values()  # pre-cut stock has its own paper
    roomy = [paper for paper in choice if paper.widest_margin >= options.margin and paper.name != "a4-letter"]
    papers = [paper.name for paper in roomy if fits(replace(options, paper=paper))][:3]  # the smallest
    narrower = [halves / 2 for halves in range(math.ceil(2 * options.margin) - 1, 5, -1)]  # down to 3mm
    margins = [margin for margin in narrower if fits(replace(options, margin=margin))]
    flags = [f"--paper {format_list(papers, 'or')}"] if papers else []
    flags += [f"--margin {format_mm(margin)}" for margin in margins[:1]]
    if folded and fits(replace(options, layout="glue")):
        flags.append("--layout glue")
    if (options.bleed or 0) > LEAST_BLEED and fits(replace(options, bleed=LEAST_BLEED)):
        flags.append(f"--bleed {format_mm(LEAST_BLEED)}")
    return flags


def _size(box: Rect) -> str:
    return f"{max(0.0, round(box.width, 1)):g} x {max(0.0, round(box.height, 1)):g}mm"


def _board_parts(piece: Piece, width: float, height: float) -> list[Part]:
    """The fewest overlapping parts whose footprints fit in `width` by `height`, either way round."""
    outline = piece.outline
    ways = []
    for across, down in ((width, height), (height, width)):
        xs = _joins(outline.width, across, piece.breaks[0])
        ys = _joins(outline.height, down, piece.breaks[1])
        if (count := (len(xs) - 1) * (len(ys) - 1)) > _MOST_PARTS:
            message = (
                f"{piece.component}: this board would be split into {count:,} parts, and {_MOST_PARTS} is the most"
            )
            raise error(message, piece.pos, "check its size, or use larger paper")
        parts = [part for part in _between_joins(xs, ys) if _needed(piece, part, xs, ys)]
        forced = len({*xs[1:-1]} - {*piece.breaks[0]}) + len({*ys[1:-1]} - {*piece.breaks[1]})
        ways.append((len(parts), forced, parts))
    return min(ways, key=lambda way: way[:2])[2]


def _joins(length: float, room: float, breaks: Sequence[float]) -> list[float]:
    """Where each part starts, and the last one ends. Joins fall on breaks where they can, and as evenly as they can."""

    def reach(start: float) -> float:
        return start + room - (CAPTION if start else 0.0)

    def breaks_after(start: float) -> list[float]:
        last = min(reach(start), length) - OVERLAP
        return [at for at in breaks if start + _SHORTEST_SHARE * room <= at <= last + SLACK]

    @cache
    def parts_from(start: float) -> int:
        parts = 1
        while reach(start) + SLACK < length:
            start, parts = max(breaks_after(start), default=reach(start) - OVERLAP), parts + 1
        return parts

    joins = [0.0]
    while (parts := parts_from(start := joins[-1])) > 1:
        furthest = reach(start) - OVERLAP
        even = min(start + (length - start) / parts, furthest)
        choices = [at for at in breaks_after(start) or (even, furthest) if parts_from(at) < parts]
        joins.append(min(choices, key=lambda at: abs(at - even)))
    return [*joins, length]


def _between_joins(xs: Sequence[float], ys: Sequence[float]) -> list[Part]:
    columns, rows = len(xs) - 1, len(ys) - 1
    return [
        Part(column, row, columns, rows, Rect(x, y, min(right + OVERLAP, xs[-1]) - x, min(low + OVERLAP, ys[-1]) - y))
        for row, (y, low) in enumerate(pairwise(ys))
        for column, (x, right) in enumerate(pairwise(xs))
    ]


def _needed(piece: Piece, part: Part, xs: Sequence[float], ys: Sequence[float]) -> bool:
    """A round board has nothing in its corners, nor a ring in its middle."""
    x, y = part.window[:2]
    shown = Rect(x, y, xs[part.column + 1] - x, ys[part.row + 1] - y)
    return piece.outline.rectangular or bool(Dieline(piece.outline, shown).line())
