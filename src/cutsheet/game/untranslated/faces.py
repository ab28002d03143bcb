"""Traces each word on a face back to the phrase that it came from. So only what is printed is ever named."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cache, cached_property
from itertools import chain, islice
from typing import Any

from cutsheet.core.diagnostics import GameError, Pos
from cutsheet.core.files import BUNDLED
from cutsheet.core.messages import base_language
from cutsheet.definition.expressions import Reference, Trace, parse_text, references, references_in
from cutsheet.definition.glossary import Keyword
from cutsheet.definition.house_style import HouseStyle
from cutsheet.definition.languages import twins_of
from cutsheet.definition.lookup import TABLES
from cutsheet.definition.naming import column_name
from cutsheet.definition.nodes import Node, Template
from cutsheet.definition.sources import Cell
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Scalar
from cutsheet.game.kinds.kind import Component
from cutsheet.game.model import Game
from cutsheet.game.untranslated.gaps import Gaps
from cutsheet.game.untranslated.keywords import KeywordUses
from cutsheet.game.untranslated.phrases import (
    Holder,
    Phrase,
    PhraseBook,
    data_phrases,
    language_codes,
    of_sheet,
    parts_of,
    phrases_of,
    row_phrases,
    twin_name,
    words_in,
)
from cutsheet.game.untranslated.pictures import picture_phrases
from cutsheet.layout.canvas import Origin
from cutsheet.layout.face import LaidFace
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.layout.nodes.text import stray_keywords
from cutsheet.layout.resources import Resources
from cutsheet.tables.data import Row
from cutsheet.tables.parts import heading_of

_OWN = "$"  # in place of a name, for the words in a text node itself
_ENDINGS = (1, 2, 3)  # the letters that a formula may add to a word
_PLURAL_IN_S = ("en", "fr", "es", "pt", "ca", "gl")  # where a formula's `s` suits a translated word too
_SUBSCRIPT = re.compile(r"\[\s*(?:row\.)?(\w+)\s*\]")
_SLICE = re.compile(r"\[[^\[\]]*:[^\[\]]*\]")
_NO_PHRASES = ("section", "page")  # a rulebook's own words, in its header and footer


class WordTracer:
    def __init__(self, game: Game, gaps: Gaps, house: HouseStyle) -> None:
        self._game, self._gaps, self._house, self._language = game, gaps, house, game.translation
        self._translated: set[Pos] = set()  # the nodes in a table's twin, or that are drawn for this language alone
        self.keywords = KeywordUses(game.theme.glossary, game.translation)
        self.keywords.note_originals(game.settings.written)
        self._in_tables: set[Pos] = set()
        self._kept: set[Pos] = set()  # the nodes of a table that its twin leaves in place, with their loops
        self._of_node, self._of_template = cache(self._node_book), cache(self._template_book)
        self._of_table, self._of_component = cache(self._table_book), cache(self._component_book)
        self._of_text, self._note_reminder = cache(self._text_book), cache(self._reminder)
        self._lost_keywords = cache(lambda twin: list(self.keywords.lost(twin, house)))
        written = {keyword.word: keyword.settings.reminder for keyword in game.theme.glossary}
        self._written_reminders = {word: node.text for word, node in written.items() if isinstance(node, Scalar)}

    def note(self, laid: LaidFace, component: Component | None, row: Row | None) -> None:
        origins = [box.origin for box in laid.boxes]
        shown = list({id(each): each for each in origins if not each.surroundings.hidden}.values())
        handing = [given for node in dict.fromkeys(each.node for each in shown) if (given := self._of_node(node))]
        books = list(self._books_read(laid, component, row))
        if row:
            self.keywords.note_row(row)
            printed = " | ".join(as_text(origin.values.get("text")) for origin in shown)
            self._gaps.at_odds(self._gaps.numbers.of_row(row, printed))
        loops = [origin.node for origin in shown if "for" in origin.node.settings]
        for keyword in laid.reads.listed_keywords(self._game.theme.glossary):
            self.keywords.note(keyword.word)
        for origin in shown:
            if origin.node.kind == "text" and origin.values.get("translate", True):
                handed = [book for book, reach in handing if _lies_in(origin, reach)]
                self._trace(origin, [*handed, *books], component, _names_looped_over(origin.node, loops))
        for fetch in (fetch for fetch in laid.reads.fetches if fetch.method is Resources.reminder):
            self._note_reminder(fetch.arguments[0], as_text(fetch.found.value.text))
        self._note_pictures(laid, origins, row)

    def note_formulas(self, results: Iterable[tuple[str, str]], trace: Trace) -> None:
        """Each is a text as it is written, and as it printed. Its own words are translated, or are named elsewhere."""
        books = [self._rules, *self._lists_read(_names_read(trace))]
        for written, text in results:
            read = references_in(written)
            if not read or any(name not in _NO_PHRASES for name, *_ in read):
                own = PhraseBook(phrases_of(written, Pos(self._game.path), _OWN, None, columns=False))
                named = [self._named_elsewhere] if any(name == "game" for name, *_ in trace.lookups | read) else []
                self._attribute(text, _compiled(written), [own, *books, *named])

    def note_reminder(self, keyword: Keyword) -> None:
        """The keywords within it, if it is a twin."""
        if "reminder" in keyword.settings.translated:
            (text, original), pos = keyword.reminder_texts, keyword.settings.pos("reminder")
            strays = self._house.in_reminders.get(keyword.word, {})
            self._gaps.add(*(self.keywords.stray(form, name, text, pos, keyword.word) for form, name in strays.items()))
            self._gaps.at_odds(self._lost_keywords(Phrase(text, words_in(text), pos, "", None, original=original)))

    def _reminder(self, word: str, text: str) -> None:
        self.note_formulas([(self._written_reminders[word], text)], Trace())

    def _trace(
        self, origin: Origin, books: Sequence[PhraseBook], component: Component | None, looped: Set[str]
    ) -> None:
        node, text = origin.node, as_text(origin.values.get("text"))
        self.keywords.note(text)
        setting = node.settings["text"]
        if not (words := words_in(text)):
            return
        is_twin = "text" in node.translated or _lies_in(origin, self._translated)
        books = [self._of_text(node, is_twin), *books] if node.written else books
        phrases, unknown = self._attribute(text, setting.value, books, looped)
        if origin.values.get("keywords", True):
            self._note_keywords(text, stray_keywords(origin, self._house), phrases)
        if unknown and not is_twin:
            pos = component.pos if component and setting.pos.file.is_relative_to(BUNDLED / "templates") else setting.pos
            remedy = f"give what it reads a twin, or its node a `{twin_name('text', self._language)}`"
            self._gaps.add(Phrase(text, words, pos, "", Holder("what a formula prints", remedy, pos)))

    def _attribute(
        self, text: str, value: Any, books: Sequence[PhraseBook], looped: Set[str] = frozenset()
    ) -> tuple[list[Phrase], set[str]]:
        """Each word that a compiled value printed counts for the likeliest phrase: one that the value names, then a
        long one, then a twin. Gives those phrases, and the words that no phrase has."""
        words, named, found = words_in(text), _names_printed(value) | looped | {_OWN}, list[Phrase]()

        def rank(alike: list[Phrase]) -> tuple[bool, int, bool, bool]:
            first = alike[0]
            return (
                named.isdisjoint((first.name, first.group)),
                -len(first.words),
                first.holder is not None,
                first.text not in text,
            )

        left = set(words)
        for alike in sorted((alike for book in books for alike in book.within(words)), key=rank):
            if not left.isdisjoint(alike[0].words):
                left -= alike[0].words
                found += alike
        is_sliced = any(_SLICE.search(getattr(part.parts[0], "source", "")) for part in parts_of(value))
        for word in sorted(left):
            cut = (phrase for book in books if is_sliced and (phrase := book.having_part(word, named)))
            if holding := _holding(word, books, named, self._language) or list(islice(cut, 1)):
                left.remove(word)
                found += min(([phrase] for phrase in holding), key=rank)
        chosen = _names_in([part for part in parts_of(value) if self._is_chosen(part)])
        self._gaps.add(*(phrase for phrase in found if phrase.name not in chosen))
        return found, set() if chosen else left

    def _note_keywords(self, printed: str, strays: Mapping[str, str], phrases: Sequence[Phrase]) -> None:
        """Those that a twin writes in the game's own language, or has lost. A text with no twin is named as a whole."""
        for twin in (phrase for phrase in phrases if phrase.name and not phrase.holder):
            own = ((form, name) for form, name in strays.items() if words_in(form) <= twin.words)
            self._gaps.add(*(self.keywords.stray(form, name, twin.text, twin.pos, twin.row) for form, name in own))
            if twin.original and not twin.formula:
                text = printed if "$" in twin.text else twin.text
                self._gaps.at_odds(self._lost_keywords(twin._replace(text=text)))

    def _is_chosen(self, value: Any) -> bool:
        return self._gaps.is_chosen(language_codes(value))

    def _text_book(self, node: Node, is_twin: bool) -> PhraseBook:
        assert node.written
        written, twin = node.written.entries["text"], twin_name("text", self._language)
        remedy, on_page = f"add `{twin}` beside it", ""
        if node.pos in self._in_tables:
            rows = twin_name("table", self._language)
            remedy = f"write the cell as {{text: ..., {twin}: ...}}, or add `{rows}`"
            on_page = f"fill in `{rows}`, with a | between cells and Shift+Enter between rows"
        holder = None if is_twin else Holder("the text", remedy, written.pos, on_page=on_page)
        phrases = phrases_of(written.text, written.pos, _OWN, holder) if isinstance(written, Scalar) else ()
        return PhraseBook(phrase._replace(original=node.original_text or "") for phrase in phrases)

    def _node_book(self, node: Node) -> tuple[PhraseBook, set[Pos]] | None:
        """What it hands down through `with`, `for` and the like, and the nodes that this reaches."""
        if node.written is None:
            return None
        self._note_reach(node, node.written)
        keys, phrases = NODE_KINDS[node.kind].keys, list[Phrase]()
        for name, value in node.written.entries.items():
            holds_data = name in keys and (keys[name].translatable or not isinstance(value, Scalar))
            if holds_data and name not in ("text", "image", "qr") and not keys[name].type.is_tree:
                key = "table" if name == "data" and not node.children else name
                is_twin = name in node.translated or (node.pos in self._translated and node.pos not in self._kept)
                phrases += data_phrases(value, "" if name == "with" else key, self._language, is_twin)
        return (PhraseBook(phrases), set(_within(node))) if phrases else None

    def _note_reach(self, node: Node, written: Map) -> None:
        """Whether the nodes within it are in a table, and are translated by its twin or chosen by its `if`."""
        if "if" in node.settings and self._is_chosen(node.settings["if"].value):
            self._translated.update(_within(node))
        elif node.kind == "table" and "table" in node.translated:
            twin = written.entries["table"].source
            self._translated.update(_within(node))
            self._kept.update(pos for row in node.held for pos in _within(row) if not twin.holds(pos))
        if node.kind == "table":
            self._in_tables.update(_within(node))

    def _books_read(self, laid: LaidFace, component: Component | None, row: Row | None) -> Iterator[PhraseBook]:
        read = _names_read(laid.reads.scope.trace)
        if row:
            headings = self._headings(row) if ("piece", "parts") in read else ()
            yield PhraseBook(chain(row_phrases(row, self._language), headings))
        if component:
            yield self._of_component(component.name, False)
        templates = (fetch.found.value for fetch in laid.reads.fetches if fetch.method is Resources.template)
        yield from map(self._of_template, dict.fromkeys(templates))
        yield from (self._rules, self._named_elsewhere)
        yield from self._lists_read(read | {(TABLES,)} if row and row.formulas else read)

    def _lists_read(self, read: Set[Reference]) -> Iterator[PhraseBook]:
        for name in self._game.components:
            if ("components",) in read or ("components", name) in read:
                yield self._of_component(name, True)
        for name in self._game.tables:
            if (TABLES,) in read or (TABLES, name) in read:
                yield self._of_table(name)

    def _headings(self, row: Row) -> Iterator[Phrase]:
        """A built-in template prints the names of some columns."""
        for column in (column for column in row.cells if column not in self._game.theme.translated_words):
            heading, twin = heading_of(column, row.headers), twin_name("name", self._language)
            place = row.sources[column].place if column in row.sources else None
            pos = Pos(row.pos.file, place.header_row) if isinstance(place, Cell) else row.pos
            remedy = f"make it a keyword, as in `keywords: {{{heading}: {{{twin}: ...}}}}`"
            yield Phrase(
                heading, words_in(heading), pos, "", Holder(f"the column's heading{of_sheet(place)}", remedy, column)
            )

    def _template_book(self, template: Template) -> PhraseBook:
        self._gaps.compare_twins(template.written)
        self.keywords.note_originals(template.written)
        entries = template.written.entries if isinstance(template.written, Map) else {}
        sections = (entries[name] for name in ("inputs", "let") if name in entries)
        is_ours = bool(template.written and template.written.pos.file.is_relative_to(BUNDLED / "templates"))
        return PhraseBook(p for section in sections if not is_ours for p in data_phrases(section, "", self._language))

    def _component_book(self, name: str, with_rows: bool) -> PhraseBook:
        component = self._game.components[name]
        if with_rows:
            return PhraseBook(phrase for row in component.rows for phrase in row_phrases(row, self._language))
        given = component.settings.node.entries.get("with")
        return PhraseBook(data_phrases(given, "", self._language, columns=False) if given else ())

    def _table_book(self, name: str) -> PhraseBook:
        self._gaps.at_odds(problem for row in self._game.tables[name] for problem in self._gaps.numbers.of_row(row))
        return PhraseBook(phrase for row in self._game.tables[name] for phrase in row_phrases(row, self._language))

    @cached_property
    def _rules(self) -> PhraseBook:
        rules = self._game.settings.node.entries.get("rules")
        return PhraseBook(data_phrases(rules, "", self._language, columns=False, what="the rule") if rules else ())

    @cached_property
    def _named_elsewhere(self) -> PhraseBook:
        """Titles and keywords, which are named where they are defined."""
        game, pos = self._game, Pos(self._game.path)
        texts = [game.title, game.name, *(component.title for component in game.components.values())]
        texts += [text for keyword in game.theme.glossary for text in (keyword.name, keyword.reminder)]
        texts += game.theme.translated_words.values()
        return PhraseBook(Phrase(text, words_in(text), pos, "", None) for text in texts)

    def _note_pictures(self, laid: LaidFace, origins: Sequence[Origin], row: Row | None) -> None:
        images = [origin for origin in origins if origin.node.kind == "image"]
        passed = {origin.values.get("image") for origin in images if self._is_for_the_language(origin)}
        passed |= {as_text(row.cells[column]) for column in twins_of(row.cells, self._language)} if row else set()
        self._gaps.add(*picture_phrases(laid.reads, passed, self._language))

    def _is_for_the_language(self, image: Origin) -> bool:
        node = image.node
        is_chosen = _lies_in(image, self._translated) or self._is_chosen(node.settings["image"].value)
        return image.surroundings.hidden or "image" in node.translated or is_chosen


