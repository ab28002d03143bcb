"""Pieces of any shape on a vendor's blanks, which are printed on both sides and then cut along lines that we supply."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from cutsheet.core.diagnostics import Problem, quoted
from cutsheet.core.geometry import (
    IDENTITY,
    Matrix,
    Path,
    Point,
    Rect,
    arc,
    between,
    flatten,
    one_path,
    polygon,
    rotate,
    transformed,
    translate,
    turned_over,
)
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Face, Piece, PieceKind
from cutsheet.core.scene import Group, Page
from cutsheet.core.units import INCH, PT, format_size
from cutsheet.exports.vendors.catalog import Product, Vendor
from cutsheet.exports.vendors.matching import Unsuited
from cutsheet.exports.vendors.order import BLANK, OrderItem, OrderLine, PrintedSide, Zone
from cutsheet.impose.blocks import TRACE
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.paper import Paper
from cutsheet.impose.plan import impose
from cutsheet.render.svg import start_svg, svg_file

NICK = 0.5  # a gap in the cut, which holds a piece in its blank until it is punched out
_NICK_SPACING = 50.0  # at most, along the cut; every contour has at least two
_BOARD = 0.065 * INCH  # the thickness of a blank, and so the width of a standee's slot
_SLOT, _BASE = 5.0, 10.0  # a standee's slot is this deep, and its base this high
JOINER = "+"  # in the name of a shared folder. No component's folder has one
_LONGEST_FOLDER = 60
_OPEN = 4  # the latest batches, which a component is tried with

_Placed = tuple[Piece, Matrix]


def smallest_blank(pieces: Sequence[Piece], blanks: Sequence[Product]) -> Product:
    """The smallest that holds all the pieces at once, or else the largest."""
    able = [blank for blank in blanks if _holds_each(blank, pieces)] or blanks
    *smaller, largest = sorted(able, key=lambda blank: blank.outline.width * blank.outline.height)
    holds_all = (b for b in smaller if _holds_each(b, pieces) and len(_pack(pieces, b)) == 1)
    return next(holds_all, largest)


def _holds_each(blank: Product, pieces: Sequence[Piece]) -> bool:
    def fits(piece: Piece) -> bool:
        sizes = zip(sorted(piece.outline.box()[2:]), sorted(_usable(piece, blank)), strict=True)
        return all(length <= room for length, room in sizes)

    return all(map(fits, _with_bases(pieces, blank)))


def punchout_entries(pieces: Sequence[Piece], blank: Product) -> tuple[OrderItem, ...]:
    """An entry for each different blank that the pieces fill."""
    for piece in pieces:
        if not _holds_each(blank, [piece]):
            room = format_size(room_for(piece, blank))
            message = f"{quoted(piece.name)} is too large for a {blank.name}, which has room for {room}"
            raise Unsuited(Problem(message, piece.pos, piece=piece.name), blank)
    entries = []
    for number, (placed, count) in enumerate(Counter(_pack(pieces, blank)).items(), 1):
        name, first_piece = f"blank-{number}", placed[0][0]
        sides = tuple(_side(side, placed, blank) for side in (("front", "back") if blank.spec.back else ("front",)))
        cut = one_path(transformed(piece.outline.path(), at) for piece, at in placed)
        entries.append(OrderItem(name, name, count, first_piece.pos, sides, cut=cut))
    return tuple(entries)


def room_for(piece: Piece, blank: Product) -> tuple[float, float]:
    """The largest face that fits, the way round that suits this one best. A standee's base takes some of the room."""
    face, (flat,) = piece.kind.exported_sides(piece)[0].outline, _with_bases([piece], blank)
    room, base = _usable(flat, blank), flat.outline.height - face.height
    ways = [(math.floor(10 * x) / 10, math.floor(10 * (y - base)) / 10) for x, y in (room, room[::-1])]
    return max(ways, key=lambda way: min(way[0] / face.width, way[1] / face.height))


