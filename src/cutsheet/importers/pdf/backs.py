"""Weighs the places where a file's backs may be. To take a front for a back needs the most evidence."""

import math
import re
from collections.abc import Iterator, Sequence
from enum import IntEnum

from cutsheet.importers.pdf.cards import CardPage
from cutsheet.importers.pdf.grids import Evidence
from cutsheet.importers.pdf.likeness import are_unlike, contrast, designs, stands_out
from cutsheet.importers.pdf.pairs import Pairing, paired
from cutsheet.tables.page_keys import PageChoice

_BACK = re.compile(r"\W*(backs?|backsides?|verso|rückseiten?)\W*")
_FOLD = re.compile(r"\W*(fold|plier|falten|doblar)\W*")
_RULES = re.compile(r"[+−:]")  # signs of rules, which backs do not have
_CLEAR = 3.0  # a contrast between two styles that two suits of one deck seldom have


class Belief(IntEnum):
    NO = 0
    MAYBE = 1
    LIKELY = 2
    SURE = 3


class _Signs:
    """What the cards of a pairing say for it. Over several leaves, little of this comes about by chance."""

    def __init__(self, pairing: Pairing) -> None:
        self.leaves = [(front, back) for front, back in pairing.leaves if back and back.cards]
        self.fronts, self.backs = ([card for leaf in self.leaves for card in leaf[side].cards] for side in (0, 1))
        self.is_long = len(self.leaves) > 1
        self.is_complete = len(pairing.backs) == len(self.fronts) > 0
        self.front_designs, self.back_designs = designs(self.fronts), designs(self.backs)
        is_varied = len(self.front_designs) + len(self.back_designs) > 2 or not self.is_long
        self.contrast = contrast(self.fronts, self.backs, self.is_long) if self.is_complete and is_varied else 0.0
        kinship = _kinship(pairing)
        self.is_kin = kinship > (0.6 if len(self.backs) > 5 else 0.9)
        self.is_related = kinship > 0.25 and kinship * len(self.backs) > 3.5
        self.is_labelled = all(_says_back(back, [front]) for front, back in self.leaves)
        is_one = len(self.back_designs) == 1 < len(self.front_designs)
        self.has_one_back = is_one and not any(map(self.backs[0].is_like, self.front_designs))
        repeated = sum(any(map(back.is_like, self.front_designs)) for back in self.back_designs)
        self.is_repeat = repeated > 0.8 * len(self.back_designs)
        self.has_two_layouts = self.contrast > _CLEAR and stands_out(self.backs[0], self.front_designs)
        self.is_odd_pair = len(self.fronts) == len(self.backs) == 1 and are_unlike(self.fronts[0], self.backs[0])


def _kinship(pairing: Pairing) -> float:
    """None that counts if each back lies in its front's own place, since the suits of a deck share their numbers so."""
    is_in_place = pairing.mirror == "none" and any(len(front.cards) > 1 for front, _ in pairing.leaves)
    return 0.0 if is_in_place else pairing.kinship


def weighed(pages: Sequence[CardPage], mirror: str | None, says_duplex: bool) -> list[Pairing]:
    """The one reading that is sure, or else those that may be right, the likeliest first."""
    duplex = paired("duplex", pages, mirror)
    if says_duplex and duplex.backs:
        return [duplex]
    beliefs = [
        *_alternating(duplex, pages, mirror),
        *_on_each_page(pages, mirror),
        *_whole_pages([page for page in pages if page.cards], mirror),
        *_in_halves(pages, mirror),
    ]
    beliefs = [(belief, way) for belief, way in beliefs if way.kind == "duplex" or not way.spare]
    beliefs.sort(key=lambda each: -each[0])
    most = beliefs[0][0] if beliefs else Belief.NO
    if most is Belief.SURE:
        return [beliefs[0][1]]
    ways: list[Pairing] = []
    for belief, pairing in beliefs:
        if belief and len(ways) < 3 and not any(_same(pairing, other) for other in ways):
            ways.append(pairing)
    none = paired("none", pages, None)
    return [*ways, none] if most is Belief.LIKELY else [none, *ways]


def spilled(pages: Sequence[CardPage]) -> list[CardPage]:
    """Every third page or so, if each holds only a scrap that the page before has too, such as a footer."""
    for step in range(3, 7):
        scraps = pages[step - 1 :: step]
        if len(pages) % step == 0 and len(scraps) > 1 and all(len(page.cards) == 1 for page in pages):
            card, before = scraps[0].cards[0], pages[step - 2].cards[0]
            inked_rows = (card.look.min(axis=2) < 235).any(axis=1)
            is_scrap = not inked_rows[10:-10].any() and set(card.words) <= set(before.words)
            if is_scrap and all(page.cards[0].is_like(card) for page in scraps):
                return list(scraps)
    return []


