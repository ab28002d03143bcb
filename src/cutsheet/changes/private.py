"""What a release leaves out, kept on the computer that made it, so that `diff` can give ids and causes.

Losing it loses only those.
"""

from __future__ import annotations

import hashlib
from contextlib import suppress
from pathlib import Path

from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import read_manifest, write_manifest
from cutsheet.changes.proofs import data_folder
from cutsheet.core.diagnostics import GameError
from cutsheet.core.output import replace_file


def keep_private(game: str, version: str, released: Inventory, own: Inventory) -> None:
    with suppress(GameError):
        replace_file(_path(game, version, released), write_manifest(game, own))


def read_private(game: str, version: str, released: Inventory) -> Inventory | None:
    with suppress(GameError):
        return read_manifest(_path(game, version, released))[0]
    return None


def _path(game: str, version: str, inventory: Inventory) -> Path:
    name = hashlib.sha256(ascii((game, version, inventory.stamp)).encode()).hexdigest()[:24]
    return data_folder() / "releases" / f"{name}.json"