def _with_bases(pieces: Sequence[Piece], blank: Product) -> list[Piece]:
    return [_with_base(piece, blank.bleed) if piece.kind.stands else piece for piece in pieces]


def _with_base(standee: Piece, bleed: float) -> Piece:
    """A standee in thick board: its figure has a slot in a foot below it, and a slotted base lies under that. Both are
    covered by its faces' background."""
    front, back = (standee.named_faces[side] for side in ("front", "back"))
    width, foot = front.outline.width, front.outline.height + _SLOT
    left, right, floor = (width - _BOARD) / 2, (width + _BOARD) / 2, foot + 2 * bleed + _BASE
    slot = [(right, foot), (right, foot - _SLOT), (left, foot - _SLOT), (left, foot)]
    figure = polygon([(0, 0), (width, 0), (width, foot), *slot, (0, foot)])
    edge = math.degrees(math.asin(_BOARD / width))  # the bearing at which the base's curve meets its slot
    rim = floor - _BASE * math.cos(math.radians(edge))
    base: Path = (
        ("M", 0.0, floor),
        *arc((width / 2, floor), width / 2, _BASE, 270, 90 - edge),
        *(("L", x, y) for x, y in ((left, floor - _SLOT), (right, floor - _SLOT), (right, rim))),
        *arc((width / 2, floor), width / 2, _BASE, edge, 90 - edge),
        ("Z",),
    )
    return replace(standee, outline=Outline(figure + base), front=front.scene, back=back.scene, folds=(), faces=())


def cut_file(entry: OrderItem) -> bytes:
    """Red hairlines on a page of the blank's size, measured in points."""
    width, height = (round(length / PT, 3) for length in (entry.sides[0].page.width, entry.sides[0].page.height))
    svg = start_svg(f"{width:g}", f"{height:g}", "pt")
    for contour in flatten(entry.cut, 24):
        for stroke in _nicked(contour):
            points = [(round(x / PT, 3), round(y / PT, 3)) for x, y in stroke]
            svg.add(svg.polyline(points, fill="none", stroke="#ff0000", stroke_width=0.24))
    return svg_file(svg)


def _room(blank: Product) -> Rect:
    """Where cut lines may lie."""
    return Rect(0, 0, *blank.canvas).grown(-blank.bleed - blank.safe)


def _usable(piece: Piece, blank: Product) -> tuple[float, float]:
    """Packing leaves room for the line that is printed round a shape at home."""
    return _room(blank).grown(0.0 if piece.outline.ruler_cut else -TRACE)[2:]


def _pack(pieces: Sequence[Piece], blank: Product) -> list[tuple[_Placed, ...]]:
    """Blanks are packed as sheets of paper are. Paper is always upright, so a blank that lies across is turned."""
    width, height = blank.canvas
    turn = rotate(90).then(translate(width, 0)) if width > height else IDENTITY
    paper = Paper("blank", min(width, height), max(width, height))
    options = PrintOptions(paper=paper, layout="fronts", pack="tight", bleed=blank.bleed, margin=_room(blank).x)
    flat = _with_bases(pieces, blank)
    plain = {replace(piece, kind=PieceKind(), stock="", back=None, folds=(), bleed=None): piece for piece in flat}
    sheets = impose(plain, options).sheets
    return [tuple((plain[cutout.piece], slot.matrix.then(turn)) for cutout, slot in s.placements) for s in sheets]


def _side(name: str, placed: Sequence[_Placed], blank: Product) -> PrintedSide:
    """A blank is turned over about its upright axis."""
    width, height = blank.canvas
    zones = []
    for piece, place in placed:
        face = piece.sides.get(name) or Face(name, piece.back_outline, BLANK)
        if name == "back":
            place = turned_over(piece.outline.width).then(place).then(turned_over(width))
        safe = max(piece.safe, min(blank.safe, face.outline.breadth / 4))  # as much of the vendor's as it can spare
        needs_safe = safe if safe > piece.safe else 0.0
        zones.append(Zone(name, face.scene, face.outline, safe, blank.bleed, place, piece=piece, needs_safe=needs_safe))
    faces = tuple(Group((zone.scene,), zone.place, zone.outline.path(zone.bleed)) for zone in zones)
    return PrintedSide(name, Page(width, height, Group(faces), trim=Rect(0, 0, width, height)), tuple(zones))


