"""Where the copy of a shared file goes, and how it goes on naming the same files."""

from contextlib import suppress
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos, Report
from cutsheet.editor.homes import home_of, is_of_a_base, name_for, numbered
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.sharing import is_read_only, real_path
from cutsheet.editor.splice.yaml_syntax import Steps
from cutsheet.game.locate import is_yaml

_NAMING_FILES = ("image", "font", "mask", "use")


def folder_for_copy(opened: OpenFace, original: Path) -> Path:
    """Beside the original, where the names in it mean the same files, unless nothing may be put there."""
    would_be_a_game = original.parent.name == "components" and is_yaml(original)
    return home_of(opened.game) if would_be_a_game or is_read_only(original, opened.game) else original.parent


def free_path(opened: OpenFace, wanted: Path, *naming: Path) -> Path:
    """A path like `wanted`, which hides no template and is hidden by none, for itself or for the files `naming` it."""

    def is_taken(path: Path) -> bool:
        for beside in (path, *naming) if is_yaml(path) else ():
            with suppress(GameError):
                return bool(opened.game.templates.template(path.stem, Pos(beside), Report()))
        return real_path(path, opened.root).exists() or path in opened.draft.contents

    return next(path for path in numbered(wanted) if not is_taken(path))


def keep_file_names(opened: OpenFace, original: Path, copy: Path, top: Steps = ()) -> None:
    """For what was copied from a base game to `top`, and names that game's files. It may reload `opened`."""
    file, names = opened.files.yaml(copy), {}
    for steps, value in file.at(()).walk():
        if value.kind == "scalar" and steps[: len(top)] == top and steps and steps[-1] in _NAMING_FILES:
            suffix = ".yaml" if steps[-1] == "use" and not is_yaml(Path(value.text)) else ""
            with suppress(GameError):  # such as a formula, or the name of a font
                if is_of_a_base(path := opened.game.workspace.find(value.text + suffix, Pos(original)), opened.game):
                    names[steps] = name_for(path, [copy.parent], opened.root).removesuffix(suffix)
    for steps, name in names.items():
        file.set(steps, name)
    if names:
        opened.reload()
