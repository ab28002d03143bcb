"""Which files are a game's own, where its new files go, and what its other files call them."""

import itertools
import os
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from cutsheet.core.diagnostics import GameError, error, short_path
from cutsheet.core.files import BUNDLED, Workspace, workspace_above
from cutsheet.definition.theme import ThemeKeys, read_themes
from cutsheet.editor.store import own_path
from cutsheet.game.layers import layers_of
from cutsheet.game.locate import game_file, games_in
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


def builds_on_a_base(game: Game) -> bool:
    folders = {path.parent: path for path in game.workspace.files_read if not path.is_relative_to(BUNDLED)}
    return any(is_of_a_base(path, game) for path in folders.values())


def lent_sections(game: Game) -> dict[Path, frozenset[str]]:
    """The files that give it rules, tables, a theme or keywords, each with the sections that it would take if the file
    were a whole game."""
    settings, found = game.settings, defaultdict[Path, frozenset[str]](frozenset)
    for section, written in (("rules", settings.rules), ("tables", settings.tables)):
        for layer in layers_of(written):
            found[layer.pos.file] |= {section}
    for name in settings.theme:
        with suppress(GameError):  # reported with the game
            for theme in read_themes(name, settings.pos("theme"), game.workspace):
                found[theme.pos.file] |= {"theme", *ThemeKeys.keys}
    for entry in itertools.chain(*game.theme.written_keywords.values()):
        found[entry.pos.file] |= {"theme", "keywords"}
    return found


def is_layer_of_a_base(path: Path, game: Game) -> bool:
    """Such a file is never copied, as the game would then no longer follow its base."""
    return is_of_a_base(path, game) and (path == game_file(path.parent) or path in lent_sections(game))


def games_beside(path: Path, root: Path) -> list[Path]:
    """The other games of its workspace. If it has none, those in the next folders that name it or that it names."""
    if workspace_above(root) == root:
        found = list(games_in(root).values())
    else:
        found = []
        with suppress(OSError):
            files = filter(None, map(game_file, sorted(root.parent.iterdir()))) if game_file(root) else ()
            found = [file for file in files if _names_folder(file, root) or _names_folder(path, file.parent)]
    return [file for file in found if os.path.realpath(file) != os.path.realpath(own_path(path, root))]


def _names_folder(file: Path, folder: Path) -> bool:
    with suppress(GameError):
        return f"../{folder.name}/" in Workspace(file.parent).read_text(file).replace("\\", "/")
    return False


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
