"""The PDFs in a folder of finished cards: which are one card, and what the others hold."""

from functools import cached_property
from itertools import pairwise
from pathlib import Path

from cutsheet.core.cache import cached
from cutsheet.core.diagnostics import GameError, Pos
from cutsheet.core.questions import questions_in
from cutsheet.definition.naming import slug
from cutsheet.definition.sizes import LONGEST_CARD, match_size
from cutsheet.importers.looks import SAME, variety
from cutsheet.importers.pdf.component import find_deck
from cutsheet.importers.pdf.request import DeckRequest, FoundCard
from cutsheet.pictures.library import PictureLibrary
from cutsheet.pictures.names import split_name
from cutsheet.tables.guesses import KeyLocation


class PdfDeck:
    """Its cards are looked for only if its pages do not tell enough."""

    is_told = False  # by a key, whether and where it has backs of its own

    def __init__(self, file: Path, library: PictureLibrary) -> None:
        self._file, self._library, self._source = file, library, library.pages(file, Pos(file))
        self.count, self._page = self._source.count, self._source.page(1)

    @cached_property
    def _found(self) -> list[FoundCard] | None:
        """Empty if they are in doubt, which is asked when the deck is read with its keys. None if it is refused."""
        try:
            request = DeckRequest(KeyLocation(slug(self._file.stem), bare=True))
            return list(find_deck(self._source, request, None, Pos(self._file)).entries)
        except GameError as failure:
            return [] if questions_in(failure.problems) else None

    @property
    def _cards(self) -> list[FoundCard]:
        return self._found or []

    @property
    def is_running_text(self) -> bool:
        """Whether it surely holds no cards, as plain rules do not."""

        def find() -> bytes:
            from cutsheet.importers.pdf.check import is_prose
            from cutsheet.importers.pdf.reader import PageReader

            pages = (PageReader(self._source.page(number + 1)) for number in range(self.count))
            return bytes([all(is_prose(page.detail) for page in pages) and self._found is None])

        is_paper = max(self._page.box[2:]) > LONGEST_CARD
        return is_paper and any(cached("PIL numpy pypdf pypdfium2", ("running text", self._source.checksum), find))

    @property
    def is_one_card(self) -> bool:
        """Whether its one page, or the trim of that, is the card."""
        page, size = self._page, (self._page.trim or self._page.box)[2:]
        if self.count > 1 or max(size) > LONGEST_CARD:
            return False
        if page.trim or match_size(size) or not self._cards:
            return True
        card = self._cards[0].front[1]
        return len(self._cards) == 1 and max(card.width, card.height) + 2 * card.bleed > max(size) - 0.1

    @property
    def has_backs(self) -> bool:
        return self.is_told or any(card.back for card in self._cards)

    @cached_property
    def one_design(self) -> str | None:
        """The part of the file that is its first card, if all its cards look the same."""
        sides = [side for card in self._cards for side in (card.front, card.back) if side]
        parts = [split_name(self._source.name_of(self._file.name, *side))[1] for side in sides]
        pictures = (self._library.load(self._file, Pos(self._file), part=part) for part in parts)
        return parts[0] if parts and all(variety(two) < SAME for two in pairwise(pictures)) else None

    def has_paper_of(self, other: "PdfDeck") -> bool:
        return all(abs(a - b) < 1 for a, b in zip(self._page.box, other._page.box, strict=True))

    def matches(self, other: "PdfDeck") -> bool:
        """Whether each page of one could lie behind a page of the other."""
        return self.count == other.count and self.has_paper_of(other)

    def could_pair(self, other: "PdfDeck") -> bool:
        is_open = not (self.has_backs or other.has_backs)
        return is_open and bool(self.matches(other) or self.one_design or other.one_design)
