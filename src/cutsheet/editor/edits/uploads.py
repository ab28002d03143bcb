"""Adds a picture or a font that was dropped on the page, and puts it to use."""

import os
import re
import secrets
import tempfile
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos, error, quoted
from cutsheet.core.files import BUNDLED, MEGABYTE, Workspace
from cutsheet.core.font import is_incomplete, open_font
from cutsheet.core.output import safe_name
from cutsheet.core.units import format_mm
from cutsheet.definition.naming import slug
from cutsheet.editor.arranging.names import named
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.keys import set_keys
from cutsheet.editor.edits.nodes import add_node
from cutsheet.editor.edits.per_card import binding_of, forget_framing
from cutsheet.editor.edits.table import fill_cell
from cutsheet.editor.homes import home_of, name_for, numbered
from cutsheet.editor.layers import Layer
from cutsheet.editor.messages import BadRequest, NewId, Number, Outcome, PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.sharing import is_built_in
from cutsheet.editor.starters import unused_name
from cutsheet.editor.store import FONT_SUFFIXES, read_file
from cutsheet.pictures.library import PictureLibrary
from cutsheet.pictures.names import IMAGE_SUFFIXES

MAX_UPLOAD = 40 * MEGABYTE

_NEW_SHARE = 0.5  # of the face, which a new picture fits into


class Upload(Edit):
    """It becomes the value of a `layer`'s `key`, the cell of a `row` and `column`, or a `new` node `at` a point. With
    none of these it is only added. A font asks where to use it, as does a picture with a `layer` and `new`."""

    name: str
    data: bytes
    layer: str | None = None
    key: str = ""
    at: tuple[Number, Number] | None = None
    new: NewId | None = None
    row: str | None = None
    column: str | None = None
    table: str = ""  # of the game, which has that cell

    def apply(self, opened: OpenFace) -> Outcome:
        if len(self.data) > MAX_UPLOAD:
            raise error("this file is too large", remedy=f"keep it under {MAX_UPLOAD // MEGABYTE} MB")
        given = Path(re.split(r"[/\\]", self.name)[-1])
        name = re.sub(r"[$#{}]", "-", safe_name(given.stem, "upload")) + given.suffix.lower()
        layer = opened.layer(self.layer) if self.layer else None
        if layer and self.new and _is_wanted_on_top(opened, name, layer):
            layer = None
        if self.column is not None:
            opened.require_component()
        return self._font(opened, name, layer) if name.endswith(FONT_SUFFIXES) else self._picture(opened, name, layer)

    def _picture(self, opened: OpenFace, name: str, layer: Layer | None) -> Outcome:
        aspect, label = _picture_aspect(opened, name, self.data), f"the addition of {name}"
        key = self.key or ("icon" if layer and "icon" in layer.entries else "image")
        is_new = layer is None and self.column is None and bool(self.new or self.at)
        if key == "font":
            raise error(f"{quoted(name)} is not a font", remedy="use a TTF or OTF file")
        if key == "icon":
            value = _add_icon(opened, name, self.data)
        else:
            value = add_file(opened, name, self.data, layer or (opened.layer("") if is_new else None))
        opened.reload()
        if self.column is not None:
            _fill_picture_cell(opened, self.table, self.row or opened.own_row, self.column, value)
        elif layer:
            offer = "The new icon" if key == "icon" else "The new picture"
            set_keys(opened, {layer.id: {key: value}}, trusted=True, offer=offer)
        elif is_new:
            if key not in ("image", "icon"):
                raise BadRequest("key")
            keys = {key: value} | (_picture_box(opened, aspect) if key == "image" else {})
            return add_node(opened, self.new or secrets.token_hex(6), key, keys, self.at)._replace(label=label)
        else:
            return Outcome(label, note=f"{value} is among the game's {'icons' if key == 'icon' else 'pictures'}.")
        return Outcome(label)

    def _font(self, opened: OpenFace, name: str, layer: Layer | None) -> Outcome:
        _check_font(name, self.data)
        use = "cell" if self.column is not None else _ask_where_to_use(opened, name, layer)
        value = _add_font(opened, name, self.data)
        opened.reload()
        if self.column is not None:
            fill_cell(opened.table(self.table), self.row or opened.own_row, self.column, value)
        elif use == "text" and layer:
            set_keys(opened, {layer.id: {"font": value}})
        elif use == "all":
            file, steps = opened.files.find(opened.game.settings.node.source)
            file.set((*steps, "font"), value)
        note = f"{quoted(value)} is among the game's fonts. Choose it under Font." if use == "add" else ""
        return Outcome(f"the addition of {name}", note=note)


def _fill_picture_cell(opened: OpenFace, table: str, row: str, column: str, value: str) -> None:
    for layer in opened.laid.root.walk() if opened.laid and not table else ():
        if "image" in layer.entries and (binding := binding_of(opened, layer, "image")) and binding.column == column:
            forget_framing(opened, layer, row)
    fill_cell(opened.table(table), row, column, value)


def _is_wanted_on_top(opened: OpenFace, name: str, layer: Layer) -> bool:
    replace = PromptChoice("replace", "Replace the picture", f"It takes the place of {named([layer])}.")
    add = PromptChoice("add", "Add it as a new layer", "It lies on top, where you dropped it.")
    return opened.ask("backdrop", f"Where should {name} be used?", replace, add) == "add"


