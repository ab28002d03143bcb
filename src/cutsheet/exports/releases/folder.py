"""A game's folder of releases. A version that is there never changes or vanishes unasked: players may have it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from cutsheet.changes.inventory import Inventory
from cutsheet.changes.release_files import (
    RELEASE,
    UPDATE,
    StoredRelease,
    bare_version,
    language_code,
    release_stem,
    released_here,
)
from cutsheet.changes.snapshot import Snapshot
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
from cutsheet.core.output import digest_of, publish, read_ledger, recover
from cutsheet.exports.releases.names import ReleaseNames, UpdateLink, update_folder
from cutsheet.exports.releases.zips import RAISE_OR_REPLACE, Files, PostedZip, zipped
from cutsheet.game.model import Game


class ReleaseFolder:
    """Takes one `version` of a game, whose output folder is `folder`. `zips` are the whole release and then, once it
    is written, any update pack."""

    def __init__(self, game: Game, version: str, folder: Path, replace: bool, report: Report) -> None:
        recover(folder)
        self.version, self.folder = version, folder
        self._stem, self._replace, self._report = release_stem(game, version), replace, report
        self._whole = self._zip(self._stem)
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
            raise error(f"{message}, and {_what_changed(other, now)} since", remedy=RAISE_OR_REPLACE)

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

    def write(self, files: Files, update: Files, pack_name: str) -> list[Path]:
        """The zips that are not there yet, and the release unpacked. Raises GameError if one that is there differs."""
        contents = {self._whole: {**files, **{f"{pack_name}/{name}": data for name, data in update.items()}}}
        if update:
            self.zips.append(pack := self._zip(f"{self._stem}-{pack_name}"))
            contents[pack] = dict(update)
        for posted, content in contents.items():
            posted.check_same(content, by_words=self._whole.is_from_another_cutsheet)

        new = {_name_of(posted): zipped(content) for posted, content in contents.items() if not posted.files}
        shown = {**contents[self._whole], **self._whole.files}
        unpacked = {f"{RELEASE}/{name}": data for name, data in shown.items()}
        earlier = self._zips_written()
        self._check_moved(new, earlier)
        paths = publish(self.folder, RELEASE, (new | unpacked).items(), keep=earlier, over=new if self._replace else ())
        if self._replaces_pieces:
            self._warn_of_old_packs()
        return [*(posted.path for posted in self.zips), *paths[len(new) :]]

    def _zips_written(self) -> dict[str, str]:
        """The digest of each, whether or not it is still there."""
        groups = read_ledger(self.folder).groups.values()
        return {name: digest for names in groups for name, digest in names.items() if name.endswith(".zip")}

    def _check_moved(self, new: Mapping[str, bytes], written: Mapping[str, str]) -> None:
        """A zip that was moved away to be posted may be made again only if it comes out the same."""
        for name, content in new.items():
            if name in written and written[name] != digest_of(content) and not self._replace:
                path = short_path(self.folder / system_name(name))
                message = f"version {self.version} was released already, as {path}, and this one would differ from it"
                remedy = f"if you moved that zip and the game is the same, put it back. Else {RAISE_OR_REPLACE}"
                raise error(message, remedy=remedy)

    def _zip(self, stem: str) -> PostedZip:
        return PostedZip(self.folder / RELEASE / system_name(f"{stem}.zip"), self.version, self._replace)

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


def _name_of(posted: PostedZip) -> str:
    return f"{RELEASE}/{readable_name(posted.path.name)}"


def _what_changed(other: StoredRelease, now: Snapshot) -> str:
    changes = now.since(other.manifest(now.game).inventory)
    components = (change.component for listed in changes.by_kind.values() for change in listed)
    names = list(dict.fromkeys([*components, *changes.rulebooks]))[:3]
    return f"{format_list(map(quoted, names)) or 'its rules'} {'has' if len(names) == 1 else 'have'} changed"
