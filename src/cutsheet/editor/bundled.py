"""What comes with Cutsheet is never written. Its first edit makes a copy in the workspace, and changes that."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from pathlib import Path

from cutsheet.changes.record import RECORD, record_path
from cutsheet.core.diagnostics import error, short_path
from cutsheet.core.files import BUNDLED, workspace_above
from cutsheet.editor.store import Rewrite, read_file
from cutsheet.game.locate import game_name


def working_root() -> Path:
    """The workspace that the working folder is in, or would be."""
    return (workspace_above(Path.cwd()) or Path.cwd()).resolve()


def root_of(game: Path) -> Path:
    """The workspace in which a game's edits are written."""
    folder = game if game.is_dir() else game.parent
    root = (workspace_above(folder) or folder).resolve()
    return working_root() if root == BUNDLED else root


def own_path(path: Path, root: Path) -> Path:
    """Where a bundled file has its copy. Any other file is its own."""
    real = path.resolve()
    is_bundled = any(real.is_relative_to(BUNDLED / folder) for folder in ("components", "templates", "art"))
    return root / real.relative_to(BUNDLED) if is_bundled else path


def with_copies(
    files: Mapping[Path, Rewrite], leading: Collection[Path], game: Path, root: Path
) -> dict[Path, Rewrite]:
    """The same edit, made to copies. A template finds its partials beside itself first, so those `leading` to the
    edited one are copied too. A bundled game is copied whole."""
    name, needed = game_name(game), set(leading) if any(own_path(path, root) != path for path in files) else set()
    rewrites = {}
    if files and (copy := own_path(game, root)) != game:
        folders = (game.parent, BUNDLED / "templates" / name, BUNDLED / "art" / name)
        needed |= {path for folder in folders for path in folder.rglob("*") if path.is_file() and path.name[0] != "."}
        if (record := read_file(record_path(game))) is not None:
            rewrites[copy.with_name(RECORD)] = Rewrite(None, record)
    for path in needed - files.keys():
        if not (copy := own_path(path, root)).exists():
            rewrites[copy] = Rewrite(None, read_file(path))
    for path, file in files.items():
        if (copy := own_path(path, root)) == path:
            rewrites[path] = file
        elif (there := read_file(copy)) in (None, file.before):
            rewrites[copy] = Rewrite(there, file.after)
        else:
            message = f"this piece uses the built-in {path.name}, and you have another in {short_path(copy)}"
            raise error(message, remedy="give yours another name, or copy the templates that lead to it beside it")
    return rewrites
