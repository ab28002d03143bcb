"""From what a user typed as GAME to a path."""

import os
import re
from contextlib import suppress
from pathlib import Path

from cutsheet.core.diagnostics import GameError, error, quoted, readable_name, suggest
from cutsheet.core.files import BUNDLED, FOLDER_ANSWERS, Workspace, workspace_above
from cutsheet.core.output.names import folded

_GAME_FILES = ("game.yaml", "game.yml")
_FROM = re.compile(r"^from *:.*", re.MULTILINE)


def game_file(folder: Path) -> Path | None:
    return next((folder / name for name in _GAME_FILES if os.path.isfile(folder / name)), None)  # noqa: PTH113


def games_in(workspace: Path | None) -> dict[str, Path]:
    """The games under a workspace's `components/`, by name."""
    games = {}
    for entry in sorted((workspace / "components").iterdir()) if workspace else ():
        if file := game_file(entry):
            games[entry.name] = file
        elif entry.suffix in (".yaml", ".yml") and not entry.name.startswith("."):
            game = _answered_by(entry)
            games[game.stem] = game
    return games


def workspace_games() -> dict[str, Path]:
    """The games of the workspace that the working folder is in, or the one game that the folder is."""
    here = Path.cwd()
    games = games_in(workspace_above(here))
    return games or ({here.name: file} if (file := game_file(here)) else {})


def bundled_games() -> dict[str, Path]:
    return games_in(BUNDLED)


def default_games() -> list[Path]:
    return list((workspace_games() or bundled_games()).values())


def locate(game: str | os.PathLike[str]) -> Path:
    """A game's YAML file, or the spreadsheet or folder of images that stands for one."""
    path, named = Path(os.path.abspath(game)), bundled_games() | workspace_games()  # noqa: PTH100 - keeps links
    if file := game_file(path):
        return file
    if os.path.isfile(path):  # noqa: PTH113
        return _answered_by(path)
    if str(game) in named:
        return named[str(game)]
    if not os.path.isdir(path):  # noqa: PTH112
        hint = suggest(str(game), named, "games")
        raise error(f"there is no game, file or folder called {quoted(game, 120)}", remedy=hint)
    inside = games_in(path) if workspace_above(path) == path else {}
    if len(inside) > 1:
        raise error(
            f"{quoted(game, 120)} holds several games", remedy=f"name one: {', '.join(map(str, inside.values()))}"
        )
    return next(iter(inside.values()), path)


def answers_file(source: Path) -> Path:
    """Where the answers about a spreadsheet, a PDF or a folder are saved. A folder holds its own, to move with it."""
    return source / FOLDER_ANSWERS if source.is_dir() else source.with_name(f"{source.name}.yaml")


def names_source(file: Path, source: Path) -> bool:
    """Whether the file's `from` names that source. Only that line is read, so a mistake elsewhere is still told."""
    if not os.path.isfile(file):  # noqa: PTH113
        return False
    from cutsheet.definition.yamltree import Map, Scalar, parse_yaml

    try:
        line = _FROM.search(Workspace(file.parent).read_text(file))
        tree = parse_yaml(line[0] if line else "", file)
    except GameError:
        return False
    name = tree.entries.get("from") if isinstance(tree, Map) else None
    wanted = "." if source.is_dir() else readable_name(source.name)
    return isinstance(name, Scalar) and folded(name.text.removeprefix("./") or ".") == folded(wanted)


def _answered_by(file: Path) -> Path:
    """A file of answers is the same game as its source, with the same name and print record."""
    source = file.parent if file.name == FOLDER_ANSWERS else file.with_suffix("")
    return (
        source
        if is_yaml(file) and source.exists() and answers_file(source) == file and names_source(file, source)
        else file
    )


def grown_from(source: Path) -> Path:
    """The game.yaml beside a spreadsheet, a PDF or a folder, if it has taken that in. Else the source itself."""
    if not is_yaml(source) and (file := game_file(source.parent)):
        with suppress(GameError):
            if re.search(rf"(?<![\w-]){re.escape(source.name)}(?![\w-])", Workspace(file.parent).read_text(file)):
                return file
    return source


def game_name(path: Path) -> str:
    """A game is named for its folder, or for its file if that is not `game.yaml`."""
    if path.name in _GAME_FILES:
        return path.parent.name or "game"
    return (path.name if path.is_dir() else path.stem) or "game"


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml") and not path.is_dir()
