"""The table, as the Set-up view shows it."""

import math
from collections import Counter
from collections.abc import Callable
from itertools import takewhile
from typing import Any

from cutsheet.core.geometry import Rect, enclosing
from cutsheet.core.scene import Page
from cutsheet.definition.keys import Key, Keys
from cutsheet.definition.sources import TextRange
from cutsheet.definition.types import FLAG
from cutsheet.definition.yamltree import Map, Node
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import Message
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_files import spelling
from cutsheet.editor.open_setup import OpenSetup, WrittenEntry
from cutsheet.editor.views.gallery import CutLines, ShapeView, show_side
from cutsheet.game.model import Game
from cutsheet.game.setup.joining import likeness
from cutsheet.game.setup.keys import EntryKeys, SetupKeys
from cutsheet.game.setup.stacks import fits_a_hand, side_names
from cutsheet.game.setup.tabletop import Stack, face_of

_Box = tuple[float, float, float, float]


class TopView(Message):
    """The face that shows on a pile. `picture` is a key."""

    picture: str
    shape: ShapeView
    width: float
    height: float


class PilePart(Message):
    """What one entry puts in a pile."""

    entry: str
    mover: str
    name: str
    count: int


class PileView(Message):
    """`entry` is empty for one beside the table. `mover` is the entry or the group that a drag moves, if any can be.

    An entry for this pile alone would name `piece`, with its count if it `is_part` of those copies. Piles can be joined
    if they have the same `like`, unless that is 0."""

    id: str
    entry: str
    groups: list[str]  # the entries that its own stands within
    mover: str
    riders: list[str]  # the movers of what lies on a board, and goes along with it
    name: str
    piece: str
    is_part: bool
    count: int
    top: int  # in `tops`
    x: float
    y: float
    box: _Box
    rotate: float
    step: float
    side: str
    shuffle: bool
    locked: bool
    hand: int
    fits_a_hand: bool
    is_die: bool
    like: int
    parts: list[PilePart]  # the lowest first. `entry` is that of the last
    designs: dict[str, int]  # the copies of each, in a mixed pile beside the table


class SetupEntryView(Message):
    """`start` and `end` are lines with columns. `name` is its `piece` by its title."""

    id: str
    name: str
    depth: int
    values: dict[str, str]
    start: tuple[int, int]
    end: tuple[int, int]


class SetupKeyView(Message):
    name: str
    label: str
    tip: str
    choices: list[str]
    translatable: bool


class SetupView(Message):
    """`values` are the keys of `setup` as written."""

    surface: _Box | None
    extent: _Box
    hands: list[_Box]
    piles: list[PileView]
    tops: list[TopView]
    entries: list[SetupEntryView]
    values: dict[str, str]
    table_keys: list[SetupKeyView]
    entry_keys: list[SetupKeyView]


def setup_view(opened: OpenFace, on_piece: Callable[[], None] = ENGINE.give_way) -> tuple[SetupView, dict[str, Page]]:
    """With the pictures that it names, by their keys."""
    setup = OpenSetup(opened)
    entries = [_entry(entry, opened.game) for entry in setup.entries.values()]
    written = opened.game.settings.setup
    values = {key: opened.files.spelling(node.source) for key, node in _settings(written).items()}
    table, tops, pages = setup.table(on_piece), dict[object, int](), {}
    shown, piles, turns = list[TopView](), list[PileView](), Counter[str]()
    spare = Counter(_piece_of(stack) for stack in table.stacks if not stack.entry)
    named = {(entry.component, entry.design) for entry in setup.setup.entries}
    likes: dict[object, int] = {None: 0}
    for stack in table.stacks:
        face = face_of(stack.copies[0], stack.side)
        if (slot := (id(face.scene) if face.scene.items else 0, face.outline)) not in tops:
            picture = show_side(face.scene, face.outline)
            tops[slot], pages[picture.key] = len(shown), picture.page
            shown.append(TopView(picture.key, CutLines(face.outline, None).view(), *face.outline.box()[2:]))
        piece, entry = _piece_of(stack), setup.id_of(stack.entry.keys.node) if stack.entry else ""
        turns[entry or piece] += 1
        is_part = spare[piece] > 1 or ("/" in piece and (stack.component.name, "") in named)
        like = likes.setdefault(likeness(stack), len(likes))
        piles.append(_pile(stack, f"{entry or piece} {turns[entry or piece]}", setup, is_part, tops[slot], like))
    for pile, stack in zip(piles, table.stacks, strict=True):
        pile.riders = riders_of(pile, piles, pile.mover) if pile.mover and stack.component.kind.splits else []
    extent = enclosing([table.extent, *(stack.box for stack in table.stacks)])
    keys = _keys(SetupKeys.keys), _keys(EntryKeys.keys)
    return SetupView(table.surface, extent, [*table.hands], piles, shown, entries, values, *keys), pages


