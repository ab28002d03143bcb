"""What an export consists of: each printed side of each piece, in lines."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos, Problem
from cutsheet.core.geometry import Matrix, Path, Rect
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Face, Piece
from cutsheet.core.scene import Group, Page
from cutsheet.exports.vendors.catalog import Product, Vendor
from cutsheet.game.kinds.kind import Component
from cutsheet.game.piece_names import names_of
from cutsheet.game.setup.tabletop import Tabletop
from cutsheet.layout.face_words import printed_name, printed_texts
from cutsheet.render.appearance import appearance

BLANK = Group(())


@dataclass(frozen=True, slots=True)
class OrderWarning(Problem):
    """A warning that the order sheet repeats. That sheet may be sent on with the files, so it repeats no other
    problem, which could quote what is not printed."""

    public: str = ""  # in place of a message that names a file

    @classmethod
    def of(cls, message: str, pos: Pos | None, remedy: str = "", public: str = "") -> OrderWarning:
        return cls(message, pos, remedy, severity="warning", public=public)


class KeepOut(NamedTuple):
    """A part of a face that text must keep out of, though it is inside the outline."""

    name: str
    box: Rect


class Zone(NamedTuple):
    """A face as it lies on a page. All but `place` is in the face's own coordinates."""

    name: str
    scene: Group
    outline: Outline
    safe: float
    bleed: float
    place: Matrix
    hazard: KeepOut | None = None
    piece: Piece | None = None  # whose face it is, on a page that holds several pieces
    needs_safe: float = 0.0  # the component's `safe` that would match this one, if it was laid out with less
    is_vendors_line: bool = False  # the outline is the product's own, which the design's `safe` box does not follow


class Caption(NamedTuple):
    """What a virtual table shows of a piece when a player points at it."""

    name: str = ""
    text: str = ""


class PrintedSide(NamedTuple):
    """One image or page. It has one zone, unless it is a box or a punchout."""

    name: str  # front, back, side1, page1, outside, top or bottom
    page: Page
    zones: tuple[Zone, ...]

    @property
    def is_blank(self) -> bool:
        """Whether it is a back that the piece lacks, and the vendor wants all the same."""
        return self.name == "back" and all(zone.scene is BLANK for zone in self.zones)


@dataclass(frozen=True, eq=False)
class OrderItem:
    """A piece, a rulebook, or a punchout full of pieces."""

    id: str
    stem: str  # of its files' names; distinct within its line
    count: int
    pos: Pos | None
    sides: tuple[PrintedSide, ...]
    figures: tuple[Group, ...] = ()  # a rulebook's pictures, at their printed size
    cut: Path = ()  # the lines that a punchout is cut along, as seen on its front
    caption: Caption = field(default_factory=Caption)
    piece: Piece | None = None

    @property
    def outline(self) -> Outline:
        """Of its first face."""
        return self.sides[0].zones[0].outline

    def side(self, name: str) -> PrintedSide | None:
        return next((side for side in self.sides if side.name == name), None)


@dataclass(frozen=True, eq=False)
class OrderLine:
    """The pieces of one component that are ordered as one product, or exported at their own size. On blanks, those
    of other components may lie among them."""

    component: Component
    folder: str  # the component's, with a subfolder if it has several lines
    product: Product | None
    entries: tuple[OrderItem, ...]
    pieces: tuple[Piece, ...] = ()  # on its blanks

    @property
    def names(self) -> list[str]:
        """Of its components."""
        return list(dict.fromkeys(piece.component for piece in self.pieces)) or [self.component.name]

    @property
    def copies(self) -> int:
        return sum(entry.count for entry in self.entries)

    def common_back(self) -> PrintedSide | None:
        """The back that all its pieces have, if there are several and they do."""
        backs = [side for entry in self.entries if (side := entry.side("back"))]
        alike = len(backs) == len(self.entries) > 1 and len({appearance(back.page) for back in backs}) == 1
        return backs[0] if alike else None


@dataclass
class Order:
    title: str  # of the target
    vendor: Vendor | None = None
    lines: list[OrderLine] = field(default_factory=list)
    autofill: list[OrderLine] = field(default_factory=list)  # some of `lines` again, at that tool's size
    left_out: dict[str, str] = field(default_factory=dict)  # components, with the reason
    stopped: list[str] = field(default_factory=list)  # components that suit no product
    unmade: list[str] = field(default_factory=list)  # those of `left_out` that the vendor does not make
    table: Tabletop | None = None  # for a virtual table


def captioned(line: OrderLine, markup: str) -> OrderLine:
    """The line for players' eyes, with each piece's name and text as its front prints them, and no more. An id may be
    made of a name that is not printed, so the pieces go by number."""
    kind, rows, entries = line.component.kind, {row.id: row for row in line.component.rows}, []
    for number, entry in enumerate(line.entries, 1):
        fronts = entry.sides if kind.rolls else entry.sides[:1]  # each face of a die is its front
        zones = () if kind.is_document else (side.zones[0] for side in fronts)
        faces = (Face(zone.name, zone.outline, zone.scene) for zone in zones)
        texts = [text for face in faces for text in printed_texts(face, stamps=True)]
        name = printed_name([*names_of(rows[entry.id], markup), entry.id], texts) if entry.id in rows else ""
        caption = Caption(name, "\n".join(texts))
        entries.append(replace(entry, id=name or str(number), stem=str(number), caption=caption))
    return replace(line, entries=tuple(entries))
