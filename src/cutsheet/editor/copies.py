"""Where the copy of a shared file goes, and how it goes on naming the same files."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, Report
from cutsheet.core.grouping import group_by
from cutsheet.definition.values import as_text
from cutsheet.editor.edits.formulas import as_expression, binding_in, is_formula
from cutsheet.editor.homes import builds_on_a_base, home_of, is_own_file, name_for, numbered
from cutsheet.editor.layers import side_names
from cutsheet.editor.lone_piece import LonePiece
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_files import TABLE_TEXTS
from cutsheet.editor.rows import rows_from, source_of_rows
from cutsheet.editor.sharing import is_built_in, is_read_only, real_path
from cutsheet.editor.splice.yaml_syntax import Steps
from cutsheet.game.locate import is_yaml
from cutsheet.game.model import Game
from cutsheet.layout.face_cache import LayoutCache
from cutsheet.pictures.names import names_picture, split_name
from cutsheet.tables.data import Row

_NAMING_TEMPLATES = ("use", "front", "back", "side", "top", "cover")
_NAMING_FILES = ("image", "font", "mask", "data", "file", "source", *_NAMING_TEMPLATES)
_LINKED = re.compile(r"(?<=\]\()[^()\s]+")  # in Markdown


def folder_for_copy(opened: OpenFace, original: Path) -> Path:
    """Beside the original, where the names in it mean the same files, unless nothing may be put there. An expansion
    keeps its copies in its own folder, and `keep_file_names` mends the names in them."""
    game = opened.game
    would_be_a_game = original.parent.name == "components" and is_yaml(original)
    is_borrowed = not is_own_file(original, game) and builds_on_a_base(game)
    return home_of(game) if would_be_a_game or is_borrowed or is_read_only(original, game) else original.parent


def add_copy(opened: OpenFace, original: Path, copy: Path) -> None:
    """Call once the game's YAML names the `copy`. The names in it go on meaning the same files. It reloads `opened`."""

    def led(name: str) -> str:
        path = _moved(opened, name.strip(), original, copy) if Path(name.strip()).suffix[1:].isalnum() else None
        return _name_in(opened, copy, path, name.strip()) if path else name

    before = opened.game
    opened.files.copy(original, copy)
    opened.reload()
    if is_yaml(copy):
        keep_file_names(opened, before, original, copy)
    elif original.parent != copy.parent:
        if copy.suffix.lower() in TABLE_TEXTS:
            file = opened.files.csv(copy)
            for row in list(file.by_line().values()):
                for column, text in enumerate(list(row.values)):
                    if (name := led(text)) != text:
                        file.set(row.mark, column, name)
        else:
            opened.files.replace(copy, _LINKED.sub(lambda link: led(link[0]), opened.files.text(copy)))
        opened.reload()


def free_path(opened: OpenFace, wanted: Path, *naming: Path) -> Path:
    """A path like `wanted`, which hides no template and is hidden by none, for itself or for the files `naming` it."""

    def is_taken(path: Path) -> bool:
        for beside in (path, *naming) if is_yaml(path) else ():
            with suppress(GameError):
                return bool(opened.game.templates.template(path.stem, Pos(beside), Report()))
        return real_path(path, opened.root).exists() or path in opened.draft.contents

    return next(path for path in numbered(wanted) if not is_taken(path))


def keep_file_names(
    opened: OpenFace, before: Game, original: Path, copy: Path, top: Steps = (), user: str = ""
) -> None:
    """For what was copied into an expansion's folder, to `top` of the `copy`.
    `before` is the game without the
    copy, and `user` the component that draws it, if only one does. It may reload `opened`."""
    if original.parent == copy.parent or is_built_in(original, before) or not builds_on_a_base(before):
        return
    file, names, formulas = opened.files.yaml(copy), {}, {}
    for steps, value in file.at(()).walk():
        if value.kind == "scalar" and steps[: len(top)] == top and steps and steps[-1] in _NAMING_FILES:
            suffix = suffix_for(steps[-1], value.text)
            if is_formula(value.text):
                formulas[steps] = value.text
            elif path := _moved(opened, value.text + suffix, original, copy):
                names[steps] = _name_in(opened, copy, path, value.text).removesuffix(suffix)
    chosen = list(_chosen_files(opened, before, original, copy, user)) if formulas else []
    way = Path(os.path.relpath(original.parent, copy.parent)).as_posix() + "/"
    in_cells = _lead_cells(opened, [each for each in chosen if each.formula in formulas.values()], way)
    by_formula = group_by(chosen, lambda each: each.formula)
    for steps, text in formulas.items():
        if new := _leading_formula(text, by_formula.get(text, []), in_cells, way):
            names[steps] = new
    for steps, name in names.items():
        opened.files.yaml(copy).set(steps, name)
    if names:
        opened.reload()


