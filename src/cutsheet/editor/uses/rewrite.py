"""Gives uses another name. Only the characters of the name change, wherever the file's syntax lets them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from cutsheet.core.diagnostics import Pos, error, quoted
from cutsheet.core.grouping import group_by
from cutsheet.definition.naming import column_name
from cutsheet.definition.sources import Cell, TextRange
from cutsheet.editor.open_files import OpenFiles
from cutsheet.editor.splice.yaml_syntax import double_quoted, line_starts
from cutsheet.editor.uses.formulas import GAME_NAMES, Meaning, Naming
from cutsheet.editor.uses.found import Use, WrittenPhrase

Splice = tuple[int, int, str]

_KEYWORDS = ("and", "or", "not", "in", "is", "if", "else", "true", "false", "none", "True", "False", "None")
_YAML = (".yaml", ".yml", ".json")


def is_formula_name(name: str) -> bool:
    return name.isidentifier()


def rewrite_uses(files: OpenFiles, uses: Iterable[Use], renames: Mapping[Meaning, str]) -> None:
    """Each use whose meaning is in `renames` gets that name. A column's is given as its header. Call it on files that
    are as the uses were found in them, and reload afterwards."""
    changed: dict[WrittenPhrase, list[Splice]] = {}
    for phrase, own in group_by((use for use in uses if use.meaning in renames), lambda use: use.phrase).items():
        splices = {splice for use in own for splice in _respelled(use.naming, renames[use.meaning], use.user)}
        changed[phrase] = sorted(splices)
    for path, phrases in group_by(changed, file_of).items():
        if path is None:
            raise error(f"no file holds {quoted(phrases[0].text)}, so it cannot be changed")
        own_changes = {phrase: changed[phrase] for phrase in phrases}
        (_rewrite_cells if isinstance(phrases[0].place, Cell) else _rewrite_text)(files, path, own_changes)


def file_of(phrase: WrittenPhrase) -> Path | None:
    return phrase.place.start.file if isinstance(phrase.place, TextRange) else phrase.place and phrase.place.file


def _respelled(naming: Naming, title: str, user: str) -> list[Splice]:
    name = column_name(title) if naming.meaning[0] == "row" else title
    if naming.form == "link":
        name = re.sub(r"[^\w.-]", lambda sign: quote(sign[0], safe=""), name)
    if naming.form == "bare" and (not is_formula_name(name) or name in (*_KEYWORDS, *GAME_NAMES, *naming.hidden)):
        why = (
            "that name means something else there" if is_formula_name(name) else "a name must start with a letter there"
        )
        raise error(f"{user} could not use {quoted(title)}, as {why}", remedy="choose another name")
    if naming.form != "key" or is_formula_name(name):
        return [(naming.start, naming.end, name)]
    key = (naming.start - 1, naming.end, f"[{name!r}]")
    if naming.dollar is None:
        return [key]
    start, end = naming.dollar
    return [(start + 1, start + 1, "{"), key, (end, end, "}")]


def _spliced(text: str, splices: Iterable[Splice]) -> str:
    parts, at = [], 0
    for start, end, new in sorted(splices):
        parts += [text[at:start], new]
        at = end
    return "".join(parts) + text[at:]


def _rewrite_cells(files: OpenFiles, path: Path, changed: Mapping[WrittenPhrase, list[Splice]]) -> None:
    file = files.csv(path)
    rows = file.by_line()
    for phrase, splices in changed.items():
        assert isinstance(phrase.place, Cell)
        file.set(rows[phrase.place.row].mark, phrase.place.column - 1, _spliced(phrase.text, splices))


def _rewrite_text(files: OpenFiles, path: Path, changed: Mapping[WrittenPhrase, list[Splice]]) -> None:
    text, in_file = files.text(path), list[Splice]()
    lines = line_starts(text)
    for phrase, splices in changed.items():
        place = phrase.place
        assert isinstance(place, TextRange)
        start = lines[place.start.line - 1] + place.start.column - 1
        written = text[start : lines[place.end_line - 1] + place.end_column - 1]
        in_file += [(start + a, start + b, new) for a, b, new in _as_written(phrase, written, splices, place.start)]
    if path.suffix.lower() in _YAML:
        files.yaml(path).respell(_spliced(text, in_file))
    else:
        files.replace(path, _spliced(text, in_file))


def _as_written(phrase: WrittenPhrase, written: str, splices: Sequence[Splice], pos: Pos) -> list[Splice]:
    """The same splices, for a value with its quotes, escapes and folded lines. They hold its words in the same order,
    and only an anchor or a comment can come before them."""
    anchor = len(written) - len(re.sub(r"^&\S+\s+", "", written))
    is_markdown = pos.file.suffix.lower() not in _YAML and written.startswith("${")
    takes_any = written[anchor : anchor + 1] in ("|", ">") or (is_markdown and written.endswith("}"))
    found = []
    for start, end, new in splices:
        old = phrase.text[start:end]
        places = [match.start() for match in re.finditer(f"(?={re.escape(old)})", written)]
        later = len(re.findall(f"(?={re.escape(old)})", phrase.text[start:]))
        if not old or len(places) < later or not (takes_any or re.fullmatch(r"\w[\w/.%-]*", new)):
            return [(anchor, len(written), double_quoted(_spliced(phrase.text, splices)))]
        found.append((places[-later], places[-later] + len(old), new))
    return found
