"""What old pieces looked like: from a snapshot, from proofs, or cut from the sheets that printed them.

Every source is matched by hash, so a picture is right or absent. A guide shows them as pieces to throw away.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PIL import Image

from cutsheet.changes import revision
from cutsheet.changes.baseline import Baseline
from cutsheet.changes.build_folder import TABLE
from cutsheet.changes.inventory import Entry, Inventory
from cutsheet.changes.manifest import FORMAT, MANIFEST, read_manifest, read_outline, write_outline
from cutsheet.changes.old_sheets import crop_pieces
from cutsheet.changes.pixel_diff import draw_page, side_page
from cutsheet.changes.print_run import PrintRun
from cutsheet.changes.record import proofs_path
from cutsheet.changes.snapshot import Snapshot
from cutsheet.changes.words import of_one_design
from cutsheet.core.diagnostics import GameError
from cutsheet.core.geometry import Rect
from cutsheet.core.outline import Outline
from cutsheet.core.output import digest_of, replace_file
from cutsheet.core.piece import Face, Piece, PieceKind
from cutsheet.core.scene import Art, Group, RasterPicture
from cutsheet.core.visitor import without_stamps
from cutsheet.documents.guide.checklist import MAX_THUMBNAILS, Discard
from cutsheet.game.piece_names import PieceNames
from cutsheet.impose.pages import say_which
from cutsheet.render.pdf.forms import PdfPages
from cutsheet.render.pdf.writer import stream_pdf

_DPI = 100  # of photographs in proofs; the PDF writer keeps up to twice this
_GUIDE_PIXELS = 420  # along the longer side, which the guide prints about 35 mm long
_INDEX, _PAGES = "index.json", "proofs.pdf"
_UNREADABLE = OSError, ValueError, LookupError, TypeError, zipfile.BadZipFile, zlib.error


def old_pieces(
    wanted: Iterable[Entry], baseline: Baseline, now: Snapshot | None, folder: Path | None
) -> dict[str, Piece]:
    """By hash, as many as can be had. `folder` is the game's output folder."""
    missing = {entry.hash: entry for entry in wanted}
    found = {}
    for source in _sources(missing, baseline, now, folder):
        for name, piece in list(source):
            if missing.pop(name, None):
                found[name] = piece
        if not missing:
            break
    return found


def _sources(
    missing: Mapping[str, Entry], baseline: Baseline, now: Snapshot | None, folder: Path | None
) -> Iterator[Iterable[tuple[str, Piece]]]:
    """The places to look for old pieces, quickest first. `missing` shrinks from each to the next."""
    yield now.by_hash.items() if now else ()
    yield baseline.snapshot.by_hash.items() if baseline.snapshot else ()
    if baseline.manifest and baseline.version:  # and nothing else, so that an update pack is the same on any computer
        fronts = baseline.inventory.fronts  # a release without backs knows its pieces by these hashes
        released = {own: fronts.get(own, own) for own in missing}
        found = dict(crop_pieces(baseline.manifest, set(released.values())))
        yield [(own, found[name]) for own, name in released.items() if name in found]
        return
    yield _read_proofs(baseline.inventory, missing.values())
    if baseline.manifest:
        yield crop_pieces(baseline.manifest, missing)
    for file in (folder / MANIFEST, folder / TABLE) if folder else ():
        with suppress(GameError):
            yield crop_pieces(read_manifest(file), missing)
    if now is None:
        return
    # On another machine, the game as it was committed with its record has the recorded pieces.
    with_record = revision.last_commit_of(baseline.file) if baseline.file else None
    for commit in dict.fromkeys(filter(None, (with_record, revision.find_commit(now.game, "HEAD")))):
        skip = now.game.components.keys() - {entry.component for entry in missing.values()}
        with suppress(GameError):
            yield revision.snapshot_at(now.game, commit, commit, skip).by_hash.items()


def write_proofs(
    table: Inventory,
    pieces: Mapping[str, Piece],
    names: Mapping[str, str],
    samples: Mapping[str, bytes],
    pause: Callable[[], None],
) -> None:
    """`pieces` and their `names` are by hash, and `samples` by file name. `pause` is called after each side."""
    pages: dict[tuple[Group, Outline], int] = {}

    def page(scene: Group | None, outline: Outline) -> int | None:
        return pages.setdefault((scene, outline), len(pages)) if scene else None

    index = {
        name: [write_outline(piece.outline), page(piece.front, piece.outline), page(piece.back, piece.back_outline)]
        for name, piece in pieces.items()
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_INDEX, json.dumps({"format": FORMAT, "pieces": index, "names": names}))
        sides = (side_page(without_stamps(scene), outline) for scene, outline in pages)
        stream_pdf(pdf := io.BytesIO(), sides, dpi=_DPI, progress=lambda done: pause())
        archive.writestr(_PAGES, pdf.getvalue())
        for name, sample in samples.items():
            archive.writestr(name, sample, zipfile.ZIP_STORED)
    replace_file(proofs_path(table), packed.getvalue())