def _belief(sure: Sequence[bool], likely: Sequence[bool], maybe: Sequence[bool]) -> Belief:
    for belief, reasons in ((Belief.SURE, sure), (Belief.LIKELY, likely), (Belief.MAYBE, maybe)):
        if any(reasons):
            return belief
    return Belief.NO


def _same(one: Pairing, other: Pairing) -> bool:
    if one.fronts != other.fronts or one.backs.keys() != other.backs.keys():
        return False
    return all(back.is_like(other.backs[front]) for front, back in one.backs.items())


def _alternating(duplex: Pairing, pages: Sequence[CardPage], mirror: str | None) -> Iterator[tuple[Belief, Pairing]]:
    signs = _Signs(duplex)
    if not signs.leaves or min(len(duplex.backs), len(signs.backs)) < 0.9 * len(signs.fronts):
        return
    is_even = len(pages) % 2 == 0
    if is_even and signs.is_long and len(signs.front_designs) == 1 < len(signs.back_designs) - 1:
        yield Belief.SURE, paired("backs-first", pages, mirror)
    fullest = max(len(page.cards) for page in pages)
    is_short = _stops_short(*signs.leaves[-1], fullest)
    is_mirrored = duplex.is_mirror_proven and duplex.mirror != "none" and not mirror and not duplex.spare
    two_styles = signs.is_long and signs.contrast > 0
    is_plain = any([len(signs.leaves) > 2, signs.is_kin, is_short, signs.has_two_layouts and fullest > 1])
    strong = [is_mirrored, signs.is_labelled, signs.is_long and signs.has_one_back, two_styles and is_plain]
    strong.append(is_short and len(signs.fronts) == len(signs.backs) and len(signs.leaves[-1][0].cards) > 1)
    if signs.is_complete and is_even and not signs.is_repeat and len(signs.leaves) >= 0.4 * len(pages):
        weak = [signs.contrast > _CLEAR, signs.is_related, signs.is_odd_pair, _could_be_either(pages)]
        yield _belief(strong, [two_styles, signs.is_kin, is_short], weak), duplex
    else:
        yield _belief([], [*strong, two_styles, signs.is_kin], []), duplex


def _stops_short(front: CardPage, back: CardPage, fullest: int) -> bool:
    """Whoever fills pages with fronts leaves no page short and then starts another of as many, or of one design."""
    return len(front.cards) < fullest and (len(back.cards) == len(front.cards) or back.is_uniform)


def _could_be_either(pages: Sequence[CardPage]) -> bool:
    """Whether these are bare words with nothing round them, as flash cards are, whose two sides look alike; or two
    pages whose cards would have fitted on one."""
    first = pages[0]
    is_roomy = sum(math.prod(card.cell[2:]) for card in first.cards) < 0.2 * math.prod(first.box[2:])
    if len(pages) == 2 and len(first.cards) == len(pages[1].cards) and is_roomy:
        return True
    unmarked = (Evidence.SPACING, Evidence.PARTS, Evidence.OTHER_PAGES)
    is_bare = all(page.grid and page.grid.evidence in unmarked for page in pages)
    return is_bare and all(card.words and (card.look > 235).mean() > 0.9 for card in first.cards)


def _on_each_page(pages: Sequence[CardPage], mirror: str | None) -> Iterator[tuple[Belief, Pairing]]:
    folds = [paired("fold", pages, axis) for axis in ([mirror] if mirror else ["columns", "rows"])]
    says_fold = any(_FOLD.fullmatch(word) for page in pages[:3] for word in page.caption)
    for pairing in (*folds, paired("beside", pages, None), paired("below", pages, None)):
        if 2 * len(set(pairing.backs.values())) == sum(len(page.cards) for page in pages):
            yield _belief_in_halves(pairing, says_fold), pairing


def _belief_in_halves(pairing: Pairing, says_fold: bool) -> Belief:
    signs = _Signs(pairing)
    two_styles, is_common = signs.contrast > _CLEAR, signs.has_one_back and len(signs.front_designs) > 2
    is_upended = all(f.turn is not None and b.turn == (f.turn + 180) % 360 for f, b in pairing.backs.items())
    hints = [is_upended, says_fold, signs.is_kin]
    is_named = signs.contrast > 0 and signs.is_kin and len(signs.front_designs) > 9
    is_steady = len(signs.leaves) > 3 and signs.contrast > 2 * _CLEAR and pairing.kind == "fold"
    sure = [
        signs.is_labelled,
        two_styles and any(hints),
        is_named,
        signs.is_long and is_common,
        is_steady,
    ]
    is_ruled = signs.leaves[0][0].has_middle_line and (signs.contrast > 0 or not signs.is_long)
    return _belief(sure, [*hints, signs.is_long and two_styles], [two_styles, is_common, signs.is_odd_pair, is_ruled])


