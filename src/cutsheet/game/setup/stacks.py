"""A stack: copies that lie on one another at one place, and how an entry's copies are made into stacks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cutsheet.core.diagnostics import Pos, error, format_list, quoted
from cutsheet.core.geometry import Matrix, Point, Rect, enclosing, path_box, rotate, transformed, translate
from cutsheet.core.grouping import group_by
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Face, Piece, PieceKind
from cutsheet.core.scene import Group
from cutsheet.definition.originals import as_named
from cutsheet.definition.values import as_text, typed
from cutsheet.game.kinds.kind import Component
from cutsheet.game.setup.dealing import Share, Supply
from cutsheet.game.setup.entries import SetupEntry
from cutsheet.game.setup.room import side_by_side
from cutsheet.tables.named import id_called

FACING = {"bottom": 0.0, "left": 90.0, "top": 180.0, "right": 270.0}  # the turn that is upright from each edge
FACE_COLUMNS = ("value", "pips")  # those that give a die's faces their values

_MOST_PILES = 30  # a component with more designs lies in one pile, unless it is told otherwise
_GAP = 5.0
_FINE_STEP = 15.0
_OTHER_NAMES = {"up": "front", "face-up": "front", "face up": "front"}
_OTHER_NAMES |= {"down": "back", "face-down": "back", "face down": "back"}


def face_of(piece: Piece, side: str) -> Face:
    """What shows of a piece with that side up. A card that has no back is blank there."""
    sides = piece.sides if piece.kind.flat else piece.named_faces
    return sides.get(side) or Face(side, piece.back_outline, Group(()))


def fits_a_hand(kind: PieceKind) -> bool:
    return kind.flat and not kind.splits


def turn_step(outline: Outline) -> float:
    """The degrees by which a player turns a piece of this outline, so that it fits among its like again."""
    if sides := outline.regular_sides:
        return 360 / (2 * sides if sides % 2 else sides)
    ends = zip(outline.corners, outline.corners[1:], strict=False)
    is_square_cut = outline.corners and all(min(abs(x - u), abs(y - v)) < 1e-6 for (x, y), (u, v) in ends)
    return 90.0 if outline.rectangular or is_square_cut else _FINE_STEP


@dataclass(frozen=True, eq=False)
class Stack:
    component: Component
    copies: tuple[Piece, ...]  # one for each copy, the top one first; in a seeded order if `shuffle`
    center: Point  # of its outline's box
    rotate: float  # clockwise degrees
    side: str  # `front`, `back`, or a die's face by its number
    shuffle: bool
    locked: bool
    pos: Pos | None  # of its entry; None for what lies beside the table
    hand: int = 0  # the player, from 1, who holds it. It is then one card, which lies within `hands[hand - 1]`
    pool: str = ""  # stacks with the same pool were dealt from the same shuffled copies
    among: tuple[Piece, ...] = ()  # the copies of that pool, in the order of their rows
    entry: SetupEntry | None = None
    joins: tuple[Stack, ...] = ()  # if it is made of several, the lowest first. It then goes by the top one
    pools: tuple[str, ...] = ()  # and this is the pool of each copy

    @property
    def parts(self) -> tuple[Stack, ...]:
        """What each entry has put in it, the lowest first."""
        return self.joins or (self,)

    @property
    def pooled(self) -> list[tuple[Piece, str]]:
        """Its copies, each with its pool."""
        return list(zip(self.copies, self.pools or [self.pool] * len(self.copies), strict=True))

    @property
    def label(self) -> str:
        return ", ".join(dict.fromkeys(part.entry.label for part in self.parts if part.entry and part.entry.label))

    @cached_property
    def outlines(self) -> list[Outline]:
        """The different outlines that its copies show."""
        return list(dict.fromkeys(face_of(piece, self.side).outline for piece in dict.fromkeys(self.copies)))

    @cached_property
    def step(self) -> float:
        """The degrees by which a player turns one of its pieces: 60 for a hex, and 90 for a card."""
        return min(map(turn_step, self.outlines))

    def placing(self, outline: Outline) -> Matrix:
        """From a face with this outline to the table."""
        centred = translate(-outline.width / 2, -outline.height / 2)
        return centred.then(rotate(self.rotate)).then(translate(*self.center))

    @cached_property
    def box(self) -> Rect:
        """The box round it as it lies, by its real outline."""
        if self.rotate % 90:
            return enclosing(path_box(transformed(each.cut, self.placing(each))) for each in self.outlines)
        return enclosing(each.box().moved(self.placing(each)) for each in self.outlines)

    def moved(self, matrix: Matrix, turn: float = 0.0) -> Stack:
        return replace(self, center=matrix.apply(self.center), rotate=(self.rotate + turn) % 360)


def stacked(supply: Supply, share: Share, entry: SetupEntry | None) -> list[Stack]:
    """The stacks of a share, upright and side by side round the origin."""
    component, keys = supply.component, entry.keys if entry else None
    kind, side = component.kind, _side(component, share, entry)
    locked = kind.splits if keys is None or keys.locked is None else keys.locked
    stacks = [
        Stack(component, tuple(pile), (0, 0), 0, side, share.shuffle, locked, entry.pos if entry else None)
        for pile in _piles(supply, share, entry)
    ]
    sizes = [(stack.box.width, stack.box.height) for stack in stacks]
    columns = keys.columns or (len(stacks) if keys.arrange == "row" else None) if keys else None
    boxes = side_by_side(sizes, columns, keys.gap if keys else _GAP)
    return [
        replace(stack, center=box.center, pool=share.pool, among=share.among, entry=entry)
        for stack, box in zip(stacks, boxes, strict=True)
    ]


def held(stacks: Sequence[Stack], number: int, hand: Rect, edge: str) -> list[Stack]:
    """Cards fanned out in a hand, facing its player."""
    turn, width = FACING[edge], max(stack.box.width for stack in stacks)
    room = max(0.0, (hand.height if turn % 180 else hand.width) - width - _GAP)
    pitch = min(width + 1, room / max(1, len(stacks) - 1))
    into = rotate(turn).then(translate(*hand.center))
    places = (into.apply(((index - (len(stacks) - 1) / 2) * pitch, 0)) for index in range(len(stacks)))
    return [replace(s, center=at, rotate=turn, locked=False, hand=number) for s, at in zip(stacks, places, strict=True)]


def _piles(supply: Supply, share: Share, entry: SetupEntry | None) -> list[Sequence[Piece]]:
    kind, arrange = supply.component.kind, entry.keys.arrange if entry else None
    if entry and entry.hand and not fits_a_hand(kind):
        raise error(f"a hand holds cards, tiles and tokens, and this is a {kind.name}", remedy="give it `x` and `y`")
    if entry and arrange in ("pile", "piles") and not kind.flat:
        raise error(f"a {kind.name} cannot lie in a pile", entry.keys.pos("arrange"), "write arrange: row")
    designs = group_by(share.copies, supply.design_of)
    arrange = "row" if entry and entry.hand else arrange or _usual_arrangement(share, len(designs))
    if arrange == "row":
        return [[copy] for copy in share.copies]
    return [share.copies] if arrange == "pile" else list(designs.values())


def _usual_arrangement(share: Share, designs: int) -> str:
    kind = share.copies[0].kind
    if not kind.flat:
        return "row"
    if share.shuffle or kind.held_in_hand or designs > _MOST_PILES:
        return "pile"
    return "piles" if kind.stacks or len(share.copies) > _MOST_PILES else "row"


def sides_of(copies: Sequence[Piece]) -> list[str]:
    """Those that all the copies can show. A card that has no `back` still lies face down."""
    if not copies[0].kind.flat:
        return list(copies[0].named_faces)
    return ["front", "back"] if copies[0].kind.held_in_hand or all(piece.back for piece in copies) else ["front"]


def side_names(component: Component, copies: Sequence[Piece]) -> dict[str, str]:
    """What `side` calls each. A die's face goes by the `value` or the `pips` that it shows, if all have one."""
    sides, rows = sides_of(copies), component.rows if component.kind.rolls else ()
    for column in FACE_COLUMNS if len(rows) == len(sides) else ():
        if all(shown := [as_text(as_named(row.cells.get(column))).strip() for row in rows]):
            return dict(zip(sides, shown, strict=True))
    return dict(zip(sides, sides, strict=True))


