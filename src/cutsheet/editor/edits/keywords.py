"""Adds, changes and deletes a keyword, in the YAML or the CSV file that it is written in."""

from typing import Any

from cutsheet.core.diagnostics import Report, error, quoted, short_path
from cutsheet.core.files import TEXT_SUFFIXES
from cutsheet.definition.glossary import KeywordKeys, names_file
from cutsheet.definition.keys import key_for
from cutsheet.definition.sources import Cell
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq
from cutsheet.editor.edits.reach import confirm_for_all
from cutsheet.editor.messages import BadRequest, Gone, Outcome
from cutsheet.editor.open_face import OpenFace
from cutsheet.tables.keywords import header_keys

_FIRST_STYLE = "keyword"  # of a new keyword, if the game has it


def keys_of_keyword(written: Node) -> dict[str, Node]:
    return written.entries if isinstance(written, Map) else {"style": written}


def typed_text(value: Node) -> str:
    """As it stands in its box. A list has commas."""
    if isinstance(value, Seq):
        return ", ".join(map(typed_text, value.items))
    return as_text(value.text) if isinstance(value, Scalar) else ""


def why_locked(written: Node) -> str:
    place = written.source.place
    if isinstance(place, Cell) and place.file.suffix.lower() not in TEXT_SUFFIXES:
        return f"the editor cannot change {short_path(place.file)}; change it in your spreadsheet program"
    return "" if place else "this keyword was given when the editor was started"


def add_keyword(opened: OpenFace, typed: str) -> Outcome:
    word, game = " ".join(typed.split()), opened.game
    if not word:
        raise error("a keyword needs a word")
    if word in game.theme.written_keywords:
        raise error(f"the keyword {quoted(word)} exists already", remedy="choose another word")
    keys = {"style": _FIRST_STYLE if _FIRST_STYLE in game.templates.style_names else "bold"}
    file, top = opened.files.find(game.settings.written.source)
    section, steps = game.settings.keywords, (*top, "keywords")
    last = section.items[-1] if isinstance(section, Seq) and section.items else section
    if isinstance(last, Map) and not names_file(last):
        file, steps = opened.files.find(last.source)
        file.set((*steps, word), keys)
    elif isinstance(section, Seq):
        file.insert((*steps, len(section.items)), {word: keys})
    else:
        file.set(steps, [file.at(steps).data, {word: keys}] if last and names_file(last) else {word: keys})
    return Outcome(f"the addition of the keyword {quoted(word)}")


def delete_keyword(opened: OpenFace, word: str) -> Outcome:
    written = _written(opened, word)
    if isinstance(cell := written.source.place, Cell):
        sheet = opened.files.csv(cell.file)
        sheet.arrange([sheet.by_line()[cell.row].mark], [])
    else:
        file, steps = opened.files.find(written.source)
        file.remove(steps)
    return Outcome(f"the removal of the keyword {quoted(word)}", saved_as="")


def set_keyword(opened: OpenFace, word: str, name: str, text: str | None, was: str | None) -> Outcome:
    """With no text, the key is removed. A value that the game could not be loaded with is refused."""
    written, spec = _written(opened, word), key_for(name, KeywordKeys.keys)
    old = keys_of_keyword(written).get(name)
    if spec is None and (text or old is None):
        raise BadRequest("path")
    what = f"{spec.label if spec else name} of {quoted(word)}"
    opened.confirm_overwrite(what, was, typed_text(old) if old else "", text or "")
    before = {problem.message for problem in opened.draft.problems}
    if isinstance(cell := written.source.place, Cell):
        _set_cell(opened, cell, name, text or "")
    else:
        _set_key(opened, written, name, text)
    opened.reload()
    if fault := next((p for p in opened.draft.problems if p.severity == "error" and p.message not in before), None):
        raise error(f"{what}: {fault.message}", remedy=fault.remedy)
    return Outcome(f"the change of the keyword {quoted(word)}", saved_as=text or "")


def _written(opened: OpenFace, word: str) -> Node:
    if (written := opened.game.theme.written_keywords.get(word)) is None:
        raise Gone(f"the keyword {quoted(word)}")
    if why := why_locked(written):
        raise error(why)
    if any(step.kind == "alias" for step in written.source.via):
        raise error(f"the keyword {quoted(word)} is shared with another", remedy="change it in the YAML file")
    confirm_for_all(opened, f"A change of the keyword {quoted(word)}")
    return written


def _set_key(opened: OpenFace, written: Node, name: str, text: str | None) -> None:
    file, steps = opened.files.find(written.source)
    if not isinstance(written, Map):
        keys: dict[str, Any] = {"style": file.at(steps).data, name: text}
        file.set(steps, text if name == "style" and text else {key: value for key, value in keys.items() if value})
    elif text:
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
