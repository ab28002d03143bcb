"""Which sheets of a workbook hold pieces. Each is judged by what it has of a deck, against its signs of being
figures, notes or a spare copy."""

import re
from collections.abc import Sequence
from functools import cached_property

from cutsheet.definition.naming import column_name
from cutsheet.tables.counts import names_copies
from cutsheet.tables.parts import DESCRIBING, NAMING
from cutsheet.tables.spreadsheets.cells import is_number, is_sentence, names_in, numbers_in, words_in
from cutsheet.tables.spreadsheets.figures import Tallies, beside_total, kind_of
from cutsheet.tables.spreadsheets.header import doubtful_titles, find_header, header_words, support
from cutsheet.tables.spreadsheets.worksheet import FormulaKind, Worksheet

_CARDS = re.compile(r"cards?|decks?|cart[ae]s?|karten?|kaarten")
_ASIDE = re.compile(
    r"(.*_)?(tall(y|ies)|stats|statisti\w+|summary|totals|counts|analysis|balanc(e|ing)|distribution|pivot|lookups?"
    r"|settings|config|log|changelog|history|to_?do|read_?me|instructions|notes|feedback|budget|glossary|keywords"
    r"|rules|legend|lists|playtests?|sessions|results|credits)(_\d+)?"
)
_DISCARDED = re.compile(r"removed|deleted|unused|retired|scrapped|rejected|archived|backup|obsolete|deprecated")
_SPARE = re.compile(
    rf"{_DISCARDED.pattern}|old|alt|copy|kopie|copie|archive|cut|drafts?|ideas|wip|tests?|template|trash|scraps?|junk|bin"
)
_VERSION = re.compile(r"\d\.\d|\bv(ersion)? ?\d|\(\d\)$", re.IGNORECASE)
_PART = re.compile(r"card|deck|board|dice|die|token|tile|rule(book)?|box|meeple|pawn|cube|marker|mat|bag|timer|standee")
_WORKED_OUT = re.compile(r"-?\d+[.,]\d{4,}")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")


