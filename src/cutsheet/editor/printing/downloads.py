"""Downloads. Each is a private output folder in the cache, with a note of what it is, so it outlasts a restart."""

import io
import secrets
import shutil
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Generic, TypeVar

import msgspec

from cutsheet.core.diagnostics import error
from cutsheet.core.files import user_folder
from cutsheet.core.output import replace_file
from cutsheet.editor.messages import Message

_NOTE = "download.json"
_FILES = "files"


class Download(Message):
    """`number` counts a game's downloads of one sort. One click gets the `whole`: its only file, or a zip of them."""

    id: str
    number: int
    time: float
    files: list[str]
    whole: str


class DownloadNote(Message):
    download: Download


Note = TypeVar("Note", bound=DownloadNote)


class Downloads(Generic[Note]):
    """A game's downloads of one `sort`, whose notes are of the class `note`."""

    def __init__(self, game_id: str, sort: str, note: type[Note]) -> None:
        self._folder, self._note = user_folder("cache") / "downloads" / game_id / sort, note

    def notes(self) -> list[Note]:
        """The newest first."""
        notes = []
        for path in self._folder.glob(f"*/{_NOTE}"):
            with suppress(OSError, msgspec.DecodeError):  # a cache may be emptied or damaged at any time
                notes.append(msgspec.json.decode(path.read_bytes(), type=self._note))
        return sorted(notes, key=lambda note: -note.download.number)

    def find(self, download_id: str) -> Note:
        for note in self.notes():
            if note.download.id == download_id:
                return note
        raise error("that download is no longer kept", remedy="make it again")

    def folder(self, download: Download) -> Path:
        return self._folder / download.id / _FILES

    @contextmanager
    def new(self) -> Iterator[Download]:
        """Fill its folder, and `keep` it, within the block."""
        number = max((note.download.number for note in self.notes()), default=0) + 1
        download = Download(secrets.token_hex(6), number, time.time(), [], "")
        try:
            yield download
        except BaseException:
            self._remove(download)
            raise

    def keep(self, note: Note) -> None:
        replace_file(self._folder / note.download.id / _NOTE, msgspec.json.encode(note))

    def drop(self, is_spent: Callable[[Note], bool]) -> None:
        for note in filter(is_spent, self.notes()):
            self._remove(note.download)

    def file(self, download_id: str, name: str) -> bytes | None:
        """One of its files, or the whole."""
        download = self.find(download_id).download
        folder = self.folder(download)
        try:
            if name in download.files:
                return (folder / name).read_bytes()
            if name != download.whole:
                return None
            if len(download.files) == 1:
                return (folder / download.files[0]).read_bytes()
            with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
                for member in download.files:
                    archive.write(folder / member, member)
        except OSError:
            raise error("the files of that download are no longer kept", remedy="make it again") from None
        return packed.getvalue()

    def _remove(self, download: Download) -> None:
        shutil.rmtree(self._folder / download.id, ignore_errors=True)


def holding(download: Download, files: list[str], stem: str, language: str = "") -> Download:
    """The whole is named for its language. The files within keep the names by which the guide calls them."""
    whole = PurePosixPath(files[0] if len(files) == 1 else f"{stem}.zip")
    named = whole.with_stem(f"{whole.stem}-{language}") if language else whole
    return msgspec.structs.replace(download, files=files, whole=str(named))
