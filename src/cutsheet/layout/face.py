"""Lays out one face. It is a pure function: the same request and resources give the same result."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cutsheet.assets.names import names_picture
from cutsheet.definition.expressions import Scope, evaluate, is_fixed
from cutsheet.definition.nodes import FaceSource
from cutsheet.definition.types import text_of
from cutsheet.diagnostics import Pos, Problem
from cutsheet.layout.art import draw_image_face
from cutsheet.layout.canvas import Canvas, NodeBox, Surroundings
from cutsheet.layout.legible import warn_of_lost_text
from cutsheet.layout.reads import Reads
from cutsheet.layout.resolver import Resolver
from cutsheet.layout.resources import Resources
from cutsheet.outline import Outline
from cutsheet.piece import BLEED
from cutsheet.scene import Group, Item


class FaceDesign(NamedTuple):
    """What a face is drawn from, apart from its row."""

    source: FaceSource
    outline: Outline
    safe: float = 0.0
    bleeds_from: float = BLEED  # a background that gets this far past the trim is extended to the widest bleed
    art_bleed: float | None = None  # that an image face has of its own
    given: tuple[str, ...] = ()  # the names in its component's `with`
    given_pos: Pos | None = None
    is_back: bool = False


class FaceData(NamedTuple):
    """A row as templates see it. `facts` holds `piece` and `row`."""

    cells: Mapping[str, Any] = {}
    facts: Mapping[str, Any] = {}
    pos: Pos | None = None

    def scope(self, resources: Resources) -> Scope:
        return Scope(resources.shared, self.cells, facts=self.facts)


@dataclass(frozen=True, slots=True)
class LaidFace:
    """`scene` is None if the row leaves the face empty. `boxes` are in painting order."""

    scene: Group | None
    reads: Reads
    problems: tuple[Problem, ...] = ()
    boxes: Sequence[NodeBox] = ()
    breaks: tuple[tuple[float, ...], tuple[float, ...]] = ((), ())  # x and y at which a board is best split
    steps: float = 0.0  # the work that it took, which is limited


NO_FACE = LaidFace(None, Reads(Scope({})))


def lay_out_face(design: FaceDesign, data: FaceData, resources: Resources) -> LaidFace:
    """Mistakes are returned as `problems`. Only a LimitError is raised."""
    scope = data.scope(resources)
    canvas = Canvas(resources, design.outline, design.safe, design.bleeds_from, data.pos, scope.trace)
    items: Sequence[Item] | None = ()
    with canvas.report.catching(design.source.pos):
        items = _draw(canvas, design, scope, Resolver(canvas, resources.templates))
    scene = None if items is None else Group(tuple(items), role="face")
    if scene:
        warn_of_lost_text(scene, design.outline, canvas.report)
    reads = Reads(scope, canvas.fetches, canvas.used_row_pos)
    breaks = tuple(sorted(canvas.breaks[0])), tuple(sorted(canvas.breaks[1]))
    return LaidFace(scene, reads, canvas.report.problems, canvas.node_boxes, breaks, scope.trace.steps)


def _draw(canvas: Canvas, design: FaceDesign, scope: Scope, resolver: Resolver) -> list[Item] | None:
    source = design.source
    if (template := source.template) is None:
        name = text_of(evaluate(source.name, scope)).strip()
        if name.lower() in ("", "none", "null", "~"):
            return None
        places = canvas.places(source.pos, is_fixed(source.name))
        if names_picture(name):
            picture = canvas.fetch(Resources.picture, name, places)
            return draw_image_face(canvas, picture, places[0], design.art_bleed, design.is_back)
        template = canvas.fetch(Resources.template, name, places[0], source.pos)
    if design.given_pos:
        template.warn_of_misspelt(design.given, design.given_pos, canvas.report)
    elements = resolver.elements(template.nodes, template.scope(scope, {}), Surroundings())
    return [item for element in elements for item in element.place(canvas, design.outline.box())]
