"""`kind: rulebook`. Reading one finds its mistakes and needs no paper; making one also sets its pages."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from cutsheet.core.diagnostics import Pos, error
from cutsheet.core.encoding import decode_text
from cutsheet.core.files import MEGABYTE
from cutsheet.core.geometry import translate
from cutsheet.core.outline import Rectangle
from cutsheet.core.scene import Group, Page
from cutsheet.core.units import format_mm
from cutsheet.definition.expressions import Scope, Trace
from cutsheet.documents import tree
from cutsheet.documents.design import (
    A4,
    BODY_SIZE,
    LATER_ROLES,
    PageSetup,
    Stylesheet,
    default_margin,
    fitted_columns,
    fitted_zoom,
    make_styles,
    type_scale,
)
from cutsheet.documents.digest import book_digest
from cutsheet.documents.fences import BlockMaker
from cutsheet.documents.inline import InlineReader
from cutsheet.documents.markdown import MarkdownReader
from cutsheet.documents.page_art import PageArt, usual_color
from cutsheet.documents.roles import for_bare_paper, role_keys, warn_of_lost_type
from cutsheet.documents.running import running_lines
from cutsheet.documents.tree import Block, Drawing, Furniture
from cutsheet.documents.typeset import Document, Typeset, typeset
from cutsheet.game.book_lines import source_lines
from cutsheet.game.kinds.kind import Component
from cutsheet.game.kinds.rulebook import RULEBOOK, RulebookKeys
from cutsheet.game.layout import GameLayout
from cutsheet.layout.face import LaidFace
from cutsheet.tables.data import Row

Size = tuple[float, float]

_COVER_SAFE = 6.35
_LEAST_MEASURE = 8  # ems of text, across a column and down a page
_CLEAR_OF_EDGE = 8.0  # the usual room beyond a header, if the margin is as wide
_LEAST_CLEAR = 7.0  # and the least at home, where printers stop 6.5mm from the edge and an accent stands out


@dataclass(frozen=True, eq=False)
class Manuscript:
    """A rulebook as read. `rules` is what it used, such as `rules.weeks`, `setup` or `piece cards/fox`."""

    document: Document  # its cover and its pages' art are laid out at the book's own size, or on A4
    rules: frozenset[str]
    settings: RulebookKeys
    written_styles: Stylesheet  # without what follows from the colours of its art, which are measured in pixels
    results: Collection[tuple[str, str]]  # each formula in its text, with what it printed
    trace: Trace  # of those formulas
    strays: Collection[tuple[str, Pos]]  # the keywords that it still writes in the game's own language

    def digest(self, hash_scene: Callable[[Group], str]) -> str:
        keys, styles = self.settings, self.written_styles
        more = {"margin-top": keys.margin_top, "margin-bottom": keys.margin_bottom}
        roles = {f"{role} style": styles.roles[role] for role in LATER_ROLES if role in keys.styles}
        book = replace(self.document, styles=styles)
        return book_digest(book, keys.columns, keys.size, keys.margin, {**more, **roles}, hash_scene)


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
    is_trial: bool = False,
) -> Rulebook:
    """Pages are `size`, else the component's own size, else the paper's. `safe` is the least margin, and blank
    pages round the count up to a `multiple`. A `version` follows the title at the foot of each page. Problems go
    into the layout's report, and a trial only finds those."""
    manuscript = read_rulebook(layout, component)
    document, size = manuscript.document, size or manuscript.settings.size or paper_size
    with layout.report.catching(component.pos):
        setup = replace(_page_setup(manuscript.settings, document.styles, size, safe), bleed=bleed, multiple=multiple)
        if min(setup.column, setup.depth) < _LEAST_MEASURE * setup.em:
            message = f"a page of {' x '.join(map(format_mm, size))} leaves no room for the rulebook's text"
            raise error(message, remedy="give it a larger `size`, a smaller `margin`, fewer `columns` or smaller type")
        cover = _cover(layout, component, size, safe or _COVER_SAFE).scene
        art, ground = PageArt(layout, component, setup, document.styles), document.styles.ground
        if low_ink and document.styles.grounds:
            document = _read(layout, component, on_bare_paper=True).document
        if not layout.report.failed:
            furniture = replace(art.on(document.furniture, low_ink), ground=ground)
            label = layout.game.messages("release.version", version=version) if version else ""
            document = replace(document, cover=_with_bleed(cover, size, bleed), furniture=furniture, version=label)
            made = typeset(document, setup, layout.report, low_ink, is_trial)
            if not layout.report.failed:
                return Rulebook(size, made, cover)
    return Rulebook(size)


