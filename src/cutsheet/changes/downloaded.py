"""Sheets that were downloaded from the preview. They are the game's last build, until there is another."""

from __future__ import annotations

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from cutsheet.changes.manifest import write_manifest
from cutsheet.changes.printout import Printout
from cutsheet.changes.proofs import data_folder
from cutsheet.core.output import replace_file
from cutsheet.game.locate import game_name


def note_download(game: Path, printout: Printout) -> None:
    options = {"copies": printout.copies}
    replace_file(
        _note(game), write_manifest(game_name(game), printout.expected, options=options, **printout.sections())
    )


def last_download(game: Path) -> Path | None:
    """A file that reads as a build's manifest does."""
    return note if os.path.isfile(note := _note(game)) else None  # noqa: PTH113 - Path.is_file can raise


def forget_download(game: Path) -> None:
    with suppress(OSError):
        _note(game).unlink()


def _note(game: Path) -> Path:
    return data_folder() / "downloaded" / f"{hashlib.sha256(os.fsencode(game.resolve())).hexdigest()[:24]}.json"