class _Sheet:
    def __init__(self, sheet: Worksheet) -> None:
        self.sheet, self.top = sheet, find_header(sheet)
        self.header, self.columns = sheet.rows[self.top], names_in(sheet.rows[self.top])
        self.rows = {number: sheet.rows[number] for number in sorted(sheet.rows) if number > self.top}
        self.words, has_header = column_name(sheet.name).split("_"), support(sheet, self.top) > 0
        self.is_table = has_header and not doubtful_titles(sheet, self.top)
        headers = {column: header_words(text) for column, text in self.header.items() if has_header}
        naming = (column for column, words in headers.items() if words and NAMING.issuperset(words))
        worded = {column for cells in list(self.rows.values())[:100] for column in words_in(cells)}
        self.naming = next((column for column in naming if column in worded), 0)
        self.is_described = any(words and words[-1] in DESCRIBING for words in headers.values())
        self.is_counted = any(map(names_copies, self.columns))
        self.is_aside = bool(_ASIDE.fullmatch("_".join(self.words)))
        self.marks = list(filter(_SPARE.fullmatch, self.words))
        self.says_cards = any(map(_CARDS.fullmatch, self.words)) or "card" in self.columns

    @cached_property
    def tallies(self) -> Tallies:
        return Tallies(self.header, self.rows.values())

    @cached_property
    def names(self) -> set[str]:
        column = self.naming or min(self.header)
        return {cells[column] for cells in self.rows.values() if column in cells and not is_number(cells[column])}

    @cached_property
    def has_prose(self) -> bool:
        return 2 * sum(any(map(is_sentence, cells.values())) for cells in self.rows.values()) > len(self.rows)

    @cached_property
    def is_marked(self) -> bool:
        """By its name, or by having no header."""
        return not self.is_table or bool(self.marks) or self.is_aside

    def is_like(self, other: "_Sheet") -> bool:
        return 2 * len(self.columns & other.columns) >= len(self.columns | other.columns)

    def signs(self, others: Sequence["_Sheet"]) -> int:
        """How strongly it looks like something other than pieces."""
        first = min(self.header)
        is_ragged = not self.is_table or (
            not self.naming and 2 * sum(first in r for r in self.rows.values()) <= len(self.rows)
        )
        has_people = any(_EMAIL.fullmatch(text) for cells in self.rows.values() for text in cells.values())
        has_people = has_people or not self.columns.isdisjoint({"email", "e_mail", "phone"})
        found = self.is_aside + is_ragged + has_people + self._lists_parts(others)
        return found if self.is_described or self.has_prose else found + self._signs_of_figures(others)

    def _lists_parts(self, others: Sequence["_Sheet"]) -> bool:
        """Whether half its rows name different parts of a game's box, as `Dice` does, or the name of another sheet."""
        sheets = {kind_of(other.sheet.name) for other in others if not other.is_like(self)}
        kinds = (kind if kind in sheets else kind.rpartition("_")[2] for kind in map(kind_of, self.names))
        parts = [kind for kind in kinds if kind in sheets or _PART.fullmatch(kind)]
        return self.is_counted and len(set(parts)) > 1 and 2 * len(parts) >= len(self.names)

    def _signs_of_figures(self, others: Sequence["_Sheet"]) -> int:
        rows, formulas = self.rows.values(), [self.sheet.formulas.get(number, {}) for number in self.rows]
        is_tally = 2 * sum(bool(set(row.values()) - {FormulaKind.PLAIN}) for row in formulas) > len(rows)
        is_tally = is_tally or any(other.tallies.are_in(rows) for other in others)
        refers = any(other.tallies.are_named_in(rows) for other in others if not other.is_like(self))
        is_summed = any(beside_total(text) is not None for text in self.header.values())
        fractions = [(n, c) for n, cells in self.rows.items() for c, x in numbers_in(cells).items() if x % 1]
        is_worked_out = any(
            c in self.sheet.formulas.get(n, ()) or _WORKED_OUT.match(self.rows[n][c]) for n, c in fractions
        )
        figures = 0 if self.naming else is_summed + bool(fractions) + 2 * is_worked_out
        return 3 * is_tally + refers + figures

    def spare(self, others: Sequence["_Sheet"], earlier: Sequence["_Sheet"]) -> bool | None:
        """Whether it is a copy of another sheet, or what was cut from one; None if that is in doubt."""
        alike = list(filter(self.is_like, others))
        twins = [other for other in alike if 2 * len(self.names & other.names) >= len(self.names) > 1]
        is_named_so = self._is_named_as_spare(others)
        if is_named_so and (twins or (alike and any(map(_DISCARDED.fullmatch, self.marks)))):
            return True
        is_repeated = any(self.marks or (twin in earlier and not twin.marks) for twin in twins)
        is_marked = is_named_so or self.words[-1] in self.marks or _VERSION.search(self.sheet.name)
        return None if is_repeated or is_marked else False

    def _is_named_as_spare(self, others: Sequence["_Sheet"]) -> bool:
        """`Old cards` is, and `Copy of Spells` beside `Spells`. `Old gods` is not."""
        words = (word for word in self.words if word not in (*self.marks, "of", "von", "de") and not word.isdecimal())
        rest = kind_of(" ".join(word for word in words if not _CARDS.fullmatch(word)))
        return bool(self.marks) and rest in {"", *(kind_of(other.sheet.name) for other in others)}


def judge_sheets(sheets: Sequence[Worksheet]) -> dict[str, bool | None]:
    """By name, whether each holds pieces; None if that is in doubt. At least one is not False."""
    if len(sheets) == 1:
        return {sheets[0].name: True}
    judged = [_Sheet(sheet) for sheet in sheets]
    verdicts = {each.sheet.name: _verdict(each, judged) for each in judged}
    left = [name for name, verdict in verdicts.items() if verdict is not False]
    visible = [sheet.name for sheet in sheets if not sheet.hidden]
    if len(left) == 1 and left[0] in visible:
        return verdicts | {left[0]: True}
    return verdicts if left else verdicts | dict.fromkeys(visible or verdicts, True if len(visible) == 1 else None)


def _verdict(sheet: _Sheet, every: list[_Sheet]) -> bool | None:
    others = [other for other in every if other is not sheet and other.rows and not other.sheet.hidden]
    if not sheet.rows:  # a header with nothing below it, or a remark
        is_remark = len(sheet.header) == 1 and (sheet.is_aside or len("".join(sheet.header.values()).split()) > 2)
        return False if sheet.is_table or is_remark else None
    signs, spare = sheet.signs(others), sheet.spare(others, every[: every.index(sheet)])
    needed = 2 + sheet.is_counted + bool(sheet.naming) + 2 * sheet.is_described
    if spare or signs + sheet.sheet.hidden >= needed:
        return False
    if signs or spare is None or sheet.sheet.hidden:
        return None
    return True if (sheet.naming and sheet.is_described) or _fits_in(sheet, others, every) else None


def _fits_in(sheet: _Sheet, others: list[_Sheet], every: list[_Sheet]) -> bool:
    """Whether it is like the sheets that say they hold cards; else like those that name their pieces, or the first."""
    sound = [each for each in every if each is sheet or (each in others and not each.is_marked)]
    leaders = [each for each in sound if each.says_cards] or [each for each in sound if each.naming] or sound[:1]
    return any(map(sheet.is_like, leaders))
