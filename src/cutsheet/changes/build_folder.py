"""A game's output folder: what each build leaves in it, and what it removes."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cutsheet.changes.inputs import LANGUAGE, rule_values
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.manifest import MANIFEST, read_manifest, write_manifest, write_outline
from cutsheet.changes.print_run import PrintRun, rulebook_files
from cutsheet.changes.record_update import RecordUpdate
from cutsheet.changes.snapshot import Snapshot
from cutsheet.core.diagnostics import GameError, system_name
from cutsheet.core.outline import Outline
from cutsheet.core.output import QUESTIONS, Content, digest_of, path_from, publish, read_ledger, recover
from cutsheet.core.output.ledger import Ledger
from cutsheet.core.piece import Piece
from cutsheet.impose.imposition import Plan

TABLE = "table.json"  # beside a build of only some pieces: the whole table, once they are printed
_SHEETS, _REPRINT = "sheets", "reprint"

_MadeFrom = dict[str, dict[str, str]]  # the digest and inputs of rulebooks, by file name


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
    update: RecordUpdate,
    files: Mapping[str, Content],
    plan: Plan,
    options: Mapping[str, object],
    pads: Mapping[str, Plan],
) -> Published:
    """Write `files` and the manifest, and remove what they make stale."""
    now, game, only = run.snapshot, run.snapshot.game, update.only
    is_partial = bool(only or run.baseline)
    before = read_ledger(folder)
    kept = _current_rulebooks(folder, now) if is_partial else {}
    books = kept | {file: _made_from(now, book) for book, file in rulebook_files(game).items() if file in files}
    sections = describe_sheets(run.pieces, plan, {**options, "only": list(only)}, pads) | update.sections()
    if books:
        sections["rulebook_files"] = books

    # A build of nothing but pages or the rulebook leaves the sheets and their manifest alone.
    manifests = {MANIFEST: update.built} if not run.baseline and (plan.sheets or not only) else {}
    if is_partial:
        manifests[TABLE] = update.expected
    place = f"{_SHEETS} {plan.options.paper.name if MANIFEST in manifests else ''} "
    stamp = now.inventory.listing_stamp
    paths = publish(
        folder,
        _REPRINT if run.baseline else place + stamp,
        _with_manifests(game.name, files, manifests, sections),
        retire=_stale_groups(folder, run, before, place, stamp),
        keep=kept,
        drop=set(rulebook_files(game).values()) - books.keys(),
        source=path_from(folder, game.path),
    )
    after = read_ledger(folder)
    gone = sorted(before.names - after.names - {MANIFEST, TABLE, *before.groups.get(QUESTIONS, ())})
    removed = [name for name in gone if not os.path.lexists(folder / system_name(name))]
    return Published(paths, removed, _other_sheets(after, stamp, books))


def _stale_groups(folder: Path, run: PrintRun, before: Ledger, place: str, stamp: str) -> Callable[[str], bool]:
    """A group of sheets is named for its `place`, which has its paper, and the `stamp` of its pieces. Those for another
    paper stay for as long as they hold the same pieces, or while only a part is built."""
    is_foreign = other_game(folder, run.snapshot.game.path) is not None

    def is_stale(group: str) -> bool:
        if not group.startswith(_SHEETS):
            return group == _REPRINT
        if is_foreign or run.baseline:
            return is_foreign
        is_outdated = not group.endswith(stamp) or TABLE in before.groups.get(group, ())
        return group.startswith(place) or (is_outdated and not run.snapshot.only)

    return is_stale


def _other_sheets(ledger: Ledger, stamp: str, books: Collection[str]) -> list[str]:
    """The PDFs of builds that had other pieces."""
    earlier = (names for group, names in ledger.groups.items() if group.startswith(_SHEETS) and stamp not in group)
    return sorted(name for names in earlier for name in names if name.endswith(".pdf") and name not in books)


def describe_sheets(
    pieces: Sequence[Piece], plan: Plan, options: Mapping[str, object], pads: Mapping[str, Plan]
) -> dict[str, object]:
    """The sections of a manifest that tell where each piece lies. `pads` are by file name."""
    pages = (cutout.piece for pad in pads.values() for sheet in pad.sheets for cutout in sheet.cutouts)
    pieces = [*(piece for piece in pieces if not piece.kind.is_page), *dict.fromkeys(pages)]  # at the paper's size
    placements = plan.as_json() + [
        each for file, pad in pads.items() for each in pad.as_json(file.removesuffix(".pdf"))
    ]
    outlines = {name: write_outline(outline) for name, outline in _outlines(pieces).items()}
    return {"options": dict(options), "outlines": outlines, "placements": placements}


def _made_from(now: Snapshot, book: str) -> dict[str, str]:
    return {"digest": now.inventory.rulebooks[book], LANGUAGE: now.game.translation, **now.inventory.inputs[book]}


def _current_rulebooks(folder: Path, now: Snapshot) -> _MadeFrom:
    """Those in `folder` that match the game. Of one that this build does not read, only the rules can be compared."""
    stored: _MadeFrom = {}
    if (path := last_build(folder)) and not other_game(folder, now.game.path):
        with suppress(GameError, TypeError, ValueError):  # damaged output is about to be replaced
            stored = {file: dict(made) for file, made in read_manifest(path).section("rulebook_files").items()}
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
