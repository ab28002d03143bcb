"""The keys that are printed on no face, or on many: titles, stocks, keywords and rulebooks."""

from collections.abc import Iterator, Sequence

from cutsheet.core.diagnostics import Pos, quoted
from cutsheet.core.messages import STOCKS
from cutsheet.definition.glossary import Keyword
from cutsheet.definition.keys import Record
from cutsheet.definition.languages import twins_in
from cutsheet.definition.sources import Cell
from cutsheet.definition.yamltree import Map, Node, Scalar, items_of
from cutsheet.game.kinds.kind import Component
from cutsheet.game.model import Game
from cutsheet.game.untranslated.phrases import Holder, Phrase, phrases_of, twin_name, words_in


def settings_phrases(game: Game, components: Sequence[Component]) -> Iterator[Phrase]:
    """`components` are those that are being built."""
    language, top = game.translation, game.settings
    yield from _of_key(top.written, "title", "the game's title", language)
    for component in components:
        yield from _of_component(component, game)
    for keyword in game.theme.glossary:
        yield from _of_keyword(keyword, language)
    for entry in _mappings_under(top.setup, "pieces"):
        yield from _of_key(entry, "label", "this `label`", language)
    if isinstance(top.release, Map):
        yield from _of_key(top.written, "description", "the game's description", language)
        for name in ("notes", "changes"):
            yield from _of_key(top.release, name, f"the release's `{name}`", language)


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
            yield from (p._replace(holder=Holder(f"the rulebook {called}", remedy, p.pos)) for p in phrases if p.holder)
        elif name != "stock":
            yield from _of_key(settings.written, name, f"the `{name}` of {called}", language)
        elif component.stock not in (*STOCKS, *game.messages.stocks):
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
    in_sheet = isinstance(settings.written.source.place, Cell)

    def holder(name: str, what: str, pos: Pos) -> Holder:
        twin = twin_name(name, language)
        if in_sheet:
            return Holder(f"the column of {what}s", f"fill in a column {quoted(twin)}", pos.file, "cell")
        return Holder(f"the {what}", f"give the keyword {quoted(keyword.word)} a `{twin}`", pos)

    if "name" not in settings.translated:
        yield Phrase(keyword.name, words_in(keyword.name), keyword.pos, "name", holder("name", "keyword", keyword.pos))
    if _lacks(settings, "reminder") and isinstance(written := settings.reminder, Scalar):
        yield from phrases_of(written.text, written.pos, "reminder", holder("reminder", "reminder", written.pos), False)


def _mappings_under(section: Node | None, key: str) -> Iterator[Map]:
    listed = section.entries.get(key) if isinstance(section, Map) else None
    return (item for item in (items_of(listed) if listed else ()) if isinstance(item, Map))
