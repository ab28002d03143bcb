"""Brings a design to a product's size and safe margin, so that art and what stands on it stay together.

A design of the product's proportions is scaled as a whole. It is also laid out again, at the product's exact outline
and margin, but that layout is used only where nothing has moved in it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from cutsheet.core.diagnostics import Problem, Report, quoted
from cutsheet.core.geometry import scale, translate
from cutsheet.core.outline import Outline, Rectangle
from cutsheet.core.outline.base import StandardShape
from cutsheet.core.piece import BLEED, Face, Piece
from cutsheet.core.scene import Art, Group
from cutsheet.core.visitor import leaves
from cutsheet.exports.vendors.catalog import Product
from cutsheet.exports.vendors.matching import Unsuited, as_it_lies, is_match, same_shape
from cutsheet.exports.vendors.order import LAID_OUT_AS
from cutsheet.exports.vendors.placing import Placing, placing_of
from cutsheet.exports.vendors.standing import Leeway, Move, first_move
from cutsheet.game.kinds.kind import Component
from cutsheet.game.kinds.packaging import box_faces
from cutsheet.game.layout import GameLayout
from cutsheet.layout.reads import Reads

# A scaled design may leave this much of its bleed showing on two sides, in millimetres or as a share of the length.
_SPARE, _SPARE_SHARE = 1.0, 0.005
_NOTABLE = 0.08  # a change of scale that is pointed out
_COVER_CROP = 0.5  # a card's picture with `fit: cover` may lose a third
_SAME = 1e-3  # millimetres


class FittedDesign(NamedTuple):
    face: Face  # in the product's outline
    needs_safe: float = 0.0  # the component's `safe` that would match the vendor's, if it kept a narrower one


class _Trial(NamedTuple):
    faces: Sequence[Face]
    problems: tuple[Problem, ...]


class _Room(NamedTuple):
    """Where a face must go."""

    product: Product
    shape: Outline  # by which it is matched
    cut: Outline
    safe: float
    spare: float = _SPARE
    is_poster: bool = False


def trial_layout(layout: GameLayout) -> GameLayout:
    """One with the same pictures and fonts, and a report of its own."""
    trial = GameLayout(layout.game, Report())
    trial.resources = layout.resources
    return trial


def fitted_pieces(
    layout: GameLayout, component: Component, pieces: Sequence[Piece], product: Product
) -> dict[Piece, dict[str, FittedDesign]]:
    """The front and back of flat pieces or standees. A side is treated alike on all pieces of one size, or a deck's
    backs could be told apart."""
    alike: dict[tuple[Outline, float], list[Piece]] = {}
    for piece in pieces:
        alike.setdefault((piece.kind.exported_sides(piece)[0].outline, piece.safe), []).append(piece)
    return {
        piece: sides for some in alike.values() for piece, sides in _alike(layout, component, some, product).items()
    }


def _alike(
    layout: GameLayout, component: Component, pieces: Sequence[Piece], product: Product
) -> dict[Piece, dict[str, FittedDesign]]:
    kind, ids = component.kind, {piece.id for piece in pieces}
    own = kind.exported_sides(pieces[0])[0].outline
    shape = as_it_lies(own, product)
    cut = (product.cut if shape is product.outline else shape).with_radius(own.radius)

    @cache
    def again(outline: Outline, safe: float) -> tuple[dict[tuple[str, str], Face], tuple[Problem, ...]]:
        rows = (replace(row, outline=outline, safe=safe, count=row.count * (row.id in ids)) for row in component.rows)
        made = (trial := trial_layout(layout)).pieces(replace(component, rows=tuple(rows)))
        return {(p.id, face.name): face for p in made for face in kind.exported_sides(p)}, trial.report.problems

    found: dict[Piece, dict[str, FittedDesign]] = {piece: {} for piece in pieces}
    for side in ("front", "back"):
        faces = {piece: face for piece in pieces for face in kind.exported_sides(piece) if face.name == side}

        def lay_out(outline: Outline, safe: float, faces: dict[Piece, Face] = faces) -> _Trial:
            made, problems = again(outline, safe)
            return _Trial([made[key] for p, f in faces.items() if (key := (p.id, f.name)) in made], problems)

        room = _Room(product, shape, cut, product.safe)
        fitted = _fit(layout, component, list(faces.items()), pieces[0].safe, room, lay_out) if faces else []
        for piece, one in zip(faces, fitted, strict=True):
            found[piece][side] = one
    return found


def fitted_die(
    layout: GameLayout, component: Component, die: Piece, product: Product, zoom: float
) -> list[FittedDesign]:
    """At the die's own size, with the margin that is the product's once it is scaled by `zoom`."""

    def lay_out(_: Outline, safe: float) -> _Trial:
        made = (trial := trial_layout(layout)).pieces(replace(component, safe=safe))
        return _Trial([face for one in made for face in one.kind.exported_sides(one)], trial.report.problems)

    faces = die.kind.exported_sides(die)
    room = _Room(product, faces[0].outline, faces[0].outline, product.safe / zoom)
    return _fit(layout, component, [(die, face) for face in faces], component.safe, room, lay_out)


def fitted_panel(
    layout: GameLayout, component: Component, box: Piece, name: str, size: tuple[float, float], product: Product
) -> FittedDesign:
    """One panel of a box. No box is made at a vendor's very size, and a panel's bleed is meant to show at its folds."""
    own = replace(component, rows=(replace(component.rows[0], id=box.id),), safe=0.0)

    def lay_out(outline: Outline, safe: float) -> _Trial:
        trial, height = trial_layout(layout), outline.width if name == "side" else outline.height
        faces, _ = box_faces(own, trial, outline.width, height, outline.height, safe, (name,))
        return _Trial([faces[name]], trial.report.problems)

    face, panel = box.named_faces[name], Rectangle(*size)
    safe = min(component.safe, face.outline.breadth / 5)
    reads = layout.reads.get((component.name, box.id), {}).get(name)
    room = _Room(product, panel, panel, product.safe, BLEED, reads is not None and asks_for_size(reads))
    return _fit(layout, component, [(box, face)], safe, room, lay_out)[0]


def asks_for_size(reads: Reads) -> bool:
    """Whether a face is written to suit any size."""
    asked = (path for name, _, paths in reads.scope.trace.lookups if name == "piece" for path in paths)
    return any(path[:1] in (("width",), ("height",)) for path in asked)


def whole_zoom(own: Outline, shape: Outline, spare: float = _SPARE) -> float | None:
    """The scale at which all of a design fills a shape. None if their proportions differ, unless it matches."""
    zoom = min(shape.width / own.width, shape.height / own.height)
    lengths = zip((own.width, own.height, own.hole), (shape.width, shape.height, shape.hole), strict=True)
    fills = all(abs(b - a * zoom) / 2 <= min(max(spare, b * _SPARE_SHARE), BLEED) for a, b in lengths)
    return zoom if (fills and same_shape(own, shape)) or is_match(own, shape) else None


def stretches(own: Outline, shape: Outline) -> tuple[float, float]:
    return shape.width / own.width, shape.height / own.height


def size_change(own: Outline, shape: Outline) -> str:
    """How large a design becomes in that shape, in words. Empty if that is hardly to be noticed."""
    across, down = stretches(own, shape)
    if abs(math.sqrt(across * down) - 1) <= _NOTABLE:
        return ""
    zoom = whole_zoom(own, shape)
    return f"{zoom:.0%} of its size" if zoom else f"{across:.0%} of its width and {down:.0%} of its height"


def moved(component: Component, product: Product, own: Outline, shape: Outline, move: Move) -> Problem:
    message = (
        f"{quoted(component.name)} was designed at {own.describe()}, and its product is {shape.describe()}: "
        f"laid out again as {product.name}, {move.words}"
    )
    return Problem(message, move.pos or component.pos)


def _fit(
    layout: GameLayout,
    component: Component,
    designs: Sequence[tuple[Piece, Face]],
    safe: float,
    room: _Room,
    lay_out: Callable[[Outline, float], _Trial],
) -> list[FittedDesign]:
    """Faces of one outline and margin. It raises Unsuited if they can be neither scaled nor laid out again."""
    own, is_back = designs[0][1].outline, designs[0][1].name == "back"
    own, cut = (own.mirrored, room.cut.mirrored) if is_back else (own, room.cut)
    zoom = whole_zoom(own, room.shape, room.spare)
    is_near = max(abs(own.width - cut.width), abs(own.height - cut.height)) <= room.spare
    tried = 1.0 if zoom is None or is_near else zoom  # type keeps its size, where that is nearly right
    outline = _shrunk(room.cut, tried, own.radius)
    is_same = type(outline) is type(own) and _apart(outline, own) < _SAME
    margin = max(room.safe / tried, safe if is_same else min(safe, outline.breadth / 4))
    if not is_same or margin > safe + _SAME:
        trial = lay_out(outline, margin)
        leeway = Leeway(Leeway().shift / max(tried, 1.0), is_poster=room.is_poster)
        adapts = zoom is None and component.kind.flat and same_shape(own, cut)  # or else it is better scaled whole
        placing = partial(_placing, layout, component) if adapts else None
        if not (problem := _objection(component, designs, trial, room, leeway, placing)):
            with layout.noting(f"{LAID_OUT_AS}{room.product.name}"):
                layout.report.add(*trial.problems)
            return [FittedDesign(scaled(face, tried, cut)) for face in trial.faces]
        if zoom is None:
            raise Unsuited(problem, room.product)
    assert zoom
    needs_safe = room.safe / zoom if room.safe / zoom > safe + _SAME else 0.0
    return [FittedDesign(scaled(face, zoom, cut), needs_safe) for _, face in designs]


def _placing(layout: GameLayout, component: Component, piece: Piece, face: Face) -> Placing:
    number, row = next((number, row) for number, row, *_ in component.printed_rows() if row.id == piece.id)
    laid = trial_layout(layout).face(component, face.name, face.outline, piece.safe, row, number)
    return placing_of(laid.boxes, face.outline.box())


def _objection(
    component: Component,
    designs: Sequence[tuple[Piece, Face]],
    trial: _Trial,
    room: _Room,
    leeway: Leeway,
    placing: Callable[[Piece, Face], Placing] | None,
) -> Problem | None:
    if failure := next((problem for problem in trial.problems if problem.severity == "error"), None):
        return replace(failure, message=f"{failure.message}{LAID_OUT_AS}{room.product.name}", remedy="")
    if len(trial.faces) != len(designs):
        return moved(component, room.product, designs[0][1].outline, room.shape, Move("it would lose a side", None))
    seen: set[tuple[Group, Group]] = set()  # as a deck's backs are one scene
    for (piece, before), after in zip(designs, trial.faces, strict=True):
        if (before.scene, after.scene) in seen:
            continue
        seen.add((before.scene, after.scene))
        is_finished = _is_finished(component, before)
        move = first_move(before, after, leeway.uncropped() if is_finished else leeway)
        if move and placing and not is_finished:
            placed = placing(piece, before)
            crop = _COVER_CROP if placed.covers and component.kind.held_in_hand else leeway.crop
            move = first_move(before, after, leeway._replace(crop=crop), placed)
        if move:
            problem = moved(component, room.product, before.outline, room.shape, move)
            return replace(problem, piece=piece.name, row=piece.pos)
    return None


def _is_finished(component: Component, face: Face) -> bool:
    """Whether it is given as one picture, which has its words and its frame in it."""
    source = component.faces.get(face.name)
    is_named = source is not None and source.template is None
    return is_named and all(isinstance(leaf, Art) for leaf, _ in leaves(face.scene))


def _apart(first: Outline, second: Outline) -> float:
    return max(abs(first.width - second.width), abs(first.height - second.height), abs(first.hole - second.hole))


def _shrunk(outline: Outline, zoom: float, radius: float) -> Outline:
    """The outline that is this one once it is scaled by `zoom`."""
    if zoom == 1:
        return outline
    if isinstance(outline, StandardShape):
        return outline.sized(outline.size[0] / zoom, outline.size[-1] / zoom, outline.hole / zoom, radius)
    return outline.scaled(1 / zoom)


def scaled(face: Face, zoom: float, cut: Outline) -> Face:
    """In the middle of the cut line."""
    if abs(zoom - 1) < 1e-9 and _apart(face.outline, cut) < _SAME:
        return Face(face.name, cut, face.scene)
    own = face.outline
    place = translate(-own.width / 2, -own.height / 2).then(scale(zoom)).then(translate(*cut.box().center))
    return Face(face.name, cut, Group((Group((replace(face.scene, role=""),), place),), role="face"))