def _ask_where_to_use(opened: OpenFace, name: str, layer: Layer | None) -> str:
    choices = [
        PromptChoice("all", "All text of the game", "It becomes the main font. Text with its own font keeps that."),
        PromptChoice("add", "Only add it", "Nothing changes, and it is offered under Font."),
    ]
    if layer and layer.kind and "font" in layer.kind.keys:
        choices.insert(0, PromptChoice("text", "This text", "Other text keeps its font."))
    return opened.ask("font", f"Where should {name} be used?", *choices)


def _picture_box(opened: OpenFace, aspect: float) -> dict[str, str]:
    """It has the picture's own shape and is filled, so nothing jumps when it is framed or resized."""
    assert opened.side.outline
    face = opened.side.outline
    width = max(1.0, round(_NEW_SHARE * min(face.width, face.height * aspect), 1))
    return {"width": format_mm(width), "height": format_mm(max(0.1, width / aspect)), "fit": "cover"}


def _add_font(opened: OpenFace, name: str, content: bytes) -> str:
    """Gives the name by which the game knows it."""
    theme = opened.game.theme
    for known, family in theme.fonts.items():
        if (path := theme.font_files.get(family.regular)) and read_file(path) == content:
            return known
    font = unused_name(slug(Path(name).stem) or "font", theme.fonts)
    define(opened, "fonts", font, add_file(opened, name, content, None))
    return font


def _add_icon(opened: OpenFace, name: str, content: bytes) -> str:
    """Gives the name by which the game knows it."""
    icons = opened.game.theme.icons
    for known, (file, pos) in icons.items():
        with suppress(GameError):  # reported with the game
            if read_file(opened.game.workspace.find(file, pos)) == content:
                return known
    icon = unused_name(slug(Path(name).stem) or "icon", icons)
    define(opened, "icons", icon, add_file(opened, name, content, None))
    return icon


def define(opened: OpenFace, section: str, name: str, value: object) -> None:
    """In the game's own file, never in a theme. Icons may be a folder, or a list of folders and mappings."""
    file, top = opened.files.find(opened.game.settings.node.source)
    steps = (*top, section)
    written = file.at(steps) if section in file.at(top).steps else None
    if written is None or written.data == "":
        file.set(steps, {name: value})
    elif written.kind == "mapping":
        file.set((*steps, name), value)
    else:
        file.make_list(steps)
        file.insert((*steps, len(file.at(steps).values)), {name: value})


def add_file(opened: OpenFace, name: str, content: bytes, layer: Layer | None) -> str:
    """Adds it where no other game looks, unless the game has it already. Gives the name by which its own file, its
    rows and the `layer` can all find it."""
    game, home = opened.game, home_of(opened.game)
    rows = opened.loaded.rows if opened.loaded else ()
    naming = {game.path, *(row.pos.file for row in rows[:1]), *(layer.files if layer else ())}
    folders = {home if is_built_in(path, game) else path.parent for path in naming}
    is_compact = folders == {home} and home not in game.workspace.folders_listed
    is_compact = is_compact and not home.is_relative_to(BUNDLED / "components")
    apart = opened.root / "art" / game.name
    for path in numbered((home if is_compact else apart) / name):
        taken = _files_called(opened, path.name, {*folders, home, apart})
        if same := next((file for file in sorted(taken) if read_file(file) == content), None):
            return name_for(same, folders, opened.root)
        if not taken and not os.path.lexists(path):
            break
    opened.files.add(path, content)
    return name_for(path, folders, opened.root)


def _files_called(opened: OpenFace, name: str, folders: Collection[Path]) -> set[Path]:
    found, workspace = set(), Workspace(opened.game.workspace.root)
    for folder in folders:
        with suppress(GameError):
            found.add(workspace.find(name, Pos(folder / name)))
    return found | {folder / name for folder in folders if (folder / name).is_file()}


def _check_font(name: str, content: bytes) -> None:
    font = open_font(content)
    if not font.glyph_count or not (font.has_outlines or font.is_colored):
        raise error(f"{quoted(name)} is not a font", remedy="use a TTF or OTF file")
    if is_incomplete(content):
        raise error(f"{quoted(name)} is damaged: a part of it is missing", remedy="get a fresh copy of the file")


def _picture_aspect(opened: OpenFace, name: str, content: bytes) -> float:
    """It is read as a build would read it, in a folder of its own."""
    if not name.endswith((*IMAGE_SUFFIXES, ".pdf")):
        remedy = "use a PNG, JPEG, WebP, TIFF, SVG or PDF picture, or a TTF or OTF font"
        raise error(f"{quoted(name)} is neither a picture nor a font", remedy=remedy)
    with tempfile.TemporaryDirectory(prefix="cutsheet-") as folder:
        (path := Path(folder, name)).write_bytes(content)
        try:
            picture = PictureLibrary(Workspace(path.parent), opened.game.theme.all_fonts).load(path, Pos(path))
        except GameError as failure:
            problem = failure.problems[0]
            raise error(f"{name} was not added: {problem.message.replace(folder, '')}", remedy=problem.remedy) from None
        return picture.width / picture.height
