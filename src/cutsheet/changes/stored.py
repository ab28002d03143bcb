"""Earlier output, read back: a build beside its manifest, or a release as a zip or a folder."""

from __future__ import annotations

import os
import re
import zipfile
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import parse_manifest, read_manifest
from cutsheet.changes.prints import Print
from cutsheet.core.diagnostics import (
    GameError,
    Pos,
    Problem,
    error,
    format_list,
    quoted,
    readable_name,
    short_path,
    system_name,
)
from cutsheet.core.files import MAX_FILE_BYTES
from cutsheet.core.messages import language_tag
from cutsheet.core.output import recover, safe_name
from cutsheet.game.model import Game

RELEASE = "release"  # the folder of releases, in a game's output folder
UPDATE = "update-from-"  # starts the name of an update pack
MANIFESTS = "data/manifest-"


@dataclass(frozen=True, eq=False)
class Stored:
    """`content` is the whole of its manifest. `read` gives a file beside its sheets by name, or raises OSError."""

    inventory: Inventory
    content: Mapping[str, Any]
    read: Callable[[str], bytes]


class Released(NamedTuple):
    """A release's zip or folder."""

    path: Path
    version: str
    languages: tuple[str, ...]


class NotInLanguageError(GameError):
    """An earlier version exists, but not in the language that is wanted."""


def stored_build(manifest: Path) -> Stored:
    return Stored(*read_manifest(manifest), partial(_read_file, manifest.parent))


def language_code(game: Game) -> str:
    """The game's language, as the files of a release name it."""
    return language_tag(game.language or "en")


def release_manifest(game: Game) -> str:
    """The name, within a release, of the manifest for the game's language."""
    return f"{MANIFESTS}{language_code(game)}.json"


def release_stem(game: Game, version: str) -> str:
    """A game that was loaded in one language is released in that alone, under a name of its own."""
    language = f"-{language_code(game)}" if game.translation else ""
    return f"{safe_name(game.name, 'game')}-{safe_name(version, 'version')}{language}"


def bare_version(version: str) -> str:
    """`1.2` for `v1.2`."""
    return re.sub(r"^[vV](?=\d)", "", version)


def released_here(game: Game, folder: Path) -> list[Released]:
    """The zips of earlier releases in the game's output folder. One that cannot be read goes by its name."""
    recover(folder)
    start, found = f"{safe_name(game.name, 'game')}-", []
    for path in sorted((folder / RELEASE).glob("*.zip")):
        if (stem := readable_name(path.stem)).startswith(start) and f"-{UPDATE}" not in stem:
            zipped = released_at(path)
            found.append(zipped._replace(version=zipped.version or stem.removeprefix(start)))
    return found


def released_at(path: Path) -> Released:
    """What that zip or folder holds: no version and no language, if it is not a release that can be read."""
    with suppress(OSError, GameError, IndexError):
        names, read = _opened(path)
        version = parse_manifest(read(names[0]), path)[1].get("version", "")
        return Released(path, str(version), tuple(map(_language_of, names)))
    return Released(path, "", ())


def is_release(path: Path) -> bool:
    """A zip is taken to be one, so that a damaged one is named as such."""
    is_zip = os.path.isfile(path) and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path))  # noqa: PTH113
    return is_zip or (os.path.isdir(path) and any(path.glob(f"{MANIFESTS}*.json")))  # noqa: PTH112


def stored_release(path: Path, game: Game) -> Stored:
    """The release in that zip or folder, in the game's language."""
    remedy = "name the zip that `cutsheet release` wrote, or the folder that it unpacks to"
    try:
        names, read = _opened(path)
        if not names:
            raise error(f"{short_path(path)} is not a whole release: it has no {MANIFESTS}*.json", remedy=remedy)
        if (wanted := release_manifest(game)) not in names:
            had = format_list(map(_language_of, names))
            message = f"{short_path(path)} was released in {had}, and not in {language_code(game)}"
            raise NotInLanguageError(Problem(message, remedy="choose one of its languages with --language"))
        inventory, content = parse_manifest(read(wanted), path / wanted)
    except OSError as failure:
        raise error(f"cannot read {short_path(path)}: {failure.strerror or failure}", remedy=remedy) from None
    if content.get("game") != game.name and not {e.component for e in inventory.pieces} & game.components.keys():
        raise error(f"this is a release of {quoted(content.get('game'))}", Pos(path), f"name one of {game.name}")
    if isinstance(options := content.get("options"), dict) and options.get("layout") == "fronts":
        inventory = replace(inventory, prints=(Print({"layout": "fronts"}, inventory.looks),))
    return Stored(inventory, content, read)


def unzipped(path: Path) -> dict[str, bytes]:
    """Every file in a zip. Raises OSError."""
    return {name: _read_member(path, "", name) for name in _members(path) if not name.endswith("/")}


def _language_of(manifest: str) -> str:
    return manifest.removeprefix(MANIFESTS).removesuffix(".json")


def _opened(path: Path) -> tuple[list[str], Callable[[str], bytes]]:
    """The names of a release's manifests, and a way to read its files. One that was zipped again may have gained a
    folder round them."""
    if path.is_dir():
        names = [file.relative_to(path).as_posix() for file in sorted(path.glob(f"{MANIFESTS}*.json"))]
        return names, partial(_read_file, path)
    found = [name.partition(MANIFESTS) for name in sorted(_members(path), key=len) if MANIFESTS in name]
    top = found[0][0] if found else ""
    return sorted(MANIFESTS + rest for folder, _, rest in found if folder == top), partial(_read_member, path, top)


def _read_file(folder: Path, name: str) -> bytes:
    path = folder / system_name(name)
    if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
        raise FileNotFoundError(f"{name} is missing or too large")
    return path.read_bytes()


def _members(path: Path) -> list[str]:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise OSError("it is damaged, or not a zip") from None


def _read_member(path: Path, top: str, name: str) -> bytes:
    try:
        with zipfile.ZipFile(path) as archive:
            if archive.getinfo(top + name).file_size > MAX_FILE_BYTES:
                raise OSError(f"{name} is too large")
            return archive.read(top + name)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, ValueError, RuntimeError):
        raise OSError(f"{name} in it is damaged or encrypted") from None
