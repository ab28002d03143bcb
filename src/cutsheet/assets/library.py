"""A game's pictures, each read and checked once."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from cutsheet.assets.bitmap import Bitmap, is_bitmap, open_bitmap
from cutsheet.assets.drawing import Drawing
from cutsheet.assets.svg.document import Document, read_svg
from cutsheet.diagnostics import GameError, Pos, error
from cutsheet.files import MEGABYTE, Workspace
from cutsheet.font import Font
from cutsheet.scene import BLACK, Color, Picture

_KEPT_BYTES = 32 * MEGABYTE  # of small bitmap files, in all; the others are read again when they are drawn
_T = TypeVar("_T")


class PictureLibrary:
    """`fonts` are the game's own, for text in SVG files."""

    def __init__(self, workspace: Workspace, fonts: Sequence[Font] = ()) -> None:
        self._workspace, self._fonts = workspace, fonts
        self._known: dict[object, Any] = {}
        self._room = _KEPT_BYTES

    def load(self, path: Path, pos: Pos, color: Color | None = None, rasterize: bool = False) -> Picture:
        """The picture in a file that was named at `pos`. `color` is an SVG's `currentColor`. Whatever could go wrong
        in drawing it is raised here."""
        source = self._once(path, lambda: self._read(path, pos))
        if isinstance(source, Bitmap):
            return source
        plain = self._once((path, BLACK, rasterize), lambda: _checked(Drawing(source, Pos(path), BLACK, rasterize)))
        if color is None or not self._once((path, "tints"), lambda: "currentColor" in source.text):
            return plain
        return self._once((path, color, rasterize), lambda: Drawing(source, plain.pos, color, rasterize))

    def _once(self, key: object, make: Callable[[], _T]) -> _T:
        if key not in self._known:
            try:
                self._known[key] = make()
            except GameError as failure:
                self._known[key] = GameError(*failure.problems)  # without the traceback, which holds the file
        known: _T = self._known[key]
        if isinstance(known, GameError):
            raise GameError(*known.problems)
        return known

    def _read(self, path: Path, pos: Pos) -> Bitmap | Document:
        data = self._workspace.read(path, pos)
        if not is_bitmap(data) and (path.suffix.lower() in (".svg", ".svgz") or b"<svg" in data[:1000]):
            return read_svg(data, path, self._workspace, self._fonts, self._linked)
        return self._bitmap(data, path, pos)

    def _linked(self, path: Path, pos: Pos) -> Bitmap:
        return self._once((path, "linked"), lambda: self._bitmap(self._workspace.read(path, pos), path, pos))

    def _bitmap(self, data: bytes, path: Path, pos: Pos) -> Bitmap:
        if len(data) <= min(self._room, MEGABYTE):
            self._room -= len(data)
            return open_bitmap(data, path.name, pos)
        workspace = Workspace(self._workspace.root, self._workspace.allowed)  # a light one, to pickle
        return open_bitmap(data, path.name, pos, _File(workspace, path, zlib.crc32(data)))


def _checked(drawing: Drawing) -> Drawing:
    drawing.check()
    return drawing


@dataclass(frozen=True)
class _File:
    workspace: Workspace
    path: Path
    checksum: int

    def __call__(self) -> bytes:
        data = self.workspace.read(self.path)
        if zlib.crc32(data) != self.checksum:
            raise error("this picture changed during the build", Pos(self.path), "build again")
        return data
