"""Makes a release: every edition of a game, with pages for players, in one zip."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cutsheet.changes.build_folder import describe_sheets
from cutsheet.changes.compare import Changes
from cutsheet.changes.inputs import foreign_language
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import write_manifest
from cutsheet.changes.print_run import PrintRun, plan_reprint, plan_run
from cutsheet.changes.print_settings import asked_for
from cutsheet.changes.release_files import keep_private, language_code, release_manifest
from cutsheet.changes.snapshot import Snapshot, take_snapshot
from cutsheet.commands.edition import Edition, FileNames
from cutsheet.commands.prepare import GameLike, Progress, check_the_rest, in_language, load, prepare
from cutsheet.commands.release_summary import Language, summarise_release
from cutsheet.core.diagnostics import GameError, OptionError, Problem, Report, plural, quoted, readable_name
from cutsheet.core.output import digest_of
from cutsheet.core.version import __version__
from cutsheet.exports.releases.changelog import Changelog
from cutsheet.exports.releases.data import as_released, for_players
from cutsheet.exports.releases.earlier_version import EarlierRelease, check_backs_match, find_earlier
from cutsheet.exports.releases.folder import ReleaseFolder
from cutsheet.exports.releases.names import Offer, ReleaseNames, update_folder
from cutsheet.exports.releases.pages import start_page, warn_of_missing_letters
from cutsheet.exports.releases.pictures import store_pictures
from cutsheet.exports.releases.settings import FIRST_VERSION, ReleaseKeys, parse_version, read_release, stated_version
from cutsheet.game.model import Game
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
    game, report = game if isinstance(game, Game) else load(game), Report()
    settings = read_release(game, report)
    report.raise_errors()
    stated = stated_version(game, settings) if version is None else _given_version(version)
    codes = list(dict.fromkeys(settings.languages)) if settings.languages and not game.translation else [None]
    folder = ReleaseFolder(game, stated or FIRST_VERSION, Path(out) / game.name, replace, report)
    maker = _Maker(folder, since, len(codes), report, progress)
    languages = [maker.add(game if code is None else in_language(game, code)) for code in codes]
    if maker.unmatched and not maker.update:
        raise GameError(*maker.unmatched)

    paths = folder.write(maker.files, maker.update, maker.update_folder)
    for released, own in maker.inventories:
        keep_private(game.name, maker.version, released, own)
    whole, *update = paths[: len(folder.zips)]
    summary = summarise_release(game, maker.version, bool(stated), languages, folder.zips)
    return Release(whole.parent, tuple(paths), whole, next(iter(update), None), maker.version, report.problems, summary)


def _given_version(version: str) -> str:
    try:
        return parse_version(readable_name(version))
    except GameError as failure:
        raise OptionError(*failure.problems) from None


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
    inventories: list[tuple[Inventory, Inventory]] = field(default_factory=list)  # as players have each, and whole
    _done: int = 0

    @property
    def version(self) -> str:
        return self.target.version

    def add(self, game: Game) -> Language:
        prepared = prepare(game)
        check_the_rest(prepared)
        whole, settings = take_snapshot(prepared.layout, prepared.pieces), read_release(game, prepared.report)
        now = as_released(whole, settings.printing["layout"])
        public, words = for_players(now)
        names = ReleaseNames(game, self.languages > 1)
        earlier = self._earlier(whole)
        self.target.check_pieces(whole, public.inventory, earlier.baseline.file if earlier else None)
        since, changes = None, None
        if earlier:
            since, changes = earlier.version, self._add_update(whole, now, earlier, settings, names.of_update)
        link = self.target.update_link(names, since)

        editions = list(self._editions(plan_run(public), settings, names, self.files))
        offers = list(map(_offer, editions))
        self.files[names.page("start-here")] = start_page(now, settings, self.version, offers, link, self.report)
        best = next((edition for edition in editions if edition.options.ink == "full"), editions[0])
        self.files[release_manifest(game)] = self._manifest(public, words, best, link.since if link else "")
        pictures = store_pictures(now, best.front_pages, settings.pictures)
        self.files |= {f"pictures/{names.page(name, 'png')}": content for name, content in pictures.items()}

        self.inventories.append((public.inventory, now.inventory))
        _warn_of_untranslated(game, prepared.report)
        warn_of_missing_letters(game, settings, prepared.report)
        self.report.add(*prepared.report.problems)
        return Language(language_code(game), offers, since, changes)

    def _earlier(self, now: Snapshot) -> EarlierRelease | None:
        if self.since is None:
            return None
        found = find_earlier(now, self.since, self.version, self.target.folder, self.report)
        if isinstance(found, Problem):
            self.unmatched.append(found)
            return None
        return found

    def _add_update(
        self, whole: Snapshot, now: Snapshot, earlier: EarlierRelease, settings: ReleaseKeys, names: ReleaseNames
    ) -> Changes:
        """The `whole` game is compared, and is printed as `now` has it, which may be without backs."""
        asked = asked_for({"layout": settings.printing["layout"] or "duplex"})
        run = dataclasses.replace(plan_reprint(whole, earlier.baseline, asked), snapshot=now)
        assert run.changes is not None
        if settings.printing["layout"] == "fronts" and (earlier.baseline.version or earlier.baseline.snapshot):
            check_backs_match(run, earlier)
        offers = list(map(_offer, self._editions(run, settings, names, self.update)))
        log = Changelog(run.snapshot, earlier.baseline, run.changes, (earlier.version, self.version), settings.changes)
        self.update |= {names.page("changes"): log.pdf(offers), names.page("changes", "txt"): log.text()}
        if log.unknown:
            message = f"the list of changes cannot name or picture {plural(len(log.unknown), 'removed piece')}"
            self.report.warn(message, remedy="say under `changes` which they are, or compare with a release's zip")
        self.update_folder = update_folder(earlier.version)
        return run.changes

    def _editions(
        self, run: PrintRun, settings: ReleaseKeys, names: ReleaseNames, into: dict[str, bytes]
    ) -> Iterator[Edition]:
        choices = [(paper, ink) for paper in dict.fromkeys(settings.papers) for ink in dict.fromkeys(settings.inks)]
        for paper, ink in choices:
            with self.report.catching(settings.node.pos):
                options = PrintOptions(paper=paper, ink=ink, **settings.printing)
            self.report.raise_errors()
            size = options.paper
            naming = FileNames(names.stem(size, ink), names.rulebooks(size, ink), names.guide(size, ink))
            edition = Edition(run, options, naming=naming, version=self.version)
            self.report.add(*edition.plan.warnings)
            into |= {name: edition.file(name) for name in edition.names if name not in into}
            self._done += 1
            if self.progress:
                self.progress(self._done, self.languages * len(choices) * (1 if self.since is None else 2))
            yield edition

    def _manifest(self, now: Snapshot, words: Mapping[str, object], edition: Edition, since: str) -> bytes:
        """What a later update pack needs: the pieces, their words, and where to cut their pictures from."""
        digests = {name: digest_of(self.files[name]) for name in edition.sheets}
        sheets = describe_sheets(now.pieces, edition.plan, edition.settings)
        facts = {"version": self.version, **({"since": since} if since else {}), "cutsheet": __version__}
        return write_manifest(now.game.name, now.inventory, **facts, **words, files=digests, **sheets)


def _offer(edition: Edition) -> Offer:
    guide = edition.naming.guide if edition.naming.guide in edition.names else None
    options, sheets = edition.options, len(edition.plan.sheets)
    return Offer(options.paper, options.ink, sheets, tuple(edition.sheets), edition.rulebook_pages, guide)


def _warn_of_untranslated(game: Game, report: Report) -> None:
    for name, component in game.components.items():
        if component.kind.is_document and foreign_language(game) and not component.settings.translated:
            message = f"the rulebook {quoted(name)} is not translated into {game.translation}, so it is left as it is"
            remedy = f"name its translation with `source_{language_code(game).replace('-', '_')}`"
            report.warn(message, component.settings.pos("source"), remedy)
