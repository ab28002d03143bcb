"""Adds, changes and deletes a keyword, in the YAML or the CSV file that it is written in.

A base game's keywords are never changed: what is typed is laid over them.
"""

import re
from collections.abc import Iterator
from typing import Any

from cutsheet.core.diagnostics import Report, error, format_list, quoted, short_path
from cutsheet.core.files import TEXT_SUFFIXES
from cutsheet.definition.glossary import KeywordKeys, keys_in, merged_keys, names_file
from cutsheet.definition.keys import key_for
from cutsheet.definition.sources import Cell
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq
from cutsheet.editor.book_texts import text_file
from cutsheet.editor.edits.reach import confirm_for_all
from cutsheet.editor.homes import is_own_file
from cutsheet.editor.languages import languages_of
from cutsheet.editor.messages import BadRequest, Gone, Outcome
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.owners import owner_name, owners, rows_of, table_in
from cutsheet.editor.uses.walk import walk_game
from cutsheet.editor.views.wording import language_name
from cutsheet.game.kinds.rulebook import RulebookKeys
from cutsheet.game.model import Game
from cutsheet.tables.keywords import header_keys

_FIRST_STYLE = "keyword"  # of a new keyword, if the game has it
_ROWS = "the rows of "  # as `walk_game` calls those that are written in YAML


def typed_text(value: Node) -> str:
    """As it stands in its box. A list has commas."""
    if isinstance(value, Seq):
        return ", ".join(map(typed_text, value.items))
    return as_text(value.text) if isinstance(value, Scalar) else ""


def why_locked(game: Game, entry: Node) -> str:
    """A base game's is never locked, as a change is laid over it."""
    place = entry.source.place
    if isinstance(place, Cell) and place.file.suffix.lower() not in TEXT_SUFFIXES and _is_own(game, entry):
        return f"the editor cannot change {short_path(place.file)}; change it in your spreadsheet program"
    return "" if place else "this keyword was given when the editor was started"


def add_keyword(opened: OpenFace, typed: str) -> Outcome:
    word, game = " ".join(typed.split()), opened.game
    if not word:
        raise error("a keyword needs a word")
    if word in game.theme.written_keywords:
        raise error(f"the keyword {quoted(word)} exists already", remedy="choose another word")
    _add_entry(opened, word, {"style": _FIRST_STYLE if _FIRST_STYLE in game.templates.style_names else "bold"})
    return Outcome(f"the addition of the keyword {quoted(word)}")


def delete_keyword(opened: OpenFace, word: str) -> Outcome:
    """An entry that it was laid over counts again."""
    *earlier, last = _entries(opened, word)
    if not _is_own(opened.game, last):
        message = f"the keyword {quoted(word)} comes from {short_path(last.pos.file)}, which this game builds on"
        raise error(message, remedy="delete it in that game. Here you can give it another style or reminder")
    if isinstance(cell := last.source.place, Cell):
        sheet = opened.files.csv(cell.file)
        sheet.arrange([sheet.by_line()[cell.row].mark], [])
    else:
        file, steps = opened.files.find(last.source)
        file.remove(steps)
    note = f"It is as in {short_path(earlier[-1].pos.file)} again." if earlier else ""
    return Outcome(f"the removal of the keyword {quoted(word)}", note=note, saved_as="")


def set_keyword(opened: OpenFace, word: str, name: str, text: str | None, was: str | None) -> Outcome:
    """With no text, the key is removed. A value that the game could not be loaded with is refused."""
    entries, spec = _entries(opened, word), key_for(name, KeywordKeys.keys)
    old = merged_keys(entries).entries.get(name)
    if spec is None and (text or old is None):
        raise BadRequest("path")
    what = f"{spec.label if spec else name} of {quoted(word)}"
    opened.confirm_overwrite(what, was, typed_text(old) if old else "", text or "")
    before = {problem.message for problem in opened.draft.problems}
    old_name = _name_given_up(word, name, old, text) if spec is KeywordKeys.keys["name"] else ""
    if text or old:
        _write(opened, word, name, text or "", old)
    opened.reload()
    note = _keep_as_form(opened, word, name.replace("name", "forms", 1), old_name) if old_name else ""
    if fault := next((p for p in opened.draft.problems if p.severity == "error" and p.message not in before), None):
        raise error(f"{what}: {fault.message}", remedy=fault.remedy)
    now = merged_keys(opened.game.theme.written_keywords.get(word, entries)).entries.get(name)
    saved_as = text or (typed_text(now) if now else "")
    return Outcome(f"the change of the keyword {quoted(word)}", note=note, saved_as=saved_as)


def _name_given_up(word: str, key: str, old: Node | None, text: str | None) -> str:
    old_name = typed_text(old) if old else word if key == "name" else ""
    return "" if old_name == (text or word) else old_name