def _compiled(written: str) -> Any:
    try:
        return parse_text(written)
    except GameError:
        return written


def _names_in(value: Any) -> set[str]:
    return {column_name(part) for reference in references(value) for part in reference}


def _names_printed(value: Any) -> set[str]:
    """Without those that only pick an entry, as `kind` does in `rules.labels[kind]`."""
    names = set[str]()
    for part in parts_of(value):
        picking = _SUBSCRIPT.findall(getattr(part.parts[0], "source", ""))
        names |= _names_in(part) - set(map(column_name, picking))
    return names


def _names_looped_over(node: Node, loops: Iterable[Node]) -> set[str]:
    """Those of the lists and mappings whose items a text node prints."""
    read = _names_printed(node.settings["text"].value)
    own = (loop for loop in loops if (loop.settings["as"].value if "as" in loop.settings else "item") in read)
    return {name for loop in set(own) if node.pos in _within(loop) for name in _names_in(loop.settings["for"].value)}


def _holding(word: str, books: Sequence[PhraseBook], named: Set[str], language: str) -> list[Phrase]:
    """Where a formula has cut a phrase up, or has put an ending on one that it names."""
    if whole := [phrase for book in books if (phrase := book.having(word))]:
        return whole
    stems = ((word[-length:], book.having(word[:-length])) for length in _ENDINGS for book in books)
    suits = "s" if base_language(language) in _PLURAL_IN_S else None
    return [phrase for end, phrase in stems if phrase and (phrase.holder or end == suits) and phrase.name in named]


def _names_read(trace: Trace) -> set[Reference]:
    return {(name, *path[:1]) for name, _, paths in trace.lookups | trace.aside_lookups for path in paths}


def _within(node: Node) -> Iterator[Pos]:
    """Where it and its nodes stand, and where they name a partial or give rows."""
    yield node.pos
    yield from (node.settings[name].pos for name in ("use", "data") if name in node.settings)
    for inner in node.held:
        yield from _within(inner)


def _lies_in(origin: Origin, places: Set[Pos]) -> bool:
    return origin.node.pos in places or any(step.pos in places for step in origin.surroundings.partials)
