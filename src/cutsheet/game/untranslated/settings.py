"""The keys that are printed on no face, or on many: titles, stocks, keywords and rulebooks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from cutsheet.core.diagnostics import GameError, quoted
from cutsheet.core.messages import STOCKS
from cutsheet.definition.expressions import Scope, expand
from cutsheet.definition.glossary import Keyword
from cutsheet.definition.keys import Record
from cutsheet.definition.languages import twins_in
from cutsheet.definition.sources import Cell
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Node, Scalar, items_of
from cutsheet.game.kinds.kind import Component
from cutsheet.game.model import Game
from cutsheet.game.untranslated.copies import is_mere_copy
from cutsheet.game.untranslated.phrases import Holder, Phrase, of_sheet, phrases_of, twin_name, words_in


def settings_phrases(game: Game, components: Sequence[Component], keywords: Sequence[Keyword]) -> Iterator[Phrase]:
    """`components` are those that are being built, and `keywords` those that they print."""
    language = game.translation
    for written, name, what in _texts(game, components):
        yield from _of_key(written, name, what, language)
    for component in components:
        yield from _of_component(component, game)
    for keyword in keywords:
        yield from _of_keyword(keyword, language)


def settings_formulas(
    game: Game, components: Sequence[Component], keywords: Sequence[Keyword]
) -> Iterator[tuple[str, str]]:
    """Those keys as they are written and as they print, since a formula may bring other words into a twin."""
    for written, name, _ in _texts(game, components):
        value = written.entries.get(twins_in(written, game.translation).get(name, name))
        for item in items_of(value) if value else ():
            if isinstance(item, Scalar) and "${" in item.text:
                with suppress(GameError):  # a header is worked out with its rulebook
                    yield item.text, as_text(expand(item, Scope(game.shared)))
    for keyword in keywords:
        if isinstance(reminder := keyword.settings.reminder, Scalar):
            yield reminder.text, as_text(keyword.reminder)


def _texts(game: Game, components: Sequence[Component]) -> Iterator[tuple[Map, str, str]]:
    """Each key of plain words: the mapping that may have it, its name, and what to call it."""
    top = game.settings
    yield top.written, "title", "the game's title"
    for component in components:
        for name, spec in component.settings.keys.items():
            if spec.translatable and name not in ("source", "stock"):
                yield component.settings.written, name, f"the `{name}` of {quoted(component.name)}"
    for entry in _setup_entries(top.setup):
        yield entry, "label", "this `label`"
    if isinstance(top.release, Map):
        yield top.written, "description", "the game's description"
        for name in ("notes", "changes"):
            yield top.release, name, f"the release's `{name}`"


def _of_key(written: Map, name: str, what: str, language: str) -> Iterator[Phrase]:
    if name in written.entries and name not in twins_in(written, language):
        holder = Holder(what, f"add `{twin_name(name, language)}` beside it", written.key_pos[name])
        for value in items_of(written.entries[name]):
            if isinstance(value, Scalar):
                yield from phrases_of(value.text, value.pos, name, holder, columns=False)


def _of_component(component: Component, game: Game) -> Iterator[Phrase]:
    language, settings, called = game.translation, component.settings, quoted(component.name)
    for name in (name for name, spec in settings.keys.items() if spec.translatable):
        if name == "source" and _lacks(settings, name):
            remedy = f"name a translated file with `{twin_name(name, language)}`"
            phrases = _of_key(settings.written, name, "", language)
            on_page = "open it in that language, and type over its text"
            holder = Holder(f"the rulebook {called}", remedy, settings.pos(name), on_page=on_page)
            yield from (phrase._replace(holder=holder) for phrase in phrases if phrase.holder)
        elif name == "source" and is_mere_copy(component, game):
            file, pos = as_text(settings.given[name]), settings.pos(name)
            remedy, if_same = "translate that file, which is a copy of the original", "name the original's file"
            yield Phrase(
                file, words_in(file), pos, name, Holder(f"the rulebook {called}", remedy, pos, if_same=if_same)
            )
        elif name == "stock" and component.stock not in (*STOCKS, *game.messages.stocks):
            holder = Holder("the stock", f"add `{twin_name(name, language)}` beside it", component.stock)
            yield Phrase(component.stock, words_in(component.stock), settings.pos(name), name, holder)
    if "title" not in settings and not component.kind.is_document and game.has_game_file:
        remedy = f"give it a `{twin_name('title', language)}`"
        holder = Holder("the component's name in the guide", remedy, component.name)
        yield Phrase(component.name, words_in(component.name), component.pos, "title", holder)


def _lacks(settings: Record, name: str) -> bool:
    return name in settings and name not in settings.translated


def _of_keyword(keyword: Keyword, language: str) -> Iterator[Phrase]:
    settings = keyword.settings

    def holder(name: str, what: str, written: Node) -> Holder:
        twin, pos = twin_name(name, language), written.pos
        if isinstance(written.source.place, Cell):
            return Holder(
                f"the column of {what}s{of_sheet(written.source.place)}",
                f"fill in a column {quoted(twin)}",
                pos.file,
                "cell",
            )
        return Holder(f"the {what}", f"give the keyword {quoted(keyword.word)} a `{twin}`", pos)

    if "name" not in settings.translated:
        named = settings.written.entries.get("name", settings.written)
        own = holder("name", "keyword", named)
        yield Phrase(keyword.name, words_in(keyword.name), named.pos, "name", own, row=keyword.word)
    if _lacks(settings, "reminder") and isinstance(written := settings.reminder, Scalar):
        phrases = phrases_of(written.text, written.pos, "reminder", holder("reminder", "reminder", written), False)
        yield from (phrase._replace(row=keyword.word) for phrase in phrases)


def _setup_entries(holder: Node | None) -> Iterator[Map]:
    """With those in groups."""
    listed = holder.entries.get("pieces") if isinstance(holder, Map) else None
    for entry in items_of(listed) if listed else ():
        if isinstance(entry, Map):
            yield entry
            yield from _setup_entries(entry)
