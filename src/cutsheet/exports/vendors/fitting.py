"""Brings a design to a product's size and safe margin, so that art and what stands on it stay together.

A design of the product's proportions is scaled as a whole. It is also laid out again, at the product's exact outline
and margin, but that layout is used only where nothing has moved in it.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import Problem, Report, quoted
from cutsheet.core.geometry import scale, translate
from cutsheet.core.grouping import group_by
from cutsheet.core.outline import Outline, Rectangle
from cutsheet.core.outline.base import StandardShape
from cutsheet.core.piece import Face, Piece
from cutsheet.core.scene import Art, Group
from cutsheet.core.units import BLEED
from cutsheet.core.visitor import leaves
from cutsheet.exports.vendors.catalog import Product
from cutsheet.exports.vendors.matching import Unsuited, as_it_lies, is_match, same_shape
from cutsheet.exports.vendors.moves import UNCROPPED, Leeway, first_move, is_meant_to_be_cropped
from cutsheet.game.kinds.box_panels import box_faces
from cutsheet.game.kinds.kind import Component
from cutsheet.game.layout import GameLayout
from cutsheet.layout.reads import Reads

# A scaled design may leave this much of its bleed showing on two sides, in millimetres or as a share of the length.
_SPARE, _SPARE_SHARE = 1.0, 0.005
_NOTABLE = 0.08  # a change of scale or of proportions that is pointed out
_COVER_CROP = 0.5  # a card's picture with `fit: cover` may lose a third
_SAME = 1e-3  # millimetres

_Design = tuple[Piece, Face]


class FittedDesign(NamedTuple):
    face: Face  # in the product's outline
    needs_safe: float = 0.0  # the component's `safe` that would match the vendor's, if it kept a narrower one


class _Trial(NamedTuple):
    faces: Sequence[Face]
    problems: tuple[Problem, ...]


class _Target(NamedTuple):
    """Where a face must go."""

    shape: Outline  # by which it is matched
    cut: Outline
    safe: float
    spare: float = _SPARE
    is_poster: bool = False


def when_laid_out_as(product: Product) -> str:
    """The end of a message about a design at that product's size."""
    return f", when laid out as {product.name}"


def trial_layout(layout: GameLayout) -> GameLayout:
    """One with the same pictures and fonts, and a report of its own."""
    trial = GameLayout(layout.game, Report())
    trial.resources = layout.resources
    return trial


