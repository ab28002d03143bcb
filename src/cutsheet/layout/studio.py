"""Lays out a game's pieces, sharing pictures, shaped words and faces among them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from cutsheet.assets.library import PictureLibrary
from cutsheet.definition import yamltree
from cutsheet.definition.expressions import MAX_STEPS, Scope, evaluate, is_fixed
from cutsheet.definition.model import Component, Game, Row
from cutsheet.definition.parts import Parts
from cutsheet.definition.schema import Record, text_of
from cutsheet.definition.templates import IMAGE_SUFFIXES, FaceSource
from cutsheet.diagnostics import LimitError, Pos, Problem, Report, error, quoted, suggest
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.elements import Resolver
from cutsheet.layout.images import draw_image_face
from cutsheet.layout.legible import warn_of_lost_text
from cutsheet.outline import Outline, Rectangle
from cutsheet.piece import BLEED, Piece
from cutsheet.scene import Color, Group, Item, Picture
from cutsheet.text.family import Family
from cutsheet.text.shaping import Shaper

MAX_GAME_STEPS = 1_000_000  # nodes in all faces together


class Laid(NamedTuple):
    """A face after layout. `scene` is None if the row leaves the face empty."""

    scene: Group | None
    rules: frozenset[str] = frozenset()
    breaks: tuple[tuple[float, ...], tuple[float, ...]] = ((), ())


class Studio:
    """Problems go into `report`, and layout carries on, so that one run finds them all."""

    def __init__(self, game: Game, report: Report) -> None:
        self.game = game
        self.report = report
        self.on_piece: Callable[[], None] = lambda: None  # for progress
        self._shapers: dict[tuple[Family, float], Shaper] = {}
        self._icons: dict[tuple[str, Color | None], Picture] = {}
        self._faces: dict[object, Laid] = {}  # those that are the same for every row
        self._pieces: dict[object, list[Piece] | None] = {}  # None while they are being laid out
        self._steps = 0.0

    @cached_property
    def pictures(self) -> PictureLibrary:
        families = [f for family in self.game.theme.fonts.values() for f in (family, *family.fallback)]
        fonts = [font for f in families for font in (f.regular, f.bold, f.italic, f.bold_italic) if font]
        return PictureLibrary(self.game.workspace, list(dict.fromkeys(fonts)))

    def shaper(self, family: Family | None, tracking: float) -> Shaper:
        key = (family or self.game.theme.font, tracking)
        if key not in self._shapers:
            self._shapers[key] = Shaper(*key)
        return self._shapers[key]

    def icon(self, name: str, pos: Pos, color: Color | None = None) -> Picture:
        if (name, color) not in self._icons:
            icons = self.game.theme.icons
            if name not in icons:
                hint = suggest(name, icons, "icons")
                if not hint.endswith("?"):
                    hint += ". Add it to `icons`; in text, a column is $name and a plain brace is \\{"
                raise error(f"unknown icon {quoted(name)}", pos, hint)
            self._icons[name, color] = self.pictures.load(self.game.workspace.find(*icons[name]), icons[name][1], color)
        return self._icons[name, color]

    def style(self, name: str, pos: Pos) -> dict[str, Any]:
        """The keys that a named style sets, as layout would see them."""
        scope, parse = Scope(self.game.shared), self.game.templates.parse
        settings = self.game.templates.style(name, pos)
        values = {k: s.value if s.fixed else parse(k, s.key, evaluate(s.value, scope)) for k, s in settings.items()}
        return values | (
            {"font": self.game.theme.family(values["font"], settings["font"].pos)} if "font" in values else {}
        )

    def piece(self, name: str, pos: Pos) -> Piece:
        """The piece called `component/id`, or the first of `component`."""
        component, _, piece_id = name.partition("/")
        components = {key: c for key, c in self.game.components.items() if c.kind != "rulebook"}
        if component not in components:
            raise error(f"unknown component {quoted(component)}", pos, suggest(component, components, "components"))
        pieces = {piece.id: piece for piece in self.pieces(components[component])}
        if not pieces or (piece_id and piece_id not in pieces):
            raise error(f"there is no piece {quoted(name)}", pos, suggest(piece_id, pieces, "ids"))
        return pieces[piece_id or next(iter(pieces))]

    def pieces(self, component: Component, outline: Outline | None = None, safe: float | None = None) -> list[Piece]:
        """A component's pieces, at its own size or laid out afresh at another. A rulebook has none."""
        key = (component.name, tuple(row.id for row in component.rows), outline, safe)
        if key not in self._pieces:
            self._pieces[key], made = None, []
            with self.report.catching(component.pos):
                made = self._make(component, outline, safe)
            self._pieces[key] = made
        if (pieces := self._pieces[key]) is None:
            raise error(f"{quoted(component.name)} shows a picture of itself", remedy="show another component's piece")
        return pieces

    def _make(self, component: Component, outline: Outline | None, safe: float | None) -> list[Piece]:
        if component.kind == "rulebook" or not component.copies:
            return []
        if component.kind == "box":
            from cutsheet.layout.box import box_piece

            return [box_piece(self, component)]
        assert component.outline
        if component.kind == "die":
            from cutsheet.layout.dice import die_piece

            return [
                die_piece(
                    self, component, (outline or component.outline).width, component.safe if safe is None else safe
                )
            ]
        rows = [(number, row) for number, row in enumerate(component.rows, 1) if row.count]
        pieces: list[Piece] = []
        start = self._steps
        for number, row in rows:
            if (spent := self._steps - start) > MAX_STEPS:  # enough to foresee the rest, and refuse early
                self._require_within_limit(start + spent / len(pieces) * len(rows), component.pos)
            own, own_safe = (row.outline, row.safe) if row.outline else (component.outline, component.safe)
            pieces.append(self._flat_piece(component, outline or own, own_safe if safe is None else safe, row, number))
        return pieces

    def _flat_piece(self, component: Component, outline: Outline, safe: float, row: Row, number: int) -> Piece:
        front, back = (
            self.face(component.faces.get(side), outline, safe, component, row, number) for side in ("front", "back")
        )
        if front.scene is None:
            pos, name = component.faces["front"].pos, f"{component.name}/{row.id}"
            self.report.add(Problem("this piece's front is empty", pos, "name a template or an image", name, row.pos))
        self.on_piece()
        return Piece(
            component.name,
            row.id,
            row.count,
            component.kind,
            outline,
            front.scene or Group(()),
            back.scene,
            safe,
            component.stock,
            breaks=front.breaks,
            rules=component.rules | row.rules | front.rules | back.rules,
            pos=row.pos,
        )

    def face(
        self,
        source: FaceSource | None,
        outline: Outline,
        safe: float,
        component: Component,
        row: Row,
        number: int = 1,
        bleed_from_trim: bool = False,
    ) -> Laid:
        """One face of one row. `number` is the row's place, which templates see as `piece.number`. With
        `bleed_from_trim`, a background that only reaches the trim is carried on too."""
        if source is None:
            return Laid(None)
        key = (source, outline, safe)
        if key in self._faces:
            return self._faces[key]
        cells = {**component.settings.values.get("with", {}), **row.cells}
        facts: dict[str, object] = {"id": row.id, "number": number, "count": row.count, "component": component.name}
        facts |= {"width": outline.width, "height": outline.height, "shape": outline.name, "safe": safe}
        facts |= {"hole": outline.hole, "parts": Parts(cells, self.game.theme)}
        scope = Scope(self.game.shared, {"id": row.id} | cells, facts={"piece": facts, "row": cells})
        report = Report()
        canvas = Canvas(self, outline, safe, row.pos, scope.trace, report)
        canvas.bleeds_from = 0.0 if bleed_from_trim else BLEED
        laid = self._lay(canvas, source, scope, component.settings)
        name, at = f"{component.name}/{row.id}", row.pos if row.cells else None
        self.report.add(*(replace(problem, piece=name, row=at) for problem in report.problems))
        if not scope.trace.read_row:
            self._faces[key] = laid
        return laid

    def drawing(self, nodes: yamltree.Node, width: float, height: float) -> Laid:
        """Nodes that belong to no component, such as a rulebook's diagram."""
        scope = Scope(self.game.shared)
        canvas = Canvas(self, Rectangle(width, height), 0.0, None, scope.trace, self.report)
        return self._lay(canvas, self.game.templates.face(nodes, self.report), scope, None)

    def _lay(self, canvas: Canvas, source: FaceSource, scope: Scope, settings: Record | None) -> Laid:
        items: Sequence[Item] | None = ()
        with canvas.report.catching(source.pos):
            items = self._items(canvas, source, scope, settings)
        self._steps += scope.trace.steps
        self._require_within_limit(self._steps, source.pos)
        if items is None:
            return Laid(None)
        scene = Group(tuple(items), role="face")
        warn_of_lost_text(scene, canvas.outline, canvas.report)
        return Laid(
            scene, frozenset(scope.trace.rules), (tuple(sorted(canvas.breaks[0])), tuple(sorted(canvas.breaks[1])))
        )

    @staticmethod
    def _require_within_limit(steps: float, pos: Pos) -> None:
        if steps > MAX_GAME_STEPS:
            remedy = "use fewer rows or loops, or draw the detail in an SVG file"
            raise LimitError(Problem(f"the game takes more than {MAX_GAME_STEPS:,} nodes", pos, remedy))

    def _items(self, canvas: Canvas, source: FaceSource, scope: Scope, settings: Record | None) -> list[Item] | None:
        template, values = source.template, settings.values if settings else {}
        if template is None:
            name = text_of(evaluate(source.name, scope)).strip()
            places: Any = (source.pos,) if is_fixed(source.name) or not canvas.row else (canvas.row, source.pos)
            if name.lower() in ("", "none", "null", "~"):
                return None
            if name.lower().endswith(IMAGE_SUFFIXES):
                picture = self.pictures.load(self.game.workspace.find(name, *places), places[0])
                return draw_image_face(canvas, picture, places[0], values.get("art-bleed"))
            template = self.game.templates.template(name, places[0], canvas.report, source.pos)
        resolver = Resolver(self.game, canvas.report, canvas.row)
        if settings and "with" in values:
            resolver.warn_of_misspelt(template, values["with"], settings.pos("with"))
        elements = resolver.template(template, scope, {}, {})
        return [item for element in elements for item in canvas.place(element, canvas.outline.box())]