def _nicked(contour: Sequence[Point]) -> Iterator[list[Point]]:
    """A closed contour as strokes of equal length, with a nick between each and the next."""
    ring = [*contour, contour[0]]
    length = sum(math.dist(a, b) for a, b in pairwise(ring))
    count = max(2, math.ceil(length / _NICK_SPACING))
    for index in range(count):
        start = (index + 0.37) * length / count  # an odd share, so that nicks miss the corners of a regular shape
        yield _part_of_line([*ring, *ring[1:]], start + NICK / 2, start + length / count - NICK / 2)


def _part_of_line(line: Sequence[Point], start: float, end: float) -> list[Point]:
    """The part of a line between two distances along it."""
    points: list[Point] = []
    gone = 0.0
    for side in pairwise(line):
        step = math.dist(*side)
        if step and gone + step > start and gone < end:
            first, last = max(0.0, (start - gone) / step), min(1.0, (end - gone) / step)
            shares = [last] if points else [first, last]
            points += [between(*side, share) for share in shares]
        gone += step
    return points


class _Batch(NamedTuple):
    line: OrderLine
    blanks: list[Product]  # that all its components may go on: of their material, or the one that is pinned
    folders: tuple[str, ...]


def share_blanks(lines: Sequence[OrderLine], vendor: Vendor) -> list[OrderLine]:
    """Puts the pieces of several components on the same blanks, wherever that saves one. A shared line stands where
    its first component did."""
    pools: dict[frozenset[str], list[_Batch]] = {}
    for line in lines:
        if line.product and line.product.spec.punchout:
            blanks = [line.product] if vendor.pin_of(line.component) else vendor.blanks_for(line.component)
            batch = _Batch(line, blanks, (line.folder.partition("/")[0],))
            pools.setdefault(frozenset(line.product.kinds), []).append(batch)
    shared = {batch.line.component.name: batch.line for pool in pools.values() for batch in _fewest(pool)}
    placed = (shared.get(line.component.name) if line.pieces else line for line in lines)
    return [line for line in placed if line]


def _fewest(pool: list[_Batch]) -> list[_Batch]:
    """All together, or else each with the first that it saves a blank with, whichever takes fewer blanks."""
    batches: list[_Batch] = []
    together = _joined(pool) if len(pool) > 1 else None
    if together and together.line.copies == 1:
        return [together]
    for batch in pool:
        for index in range(max(0, len(batches) - _OPEN), len(batches)):
            if joined := _joined([batches[index], batch]):
                batches[index] = joined
                break
        else:
            batches.append(batch)
    return [together] if together and _blanks_in([together]) < _blanks_in(batches) else batches


def _joined(batches: Sequence[_Batch]) -> _Batch | None:
    """None unless they take fewer blanks together than apart."""
    pieces = tuple(piece for batch in batches for piece in batch.line.pieces)
    common = (blank for blank in batches[0].blanks if all(blank in batch.blanks for batch in batches))
    blanks = [blank for blank in common if _holds_each(blank, pieces)]
    if not blanks:
        return None
    blank, folders = smallest_blank(pieces, blanks), tuple(folder for batch in batches for folder in batch.folders)
    folder = JOINER.join(folders)
    line = replace(
        batches[0].line,
        folder=folder if len(folder) <= _LONGEST_FOLDER else f"{folders[0]}{JOINER}{len(folders) - 1}-more",
        product=blank,
        entries=punchout_entries(pieces, blank),
        pieces=pieces,
    )
    return _Batch(line, blanks, folders) if line.copies < _blanks_in(batches) else None


def _blanks_in(batches: Sequence[_Batch]) -> int:
    return sum(batch.line.copies for batch in batches)