def riders_of(board: PileView, piles: list[PileView], moved: str) -> list[str]:
    """A mover rides if all that it moves lies on the board. One within a group that moves is left to that."""
    box = Rect(*board.box)
    on = [pile for pile in piles if box.holds((pile.x, pile.y)) and math.prod(pile.box[2:]) < box.width * box.height]
    ids = {pile.id for pile in on}
    staying = {mark for pile in piles if pile.id not in ids for mark in (*pile.groups, *(p.mover for p in pile.parts))}
    groups = {part.mover: pile.groups for pile in on for part in pile.parts if part.mover and part.mover not in staying}
    moving = {moved, *groups}
    return [mark for mark, around in groups.items() if moving.isdisjoint(takewhile(mark.__ne__, around))]


def _settings(written: Node | None) -> dict[str, Node]:
    entries = written.entries if isinstance(written, Map) else {}
    return {key: node for key, node in entries.items() if key != "pieces" and isinstance(node.source.place, TextRange)}


def _piece_of(stack: Stack) -> str:
    """A pile of one design goes by its id, unless the component has no other."""
    top = stack.parts[-1]
    first, component = top.copies[0], top.component
    is_chosen = not top.shuffle or (top.entry and top.entry.design)
    is_design = first.count < component.copies and is_chosen and len(set(top.copies)) == 1
    return first.name if is_design else component.name


def _part(stack: Stack, setup: OpenSetup) -> PilePart:
    entry, piece = setup.id_of(stack.entry.keys.node) if stack.entry else "", _piece_of(stack)
    mover = setup.mover(stack.entry)[0] if stack.entry and not stack.hand else ""
    return PilePart(entry, mover, _titled(piece, stack.component.title), len(stack.copies))


def _titled(piece: str, title: str) -> str:
    """`Carts: red` for `carts/red`."""
    return ": ".join([title, *piece.split("/", 1)[1:]])


def _pile(stack: Stack, name: str, setup: OpenSetup, is_part: bool, top: int, like: int) -> PileView:
    piece, kind = _piece_of(stack), stack.component.kind
    parts = [_part(part, setup) for part in stack.parts]
    designs = Counter(() if stack.entry else sorted(copy.name for copy in stack.copies))
    return PileView(
        id=name,
        entry=parts[-1].entry,
        groups=[setup.id_of(node) for node, _ in stack.entry.frame.groups] if stack.entry else [],
        mover=parts[-1].mover,
        riders=[],
        name=" + ".join(dict.fromkeys(part.name for part in parts)),
        piece=piece,
        is_part=is_part,
        count=len(stack.copies),
        top=top,
        x=stack.center[0],
        y=stack.center[1],
        box=stack.box,
        rotate=stack.rotate,
        step=stack.step,
        side=side_names(stack.component, stack.copies).get(stack.side, stack.side),
        shuffle=stack.shuffle,
        locked=stack.locked,
        hand=stack.hand,
        fits_a_hand=fits_a_hand(kind),
        is_die=kind.rolls,
        like=like,
        parts=parts,
        designs=dict(designs) if len(designs) > 1 else {},
    )


def _entry(entry: WrittenEntry, game: Game) -> SetupEntryView:
    place = entry.node.source.place
    assert isinstance(place, TextRange)
    values = {key: spelling(entry.file.at((*entry.steps, key)).data) for key in _settings(entry.node)}
    start, end = (place.start.line, place.start.column), (place.end_line, place.end_column)
    piece = values.get("piece", "")
    name = _titled(piece, game.title_of(piece.partition("/")[0])) if "$" not in piece else piece
    return SetupEntryView(entry.id, name, entry.depth, values, start, end)


def _choices(key: Key[Any]) -> list[str]:
    return ["true", "false"] if key.type is FLAG else key.type.json.get("enum", [])


def _keys(keys: Keys) -> list[SetupKeyView]:
    return [
        SetupKeyView(name, key.label, (key.shown.tip or key.doc).replace("`", ""), _choices(key), key.translatable)
        for name, key in keys.items()
        if not key.type.is_tree
    ]
