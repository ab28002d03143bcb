"""The earlier version that an update pack starts from."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cutsheet.changes.baseline import Baseline, find_baseline
from cutsheet.changes.inputs import LANGUAGE, foreign_language
from cutsheet.changes.inventory import BACKS
from cutsheet.changes.print_run import PrintRun
from cutsheet.changes.release_files import RELEASE, NotInLanguageError, bare_version, language_code
from cutsheet.changes.snapshot import Snapshot
from cutsheet.changes.words import as_released
from cutsheet.core.diagnostics import GameError, Problem, Report, error, quoted
from cutsheet.exports.releases.settings import parse_version, read_release, stated_version
from cutsheet.game.model import Game

_VERSION_NAME = re.compile(r"[vV]\d[\w.-]*|\d+\.\d[\w.-]*")


class EarlierRelease(NamedTuple):
    baseline: Baseline
    version: str


def find_earlier(
    now: Snapshot, since: str | os.PathLike[str], version: str, folder: Path, report: Report
) -> EarlierRelease | Problem:
    """What `since` names, in the game's language; or, if players never had it in that language, a problem that says
    so. `version` is the one that is being released."""
    game = now.game
    try:
        baseline = find_baseline(now, since, folder, for_players=True)
    except NotInLanguageError as failure:
        return failure.problems[0]
    if then := baseline.snapshot:
        then = as_released(then, read_release(then.game, Report()).printing["layout"])
        baseline = replace(baseline, inventory=then.inventory, snapshot=then)
    if not _has_language(baseline, game):
        message = f"{baseline.label} is not in the language {language_code(game)}"
        return Problem(message, remedy="name a release in that language, or a git revision")
    if not (earlier := _version_of(baseline, Path(since), version)):
        earlier = Path(since).name.removesuffix(".json")
        message = f"{baseline.label} states no version, so players will see it called version {quoted(earlier)}"
        report.warn(message, remedy="compare with a release's zip, or with a git tag or a file named like v1.1")
    if bare_version(earlier) == bare_version(version):
        message = f"the update is from version {earlier}, and this release is version {version} too"
        remedy = "raise `version` under `release`, or pass --version"
        if baseline.file and baseline.file.resolve().is_relative_to((folder / RELEASE).resolve()):
            raise error(message, remedy=remedy)
        report.warn(message, remedy=remedy)
    return EarlierRelease(replace(baseline, called=earlier), earlier)


def check_backs_match(run: PrintRun, earlier: EarlierRelease) -> None:
    """Raises GameError if a pack of fronts would put a few pieces with blank backs among players' others."""
    if any(BACKS in each.lacks for each in earlier.baseline.inventory.prints):
        return
    had = {entry.component for entry in earlier.baseline.inventory.pieces}
    for piece in run.pieces:
        if piece.back and piece.component in had:
            message = f"version {earlier.version} has backs and this one has none, so the new pieces of"
            remedy = "release this version without --since, or keep the `layout` that the earlier one had"
            raise error(f"{message} {quoted(piece.component)} would not match those that players keep", remedy=remedy)


def _has_language(baseline: Baseline, game: Game) -> bool:
    """A release was read in the right language already. A revision has those that its `release` key gave it."""
    if baseline.version:
        return True
    if then := baseline.snapshot:
        if listed := read_release(then.game, Report()).languages:
            return language_code(game) in listed
        return not (then.game.settings.release and foreign_language(game))
    built_in = next((used[LANGUAGE] for used in baseline.inventory.inputs.values() if LANGUAGE in used), "")
    return built_in == foreign_language(game)


def _version_of(baseline: Baseline, since: Path, current: str) -> str:
    """As the earlier version states it, or else as its tag, file or folder is named. It may be empty."""
    stated = ""
    with suppress(GameError):
        if then := baseline.snapshot:
            stated = stated_version(then.game, read_release(then.game, Report()))
        elif baseline.version:
            return parse_version(baseline.version)
    names = (part.removesuffix(".json") for part in reversed(since.parts))
    named = next((bare_version(name) for name in names if _VERSION_NAME.fullmatch(name)), "")
    if stated and stated != current:
        return stated
    return named or stated
