"""`cutsheet pull`: saves a game's online sheets as the files that it builds from."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from cutsheet.commands.prepare import GameLike, as_names
from cutsheet.game.linked import linked_files
from cutsheet.game.locate import locate
from cutsheet.game.model import Game
from cutsheet.tables.online.update import Pulled, pull_files


def pull(
    game: GameLike,
    *,
    only: Sequence[str] = (),
    allow_hosts: Sequence[str] = (),
    force: bool = False,
    timeout: float = 60.0,
    overrides: Mapping[str, object] | None = None,
    allow: Sequence[str | os.PathLike[str]] = (),
) -> tuple[Pulled, ...]:
    """Fetch each `data: {file, url}` of a game into its file, and tell which rows changed.

    `only` names components. Hosts other than Google Sheets must be in `allow_hosts`. A file that was edited here is
    overwritten only with `force`. `timeout` is in seconds for each file. `overrides` and `allow` are as for `load`.
    Raises `GameError` if any file fails, and then writes none.
    """
    if isinstance(game, Game):
        overrides, allow = {**game.overrides, **(overrides or {})}, [*game.workspace.allowed, *allow]
    path = game.path if isinstance(game, Game) else locate(game)
    files = linked_files(path, as_names(only), overrides, [Path(folder) for folder in allow])
    return pull_files(files, as_names(allow_hosts), force, timeout)
