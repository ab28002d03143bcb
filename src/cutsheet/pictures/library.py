"""A game's pictures, each read and checked once."""

from __future__ import annotations

import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from cutsheet.core.diagnostics import GameError, Pos, Problem, error
from cutsheet.core.files import MEGABYTE, Workspace
from cutsheet.core.font import Font
from cutsheet.core.scene import BLACK, Color, Picture
from cutsheet.core.workers import in_thread
from cutsheet.pictures.bitmap import Bitmap, is_bitmap, open_bitmap
from cutsheet.pictures.drawing import SvgPicture
from cutsheet.pictures.names import BITMAP_SUFFIXES, PDF_SUFFIX, SVG_SUFFIXES, is_cutout
from cutsheet.pictures.pdf.excerpt import Excerpt, excerpt
from cutsheet.pictures.svg.document import SvgDocument, read_svg

if TYPE_CHECKING:
    from concurrent.futures import Future

    from cutsheet.pictures.pdf.source import PdfSource

_KEPT_BYTES = 32 * MEGABYTE  # of small bitmap files, in all; the others are read again when they are drawn
_AHEAD = 6  # files that are checked before they are asked for


@dataclass
class _Entry:
    """One file as it was read, and the drawings made of it, by colour and by whether they are rasterized."""

    source: Picture | SvgDocument
    watcher: Workspace  # has read the file, and the files that it links to
    drawings: dict[tuple[Color, bool], SvgPicture] = field(default_factory=dict)

    @cached_property
    def takes_color(self) -> bool:
        return isinstance(self.source, SvgDocument) and "currentColor" in self.source.text