class Fitter:
    """Fits the faces of a component to a product. It raises Unsuited for those that it cannot."""

    def __init__(self, layout: GameLayout, component: Component, product: Product) -> None:
        self.layout, self.component, self.product = layout, component, product

    def pieces(self, pieces: Sequence[Piece]) -> dict[Piece, dict[str, FittedDesign]]:
        """The front and back of flat pieces or standees. A side is treated alike on all pieces of one size, or a
        deck's backs could be told apart."""
        alike = group_by(pieces, lambda piece: (piece.kind.exported_sides(piece)[0].outline, piece.safe))
        fitted: dict[Piece, dict[str, FittedDesign]] = {piece: {} for piece in pieces}
        for (outline, safe), of_one_size in alike.items():
            for (piece, face), design in self._alike(of_one_size, outline, safe):
                fitted[piece][face.name] = design
        return fitted

    def _alike(self, pieces: Sequence[Piece], own: Outline, safe: float) -> Iterator[tuple[_Design, FittedDesign]]:
        kind, product, ids = self.component.kind, self.product, {piece.id for piece in pieces}
        shape = as_it_lies(own, product)
        cut = (product.cut if shape is product.outline else shape).with_radius(own.radius)
        target = _Target(shape, cut, product.safe)

        @cache
        def both_sides(outline: Outline, safe: float) -> _Trial:
            rows = (replace(row, outline=outline, safe=safe) for row in self.component.rows)
            return self._trial(rows=tuple(row if row.id in ids else replace(row, count=0) for row in rows))

        def lay_out(side: str, outline: Outline, safe: float) -> _Trial:
            faces, problems = both_sides(outline, safe)
            return _Trial([face for face in faces if face.name == side], problems)

        for side in ("front", "back"):
            designs = [(piece, face) for piece in pieces for face in kind.exported_sides(piece) if face.name == side]
            if designs:
                yield from zip(designs, self._fit(designs, safe, target, partial(lay_out, side)), strict=True)

    def die(self, die: Piece, zoom: float) -> list[FittedDesign]:
        """At the die's own size, with the margin that is the product's once it is scaled by `zoom`."""
        faces = die.kind.exported_sides(die)
        designs = [(die, face) for face in faces]
        target = _Target(faces[0].outline, faces[0].outline, self.product.safe / zoom)
        return self._fit(designs, self.component.safe, target, lambda _, safe: self._trial(safe=safe))

    def panel(self, box: Piece, name: str, size: tuple[float, float]) -> FittedDesign:
        """No box is made at a vendor's very size, and a panel's bleed is meant to show at its folds."""
        component = self.component
        own = replace(component, rows=(replace(component.rows[0], id=box.id),), safe=0.0)

        def lay_out(outline: Outline, safe: float) -> _Trial:
            trial, height = trial_layout(self.layout), outline.width if name == "side" else outline.height
            faces, _ = box_faces(own, trial, outline.width, height, outline.height, safe, (name,))
            return _Trial([faces[name]], trial.report.problems)

        face, panel = box.named_faces[name], Rectangle(*size)
        safe = min(component.safe, face.outline.breadth / 5)
        reads = self.layout.reads.get((component.name, box.id), {}).get(name)
        target = _Target(panel, panel, self.product.safe, BLEED, reads is not None and asks_for_size(reads))
        return self._fit([(box, face)], safe, target, lay_out)[0]

    def _trial(self, **changes: Any) -> _Trial:
        """All faces of the component, laid out with these changes."""
        trial = trial_layout(self.layout)
        pieces = trial.pieces(replace(self.component, **changes))
        return _Trial([face for piece in pieces for face in piece.kind.exported_sides(piece)], trial.report.problems)

    def _fit(
        self, designs: Sequence[_Design], safe: float, target: _Target, lay_out: Callable[[Outline, float], _Trial]
    ) -> list[FittedDesign]:
        """Faces of one outline and margin, laid out again or else scaled."""
        own, is_back = designs[0][1].outline, designs[0][1].name == "back"
        own, cut = (own.mirrored, target.cut.mirrored) if is_back else (own, target.cut)
        zoom = whole_zoom(own, target.shape, target.spare)
        is_near = max(abs(own.width - cut.width), abs(own.height - cut.height)) <= target.spare
        tried = 1.0 if zoom is None or is_near else zoom  # type keeps its size, where that is nearly right
        outline = _shrunk(target.cut, tried, own.radius)
        is_same = zoom is not None and type(outline) is type(own) and _size_difference(outline, own) < _SAME
        margin = max(target.safe / tried, safe if is_same else min(safe, outline.breadth / 4))
        if not is_same or margin > safe + _SAME:
            trial = lay_out(outline, margin)
            leeway = Leeway(Leeway().shift / max(tried, 1.0), is_poster=target.is_poster)
            adapts = zoom is None and self.component.kind.flat and same_shape(own, cut)  # or else it is better scaled
            if not (problem := self._objection(designs, trial, target.shape, leeway, adapts)):
                with self.layout.noting(when_laid_out_as(self.product)):
                    self.layout.report.add(*trial.problems)
                return [FittedDesign(scaled(face, tried, cut)) for face in trial.faces]
            if zoom is None:
                raise Unsuited(problem, self.product)
        assert zoom
        needs_safe = target.safe / zoom if target.safe / zoom > safe + _SAME else 0.0
        return [FittedDesign(scaled(face, zoom, cut), needs_safe) for _, face in designs]

    def _objection(
        self, designs: Sequence[_Design], trial: _Trial, shape: Outline, leeway: Leeway, adapts: bool
    ) -> Problem | None:
        """Why the trial is not the same design. In one that `adapts`, what has no given place may move."""
        if failure := next((problem for problem in trial.problems if problem.severity == "error"), None):
            return replace(failure, message=failure.message + when_laid_out_as(self.product), remedy="")
        if len(trial.faces) != len(designs):
            return self.problem(designs[0][1].outline, shape, Problem("it would lose a side"))
        seen: set[tuple[Group, Group]] = set()  # as a deck's backs are one scene
        for (piece, before), after in zip(designs, trial.faces, strict=True):
            if (before.scene, after.scene) not in seen:
                seen.add((before.scene, after.scene))
                if move := self._move(piece, before, after, leeway, adapts):
                    return replace(self.problem(before.outline, shape, move), piece=piece.name, row=piece.pos)
        return None

    def _move(self, piece: Piece, before: Face, after: Face, leeway: Leeway, adapts: bool) -> Problem | None:
        component = self.component
        if _is_finished(component, before):
            return first_move(before, after, leeway._replace(crop=UNCROPPED))
        move = first_move(before, after, leeway)
        if not (move and adapts):
            return move
        # Only now is it worth laying the design out once more, for the boxes of its nodes.
        number, row = next((number, row) for number, row, *_ in component.printed_rows() if row.id == piece.id)
        nodes = trial_layout(self.layout).face(component, before.name, before.outline, piece.safe, row, number).boxes
        nodes = [node for node in nodes if not node.origin.surroundings.hidden]
        if component.kind.held_in_hand and is_meant_to_be_cropped(nodes, before.outline.box()):
            leeway = leeway._replace(crop=_COVER_CROP)
        return first_move(before, after, leeway, nodes)

    def problem(self, own: Outline, shape: Outline, move: Problem) -> Problem:
        message = (
            f"{quoted(self.component.name)} was designed at {own.describe()}, and its product is {shape.describe()}: "
            f"laid out again as {self.product.name}, {move.message}"
        )
        return Problem(message, move.pos or self.component.pos)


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
    if max(abs(math.sqrt(across * down) - 1), abs(across / down - 1)) <= _NOTABLE:
        return ""
    zoom = whole_zoom(own, shape)
    return f"{zoom:.0%} of its size" if zoom else f"{across:.0%} of its width and {down:.0%} of its height"


def _is_finished(component: Component, face: Face) -> bool:
    """Whether it is given as one picture, which has its words and its frame in it."""
    source = component.faces.get(face.name)
    is_named = source is not None and source.template is None
    return is_named and all(isinstance(leaf, Art) for leaf, _ in leaves(face.scene))


def _size_difference(first: Outline, second: Outline) -> float:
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
    if abs(zoom - 1) < 1e-9 and _size_difference(face.outline, cut) < _SAME:
        return Face(face.name, cut, face.scene)
    own = face.outline
    place = translate(-own.width / 2, -own.height / 2).then(scale(zoom)).then(translate(*cut.box().center))
    return Face(face.name, cut, Group((Group((replace(face.scene, role=""),), place),), role="face"))
