"""From a PDF to a deck: each card's name, size and pictures, and a sentence on what was found."""

from collections import Counter
from collections.abc import Mapping, Sequence

from cutsheet.core.diagnostics import Pos, error, format_list, plural
from cutsheet.core.geometry import Point
from cutsheet.core.units import format_mm
from cutsheet.importers.pdf.backs import PagePair, Pairing, arrangement, folded, pair
from cutsheet.importers.pdf.cards import CardOnPage, CardPage
from cutsheet.importers.pdf.detect import size_name
from cutsheet.importers.pdf.grids import Evidence, same_size
from cutsheet.importers.pdf.request import BACKS, DeckRequest, Doubts, FoundCard, FoundDeck, describe_size, page_list
from cutsheet.importers.pdf.survey import survey
from cutsheet.pictures.pdf.excerpt import CardPlace
from cutsheet.pictures.pdf.source import PdfSource


def read_deck(source: PdfSource, request: DeckRequest, other: PdfSource | None, pos: Pos) -> FoundDeck:
    """`other` is a second file, which has the backs."""
    doubts = Doubts(request.settings)
    pages = survey(source, request, doubts, pos)
    mirror = request.mirror
    if other:
        behind = survey(other, request._replace(pages=None), doubts, pos, like=pages)
        kind, backs = other.name, behind * len(pages) if len(behind) == 1 else behind
        if len(backs) != len(pages):
            message = (
                f"{other.name} has {plural(len(backs), 'page')} of backs for {plural(len(pages), 'page')} of fronts"
            )
            raise error(message, pos, "give it one page for each, or one for all")
        leaves: list[PagePair] = list(zip(pages, backs, strict=True))
    else:
        kind = request.backs or arrangement(pages, source.is_duplex, doubts)
        leaves, mirror = folded(pages) if kind == "fold" else (_leaves(pages, kind), mirror)
    fronts = [card for page, _ in leaves for card in page.cards]
    if not fronts:
        raise error(f"{source.name} has no fronts, only backs", pos, doubts.give("data.backs", "none"))
    common, *other_backs = {back for _, back in leaves}
    is_common = not other_backs and kind not in ("duplex", "fold")
    if is_common and common and common.cards and common.is_uniform:
        pairing = Pairing(dict.fromkeys(fronts, common.cards[0]), "columns")
    else:
        pairing = pair(leaves, mirror, doubts)
    # A blank page of backs says that its fronts have none.
    bare = [c for page, back in leaves if not back or back.cards for c in page.cards if c not in pairing.backs]
    if bare and kind != "none" and not request.has_common_back:
        message = f"no back was found for {plural(len(bare), 'card')} on {page_list(sorted({c.page for c in bare}))}"
        doubts.add(message, f"check `pages` and `backs`, or {doubts.give('data.common-back', 'back.png')}")
    _doubt_idle_keys(request, leaves, bool(pairing.backs) and kind != "fold", doubts)
    turns = _turns(fronts)
    entries, is_one_a_page = [], all(len(page.grid.cells) == 1 for page in pages if page.grid)
    for card in fronts:
        front, back = card.upright(turns[card]), pairing.backs.get(card)
        behind_it = (back.page, _back_cutout(back, front, turns[card], pairing.mirror)) if back else None
        name = f"page{card.page}" if is_one_a_page else f"page{card.page}-{card.place}"
        entries.append(FoundCard(name, (card.page, front), behind_it))
    return FoundDeck(entries, _found(source.name, leaves, entries, kind, pairing, request), doubts.found)


def _doubt_idle_keys(
    request: DeckRequest, leaves: Sequence[PagePair], has_pages_of_backs: bool, doubts: Doubts
) -> None:
    evidence = {page.grid.evidence for leaf in leaves for page in leaf if page and page.grid}
    if request.gap and evidence.isdisjoint((Evidence.KEYS, Evidence.GUESS)):
        doubts.add_idle("gap", "the cards were found without it", "give `margin` too, to place them yourself")
    if request.mirror and not has_pages_of_backs:
        doubts.add_idle("mirror", "no page is taken for backs", doubts.give("data.backs", "duplex"))


def _leaves(pages: Sequence[CardPage], kind: str) -> list[PagePair]:
    if kind == "duplex":
        return list(zip(pages[::2], [*pages[1::2], None], strict=False))
    filled = [page for page in pages if page.cards]
    back = None if kind == "none" else filled.pop(0 if kind == "first-page" else -1)
    return [(page, back) for page in filled]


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
    return next((way for way in ways if abs(way.width - front.width) < 2), ways[0])


def _found(
    name: str,
    leaves: Sequence[PagePair],
    entries: Sequence[FoundCard],
    kind: str,
    pairing: Pairing,
    request: DeckRequest,
) -> str:
    sizes = Counter(_named((entry.front[1].width, entry.front[1].height)) for entry in entries)
    grids = [page.grid for page, _ in leaves if page.grid and page.cards]
    fullest = max(grids, key=lambda grid: len(grid.cells))
    columns, rows = fullest.shape
    count = len(fullest.cells)
    each = "one" if count == 1 else f"{columns} x {rows}" if columns * rows == count else str(count)
    signs = Counter(grid.evidence for grid in grids if grid.evidence is not Evidence.OTHER_PAGES or len(grids) == 1)
    cards = format_list(f"{plural(number, 'card')} of {size}" for size, number in sizes.items())
    found = [f"{name} has {cards}, {each} to a page, found by {format_list(sign.value for sign in signs)}."]
    first = entries[0].front[1]
    if request.size and not same_size(request.size, (first.width, first.height)):
        found.append(f"They are scaled to {describe_size(request.size)}.")
    bleed = min(entry.front[1].bleed for entry in entries)
    found.append(
        f"They have about {format_mm(round(2 * bleed + 0.3) / 2)} of bleed."
        if bleed > 0
        else "Bleed is made from their edges."
    )
    if not pairing.backs and request.has_common_back:
        return " ".join(found)
    if not pairing.backs:
        hint = f": if every second page holds backs, {request.settings.give('data.backs', 'duplex')}"
        found.append("It has no backs" + hint * (not request.backs and len(leaves) % 2 == 0) + ".")
    elif kind == "fold":
        found.append("Half of each page holds backs.")
    elif kind == "duplex":
        found.append("Every second page holds backs" + ", which are not mirrored" * (pairing.mirror == "none") + ".")
    else:
        page = next(iter(pairing.backs.values())).page
        found.append(f"The backs are on page {page}." if kind in BACKS else f"The backs are in {kind}.")
    return " ".join(found)


def _named(size: Point) -> str:
    name = size_name(size, 0.25)
    return describe_size(size) + f" ({name})" * bool(name)