def usual_side(copies: Sequence[Piece], is_secret: bool) -> str:
    return sides_of(copies)[-1 if is_secret and copies[0].kind.flat else 0]


def _side(component: Component, share: Share, entry: SetupEntry | None) -> str:
    if not entry or not entry.keys.side:
        return usual_side(share.copies, share.shuffle and not (entry and entry.hand))
    side, pos, names = entry.keys.side.strip().lower(), entry.keys.pos("side"), side_names(component, share.copies)
    first = share.copies[0]
    side = _OTHER_NAMES.get(side, side) if first.kind.flat else side
    if found := next((own for own, name in names.items() if typed(name.lower()) == typed(side)), ""):
        return found
    if first.kind.rolls and not side.isdigit():
        called = id_called(entry.keys.side.strip(), component.rows)
        if found := next((own for own, row in zip(names, component.rows, strict=False) if row.id == called), ""):
            return found
    if side == "back" and first.kind.flat:
        lacking = next(piece for piece in share.copies if not piece.back)
        name = lacking.component if share.shuffle else lacking.name
        raise error(f"{quoted(name)} has no back", pos, "give its component a `back`, or let it lie face up")
    faces = format_list(dict.fromkeys(names.values()), "or")
    remedy = f"give one of its faces: {faces}" if first.kind.rolls else "write front or back"
    raise error(f"{quoted(first.component)} has no side {quoted(entry.keys.side)}", pos, remedy)
