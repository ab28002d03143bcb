"""Makes a release: every edition of a game, with pages for players, in one zip."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from cutsheet.balance.kept import keep_release
from cutsheet.changes.build_folder import describe_sheets
from cutsheet.changes.compare import Changes
from cutsheet.changes.inventory import asked_for
from cutsheet.changes.manifest import EDITION_SPLITS, LOW_INK_SHEETS, write_manifest
from cutsheet.changes.print_run import PrintRun, plan_reprint, plan_run
from cutsheet.changes.release_files import MANIFESTS, keep_private, language_code
from cutsheet.changes.snapshot import Snapshot, take_snapshot
from cutsheet.changes.words import as_released, for_players
from cutsheet.commands.edition import Edition, FileNames
from cutsheet.commands.prepare import GameLike, Progress, as_game, check_has_home, check_the_rest, in_language, prepare
from cutsheet.commands.release_summary import ReleasedLanguage, summarise_release
from cutsheet.core.diagnostics import (
    GameError,
    Problem,
    Report,
    plural,
    readable_name,
    short_path,
)
from cutsheet.core.output import digest_of
from cutsheet.core.version import __version__
from cutsheet.definition.yamltree import entries_of
from cutsheet.exports.releases.boxes import as_owned, with_boxes
from cutsheet.exports.releases.changelog import Changelog
from cutsheet.exports.releases.earlier_version import EarlierRelease, check_backs_match, find_earlier
from cutsheet.exports.releases.editions import PaperAndInk, told_apart, without_unchanged
from cutsheet.exports.releases.folder import ReleaseFolder, ReleaseNames, update_folder
from cutsheet.exports.releases.joins import Joins
from cutsheet.exports.releases.pages import Offer, start_page, warn_of_missing_letters
from cutsheet.exports.releases.pictures import store_pictures
from cutsheet.exports.releases.settings import (
    FIRST_VERSION,
    ReleaseKeys,
    edition_options,
    for_release,
    parse_version,
    read_release,
    stated_version,
)
from cutsheet.game.kinds.kind import HOME
from cutsheet.game.model import Game
from cutsheet.impose.option_types import wrong_usage
from cutsheet.impose.options import PrintOptions


@dataclass(frozen=True)
class Release:
    """What `release` wrote: the `files` in `folder`. Among them are the `zip` of all the others and, with `since`,
    the zip of the `update` pack alone."""

    folder: Path
    files: tuple[Path, ...]
    zip: Path
    update: Path | None
    version: str
    warnings: tuple[Problem, ...]
    summary: str


def release(
    game: GameLike,
    *,
    out: str | os.PathLike[str] = "build",
    version: str | None = None,
    since: str | os.PathLike[str] | None = None,
    replace: bool = False,
    progress: Progress | None = None,
) -> Release:
    """Write every edition that the game's `release` asks for to `out/<game>/release/`, and a zip of them.

    `version` replaces the game's own. `since` adds an update pack: it is an earlier version, its zip or folder, a
    manifest or a git revision. A game that was loaded with a `language` is released in that one alone, in a zip of its
    own. A zip that is there already stays as it is, and other content under its version is an error, unless you
    `replace` it. `progress` is called with the editions done and their total. Raises `GameError`, and then leaves the
    folder as it was.
    """
    game, report = as_game(game), Report()
    settings = read_release(game, report)
    report.raise_errors()
    stated = stated_version(game, settings) if version is None else _given_version(version)
    codes = list(dict.fromkeys(settings.languages)) if settings.languages and not game.translation else [None]
    borrowed = _borrowed_version(game) if stated and version is None and not settings.version else []
    version = stated or FIRST_VERSION
    folder = ReleaseFolder(game, version, Path(out) / game.name, replace, report)
    maker = _Maker(folder, since, len(codes), report, progress)
    languages = [maker.add(game if code is None else in_language(game, code)) for code in codes]
    if maker.unmatched and not maker.update:
        raise GameError(*maker.unmatched)

    paths = folder.write(maker.files, maker.update, maker.update_folder)
    for language in languages:
        keep_private(game.name, version, language.public, language.own)
        keep_release(language.game, language.own, version)
    whole, *update = paths[: len(folder.zips)]
    summary = summarise_release(game, version, bool(stated), languages, folder.zips, [*maker.notes, *borrowed])
    return Release(whole.parent, tuple(paths), whole, next(iter(update), None), version, report.problems, summary)


def _borrowed_version(game: Game) -> list[str]:
    """An expansion that takes its base game's rules takes its version with them."""
    rule = entries_of(game.settings.rules).get("version")
    if rule is None or rule.pos.file.is_relative_to(game.path.parent):
        return []
    return [f"The version is that of {short_path(rule.pos.file)}. For one of its own, set `version` under `release`."]


