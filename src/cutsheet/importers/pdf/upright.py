"""From cards as they lie on their pages to cards that stand upright, and are of one size."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import median

from cutsheet.core.geometry import Point
from cutsheet.importers.pdf.cards import CardOnPage
from cutsheet.importers.pdf.grids import near_size, same_size
from cutsheet.importers.pdf.pairs import Pairing
from cutsheet.importers.pdf.request import FoundCard
from cutsheet.pictures.pdf.excerpt import CardPlace


def upright_cards(pairing: Pairing) -> Iterator[FoundCard]:
    grids = {page.number: page.grid for page, _ in pairing.leaves if page.grid}
    is_one_a_page = all(len(grid.cells) == 1 for grid in grids.values())
    turns, usual = _turns(pairing.fronts), _usual_size(pairing.fronts)
    for card in pairing.fronts:
        grid = grids[card.page]
        shape = grid.shape if same_size(card.cell[2:], grid.size, 1.5) else "rect"
        turn = turns[card] if shape == "rect" else 0
        evened, size = _evened(card, usual)
        front, behind = evened.upright(turn), None
        if back := pairing.backs.get(card):
            back = _evened(back, size)[0] if usual else back
            behind = back.page, _back_cutout(back, front, turn, pairing.mirror)
        name = f"page{card.page}" if is_one_a_page else f"page{card.page}-{card.place}"
        yield FoundCard(name, (card.page, front), behind, size[::-1] if turn % 180 else size, shape)


def _usual_size(cards: Sequence[CardOnPage]) -> Point | None:
    """The middle size, if many cards miss it by a little, as those of a table that was drawn by hand do."""
    size = median(min(card.cell[2:]) for card in cards), median(max(card.cell[2:]) for card in cards)
    is_uneven = any(near_size(card.cell[2:], size) and not same_size(card.cell[2:], size, 0.01) for card in cards)
    return size if is_uneven else None


def _evened(card: CardOnPage, usual: Point | None) -> tuple[CardOnPage, Point]:
    """The card, with the size to print it at. One that misses the usual size by a little loses as much of its blank
    margin as gives it that shape, since no card of a deck may be told by its size."""
    cell, own = card.cell, (card.cutout.width, card.cutout.height)
    if not usual or not near_size(own, usual):
        return card, own
    size = (min(usual), max(usual)) if cell.width <= cell.height else (max(usual), min(usual))
    part, kept = cell.fitted(size[0] / size[1]), card.content.grown(1).intersection(cell) or card.content
    x = max(min(part.x, kept.x), kept.right - part.width)
    y = max(min(part.y, kept.y), kept.bottom - part.height)
    if not part._replace(x=x, y=y).contains(card.content):
        return card, own
    moved = {
        "x": card.cutout.x + x - part.x,
        "y": card.cutout.y + y - part.y,
        "width": part.width,
        "height": part.height,
    }
    return replace(card, cutout=card.cutout._replace(**moved)), size


def _turns(cards: Sequence[CardOnPage]) -> Mapping[CardOnPage, int]:
    """Cards that lie the same way on the page turn together, as most of their writing does. One that lies across the
    others with no writing to go by is turned to match them."""

    def lie(card: CardOnPage) -> tuple[int, int]:
        return round(card.cell.width), round(card.cell.height)

    votes: dict[tuple[int, int], Counter[int | None]] = {}
    for card in cards:
        votes.setdefault(lie(card), Counter())[card.turn] += 1
    turns: dict[tuple[int, int], int] = {}
    for shape, counts in sorted(votes.items(), key=lambda item: -item[1].total()):
        stated = [turn for turn, _ in counts.most_common() if turn is not None]
        across = turns.get(shape[::-1])
        if stated and counts[stated[0]] > counts.total() / 3:
            turns[shape] = stated[0]
        else:
            turns[shape] = 0 if across is None else 90 - across % 180
    # Neighbours may be turned head to head.
    return {
        card: card.turn if card.turn == (turns[lie(card)] + 180) % 360 and turns[lie(card)] % 180 else turns[lie(card)]
        for card in cards
    }


def _back_cutout(back: CardOnPage, front: CardPlace, front_turn: int, mirror: str) -> CardPlace:
    """Upright by its own writing if that suits the card, and else as it would come out of the printer."""
    printed = {"columns": -front_turn, "rows": 180 - front_turn, "none": front_turn}[mirror]
    ways = [back.upright(turn) for turn in (back.turn, printed, printed + 90) if turn is not None]
    shape = front.width / front.height
    return next((way for way in ways if abs(way.width / way.height / shape - 1) < 0.12), ways[0])
