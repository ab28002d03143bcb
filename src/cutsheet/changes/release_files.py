"""The files of releases: their names, how they are read back, and the part of each that stays on this computer."""

import os
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from cutsheet.changes.hashing import short_digest
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import Manifest, file_in, parse_manifest, read_manifest, write_manifest
from cutsheet.core.diagnostics import GameError, Pos, Problem, error, format_list, quoted, readable_name, short_path
from cutsheet.core.files import MAX_FILE_BYTES, user_folder
from cutsheet.core.messages import language_tag
from cutsheet.core.output import recover, replace_file, safe_name
from cutsheet.game.model import Game

RELEASE = "release"  # the folder of releases, in a game's output folder
UPDATE = "update-from-"  # starts the name of an update pack
MANIFESTS = "data/manifest-"


class NotInLanguageError(GameError):
    """An earlier version exists, but not in the language that is wanted."""

    languages: Sequence[str] = ()  # those that it has


def language_code(game: Game) -> str:
    """The game's language, as the files of a release name it."""
    return language_tag(game.language or "en")


def release_stem(game: Game, version: str) -> str:
    """A game that was loaded in one language is released in that alone, under a name of its own."""
    language = f"-{language_code(game)}" if game.translation else ""
    return f"{safe_name(game.name, 'game')}-{safe_name(version, 'version')}{language}"


def bare_version(version: str) -> str:
    """`1.2` for `v1.2`."""
    return re.sub(r"^[vV](?=\d)", "", version)


class StoredRelease:
    """A release's zip or folder. One that cannot be read has no languages, and only the version in its name."""

    def __init__(self, path: Path, named_version: str = "") -> None:
        self.path, self._named_version = path, named_version

    @cached_property
    def version(self) -> str:
        stated = self.content(self.languages[0]).get("version", "") if self.languages else ""
        return str(stated) or self._named_version

    @property
    def languages(self) -> list[str]:
        try:
            return _languages(self._listing[1])
        except OSError:
            return []

    def content(self, language: str) -> Mapping[str, Any]:
        """That of the language's manifest. It is empty if that cannot be read."""
        with suppress(OSError, GameError):
            return self._manifest(language).content
        return {}

    def manifest(self, game: Game) -> Manifest:
        """In the game's language. Raises GameError if this is no release of that game in that language."""
        name = short_path(self.path)
        remedy = "name the zip that `cutsheet release` wrote, or the folder that it unpacks to"
        try:
            if not (languages := _languages(self._listing[1])):
                raise error(f"{name} is not a whole release: it has no {MANIFESTS}*.json", remedy=remedy)
            if language_code(game) not in languages:
                message = f"{name} was released in {format_list(languages)}, and not in {language_code(game)}"
                lack = NotInLanguageError(Problem(message, remedy="choose one of its languages with --language"))
                lack.languages = list(languages)
                raise lack
            manifest = self._manifest(language_code(game))
        except OSError as failure:
            raise error(f"cannot read {name}: {failure.strerror or failure}", remedy=remedy) from None
        title, components = manifest.content.get("game"), {entry.component for entry in manifest.inventory.pieces}
        if title != game.name and components.isdisjoint(game.components):
            raise error(f"this is a release of {quoted(title)}", Pos(self.path), f"name one of {game.name}")
        return manifest

    def _manifest(self, language: str) -> Manifest:
        name = f"{MANIFESTS}{language}.json"
        return parse_manifest(self._read(name), self.path / name, self._read, self._listing[1])

    @cached_property
    def _listing(self) -> tuple[str, list[str]]:
        """Any folder that it gained by being zipped again, and the names within that. Raises OSError."""
        if self.path.is_dir():
            return "", [file.relative_to(self.path).as_posix() for file in self.path.glob("*/*")]
        with _opened(self.path) as archive:
            members = archive.namelist()
        top = min((name for name in members if MANIFESTS in name), key=len, default="").partition(MANIFESTS)[0]
        return top, [name.removeprefix(top) for name in members if name.startswith(top)]

    def _read(self, name: str) -> bytes:
        return file_in(self.path, name) if self.path.is_dir() else _read_member(self.path, name, self._listing[0])


def released_here(game: Game, folder: Path) -> list[StoredRelease]:
    """The zips of earlier releases in the game's output folder."""
    recover(folder)
    start, found = f"{safe_name(game.name, 'game')}-", []
    for path in sorted((folder / RELEASE).glob("*.zip")):
        if (stem := readable_name(path.stem)).startswith(start) and f"-{UPDATE}" not in stem:
            found.append(StoredRelease(path, stem.removeprefix(start)))
    return found


def is_release(path: Path) -> bool:
    """A zip is taken to be one, so that a damaged one is named as such."""
    is_zip = os.path.isfile(path) and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path))  # noqa: PTH113
    return is_zip or (os.path.isdir(path) and any(path.glob(f"{MANIFESTS}*.json")))  # noqa: PTH112


def unzipped(path: Path) -> dict[str, bytes]:
    """Every file in a zip. Raises OSError."""
    with _opened(path) as archive:
        return {name: _read_member(path, name) for name in archive.namelist() if not name.endswith("/")}


def keep_private(game: str, version: str, released: Inventory, own: Inventory) -> None:
    """What a release leaves out, so that `diff` can give ids and causes. Losing it loses only those."""
    with suppress(GameError):
        replace_file(_private_path(game, version, released), write_manifest(game, own))


def read_private(game: str, released: Manifest) -> Inventory | None:
    with suppress(GameError):
        return read_manifest(_private_path(game, released.version, released.inventory)).inventory
    return None


def _private_path(game: str, version: str, released: Inventory) -> Path:
    return user_folder("data") / "releases" / f"{short_digest(ascii((game, version, released.stamp)), 24)}.json"


def _languages(files: list[str]) -> list[str]:
    manifests = sorted(name for name in files if name.startswith(MANIFESTS) and name.endswith(".json"))
    return [name.removeprefix(MANIFESTS).removesuffix(".json") for name in manifests]


@contextmanager
def _opened(path: Path, member: str = "") -> Iterator[zipfile.ZipFile]:
    """A zip, in order to list it or to read that `member`. Whatever is wrong with it raises OSError."""
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, ValueError, RuntimeError):
        raise OSError(f"{member} in it is damaged or encrypted" if member else "it is damaged, or not a zip") from None


def _read_member(path: Path, name: str, top: str = "") -> bytes:
    with _opened(path, name) as archive:
        if archive.getinfo(top + name).file_size > MAX_FILE_BYTES:
            raise OSError(f"{name} is too large")
        return archive.read(top + name)
