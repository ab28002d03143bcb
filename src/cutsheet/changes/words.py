"""What players may know of a game: how its pieces look, and the words that are printed on them.

A release's manifest is made of this alone. It has no rule, cell or file name, and no id of the designer's, since an id
may be made of any of those.
"""

import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any, NamedTuple

from cutsheet.changes.hashing import scene_hash
from cutsheet.changes.inventory import Entry, Inventory, PrintedCopies
from cutsheet.changes.snapshot import Snapshot
from cutsheet.core.grouping import group_by
from cutsheet.core.piece import Piece
from cutsheet.definition.naming import slug
from cutsheet.documents.tree import Block, Code, Drawing, Inset
from cutsheet.layout.face_words import printed_texts
from cutsheet.text.styled import Span

RULEBOOK_WORDS = "rulebook_words"  # a section of a release's manifest

_MAX_TEXT = 3000  # characters that are kept of one piece
_ALIKE = 0.6  # the share of its words that a piece keeps if it was edited, and not replaced by another


class Wording(NamedTuple):
    """What a player would call a piece, which may be nothing, and all its text, with a line for each of its texts.
    Unless it `is_checked`, some of that may have been hidden on the piece, and so be unknown to players."""

    name: str = ""
    text: str = ""
    is_checked: bool = True


def printed_words(piece: Piece) -> str:
    return "\n".join(line for face in piece.sides.values() for line in printed_texts(face))[:_MAX_TEXT]


def wording(piece: Piece, game: Snapshot) -> Wording:
    """With the name that the guide calls it by. A lone board has none."""
    name = "" if piece.kind.splits and piece.id == piece.component else game.players_names.of(piece)
    return Wording(name[:_MAX_TEXT], printed_words(piece))


def of_one_design(*versions: Inventory) -> set[str]:
    """The components that go by their titles, as none of these versions has two pieces of them to tell apart."""
    designs = [Counter(entry.component for entry in each.pieces) for each in versions]
    return {name for own in designs for name in own if all(other[name] <= 1 for other in designs)}


def _public_ids(pieces: Sequence[Piece], words: Sequence[Wording]) -> dict[str, str]:
    """An id for each piece, by its own name: one made of its printed name, or else its number in its component."""
    numbers, taken, ids = Counter[str](), Counter[tuple[str, str]](), {}
    for piece, said in zip(pieces, words, strict=True):
        numbers[piece.component] += 1
        stem = piece.id if piece.id == piece.component else slug(said.name) or f"#{numbers[piece.component]}"
        taken[piece.component, stem] += 1
        ids[piece.name] = stem if (times := taken[piece.component, stem]) == 1 else f"{stem}#{times}"
    return ids


def as_released(game: Snapshot, layout: str | None) -> Snapshot:
    """Without the backs that this layout leaves out. Its hashes stay those of the whole pieces."""
    if layout != "fronts":
        return game
    printed = PrintedCopies({"layout": layout}, game.inventory.looks, game.front_hashes)
    pieces = [replace(piece, back=None) for piece in game.pieces]
    return replace(game, pieces=pieces, inventory=replace(game.inventory, prints=(printed,)))


def for_players(now: Snapshot) -> tuple[Snapshot, dict[str, object]]:
    """A game `as_released`, under ids and hashes that give nothing away, and the sections of its manifest that hold
    its printed words."""
    words = [wording(piece, now) for piece in now.pieces]
    ids = _public_ids(now.pieces, words)
    pieces = [replace(piece, id=ids[piece.name]) for piece in now.pieces]
    printed = now.inventory.rehashed(now.inventory.fronts)
    entries = tuple(entry._replace(id=ids[entry.name]) for entry in printed.pieces)
    public = Snapshot(now.layout, pieces, Inventory(entries, rulebooks=printed.rulebooks, boxes=printed.boxes))
    listed = {piece.name: [said.name, said.text] for piece, said in zip(pieces, words, strict=True)}
    sections: dict[str, object] = {"words": listed}
    return public, sections | ({RULEBOOK_WORDS: rulebook_words(now)} if now.inventory.rulebooks else {})


def rulebook_words(now: Snapshot) -> dict[str, str]:
    """By component, with a line for each paragraph, heading or cell."""
    from cutsheet.documents.rulebook import read_rulebook

    books = {name: read_rulebook(now.layout, now.game.components[name]) for name in now.inventory.rulebooks}
    return {name: document_words(book.document.blocks) for name, book in books.items()}


