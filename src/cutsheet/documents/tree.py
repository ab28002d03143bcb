"""A document before it has pages: blocks of text and drawings, with nothing left to look up or work out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from cutsheet.core.diagnostics import Pos
from cutsheet.core.scene import WHITE, Color, Group
from cutsheet.core.units import Length
from cutsheet.text.styled import Icon, Span

Role = Literal[
    "body", "title", "subtitle", "heading", "subheading", "minor", "caption", "callout", "table", "table-heading",
    "step", "header", "footer",
]  # fmt: skip

CONTENTS_LEVELS = 2


@dataclass(frozen=True, slots=True, eq=False)
class Drawing:
    """A scene and its box, whose top left corner is the origin. It is stored once, however often it is shown."""

    scene: Group
    width: float
    height: float
    in_dark_callout: bool = False  # which stays dark in low ink, so the drawing must stay as it is too

    @property
    def aspect(self) -> float:
        return self.width / self.height


@dataclass(frozen=True, slots=True)
class Inset:
    """A drawing in a line of text: `ems` high, unless it has a `width`."""

    drawing: Drawing
    ems: float = 1.0
    width: Length | None = None
    rise: float = 0.0  # ems
    icon: Icon | None = None  # that it is a drawing of
    is_struck: bool = False


Line = tuple[Span | Inset, ...]


@dataclass(frozen=True, slots=True)
class Paragraph:
    line: Line
    role: Role | None = None  # without one, that of what holds it


@dataclass(frozen=True, slots=True)
class Title:
    line: Line
    subtitle: Line = ()


@dataclass(frozen=True, slots=True)
class Heading:
    line: Line
    level: int = 1
    anchor: str = ""


@dataclass(frozen=True, slots=True)
class Items:
    """A list, numbered from `start` if it has one."""

    items: tuple[tuple[Block, ...], ...]
    start: int | None = None
    loose: bool = False


@dataclass(frozen=True, slots=True)
class Callout:
    blocks: tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Code:
    text: str


@dataclass(frozen=True, slots=True)
class Table:
    header: tuple[Line, ...]
    rows: tuple[tuple[Line, ...], ...]
    aligns: tuple[str, ...] = ()  # left, center or right; empty follows the text
    pos: Pos | None = None


@dataclass(frozen=True, slots=True)
class Figure:
    """A drawing at `width`, or as much of that as the page has room for. A diagram is `legible`: it must stay so."""

    drawing: Drawing
    width: Length
    caption: Line = ()
    legible: bool = False
    pos: Pos | None = None


@dataclass(frozen=True, slots=True)
class Figures:
    """Figures side by side. `wide` ones span all columns, at the top or bottom of a page."""

    figures: tuple[Figure, ...]
    wide: bool = False


@dataclass(frozen=True, slots=True)
class Beside:
    figure: Figure
    side: str  # the figure's: left or right
    blocks: tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Gallery:
    """Equal cells at least `cell` millimetres wide, each a drawing up to `height` high above a caption."""

    entries: tuple[tuple[Drawing, Line], ...]
    cell: float
    height: float
    role: Role = "table"


@dataclass(frozen=True, slots=True)
class TableOfContents:
    """A list of the headings. `lines` has, by anchor, those whose keywords and styles come out differently in it."""

    lines: Mapping[str, Line]


@dataclass(frozen=True, slots=True)
class Break:
    kind: str  # rule, pagebreak or columnbreak


Block = (
    Paragraph | Title | Heading | Items | Callout | Code | Table | Figures | Beside | Gallery | TableOfContents | Break
)


@dataclass(frozen=True, slots=True)
class Furniture:
    """What a book has on its pages besides its text. `backgrounds` are of right-hand pages and of left-hand ones, with
    their bleed. A role's `bands` lie behind its words, and the one nearest their height is taken. Each of the `running`
    lines, by its key, is given before the first main heading and then for each section."""

    backgrounds: tuple[Drawing | None, Drawing | None] = (None, None)
    bands: Mapping[Role, tuple[Drawing, ...]] = field(default_factory=dict)
    ornament: Drawing | None = None  # of main headings
    running: Mapping[str, tuple[Line, ...]] = field(default_factory=dict)
    ground: Color = WHITE  # that its pictures were meant to lie on, which low ink needs to know


def heading_role(level: int) -> Role:
    if level == 1:
        return "heading"
    return "subheading" if level == 2 else "minor"


def words_of(line: Line) -> str:
    """The words of a line and the labels of its icons, without its pictures."""
    return " ".join("".join(map(_printed, line)).split())


def _printed(part: Span | Inset) -> str:
    if isinstance(part, Span):
        return part.text
    return part.icon.label if part.icon else ""
