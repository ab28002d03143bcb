"""Keeps the marks of a game's rows and nodes from one version of its files to the next, and over a restart."""

import hashlib
from collections import OrderedDict
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import msgspec

from cutsheet.editor.splice.csv_text import CsvText
from cutsheet.editor.splice.marks import carried_over
from cutsheet.editor.splice.yaml_text import YamlText

MarkedFile = TypeVar("MarkedFile", YamlText, CsvText)

_KEPT = 300  # versions of files, whose marks come back exactly when an undo brings their text back


class Identities:
    """`file` is where the marks wait while no editor runs."""

    def __init__(self, file: Path) -> None:
        self._file, self._is_put_away = file, True
        self._latest: dict[Path, YamlText | CsvText] = {}
        self._digests: dict[Path, str] = {}  # of those
        self._marks: OrderedDict[str, list[str]] = OrderedDict()  # by the digest of a text, wherever that is written
        with suppress(OSError, msgspec.DecodeError):  # a cache may be emptied or damaged at any time
            self._marks.update(msgspec.json.decode(file.read_bytes(), type=dict[str, list[str]]))

    def open(self, kind: type[MarkedFile], text: str, path: Path) -> MarkedFile:
        """A copy to read and to change, with its marks."""
        latest = self._latest.get(path)
        if isinstance(latest, kind) and latest.text == text:
            return latest.reopened()
        file = latest.revised(text) if isinstance(latest, kind) and isinstance(latest, CsvText) else kind(text, path)
        if len(known := self._marks.get(_digest(text), [])) == len(file.marks):
            file.marks = known
        elif isinstance(latest, kind):
            file.marks = carried_over(latest.marks, latest.traits(), file.traits())
        self.remember(file)
        return file

    def remember(self, file: YamlText | CsvText) -> None:
        """Call once its text is saved."""
        self._latest[file.path], digest = file.reopened(), _digest(file.text)
        self._marks[digest] = file.marks
        self._marks.move_to_end(digest)
        self._digests, self._is_put_away = self._digests | {file.path: digest}, False
        while len(self._marks) > _KEPT:
            self._marks.popitem(last=False)

    def put_away(self) -> None:
        """Call it often, from any thread: most people stop the editor by closing its window, which gives no notice."""
        if not self._is_put_away:
            self._is_put_away = True
            marks = {digest: self._marks.get(digest, []) for digest in self._digests.values()}
            with suppress(OSError):  # then an edit from before the restart is refused, which is safe
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._file.write_bytes(msgspec.json.encode(marks))


@lru_cache(maxsize=1)  # a text that is opened is remembered next
def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
