"""`[[setup]]`: the table as `setup` lays it, with callouts and a legend.

It shows nothing that a shuffle has decided, so it gives no card away, and another shuffle would not change it.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos, error
from cutsheet.core.geometry import Matrix, Rect, enclosing, scale, transformed, translate
from cutsheet.core.grouping import group_by
from cutsheet.core.piece import Face, Piece
from cutsheet.core.scene import WHITE, Color, Group, Item, Shape, Stroke
from cutsheet.core.units import Length
from cutsheet.definition.values import as_text
from cutsheet.documents import tree
from cutsheet.documents.callouts import CALLOUT, Labeller, badge
from cutsheet.documents.fences import BlockMaker
from cutsheet.documents.piece_figures import piece_figure
from cutsheet.game.layout import GameLayout
from cutsheet.game.setup.entries import read_setup
from cutsheet.game.setup.room import MARGIN, side_by_side
from cutsheet.game.setup.tabletop import Stack, face_of, lay_table
from cutsheet.render.appearance import appearance
from cutsheet.tables.parts import COLUMNS
from cutsheet.text.labels import label
from cutsheet.text.markup import plain_words
from cutsheet.text.styled import Span

MAX_LEGEND = 52  # lines

# In millimetres on the page. One for a column is drawn a little wide, and shrinks or grows with it.
_IN_A_COLUMN, _ACROSS_THE_PAGE = (100.0, 115.0), (180.0, 140.0)
_GROWTH = 1.4
_LEAST_PIECE = 3.0  # below which it would rather span the columns
_LARGEST_SCALE = 0.6
_MOST_CALLOUTS = 6  # for one line of the legend
_MOST_NAMED = 8  # designs of a component that get a line each
_UNBROKEN = 30  # letters, up to which a line of the legend is kept in one piece
_FAN = 0.38  # the share of a card that shows in a hand
_APART = 3.0  # millimetres on the table, between other pieces in a hand
_LAYERS, _LAYER = 4, 0.3  # the edges that show under a pile, and how far each sticks out
_EDGE = Stroke(Color(0.3, 0.32, 0.35), 0.14, join="round")
_RIM = Stroke(WHITE, 0.6, join="round")  # sets a piece off from a board that it lies on
_UNKNOWN = Color(0.55, 0.57, 0.6)


class _Legend(NamedTuple):
    mark: str
    words: str
    stacks: list[Stack]


def setup_diagram(maker: BlockMaker, pos: Pos) -> tree.Block:
    layout, game = maker.layout, maker.layout.game
    setup = read_setup(game, layout.report)
    named = {entry.component for entry in setup.entries}
    if not named and not layout.report.failed:
        raise error("the game's `setup` places nothing", pos, "give it `pieces`, or open Set-up in the editor")
    shown = [each for name, each in game.components.items() if name in named and each.is_for(layout.output)]
    table = lay_table(layout, setup, shown)
    if not (stacks := _with_hands_below([stack for stack in table.stacks if stack.entry])):
        return tree.Paragraph(())  # its readers get none of them, or the mistakes have been told
    maker.scope.trace.rules |= {"setup", *setup.rules}
    box = enclosing(stack.box for stack in stacks)
    smallest = min(min(stack.box.width, stack.box.height) for stack in stacks)
    is_wide = setup.diagram == "wide" or (not setup.diagram and smallest * _zoom(box, _IN_A_COLUMN) < _LEAST_PIECE)
    zoom = _zoom(box, _ACROSS_THE_PAGE if is_wide else _IN_A_COLUMN)
    to_page = translate(-box.x, -box.y).then(scale(zoom))

    piles: dict[Stack, Group] = {}
    for stack, (piece, face) in zip(stacks, _tops(stacks, layout), strict=True):
        maker.scope.trace.rules |= piece.rules.union(
            [f"piece {piece.name}"], *(part.component.rules for part in stack.parts)
        )
        piles[stack] = Group(tuple(_pile(face, len(stack.copies), stack.placing(face.outline).then(to_page))))
    boxes = {stack: stack.box.moved(to_page) for stack in stacks}
    labeller = Labeller([(boxes[stack], pile) for stack, pile in piles.items()], layout.theme.label_font)
    caption = _add_labels(maker, labeller, boxes, pos)

    frame = enclosing([box.moved(to_page).grown(_LAYERS * _LAYER), *labeller.taken]).grown(0.3)
    scene = Group((*piles.values(), *labeller.items), translate(-frame.x, -frame.y))
    drawing = tree.Drawing(scene, frame.width, frame.height)
    figure = tree.Figure(drawing, Length(frame.width * (1 if is_wide else _GROWTH)), caption, pos=pos)
    return tree.Figures((figure,), is_wide)


def _add_labels(maker: BlockMaker, labeller: Labeller, boxes: Mapping[Stack, Rect], pos: Pos) -> tree.Line:
    """Adds the counts and callouts of stacks that lie in those boxes, and returns their legend."""
    layout, family = maker.layout, maker.layout.theme.label_font
    for stack, box in boxes.items():
        if len(stack.copies) > 1:
            labeller.count(f"×{layout.messages.number(len(stack.copies))}", box)
    caption: list[Span | tree.Inset] = []
    boxes = {told: box for stack, box in boxes.items() for told in (stack.parts if len(_marks(stack)) > 1 else [stack])}
    for line in _legend(list(boxes), layout, pos):
        for target in _called_out(line.stacks):
            labeller.callout(line.mark, [boxes[stack] for stack in target])
        mark = tree.Drawing(badge(line.mark, (CALLOUT / 2, CALLOUT / 2), family), CALLOUT, CALLOUT)
        words = maker.inline.styler.checked(line.words, line.stacks[0].pos or pos)
        words = words.replace(" ", "\u00a0") if len(words) <= _UNBROKEN else words
        caption += [Span("\u00a0\u00a0 "), tree.Inset(mark, 1.25), Span(f"\u00a0{words}")]
    return tuple(caption[1:])


def _zoom(box: Rect, room: tuple[float, float]) -> float:
    return min(room[0] / box.width, room[1] / box.height, _LARGEST_SCALE)


def _with_hands_below(stacks: Sequence[Stack]) -> list[Stack]:
    """Hands are fanned out under the rest. What each player holds is shown once."""
    lying = [stack for stack in stacks if not stack.hand]
    held = (s for s in stacks if s.hand == 1 or (s.hand and s.entry and s.entry.keys.hand != "each"))
    fans = [list(_fanned(hand)) for hand in group_by(held, lambda stack: stack.hand).values()]
    if not fans:
        return lying
    boxes, above = [enclosing(s.box for s in fan) for fan in fans], enclosing(s.box for s in lying or fans[0])
    rooms = side_by_side([(box.width, box.height) for box in boxes], 3, MARGIN)
    x, y = above.center[0], above.bottom + MARGIN + enclosing(rooms).height / 2
    for fan, box, room in zip(fans, boxes, rooms, strict=True):
        lying += [stack.moved(translate(x + room.x - box.x, y + room.y - box.y)) for stack in fan]
    return lying


def _fanned(hand: Sequence[Stack]) -> Iterator[Stack]:
    """From left to right. A card lies partly on the card before it, if that has its size. Nothing else overlaps."""
    last = None
    for stack in hand:
        stack, left = replace(stack, rotate=0, center=(0, 0)), 0.0
        if last:
            are_cards = last.component.kind.held_in_hand and stack.component.kind.held_in_hand
            overlaps = are_cards and last.outlines[0] == stack.outlines[0]
            left = last.box.x + _FAN * last.box.width if overlaps else last.box.right + _APART
        last = stack.moved(translate(left - stack.box.x, 0))
        yield last


def _tops(stacks: Sequence[Stack], layout: GameLayout) -> Iterator[tuple[Piece, Face]]:
    """What stands for the top of each. Where chance decides, cards show only what they all have in common, and
    other pieces are examples, picked from all through the table."""
    dealt = Counter[str]()
    among = {stack.pool: stack.among for stack in stacks}

    @cache
    def are_alike(pool: str, side: str) -> bool:
        faces = (face_of(piece, side) for piece in dict.fromkeys(among[pool]))
        return len({appearance(scene) for scene in {id(face.scene): face.scene for face in faces}.values()}) == 1

    for stack in stacks:
        if not stack.pool:
            yield stack.copies[0], face_of(stack.copies[0], stack.side)
        elif are_alike(stack.pool, stack.side):
            yield stack.among[0], face_of(stack.among[0], stack.side)
        elif stack.component.kind.held_in_hand or stack.side == "back":
            outline = face_of(stack.among[0], stack.side).outline
            size, (x, y) = outline.breadth / 2, outline.box().center
            mark = label("?", x, y + 0.35 * size, size, color=_UNKNOWN, align="center", family=layout.theme.label_font)
            yield stack.among[0], Face(stack.side, outline, mark)
        else:
            total = len(stack.among)
            stride = next(step for step in range(total * 2 // 7 + 1, 2 * total + 2) if math.gcd(step, total) == 1)
            example = stack.among[dealt[stack.pool] * stride % total]
            dealt[stack.pool] += 1
            yield example, face_of(example, stack.side)


def _pile(face: Face, count: int, place: Matrix) -> Iterator[Item]:
    cut = transformed(face.outline.path(), place)
    yield Shape(cut, stroke=_RIM)
    for depth in reversed(range(1, min(count, _LAYERS + 1))):
        yield Shape(transformed(cut, translate(depth * _LAYER, depth * _LAYER)), WHITE, stroke=_EDGE)
    yield Group((piece_figure(face.scene, face.outline).scene,), place)
    yield Shape(cut, stroke=_EDGE)


def _marks(stack: Stack) -> set[str]:
    return {part.entry.mark for part in stack.parts if part.entry and part.entry.mark}


def _legend(stacks: Sequence[Stack], layout: GameLayout, pos: Pos) -> list[_Legend]:
    """Stacks share a line if they have the same mark, or else the same words."""

    designs = {(s.component.name, s.entry.design) for each in stacks for s in each.parts if s.entry and not s.label}
    chosen = Counter(component for component, design in designs if design)

    def words_for(stack: Stack) -> str:
        return stack.label or _described(stack, layout, chosen[stack.component.name] <= _MOST_NAMED)

    def line_of(stack: Stack) -> tuple[str, str]:
        return (marks.pop(), "") if (marks := _marks(stack)) else ("", words_for(stack))

    written = sorted(stacks, key=lambda stack: stack.entry.path[:2] if stack.entry else ())
    lines = {key: line for key, line in group_by(written, line_of).items() if key[0] != "none"}
    if len(lines) > MAX_LEGEND:
        remedy = "give entries the same `label`, or `mark: none`"
        raise error(f"the set-up's legend would have more than {MAX_LEGEND} lines", pos, remedy)
    letters = [*ascii_uppercase, *(letter * 2 for letter in ascii_uppercase)]
    free = (letter for letter in letters if (letter, "") not in lines)
    legend = [
        _Legend(mark or next(free), ", ".join(dict.fromkeys(map(words_for, line))), line)
        for (mark, _), line in lines.items()
    ]
    return sorted(legend, key=lambda line: (not line.mark.isdecimal(), len(line.mark), line.mark))


def _described(stack: Stack, layout: GameLayout, by_name: bool) -> str:
    assert stack.entry
    say, notes = layout.messages, []
    if stack.shuffle and (stack.joins or len(set(stack.among)) > 1):
        notes.append(say("setup.shuffled" if stack.joins or stack.entry.keys.count is None else "setup.dealt"))
    if stack.hand:
        is_each = stack.entry.keys.hand == "each"
        notes.append(say("setup.each-hand") if is_each else say("setup.hand", player=stack.hand))
    elif stack.side == "back":
        notes.append(say("setup.face-down"))
    named = group_by(stack.parts, lambda part: _title(part, layout, by_name))
    counted = (f"{name} ×{say.number(sum(len(part.copies) for part in parts))}" for name, parts in named.items())
    title = " + ".join(counted if len(named) > 1 else named)
    return f"{title} ({', '.join(notes)})" if notes else title


def _title(stack: Stack, layout: GameLayout, by_name: bool) -> str:
    title = _spoken(stack.component.name) if stack.component.title == stack.component.name else stack.component.title
    name = by_name and stack.entry and stack.entry.design and _printed_name(stack, layout)
    return f"{title}: {name}" if name else title


def _printed_name(stack: Stack, layout: GameLayout) -> str:
    """That of its design, if the component has others. A name that the piece does not print stays private."""
    piece = stack.copies[0]
    if piece.count == stack.component.copies:
        return ""
    cells = next(row.cells for row in stack.component.rows if row.id == piece.id)
    shown = {column for read in layout.reads.get((piece.component, piece.id), {}).values() for column in read.columns}
    names = (plain_words(as_text(cells[column])) for column in COLUMNS["name"] if column in shown)
    return " ".join(next(filter(None, names), "").split())


def _spoken(name: str) -> str:
    return (name[:1].upper() + name[1:]).replace("-", " ").replace("_", " ")


def _called_out(stacks: Sequence[Stack]) -> list[list[Stack]]:
    """Stacks that lie together share a callout. Of many, only the first few get one."""
    clusters: list[list[Stack]] = []
    for stack in stacks:
        reach = min(MARGIN, stack.box.width / 2, stack.box.height / 2)
        near = next((each for each in clusters if _goes_with(each[-1], stack, reach)), None)
        if near:
            near.append(stack)
        elif len(clusters) > _MOST_CALLOUTS:
            return clusters[:1]
        else:
            clusters.append([stack])
    return clusters[:1] if len(clusters) > _MOST_CALLOUTS else clusters


def _goes_with(one: Stack, other: Stack, reach: float) -> bool:
    return one.entry is other.entry or one.box.grown(reach).overlaps(other.box)
