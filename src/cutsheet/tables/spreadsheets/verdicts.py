"""The one check of a table: is each row a piece, or plainly not one? Any other row is a suspect."""

import itertools
import re
from bisect import bisect_left
from collections import Counter
from functools import cached_property
from statistics import median

from cutsheet.pictures.names import looks_like_picture
from cutsheet.tables.counts import names_copies
from cutsheet.tables.parts import COLUMNS, DESCRIBING
from cutsheet.tables.spreadsheets.cells import (
    Cells,
    is_content,
    is_number,
    is_sentence,
    names_in,
    numbers_in,
    words_in,
)
from cutsheet.tables.spreadsheets.figures import Sums, Tallies, beside_total, kind_of
from cutsheet.tables.spreadsheets.header import caption_of, contrasts, is_telling, stands_out
from cutsheet.tables.spreadsheets.survey import RowSurvey, Verdict
from cutsheet.tables.spreadsheets.totals import Signs
from cutsheet.tables.spreadsheets.worksheet import TITLE_ROWS, FormulaKind

_PRINTED = DESCRIBING.union(COLUMNS["value"], ["front"])  # one of these can make a piece
_RULED = re.compile(r"([-=*#~_—])\1+ ?\w.*|.*\w ?([-=#~_—])\2+|[-=*#~_—]{3,}")  # --- Spells ---


