"""Adds a picture or a font that was dropped on the page, and puts it to use."""

import re
import tempfile
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos, error, quoted
from cutsheet.core.files import MEGABYTE, Workspace
from cutsheet.core.font import open_font
from cutsheet.core.output import safe_name
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.messages import NewId, Number, Outcome
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.starters import unused_path
from cutsheet.editor.store import FONT_SUFFIXES
from cutsheet.pictures.library import PictureLibrary
from cutsheet.pictures.names import IMAGE_SUFFIXES

MAX_UPLOAD = 40 * MEGABYTE


class Upload(Edit):
    name: str
    data: bytes
    layer: str | None = None
    key: str = ""
    at: tuple[Number, Number] | None = None
    new: NewId | None = None
    row: str | None = None
    column: str | None = None

    def apply(self, opened: OpenFace) -> Outcome:
        return Outcome(f"the addition of {add_file(opened, self.name, self.data).name}")


def add_file(opened: OpenFace, given_name: str, content: bytes) -> Path:
    """Checks a picture or a font, and adds it to the game's files unless they have it already."""
    if len(content) > MAX_UPLOAD:
        raise error("this file is too large", remedy=f"keep it under {MAX_UPLOAD // MEGABYTE} MB")
    given = Path(re.split(r"[/\\]", given_name)[-1])
    name = safe_name(given.stem, "upload") + given.suffix.lower()
    _check(opened, name, content, name.endswith(FONT_SUFFIXES))
    path = unused_path(opened.root / "art" / name, opened.game.workspace, content, opened.game.path.parent)
    if not path.exists():
        opened.files.add(path, content)
    return path


def _check(opened: OpenFace, name: str, content: bytes, is_font: bool) -> None:
    """It is read as a build would read it, in a folder of its own."""
    if is_font:
        if not open_font(content).glyph_count:
            raise error(f"{quoted(name)} is not a font", remedy="use a TTF or OTF file")
    elif not name.endswith((*IMAGE_SUFFIXES, ".pdf")):
        remedy = "use a PNG, JPEG, WebP, TIFF, SVG or PDF picture, or a TTF or OTF font"
        raise error(f"{quoted(name)} is neither a picture nor a font", remedy=remedy)
    else:
        with tempfile.TemporaryDirectory(prefix="cutsheet-") as folder:
            (path := Path(folder, name)).write_bytes(content)
            try:
                PictureLibrary(Workspace(path.parent), opened.game.theme.all_fonts).load(path, Pos(path))
            except GameError as failure:
                problem = failure.problems[0]
                message = f"{name} was not added: {problem.message.replace(folder, '')}"
                raise error(message, remedy=problem.remedy) from None
