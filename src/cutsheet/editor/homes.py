"""Where a game's new files go, and what its other files call them."""

import itertools
import os
from collections.abc import Collection, Iterator
from pathlib import Path

from cutsheet.core.diagnostics import error, short_path
from cutsheet.core.files import BUNDLED
from cutsheet.game.locate import game_file
from cutsheet.game.model import Game


def home_of(game: Game) -> Path:
    """The folder that is the game's alone. Single files in `components/` are each a game, so one gets a new folder."""
    folder = game.path if game.path.is_dir() else game.path.parent
    return folder / game.name if folder.name == "components" else folder


def is_own_file(path: Path, game: Game) -> bool:
    return path.parent == game.path.parent or path.is_relative_to(home_of(game))


def is_outside(path: Path, game: Game) -> bool:
    """Whether the game only borrows it from beyond its workspace, where the editor writes nothing."""
    real = Path(os.path.realpath(path))
    return not (is_own_file(path, game) or real.is_relative_to(game.workspace.root) or path.is_relative_to(BUNDLED))


def is_of_a_base(path: Path, game: Game) -> bool:
    """Whether it belongs to another game, which this one builds on."""
    folders = (folder for folder in path.parents if not game.path.is_relative_to(folder))
    return not is_own_file(path, game) and (is_outside(path, game) or any(map(game_file, folders)))


def numbered(wanted: Path) -> Iterator[Path]:
    yield wanted
    yield from (wanted.with_stem(f"{wanted.stem}-{number}") for number in itertools.count(2))


def name_for(path: Path, folders: Collection[Path], root: Path) -> str:
    """The shortest name that means this file, which may be yet to write, in a file in any of the folders."""
    libraries = [top / name for top in (root, BUNDLED) for name in ("templates", "art")]
    wanted = os.path.realpath(path)

    def means_it(name: str, folder: Path) -> bool:
        places = (os.path.realpath(os.path.normpath(each / name)) for each in (folder, *libraries))
        return next((place for place in places if place == wanted or os.path.lexists(place)), None) == wanted

    starts = (start for start in (*folders, *libraries) if start.anchor == path.anchor)
    names = {Path(os.path.relpath(path, start)).as_posix() for start in starts}
    for name in sorted(names, key=lambda name: (name.count(".."), len(name), name)):
        if all(means_it(name, folder) for folder in folders):
            return name
    raise error(f"the game's files have no way to name {short_path(path)}", remedy="keep them in one folder")