def _read(layout: GameLayout, component: Component, on_bare_paper: bool = False) -> Manuscript:
    """Words and icons get their colours as they are read. So low ink, which takes their grounds away, reads again."""
    game, settings, scope = layout.game, RULEBOOK.settings(component), Scope(layout.game.shared)
    size: Size = settings.size or A4
    by_role, body = role_keys(layout, component, scope), BODY_SIZE * type_scale(size)
    styles = written = make_styles(game.theme.font, body, for_bare_paper(by_role) if on_bare_paper else by_role)
    art = PageArt(layout, component, _page_setup(settings, written, size, 0.0), written)
    if not on_bare_paper:
        if samples := art.samples():
            grounds = {role: usual_color(colors[0]) for role, colors in samples.items()}
            styles = make_styles(game.theme.font, body, by_role, grounds)
        warn_of_lost_type(layout, component, by_role, styles, samples)
    cover, inline = _cover(layout, component, size, _COVER_SAFE), InlineReader(layout, styles, scope)
    blocks: tuple[Block, ...] = ()
    running = {}
    with layout.report.catching(settings.pos("source")):
        path = game.workspace.find(settings.source, settings.pos("source"))
        text = decode_text(game.workspace.read(path, settings.pos("source"), MEGABYTE), path)
        if not text.strip():
            raise error("this rulebook is empty", Pos(path), "write its rules in Markdown, or remove the component")
        if inline.styler.house.renamed:
            inline.styler.keep_strays(text, "\n".join(line.text for line in source_lines(game, component, "source")))
        blocks = MarkdownReader(layout, text, path, inline, scope).read(titled=cover.scene is None)
        running = running_lines(BlockMaker(layout, inline, scope, styles.ground), settings, blocks)
    furniture = Furniture(art.backgrounds, art.bands, _ornament(layout, settings, inline), running)
    document = Document(game.title, blocks, styles, game.language, _with_bleed(cover.scene, size, 0.0), furniture)
    rules = component.rules | cover.reads.rules | art.rules | scope.trace.rules
    return Manuscript(document, rules, settings, written, inline.results, scope.trace, inline.styler.stray_places)


def _ornament(layout: GameLayout, settings: RulebookKeys, inline: InlineReader) -> Drawing | None:
    styles, pos = inline.styler.styles, settings.pos("heading-ornament")
    color = styles.roles["heading"].color if "heading-band" in settings else styles.accent
    with layout.report.catching(pos):
        return inline.pictures.ornament(settings.heading_ornament, color, pos) if settings.heading_ornament else None
    return None


def _cover(layout: GameLayout, component: Component, size: Size, safe: float) -> LaidFace:
    return layout.face(component, "cover", Rectangle(*size), safe, Row("cover", 1, {}, component.pos))


def _with_bleed(cover: Group | None, size: Size, bleed: float) -> Drawing | None:
    if cover is None:
        return None
    return Drawing(Group((cover,), translate(bleed, bleed)), size[0] + 2 * bleed, size[1] + 2 * bleed)


def _page_setup(settings: RulebookKeys, styles: Stylesheet, size: Size, safe: float) -> PageSetup:
    """A page other than the one that the book was made for may get smaller type, and fewer columns."""
    own, body = settings.size or A4, styles.roles["body"].size
    zoom, shrink = fitted_zoom(size, own, body), min(1.0, size[0] / own[0])
    margin = max(safe, default_margin(size, settings.columns) if settings.margin is None else settings.margin * shrink)
    setup = PageSetup(*size, margin, body * zoom, zoom, settings.columns)
    if size != settings.size:
        setup = replace(setup, columns=fitted_columns(setup.measure, setup.columns, setup.gutter))

    def holding(role: tree.Role, given: float | None) -> float:
        """A margin with a line in its middle, which is clear of the edge and of the text."""
        clear = max(safe or _LEAST_CLEAR, min(margin, _CLEAR_OF_EDGE) if given is None else 0.0)
        return max(margin if given is None else given * shrink, 2 * clear + setup.scaled(styles, role).size)

    has_header = settings.header or settings.header_left
    if has_header or settings.margin_top is not None:
        top = holding("header", settings.margin_top) if has_header else max(safe, (settings.margin_top or 0) * shrink)
        setup = replace(setup, top=top)
    if has_header or any(key in settings for key in ("footer", "background", "background-left", "margin-bottom")):
        setup = replace(setup, bottom=holding("footer", settings.margin_bottom))
    return setup
