"""A zip that has been released, and whether a new release has the same content."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from cutsheet.changes.stored import (
    MANIFESTS,
    UPDATE,
    released_at,
    unzipped,
)
from cutsheet.core import pdfium
from cutsheet.core.diagnostics import error, format_list, short_path
from cutsheet.core.version import __version__

Files = Mapping[str, bytes]

RAISE_OR_REPLACE = "raise `version` under `release`, or pass --version. If nobody has the earlier one, pass --replace"
_MAKER = re.compile(r"Cutsheet \d[\w.]*")  # in the label of each sheet


class PostedZip:
    """The zip at `path`, which a release is about to write. It has no `files` if there is none, or if it is to be
    replaced."""

    def __init__(self, path: Path, version: str, replace: bool) -> None:
        self.path, self._version = path, version
        self.files: Files = {}
        if not os.path.lexists(path):
            return
        if (other := released_at(path).version) and other != version:
            message = f"{short_path(path)} holds version {other}, and version {version} would have the same file name"
            raise error(message, remedy="choose another version, or move that zip away")
        try:
            self.files = {} if replace else unzipped(path)
        except OSError as failure:
            message = f"{short_path(path)} is there already, and cannot be read: {failure.strerror or failure}"
            raise error(message, remedy="put your own copy of it back, or pass --replace") from None
        if not (self.files or replace):
            raise error(f"{short_path(path)} is there already, and is empty", remedy="pass --replace")

    def manifest(self, name: str) -> Mapping[str, object]:
        """Empty if it has no such file that can be read."""
        with suppress(LookupError, ValueError, TypeError, RecursionError):
            return dict(json.loads(self.files[name]))
        return {}

    @property
    def is_from_another_cutsheet(self) -> bool:
        manifests = [self.manifest(name) for name in self.files if name.startswith(MANIFESTS)]
        return any(manifest.get("cutsheet") != __version__ for manifest in manifests)

    def check_same(self, files: Files, by_words: bool) -> None:
        """Raises GameError if the zip has other content. An update pack within it is no part of that.

        Another version of Cutsheet writes other bytes for the same game, so its zips are compared `by_words`.
        """
        if not self.files:
            return
        had = {name: content for name, content in self.files.items() if not name.startswith(UPDATE)}
        new = {name: content for name, content in files.items() if not name.startswith(UPDATE)}
        differing = sorted(had.keys() ^ new.keys())
        how = "this one would gain or lose"
        if not differing:
            same = _has_same_words if by_words else lambda name, first, second: first == second
            differing, how = [name for name in new if not same(name, had[name], new[name])], "this one differs in"
        if not differing:
            return
        shown = differing if len(differing) <= 4 else [*differing[:3], f"{len(differing) - 3:,} more files"]
        remedy = RAISE_OR_REPLACE
        if any(name.startswith(MANIFESTS) for name in new.keys() - had.keys()):
            remedy = f"release the new language alone, with --language; or {remedy}"
        message = f"version {self._version} is released already, in {short_path(self.path)}"
        raise error(f"{message}, and {how} {format_list(shown)}", remedy=remedy)


def _has_same_words(name: str, first: bytes, second: bytes) -> bool:
    """A guide's words are Cutsheet's own, and a store picture has none. Pieces are compared by their hashes."""
    if first == second or not name.endswith(".pdf") or name.startswith("guides/"):
        return True
    return _words(first) == _words(second)


def _words(pdf: bytes) -> list[str] | None:
    import pypdfium2

    with suppress(pypdfium2.PdfiumError), pdfium.opened(pdf) as document:
        text = " ".join(page.get_textpage().get_text_range() for page in document)
        return sorted(_MAKER.sub("", text).split())
    return None
