"""Saves a rulebook's text."""

import hashlib
from functools import partial

from cutsheet.core.diagnostics import error, quoted
from cutsheet.editor.edits.base import Edit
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
        now = opened.files.text(opened.document)
        base, lines, theirs = split_lines(self.was), split_lines(self.text), split_lines(now)
        is_merged = theirs not in (base, lines)
        if is_merged:
            lines = merged(base, lines, theirs, partial(_settled, opened, now))
        opened.files.replace(opened.document, with_line_ends(lines, now))
        note = f"{opened.document.name} was changed elsewhere while you typed. Both changes are kept."
        return Outcome("the change of the text", note=note if is_merged and not opened.answers else "")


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