def _in_halves(pages: Sequence[CardPage], mirror: str | None) -> Iterator[tuple[Belief, Pairing]]:
    if len(pages) < 4 or len(pages) % 2:
        return
    ways = [paired(kind, pages, mirror) for kind in ("second-half", "second-half-reversed")]
    for pairing in sorted(ways, key=lambda way: -way.kinship):
        if len(pairing.backs) == len(pairing.fronts) and not pairing.spare:
            signs = _Signs(pairing)
            two_styles = signs.contrast > 2 * _CLEAR and signs.has_two_layouts
            yield _belief([], [signs.is_kin, signs.has_one_back], [two_styles, signs.is_related]), pairing


def _whole_pages(pages: Sequence[CardPage], mirror: str | None) -> Iterator[tuple[Belief, Pairing]]:
    """Pages that repeat a design or two, where the others do not."""
    if len(pages) < 2 or not (plain := _plain_pages(pages)):
        return
    others = [page for page in pages if page not in plain] or pages[:-1]
    known = designs([card for page in others for card in page.cards])
    odd = [page for page in plain if _says_back(page, others[:3]) or stands_out(page.cards[0], known)]
    last = pages[-1]
    if plain == [last] and last.is_uniform and len(last.cards) > 1 and not any(map(last.cards[0].is_like, known)):
        yield _belief_in_last_page(pages, bool(odd)), paired("last-page", pages, mirror)
    elif plain == [last] and not odd and len(pages[-2].cards) < len(last.cards):
        yield Belief.MAYBE, paired("last-page", pages, mirror)
    else:
        yield from _odd_pages(odd, pages, mirror)


def _belief_in_last_page(pages: Sequence[CardPage], is_odd: bool) -> Belief:
    """It alone repeats one design. A deck may end with nine of a kind, but those are laid out as other fronts are."""
    *others, last = pages
    follows_short = len(others[-1].cards) < len(last.cards)
    is_back = is_odd and not _RULES.search(" ".join(last.cards[0].words))
    sure = [_says_back(last, others), is_back and (follows_short or len(others) > 1)]
    return _belief(sure, [follows_short, is_odd], [True])


def _plain_pages(pages: Sequence[CardPage]) -> list[CardPage]:
    """The full pages that repeat one design, and a last one that has few. Of single cards: the first, and a run of one
    design at the end."""
    fullest, last = max(len(page.cards) for page in pages), pages[-1]
    if fullest == 1:
        run = [page for page in pages[1:] if page.cards[0].is_like(last.cards[0])]
        ends = [pages[0], *(run if run == list(pages[-len(run) :]) else ())]
        return ends if len(pages) > len(ends) + 2 else ends[1:]
    plain = [page for page in pages[:-1] if len(page.cards) == fullest and page.is_uniform]
    has_few = 2 * len(designs(last.cards)) <= len(last.cards) and len(last.cards) >= min(
        0.75 * fullest, len(pages[-2].cards)
    )
    return [*plain, last] if has_few or len(last.cards) == 1 else plain


def _odd_pages(odd: list[CardPage], pages: Sequence[CardPage], mirror: str | None) -> Iterator[tuple[Belief, Pairing]]:
    odd = [page for page in odd if len(page.cards) > 1 or len(page.cards[0].words) < 8]  # more is a card of rules
    if not odd or len(odd) == len(pages):
        return
    belief = Belief.LIKELY if len(odd[-1].cards) > 1 else Belief.MAYBE
    if odd[0] is pages[0]:
        yield (belief if len(odd) == 1 else Belief.MAYBE), paired("first-page", pages, mirror)
    numbers = [page.number for page in odd if page is not pages[0]]
    if numbers == [pages[-1].number]:
        yield belief, paired("last-page", pages, mirror)
    elif len(numbers) > 1 and numbers == list(range(numbers[0], pages[-1].number + numbers[0], numbers[0])):
        is_sure = len(designs([card for page in odd for card in page.cards])) == 1
        yield (Belief.SURE if is_sure else belief), paired(PageChoice(every=numbers[0]), pages, mirror)
    elif numbers:
        yield belief, paired(PageChoice(tuple(numbers)), pages, mirror)


def _says_back(page: CardPage, others: Sequence[CardPage]) -> bool:
    """In a heading, or on each card with little else. A card that tells a player to go back does not count."""

    def says(each: CardPage) -> bool:
        is_label = each.is_uniform and len(each.cards[0].words) < 4
        return any(map(_BACK.fullmatch, (*each.caption, *(each.cards[0].words if is_label else ()))))

    return says(page) and not any(says(other) for other in others if other.cards)
