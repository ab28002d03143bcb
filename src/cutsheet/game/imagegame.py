"""The components that a folder of finished cards stands for, as the YAML that a user would have written."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from cutsheet.definition.yamltree import from_python
from cutsheet.diagnostics import Pos, Report, error, quoted
from cutsheet.files import Workspace
from cutsheet.game.cardsize import recognise_size
from cutsheet.game.imagefolder import SIDE_FOLDERS, Card, listing, read_deck
from cutsheet.game.implied import Stated, component_names, deck, literal


def finished_decks(path: Path, workspace: Workspace, report: Report, stated: Stated) -> dict[str, Any]:
    """The folder is a deck, and so is each folder in it. Those share its common back unless they have their own."""
    entries = listing(path) if path.is_dir() else [path]
    top = read_deck(entries, report)
    found = [("cards", top.cards)]
    for entry in entries:
        if entry.is_dir() and entry.name.lower() not in ("build", *SIDE_FOLDERS):
            found.append((entry.name, read_deck(listing(entry), report, top.back).cards))
    decks = [(title, cards) for title, cards in found if cards]
    others = [entry for entry in entries if entry.suffix.lower() in (".yaml", ".yml", ".csv", ".tsv", ".xlsx", ".ods")]
    instead = f"to build {others[0].name}, name that file" if others else ""
    if not decks:
        remedy = instead or "put a PNG, JPEG, WebP, TIFF or SVG file in it for each card, or run `cutsheet new NAME`"
        raise error("this folder has no game.yaml and no card images", Pos(path), remedy)
    if others:
        report.warn(f"the folder's images are the cards, and {quoted(others[0].name)} is not read", Pos(path), instead)
    names = component_names([title for title, _ in decks])
    return {name: _image_deck(cards, workspace, report) for name, (_, cards) in zip(names, decks, strict=True)}


def _image_deck(cards: list[Card], workspace: Workspace, report: Report) -> dict[str, Any]:
    rows = []
    for card in cards:
        pos = Pos(card.front)  # files that a row names are looked for beside it
        cells = {"id": card.name, "count": str(card.copies), "front": card.front.name, "back": card.back_name}
        rows.append(from_python({name: literal(text, pos) for name, text in cells.items()}, pos))
    size, art_bleed = recognise_size([card.front for card in cards], workspace, report)
    return deck(rows, size, art_bleed) | {"front": "$front", "back": "$back"}
