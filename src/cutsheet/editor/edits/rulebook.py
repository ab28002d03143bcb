"""Saves a rulebook's text."""

import re
from difflib import SequenceMatcher

from cutsheet.editor.edits.base import Edit
from cutsheet.editor.messages import BadRequest, Outcome
from cutsheet.editor.open_face import OpenFace


class WriteDocument(Edit):
    text: str

    def apply(self, opened: OpenFace) -> Outcome:
        """A browser ends every line with \\n. Lines that are unchanged keep the ends that they have."""
        opened.require_component()
        if opened.document is None:
            raise BadRequest("document")
        old = re.findall(r"[^\r\n]*(?:\r\n|[\r\n])|[^\r\n]+", opened.files.text(opened.document))
        new = re.findall(r"[^\n]*\n|[^\n]+", self.text)
        ending = "\r\n" if old and old[0].endswith("\r\n") else "\n"
        lines = [line.replace("\n", ending) for line in new]
        plain = [re.sub(r"\r\n?", "\n", line) for line in old]
        for was, now, count in SequenceMatcher(None, plain, new, autojunk=False).get_matching_blocks():
            lines[now : now + count] = old[was : was + count]
        opened.files.replace(opened.document, "".join(lines))
        return Outcome("the change of the text")