def _texts(game: Game, word: str) -> Iterator[tuple[str, str]]:
    """Each cell, rulebook, layer and rule, after words for where it is."""
    for owner in owners(game):
        place = owner_name(owner) if table_in(owner) else f"{_ROWS}{owner}"
        yield from ((place, as_text(cell)) for row in rows_of(game, owner) for cell in row.cells.values())
    for book in (each for each in game.components.values() if each.kind.table is RulebookKeys):
        files = {text_file(game, book, code): code for code in (*languages_of(game), "")}
        for file, code in reversed(files.items()):
            if file:
                yield f"the text of {book.name}{code and f' in {language_name(code)}'}", game.workspace.read_text(file)
    yield from (each for each in walk_game(game).values if each[0] != f"the keyword {word}")


def _keep_as_form(opened: OpenFace, word: str, key: str, name: str) -> str:
    """So the texts that have its old name keep their style and reminder. It gives words to say so."""
    alone = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    places = list(dict.fromkeys(place for place, text in _texts(opened.game, word) if alone.search(text)))
    if not places:
        return ""
    old = merged_keys(opened.game.theme.written_keywords[word]).entries.get(key)
    forms = [form.strip() for form in typed_text(old).split(",") if form.strip()] if old else []
    if name not in forms:
        _write(opened, word, key, ", ".join([*forms, name]), old)
        opened.reload()
    note = f"{quoted(name)} is still in {format_list(places)}, so it is now one of the keyword's other forms."
    return note + " Ctrl+F in a table replaces it there." * any(place.startswith(_ROWS) for place in places)


def _is_own(game: Game, written: Node) -> bool:
    return is_own_file(written.pos.file, game)


def _entries(opened: OpenFace, word: str) -> list[Node]:
    if (entries := opened.game.theme.written_keywords.get(word)) is None:
        raise Gone(f"the keyword {quoted(word)}")
    if why := why_locked(opened.game, entries[-1]):
        raise error(why)
    if _is_own(opened.game, entries[-1]) and _is_shared(entries[-1]):
        raise error(f"the keyword {quoted(word)} is shared with another", remedy="change it in the YAML file")
    confirm_for_all(opened, f"A change of the keyword {quoted(word)}")
    return entries


def _is_shared(entry: Node) -> bool:
    return any(step.kind == "alias" for step in entry.source.via)


def _write(opened: OpenFace, word: str, name: str, text: str, old: Node | None) -> None:
    """Where the key stands, if that is in this game. Else it is laid over the base game's, and so is an empty one."""
    game, entries = opened.game, opened.game.theme.written_keywords[word]
    holder = next((entry for entry in entries if old and keys_in(entry).entries.get(name) is old), entries[-1])
    is_held = _is_own(game, holder) and not why_locked(game, holder) and not _is_shared(holder)
    entry = holder if is_held else entries[-1]
    cell = entry.source.place if isinstance(entry.source.place, Cell) else None
    if not _is_own(game, entry) or (cell and not text and not is_held):  # an empty cell would hide nothing
        _add_entry(opened, word, {name: text})
    elif cell:
        _set_cell(opened, cell, name, text)
    else:
        _set_key(opened, entry, name, None if is_held and not text else text)


def _add_entry(opened: OpenFace, word: str, keys: dict[str, str]) -> None:
    """After all others, in the game's own file."""
    file, top = opened.files.find(opened.game.settings.written.source)
    section, steps = opened.game.settings.keywords, (*top, "keywords")
    last = section.items[-1] if isinstance(section, Seq) and section.items else section
    if isinstance(last, Map) and not names_file(last):
        file, steps = opened.files.find(last.source)
        file.set((*steps, word), keys)
    elif isinstance(section, Seq):
        file.insert((*steps, len(section.items)), {word: keys})
    else:
        file.set(steps, [file.at(steps).data, {word: keys}] if last and names_file(last) else {word: keys})


def _set_key(opened: OpenFace, written: Node, name: str, text: str | None) -> None:
    file, steps = opened.files.find(written.source)
    if not isinstance(written, Map):
        keys: dict[str, Any] = {"style": file.at(steps).data, name: text}
        kept = {key: value for key, value in keys.items() if value is not None}
        file.set(steps, text if name == "style" and text else kept)
    elif text is not None:
        file.update((*steps, name), text)
    elif name in file.at(steps).steps:
        file.remove((*steps, name))


def _set_cell(opened: OpenFace, word: Cell, name: str, text: str) -> None:
    sheet = opened.files.csv(word.file)
    row, header = sheet.by_line()[word.row], sheet.by_line().get(word.header_row)
    if header is None:
        raise error(f"{short_path(word.file)} has no row of headers", remedy="change it in your spreadsheet program")
    titles = [title.strip() for title in header.values]
    keys = header_keys(list(filter(None, titles)), word.pos, Report())[1]
    column = next((at for at, title in enumerate(titles) if keys.get(title) == name), None)
    if column is not None or text:
        sheet.set(row.mark, sheet.add_column(header.mark, name) if column is None else column, text)
