"""`kind: rulebook`. Reading one finds its mistakes and needs no paper; making one also sets its pages."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakKeyDictionary

from cutsheet.core.diagnostics import Pos, error, quoted, suggest
from cutsheet.core.encoding import decode_text
from cutsheet.core.files import MEGABYTE
from cutsheet.core.geometry import translate
from cutsheet.core.outline import Rectangle
from cutsheet.core.scene import Color, Group, Page
from cutsheet.core.units import format_mm
from cutsheet.definition.colors import plain
from cutsheet.definition.expressions import Scope
from cutsheet.documents.design import (
    A4,
    BODY_SIZE,
    STYLED_ROLES,
    PageSetup,
    default_margin,
    fitted_columns,
    fitted_zoom,
    make_styles,
    type_scale,
)
from cutsheet.documents.digest import book_digest
from cutsheet.documents.markdown import MarkdownReader
from cutsheet.documents.styling import setting_value
from cutsheet.documents.tree import Block, Drawing
from cutsheet.documents.typeset import Document, Typeset, typeset
from cutsheet.documents.writer import short
from cutsheet.game.kinds.kind import Component
from cutsheet.game.kinds.rulebook import RULEBOOK
from cutsheet.game.layout import GameLayout
from cutsheet.layout.face import LaidFace
from cutsheet.tables.data import Row

Size = tuple[float, float]

_COVER_SAFE = 6.35
_LEAST_MEASURE = 8  # ems of text, across a column and down a page
_PALE = 0.8  # type that is lighter than this is lost on white paper


@dataclass(frozen=True, eq=False)
class Manuscript:
    """A rulebook as read. `rules` is what it used, such as `rules.weeks`."""

    document: Document  # its cover is laid out at the book's own size, or on A4
    rules: frozenset[str]
    columns: int
    size: Size | None
    margin: float | None

    def digest(self, hash_scene: Callable[[Group], str]) -> str:
        return book_digest(self.document, self.columns, self.size, self.margin, hash_scene)


@dataclass(frozen=True, eq=False)
class Rulebook:
    """`pdf` is empty if the game has errors."""

    size: Size  # of the trim
    made: Typeset | None = None
    cover: Group | None = None  # with its origin at the trim, like a piece's face

    @property
    def pdf(self) -> bytes:
        return self.made.pdf if self.made else b""

    @property
    def is_set(self) -> bool:
        """Whether `pdf` and `pages` can be had without waiting."""
        return self.made is None or self.made.is_set

    @property
    def pages(self) -> int:
        return self.made.pages if self.made else 0

    @property
    def drawings(self) -> tuple[Page, ...]:
        """Each picture at its printed size."""
        return self.made.drawings if self.made else ()


_manuscripts: WeakKeyDictionary[GameLayout, dict[str, Manuscript]] = WeakKeyDictionary()


def read_rulebook(layout: GameLayout, component: Component) -> Manuscript:
    """Problems go into the layout's report. Each book is read once for a layout."""
    read = _manuscripts.setdefault(layout, {})
    if component.name not in read:
        read[component.name] = _read(layout, component)
    return read[component.name]


def make_rulebook(
    layout: GameLayout,
    component: Component,
    paper_size: Size,
    *,
    size: Size | None = None,
    bleed: float = 0.0,
    safe: float = 0.0,
    multiple: int = 1,
    low_ink: bool = False,
    version: str = "",
) -> Rulebook:
    """Pages are `size`, else the component's own size, else the paper's. `safe` is the least margin, and blank
    pages round the count up to a `multiple`. A `version` follows the title at the foot of each page. Problems go
    into the layout's report."""
    manuscript = read_rulebook(layout, component)
    size = size or manuscript.size or paper_size
    with layout.report.catching(component.pos):
        setup = replace(_page_setup(manuscript, size, safe), bleed=bleed, multiple=multiple)
        cover = _cover(layout, component, size, safe or _COVER_SAFE).scene
        if not layout.report.failed:
            document = replace(manuscript.document, cover=_with_bleed(cover, size, bleed))
            if version:
                label = layout.game.messages("release.version", version=version)
                document = replace(document, title=f"{short(document.title, 40)} · {label}")
            made = typeset(document, setup, layout.report, low_ink)
            if not layout.report.failed:
                return Rulebook(size, made, cover)
    return Rulebook(size)


