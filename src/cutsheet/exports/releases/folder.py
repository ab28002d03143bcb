"""A game's folder of releases: the names of their files, and their zips.

A version that is there never changes or vanishes unasked: players may have it.
"""

import os
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pypdfium2

from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import Manifest
from cutsheet.changes.print_run import pad_files, rulebook_files
from cutsheet.changes.release_files import (
    MANIFESTS,
    RELEASE,
    UPDATE,
    StoredRelease,
    bare_version,
    language_code,
    release_stem,
    released_here,
    unzipped,
)
from cutsheet.changes.snapshot import Snapshot
from cutsheet.core import pdfium
from cutsheet.core.diagnostics import (
    GameError,
    Report,
    error,
    format_list,
    quoted,
    readable_name,
    short_path,
    system_name,
)
from cutsheet.core.output import digest_of, publish, read_ledger, recover, safe_name
from cutsheet.core.output.archive import zipped
from cutsheet.core.version import __version__
from cutsheet.game.kinds.rulebook import RULEBOOK
from cutsheet.game.model import Game
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.paper import Paper

_RAISE_OR_REPLACE = "raise `version` under `release`, or pass --version. If nobody has the earlier one, pass --replace"
_MAKER = re.compile(r"Cutsheet \d[\w.]*")  # in the label of each sheet


class UpdateLink(NamedTuple):
    """The earlier version that there is an update pack for, and the file that a player who has it should open."""

    since: str
    file: str


class ReleaseNames:
    """Those of one language. An update pack has the same, within its own folder, but its sheets say `update`."""

    def __init__(self, game: Game, with_language: bool, is_update: bool = False) -> None:
        self.game, self._game_name = game, safe_name(game.name, "game")
        self._language = language_code(game) if with_language else ""
        self._update = "update" if is_update else ""

    def stem(self, paper: Paper, ink: str) -> str:
        return self._name(self._game_name, self._update, paper.name, _ink(ink))

    def guide(self, paper: Paper, ink: str) -> str:
        return f"guides/{self._name(self._update, 'guide', paper.name, _ink(ink))}.pdf"

    def rulebooks(self, paper: Paper, ink: str) -> dict[str, str]:
        """By component. A book with a page size of its own is the same for every paper."""
        names = {}
        for book, file in rulebook_files(self.game).items():
            size = "" if RULEBOOK.settings(self.game.components[book]).size else paper.name
            names[book] = f"rules/{self._name(self._game_name, file.removesuffix('.pdf'), size, _ink(ink))}.pdf"
        return names

    def pads(self, options: PrintOptions) -> dict[str, str]:
        """By component."""
        ending = options.paper.name, _ink(options.ink)
        return {
            pad: f"{self._name(self._game_name, self._update, file.removesuffix('.pdf'), *ending)}.pdf"
            for pad, file in pad_files(self.game, options, False).items()
        }

    def page(self, stem: str, suffix: str = "pdf") -> str:
        """Of a file that serves every paper and ink."""
        return f"{self._name(stem)}.{suffix}"

    def _name(self, *words: str) -> str:
        return "-".join(filter(None, (*words, self._language)))


def update_folder(since: str) -> str:
    return f"{UPDATE}{safe_name(since, 'earlier')}"


def _in_sequence(version: str) -> list[tuple[int, int, str]]:
    """1.10 follows 1.9, and 1.0 follows 1.0-beta."""
    words = re.findall(r"[0-9]{1,18}|[a-z]+", bare_version(version).lower())
    return [*((2, int(word), "") if word.isdigit() else (0, 0, word) for word in words), (1, 0, "")]


def _ink(ink: str) -> str:
    return "low-ink" if ink == "low" else ""


