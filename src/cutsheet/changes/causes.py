"""Why a piece has changed."""

from __future__ import annotations

from collections.abc import Mapping

from cutsheet.changes.compare import Explainer
from cutsheet.changes.inventory import Entry, Inventory, files_used, reads
from cutsheet.game.layout import GameLayout
from cutsheet.piece import Piece


class Causes(Explainer):
    """`pieces` are those of `now`, by name."""

    def __init__(self, before: Inventory, now: Inventory, layout: GameLayout, pieces: Mapping[str, Piece]) -> None:
        self._game, self._pieces = layout.game, pieces
        self._differences = {name: _differences(before, now, name) for name in now.inputs}

    def of_look(self, old: Entry, new: Entry) -> tuple[str, ...]:
        found, piece = self._differences[new.component], self._pieces[new.name]
        used = files_used([piece]) if found else {}
        return tuple(text for key, text in found.items() if key in used or reads(piece.rules, key))

    def of_count(self, entry: Entry) -> tuple[str, ...]:
        if not (found := self._differences.get(entry.component)):
            return ()
        component, piece = self._game.components[entry.component], self._pieces.get(entry.name)
        read = component.rules.union(*([piece.rules] if piece else (row.rules for row in component.rows)))
        return tuple(text for key, text in found.items() if reads(read, key))

    def of_rulebook(self, component: str) -> tuple[str, ...]:
        return tuple(self._differences[component].values())


def _differences(before: Inventory, now: Inventory, component: str) -> dict[str, str]:
    """Words for each input of a component that was there before and has another value now."""
    old, new = before.inputs.get(component, {}), now.inputs[component]
    differing = [key for key in new if key in old and old[key] != new[key]]
    return {
        key: f"{key}: {old[key]} -> {new[key]}" if key.startswith("rules.") else f"{key} was edited"
        for key in differing
        if key.startswith("rules.") or not _nested(set(old[key].split()), set(new[key].split()))
    }


def _nested(first: set[str], second: set[str]) -> bool:
    """An icon has a digest for each colour that it is used in: one more or one fewer is no edit."""
    return first <= second or second <= first
