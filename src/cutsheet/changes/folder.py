"""A game's output folder: what each build leaves in it, and what it removes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cutsheet.changes.builds import PrintRun, rulebook_files
from cutsheet.changes.inputs import LANGUAGE, rule_values
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import MANIFEST, read_manifest, write_manifest
from cutsheet.changes.printout import Printout
from cutsheet.changes.snapshot import Snapshot
from cutsheet.changes.stored_outlines import write_outline
from cutsheet.core.diagnostics import GameError, system_name
from cutsheet.core.outline import Outline
from cutsheet.core.output import Content, digest_of, path_from, publish, read_ledger, recover
from cutsheet.core.piece import Piece
from cutsheet.impose.imposition import Plan

TABLE = "table.json"  # beside a build of only some pieces: the whole table, once they are printed
_SHEETS, _REPRINT = "sheets", "reprint"

Versions = dict[str, dict[str, str]]  # by a rulebook's file name, what it was made from


class Published(NamedTuple):
    """`removed` names the files that have gone. `left` names earlier sheets that stay, and may be out of date."""

    paths: list[Path]
    removed: list[str]
    left: list[str]


def last_build(folder: Path) -> Path | None:
    """The file that tells what the table holds once the last build in `folder` is printed."""
    recover(folder)
    return next((folder / name for name in (TABLE, MANIFEST) if os.path.isfile(folder / name)), None)  # noqa: PTH113


def built_from(folder: Path) -> Path | None:
    """The game whose build is in `folder`, if it is still where it was."""
    with suppress(OSError, ValueError):
        if (source := read_ledger(folder).source) and (path := folder.resolve() / source).exists():
            return path.resolve()
    return None


def other_game(folder: Path, game: Path) -> Path | None:
    """Another game of the same name, if the build in `folder` is of that one."""
    source = built_from(folder)
    return source if source and not source.samefile(game) else None


def outdated_rulebooks(folder: Path, now: Snapshot) -> list[str]:
    """The components whose rulebook in `folder` is known not to match the game."""
    kept, names = _current_rulebooks(folder, now), read_ledger(folder).names
    return [book for book, file in rulebook_files(now.game).items() if file in names and file not in kept]


def publish_build(
    folder: Path,
    run: PrintRun,
    printout: Printout,
    files: Mapping[str, Content],
    plan: Plan,
    options: Mapping[str, object],
) -> Published:
    """Write `files` and the manifest, and remove what they make stale."""
    now, game, only = run.snapshot, run.snapshot.game, printout.only
    before, foreign = read_ledger(folder), other_game(folder, game.path) is not None
    kept = _current_rulebooks(folder, now) if only or run.baseline else {}
    books = kept | {file: _version(now, book) for book, file in rulebook_files(game).items() if file in files}
    sections = describe_sheets(run.pieces, plan, {**options, "only": list(only)})
    sections |= printout.sections() | ({"rulebook_files": books} if books else {})

    # A build of nothing but the rulebook leaves the sheets and their manifest alone.
    manifests = {MANIFEST: now.inventory} if not run.baseline and (run.pieces or not only) else {}
    manifests |= {TABLE: printout.expected} if only or run.baseline else {}
    place = f"{_SHEETS} {plan.options.paper.name if MANIFEST in manifests else ''} "
    stamp = now.inventory.listing_stamp

    def stale(group: str) -> bool:
        """Sheets for another paper stay for as long as they hold the same pieces, or while only a part is built."""
        if not group.startswith(_SHEETS):
            return group == _REPRINT
        outdated = not group.endswith(stamp) or TABLE in before.groups.get(group, ())
        return foreign or (not run.baseline and (group.startswith(place) or (outdated and not only)))

    own = _REPRINT if run.baseline else place + stamp
    everything = _with_manifests(game.name, files, manifests, sections)
    drop = set(rulebook_files(game).values()) - books.keys()
    paths = publish(folder, own, everything, retire=stale, keep=kept, drop=drop, source=path_from(folder, game.path))
    after = read_ledger(folder)
    removed = [name for name in sorted(before.names - after.names) if not os.path.lexists(folder / system_name(name))]
    earlier = (names for group, names in after.groups.items() if group.startswith(_SHEETS) and stamp not in group)
    left = sorted(name for names in earlier for name in names if name.endswith(".pdf") and name not in books)
    return Published(paths, [name for name in removed if name not in (MANIFEST, TABLE)], left)


def describe_sheets(pieces: Sequence[Piece], plan: Plan, options: Mapping[str, object]) -> dict[str, object]:
    """The sections of a manifest that tell where each piece lies."""
    outlines = {name: write_outline(outline) for name, outline in _outlines(pieces).items()}
    return {"options": dict(options), "outlines": outlines, "placements": list(plan.as_json())}


def _version(now: Snapshot, book: str) -> dict[str, str]:
    return {"digest": now.inventory.rulebooks[book], LANGUAGE: now.game.translation, **now.inventory.inputs[book]}


def _current_rulebooks(folder: Path, now: Snapshot) -> Versions:
    """Those in `folder` that match the game. Of one that this build does not read, only the rules can be compared."""
    stored: Versions = {}
    if (path := last_build(folder)) and not other_game(folder, now.game.path):
        with suppress(GameError, AttributeError, TypeError, ValueError):  # damaged output is about to be replaced
            stored = {file: dict(made) for file, made in read_manifest(path)[1].get("rulebook_files", {}).items()}
    current, facts = {}, {LANGUAGE: now.game.translation, **rule_values(now.game)}
    for book, file in rulebook_files(now.game).items():
        if (made := stored.get(file)) is None:
            continue
        if book in now.inventory.rulebooks:
            matches = made.get("digest") == now.inventory.rulebooks[book]
        else:
            matches = all(facts.get(key, value) == value for key, value in made.items())
        if matches:
            current[file] = made
    return current


def _outlines(pieces: Iterable[Piece]) -> dict[str, Outline]:
    """By component; a piece that differs from its component's first has an entry of its own."""
    outlines: dict[str, Outline] = {}
    for piece in pieces:
        if outlines.setdefault(piece.component, piece.outline) != piece.outline:
            outlines[piece.name] = piece.outline
    return outlines


def _with_manifests(
    game: str, files: Mapping[str, Content], manifests: Mapping[str, Inventory], sections: Mapping[str, object]
) -> Iterator[tuple[str, Content]]:
    yield from files.items()
    digests = {name: digest_of(content) for name, content in files.items()}
    for name, inventory in manifests.items():
        yield name, write_manifest(game, inventory, files=digests, **sections)
