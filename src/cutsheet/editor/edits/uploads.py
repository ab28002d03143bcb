"""Adds a picture or a font that was dropped on the page, and puts it to use."""

import base64
import re
import tempfile
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos, error, quoted
from cutsheet.core.files import MEGABYTE, Workspace
from cutsheet.core.font import open_font
from cutsheet.core.output import safe_name
from cutsheet.definition.values import slug
from cutsheet.editor.edits.definitions import write_value
from cutsheet.editor.edits.keys import bound_column, set_keys, written_text
from cutsheet.editor.edits.nodes import add_node
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.request import BadRequest, Outcome, Request
from cutsheet.editor.starters import unused_name, unused_path
from cutsheet.editor.store import FONT_SUFFIXES
from cutsheet.pictures.library import PictureLibrary
from cutsheet.pictures.names import IMAGE_SUFFIXES

MAX_UPLOAD = 40 * MEGABYTE


def upload(opened: OpenFace, request: Request) -> Outcome:
    """It becomes the value of a `layer`'s `key`, or of a cell in `column`. Else a picture becomes a new node."""
    given = Path(re.split(r"[/\\]", request.get("name", str))[-1])
    name, content = safe_name(given.stem, "upload") + given.suffix.lower(), _content(request)
    is_font = name.endswith(FONT_SUFFIXES)
    _check(opened, name, content, is_font)
    path = unused_path(opened.root / "art" / name, opened.game.workspace, content, opened.game.path.parent)
    if not path.exists():
        opened.files.added[path] = content
    key, value = request.get("key", str, ""), path.name
    if is_font or key == "icon":
        section, known = ("fonts", opened.game.theme.fonts) if is_font else ("icons", opened.game.theme.icons)
        value = unused_name(slug(path.stem) or "new", known)
        write_value(opened, [section, value], path.name)
    if is_font and request.get("default", bool, False):
        write_value(opened, ["font"], value)
    elif "column" in request:
        opened.rows.set(opened.index, request.get("column", str), value)
    elif "layer" in request:
        layer = opened.layer(request.get("layer", str))
        if column := bound_column(opened, written_text(opened, layer, key)):
            opened.rows.set(opened.index, column, value)
        else:
            set_keys(opened, request, layer, {key: value}, trusted=True)
    elif "into" in request and not is_font:
        return add_node(opened, request, key or "image", value)
    return Outcome(f"the addition of {path.name}")


def _content(request: Request) -> bytes:
    try:
        content = base64.b64decode(request.get("data", str), validate=True)
    except ValueError:
        raise BadRequest("file") from None
    if len(content) > MAX_UPLOAD:
        raise error("this file is too large", remedy=f"keep it under {MAX_UPLOAD // MEGABYTE} MB")
    return content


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
