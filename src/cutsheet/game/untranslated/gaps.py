"""The warnings: one for each text, key or column that lacks a translation."""

from collections.abc import Iterator

from cutsheet.core.diagnostics import Pos, Problem, format_list, plural, quoted
from cutsheet.definition.languages import same_language
from cutsheet.definition.yamltree import Node
from cutsheet.game.untranslated.copies import copied_strings
from cutsheet.game.untranslated.lists import uneven_twins
from cutsheet.game.untranslated.phrases import Holder, Phrase, copied_string, words_in

_MOST_LINES = 8  # that a warning lists


class Gaps:
    def __init__(self, language: str, own_language: str) -> None:
        self._language, self._own_language = language, own_language
        self._found: dict[Holder, dict[tuple[Pos, str], None]] = {}
        self._uneven: dict[Problem, None] = {}
        self.copied: list[Phrase] = []  # the strings that twins have from their originals, printed or not
        self._twin_strings: set[tuple[str, str]] = set()  # that are printed, each after its formula
        self._twin_words: set[str] = set()  # that are printed from the plain text of twins

    def is_chosen(self, codes: frozenset[str] | None) -> bool:
        """Whether a formula with these `language_codes` provides for the language. One that tests only for the game's
        own does so by what it gives otherwise."""
        if codes is None:
            return False
        return not codes or any(same_language(c, ours) for c in codes for ours in (self._language, self._own_language))

    def add(self, *phrases: Phrase) -> None:
        """Of those that are printed. One that is translated, or has no words, is not named."""
        for phrase in (phrase for phrase in phrases if phrase.words and not self.is_chosen(phrase.codes)):
            if phrase.holder:
                self._found.setdefault(phrase.holder, {})[phrase.pos, phrase.text] = None
            elif phrase.formula:
                self._twin_strings.add((phrase.formula, phrase.text))
            elif phrase.name:
                self._twin_words |= phrase.words

    def compare_twins(self, written: Node | None) -> None:
        self._uneven |= dict.fromkeys(uneven_twins(written, self._language))
        self.copied += copied_strings(written, self._language)

    def warnings(self) -> Iterator[Problem]:
        """In the order of their files."""
        printed = [phrase for phrase in self.copied if (phrase.formula, phrase.text) in self._twin_strings]
        self.add(*(phrase._replace(holder=copied_string(phrase.pos, self._language)) for phrase in printed))
        listed = [(holder, texts) for holder in self._found if (texts := self._texts(holder))]
        for holder, texts in sorted(listed, key=lambda each: _order(each[1][0][0])):
            remedy = f"{holder.remedy}. If it is the same in that language, {holder.if_same}"
            yield Problem(self._message(holder, texts), texts[0][0], remedy, severity="warning")
        yield from self._uneven

    def _texts(self, holder: Holder) -> list[tuple[Pos, str]]:
        texts = sorted(self._found[holder], key=lambda each: _order(each[0]))
        return [(pos, text) for pos, text in texts if not (holder.may_be_meant and words_in(text) <= self._twin_words)]

    def _message(self, holder: Holder, texts: list[tuple[Pos, str]]) -> str:
        lacks, example = f"is not translated into {self._language}", quoted(texts[0][1])
        if len({text for _, text in texts}) == 1 and (len(texts) == 1 or holder.noun != "cell"):
            return f"{holder.what} {lacks}: {example}"
        lines = list(dict.fromkeys(str(pos.line) for pos, _ in texts))
        more = [f"{len(lines) - _MOST_LINES:,} more"] if lines[_MOST_LINES:] else []
        noun = "rows" if holder.noun == "cell" else "lines"
        where = f" ({noun} {format_list([*lines[:_MOST_LINES], *more])})" if lines[1:] else ""
        return f"{holder.what} {lacks}: {example} and {plural(len(texts) - 1, f'more {holder.noun}')}{where}"


def _order(pos: Pos) -> tuple[str, int, int]:
    return str(pos.file), pos.line, pos.column