class PictureLibrary:
    """`fonts` are the game's own, for text in SVG files. A picture whose files are unchanged is taken over from an
    `earlier` library, as the same object."""

    def __init__(self, workspace: Workspace, fonts: Sequence[Font] = (), earlier: PictureLibrary | None = None) -> None:
        self._workspace, self._fonts = workspace, list(fonts)
        self._setting = (workspace.root, workspace.allowed, self._fonts)
        self._entries: dict[tuple[Path, str], _Entry] = {}
        self._earlier: dict[tuple[Path, str], _Entry] = {}
        if earlier and earlier._setting == self._setting:
            self._earlier = earlier._earlier | earlier._entries
        self._linked: dict[Path, tuple[Bitmap, Workspace]] = {}  # each with the watcher that read it
        self._pdfs: dict[Path, tuple[PdfSource, Workspace]] = {}
        self._failures: dict[object, tuple[Problem, ...]] = {}
        self._room = _KEPT_BYTES
        self._begun: dict[Path, Future[_Entry]] = {}  # in the order in which they are expected

    def load(
        self, path: Path, pos: Pos, color: Color | None = None, rasterize: bool = False, part: str = ""
    ) -> Picture:
        """The picture in a file that was named at `pos`, or its `part`. `color` is an SVG's `currentColor`.
        Whatever could go wrong in drawing it is raised here."""
        if (path, part) not in self._entries:
            with self._failing_once((path, part)):
                self._entries[path, part] = self._entry(path, part, pos)
        entry = self._entries[path, part]
        if isinstance(entry.source, Picture):
            return entry.source
        if (BLACK, rasterize) not in entry.drawings:
            with self._failing_once((path, part, rasterize)):
                plain = SvgPicture(entry.source, Pos(path), BLACK, rasterize)
                plain.check()
                entry.drawings[BLACK, rasterize] = plain
        color = color if color and entry.takes_color else BLACK
        if (color, rasterize) not in entry.drawings:
            entry.drawings[color, rasterize] = SvgPicture(entry.source, Pos(path), color, rasterize)
        return entry.drawings[color, rasterize]

    def pages(self, path: Path, pos: Pos, width: float = 0.0) -> PdfSource:
        """The pages of a PDF, or an image as one page, which may be given a `width` in millimetres."""
        from cutsheet.pictures.pdf.source import open_image, open_pdf

        if path.suffix.lower() == PDF_SUFFIX:
            return open_pdf(self._workspace.read(path, pos), path)
        return open_image(self.load(path, pos), path, width)

    def look_ahead(self, latest: Picture, upcoming: Iterator[Path]) -> None:
        """Checking a photograph takes far longer than laying out its card. So if the `latest` picture was slow, the
        next few of those `upcoming` are begun on other threads. A wrong guess costs only time, and little of it."""
        if isinstance(latest, Bitmap) and latest.is_worth_a_thread:
            for path in islice(filter(self._is_new_bitmap, upcoming), _AHEAD - len(self._begun)):
                self._begun[path] = in_thread(partial(self._bitmap_entry, path), path)

    def _is_new_bitmap(self, path: Path) -> bool:
        is_known = path in self._begun or (path, "") in self._entries or (path, "") in self._earlier
        return path.suffix.lower() in BITMAP_SUFFIXES and not is_known

    def _checked_ahead(self, path: Path) -> _Entry | None:
        """None if it was not begun, or if it failed: it is then read again, to give the error where it belongs. Those
        that were expected before it are given up."""
        if path not in self._begun:
            return None
        while (passed := next(iter(self._begun))) != path:
            self._begun.pop(passed).cancel()
        future = self._begun.pop(path)
        return None if future.exception() else future.result()

    def files_of(self, path: Path, part: str = "") -> Collection[Path]:
        """A loaded picture's file, and those that it links to."""
        return self._entries[path, part].watcher.files_read

    @contextmanager
    def _failing_once(self, key: object) -> Iterator[None]:
        """A failure is remembered and raised again, since a second try could take as long as the first."""
        if key in self._failures:
            raise GameError(*self._failures[key])
        try:
            yield
        except GameError as failure:
            self._failures[key] = failure.problems  # without the traceback, which holds the file
            raise GameError(*failure.problems) from None

    def _entry(self, path: Path, part: str, pos: Pos) -> _Entry:
        if path.suffix.lower() == PDF_SUFFIX or is_cutout(part):
            return self._pdf_entry(path, part, pos)
        entry = self._earlier.pop((path, part), None)
        if not (entry and entry.watcher.is_unchanged()):
            entry = self._checked_ahead(path)
        if entry:
            self._workspace.take_over_reads(entry.watcher)
            return entry
        watcher = self._workspace.watcher()
        try:
            return _Entry(self._read(path, part, pos, watcher), watcher)
        finally:
            self._workspace.take_over_reads(watcher)

    def _bitmap_entry(self, path: Path) -> _Entry:
        watcher = self._workspace.watcher()
        return _Entry(self._bitmap(watcher.read(path), path, Pos(path)), watcher)

    def _pdf_entry(self, path: Path, part: str, pos: Pos) -> _Entry:
        """The file is read once, however many of its pages and cards are used."""
        if path not in self._pdfs:
            watcher = self._workspace.watcher()
            try:
                with self._failing_once(path):
                    self._pdfs[path] = PictureLibrary(watcher, self._fonts).pages(path, pos), watcher
            finally:
                self._workspace.take_over_reads(watcher)
        source, watcher = self._pdfs[path]
        picture, earlier = excerpt(source, part, pos), self._earlier.pop((path, part), None)
        if earlier and isinstance(earlier.source, Excerpt) and earlier.source.page is picture.page:
            picture = earlier.source
        return _Entry(picture, watcher)

    def _read(self, path: Path, part: str, pos: Pos, watcher: Workspace) -> Bitmap | SvgDocument:
        def linked(link: Path, at: Pos) -> Bitmap:
            watcher.files_read.add(link)  # even if it cannot be read, so that the preview sees it mended
            if link not in self._linked:
                with self._failing_once((link, "linked")):
                    own = self._workspace.watcher()
                    self._linked[link] = self._bitmap(own.read(link, at), link, at), own
            bitmap, own = self._linked[link]
            watcher.take_over_reads(own)
            return bitmap

        data = watcher.read(path, pos)
        if not is_bitmap(data) and (path.suffix.lower() in SVG_SUFFIXES or b"<svg" in data[:1000]):
            return read_svg(data, path, watcher, self._fonts, linked, part, pos)
        return self._bitmap(data, path, pos)

    def _bitmap(self, data: bytes, path: Path, pos: Pos) -> Bitmap:
        if len(data) <= min(self._room, MEGABYTE):
            self._room -= len(data)
            return open_bitmap(data, path.name, pos)
        workspace = Workspace(self._workspace.root, self._workspace.allowed)  # a light one, to pickle
        return open_bitmap(data, path.name, pos, partial(_read_again, workspace, path, zlib.crc32(data)))


def _read_again(workspace: Workspace, path: Path, checksum: int) -> bytes:
    data = workspace.read(path)
    if zlib.crc32(data) != checksum:
        raise error("this picture changed during the build", Pos(path), "build again")
    return data