def document_words(blocks: Sequence[Block]) -> str:
    return "\n".join(filter(None, _lines(blocks)))


def _transcribed(part: Span | Inset) -> str:
    """As plain text: a struck word is `~~two~~`. An icon is its label and a code for its look, as in `[3 #5e6f]`, since
    its name is not printed and may tell too much."""
    if isinstance(part, Span):
        return re.sub(r"\S+", r"~~\g<0>~~", part.text) if part.style.strike else part.text
    if not part.icon:
        return ""
    said = "[" + f"{part.icon.label} #{scene_hash(part.drawing.scene)[:4]}".strip() + "]"
    return f"~~{said}~~" if part.is_struck else said


def _lines(part: Any) -> Iterator[str]:
    if isinstance(part, Code):
        yield from part.text.splitlines()
    elif isinstance(part, tuple | list) and all(isinstance(item, Span | Inset) for item in part):
        yield " ".join("".join(map(_transcribed, part)).split())
    elif isinstance(part, tuple | list):
        for item in part:
            yield from _lines(item)
    elif is_dataclass(part) and not isinstance(part, Drawing):
        for each in fields(part):
            yield from _lines(getattr(part, each.name))


def with_own_ids(released: Inventory, words: Mapping[str, Wording], now: Snapshot) -> Inventory:
    """A release's pieces under the ids that they have in the game now, as far as that can be told.

    This only decides which old piece is shown beside which new one. What to print and to throw away goes by hash.
    """
    old, new = (group_by(each.pieces, lambda entry: entry.component) for each in (released, now.inventory))
    own: dict[Entry, str] = {}
    for component, entries in old.items():
        own |= {was: entry.id for was, entry in _pairs(entries, new.get(component, []), words, now)}
    taken = {entry.name for entry in now.inventory.pieces}
    pieces = []
    for entry in released.pieces:
        named = entry._replace(id=own[entry]) if entry in own else entry.apart_from(taken)
        taken.add(named.name)
        pieces.append(named)
    return replace(released, pieces=tuple(pieces))


def _pairs(
    old: Sequence[Entry], new: Sequence[Entry], words: Mapping[str, Wording], now: Snapshot
) -> Iterator[tuple[Entry, Entry]]:
    """First by hash, then by printed name, with and without its numbers, and then by place among the paired."""
    paired: dict[Entry, Entry] = {}
    _pair(paired, {entry: entry.hash for entry in old}, {entry: entry.hash for entry in new})
    kept = set(paired.values())
    was = {entry: words.get(entry.hash, Wording()) for entry in old if entry not in paired}
    said = {entry: wording(now.by_name[entry.name], now) for entry in new if entry not in kept} if was else {}
    for key in (str, _unnumbered):
        _pair(paired, _names(was, key, set(paired)), _names(said, key, set(paired.values())))
    yield from paired.items()

    kept = set(paired.values())
    gone = _after_each([paired.get(entry) for entry in old], old)
    for anchor, come in _after_each([entry if entry in kept else None for entry in new], new).items():
        for before, after in zip(gone.get(anchor, ()), come, strict=False):
            alike = difflib.SequenceMatcher(None, was[before].text.split(), said[after].text.split()).ratio()
            if alike >= _ALIKE or len(old) == len(new) == 1:
                yield before, after


def _names(words: Mapping[Entry, Wording], key: Callable[[str], str], but: set[Entry]) -> dict[Entry, str]:
    return {entry: key(each.name) for entry, each in words.items() if entry not in but}


def _unnumbered(name: str) -> str:
    """A name that is printed with its price is the same when that changes."""
    return re.sub(r"\d+(?:[.,]\d+)*", "", name).strip()


def _pair(paired: dict[Entry, Entry], old: Mapping[Entry, str], new: Mapping[Entry, str]) -> None:
    """Adds those that have the same key, in their order. An empty key pairs with nothing."""
    waiting = group_by(reversed(list(new)), lambda entry: new[entry])
    for entry, key in old.items():
        if key and waiting.get(key):
            paired[entry] = waiting[key].pop()


def _after_each(anchors: Iterable[Entry | None], entries: Iterable[Entry]) -> dict[Entry | None, list[Entry]]:
    """The entries that have no anchor, by the last anchor before them."""
    runs: dict[Entry | None, list[Entry]] = defaultdict(list)
    last = None
    for anchor, entry in zip(anchors, entries, strict=True):
        if anchor is None:
            runs[last].append(entry)
        last = anchor or last
    return runs
