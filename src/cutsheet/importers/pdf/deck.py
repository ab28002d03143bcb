"""From a PDF to a deck: its cards with their backs, and a sentence on what was found. Doubts about backs are asked."""

from collections import Counter
from collections.abc import Sequence

from cutsheet.core.diagnostics import Pos, error, format_list, plural
from cutsheet.core.units import format_mm
from cutsheet.importers.pdf.asking import BACK, DrawnAnswer, DrawnCut, Shown, question
from cutsheet.importers.pdf.backs import spilled, weighed
from cutsheet.importers.pdf.cards import CardPage
from cutsheet.importers.pdf.grids import same_size, size_name
from cutsheet.importers.pdf.pairs import MIRRORS, ON_ONE_PAGE, Pairing, behind, paired
from cutsheet.importers.pdf.request import BACKS, DeckRequest, FoundCard, FoundDeck, describe_size, page_list
from cutsheet.importers.pdf.survey import PageSurvey
from cutsheet.importers.pdf.upright import upright_cards
from cutsheet.pictures.pdf.source import PdfSource
from cutsheet.tables.page_keys import PageChoice

_TURNED = {"columns": "from left to right", "rows": "from top to bottom"}


def read_deck(source: PdfSource, request: DeckRequest, other: PdfSource | None, pos: Pos) -> FoundDeck:
    """`other` is a second file, which has the backs."""
    survey = PageSurvey(source, request, pos)
    pages = survey.read()
    scraps = [] if request.pages or isinstance(request.backs, PageChoice) else spilled(pages)
    pages = [page for page in pages if page not in scraps]
    pairing = _from_file(other, pages, request, pos) if other else _in_file(source, pages, request, pos)
    if not other:
        _ask_of_spare_backs(source, pairing, request)
    _ask_of_mirror(source, other or source, pairing, request)
    cards = list(upright_cards(pairing))
    fullest = max((page.grid for page in pages if page.grid), key=lambda grid: len(grid.cells))
    sizes = format_list(f"{plural(count, 'card')} of {size}" for size, count in Counter(map(_named, cards)).items())
    each = (
        f"up to {len(fullest.cells)}" if len({sorted(card.size)[0] // 5 for card in cards}) > 1 else fullest.describe()
    )
    found = [f"{source.name} has {sizes}, {each} to a page, found by {survey.evidence.value}."]
    if left_out := sorted([*survey.prose, *(page.number for page in scraps)]):
        found.append(f"There are none on {page_list(left_out)}.")
    return FoundDeck(cards, " ".join([*found, *_remarks(cards, pairing, request)]))


def _in_file(source: PdfSource, pages: Sequence[CardPage], request: DeckRequest, pos: Pos) -> Pairing:
    first, *rivals = ways = (
        [paired(request.backs, pages, request.mirror)]
        if request.backs
        else weighed(pages, request.mirror, source.is_duplex)
    )
    if rivals:
        options = []
        for way in ways:
            keys = {"data.backs": way.kind} | ({"data.mirror": way.mirror} if way.kind == "fold" else {})
            options.append(
                DrawnAnswer(f"{_where(way)}: {plural(len(way.fronts), 'card')}", keys, _drawn(way, source, source))
            )
        raise question(source, request, "are some of these cards backs?", options, "give `backs` under `data`")
    if request.backs not in (None, "none") and not first.backs:
        message = f"`backs` is {request.backs}, but no card of {source.name} has a back there"
        raise error(message, pos, "correct it, or make it `none`")
    if request.mirror and not first.backs and not request.backs:
        raise error("`mirror` is given, but no cards are taken for backs", pos, "remove it, or give `backs` too")
    return first


def _from_file(other: PdfSource, pages: Sequence[CardPage], request: DeckRequest, pos: Pos) -> Pairing:
    """Its pages lie behind the fronts' pages. If they are laid out in another way, the backs come in the same order."""
    own = DeckRequest(request.settings, None, request.bleed, request.backs_grid, mirror=request.mirror)
    if not request.backs_grid and (request.margin or request.cuts):
        own = request._replace(pages=None, skip=PageChoice())
    backs = PageSurvey(other, own, pos, pages).read()
    fronts, cards = ([card for page in side for card in page.cards] for side in (pages, backs))
    leaves = [(page, None) for page in pages]
    if len(backs) != len(pages) and all(card.is_like(cards[0]) for card in cards):
        return Pairing(other.name, leaves, dict.fromkeys(fronts, cards[0]))
    if len(backs) in (1, len(pages)):
        pairing = behind(other.name, list(zip(pages, backs * len(pages), strict=False)), request.mirror)
        if len(pairing.backs) == len(fronts) or (pairing.backs and len(cards) != len(fronts) and not pairing.spare):
            return pairing
    if len(cards) != len(fronts):
        message = f"{other.name} has {plural(len(cards), 'back')} for {plural(len(fronts), 'front')}"
        raise error(message, pos, "give it a back for each card, a page for each page, or one page for all")
    return Pairing(other.name, leaves, dict(zip(fronts, cards, strict=True)), "none")


def _ask_of_spare_backs(source: PdfSource, pairing: Pairing, request: DeckRequest) -> None:
    skipped = Counter(page for page, _ in request.skip.places)
    spare = Counter(card.page for card in pairing.spare)
    spare.subtract({back.number: skipped[front.number] for front, back in pairing.leaves if back})  # with their fronts
    if not (places := [(card.page, card.place) for card in pairing.spare if spare[card.page] > 0]):
        return
    alone = paired("none", [page for leaf in pairing.leaves for page in leaf if page], None)
    shown = {
        (source, card.page): [DrawnCut(c.cell, "left out") for c in pairing.spare if c.page == card.page]
        for card in pairing.spare
    }
    options = [
        DrawnAnswer(
            f"Leave {'them' if len(places) > 1 else 'it'} out",
            {"data.skip-pages": request.skip.plus(places=places)},
            shown,
        ),
        DrawnAnswer(_where(alone), {"data.backs": "none"}, _drawn(alone, source, source)),
    ]
    message = f"no front was found for {plural(len(places), 'back')} on {page_list(sorted(dict(places)))}"
    raise question(source, request, message, options, "give `backs` or `mirror` under `data`")


def _ask_of_mirror(source: PdfSource, other: PdfSource, pairing: Pairing, request: DeckRequest) -> None:
    """Backs that differ, and lie on their side, may be for a sheet that is turned over either way."""
    is_varied = any(back and not back.is_uniform for _, back in pairing.leaves)
    is_sideways = any(front.turn == back.turn in (90, 270) for front, back in pairing.backs.items())
    if not (is_varied and is_sideways) or pairing.is_mirror_proven or request.mirror or pairing.kind in ON_ONE_PAGE:
        return
    options = []
    for mirror in MIRRORS:
        words = f"The sheet is turned {_TURNED[mirror]}" if mirror in _TURNED else "Each lies in its front's place"
        shown = _drawn(behind(pairing.kind, pairing.leaves, mirror), source, other)
        options.append(DrawnAnswer(words, {"data.mirror": mirror}, shown))
    raise question(source, request, "which back belongs to which card?", options, "")


def _drawn(pairing: Pairing, source: PdfSource, other: PdfSource) -> Shown:
    """The first leaves and the last, with each card's number on its front and on its back."""
    numbers = {card: number for number, card in enumerate(pairing.fronts, 1)}
    shown: dict[tuple[PdfSource, int], list[DrawnCut]] = {}
    for page, _ in dict.fromkeys([*pairing.leaves[: 1 if pairing.backs else 3], *pairing.leaves[-1:]]):
        for card in page.cards:
            shown.setdefault((source, card.page), []).append(DrawnCut(card.cell, str(numbers[card])))
            if back := pairing.backs.get(card):
                shown.setdefault((other, back.page), []).append(DrawnCut(back.cell, f"back of {numbers[card]}", BACK))
    return shown


def _where(pairing: Pairing) -> str:
    if isinstance(pairing.kind, PageChoice) or pairing.kind in ("last-page", "first-page"):
        return f"The backs are on {page_list(sorted({back.number for _, back in pairing.leaves if back}))}"
    if pairing.kind == "fold":
        return f"{BACKS['fold']}, and it folds {_TURNED[pairing.mirror]}"
    return BACKS.get(pairing.kind, f"The backs are in {pairing.kind}")


def _remarks(cards: Sequence[FoundCard], pairing: Pairing, request: DeckRequest) -> list[str]:
    remarks = []
    if request.size and not same_size(request.size, cards[0].size):
        remarks.append(f"They are scaled to {describe_size(request.size)}.")
    if (bleed := min(card.front[1].bleed for card in cards)) > 0:
        remarks.append(f"They have about {format_mm(round(2 * bleed + 0.1) / 2)} of bleed.")
    else:
        remarks.append("Bleed is made from their edges.")
    if pairing.backs:
        remarks.append(f"{_where(pairing)}.")
    if (bare := len(cards) - len(pairing.backs)) and not request.has_common_back:
        remarks.append(f"There is no back for {plural(bare, 'card')}." if pairing.backs else "It has no backs.")
    return remarks


def _named(card: FoundCard) -> str:
    name = size_name(card.size, 0.25) if card.shape == "rect" else card.shape
    return f"{describe_size(card.size)} ({name})" if name else describe_size(card.size)
