"""How alike cards are, in layout, in colour and in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from cutsheet.importers.pdf.cards import CardOnPage
from cutsheet.importers.pdf.check import sample
from cutsheet.importers.pdf.detail import Vector

_SAMPLE = 40  # cards of each side that are compared


def designs(cards: Sequence[CardOnPage]) -> list[CardOnPage]:
    """One card of each design, going by a sample of a long deck."""
    found: list[CardOnPage] = []
    for card in sample(cards, 5 * _SAMPLE):
        if len(found) < _SAMPLE and not any(card.is_like(other) for other in found):
            found.append(card)
    return found


def _distances(cards: Sequence[CardOnPage]) -> Iterator[tuple[Vector, float]]:
    """Between each two cards, in layout, in colour and in words. With each comes the least that counts as a gap."""
    layouts = np.array([card.layout for card in cards])
    yield 1 - layouts @ layouts.T, 0.12
    looks = np.array([card.look[::3, ::3].ravel() for card in cards], np.float32)
    yield np.array([np.abs(looks - look).mean(axis=1) for look in looks]), 6.0
    uses = Counter(word for card in cards for word in set(card.words))
    common = [word for word, count in uses.items() if count > len(cards) / 3 and count > 1]
    marks = np.array([[word in card.words for word in common] for card in cards], np.float32)
    yield np.array([np.abs(marks - each).sum(axis=1) for each in marks]), 0.9


def contrast(fronts: Sequence[CardOnPage], backs: Sequence[CardOnPage], across_pages: bool) -> float:
    """How many times as far apart the two sides are as the cards of the more uniform side, or 0 unless nearly every
    card is more like those of its own side. Cards on one page may be alike for being of one suit, so they are compared
    `across_pages` if there are several."""
    fronts, backs = sample(fronts, _SAMPLE), sample(backs, _SAMPLE)
    cards = [*fronts, *backs]
    sides, numbers = np.arange(len(cards)) < len(fronts), np.array([card.page for card in cards])
    others = (numbers[:, np.newaxis] != numbers) if across_pages else ~np.eye(len(cards), dtype=bool)
    own, far = others & (sides[:, np.newaxis] == sides), others & (sides[:, np.newaxis] != sides)
    if not (own.any(axis=1).all() and far.any(axis=1).all()):
        return 0.0
    contrasts = [0.0]
    for distances, least in _distances(cards):
        within, between = ((distances * chosen).sum(axis=1) / chosen.sum(axis=1) for chosen in (own, far))
        nearest = [np.where(chosen, distances, np.inf).min(axis=1) for chosen in (own, far)]
        is_apart = np.maximum(within < between, nearest[0] < nearest[1]).mean() >= 0.9
        if is_apart and between.mean() > 1.2 * within.mean() + least:
            contrasts.append(between.mean() / (min(within[sides].mean(), within[~sides].mean()) + least / 4))
    return float(max(contrasts))


def stands_out(card: CardOnPage, fronts: Sequence[CardOnPage]) -> bool:
    """Whether its layout is less like those of the fronts than they are like each other."""
    if any(map(card.is_like, fronts)):
        return False
    if len(fronts) < 2:
        return are_unlike(card, fronts[0])
    layouts = np.array([front.layout for front in fronts])
    usual = np.median((layouts @ layouts.T - 2 * np.eye(len(fronts))).max(axis=1))
    return bool(usual > 0.3 and (layouts @ card.layout).max() < 0.6 * usual)


def are_unlike(one: CardOnPage, other: CardOnPage) -> bool:
    return bool(one.layout @ other.layout < 0.3)
