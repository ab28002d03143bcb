"""The one check of a table: is each row a piece, or plainly not one? Any other row is a suspect."""

import itertools
import re
from collections import Counter
from collections.abc import Set
from enum import Enum
from functools import cached_property
from statistics import median

from cutsheet.definition.values import column_name
from cutsheet.pictures.names import looks_like_picture
from cutsheet.tables.counts import names_copies
from cutsheet.tables.parts import COLUMNS, DESCRIBING
from cutsheet.tables.spreadsheets.cells import (
    Cells,
    Rows,
    is_content,
    is_number,
    is_sentence,
    names_in,
    numbers_in,
    words_in,
)
from cutsheet.tables.spreadsheets.figures import Sums, Tallies, beside_total, kind_of
from cutsheet.tables.spreadsheets.header import caption_of, contrasts, is_telling, stands_out
from cutsheet.tables.spreadsheets.totals import Signs
from cutsheet.tables.spreadsheets.worksheet import TITLE_ROWS, FormulaKind, Worksheet

_PRINTED = DESCRIBING.union(COLUMNS["value"], ["front"])  # one of these can make a piece
_RULED = re.compile(r"([-=*#~_—])\1+ ?\w.*|.*\w ?([-=#~_—])\2+|[-=*#~_—]{3,}")  # --- Spells ---


class Verdict(Enum):
    """What a row could be, other than a piece, in words for one and for several. The earliest is asked about first."""

    NO_PIECE = "", ""
    HIDDEN = "hidden on purpose", "hidden on purpose"
    STRUCK = "struck out on purpose", "struck out on purpose"
    NAMED = "one that `skip` names, with more filled in", "those that `skip` names, with more filled in"
    TITLE = "part of a title", "part of a title"
    TABLE = "part of another table", "part of another table"
    TOTAL = "a total or a note", "totals or notes"
    LARGE = "a piece, or a total that is out of date", "pieces, or totals that are out of date"
    REPEAT = "more of the header", "more of the header"
    HEADING = "a heading or a note", "headings or notes"
    BARE = "a piece with only a name, or a heading", "pieces with only a name, or headings"
    UNFILLED = "an empty slot", "empty slots"


