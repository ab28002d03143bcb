"""Whether a row adds up other rows. It is sure only on evidence that a real piece would almost never give."""

import re
from collections.abc import Set
from typing import NamedTuple

from cutsheet.tables.spreadsheets.cells import is_sentence
from cutsheet.tables.spreadsheets.figures import Sums, beside_total, hints_at_total
from cutsheet.tables.spreadsheets.worksheet import FormulaKind

_SUM = re.compile(r"sum|so[mu]+[ae]|summ?a", re.IGNORECASE)  # may well name a piece
_LEAST_TELLING = 5  # a smaller number is often a sum by chance
_TOWERING = 2.5  # times the largest number above


class Signs(NamedTuple):
    """What a row with numbers shows."""

    numbers: dict[int, float]
    words: Set[str]
    label: str  # the one of `words` that says nothing but `Total` or `Total spells`. `Total war` is a name
    formulas: Set[FormulaKind]  # those that add up many rows, in columns where pieces have none
    lacks_words: bool  # where most pieces have them
    is_last: bool  # of the table or of a section
    section: Sums
    above: Sums
    whole: Sums

    def is_sure(self) -> bool:
        if not self._is_bare():
            return False
        if FormulaKind.SUM in self.formulas:
            return True
        if not self.label:
            return self.lacks_words and not self.words and bool(self.formulas or (self.is_last and self._adds_up()))
        is_name = bool(_SUM.fullmatch(self.label))
        if self.lacks_words:
            is_stale = self._tops(1.2) and not is_name and not beside_total(self.label)
            return bool(self.formulas) or self._adds_up() or is_stale
        return bool(self.formulas) or (self._adds_up() and not is_name and self.label.lower() != "total")

    def is_in_doubt(self) -> bool:
        if FormulaKind.SUM in self.formulas or (self.formulas and (self.lacks_words or self.label)):
            return True
        if self.label:
            is_name = bool(_SUM.fullmatch(self.label))
            if self._has_rules(is_name):
                return self._towers() and not is_name
            return self._adds_up() or self._tops() or not is_name
        if len(self.words) > 1:
            has_remark = not any(text[-1] in ".!" for text in self.words)
            return has_remark and self.is_last and self._adds_up() and self._towers()
        return self._may_be_sum()

    def is_only_large(self) -> bool:
        """Whether nothing but the size of its numbers speaks for a total."""
        return bool(self.words) and not (self.formulas or any(map(hints_at_total, self.words)) or self._adds_up())

    def _may_be_sum(self) -> bool:
        """For a row of one label at most, which may be in any language. Its sum may be out of date."""
        hints, lacks = all(map(hints_at_total, self.words)), self.lacks_words
        if not self.words:
            return (lacks and self.is_last) or ((lacks or self.is_last) and self._adds_up())
        if hints:
            is_stale = (lacks or self.is_last) and self.above.are_near(self.numbers)
            return self._adds_up() or is_stale or (lacks and self._towers())
        is_stale = lacks and self.is_last and self.above.are_near(self.numbers)
        is_sum = (lacks or self.is_last) and self._adds_up()
        return (is_sum or is_stale) and max(self.numbers.values()) >= _LEAST_TELLING

    def _is_bare(self) -> bool:
        return (self.lacks_words or len(self.words) < 2) and not any(map(is_sentence, self.words))

    def _has_rules(self, is_name: bool) -> bool:
        """Rules are written out, as a remark beside a total seldom is."""
        texts = self.words - {self.label}
        are_written_out = all(text[0].isupper() and (is_name or text[-1] in ".!") for text in texts)
        return bool(texts) and not self.lacks_words and are_written_out

    def _adds_up(self) -> bool:
        if self.label:
            return any(sums.are_in(self.numbers) for sums in (self.section, self.above, self.whole))
        return any(sums.are_most_of(self.numbers) for sums in (self.section, self.above))

    def _tops(self, times: float = 1) -> bool:
        return self.is_last and self.above.are_topped_by(self.numbers, times)

    def _towers(self) -> bool:
        return self.above.are_topped_by(self.numbers, _TOWERING)
