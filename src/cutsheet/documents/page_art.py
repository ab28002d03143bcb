"""The art that a rulebook's text stands on: the backgrounds of its pages, its headings' bands and its steps' badges."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from cutsheet.core.css_colors import color_names
from cutsheet.core.diagnostics import GameError, Report, did_you_mean
from cutsheet.core.geometry import Rect, rectangle, translate
from cutsheet.core.outline import Rectangle
from cutsheet.core.scene import WHITE, Color, Group
from cutsheet.definition.colors import COLOR
from cutsheet.definition.expressions import Scope, evaluate
from cutsheet.definition.nodes import FaceSource
from cutsheet.definition.types import text_of
from cutsheet.definition.values import Facts
from cutsheet.definition.yamltree import from_python
from cutsheet.documents.design import PageSetup, Stylesheet, over
from cutsheet.documents.tree import Drawing, Furniture, Role
from cutsheet.game.kinds.kind import Component
from cutsheet.game.layout import GameLayout
from cutsheet.pictures.names import names_picture
from cutsheet.tables.data import Row

Samples = Mapping[Role, list[list[Color]]]  # for each role, colours from all over its ground, on each kind of page

_BANDS: dict[Role, str] = {"heading": "heading-band", "subheading": "subheading-band"}
_BAND_PADDING = 0.75  # ems of a heading, above and below it together
_BADGE = 6.0  # it is drawn at this size, and scaled to its number
_PIXELS = 96  # across and down a drawing whose colours are sampled
_SAMPLES = 12  # across and down one ground


class PageArt:
    """Laid out for one shape of page. Problems go into the layout's report."""

    def __init__(self, layout: GameLayout, component: Component, setup: PageSetup, styles: Stylesheet) -> None:
        self._layout, self._component, self._setup = layout, component, setup
        self.rules = frozenset[str]()
        self._reads_page = False  # whether any face so far has asked for `page`
        self.backgrounds = self._backgrounds()
        self.bands = {role: drawn for role, drawn in self._bands(styles) if drawn}

    def on(self, furniture: Furniture, low_ink: bool = False) -> Furniture:
        """The furniture with this art. In low ink, lines redrawn from a picture would run through the text, so a
        background is kept only if it asks for `print.ink`. A badge is too small to be left bare, and so is left out."""
        if not low_ink:
            return replace(furniture, backgrounds=self.backgrounds, bands=self.bands)
        right, left = (page if page and _has_low_ink_look(page) else None for page in self.backgrounds)
        bands = {role: self.bands[role] for role in _BANDS if role in self.bands}
        return replace(furniture, backgrounds=(right, left), bands=bands)

    def samples(self) -> Samples:
        """Nothing for a role that stands on bare paper. The right-hand page comes first."""
        setup, found = self._setup, dict[Role, list[list[Color]]]()
        x, width = setup.bleed + setup.margin, setup.measure
        boxes: dict[Role, Rect] = {
            "body": Rect(x, setup.bleed + setup.head, width, setup.depth),
            "header": Rect(x, setup.bleed + (setup.head - setup.em) / 2, width, setup.em),
            "footer": Rect(x, setup.bleed + setup.height - (setup.foot + setup.em) / 2, width, setup.em),
        }
        for page in dict.fromkeys(filter(None, self.backgrounds)):
            for role, colors in zip(boxes, _colors_in(page, list(boxes.values()), WHITE), strict=True):
                found.setdefault(role, []).append(colors)
        paper = usual_color(found["body"][0]) if found else WHITE
        for role, (band, *_) in self.bands.items():
            middle = Rect(0, 0, band.width, band.height).centered(band.width * 0.6, band.height * 0.4)
            found[role] = _colors_in(band, [middle], paper)
        return found

    def _backgrounds(self) -> tuple[Drawing | None, Drawing | None]:
        """Of right-hand pages and of left-hand ones, with their bleed."""
        width, height, bleed = self._setup.width, self._setup.height, self._setup.bleed
        faces = self._component.faces

        def page(key: str, side: str) -> Drawing | None:
            scene = self._face(key, faces.get(key) or faces.get("background"), width, height, side)
            if scene is None:
                return None
            return Drawing(Group((scene,), translate(bleed, bleed)), width + 2 * bleed, height + 2 * bleed)

        right = page("background", "right")
        return right, page("background-left", "left") if "background-left" in faces or self._reads_page else right

    def _bands(self, styles: Stylesheet) -> Iterator[tuple[Role, tuple[Drawing, ...]]]:
        """A band for a heading of one line and of two, so that its art need not be stretched far."""
        for role, key in _BANDS.items():
            style = self._setup.scaled(styles, role)
            heights = [style.size * (1 + _BAND_PADDING + more * style.line_height) for more in (0, 1)]
            yield role, tuple(filter(None, (self._band(key, self._setup.column, height) for height in heights)))
        yield "step", tuple(filter(None, [self._band("step-badge", _BADGE, _BADGE)]))

    def _band(self, key: str, width: float, height: float) -> Drawing | None:
        scene = self._face(key, self._component.faces.get(key), width, height, "right")
        return Drawing(Group((scene,), clip=rectangle(Rect(0, 0, width, height))), width, height) if scene else None

    def _face(self, key: str, source: FaceSource | None, width: float, height: float, side: str) -> Group | None:
        layout, setup = self._layout, self._setup
        if source is None or min(width, height) <= 0:
            return None
        page = Facts(side=side, margin=setup.margin, top=setup.head, bottom=setup.foot)
        with layout.report.catching(source.pos):
            scope = Scope(layout.game.shared, {"page": page})
            component = replace(self._component, faces={key: self._as_nodes(key, source, scope)})
            safe = setup.margin if key.startswith("background") else 0.0
            laid = layout.face(component, key, Rectangle(width, height), safe, Row(key, 1, {"page": page}, source.pos))
            self.rules |= laid.reads.rules | scope.trace.rules
            self._reads_page |= laid.reads.from_row or scope.trace.read_row
            return laid.scene
        return None

    def _as_nodes(self, key: str, source: FaceSource, scope: Scope) -> FaceSource:
        """A colour or a picture, as the node that fills the face with it. A template's name comes before a colour's."""
        templates = self._layout.game.templates
        name = "" if source.template else text_of(evaluate(source.name, scope)).strip()
        is_page, is_badge = key.startswith("background"), key == "step-badge"
        if names_picture(name):
            node = {"image": name, "fit": "cover" if is_page else "contain" if is_badge else "stretch"}
        elif self._is_color(name, source):
            node = {"shape": "circle" if is_badge else "rect", "fill": name} | ({"in": "bleed"} if is_page else {})
        else:
            return source
        return templates.face(from_python([node], source.pos), self._layout.report)

    def _is_color(self, name: str, source: FaceSource) -> bool:
        """Or a misspelt one, so that it is reported as a colour."""
        templates = self._layout.game.templates
        with suppress(GameError):
            templates.template(name, source.pos, Report())
            return False
        try:
            return bool(templates.parse("background", COLOR, name).alpha)
        except GameError:
            return name.startswith("#") or bool(did_you_mean(name, [*templates.theme.colors, *color_names()]))


def _has_low_ink_look(page: Drawing) -> bool:
    return any(isinstance(face, Group) and face.low_ink for face in page.scene.items)


def usual_color(colors: list[Color]) -> Color:
    """That of the ground itself, whatever lines and specks lie on it."""
    return sorted(colors, key=lambda color: color.luma)[len(colors) // 2]


def _colors_in(drawing: Drawing, boxes: list[Rect], under: Color) -> list[list[Color]]:
    from cutsheet.pictures.effects.derived import Collage

    size = drawing.width, drawing.height
    image = Collage(drawing.scene, Rect(0, 0, *size), size, "background").rgba((_PIXELS, _PIXELS))

    def color_at(x: float, y: float) -> Color:
        place = (min(_PIXELS - 1, max(0, int(at / whole * _PIXELS))) for at, whole in zip((x, y), size, strict=True))
        pixel = image.getpixel(tuple(place))  # type: ignore[arg-type]
        assert isinstance(pixel, tuple)
        return over(Color(*(channel / 255 for channel in pixel)), under)

    shares = [(step + 0.5) / _SAMPLES for step in range(_SAMPLES)]
    return [
        [color_at(b.x + b.width * across, b.y + b.height * down) for across in shares for down in shares] for b in boxes
    ]
