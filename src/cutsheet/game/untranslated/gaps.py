"""The warnings: one for each text, key or column that lacks a translation."""

from collections.abc import Iterable, Iterator

from cutsheet.core.diagnostics import Pos, Problem, format_list, plural, quoted
from cutsheet.definition.languages import same_language
from cutsheet.definition.yamltree import Node
from cutsheet.game.model import Game
from cutsheet.game.untranslated.copies import copied_strings
from cutsheet.game.untranslated.lists import uneven_twins
from cutsheet.game.untranslated.numbers import NumberCheck
from cutsheet.game.untranslated.phrases import Holder, Phrase, copied_string, words_in

_MOST_PLACES = 8  # that a warning lists


class Gaps:
    def __init__(self, game: Game) -> None:
        self._language, self._own_language = game.translation, game.own_language
        self._found: dict[Holder, dict[tuple[Pos, str], str]] = {}  # each text with the id of its row, if it has one
        self._at_odds: dict[Problem, None] = {}
        self.numbers = NumberCheck(game)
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
                self._found.setdefault(phrase.holder, {}).setdefault((phrase.pos, phrase.text), phrase.row)
            elif phrase.formula:
                self._twin_strings.add((phrase.formula, phrase.text))
            elif phrase.name:
                self._twin_words |= phrase.words

    def at_odds(self, problems: Iterable[Problem]) -> None:
        """Warnings of twins that do not say what their originals do."""
        self._at_odds |= dict.fromkeys(problems)

    def compare_twins(self, written: Node | None) -> None:
        self.at_odds(uneven_twins(written, self._language))
        self.at_odds(self.numbers.within(written))
        self.copied += copied_strings(written, self._language)

    def warnings(self) -> Iterator[Problem]:
        """In the order of their files."""
        printed = [phrase for phrase in self.copied if (phrase.formula, phrase.text) in self._twin_strings]
        self.add(*(phrase._replace(holder=copied_string(phrase.pos, self._language)) for phrase in printed))
        listed = [(holder, texts) for holder in self._found if (texts := self._texts(holder))]
        for holder, texts in sorted(listed, key=lambda each: _order(each[1][0][0])):
            if_same = f". If it is the same in that language, {holder.if_same}"
            remedy, on_page = holder.remedy + if_same, holder.on_page + if_same if holder.on_page else None
            yield Problem(self._message(holder, texts), texts[0][0], remedy, severity="warning", on_page=on_page)
        yield from self._at_odds

    def _texts(self, holder: Holder) -> list[tuple[Pos, str]]:
        texts = sorted(self._found[holder], key=lambda each: _order(each[0]))
        return [(pos, text) for pos, text in texts if not (holder.may_be_meant and words_in(text) <= self._twin_words)]

    def _message(self, holder: Holder, texts: list[tuple[Pos, str]]) -> str:
        lacks, example = f"is not translated into {self._language}", quoted(texts[0][1])
        if len({text for _, text in texts}) == 1 and (len(texts) == 1 or holder.noun != "cell"):
            return f"{holder.what} {lacks}: {example}"
        # A row is told by its id, as a CSV file, a spreadsheet program and the editor each give it another number.
        ids = [self._found[holder][text] for text in texts]
        by_id = holder.noun == "cell" and all(ids)
        lines = (str(pos.line) for pos, _ in texts if pos.file == texts[0][0].file)
        places = list(dict.fromkeys(map(quoted, ids) if by_id else lines))
        more = [f"{len(places) - _MOST_PLACES:,} more"] if places[_MOST_PLACES:] else []
        where = f" ({'in' if by_id else 'lines'} {format_list([*places[:_MOST_PLACES], *more])})" if places[1:] else ""
        return f"{holder.what} {lacks}: {example} and {plural(len(texts) - 1, f'more {holder.noun}')}{where}"


def _order(pos: Pos) -> tuple[str, int, int]:
    return str(pos.file), pos.line, pos.column
