"""What each piece is cut out as: itself, stickers for a blank die, or the parts of a board."""

import math
from collections.abc import Sequence
from dataclasses import replace

from cutsheet.core.diagnostics import GameError, Problem, format_list
from cutsheet.core.geometry import Rect, scale
from cutsheet.core.piece import Face, Piece
from cutsheet.core.scene import Group
from cutsheet.core.units import format_mm
from cutsheet.impose.blocks import LEAST_BLEED, Batch, goes_in
from cutsheet.impose.dieline import Dieline
from cutsheet.impose.imposition import SMALLEST_ROOM, Cutout
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.paper import PAPERS
from cutsheet.impose.printable_area import PrintableArea, flat_area, folded_areas

STICKER_STOCK = "label paper"
_MOST_BOX_SHEETS = 50  # that the rectangle round one net would cover


def cutouts(piece: Piece, options: PrintOptions) -> list[Cutout]:
    if piece.kind.rolls and options.dice == "stickers" and piece.faces:
        return [_sticker(piece, face, options.sticker_size) for face in piece.faces]
    back = None if options.layout == "fronts" else piece.back
    dieline = Dieline(piece.outline, None, piece.folds, piece.slits, own_bleed=piece.bleed)
    return [Cutout(piece, dieline, piece.stock, piece.front, back)]


def _sticker(piece: Piece, face: Face, size: float) -> Cutout:
    """The face, scaled so that its longer side is `size`."""
    by = size / max(face.outline.width, face.outline.height)
    return Cutout(
        piece,
        Dieline(face.outline.scaled(by), own_bleed=piece.bleed),
        STICKER_STOCK,
        Group((face.scene,), scale(by)),
        face=face.name,
    )


def whole_or_split(
    cutout: Cutout, areas: Sequence[PrintableArea], options: PrintOptions
) -> tuple[PrintableArea, list[Cutout]]:
    """The first area that holds the cutout whole; for a board that none holds, or that has seams, its parts."""
    piece = cutout.piece
    has_seams = piece.kind.splits and any(piece.seams[:2])
    for area in areas:
        if not has_seams and _fits(cutout.dieline, area, options):
            return area, [cutout]
    if piece.kind.is_packaging and (split := _box_parts(cutout, areas[0], options)):
        return areas[0], split
    if not piece.kind.splits:
        raise GameError(_too_large(cutout, areas, options))
    return _split_board(cutout, areas, options)


def _split_board(
    cutout: Cutout, areas: Sequence[PrintableArea], options: PrintOptions
) -> tuple[PrintableArea, list[Cutout]]:
    """In the first area that holds all the parts which are to be printed."""
    from cutsheet.impose.board_parts import board_parts

    piece, misfit = cutout.piece, None
    batch = least_batch(cutout.dieline, piece.count * options.copies, options)
    for area in areas:
        parts = [
            replace(cutout, dieline=replace(cutout.dieline, window=part.window), part=part)
            for part in board_parts(piece, batch, area, cutout.back is not None)
            if part.label in piece.only_parts or not piece.only_parts
        ]
        too_large = [part for part in parts if not _fits(part.dieline, area, options)]
        if parts and not too_large:
            return area, parts
        misfit = misfit or next(iter(too_large), None)
    raise GameError(_too_large(misfit or cutout, areas, options))


def _box_parts(cutout: Cutout, area: PrintableArea, options: PrintOptions) -> list[Cutout]:
    """None if the paper is too small for so large a box, or for the room that its folds leave."""
    from cutsheet.impose.net_parts import net_parts

    piece, room, whole = cutout.piece, _usable(cutout.dieline, area, options), cutout.dieline.box
    if min(room[2:]) < SMALLEST_ROOM or whole.width * whole.height > _MOST_BOX_SHEETS * room.width * room.height:
        return []
    batch = least_batch(cutout.dieline, 2 if piece.kind.has_separate_lid else 1, options)  # two trays share sheets
    return [replace(cutout, dieline=dieline, part=part) for part, dieline in net_parts(piece, batch, area)]


def least_batch(dieline: Dieline, count: int, options: PrintOptions) -> Batch:
    """A batch with the least bleed that the options allow."""
    bleed = next(each for each in (dieline.own_bleed, options.bleed, LEAST_BLEED) if each is not None)
    return Batch(dieline, count, bleed, options.hexes == "honeycomb")


def _usable(dieline: Dieline, area: PrintableArea, options: PrintOptions) -> Rect:
    return least_batch(dieline, 1, options).usable(area.cuts, area.ink)


def _fits(dieline: Dieline, area: PrintableArea, options: PrintOptions) -> bool:
    return goes_in(dieline.footprint, _usable(dieline, area, options))


def _too_large(cutout: Cutout, areas: Sequence[PrintableArea], options: PrintOptions) -> Problem:
    piece, dieline, folded = cutout.piece, cutout.dieline, bool(areas[0].fold)
    whole = "net" if piece.faces else piece.kind.name
    what, when = "sticker" if cutout.face else whole, " when folded" if folded else ""
    holds = format_list(dict.fromkeys(_size(_usable(dieline, area, options)) for area in areas), "or")
    subject = f"a {what} of {_size(dieline.box)}"
    if cutout.part:
        subject = f"part {cutout.part.label}, which takes {_size(dieline.footprint)} with its flaps and label,"
    message = (
        f"{piece.component}: {subject} does not fit on {options.paper.title}, which holds"
        f" {holds} with a margin of {format_mm(options.margin)}{when}"
    )
    remedies = [f"use {flag}" for flag in _flags_that_fit(dieline, options, folded)]
    if cutout.part:
        remedy = ", or ".join(["move the `seams` or add one", *remedies])
        return Problem(message, piece.seams.pos or piece.pos, remedy)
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
