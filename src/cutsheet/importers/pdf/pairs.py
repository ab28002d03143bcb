"""Given where the backs are, which back belongs to which front."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, product, zip_longest

from cutsheet.core.geometry import Point, Rect, enclosing
from cutsheet.importers.pdf.cards import CardOnPage, CardPage
from cutsheet.importers.pdf.grids import near_size
from cutsheet.importers.pdf.likeness import contrast, designs
from cutsheet.tables.page_keys import PageChoice

MIRRORS = {"columns": (True, False), "rows": (False, True), "none": (False, False)}

ON_ONE_PAGE = ("fold", "beside", "below")

Leaf = tuple[CardPage, CardPage | None]  # a page of fronts, and the page that has their backs


@dataclass(frozen=True)
class Pairing:
    """`kind` is the value of the key `backs`."""

    kind: str | PageChoice
    leaves: Sequence[Leaf]
    backs: dict[CardOnPage, CardOnPage]
    mirror: str = "columns"
    is_mirror_proven: bool = False  # whether the cards pair up in that mirror alone

    @cached_property
    def fronts(self) -> list[CardOnPage]:
        return [card for page, _ in self.leaves for card in page.cards]

    @cached_property
    def spare(self) -> list[CardOnPage]:
        """The backs that lie behind no front, and are no copies of one that does."""
        used = set(self.backs.values())
        pages = dict.fromkeys(back for _, back in self.leaves if back)
        unused = [card for page in pages for card in page.cards if card not in used]
        known = designs([card for page in reversed(pages) for card in page.cards if card in used]) if unused else []
        return [card for card in unused if not any(map(card.is_like, known))]

    @cached_property
    def kinship(self) -> float:
        """The share of pairs that have rare words in common, such as a name or a number, far more than the front has
        with the backs of its neighbours. The share that comes about by chance is taken off."""
        uses = Counter(word for card in {*self.fronts, *self.backs.values()} for word in set(card.words))
        fronts, backs = list(self.backs), list(self.backs.values())

        def common(front: CardOnPage, back: CardOnPage) -> float:
            return sum(uses[word] ** -2 for word in set(front.words) & set(back.words))

        def kin(shift: int) -> int:
            """How many fronts would have such words, if the backs were moved on by that many."""
            near = ([backs[(index + shift + step) % len(backs)] for step in (0, -1, 1)] for index in range(len(backs)))
            return sum(
                front.words != back.words and common(front, back) > 0.1 + 2 * max(common(front, each) for each in rest)
                for front, (back, *rest) in zip(fronts, near, strict=True)
            )

        return max(0, kin(0) - max(kin(-1), kin(1))) / max(3, len(backs))


def paired(kind: str | PageChoice, pages: Sequence[CardPage], mirror: str | None) -> Pairing:
    if kind not in ON_ONE_PAGE:
        return behind(kind, list(_leaves(kind, pages)), mirror)
    axes = {"beside": [0], "below": [1]}.get(str(kind)) or {"columns": [0], "rows": [1]}.get(mirror or "", [0, 1])
    ways = [_on_one_page(str(kind), [page for page in pages if page.cards], axis) for axis in axes]
    return max(ways, key=_worth_of_fold)


def _worth_of_fold(way: Pairing) -> tuple[float, ...]:
    fronts, backs = list(way.backs), list(way.backs.values())
    upended = sum(front.turn != back.turn for front, back in way.backs.items())
    return len(backs), upended, round(way.kinship, 1), contrast(fronts, backs, False) if backs else 0


def _leaves(kind: str | PageChoice, pages: Sequence[CardPage]) -> Iterable[Leaf]:
    filled, half = [page for page in pages if page.cards], (len(pages) + 1) // 2
    if kind == "duplex":
        return zip_longest(pages[::2], pages[1::2])
    if kind == "backs-first":
        return zip(pages[1::2], pages[::2], strict=False)
    if kind in ("second-half", "second-half-reversed"):
        return zip_longest(pages[:half], pages[half:] if kind == "second-half" else pages[half:][::-1])
    if kind == "first-page":
        return [(page, filled[0]) for page in filled[1:]]
    last = PageChoice((filled[-1].number,) if kind == "last-page" else ())
    chosen = kind if isinstance(kind, PageChoice) else last
    return _served([(is_back, list(run)) for is_back, run in groupby(filled, lambda page: chosen.has(page.number))])


def _served(runs: Sequence[tuple[bool, list[CardPage]]]) -> Iterator[Leaf]:
    """A page of backs serves the fronts before it, or as many pages serve a page each. Any more lie behind nothing."""
    fronts: list[CardPage] = []
    for is_back, run in runs:
        if not is_back:
            fronts = run
            continue
        backs = run if len(run) == len(fronts) else run[:1] * len(fronts)
        yield from zip(fronts, backs, strict=True)
        yield from ((CardPage(page.number, page.box), page) for page in run if page not in backs)
        fronts = []
    yield from ((page, None) for page in fronts)


def behind(kind: str | PageChoice, leaves: Sequence[Leaf], mirror: str | None) -> Pairing:
    """Each back is the one behind its front, once the sheet is turned over. If the pages are not centred, their grids
    are laid on each other instead. A page that repeats one design backs every card."""
    both = [(front, back) for front, back in leaves if back and back.cards and front.cards]
    if not both:
        return Pairing(kind, leaves, {})
    tries = list(_tries(kind, leaves, both, mirror))
    best = max(tries, key=lambda way: (len(way.backs), way.kinship > 0.5))
    others = [way for way in tries if way.mirror != best.mirror]
    is_proven = all(len(way.backs) < len(best.backs) or way.kinship < best.kinship - 0.3 for way in others)
    backs = dict(best.backs)
    is_shared = len({back for _, back in both}) < len(both) or kind in ("last-page", "first-page")
    for front, back in both:
        if back.is_uniform:
            backs |= {card: back.cards[0] for card in front.cards if card not in backs or is_shared}
    return replace(best, backs=backs, is_mirror_proven=is_proven)


def _tries(
    kind: str | PageChoice, leaves: Sequence[Leaf], both: Sequence[tuple[CardPage, CardPage]], mirror: str | None
) -> Iterator[Pairing]:
    extents = [enclosing(grid.extent for leaf in both if (grid := leaf[side].grid)) for side in (0, 1)]
    names = ["rows", "columns", "none"] if _is_tumbled(both) else list(MIRRORS)
    for name, by_page in product([mirror] if mirror else names, (True, False)):
        backs: dict[CardOnPage, CardOnPage] = {}
        for front, back in both:
            backs |= _matches(front, back, name, *((front.box, back.box) if by_page else extents))
        yield Pairing(kind, leaves, backs, name)


def _is_tumbled(leaves: Sequence[tuple[CardPage, CardPage]]) -> bool:
    """Backs that are upside down to their fronts were laid out for a sheet that is turned from top to bottom."""
    turns = [(f.turn, b.turn) for front, back in leaves for f, b in zip(front.cards, back.cards, strict=False)]
    return 2 * turns.count((0, 180)) > len(turns)


def _on_one_page(kind: str, pages: Sequence[CardPage], axis: int) -> Pairing:
    """Sheets that are made to fold down the middle of their cards, or whose cards lie in pairs. The fronts are on the
    side that has more designs."""
    mirror, leaves = ("columns", "rows")[axis], [_halves(kind, page, axis) for page in pages]
    near, far = (len(designs([card for leaf in leaves for card in leaf[side].cards])) for side in (0, 1))
    if kind == "fold" and 2 * near <= far:
        leaves = [(back, front) for front, back in leaves]
    backs: dict[CardOnPage, CardOnPage] = {}
    for front, back in leaves:
        if front.cards and back.cards:
            frames = [enclosing(card.cell for card in side.cards) for side in (front, back)]
            if kind == "fold":
                backs |= _matches(front, back, mirror, enclosing(frames), enclosing(frames))
            else:
                backs |= _matches(front, back, "none", *frames)
    return Pairing(kind, leaves, backs, mirror)


def _halves(kind: str, page: CardPage, axis: int) -> tuple[CardPage, CardPage]:
    if kind == "fold":
        middle = enclosing(card.cell for card in page.cards).center[axis]
        far = [card for card in page.cards if card.cell.center[axis] > middle + 1]
    else:
        far = [card for card in page.cards if _rank(card, page, axis) % 2]
    return replace(page, cards=[card for card in page.cards if card not in far]), replace(page, cards=far)


def _rank(card: CardOnPage, page: CardPage, axis: int) -> int:
    """How many cards come before it in its row, or in its column."""
    middle, reach = card.cell.center, card.cell[3 - axis] / 2
    in_line = [other.cell.center for other in page.cards if abs(other.cell.center[1 - axis] - middle[1 - axis]) < reach]
    return sum(other[axis] < middle[axis] - 1 for other in in_line)


def _matches(front: CardPage, back: CardPage, mirror: str, *frames: Rect) -> dict[CardOnPage, CardOnPage]:
    def place(card: CardOnPage, frame: Rect, flips: tuple[bool, bool]) -> Point:
        x, y = (card.cell.center[axis] - frame.center[axis] for axis in (0, 1))
        return -x if flips[0] else x, -y if flips[1] else y

    places = {card: place(card, frames[1], (False, False)) for card in back.cards}
    found = {}
    for card in front.cards:
        opposite = place(card, frames[0], MIRRORS[mirror])
        distance, _, nearest = min((math.dist(opposite, at), other.place, other) for other, at in places.items())
        if distance < min(card.cell[2:]) / 3 and near_size(nearest.cell[2:], card.cell[2:]):
            found[card] = nearest
    return found
