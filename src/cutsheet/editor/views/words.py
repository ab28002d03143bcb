"""A game's keywords, as the inspector shows them."""

from cutsheet.definition.glossary import KeywordKeys, merged_keys
from cutsheet.definition.keys import key_for
from cutsheet.editor.edits.keywords import typed_text, why_locked
from cutsheet.editor.messages import Message
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.views.values import ValueView, file_name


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