def suffix_for(key: object, name: str) -> str:
    """What a template's name leaves out."""
    return ".yaml" if key in _NAMING_TEMPLATES and not is_yaml(Path(name)) and not names_picture(name) else ""


def _moved(opened: OpenFace, name: str, original: Path, copy: Path) -> Path | None:
    """The file that a name means in the original, if it would not mean that in the copy."""
    path = _found(opened, name, Pos(original))
    return path if path and path != _found(opened, name, Pos(copy)) else None


def _name_in(opened: OpenFace, copy: Path, path: Path, was: str) -> str:
    """It keeps what followed the file's name, such as the page of a PDF."""
    return name_for(path, [copy.parent], opened.root) + was[len(split_name(was)[0]) :]


def _found(opened: OpenFace, name: str, *places: Pos) -> Path | None:
    """None for the name of a font."""
    with suppress(GameError):
        return opened.game.workspace.find(split_name(name)[0], *places)
    return None


class _ChosenFile(NamedTuple):
    """The name that a formula gives for a row. It `is_lost` if it was found beside the original alone."""

    formula: str
    component: str
    row: Row
    name: str
    is_lost: bool


def _chosen_files(opened: OpenFace, game: Game, original: Path, copy: Path, user: str) -> Iterator[_ChosenFile]:
    cache = LayoutCache()
    for component in (each for name, each in game.components.items() if user in ("", name) and side_names(each)):
        for row in component.rows:
            (layout := LonePiece(game, cache)).lay_out(component, row)
            boxes = (box for side in side_names(component) for box in layout.side(component.name, side)[0].boxes)
            for (origin, *_), key in product(boxes, _NAMING_FILES):
                setting, name = origin.settings.get(key), as_text(origin.values.get(key, "")).strip()
                if setting and not setting.fixed and setting.pos.file == original:
                    was, now = (
                        _found(opened, name + suffix_for(key, name), row.pos, Pos(at)) for at in (original, copy)
                    )
                    is_lost = was is not None and was != now
                    yield _ChosenFile(opened.files.spelling(setting.source), component.name, row, name, is_lost)


def _lead_cells(opened: OpenFace, chosen: Sequence[_ChosenFile], way: str) -> set[int]:
    """Where a lost name is a cell of the game's own, the cell gets the `way` to it. Gives the `id` of each of those."""
    cells = defaultdict[tuple[str, str], list[_ChosenFile]](list)
    for each in chosen:
        binding = binding_in(each.formula) if each.is_lost and is_own_file(each.row.pos.file, opened.game) else None
        if binding and each.row.cells.get(binding.column) == each.name:
            cells[each.component, binding.column].append(each)
    done: set[int] = set()
    for (component, column), lost in cells.items():
        rows, names = rows_from(source_of_rows(opened.game, component, opened.files)), {each.name for each in lost}
        if rows.can_set(column):
            texts = {row: rows.get(row, column).strip() for row in rows.ids}
            rows.set_cells({(row, column): way + text for row, text in texts.items() if text in names})
            opened.reload()
            names.intersection_update(texts.values())
            done.update(id(each) for each in lost if each.name in names)
    return done


def _leading_formula(text: str, chosen: Sequence[_ChosenFile], in_cells: Collection[int], way: str) -> str:
    """One that puts the `way` before the names that are still lost, or nothing if there are none."""
    if not (lost := [each for each in chosen if each.is_lost and id(each) not in in_cells]):
        return ""
    if len(lost) == len(chosen) and not text.startswith("$"):
        return way + text
    name = f"({as_expression(text, lost[0].row.cells)})"
    return f"${{{way!r} ~ {name} if {name} in {sorted({each.name for each in lost})!r} else {name}}}"