def _read_proofs(table: Inventory, wanted: Collection[Entry]) -> Iterator[tuple[str, Piece]]:
    """By hash, those that can be read."""
    with suppress(*_UNREADABLE):
        with zipfile.ZipFile(proofs_path(table)) as archive:
            index, pages = json.loads(archive.read(_INDEX)), PdfPages(archive.read(_PAGES))
        for entry in wanted:
            if index["format"] == FORMAT and entry.hash in index["pieces"]:
                outline, front, back = index["pieces"][entry.hash]
                sides = [Group((pages[number].at_true_size(),)) for number in (front, back) if number is not None]
                piece = Piece(entry.component, entry.id, entry.count, PieceKind(), read_outline(outline), sides[0])
                yield entry.hash, piece if back is None else replace(piece, back=sides[1])


def printed_names(hashes: Iterable[str], baseline: Baseline, now: Snapshot | None) -> dict[str, str]:
    """By hash, for the pieces that print a name: from the proofs, or from a version of the game that has them."""
    known: dict[str, str] = {}
    with suppress(*_UNREADABLE), zipfile.ZipFile(proofs_path(baseline.inventory)) as archive:
        known = dict(json.loads(archive.read(_INDEX))["names"])
    names = {own: str(known.get(own, "")) for own in hashes}
    for version in filter(None, (baseline.snapshot, now)):
        name_of = PieceNames(version.game, for_players=False).of
        pieces = {own: version.by_hash[own] for own in names if own in version.by_hash}
        names |= {own: name for own, piece in pieces.items() if (name := name_of(piece)) != piece.id}
    return {own: name for own, name in names.items() if name}


def discards(run: PrintRun, folder: Path | None, copies: int, for_players: bool) -> list[Discard]:
    """Each with a picture of its old front, where there is one. `folder` is the game's output folder, and
    `copies` is how many copies of the game are brought up to date. Each goes by its printed name, if that is known."""
    assert run.changes is not None
    assert run.baseline is not None
    going = [(change.old, change) for change in run.changes.listed if change.old and change.discard > change.repaired]
    found = old_pieces([old for old, _ in going[:MAX_THUMBNAILS]], run.baseline, run.snapshot, folder)
    if for_players:
        names = {own: words.name for own, words in run.baseline.wordings(old for old, _ in going).items()}
    else:
        names = printed_names((old.hash for old, _ in going), run.baseline, run.snapshot)
    listed, lone = [], of_one_design(run.baseline.inventory, run.snapshot.inventory)
    since = run.baseline.known_as
    for old, change in going:
        if picture := found.get(old.hash):
            picture = replace(picture, front=as_pixels(picture.sides["front"]).scene, back=None, faces=())
        name, say = names.get(old.hash, ""), run.snapshot.game.messages
        title = say.title(change.component if change.only_if_older else old.component)
        if (new := run.snapshot.by_name.get(change.name)) and new.kind.has_separate_lid:
            name = say_which(new, title, say)
        elif old.component in lone or change.only_if_older:
            name = title
        reason = "spare-copies" if change.recount else change.kind
        count = (change.discard - change.repaired) * copies
        older_than = since if change.only_if_older else ""
        listed.append(Discard(old.component, old.id, count, reason, picture, name, older_than))
    return listed


def as_pixels(face: Face) -> Face:
    """A piece that was cut from an old sheet would otherwise bring the whole sheet with it."""
    outline = face.outline
    image = draw_page(side_page(face.scene, outline), _GUIDE_PIXELS / max(outline.width, outline.height))
    return replace(face, scene=Group((Art(_Pixels(image), outline.box()),)))


class _Pixels(RasterPicture):
    lossy = False

    def __init__(self, image: Image.Image) -> None:
        self.name, self.width, self.height = "old piece", image.width, image.height
        self._image = image

    @property
    def digest(self) -> str:
        return digest_of(self._image.tobytes())

    def pixels(self, crop: Rect, size: tuple[int, int]) -> Image.Image:
        box = (crop.x * self.width, crop.y * self.height, crop.right * self.width, crop.bottom * self.height)
        return self._image.resize(size, box=box)
