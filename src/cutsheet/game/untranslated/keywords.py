"""Finds the keywords that a game prints. One counts too if only the original of a translated text has it, as the
translation would lose its style and its reminder."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from cutsheet.core.diagnostics import Pos, Problem, quoted
from cutsheet.definition.glossary import Keyword, count_keywords
from cutsheet.definition.house_style import HouseStyle
from cutsheet.definition.languages import twins_in
from cutsheet.definition.originals import as_named
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq
from cutsheet.game.book_lines import prose_of
from cutsheet.game.untranslated.phrases import Holder, Phrase, in_row, twin_name, words_in
from cutsheet.tables.data import Row
from cutsheet.text.styled import Span

_LEAST_STEM = 4  # letters


class KeywordUses:
    def __init__(self, glossary: Sequence[Keyword], language: str) -> None:
        self._glossary, self._language = glossary, language
        self._words: set[str] = set()

    def note(self, text: str) -> None:
        self._words |= words_in(text)

    def note_row(self, row: Row) -> None:
        for cell in row.cells.values():
            if (original := as_named(cell)) is not cell:
                self.note(as_text(original))

    def note_originals(self, node: Node | None, has_twin: bool = False) -> None:
        """Of the twins anywhere within it."""
        if isinstance(node, Scalar) and has_twin:
            self.note(node.text)
        elif isinstance(node, Seq):
            for item in node.items:
                self.note_originals(item, has_twin)
        elif isinstance(node, Map):
            twins = twins_in(node, self._language)
            for name in node.entries.keys() - {"keywords"}:
                self.note_originals(node.entries[name], has_twin or name in twins)

    def printed(self) -> list[Keyword]:
        """With those that their reminders name."""
        found: dict[str, Keyword] = {}
        while more := [each for each in self._glossary if each.word not in found and self._is_used(each)]:
            for keyword in more:
                found[keyword.word] = keyword
                self.note(keyword.reminder)
        return list(found.values())

    def stray(self, form: str, name: str, text: str, pos: Pos, row: str = "") -> Phrase:
        """For a twin that writes a keyword in the game's own language."""
        remedy, if_same = f"write {quoted(name)}", f"add it to the keyword's `{twin_name('forms', self._language)}`"
        holder = Holder(f"the keyword {quoted(form)}", remedy, pos.file, "cell" if row else "text", if_same)
        return Phrase(text, words_in(text), pos, "", holder, row=row)

    def lost(self, twin: Phrase, house: HouseStyle) -> Iterator[Problem]:
        """Warnings of those that only the original of a twin has. One with no translated name is named as such."""
        own = [keyword._replace(forms=keyword.own_forms) for keyword in self._glossary]
        had = count_keywords(twin.original, own, house.markup)
        has = count_keywords(twin.text, self._glossary, house.markup, house.renamed) if had else had
        for keyword in self._glossary:
            if had[keyword.word] and not has[keyword.word] and "name" in keyword.settings.translated:
                lacks = f"lacks the keyword {quoted(keyword.word)}"
                yield self._lack(f"this translation{in_row(twin.row)} {lacks}: {quoted(twin.text)}", keyword, twin.pos)

    def lost_from_book(
        self, lines: Sequence[Scalar], original_lines: Sequence[Scalar], results: Iterable[str]
    ) -> Iterator[Problem]:
        """Warnings of those that the original has, while nothing in its translation, or in the `results` of that one's
        formulas, is like their names. A book's sentences are free to inflect a name, and need no reminder."""
        said = _without_accents("\n".join([*(line.text for line in lines), *results]))
        own = [keyword._replace(forms=keyword.own_forms) for keyword in self._glossary]
        has = count_keywords([Span("\n".join(prose for _, prose in prose_of(lines)))], own)
        unsaid = {
            keyword.word: keyword
            for keyword in self._glossary
            if "name" in keyword.settings.translated
            and not has[keyword.word]  # it is named as a stray
            and not any(_has_stems(said, form) for form in keyword.forms)
        }
        for line, prose in prose_of(original_lines if unsaid and lines else ()):
            for word in count_keywords([Span(prose)], own):
                if keyword := unsaid.pop(word, None):
                    where = f"{quoted(line.pos.file.name)} has in line {line.pos.line}"
                    message = f"this rulebook lacks the keyword {quoted(word)}, which {where}"
                    yield self._lack(message, keyword, _counterpart(line, original_lines, lines))

    def _lack(self, message: str, keyword: Keyword, pos: Pos) -> Problem:
        forms = twin_name("forms", self._language)
        remedy = f"write {quoted(keyword.name)}, with those capitals, or add your word to the keyword's `{forms}`"
        return Problem(message, pos, remedy, severity="warning")

    def _is_used(self, keyword: Keyword) -> bool:
        return any(words_in(form) <= self._words for form in (keyword.word, *keyword.forms, *keyword.own_forms))


def _without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text.casefold()) if not unicodedata.combining(c))


def _has_stems(text: str, name: str) -> bool:
    """Half of a word will do, since a book says `chargez` for Chargement. The text is `_without_accents`."""
    words = re.findall(r"\w+", _without_accents(name))
    return all(word[: max(_LEAST_STEM, len(word) // 2)] in text for word in words)


def _counterpart(line: Scalar, original_lines: Sequence[Scalar], lines: Sequence[Scalar]) -> Pos:
    """Its line in the translation, if the two files have as many."""
    theirs, own = ([each.pos for each in book if each.text.strip()] for book in (original_lines, lines))
    return own[theirs.index(line.pos)] if len(own) == len(theirs) else Pos(lines[0].pos.file)
