"""Tells which pages hold backs, and which back belongs to which front."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, product
from statistics import fmean, median
from typing import NamedTuple

from cutsheet.core.geometry import Point, Rect, enclosing
from cutsheet.importers.pdf.cards import CardOnPage, CardPage, designs
from cutsheet.importers.pdf.request import Doubts, page_key, page_list

_BACK = re.compile(r"\b(backs?|backside|reverse side|verso|rückseiten?)\b", re.IGNORECASE)
_RULES = re.compile(r"[+−] ?\d|: \w")
_MIRRORS = {"columns": (True, False), "rows": (False, True), "none": (False, False)}
_MEASURES = (CardOnPage.differs_from, CardOnPage.differs_in_layout)
_SAMPLE = 18  # cards of each side that are compared

PagePair = tuple[CardPage, CardPage | None]  # a page of fronts, and the page that has their backs


class Pairing(NamedTuple):
    backs: dict[CardOnPage, CardOnPage]
    mirror: str


def arrangement(pages: Sequence[CardPage], says_duplex: bool, doubts: Doubts) -> str:
    """The value of `backs` that the pages suggest."""
    if _is_folded(pages):
        return "fold"
    if len(pages) < 2:
        return "none"
    leaves = [(front, back) for front, back in zip(pages[::2], pages[1::2], strict=False) if back.cards]

    def either(taken: str, other: str) -> str:
        return f"if that is right, {doubts.give('data.backs', taken)}; if not, give `backs` as {other}"

    could_pair = bool(leaves) and all(_could_back(front, back) for front, back in leaves)
    if could_pair and _is_duplex(leaves, says_duplex, len(pages) % 2 == 0):
        if not says_duplex and all(_could_be_fronts(back, [front]) for front, back in leaves):
            doubts.add("every second page is taken for backs, though they read like fronts", either("duplex", "none"))
        return "duplex"
    filled = [page for page in pages if page.cards]
    for name, page, rest in (("last-page", filled[-1], filled[:-1]), ("first-page", filled[0], filled[1:])):
        if rest and (sure := _is_common_back(page, rest, name == "last-page")) is not None:
            if not sure or _could_be_fronts(page, rest):
                doubts.add(f"page {page.number} is taken for the back of every card", either(name, "none"))
            return name
    if could_pair and len(pages) % 2 == 0 and _two_styles(leaves):
        if len(leaves) > 1 and _backs_come_first(leaves):
            kept = page_key([pages[0].number, *(back.number for _, back in leaves)])
            keys = f"{doubts.give('data.pages', kept)} and {doubts.give('data.backs', 'first-page')}"
            message = "every second page is taken for backs, though it is the others that repeat one design"
            doubts.add(message, f"if the backs come first, {keys}; if not, give `backs` as duplex or none")
            return "duplex"
        if len(leaves) > 1:
            doubts.add("every second page is taken for backs, as those look different", either("duplex", "none"))
            return "duplex"
        message = f"page {pages[1].number} is printed as fronts, though it looks different and may hold backs"
        doubts.add(message, either("none", "duplex"))
    elif len(filled) > 2 and len(filled[-1].cards) == 1 and _stands_out(filled[-1], filled[:-1]):
        message = f"page {filled[-1].number} is printed as a front, though it looks different and may be the back"
        doubts.add(message, either("none", "last-page"))
    return "none"


def folded(pages: Sequence[CardPage]) -> tuple[list[PagePair], str]:
    """The halves of sheets that are made to fold down the middle, and how they mirror each other. The fronts are on the
    half that has more designs."""

    def halves(axis: int) -> list[list[CardPage]]:
        def half(page: CardPage, is_far: bool) -> CardPage:
            return replace(
                page, cards=[c for c in page.cards if (c.cell.center[axis] > page.box.center[axis]) == is_far]
            )

        both = [[half(page, is_far) for page in pages if page.cards] for is_far in (False, True)]
        return sorted(both, key=lambda side: -len(designs([card for page in side for card in page.cards])))

    def worth(way: tuple[list[PagePair], str]) -> tuple[int, int]:
        leaves = [(front, back) for front, back in way[0] if back and back.cards]
        paired = sum(len(_matches(front, back, way[1], front.box, back.box)) for front, back in leaves)
        return paired, -len(designs([card for _, back in leaves for card in back.cards]))

    ways = [
        (list[PagePair](zip(*halves(axis), strict=True)), mirror) for axis, mirror in enumerate(("columns", "rows"))
    ]
    return max(ways, key=worth)


def _is_folded(pages: Sequence[CardPage]) -> bool:
    """Whether one half of every page repeats one design, which lies opposite each card of the other half."""
    leaves, mirror = folded(pages)
    if not all(
        b and b.cards and len(_matches(f, b, mirror, f.box, b.box)) == len(f.cards) == len(b.cards) for f, b in leaves
    ):
        return False
    fronts, backs = (
        designs([c for f, _ in leaves for c in f.cards]),
        designs([c for _, b in leaves if b for c in b.cards]),
    )
    return len(backs) == 1 and len(fronts) > 2 and not any(map(backs[0].is_like, fronts))


def _could_back(front: CardPage, back: CardPage) -> bool:
    return 0 < len(front.cards) <= len(back.cards) or (bool(front.cards) and _mirrored_only(front, back))


def _is_duplex(leaves: Sequence[tuple[CardPage, CardPage]], says_duplex: bool, is_even: bool) -> bool:
    if says_duplex or any(_mirrored_only(front, back) for front, back in leaves):
        return True
    if all(_says_back(back, [front]) for front, back in leaves) and (is_even or len(leaves) > 1):
        return True
    fronts, backs = (designs([card for leaf in leaves for card in leaf[side].cards]) for side in (0, 1))
    if any(back.is_like(front) for back in backs for front in fronts) or not (is_even or len(leaves) > 1):
        return False
    front, back = leaves[-1]
    fullest = max(len(page.cards) for page, _ in leaves)
    both_short = len(front.cards) == len(back.cards) < fullest
    return both_short or (2 * len(backs) <= len(fronts) and all(len(designs(page.cards)) <= 3 for _, page in leaves))


def _says_back(page: CardPage, others: Sequence[CardPage]) -> bool:
    """In a heading, or on each card. A card that tells a player to go back does not count."""
    count = len(_BACK.findall(page.words))
    is_label = count >= len(page.cards) or len(page.words.split()) < 3 * len(page.cards) + 12
    return bool(count) and is_label and not any(len(_BACK.findall(other.words)) >= count for other in others)


def _could_be_fronts(page: CardPage, fronts: Sequence[CardPage]) -> bool:
    """Whether the writing on its cards reads like rules, or like names. A deck may have nine of a kind."""
    words = len(page.words.split()) / len(page.cards)
    if words < 1 or _mirrored_only(fronts[0], page) or (page.is_uniform and _says_back(page, fronts)):
        return False
    own = {word for word in page.words.split() if word.isalpha()} - set(fronts[0].words.split())
    if _says_back(page, fronts):  # as `Fall back` and `Step back` do
        return len(own) > max(4, len(page.cards) / 2)
    return bool(_RULES.search(page.words))


def _backs_come_first(leaves: Sequence[tuple[CardPage, CardPage]]) -> bool:
    first, second = (designs([card for leaf in leaves for card in leaf[side].cards]) for side in (0, 1))
    return len(first) == 1 < len(second)


def _mirrored_only(front: CardPage, back: CardPage) -> bool:
    """Whether the cards of a part-filled page lie as those of the page before do in a mirror, and only so."""
    counts = {name: len(_matches(front, back, name, front.box, back.box)) for name in _MIRRORS}
    return max(counts["columns"], counts["rows"]) == len(back.cards) > counts["none"]


def _is_common_back(page: CardPage, others: Sequence[CardPage], is_last: bool) -> bool | None:
    """Whether that is sure, or None if the page is not one of backs."""
    fronts = designs([card for other in others for card in other.cards])
    if not page.is_uniform or any(page.cards[0].is_like(front) for front in fronts):
        return None
    if _says_back(page, others):
        return True
    if len(page.cards) < 2 or any(other.is_uniform and len(other.cards) > 2 for other in others):
        return None
    follows_short_page = is_last and len(others[-1].cards) < len(page.cards)
    if follows_short_page or _stands_out(page, others):
        return is_last
    return False if is_last and len(page.cards) >= len(others[-1].cards) else None


def _stands_out(page: CardPage, others: Sequence[CardPage]) -> bool:
    """Whether its first card is less like the other cards than those are like each other."""
    fronts = designs([card for other in others for card in other.cards], _SAMPLE)
    if len(fronts) < 2:
        return False
    for differ in _MEASURES:
        nearest = [min(differ(card, other) for other in fronts if other is not card) for card in fronts]
        if min(differ(page.cards[0], front) for front in fronts) > 2 * median(nearest) + 4:
            return True
    return False


def _two_styles(leaves: Sequence[tuple[CardPage, CardPage]]) -> bool:
    fronts, backs = (_spread([card for leaf in leaves for card in leaf[side].cards]) for side in (0, 1))
    for differ in _MEASURES:
        within = [differ(a, b) for side in (fronts, backs) for a, b in combinations(side, 2)]
        if within and fmean(differ(a, b) for a, b in product(fronts, backs)) > 1.5 * fmean(within) + 4:
            return True
    return False


def _spread(cards: Sequence[CardOnPage]) -> Sequence[CardOnPage]:
    return cards[:: math.ceil(len(cards) / _SAMPLE)]


def pair(leaves: Sequence[PagePair], mirror: str | None, doubts: Doubts) -> Pairing:
    """Each back is the one behind its front, once the sheet is turned over. If the pages are not centred, their grids
    are laid on each other instead."""
    both = [(front, back) for front, back in leaves if back and back.cards and front.cards]
    if not both:
        return Pairing({}, "columns")
    extents = [enclosing(grid.extent for leaf in both if (grid := leaf[side].grid)) for side in (0, 1)]
    # Backs that are upside down to their fronts were laid out for a sheet that is turned from top to bottom.
    turns = [(f.turn, b.turn) for front, back in both for f, b in zip(front.cards, back.cards, strict=False)]
    is_tumbled = 2 * turns.count((0, 180)) > len(turns)
    names = [mirror] if mirror else ["rows", "columns", "none"] if is_tumbled else list(_MIRRORS)
    tries = []
    for name, by_page in product(names, (True, False)):
        frames = [(front.box, back.box) if by_page else extents for front, back in both]
        found = (_matches(*leaf, name, *frame) for leaf, frame in zip(both, frames, strict=True))
        tries.append(Pairing({front: back for matches in found for front, back in matches.items()}, name))
    best = max(tries, key=lambda pairing: len(pairing.backs))
    is_proven = len(best.backs) > max((len(t.backs) for t in tries if t.mirror != best.mirror), default=-1)
    varied = [back for _, back in both if not back.is_uniform]
    if varied and not is_proven and any(turn in turns for turn in ((90, 90), (270, 270))):
        remedy = f"if that is right, {doubts.give('data.mirror', best.mirror)}; if not, give `mirror` as rows"
        doubts.add("the backs are paired as for a sheet that is turned from left to right", remedy)
    used = set(best.backs.values())
    if spare := sorted(
        {c.page for back in varied for c in back.cards if c not in used and not any(map(c.is_like, used))}
    ):
        remedy = f"if they are fronts, {doubts.give('data.backs', 'none')}; if not, check `mirror` and `pages`"
        doubts.add(f"some backs on {page_list(spare)} lie behind no front, and are left out", remedy)
    return best


def _fits(front: CardOnPage, back: CardOnPage) -> bool:
    return math.dist(sorted(front.cell[2:]), sorted(back.cell[2:])) < 2


def _matches(
    front: CardPage, back: CardPage, mirror: str, front_frame: Rect, back_frame: Rect
) -> dict[CardOnPage, CardOnPage]:
    def place(card: CardOnPage, frame: Rect, flips: tuple[bool, bool]) -> Point:
        x, y = (card.cell.center[axis] - frame.center[axis] for axis in (0, 1))
        return -x if flips[0] else x, -y if flips[1] else y

    places = {card: place(card, back_frame, (False, False)) for card in back.cards}
    found = {}
    for card in front.cards:
        behind = place(card, front_frame, _MIRRORS[mirror])
        distance, _, nearest = min((math.dist(behind, at), other.place, other) for other, at in places.items())
        if distance < min(card.cell[2:]) / 3 and _fits(card, nearest):
            found[card] = nearest
    return found