class RowCheck:
    """Judges the rows below one header, of which it sees only the columns that are printed. `top` is 0 for a header
    that is not in the sheet. `kept` rows are pieces whatever they look like, and `stated` ones are judged already."""

    def __init__(
        self, sheet: Worksheet, top: int, header: Cells, rows: Rows, kept: Set[int], stated: dict[int, Verdict]
    ) -> None:
        self._sheet, self._top, self._header, self._rows, self._kept = sheet, top, header, rows, kept
        self._names = {column: column_name(text) for column, text in header.items()}
        self._typed = {number: self._without_results(number) for number in rows}
        self._found, self._last = dict(stated), max(rows, default=0)

    def verdicts(self, totals: bool, own_template: bool) -> dict[int, Verdict]:
        """Of the rows that are not plainly pieces. A game's own template is made for the rows that it has."""
        if self._top:
            self._check_repeats()
            self._check_unfilled()
        if totals:
            self._check_totals()
        self._check_foot()
        if totals:
            self._check_kinds()
            self._check_shares()
        self._check_headings(own_template)
        return self._found

    def _open(self) -> list[int]:
        return [number for number in self._rows if number not in self._found and number not in self._kept]

    def _without_results(self, number: int) -> Cells:
        """A formula that was filled down a column gives a number in any row."""
        results = self._sheet.formulas.get(number, {}).keys() & numbers_in(self._rows[number])
        return {column: text for column, text in self._rows[number].items() if column not in results}

    def _is_after_gap(self, number: int) -> bool:
        return self._before[number] != self._sheet.before(number) and bool(self._before[number])

    @cached_property
    def _before(self) -> dict[int, int]:
        return dict(zip(self._rows, [0, *self._rows], strict=False))

    @cached_property
    def _ordinary(self) -> list[Cells]:
        """The rows that show what a piece is like. What follows the last blank row may be something else."""
        labels = {n: list(words_in(cells).values()) for n, cells in self._typed.items() if n not in self._found}
        numbers = [n for n, words in labels.items() if len(self._typed[n]) > 1 and not any(map(_says_total, words))]
        foot = max(filter(self._is_after_gap, self._rows), default=0)
        above = [number for number in numbers if number < foot]
        return [self._typed[number] for number in (above if len(above) > 1 else numbers)]

    @cached_property
    def _worded(self) -> set[int]:
        """The columns in which most pieces have words."""
        filled = Counter(column for cells in self._ordinary for column in words_in(cells))
        return {column for column, rows in filled.items() if 5 * rows >= 3 * len(self._ordinary)}

    def _lacks_words(self, number: int) -> bool:
        return not self._worded <= words_in(self._rows[number]).keys()

    def _check_repeats(self) -> None:
        """Files that were joined end to end, and long sheets made for paper, repeat their header."""
        names = names_in(self._header)
        twins = {n for n in self._open() if len(self._rows[n]) == len(names) > 1 and names_in(self._rows[n]) == names}
        others = [cells for number, cells in self._rows.items() if number not in twins] if twins else []
        is_no_piece = is_telling(self._header) or contrasts(self._header, others) > 0
        for number in twins:
            self._found[number] = Verdict.NO_PIECE if is_no_piece and number != self._last else Verdict.REPEAT
        numbers = self._open()[:TITLE_ROWS]
        if numbers and _stands_over_numbers(*(self._rows[number] for number in numbers)):
            self._found[numbers[0]] = Verdict.REPEAT

    def _check_unfilled(self) -> None:
        """Rows with no name, and next to nothing of what the named ones have."""
        columns = {name: column for column, name in self._names.items()}
        naming = next((columns[name] for name in COLUMNS["name"] if name in columns), 0)
        typical = median([len(cells) for cells in self._typed.values() if naming in cells] or [0])
        telling = {naming, *(column for name, column in columns.items() if name in _PRINTED or names_copies(name))}
        slots = [n for n in self._open() if 2 * len(self._typed[n]) < typical and telling.isdisjoint(self._typed[n])]
        for number in slots:
            is_sure = 4 * len(self._typed[number]) <= typical and self._is_slight(self._typed[number], len(slots) > 1)
            doubt = Verdict.HEADING if len(self._rows[number]) == 1 else Verdict.UNFILLED
            self._found[number] = Verdict.NO_PIECE if is_sure else doubt

    def _is_slight(self, cells: Cells, has_fellows: bool) -> bool:
        return not any(map(is_content, words_in(cells).values())) and (has_fellows or names_in(cells) <= self._kinds)

    @cached_property
    def _kinds(self) -> set[str]:
        """The words that several rows have, as a type or a rarity."""
        uses = Counter(name for cells in self._rows.values() for name in names_in(words_in(cells)))
        return {name for name, rows in uses.items() if rows > 1}

    def _check_totals(self) -> None:
        whole, running, section = Sums(self._ordinary), Sums(), Sums()
        ends = {self._before[n] for n in self._rows if self._is_after_gap(n) or len(self._rows[n]) == 1}
        ends.add(self._last)
        for number in [number for number in self._rows if number not in self._found]:
            numbers = numbers_in(self._rows[number])
            if self._is_after_gap(number) and not self._lacks_words(number):
                section = Sums()
            if numbers and number not in self._kept:
                cells, lacks = self._rows[number], self._lacks_words(number)
                words, formulas = set(words_in(cells).values()), self._own_formulas(number)
                signs = Signs(
                    numbers, words, self._label(cells), formulas, lacks, number in ends, section, running, whole
                )
                if signs.is_sure():
                    self._found[number] = Verdict.NO_PIECE
                elif signs.is_in_doubt():
                    self._found[number] = Verdict.LARGE if signs.is_only_large() else Verdict.TOTAL
            if number in self._found or len(self._rows[number]) == 1:
                section = Sums()
            if number not in self._found:
                running.add(numbers)
                section.add(numbers)

    def _label(self, cells: Cells) -> str:
        kinds = ((text, beside_total(text)) for text in words_in(cells).values())
        return next(
            (text for text, kind in kinds if kind is not None and (text[-1] == ":" or kind in self._values)), ""
        )

    @cached_property
    def _values(self) -> set[str]:
        return {"", *(kind_of(text) for cells in self._rows.values() for text in words_in(cells).values())}

    def _own_formulas(self, number: int) -> set[FormulaKind]:
        """Those that add up many rows, in columns where pieces have none."""
        formulas = self._sheet.formulas.get(number, {})
        return {formulas[column] for column in formulas.keys() & self._seldom_summed} - {FormulaKind.PLAIN}

    @cached_property
    def _seldom_summed(self) -> set[int]:
        rows = (self._sheet.formulas.get(number, {}) for number in self._rows)
        sums = Counter(column for formulas in rows for column, kind in formulas.items() if kind != FormulaKind.PLAIN)
        return {column for column, count in sums.items() if column in self._header and 2 * count <= len(self._rows)}

    def _check_kinds(self) -> None:
        """Rows of a label and numbers, which lack the words of a piece. The label may be a kind that the row tallies,
        or the heading of the rows that it adds up."""
        bare = {n: words for n in self._open() if self._lacks_words(n) and len(words := words_in(self._rows[n])) == 1}
        bare = {number: words for number, words in bare.items() if len(self._typed[number]) > 1}
        places = {(c, kind_of(t)) for cells in self._ordinary if bare for c, t in words_in(cells).items()}
        below, leading, are_sums = Sums(), [], False
        for number in reversed(self._open() if bare else []):
            numbers = numbers_in(self._rows[number])
            if number not in bare:
                below.add(numbers)
                continue
            ((column, text),) = bare[number].items()
            if any((other, kind_of(text)) in places for other in self._worded - {column}):
                self._found[number] = Verdict.TOTAL
            leading += [number] * below.are_in(numbers)
            below, are_sums = Sums(), are_sums or below.are_most_of(numbers)
        if are_sums and next(iter(self._rows)) in (*leading, *self._found, *self._kept):
            self._found |= dict.fromkeys(leading, Verdict.TOTAL)

    def _check_foot(self) -> None:
        """The rows after a blank one or a total, if from there on none is like a piece."""
        unlike = list(itertools.takewhile(self._is_unlike_a_piece, reversed(list(self._rows))))
        foot = list(itertools.dropwhile(lambda number: not self._may_start_foot(number), reversed(unlike)))
        left = [n for n in foot if self._found.get(n) != Verdict.NO_PIECE and n not in self._kept]
        if any(map(self._lacks_words, left)):
            tallies = Tallies(self._header, (self._rows[number] for number in self._open() if number < foot[0]))
            is_tally = tallies.are_in([self._rows[number] for number in foot])
            self._found |= dict.fromkeys(left, Verdict.NO_PIECE if is_tally else Verdict.TOTAL)

    def _may_start_foot(self, number: int) -> bool:
        before = self._before[number]
        return self._is_after_gap(number) or (
            before in self._found and any(map(_says_total, self._rows.get(before, {}).values()))
        )

    def _check_shares(self) -> None:
        """A few labels after the last blank row, whose numbers add up to just what the rows above them do."""
        start = max(filter(self._is_after_gap, self._rows), default=0)
        above, foot = [n for n in self._open() if n < start], [n for n in self._rows if n >= start]
        foot = [number for number in foot if not self._label(self._rows[number])]
        if 1 < len(foot) < len(above) and all(len(words_in(self._rows[number])) == 1 for number in foot):
            shares = Sums(self._rows[number] for number in foot).sums
            if Sums(self._rows[number] for number in above).are_most_of(shares):
                self._found |= dict.fromkeys(set(foot).intersection(self._open()), Verdict.TOTAL)

    def _is_unlike_a_piece(self, number: int) -> bool:
        """As a header is, after a blank row or a caption."""
        heads = self._is_after_gap(number) or bool(caption_of(self._sheet, number))
        is_header = heads and bool(self._sheet.after(number)) and not any(map(is_content, self._rows[number].values()))
        return number in self._found or is_header or self._lacks_words(number)

    def _check_headings(self, own_template: bool) -> None:
        """Rows of one cell among fuller ones. One could as well be a piece with nothing but a name, even in
        capitals, so only one that is merged or ruled is a sure heading."""
        lone, leading, full = self._lone_rows()
        suspects = {number for number in lone if _is_styled(self._typed[number], full[:100])}
        odd: set[int] = set()
        if len(lone) <= len(full):
            suspects.update(filter(self._stands_apart, lone))
            suspects |= leading if self._top and len(self._typed.get(next(iter(self._rows), 0), {})) == 1 else set()
            odd = self._odd(lone, leading, full) if self._top and not own_template else odd
        self._found |= dict.fromkeys(suspects | odd, Verdict.HEADING if suspects else Verdict.BARE)
        self._found |= {n: Verdict.TOTAL for n in suspects if _says_total(*self._typed[n].values())}
        self._found |= dict.fromkeys(filter(self._is_banner, leading), Verdict.NO_PIECE)

    def _odd(self, lone: set[int], leading: set[int], full: list[Cells]) -> set[int]:
        """Those that lack much. In a table of two columns that is only one cell, so there they must be rare."""
        if len(self._header) == 2 and 2 * len(lone) <= len(full) > 2:
            return {number for number in leading if not is_sentence(*self._typed[number].values())}
        return lone if 5 * sum(len(cells) > 2 for cells in full) >= 3 * len(full) else set()

    def _lone_rows(self) -> tuple[set[int], set[int], list[Cells]]:
        """Those of one word or phrase, those of them that lead a fuller row, and the fuller rows."""
        numbers = self._open()
        lone = {n for n in numbers if len(self._typed[n]) == 1 and _is_phrase(*self._typed[n].values())}
        full = [self._typed[n] for n in self._rows if len(self._typed[n]) > 1 and n not in self._found]
        leading = {number for number, after in itertools.pairwise(numbers) if number in lone and after not in lone}
        return (lone, leading, full) if full else (set(), set(), [])

    def _stands_apart(self, number: int) -> bool:
        return self._is_after_gap(number) or (not self._sheet.after(number) and number != self._last)

    def _is_banner(self, number: int) -> bool:
        return number in self._sheet.banners or bool(_RULED.fullmatch("".join(self._typed[number].values())[:200]))


def _stands_over_numbers(cells: Cells, *below: Cells) -> bool:
    """As a second row of the header does, which explains the first."""
    columns = ([row[column] for row in below if column in row] for column, text in cells.items() if len(text) > 3)
    return not numbers_in(cells) and any(len(texts) > 1 and all(map(is_number, texts)) for texts in columns)


def _is_phrase(text: str) -> bool:
    return not (is_number(text) or looks_like_picture(text))


def _is_styled(cells: Cells, others: list[Cells]) -> bool:
    ((column, text),) = cells.items()
    alike = [row[column] for row in others if column in row]
    if beside_total(text) is not None or (is_sentence(text) and alike and not any(map(is_sentence, alike))):
        return True
    return text.endswith(":") or bool(_RULED.fullmatch(text[:200])) or (bool(alike) and stands_out(text, alike))


def _says_total(text: str) -> bool:
    return beside_total(text) is not None
