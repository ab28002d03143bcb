"""Lays out one face. It is a pure function: the same request and resources give the same result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from cutsheet.core.diagnostics import Pos, Problem, quoted
from cutsheet.core.outline import Outline
from cutsheet.core.piece import KeptWhole
from cutsheet.core.scene import WHITE, Group, Item, Shape
from cutsheet.core.units import BLEED, MAX_BLEED
from cutsheet.core.visitor import blends
from cutsheet.definition.expressions import Scope, evaluate, is_fixed
from cutsheet.definition.nodes import FaceSource, Template
from cutsheet.definition.types import TEXT, text_of
from cutsheet.definition.values import Translated
from cutsheet.layout.adjustable import nodes_within
from cutsheet.layout.art import draw_image_face
from cutsheet.layout.canvas import Canvas, FaceData, NodeBox, Surroundings
from cutsheet.layout.legible import warn_of_lost_text
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.layout.reads import Reads
from cutsheet.layout.resolver import Resolver
from cutsheet.layout.resources import Resources
from cutsheet.layout.trials import DeckScales, Fitting, Shrunk
from cutsheet.pictures.names import names_picture

if TYPE_CHECKING:
    from cutsheet.layout.network import DrawnMap

_COST_OF_A_TRIAL = 0.05  # a layout that is thrown away counts for this share of its steps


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
    deck_scales: DeckScales = ()  # the most that text under `shrink: deck` may have


@dataclass(frozen=True, slots=True)
class LaidFace:
    """`scene` is None if the row leaves the face empty. `boxes` are in painting order."""

    scene: Group | None
    reads: Reads
    problems: tuple[Problem, ...] = ()
    boxes: Sequence[NodeBox] = ()
    breaks: tuple[tuple[float, ...], tuple[float, ...]] = ((), ())  # x and y at which a board is best split
    steps: float = 0.0  # the work that it took, which is limited
    shrunk: Sequence[Shrunk] = ()
    deck_scales: DeckScales = ()  # at which its text under `shrink: deck` fits
    kept_whole: tuple[KeptWhole, ...] = ()
    maps: Sequence["DrawnMap"] = ()


NO_FACE = LaidFace(None, Reads(Scope({})))


def lay_out_face(design: FaceDesign, data: FaceData, resources: Resources) -> LaidFace:
    """Mistakes are returned as `problems`. Only a LimitError is raised."""
    scope = data.scope(resources)
    canvas, scene = _fitted(design, data, scope, resources)
    if scene and scope.trace.reads_ink:  # the template asks for `print.ink`, so it has a second look
        with scope.trace.aside():
            other, low = _fitted(design, data, replace(scope, ink="low"), resources)
        scene, known = replace(scene, low_ink=low or Group(())), set(canvas.report.problems)
        canvas.fetches += other.fetches
        canvas.used_row_pos = canvas.used_row_pos or other.used_row_pos
        new = (problem for problem in other.report.problems if problem not in known)
        canvas.report.add(*(replace(problem, message=f"{problem.message}, with --ink low") for problem in new))
    reads = Reads(scope, canvas.fetches, canvas.used_row_pos)
    for keyword in reads.listed_keywords(resources.theme.glossary):
        scope.trace.rules.update(keyword.written_reminder.rules if keyword.written_reminder else ())
    breaks = tuple(sorted(canvas.breaks[0])), tuple(sorted(canvas.breaks[1]))
    problems, steps, scales = canvas.report.problems, scope.trace.steps, canvas.fitting.deck_scales
    whole = tuple(canvas.kept_whole)
    return LaidFace(scene, reads, problems, canvas.node_boxes, breaks, steps, canvas.shrunk, scales, whole, canvas.maps)


def _fitted(design: FaceDesign, data: FaceData, scope: Scope, resources: Resources) -> tuple[Canvas, Group | None]:
    """Lays the face out until its text has settled."""
    fitting, trace = Fitting(design.deck_scales), scope.trace
    while True:
        canvas = Canvas(resources, design.outline, design.safe, design.bleeds_from, data, trace, fitting)
        spent = trace.steps
        items: Sequence[Item] | None = ()
        with canvas.report.catching(design.source.pos):
            items = _draw(canvas, design, scope, resources)
        if not fitting.advance(canvas.drawn, canvas.named_boxes):
            break
        trace.steps = spent + (trace.steps - spent) * _COST_OF_A_TRIAL
    if canvas.unknown_names:
        _withdraw_echoes(canvas)
    for name in fitting.moved(canvas.named_boxes):
        message = f"text cannot avoid {quoted(name)}, which moves whenever that text does"
        canvas.report.error(message, design.source.pos, "give it a place that does not depend on the text")
    if items is None:
        return canvas, None
    if any(map(blends, items)):  # viewers disagree about what a bare page is, and a face may be placed on anything
        items = [Shape(design.outline.path(MAX_BLEED), WHITE), *items]
    scene = Group(tuple(items), role="face", outline=design.outline)
    warn_of_lost_text(scene, design.outline, canvas.report)
    return canvas, scene


def _withdraw_echoes(canvas: Canvas) -> None:
    """A node that failed has an error of its own, so those that name it are not told that it does not exist. An `id`
    from a formula or a partial could have been any name."""
    nodes = list(nodes_within(canvas.failed))
    ids = [node.settings["id"] for node in nodes if "id" in node.settings]
    could_be_any = any(NODE_KINDS[node.kind].names_template for node in nodes) or not all(each.fixed for each in ids)
    names = {each.value for each in ids if each.fixed}
    echoes = {problem for name, problem in canvas.unknown_names if could_be_any or name in names}
    if any(problem.severity == "error" and problem not in echoes for problem in canvas.report.problems):
        canvas.report.withdraw(*echoes)


def chosen_face(canvas: Canvas, source: FaceSource, scope: Scope, resources: Resources) -> Template | str | None:
    """A row's template, or the name of its picture. None if the row leaves the face empty."""
    if source.template is not None:
        return source.template
    if isinstance(value := evaluate(source.name, scope), Translated):
        value = resources.templates.or_original("use", TEXT, value, *canvas.places(source.pos, False))
    name = text_of(value).strip()
    if name.lower() in ("", "none", "null", "~"):
        return None
    if names_picture(name):
        return name
    return canvas.fetch(Resources.template, name, canvas.places(source.pos, is_fixed(source.name))[0], source.pos)


def _draw(canvas: Canvas, design: FaceDesign, scope: Scope, resources: Resources) -> list[Item] | None:
    source = design.source
    if (template := chosen_face(canvas, source, scope, resources)) is None:
        return None
    if isinstance(template, str):
        places = canvas.places(source.pos, is_fixed(source.name))
        picture = canvas.fetch(Resources.picture, template, places)
        return draw_image_face(canvas, picture, places[0], design.art_bleed, design.is_back)
    if design.given_pos:
        template.warn_of_misspelt(design.given, design.given_pos, canvas.report)
    elements = Resolver(canvas, resources.templates).elements(template.nodes, template.scope(scope, {}), Surroundings())
    return [item for element in elements for item in element.place(canvas, design.outline.box())]
