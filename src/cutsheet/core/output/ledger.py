"""The list of the files that Cutsheet put in a folder, by group, with their digests.

A group is a set of files that are replaced together, such as one export.
"""

import hashlib
import json
import os
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import error, short_path, system_name
from cutsheet.core.output.names import LEDGER, is_plain


class Ledger(NamedTuple):
    """What Cutsheet wrote in a folder."""

    groups: dict[str, dict[str, str]]  # by group, the SHA-256 of each file by its relative name
    source: str = ""  # the game that was built there, as a path from the folder

    @property
    def names(self) -> set[str]:
        return {name for names in self.groups.values() for name in names}

    def as_bytes(self) -> bytes:
        content = {"format": 1, "groups": {group: names for group, names in self.groups.items() if names}}
        content |= {"source": self.source} if self.source else {}
        return json.dumps(content, indent=1, sort_keys=True).encode() + b"\n"


def read_ledger(folder: Path) -> Ledger:
    """The list of files that Cutsheet wrote. A damaged list counts as empty, and entries that lead outside the folder
    are ignored."""
    try:
        content = json.loads((folder / LEDGER).read_bytes()) if digest_on_disk(folder, LEDGER) else {}
        if content.get("format", 1) > 1:
            raise error(
                f"a newer Cutsheet wrote {short_path(folder)}", remedy="upgrade Cutsheet, or delete that folder"
            )
        groups = content["groups"].items()
        plain = {group: {n: str(d) for n, d in names.items() if is_plain(n)} for group, names in groups}
        return Ledger(plain, str(content.get("source", "")))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return Ledger({})


def path_in(folder: Path, name: str) -> Path:
    return folder / system_name(name)


def folders_of(folder: Path, name: str) -> list[Path]:
    """The folders between `folder` and one of its files, innermost first."""
    return [folder / parent for parent in Path(system_name(name)).parents[:-1]]


def is_link(path: Path) -> bool:
    """True of Windows' junctions too."""
    return Path(os.path.realpath(path)) != Path(os.path.realpath(path.parent), path.name) and os.path.lexists(path)


def digest_on_disk(folder: Path, name: str) -> str | None:
    """None unless it is a plain file that is reached without a link."""
    path = path_in(folder, name)
    if not os.path.isfile(path) or path.is_symlink() or any(map(is_link, folders_of(folder, name))):  # noqa: PTH113
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