def _read(layout: GameLayout, component: Component) -> Manuscript:
    game, settings, scope = layout.game, RULEBOOK.settings(component), Scope(layout.game.shared)
    size: Size = settings.size or A4
    styles = make_styles(game.theme.font, BODY_SIZE * type_scale(size), _role_keys(layout, component, scope))
    cover = _cover(layout, component, size, _COVER_SAFE)
    blocks: tuple[Block, ...] = ()
    with layout.report.catching(settings.pos("source")):
        path = game.workspace.find(settings.source, settings.pos("source"))
        text = decode_text(game.workspace.read(path, settings.pos("source"), MEGABYTE), path)
        if not text.strip():
            raise error("this rulebook is empty", Pos(path), "write its rules in Markdown, or remove the component")
        blocks = MarkdownReader(layout, text, path, styles, scope).read(titled=cover.scene is None)
    document = Document(game.title, blocks, styles, game.language, _with_bleed(cover.scene, size, 0.0))
    rules = component.rules | cover.reads.rules | scope.trace.rules
    return Manuscript(document, rules, settings.columns, settings.size, settings.margin)


def _role_keys(layout: GameLayout, component: Component, scope: Scope) -> dict[str, dict[str, Any]]:
    """The keys that the style of each role sets, by attribute."""
    game, pos, by_role = layout.game, component.settings.pos("styles"), {}
    for role, name in RULEBOOK.settings(component).styles.items():
        with layout.report.catching(pos):
            if role not in STYLED_ROLES:
                raise error(f"a rulebook has no {quoted(role)} to style", pos, suggest(role, STYLED_ROLES, "roles"))
            written = game.templates.style(name, pos)
            values = {setting.attribute: setting_value(layout, setting, scope) for setting in written.values()}
            style = {key: value for key, value in values.items() if value is not None}
            style |= {key: plain(style[key]) for key in ("color", "stroke") if key in style}  # of a gradient
            if not isinstance(style.get("fill", Color(0, 0, 0)), Color):
                raise error("a rulebook's styles take plain colours", written["fill"].pos, "replace the gradient")
            if "color" in style and "fill" not in style and min(style["color"][:3]) > _PALE:
                message = f"the rulebook's {role} is too pale for a white page"
                layout.report.warn(message, written["color"].pos, "darken it")
            by_role[role] = style
    return by_role


def _cover(layout: GameLayout, component: Component, size: Size, safe: float) -> LaidFace:
    return layout.face(component, "cover", Rectangle(*size), safe, Row("cover", 1, {}, component.pos))


def _with_bleed(cover: Group | None, size: Size, bleed: float) -> Drawing | None:
    if cover is None:
        return None
    return Drawing(Group((cover,), translate(bleed, bleed)), size[0] + 2 * bleed, size[1] + 2 * bleed)


def _page_setup(manuscript: Manuscript, size: Size, safe: float) -> PageSetup:
    """A page other than the one that the book was made for may get smaller type, and fewer columns."""
    own, body = manuscript.size or A4, manuscript.document.styles.roles["body"].size
    zoom = fitted_zoom(size, own, body)
    margin = default_margin(size, manuscript.columns)
    if manuscript.margin is not None:
        margin = manuscript.margin * min(1.0, size[0] / own[0])
    setup = PageSetup(*size, max(margin, safe), body * zoom, zoom, manuscript.columns)
    if size != manuscript.size:
        setup = replace(setup, columns=fitted_columns(setup.measure, setup.columns, setup.gutter))
    if min(setup.column, setup.depth) < _LEAST_MEASURE * setup.em:
        message = f"a page of {' x '.join(map(format_mm, size))} leaves no room for the rulebook's text"
        raise error(message, remedy="give it a larger `size`, a smaller `margin`, fewer `columns` or smaller type")
    return setup
