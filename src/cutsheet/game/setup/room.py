"""Finds room: for piles that lie side by side, for hands round the table, and for all that lies beside it."""

import math
from collections.abc import Sequence

from cutsheet.core.geometry import Point, Rect, enclosing
from cutsheet.core.grouping import group_by

SCREEN = 16 / 10
MARGIN = 12.0  # between blocks of piles, and round the table

_GROWTH = 1.03  # from one frame that is tried to the next
_MOST_GAPS = 48  # that are kept in mind while packing
_HAND_CARDS = 6  # that a hand has room for, side by side


def side_by_side(sizes: Sequence[Point], columns: int | None, gap: float) -> list[Rect]:
    """Rows of boxes, centred as a whole on the origin. Without `columns`, a long row is broken into a block."""
    if columns is None:
        width, height = (max(lengths) + gap for lengths in zip(*sizes, strict=True))
        rows = max(1, math.floor(math.sqrt(len(sizes) * width / height / 2))) if len(sizes) > 6 else 1
        columns = math.ceil(len(sizes) / rows)
    boxes, y = [], 0.0
    for start in range(0, len(sizes), columns):
        row, x = sizes[start : start + columns], 0.0
        depth = max(height for _, height in row)
        for width, height in row:
            boxes.append(Rect(x, y + (depth - height) / 2, width, height))
            x += width + gap
        y += depth + gap
    across, down = enclosing(boxes).center
    return [box._replace(x=box.x - across, y=box.y - down) for box in boxes]


def hands_round(table: Rect, seats: Sequence[str], card: Point) -> tuple[Rect, ...]:
    """Each lies just outside its edge. Those that share an edge follow one another clockwise."""
    depth, hands = card[1] + MARGIN, {}
    for edge, players in group_by(range(len(seats)), seats.__getitem__).items():
        share = (table.width if edge in ("top", "bottom") else table.height) / len(players)
        length = min(share * 0.95, _HAND_CARDS * card[0] + MARGIN)
        for place, player in enumerate(players):
            start, away = (place + 0.5) * share - length / 2, MARGIN / 2
            hands[player] = {
                "bottom": Rect(table.right - start - length, table.bottom + away, length, depth),
                "left": Rect(table.x - away - depth, table.bottom - start - length, depth, length),
                "top": Rect(table.x + start, table.y - away - depth, length, depth),
                "right": Rect(table.right + away, table.y + start, depth, length),
            }[edge]
    return tuple(hands[player] for player in range(len(seats)))


def beside(taken: Rect | None, sizes: Sequence[Point], spare: Point = (0.0, 0.0)) -> list[Rect]:
    """A box of each size, to the right of what is `taken` or below it, within the smallest screen that has room.

    `spare` is the width and height that the screen must keep free besides.
    """
    x, y, wide, high = taken or Rect(0, 0, -MARGIN, -MARGIN)
    wide, high = wide + MARGIN, high + MARGIN
    padded = [(width + MARGIN, height + MARGIN) for width, height in sizes]
    area = wide * high + sum(width * height for width, height in padded)
    least = (max(width + spare[0], (height + spare[1]) * SCREEN) for width, height in [(wide, high), *padded])
    screen = max(math.sqrt(area * SCREEN), *least) + 1e-6
    while True:
        width, height = screen - spare[0], screen / SCREEN - spare[1]
        gaps = [Rect(x, y + high, wide, height - high), Rect(x + wide, y, width - wide, height)]
        if (corners := _packed(padded, gaps)) is not None:
            return [Rect(*corner, *size) for corner, size in zip(corners, sizes, strict=True)]
        screen *= _GROWTH


def _packed(sizes: Sequence[Point], gaps: list[Rect]) -> list[Point] | None:
    """In shelves, the tallest first. The room to the right of a box is filled before the room below it."""
    corners = {}
    for index in sorted(range(len(sizes)), key=lambda index: -sizes[index][1]):
        width, height = sizes[index]
        at = next(
            (at for at in reversed(range(len(gaps))) if gaps[at].width >= width and gaps[at].height >= height), -1
        )
        if at < 0:
            return None
        gap = gaps[at]
        corners[index] = gap.x, gap.y
        below = Rect(gap.x, gap.y + height, gap.width, gap.height - height)
        right = Rect(gap.x + width, gap.y, gap.width - width, height)
        gaps[at : at + 1] = [part for part in (below, right) if min(part.width, part.height) > MARGIN]
        if len(gaps) > _MOST_GAPS:
            gaps.remove(min(gaps, key=lambda gap: gap.width * gap.height))
    return [corners[index] for index in range(len(sizes))]
