"""The design of a document: the shape of its pages, and our type and colours with a rulebook's `styles` over them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from cutsheet.core.scene import WHITE, Color
from cutsheet.core.units import PT
from cutsheet.documents.tree import Role
from cutsheet.text.fonts import Family, FontStack, StyledFont, default_family
from cutsheet.text.styled import Style

A4 = (210.0, 297.0)

LATER_ROLES: tuple[Role, ...] = ("step", "table-heading", "header", "footer")  # a digest has them only if they are used
STYLED_ROLES: tuple[Role, ...] = ("body", "title", "heading", "subheading", "caption", "callout", *LATER_ROLES)
HEADING_ROLES = ("title", "heading", "subheading", "minor")

BODY_SIZE = 10.5 * PT
INK = Color(0.11, 0.13, 0.16)
ACCENT = Color(0.10, 0.30, 0.43)

_FULL_WIDTH = 200.0  # type is at its full size on pages this wide
_LEAST_BODY = 7 * PT  # small pages never shrink the body below this
_LEAST_COLUMN = 52.0
_LEAST_CONTRAST = 0.3  # in luma, between letters and what they stand on
_LEAST_RATIO = 3.0  # of WCAG's contrast, which is truer than luma on a dark ground
_EASY_RATIO = 4.5  # which WCAG asks of small type

# The keys that a role takes from its style, by attribute.
_TEXT_KEYS = ("font", "color", "bold", "italic", "case", "tracking")
_PARAGRAPH_KEYS = ("size", "line_height", "align", "keywords", "number", "label_color")


@dataclass(frozen=True, slots=True)
class PageSetup:
    width: float
    height: float
    margin: float
    em: float  # the size of body type on this page
    zoom: float = 1.0  # of type and figures, against the sizes that they were given
    columns: int = 1
    bleed: float = 0.0
    multiple: int = 1  # blank pages round the count up to this
    top: float | None = None  # a top margin of its own. A header lies in its middle
    bottom: float | None = None  # and the foot lies in the middle of this

    @property
    def gutter(self) -> float:
        return 2 * self.em

    @property
    def head(self) -> float:
        return self.margin if self.top is None else self.top

    @property
    def foot(self) -> float:
        """The bottom margin. The page number lies in it, and keeps clear of the edge too."""
        return max(self.margin, min(self.margin, 9.0) + 2 * self.em) if self.bottom is None else self.bottom

    @property
    def measure(self) -> float:
        """The width of the text, across all columns."""
        return self.width - 2 * self.margin

    @property
    def column(self) -> float:
        return (self.measure - self.gutter * (self.columns - 1)) / self.columns

    @property
    def depth(self) -> float:
        return self.height - self.head - self.foot

    def scaled(self, styles: Stylesheet, role: Role) -> ParagraphStyle:
        """The role's type at this page's scale. Headings shrink faster than body text, as they start larger."""
        size, body = styles.roles[role].size, styles.roles["body"].size
        return replace(styles.roles[role], size=self.zoom * (min(size, body) + max(0.0, size - body) * self.zoom))


def type_scale(size: tuple[float, float]) -> float:
    """How large type should be on a page of this size: 1 on A4, 0.9 on A5, 0.68 on a poker card."""
    return float(min(1.0, min(size) / _FULL_WIDTH) ** (1 / 3))


def default_margin(size: tuple[float, float], columns: int) -> float:
    """One column on a large page gets wider margins, to keep its lines short enough to read."""
    return min(size) * (0.115 if columns == 1 and min(size) > 180 else 0.08)


def fitted_zoom(size: tuple[float, float], designed_for: tuple[float, float], body: float) -> float:
    return min(1.0, max(type_scale(size) / type_scale(designed_for), _LEAST_BODY / body))


def fitted_columns(measure: float, columns: int, gutter: float) -> int:
    return max(1, min(columns, int((measure + gutter) // (_LEAST_COLUMN + gutter))))


@dataclass(frozen=True, slots=True)
class ParagraphStyle:
    text: Style  # of its plain words
    size: float  # millimetres
    line_height: float = 1.34
    align: str = ""  # empty follows the direction of the language
    keywords: bool = True
    number: str | None = None  # the icon that `{2}` is printed on
    label_color: Color | None = None

    @property
    def color(self) -> Color:
        return self.text.color or INK

    def having(self, **keys: Any) -> ParagraphStyle:
        """With other values for some type keys. Those that a role does not take are ignored."""
        text = self.text._replace(**{key: keys[key] for key in _TEXT_KEYS if key in keys})
        return replace(self, text=text, **{key: keys[key] for key in _PARAGRAPH_KEYS if key in keys})


@dataclass(frozen=True, eq=False)
class Stylesheet:
    roles: Mapping[Role, ParagraphStyle]
    accent: Color  # of rules, bullets and table lines
    callout_fill: Color
    callout_bar: Color
    callout_ink: Color  # for what would be lost on a dark callout
    link: Color
    table_fill: Color | None = None  # behind a table's headings
    grounds: Mapping[Role, Color] = field(default_factory=dict)  # of the roles that are not on bare paper

    @cached_property
    def last_resort(self) -> FontStack:
        """Every font that a character may come from, so that a heading can be set again in the contents."""
        families = (*(role.text.family for role in self.roles.values()), default_family())
        return FontStack(StyledFont(member.regular) for family in families for member in family.with_fallback)

    @property
    def ground(self) -> Color:
        """The colour of the page."""
        return self.grounds.get("body", WHITE)

    @property
    def callout_ground(self) -> Color:
        return over(self.callout_fill, self.ground)

    def on_callout(self, color: Color) -> Color:
        """One of the page's colours, or the callout's own if it would be lost there."""
        ground = self.callout_ground
        is_like_page = not stands_out(ground, self.ground)
        if is_like_page or _contrast_ratio(color, ground) >= min(
            _LEAST_RATIO, _contrast_ratio(self.callout_ink, ground)
        ):
            return color
        return self.callout_ink

    def in_callout(self, paragraph: ParagraphStyle) -> ParagraphStyle:
        """How such a paragraph is set in a callout."""
        color = self.on_callout(paragraph.color)
        return paragraph if color == paragraph.color else paragraph.having(color=color)

    def contents_entry(self, level: int, is_nested: bool) -> ParagraphStyle:
        """How a heading is listed. Main headings are bold if others are listed under them."""
        return self.roles["body"].having(align="", bold=is_nested and level == 1)

    def linked(self, paragraph: ParagraphStyle) -> ParagraphStyle:
        """How a link is set in such a paragraph."""
        return paragraph.having(color=self.link)


def over(color: Color, ground: Color) -> Color:
    """The opaque colour that `color` gives on an opaque ground."""
    return Color(*(under + (own - under) * color.alpha for own, under in zip(color[:3], ground[:3], strict=True)))


def stands_out(color: Color, ground: Color) -> bool:
    """Whether letters of that colour are easily read on an opaque ground."""
    return abs(over(color, ground).luma - ground.luma) >= _LEAST_CONTRAST


def _contrast_ratio(color: Color, ground: Color) -> float:
    """As WCAG defines it: from 1 to 21."""

    def luminance(shade: Color) -> float:
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shade[:3])
        return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)

    darker, lighter = sorted((luminance(over(color, ground)), luminance(ground)))
    return (lighter + 0.05) / (darker + 0.05)


def tint(color: Color, strength: float) -> Color:
    """The opaque colour that this much of `color` gives on white paper."""
    red, green, blue = (1 - (1 - channel) * strength * color.alpha for channel in color[:3])
    return Color(red, green, blue)


def readable_on(ground: Color, *wanted: Color) -> Color:
    """The first of the colours that is easily read there, or else the better of our ink and white."""
    easy = (color for color in wanted if _contrast_ratio(color, ground) >= _EASY_RATIO)
    return next(easy, max(INK, WHITE, key=lambda color: _contrast_ratio(color, ground)))


def make_styles(
    font: Family,
    size: float = BODY_SIZE,
    by_role: Mapping[str, Mapping[str, Any]] | None = None,
    grounds: Mapping[Role, Color] | None = None,
) -> Stylesheet:
    """`by_role` holds, for some of STYLED_ROLES, the keys that its style sets. The rest follows from those, and from
    the `grounds` of the roles that are not on bare paper."""
    given = {role: (by_role or {}).get(role, {}) for role in STYLED_ROLES}
    under = dict(grounds or {})
    page = under.get("body", WHITE)
    if table_fill := given["table-heading"].get("fill"):
        under["table-heading"] = over(table_fill, page)

    def styled(role: Role, base: ParagraphStyle, **defaults: Any) -> ParagraphStyle:
        style = base.having(**defaults)
        if grounds or role in under:
            style = style.having(color=readable_on(under.get(role, page), style.color, base.color))
        return style.having(**given[role])

    plain = Style(bold=False, italic=False, color=readable_on(page), font=font, case="none", tracking=0.0)
    body = styled("body", ParagraphStyle(plain, size))
    em, ragged, pale = body.size, body.having(align=""), tint(body.color, 0.8)
    heading = styled("heading", ragged, size=1.5 * em, color=ACCENT, bold=True, line_height=1.12)
    # A heading's colour may suit only its band. Then what follows that colour on the page takes the band's.
    link = readable_on(page, heading.color, under["heading"], body.color) if "heading" in under else heading.color
    title = styled("title", heading, size=2.9 * em, line_height=1.05, color=link)
    table = ragged.having(size=0.92 * em, line_height=1.2)
    caption = styled("caption", body, size=0.85 * em, color=pale, line_height=1.2, align="center")
    small = caption.having(align="", italic=False, bold=False)
    accent = given["heading"].get("stroke", link)
    roles: dict[Role, ParagraphStyle] = {
        "body": body,
        "title": title,
        "subtitle": body.having(size=1.2 * em, color=pale, align=title.align),
        "heading": heading,
        "subheading": styled("subheading", heading, size=1.14 * em, align="", color=link),
        "minor": ragged.having(bold=True, keywords=heading.keywords),
        "caption": caption,
        "callout": styled("callout", body, size=0.95 * em),
        "table": table,
        "table-heading": styled("table-heading", table, bold=True, color=link),
        "step": styled("step", ragged, size=0.9 * em if "step" in under else em, color=accent, bold=True, italic=False),
        "header": styled("header", small, color=link, keywords=False),
        "footer": styled("footer", small, keywords=False),
    }
    bar = given["callout"].get("stroke", accent)
    fill = given["callout"].get("fill", tint(bar, 0.08) if page == WHITE else bar._replace(alpha=0.12))
    inks = body.color, WHITE, INK
    ink = given["callout"].get("color", next((each for each in inks if stands_out(each, over(fill, page))), WHITE))
    return Stylesheet(roles, accent, fill, bar, ink, link, table_fill, under)