def _in_order(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """A player sees the file to start with first, and the folders last."""
    names = sorted(files, key=lambda name: (name.count("/"), not name.startswith("start-here"), name))
    return {name: files[name] for name in names}


class PostedZip:
    """A zip in an output `folder`, which a release is about to write. It has no `files` if there is none, or if
    it is to be replaced."""

    def __init__(self, folder: Path, stem: str, version: str, replace: bool) -> None:
        self.name = f"{RELEASE}/{stem}.zip"
        path = folder / system_name(self.name)
        self.path, self.stored, self._version = path, StoredRelease(path), version
        self.files: Mapping[str, bytes] = {}
        if not os.path.lexists(path):
            return
        if (other := self.stored.version) and other != version:
            message = f"{short_path(path)} holds version {other}, and version {version} would have the same file name"
            raise error(message, remedy="choose another version, or move that zip away")
        try:
            self.files = {} if replace else unzipped(path)
        except OSError as failure:
            message = f"{short_path(path)} is there already, and cannot be read: {failure.strerror or failure}"
            raise error(message, remedy="put your own copy of it back, or pass --replace") from None
        if not (self.files or replace):
            raise error(f"{short_path(path)} is there already, and is empty", remedy="pass --replace")

    @property
    def is_from_another_cutsheet(self) -> bool:
        makers = (self.stored.content(language).get("cutsheet") for language in self.stored.languages)
        return bool(self.files) and any(maker != __version__ for maker in makers)

    def check_same(self, files: Mapping[str, bytes], by_words: bool) -> None:
        """Raises GameError if the zip has other content. An update pack within it is no part of that.

        Another version of Cutsheet writes other bytes for the same game, so its zips are compared `by_words`.
        """
        if not self.files:
            return
        had = {name: content for name, content in self.files.items() if not name.startswith(UPDATE)}
        new = {name: content for name, content in files.items() if not name.startswith(UPDATE)}
        differing = sorted(had.keys() ^ new.keys())
        how = "this one would gain or lose"
        if not differing:
            differing, how = [name for name in new if had[name] != new[name]], "this one differs in"
            if by_words:
                differing = [name for name in differing if not _has_same_words(name, had[name], new[name])]
        if not differing:
            return
        shown = differing if len(differing) <= 4 else [*differing[:3], f"{len(differing) - 3:,} more files"]
        remedy = _RAISE_OR_REPLACE
        if any(name.startswith(MANIFESTS) for name in new.keys() - had.keys()):
            remedy = f"release the new language alone, with --language; or {remedy}"
        message = f"version {self._version} is released already, in {short_path(self.path)}"
        raise error(f"{message}, and {how} {format_list(shown)}", remedy=remedy)


def _has_same_words(name: str, first: bytes, second: bytes) -> bool:
    """A guide's words are Cutsheet's own, and a store picture has none. Pieces are compared by their hashes."""
    if not name.endswith(".pdf") or name.startswith("guides/"):
        return True
    return _words(first) == _words(second)


def _words(pdf: bytes) -> list[str] | None:
    with suppress(pypdfium2.PdfiumError), pdfium.opened(pdf) as document:
        text = " ".join(page.get_textpage().get_text_range() for page in document)
        return sorted(_MAKER.sub("", text).split())
    return None


class ReleaseFolder:
    """Takes one `version` of a game, whose output folder is `folder`. `zips` are the whole release and then, once it
    is written, any update pack."""

    def __init__(self, game: Game, version: str, folder: Path, replace: bool, report: Report) -> None:
        recover(folder)
        self.version, self.folder = version, folder
        self._stem, self._replace, self._report = release_stem(game, version), replace, report
        self._whole = PostedZip(folder, self._stem, version, replace)
        self._replaces_pieces = False
        self.zips = [self._whole]

    def check_pieces(self, now: Snapshot, public: Inventory, compared_with: Path | None) -> None:
        """Raises GameError if this version is known to have other pieces or rules in this language.

        Without a zip of its own, it may be known from another language's zip, from its unpacked files, or from the
        release that it is `compared_with`. `public` is the game as its manifest will have it.
        """
        differs = partial(self._differs, now.game, {now.inventory.stamp, public.stamp})
        own = self._whole.path
        others = [other for other in released_here(now.game, self.folder) if other.path != own]
        if self._replace:
            self._replaces_pieces |= differs(self._whole.stored)
            for stale in filter(differs, others):
                remedy = "release that one again with --replace too, or delete it"
                self._report.warn(f"{short_path(stale.path)} still holds the earlier {self.version}", remedy=remedy)
            return
        known = [self._whole.stored] if self._whole.files else [*others, StoredRelease(own.parent)]
        if compared_with:
            known.append(StoredRelease(compared_with))
        if other := next(filter(differs, known), None):
            message = f"version {other.version} is released already, in {short_path(other.path)}"
            raise error(f"{message}, and {_what_changed(other, now)} since", remedy=_RAISE_OR_REPLACE)

    def posted_manifest(self, game: Game) -> Manifest | None:
        """That of a zip of this version which stays."""
        with suppress(GameError):
            return self._whole.stored.manifest(game) if self._whole.files else None
        return None

    def latest_manifest(self, game: Game) -> Manifest | None:
        """That of the latest version up to this one that is here, zipped or unpacked, and is not being replaced."""
        own = _in_sequence(self.version)
        for other in sorted(self._here(game), key=lambda other: _in_sequence(other.version), reverse=True):
            if (place := _in_sequence(other.version)) < own or (place == own and not self._replace):
                with suppress(GameError):
                    return other.manifest(game)
        return None

    def manifest_of(self, version: str, game: Game) -> Manifest | None:
        """That of a version that is here, zipped or unpacked."""
        for other in self._here(game):
            if bare_version(other.version) == bare_version(version):
                with suppress(GameError):
                    return other.manifest(game)
        return None

    def _here(self, game: Game) -> list[StoredRelease]:
        return [*released_here(game, self.folder), StoredRelease(self._whole.path.parent)]

    def update_link(self, names: ReleaseNames, since: str | None) -> UpdateLink | None:
        """For the first page, if this run makes a pack `since` that version. A zip that stays has the update pack that
        it was made with, or none."""
        if not self._whole.files:
            return UpdateLink(since, f"{update_folder(since)}/{names.page('changes')}") if since else None
        for name in self._whole.files:
            folder, _, file = name.partition("/")
            if folder.startswith(UPDATE) and file == names.page("changes"):
                return UpdateLink(str(self._whole.stored.content(language_code(names.game)).get("since", "")), name)
        return None

    def write(self, files: Mapping[str, bytes], update: Mapping[str, bytes], pack_name: str) -> list[Path]:
        """The zips that are not there yet, and the release unpacked. Raises GameError if one that is there differs."""
        contents = {self._whole: {**files, **{f"{pack_name}/{name}": data for name, data in update.items()}}}
        if update:
            self.zips.append(pack := PostedZip(self.folder, f"{self._stem}-{pack_name}", self.version, self._replace))
            contents[pack] = dict(update)
        for posted, content in contents.items():
            posted.check_same(content, by_words=self._whole.is_from_another_cutsheet)

        new = {posted.name: zipped(_in_order(content)) for posted, content in contents.items() if not posted.files}
        shown = {**contents[self._whole], **self._whole.files}
        unpacked = {f"{RELEASE}/{name}": data for name, data in shown.items()}
        groups = read_ledger(self.folder).groups.values()  # which list a zip even if it is no longer there
        earlier = {name: digest for names in groups for name, digest in names.items() if name.endswith(".zip")}
        self._check_moved(new, earlier)
        paths = publish(self.folder, RELEASE, (new | unpacked).items(), keep=earlier, over=new if self._replace else ())
        if self._replaces_pieces:
            self._warn_of_old_packs()
        return [*(posted.path for posted in self.zips), *paths[len(new) :]]

    def _check_moved(self, new: Mapping[str, bytes], written: Mapping[str, str]) -> None:
        """A zip that was moved away to be posted may be made again only if it comes out the same."""
        for name, content in new.items():
            if name in written and written[name] != digest_of(content) and not self._replace:
                path = short_path(self.folder / system_name(name))
                message = f"version {self.version} was released already, as {path}, and this one would differ from it"
                remedy = f"if you moved that zip and the game is the same, put it back. Else {_RAISE_OR_REPLACE}"
                raise error(message, remedy=remedy)

    def _differs(self, game: Game, stamps: Collection[str], other: StoredRelease) -> bool:
        """Whether that is this version in this language, with other pieces or rules."""
        if bare_version(other.version) == bare_version(self.version) and language_code(game) in other.languages:
            with suppress(GameError):  # one that cannot be read tells nothing
                return other.manifest(game).inventory.stamp not in stamps
        return False

    def _warn_of_old_packs(self) -> None:
        """Those that lead to this version, and those that start from it."""
        start, written = f"{self._stem}-{UPDATE}", [posted.path for posted in self.zips]
        for pack in sorted((self.folder / RELEASE).glob("*.zip")):
            if (stem := readable_name(pack.stem)).startswith(start) and pack not in written:
                remedy = f"make it again with `--since {stem.removeprefix(start)} --replace`, or delete it"
                self._report.warn(f"{short_path(pack)} still leads to the earlier {self.version}", remedy=remedy)
            elif stem.endswith(f"-{update_folder(self.version)}"):
                remedy = "release its version again, with --since and --replace, or delete it"
                self._report.warn(f"{short_path(pack)} still starts from the earlier {self.version}", remedy=remedy)


def _what_changed(other: StoredRelease, now: Snapshot) -> str:
    changes = now.since(replace(other.manifest(now.game).inventory, boxes=None))
    components = (change.component for listed in changes.by_kind.values() for change in listed)
    names = list(dict.fromkeys([*components, *changes.rulebooks]))[:3]
    return f"{format_list(map(quoted, names)) or 'its rules'} {'has' if len(names) == 1 else 'have'} changed"
