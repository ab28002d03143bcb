"""Saves a rulebook's text, and starts its translations."""

import hashlib
import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from cutsheet.core.diagnostics import GameError, error, quoted
from cutsheet.core.files import TEXT_SUFFIXES
from cutsheet.definition.languages import endings
from cutsheet.definition.yamltree import Scalar
from cutsheet.editor.book_texts import source_key, text_file
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.components import new_file
from cutsheet.editor.edits.definitions import write_value
from cutsheet.editor.homes import name_for
from cutsheet.editor.languages import offered_languages
from cutsheet.editor.messages import Gone, Outcome, PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.splice.lines import Lines, merged, merged_words, split_lines, with_line_ends

_MOST_QUOTED = 160  # characters


class WriteDocument(Edit):
    """`was` is the text that `text` was typed over. What a renaming, another tab or another program has saved since
    is merged with it."""

    text: str
    was: str

    def apply(self, opened: OpenFace) -> Outcome:
        """It gives no `saved_as`: what is typed next still lacks the other changes, so it is merged too."""
        opened.require_component()
        if opened.document is None:
            raise Gone("this rulebook's text")
        if opened.asked.language != opened.language:
            raise Gone("that language")
        now = opened.files.text(opened.document)
        base, lines, theirs = split_lines(self.was), split_lines(self.text), split_lines(now)
        is_merged = theirs not in (base, lines)
        if is_merged:
            lines = merged(base, lines, theirs, partial(_settled, opened, now))
        if opened.is_untranslated:
            _start_translation(opened, with_line_ends(lines, now))
            return Outcome("the start of the translation")
        opened.files.replace(opened.document, with_line_ends(lines, now))
        note = f"{opened.document.name} was changed elsewhere while you typed. Both changes are kept."
        return Outcome("the change of the text", note=note if is_merged and not opened.answers else "")


def _start_translation(opened: OpenFace, text: str) -> None:
    """In the file that the game names for it, or else in one beside the original, such as `rules.fr.md`."""
    book, code = opened.component, opened.language or offered_languages(opened.game)[0]
    key = source_key(book, code)
    named = book.settings.written.entries[key]
    if key != "source" and isinstance(named, Scalar) and (path := _yet_to_write(opened, named.text)):
        return opened.files.add(path, text.encode())
    assert opened.document
    home, ending = book.pos.file.parent, endings(code)[-1]
    folder = opened.document.parent if opened.document.is_relative_to(home) else home
    path = new_file(opened, folder / f"{opened.document.stem}.{ending[1:].replace('_', '-')}.md")
    twin = f"source{ending}" if key == "source" else key
    write_value(opened, ["components", book.name, twin], name_for(path, [home], opened.root))
    return opened.files.add(path, text.encode())


def supply_text(opened: OpenFace, language: str, name: str) -> str:
    """For the name that is typed as a translation's file: one that is not there yet starts as a copy of the text so
    far. This gives the name to write."""
    book, game = opened.component, opened.game
    with suppress(GameError):
        game.workspace.find(name, book.pos)
        return name
    so_far = text_file(game, book, language) or text_file(game, book, game.own_language)
    if "$" in name or so_far is None:
        return name
    name = name if name.lower().endswith((".md", ".txt")) else f"{name}.md"
    if path := _yet_to_write(opened, name):
        opened.files.add(path, opened.files.text(so_far).encode())
    return name


def _yet_to_write(opened: OpenFace, name: str) -> Path | None:
    path = Path(os.path.normpath(opened.component.pos.file.parent / name.strip().replace("\\", "/")))
    return path if "$" not in name and path.suffix.lower() in TEXT_SUFFIXES and not os.path.lexists(path) else None


def _settled(opened: OpenFace, version: str, base: Lines, mine: Lines, theirs: Lines) -> Lines:
    """One answer serves for all the lines that clash, but only in the version that the user was asked about."""
    lines, clashes = merged_words(base, mine, theirs)
    if not clashes:
        return lines
    answer = opened.ask(
        f"overwrite {hashlib.sha256(version.encode()).hexdigest()[:16]}",
        "The same words of this text were changed elsewhere while you typed.",
        PromptChoice("mine", "Keep my words", _excerpt(mine, theirs)),
        PromptChoice("theirs", "Show that version", f"{_excerpt(theirs, mine)} Yours is kept until you discard it."),
        PromptChoice("both", "Keep both", "My lines, and below them the others."),
    )
    if answer == "theirs":
        raise error("the same words were changed elsewhere", remedy="try again to choose, or discard yours")
    return lines if answer == "mine" else [*mine, *theirs]


def _excerpt(lines: Lines, others: Lines) -> str:
    """From a little before where they first differ."""
    text, other = " ".join(lines), " ".join(others)
    same = next((at for at, pair in enumerate(zip(text, other, strict=False)) if pair[0] != pair[1]), None)
    start = max(0, (min(len(text), len(other)) if same is None else same) - _MOST_QUOTED // 4)
    return quoted(("..." if start else "") + text[start:], _MOST_QUOTED) if text.strip() else "They are deleted."
