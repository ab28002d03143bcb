"""What each piece is cut out as: itself, stickers for a blank die, or the parts of a board."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from cutsheet.diagnostics import GameError, Problem, format_list
from cutsheet.geometry import Rect, scale
from cutsheet.impose.blank import Blank
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.paper import PAPERS
from cutsheet.impose.patterns import SLACK, Batch
from cutsheet.impose.rooms import Room, flat_room, folded_rooms
from cutsheet.impose.sheet import Cutout
from cutsheet.impose.splitting import SMALLEST_ROOM, split
from cutsheet.outline import Outline
from cutsheet.piece import Face, Piece
from cutsheet.scene import Group
from cutsheet.units import format_mm

LEAST_BLEED = 1.5  # what automatic bleed never goes under
STICKER_STOCK = "label paper"


def cutouts(piece: Piece, options: PrintOptions) -> list[Cutout]:
    if piece.kind == "die" and options.dice == "stickers" and piece.faces:
        return [_sticker(piece, face, options.sticker_size) for face in piece.faces]
    back = None if options.layout == "fronts" else piece.back
    return [Cutout(piece, Blank(piece.outline, None, piece.folds, piece.slits), piece.stock, piece.front, back)]


def _sticker(piece: Piece, face: Face, size: float) -> Cutout:
    """The face, scaled so that its longer side is `size`."""
    old = face.outline
    by = size / max(old.width, old.height)
    points = tuple((round(x * by, 6), round(y * by, 6)) for x, y in old.points)
    outline = Outline(old.shape, round(old.width * by, 6), round(old.height * by, 6), 0, old.radius * by, points)
    if set(points) == set(outline.box().corners):
        outline = Outline("rect", outline.width, outline.height)
    return Cutout(piece, Blank(outline), STICKER_STOCK, Group((face.scene,), scale(by)), face=face.name)


def fitted(cutout: Cutout, rooms: Sequence[Room], options: PrintOptions) -> tuple[Room, list[Cutout]]:
    """The first room that holds the cutout whole; for a board that none holds, its parts."""
    for room in rooms:
        if _fits(cutout.blank, room, options):
            return room, [cutout]
    piece, room = cutout.piece, rooms[0]
    as_part = Blank(piece.outline, window=piece.outline.box())
    areas = [_usable(as_part, choice, options) for choice in (*room.banded(), room)]
    ways = [split(piece, *area[2:]) for area in areas if piece.kind == "board" and min(area[2:]) >= SMALLEST_ROOM]
    if not ways:
        raise GameError(_too_large(cutout, rooms, options))
    parts = min(ways, key=len)
    return room, [replace(cutout, blank=replace(cutout.blank, window=part.window), part=part) for part in parts]


def least_batch(blank: Blank, count: int, options: PrintOptions) -> Batch:
    """With the least bleed that the options allow."""
    return Batch(blank, count, LEAST_BLEED if options.bleed is None else options.bleed, options.hexes == "honeycomb")


def _usable(blank: Blank, room: Room, options: PrintOptions) -> Rect:
    return least_batch(blank, 1, options).usable(room.cuts, room.ink)


@lru_cache(maxsize=256)
def _fits(blank: Blank, room: Room, options: PrintOptions) -> bool:
    sides = zip(sorted(blank.footprint[2:]), sorted(_usable(blank, room, options)[2:]), strict=True)
    return all(side <= most + SLACK for side, most in sides)


def _too_large(cutout: Cutout, rooms: Sequence[Room], options: PrintOptions) -> Problem:
    piece, blank, folded = cutout.piece, cutout.blank, bool(rooms[0].fold)
    what = "sticker" if cutout.face else "net" if piece.folds else piece.kind
    holds = format_list(dict.fromkeys(_size(_usable(blank, room, options)) for room in rooms), "or")
    message = (
        f"{piece.component}: a {what} of {_size(blank.box)} does not fit on {options.paper.title}, which holds {holds}"
        f" with a margin of {format_mm(options.margin)}" + " when folded" * folded
    )
    remedies = [f"use {flag}" for flag in _flags_that_fit(blank, options, folded)]
    if piece.kind == "die" and not cutout.face:
        remedies.append("use --dice stickers")
    if piece.kind in ("card", "tile", "token"):
        remedies.append("give it `kind: board`, which is split over sheets")
    return Problem(message, piece.pos, ", or ".join([*remedies, "make it smaller"]))


def _flags_that_fit(blank: Blank, options: PrintOptions, folded: bool) -> list[str]:
    def fits(other: PrintOptions) -> bool:
        rooms = folded_rooms(other) if folded and other.layout == "fold" else (flat_room(other),)
        return any(_fits(blank, room, other) for room in rooms)

    roomy = [paper for paper in PAPERS.values() if paper.width / 2 - 10 >= options.margin]
    papers = [paper.name for paper in roomy if fits(replace(options, paper=paper)) and paper.name != "a4-letter"]
    margins = [m / 2 for m in range(math.ceil(2 * options.margin) - 1, 5, -1) if fits(replace(options, margin=m / 2))]
    flags = [f"--paper {format_list(papers, 'or')}"] if papers else []
    flags += [f"--margin {format_mm(margin)}" for margin in margins[:1]]
    if folded and fits(replace(options, layout="glue")):
        flags.append("--layout glue")
    if (options.bleed or 0) > LEAST_BLEED and fits(replace(options, bleed=LEAST_BLEED)):
        flags.append(f"--bleed {format_mm(LEAST_BLEED)}")
    return flags


def _size(box: Rect) -> str:
    return f"{max(0.0, round(box.width, 1)):g} x {max(0.0, round(box.height, 1)):g}mm"
