"""The keywords and icons that a row prints. Its templates are filled in, but nothing is measured or drawn."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Problem, quoted, suggest
from cutsheet.definition.expressions import Scope
from cutsheet.definition.glossary import count_keywords
from cutsheet.game.kinds.kind import Component
from cutsheet.game.layout import GameLayout
from cutsheet.game.model import Game
from cutsheet.layout.canvas import Canvas, FaceData, Surroundings
from cutsheet.layout.container import Container
from cutsheet.layout.element import Element
from cutsheet.layout.face import FaceDesign, chosen_face
from cutsheet.layout.nodes.icon import IconNode
from cutsheet.layout.nodes.symbols import SymbolsNode
from cutsheet.layout.nodes.text import TextNode, stray_keywords
from cutsheet.layout.reads import Reads
from cutsheet.layout.resolver import Resolver
from cutsheet.layout.trials import Fitting
from cutsheet.tables.data import Row
from cutsheet.text.conventions import with_icons
from cutsheet.text.markup import read_markup
from cutsheet.text.reminders import STYLE as REMINDER
from cutsheet.text.styled import Icon, Span


class Markings(NamedTuple):
    """How often a piece prints each. A keyword goes by its word in the game's own language."""

    keywords: Mapping[str, int] = {}
    icons: Mapping[str, int] = {}


MARKINGS = Markings._fields


class UnknownMarking(GameError):
    pass


class _Printed(dict[str, int]):
    """How often a row prints each keyword, or each icon. `known` has the game's, by each of their spellings."""

    def __init__(self, counts: Mapping[str, int], known: Mapping[str, str], noun: str) -> None:
        super().__init__(counts)
        self.known, self.noun = known, noun

    def __contains__(self, name: object) -> bool:
        return self[str(name)] > 0

    def __missing__(self, name: str) -> int:
        if name not in self.known:
            hint = suggest(name, self.known, f"{self.noun}s")
            raise UnknownMarking(Problem(f"the game has no {self.noun} {quoted(name)}", remedy=hint))
        return self.get(self.known[name], 0)


class KnownMarkings:
    """The game's keywords and icons, for conditions such as `'Guard' in keywords`."""

    def __init__(self, game: Game) -> None:
        glossary = game.theme.glossary
        self._keywords = {form: each.word for each in glossary for form in (each.word, *each.own_forms, *each.forms)}
        self._keywords |= {each.own_forms[0]: each.word for each in glossary}  # one may have taken another's old name
        self._icons = {name: name for name in game.theme.icons}

    def asked_of(self, markings: Markings) -> dict[str, Mapping[str, int]]:
        """What a condition reads as `keywords` and `icons`."""
        keywords = _Printed(markings.keywords, self._keywords, "keyword")
        return {"keywords": keywords, "icons": _Printed(markings.icons, self._icons, "icon")}


class MarkedFace(NamedTuple):
    """What was found on a face. It holds while the `recipe` and all that it read stay the same."""

    recipe: object
    reads: Reads
    keywords: Sequence[str]
    icons: Sequence[str]


MarkedFaces = dict[tuple[str, str, str], MarkedFace]  # by component, row id and side


class MarkingFinder:
    """`faces` carries its results from one version of a game to the next. `problems` has the first mistake in each
    component that may have hidden something."""

    def __init__(self, layout: GameLayout, faces: MarkedFaces | None = None) -> None:
        self.layout, self._faces = layout, faces
        self.problems: dict[str, Problem] = {}
        self._house = layout.resources.house_style().value
        self._glossary = layout.theme.glossary
        forms = {keyword.word: (keyword.forms, keyword.own_forms) for keyword in self._glossary}
        self._vocabulary = layout.game.templates.digest, forms, self._house.markup, [*self._house.icons]

    @property
    def has_any(self) -> bool:
        """Whether the game has keywords or icons at all."""
        return bool(self._glossary or self._house.icons)

    def of_row(self, component: Component, row: Row, number: int) -> Markings:
        """A back counts only if it comes from the row, as the second face of a card does."""
        if not self.has_any:
            return Markings()
        faces = {side: self._face(component, side, row, number) for side in component.faces}
        counted = [face for side, face in faces.items() if side == "front" or face.reads.columns]
        return Markings(
            Counter(word for face in counted for word in face.keywords),
            Counter(name for face in counted for name in face.icons),
        )

    def _face(self, component: Component, side: str, row: Row, number: int) -> MarkedFace:
        outline, resources = row.outline or component.outline, self.layout.resources
        assert outline
        design = FaceDesign(component.faces[side], outline, row.safe if row.outline else component.safe)
        data = self.layout.face_data(component, design, row, number)
        slot, recipe, scope = (component.name, row.id, side), (design, self._vocabulary), data.scope(resources)
        kept = self._faces.get(slot) if self._faces else None
        if kept and kept.recipe == recipe and kept.reads.still_hold(scope, data.pos, resources):
            return kept._replace(reads=kept.reads.with_names(scope))
        canvas, elements = self._filled_in(design, data, scope)
        reads = Reads(scope, canvas.fetches, canvas.used_row_pos)
        found = MarkedFace(recipe, reads, *self._printed_by(canvas, elements))
        if mistake := next((each for each in canvas.report.problems if each.severity == "error"), None):
            self.problems.setdefault(component.name, mistake)
        elif self._faces is not None:
            self._faces[slot] = found._replace(reads=reads.pared())
        return found

    def _filled_in(self, design: FaceDesign, data: FaceData, scope: Scope) -> tuple[Canvas, Sequence[Element]]:
        resources = self.layout.resources
        canvas = Canvas(resources, design.outline, design.safe, design.bleeds_from, data, scope.trace, Fitting(()))
        with canvas.report.catching(design.source.pos):
            template = chosen_face(canvas, design.source, scope, resources)
            if template is not None and not isinstance(template, str):
                resolver = Resolver(canvas, resources.templates)
                return canvas, resolver.elements(template.nodes, template.scope(scope, {}), Surroundings())
        return canvas, ()

    def _spans(self, canvas: Canvas, element: Element) -> list[Span]:
        """Its words, with its icons under their own names."""
        house, spans = self._house, list[Span]()
        if isinstance(element, IconNode):
            return [Span("", icon=Icon(element.icon.strip().strip("{}")))]
        if isinstance(element, SymbolsNode):
            with suppress(GameError):  # such a cell is still counted in its column
                spans += element.spans(canvas, house.icons)
        elif isinstance(element, TextNode) and (markup := element.markup or house.markup) != "none":
            spans = with_icons(read_markup(element.text, markup).spans, house.characters)
        else:
            return []
        return [span._replace(icon=house.icon_for(span.icon, element.number)) if span.icon else span for span in spans]

    def _printed_by(self, canvas: Canvas, elements: Sequence[Element]) -> tuple[list[str], list[str]]:
        """The keywords, and the icons."""
        keywords, icons = list[str](), list[str]()
        for element in _shown(elements):
            spans = self._spans(canvas, element)
            if self._glossary and isinstance(element, TextNode) and element.keywords:
                strays = stray_keywords(element.origin, self._house)
                keywords += count_keywords(spans, self._glossary, strays=strays).elements()
            icons += (span.icon.name for span in spans if span.icon and REMINDER not in span.names)
        return keywords, [name for name in icons if name in self._house.icons]


def _shown(elements: Iterable[Element]) -> Iterator[Element]:
    for element in elements:
        if not element.hidden and REMINDER not in (element.style or ()):
            yield from _shown(element.children) if isinstance(element, Container) else (element,)
