"""A release's zips: how one is written, and whether one that was posted has the same content as a new one."""

from __future__ import annotations

import io
import os
import re
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from cutsheet.changes.release_files import MANIFESTS, UPDATE, StoredRelease, unzipped
from cutsheet.core import pdfium
from cutsheet.core.diagnostics import error, format_list, short_path
from cutsheet.core.version import __version__

Files = Mapping[str, bytes]

RAISE_OR_REPLACE = "raise `version` under `release`, or pass --version. If nobody has the earlier one, pass --replace"
_MAKER = re.compile(r"Cutsheet \d[\w.]*")  # in the label of each sheet
_UNIX, _READABLE = 3, 0o100644


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Its bytes depend on nothing but the files: every member has the earliest date that a zip can hold."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in sorted(files, key=lambda name: (name.count("/"), not name.startswith("start-here"), name)):
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = _UNIX, _READABLE << 16
            archive.writestr(member, files[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()


class PostedZip:
    """The zip at `path`, which a release is about to write. It has no `files` if there is none, or if it is to be
    replaced."""

    def __init__(self, path: Path, version: str, replace: bool) -> None:
        self.path, self.stored, self._version = path, StoredRelease(path), version
        self.files: Files = {}
        if not os.path.lexists(path):
            return
        if (other := self.stored.version) and other != version:
            message = f"{short_path(path)} holds version {other}, and version {version} would have the same file name"
            raise error(message, remedy="choose another version, or move that zip away")
        try:
            self.files = {} if replace else unzipped(path)
        except OSError as failure:
            message = f"{short_path(path)} is there already, and cannot be read: {failure.strerror or failure}"
            raise error(message, remedy="put your own copy of it back, or pass --replace") from None
        if not (self.files or replace):
            raise error(f"{short_path(path)} is there already, and is empty", remedy="pass --replace")

    @property
    def is_from_another_cutsheet(self) -> bool:
        makers = (self.stored.content(language).get("cutsheet") for language in self.stored.languages)
        return bool(self.files) and any(maker != __version__ for maker in makers)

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
            differing, how = [name for name in new if had[name] != new[name]], "this one differs in"
            if by_words:
                differing = [name for name in differing if not _has_same_words(name, had[name], new[name])]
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
    if not name.endswith(".pdf") or name.startswith("guides/"):
        return True
    return _words(first) == _words(second)


def _words(pdf: bytes) -> list[str] | None:
    import pypdfium2

    with suppress(pypdfium2.PdfiumError), pdfium.opened(pdf) as document:
        text = " ".join(page.get_textpage().get_text_range() for page in document)
        return sorted(_MAKER.sub("", text).split())
    return None