def _given_version(version: str) -> str:
    with wrong_usage():
        return parse_version(readable_name(version))


@dataclass
class _Maker:
    """Gathers the `files` of a release and of its `update` pack, a language at a time."""

    target: ReleaseFolder
    since: str | os.PathLike[str] | None
    languages: int
    report: Report
    progress: Progress | None
    files: dict[str, bytes] = field(default_factory=dict)
    update: dict[str, bytes] = field(default_factory=dict)
    update_folder: str = ""
    unmatched: list[Problem] = field(default_factory=list)  # of languages that the earlier version lacks
    notes: list[str] = field(default_factory=list)  # on its boards
    _done: int = 0

    def add(self, game: Game) -> ReleasedLanguage:
        prepared = prepare(game, output=HOME)
        check_the_rest(prepared)
        whole, settings = take_snapshot(prepared.layout, prepared.pieces), read_release(game, prepared.report)
        check_has_home(game)
        earlier, layout = self._earlier(whole), settings.printing["layout"]
        whole = with_boxes(whole, layout, self.target, earlier.baseline.inventory if earlier else None)
        now = as_released(whole, layout)
        public, words = for_players(now)
        names = ReleaseNames(game, self.languages > 1)
        self.target.check_pieces(whole, public.inventory, earlier.baseline.file if earlier else None)
        since = earlier.version if earlier else None
        joins = Joins(whole, public, self.target.posted_manifest(game), self.target.latest_manifest(game))
        changes = self._add_update(whole, now, earlier, settings, joins) if earlier else None
        link = self.target.update_link(names, since)

        editions = list(self._editions(lambda _: plan_run(public), settings, names, joins))
        self.notes += told_apart({PaperAndInk.of(edition.options): edition.cut_place_notes for edition in editions})
        best = next((edition for edition in editions if edition.options.ink == "full"), editions[0])
        pictures = store_pictures(now, best.front_pages, settings.pictures)
        offers = self._write(editions, self.files)
        self.files[names.page("start-here")] = start_page(now, settings, self.target.version, offers, link, self.report)
        sections = words | self._boards(public, editions, joins) | self._sheets(public, best)
        self._add_manifest(public, sections, link.since if link else "")
        self.files |= {f"pictures/{names.page(name, 'png')}": content for name, content in pictures().items()}

        warn_of_missing_letters(game, settings, prepared.report)
        self.report.add(*prepared.report.problems)
        return ReleasedLanguage(language_code(game), offers, since, changes, public.inventory, now.inventory, game)

    def _earlier(self, now: Snapshot) -> EarlierRelease | None:
        if self.since is None:
            return None
        found = find_earlier(now, self.since, self.target.version, self.target.folder, self.report)
        if isinstance(found, Problem):
            self.unmatched.append(found)
            return None
        return found._replace(baseline=as_owned(found.baseline, self.target.manifest_of(found.version, now.game), now))

    def _add_update(
        self, whole: Snapshot, now: Snapshot, earlier: EarlierRelease, settings: ReleaseKeys, joins: Joins
    ) -> dict[PaperAndInk, Changes]:
        """The `whole` game is compared, and is printed as `now` has it, which may be without backs."""
        names = ReleaseNames(now.game, self.languages > 1, is_update=True)
        asked = asked_for({"layout": settings.printing["layout"] or "duplex"})
        run = dataclasses.replace(plan_reprint(whole, earlier.baseline, asked), snapshot=now)
        if settings.printing["layout"] == "fronts" and (earlier.baseline.version or earlier.baseline.snapshot):
            check_backs_match(run, earlier)
        editions = list(self._editions(lambda options: without_unchanged(run, whole, options), settings, names, joins))
        for edition in editions:
            joins.note_update(edition.run, edition.plan)
        self.notes += told_apart({PaperAndInk.of(edition.options): edition.whole_board_notes for edition in editions})
        offers, versions = self._write(editions, self.update), (earlier.version, self.target.version)
        changes = {
            PaperAndInk.of(edition.options): edition.run.changes
            for edition in editions
            if edition.run.changes is not None
        }
        assert run.changes is not None
        log = Changelog(now, earlier.baseline, run.changes, changes, versions, settings.changes)
        self.update |= {names.page("changes"): log.pdf(offers), names.page("changes", "txt"): log.text()}
        if log.unknown:
            message = f"the list of changes cannot name or picture {plural(len(log.unknown), 'removed piece')}"
            self.report.warn(message, remedy="say under `changes` which they are, or compare with a release's zip")
        self.update_folder = update_folder(earlier.version)
        return changes

    def _editions(
        self, run_for: Callable[[PrintOptions], PrintRun], settings: ReleaseKeys, names: ReleaseNames, joins: Joins
    ) -> Iterator[Edition]:
        for paper, ink in product(dict.fromkeys(settings.papers), dict.fromkeys(settings.inks)):
            options = edition_options(settings, paper, ink)
            size = options.paper
            naming = FileNames(
                names.stem(size, ink), names.rulebooks(size, ink), names.pads(options), names.guide(size, ink)
            )
            try:
                run = joins.kept_in(run_for(options), options)
                edition = Edition(run, options, naming=naming, version=self.target.version)
            except GameError as failure:
                raise GameError(*map(for_release, failure.problems)) from None
            self.report.add(*edition.warnings)
            yield edition

    def _write(self, editions: Sequence[Edition], into: dict[str, bytes]) -> list[Offer]:
        """Those in low ink come last, as another core has begun to redraw their pictures. It sets the guides too."""
        for edition in sorted(editions, key=lambda edition: edition.options.ink == "low"):
            if edition.naming.guide in edition.names:
                edition.start_guide()
            into |= {name: edition.file(name) for name in edition.printed}
            self._done += 1
            if self.progress:
                self.progress(self._done, self.languages * len(editions) * (1 if self.since is None else 2))
        for edition in editions:
            into |= {name: edition.file(name) for name in edition.names if name not in into}
        return list(map(_offer, editions))

    def _boards(self, now: Snapshot, editions: Sequence[Edition], joins: Joins) -> dict[str, object]:
        """The sections of a manifest that tell how its boards are split, and where they are to be seen in low ink."""
        if not (splits := joins.as_json([(edition.run, edition.plan) for edition in editions])):
            return {}
        low = next((edition for edition in editions if edition.options.ink == "low"), None)
        return {EDITION_SPLITS: splits, **({LOW_INK_SHEETS: self._sheets(now, low)} if low else {})}

    def _sheets(self, now: Snapshot, edition: Edition) -> dict[str, object]:
        digests = {name: digest_of(self.files[name]) for name in edition.printed}
        return {"files": digests, **describe_sheets(now.pieces, edition.plan, edition.settings, edition.pads)}

    def _add_manifest(self, now: Snapshot, sections: Mapping[str, object], since: str) -> None:
        """What a later update pack needs: the pieces, their words and parts, and where to cut their pictures from."""
        facts = {"version": self.target.version, **({"since": since} if since else {}), "cutsheet": __version__}
        manifest = write_manifest(now.game.name, now.inventory, **facts, **sections)
        self.files[f"{MANIFESTS}{language_code(now.game)}.json"] = manifest


def _offer(edition: Edition) -> Offer:
    guide = edition.naming.guide if edition.naming.guide in edition.names else None
    options, sheets = edition.options, len(edition.plan.sheets)
    return Offer(
        options.paper, options.ink, sheets, tuple(edition.sheets), edition.rulebook_pages, guide, tuple(edition.pads)
    )
