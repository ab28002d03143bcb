"""A game's keywords and languages, as the inspector shows them."""

from collections.abc import Iterable

from cutsheet.definition.glossary import KeywordKeys, merged_keys
from cutsheet.definition.keys import key_for, key_of_twin
from cutsheet.definition.languages import is_twin, original_of, same_language
from cutsheet.definition.values import column_name
from cutsheet.definition.yamltree import Map, Scalar, items_of
from cutsheet.editor.edits.keywords import typed_text, why_locked
from cutsheet.editor.messages import Message
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.views.values import ValueView, file_name
from cutsheet.game.model import Game, GameKeys


class KeywordView(Message):
    word: str
    locked: str  # why it cannot be changed
    values: dict[str, ValueView]


def keyword_views(opened: OpenFace) -> list[KeywordView]:
    views = []
    for word, entries in opened.game.theme.written_keywords.items():
        locked, values = why_locked(opened.game, entries[-1]), {}
        for name, value in merged_keys(entries).entries.items():
            where, is_stray = (
                f"{file_name(opened, value.pos.file)}:{value.pos.line}",
                not key_for(name, KeywordKeys.keys),
            )
            values[name] = ValueView(typed_text(value), where, locked=locked, is_stray=is_stray)
        views.append(KeywordView(word, locked, values))
    return views


def languages_of(game: Game) -> list[str]:
    """Those that it is being translated into, each as it ends a twin's name: of its title, its release or its rows."""
    top = game.settings.written.entries
    twins = [name for name in top if key_of_twin(name, GameKeys.keys)]
    first_rows = (row.cells for component in game.components.values() for row in component.rows[:1])
    twins += [name for cells in first_rows for name in cells if is_twin(name, cells)]
    codes = [*(name.removeprefix(f"{original_of(name)}_") for name in twins), *_released(game), game.translation]
    own = game.settings.language or "en"
    return list(dict.fromkeys(column_name(code) for code in codes if code and not same_language(code, own)))


def _released(game: Game) -> Iterable[str]:
    release = game.settings.release
    listed = release.entries.get("languages") if isinstance(release, Map) else None
    return (
        [item.text for item in items_of(listed) if isinstance(item, Scalar) and "$" not in item.text] if listed else ()
    )
