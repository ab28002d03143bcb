"""A release's `data/`: what a later update pack needs, and nothing that a player cannot read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from cutsheet.changes.baseline import Baseline
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.print_settings import PrintedCopies
from cutsheet.changes.snapshot import Snapshot
from cutsheet.changes.words import public_ids, wording
from cutsheet.documents.rulebook import read_rulebook
from cutsheet.documents.tree import Code, Drawing, Inset, words_of
from cutsheet.text.styled import Span

_RULEBOOKS = "rulebook_words"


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
    words = [wording(piece) for piece in now.pieces]
    ids = public_ids(now.pieces, words)
    pieces = [replace(piece, id=ids[piece.name]) for piece in now.pieces]
    printed = now.inventory.rehashed(now.inventory.fronts)
    entries = tuple(entry._replace(id=ids[entry.name]) for entry in printed.pieces)
    public = Snapshot(now.layout, pieces, Inventory(entries, rulebooks=now.inventory.rulebooks))
    listed = {piece.name: [said.name, said.text] for piece, said in zip(pieces, words, strict=True)}
    sections: dict[str, object] = {"words": listed}
    return public, sections | ({_RULEBOOKS: rulebook_words(now)} if now.inventory.rulebooks else {})


def rulebook_words(now: Snapshot) -> dict[str, str]:
    """By component, with a line for each paragraph, heading or cell."""
    books = {name: read_rulebook(now.layout, now.game.components[name]) for name in now.inventory.rulebooks}
    return {name: "\n".join(filter(None, _lines(book.document.blocks))) for name, book in books.items()}


def earlier_rulebook_words(baseline: Baseline) -> Mapping[str, str]:
    if baseline.snapshot:
        return rulebook_words(baseline.snapshot)
    stored = baseline.manifest.section(_RULEBOOKS) if baseline.manifest else {}
    return {name: str(words) for name, words in stored.items()}


def _lines(part: Any) -> Iterator[str]:
    if isinstance(part, Code):
        yield from part.text.splitlines()
    elif isinstance(part, tuple | list) and all(isinstance(item, Span | Inset) for item in part):
        yield words_of(tuple(part))
    elif isinstance(part, tuple | list):
        for item in part:
            yield from _lines(item)
    elif is_dataclass(part) and not isinstance(part, Drawing):
        for each in fields(part):
            yield from _lines(getattr(part, each.name))