class RowCheck(RowSurvey):
    """It runs at every edit, so each check first picks the few rows that it could concern, by their looks."""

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

    def data_verdicts(self, totals: bool) -> dict[int, Verdict]:
        """Rows of plain data may be sparse, or happen to add up. So a total must say that it is one."""
        if self._top:
            self._check_repeats()
            self._check_units()
        if totals:
            judged = dict(self._found)
            self._check_totals()
            sums = (n for n in self._found.keys() - judged if self._looks[n].says_total or self._own_formulas(n))
            self._found = {number: self._found[number] for number in sums} | judged
        self._check_headings(own_template=True)
        return self._found

    def _check_units(self) -> None:
        """A first row such as `, mm, mm`, which has words only over columns of numbers."""
        first, *below = [self._rows[number] for number in self._order[:TITLE_ROWS]] or [{}]
        columns = [[row[column] for row in below if column in row] for column in first]
        if below and not numbers_in(first) and all(texts and all(map(is_number, texts)) for texts in columns):
            self._found |= dict.fromkeys(self._open(self._order[:1]), Verdict.REPEAT)

    def _check_repeats(self) -> None:
        """Files that were joined end to end, and long sheets made for paper, repeat their header."""
        names = names_in(self._header)
        alike = self._open([number for number, look in self._looks.items() if look.first_name in names])
        twins = {n for n in alike if len(self._rows[n]) == len(names) > 1 and names_in(self._rows[n]) == names}
        others = [cells for number, cells in self._rows.items() if number not in twins] if twins else []
        is_no_piece = is_telling(self._header) or contrasts(self._header, others) > 0
        for number in twins:
            self._found[number] = Verdict.NO_PIECE if is_no_piece and number != self._last else Verdict.REPEAT
        numbers = self._open(self._order[: TITLE_ROWS + len(self._found) + len(self._kept)])[:TITLE_ROWS]
        if numbers and _stands_over_numbers(*(self._rows[number] for number in numbers)):
            self._found[numbers[0]] = Verdict.REPEAT

    def _check_unfilled(self) -> None:
        """Rows with no name, and next to nothing of what the named ones have."""
        columns = {name: column for column, name in self._names.items()}
        naming = next((columns[name] for name in COLUMNS["name"] if name in columns), 0)
        unnamed = self._open([number for number, cells in self._typed.items() if naming not in cells] if naming else ())
        typical = median([len(cells) for cells in self._typed.values() if naming in cells] or [0]) if unnamed else 0
        telling = {naming, *(column for name, column in columns.items() if name in _PRINTED or names_copies(name))}
        slots = [n for n in unnamed if 2 * len(self._typed[n]) < typical and telling.isdisjoint(self._typed[n])]
        self._judge_slots(slots, typical)

    def _judge_slots(self, slots: list[int], typical: float) -> None:
        """A named row has `typical` cells."""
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
        looks, lacking = self._looks, self._lacking
        whole, running, section = Sums(self._numbers(self._ordinary)), Sums(), Sums()
        breaks = self._gaps | {number for number in self._single if len(self._rows[number]) == 1}
        ends = {*map(self._before, breaks), self._last}
        bare = {number for number in lacking if not looks[number].has_remark}
        left, done = [number for number in self._order if number not in self._found], 0
        for number in sorted(
            looks.keys() & {*breaks, *ends, *self._labelled, *bare, *self._sheet.formulas} - set(self._found)
        ):
            at = bisect_left(left, number)
            running.add(self._numbers(passed := left[done:at]))  # `Signs` would find nothing in those
            section.add(self._numbers(passed))
            done = at + 1
            cells, numbers, lacks = self._rows[number], looks[number].numbers, number in lacking
            if number in self._gaps and not lacks:
                section = Sums()
            if numbers and number not in self._kept:
                words, formulas = set(words_in(cells).values()), self._own_formulas(number)
                signs = Signs(
                    numbers, words, self._label(cells), formulas, lacks, number in ends, section, running, whole
                )
                if signs.is_sure():
                    self._found[number] = Verdict.NO_PIECE
                elif signs.is_in_doubt():
                    self._found[number] = Verdict.LARGE if signs.is_only_large() else Verdict.TOTAL
            if number in self._found or len(cells) == 1:
                section = Sums()
            if number not in self._found:
                running.add([numbers])
                section.add([numbers])

    def _label(self, cells: Cells) -> str:
        kinds = ((text, beside_total(text)) for text in words_in(cells).values())
        return next(
            (
                text
                for text, kind in kinds
                if kind is not None and (text[-1] == ":" or not kind or kind in self._values)
            ),
            "",
        )

    @cached_property
    def _values(self) -> set[str]:
        return {kind_of(cells[column]) for n, cells in self._rows.items() for column in self._looks[n].worded}

    def _own_formulas(self, number: int) -> set[FormulaKind]:
        """Those that add up many rows, in columns where pieces have none."""
        if not (formulas := self._sheet.formulas.get(number)):
            return set()
        return {formulas[column] for column in formulas.keys() & self._seldom_summed} - {FormulaKind.PLAIN}

    @cached_property
    def _seldom_summed(self) -> set[int]:
        rows = (self._sheet.formulas.get(number, {}) for number in self._rows)
        sums = Counter(column for formulas in rows for column, kind in formulas.items() if kind != FormulaKind.PLAIN)
        return {column for column, count in sums.items() if column in self._header and 2 * count <= len(self._rows)}

    def _check_kinds(self) -> None:
        """Rows of a label and numbers, which lack the words of a piece. The label may be a kind that the row tallies,
        or the heading of the rows that it adds up."""
        labelled = (n for n in self._open(self._lacking) if len(self._looks[n].worded) == 1 and len(self._typed[n]) > 1)
        if not (bare := {number: words_in(self._rows[number]) for number in labelled}):
            return
        kinds = {kind_of(text) for words in bare.values() for text in words.values()}
        cells = ((column, self._rows[n][column]) for n in self._ordinary for column in self._looks[n].worded)
        places = {(column, kind) for column, text in set(cells) if (kind := kind_of(text)) in kinds}
        below, leading, are_sums = Sums(), [], False
        for number in reversed(self._open(self._order)):
            numbers = self._looks[number].numbers
            if number not in bare:
                below.add([numbers])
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
        unlike = list(itertools.takewhile(self._is_unlike_a_piece, reversed(self._order)))
        foot = list(itertools.dropwhile(lambda number: not self._may_start_foot(number), reversed(unlike)))
        left = [n for n in foot if self._found.get(n) != Verdict.NO_PIECE and n not in self._kept]
        if any(number in self._lacking for number in left):
            tallies = Tallies(
                self._header, (self._rows[number] for number in self._open(self._order) if number < foot[0])
            )
            is_tally = tallies.are_in([self._rows[number] for number in foot])
            self._found |= dict.fromkeys(left, Verdict.NO_PIECE if is_tally else Verdict.TOTAL)

    def _may_start_foot(self, number: int) -> bool:
        before = self._before(number)
        return number in self._gaps or (
            before in self._found and any(map(_says_total, self._rows.get(before, {}).values()))
        )

    def _check_shares(self) -> None:
        """A few labels after the last blank row, whose numbers add up to just what the rows above them do."""
        if not self._gaps:
            return
        looks, start = self._looks, bisect_left(self._order, max(self._gaps))
        above = self._open(self._order[:start])
        foot = [n for n in self._order[start:] if not (looks[n].says_total and self._label(self._rows[n]))]
        if 1 < len(foot) < len(above) and all(len(looks[number].worded) == 1 for number in foot):
            shares = Sums(self._numbers(foot)).sums
            if Sums(self._numbers(above)).are_most_of(shares):
                self._found |= dict.fromkeys(self._open(foot), Verdict.TOTAL)

    def _is_unlike_a_piece(self, number: int) -> bool:
        """As a header is, after a blank row or a caption."""
        heads = number in self._gaps or bool(caption_of(self._sheet, number))
        is_header = heads and bool(self._sheet.after(number)) and not any(map(is_content, self._rows[number].values()))
        return number in self._found or is_header or number in self._lacking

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
        lone = {n for n in self._open(self._single) if self._typed[n] and _is_phrase(*self._typed[n].values())}
        if not lone:
            return set(), set(), []
        numbers = self._open(self._order)
        full = [self._typed[n] for n in self._rows if len(self._typed[n]) > 1 and n not in self._found]
        leading = {number for number, after in itertools.pairwise(numbers) if number in lone and after not in lone}
        return (lone, leading, full) if full else (set(), set(), [])

    def _stands_apart(self, number: int) -> bool:
        return number in self._gaps or (not self._sheet.after(number) and number != self._last)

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
