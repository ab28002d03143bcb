"""Why a piece has changed: which of the things that it was made from have other values now."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from cutsheet.changes.compare import Explainer
from cutsheet.changes.hashing import piece_hash
from cutsheet.changes.inputs import LANGUAGE, Inputs, changed_cells, files_used, foreign_language, is_key, reads
from cutsheet.changes.inventory import Entry, Inventory
from cutsheet.core.diagnostics import GameError, Report
from cutsheet.core.piece import Piece
from cutsheet.definition.expressions import references_in, rules_among
from cutsheet.definition.values import typed
from cutsheet.game.layout import GameLayout
from cutsheet.layout.face_cache import LayoutCache

MAX_TRIALS = 100  # pieces laid out again; after these, every changed rule that a piece reads is named


class Causes(Explainer):
    """`pieces` are those of `now`, by name, and come from `layout`."""

    def __init__(self, before: Inventory, now: Inventory, layout: GameLayout, pieces: Mapping[str, Piece]) -> None:
        self._before, self._now, self._pieces = before, now, pieces
        self._layout, self._game, self._inputs = layout, layout.game, Inputs(layout)
        self._differences = cache(lambda old, new: _differences(before.inputs.get(old, {}), now.inputs.get(new, {})))
        self._layout_with = cache(self._with_rule)
        self._trials = 0

    def of_look(self, old: Entry, new: Entry) -> tuple[str, ...]:
        then, piece = self._before.inputs.get(old.component, {}), self._pieces[new.name]
        languages = then.get(LANGUAGE, ""), foreign_language(self._game)
        if old.name in self._before.cells and languages[0] != languages[1]:
            return (f"language: {' -> '.join(code or 'original' for code in languages)}",)
        cells = changed_cells(self._before.cells.get(old.name, ""), self._now.cells.get(new.name, ""))
        edits = [f"cell {column} was edited" for column, is_edited in cells.items() if is_edited]
        found = self._differences(old.component, new.component)
        used = self._inputs.design([piece]) | files_used([piece]) if found else {}
        edits += [text for key, text in found.items() if key in used or is_key(key)]
        rules = [key for key in found if reads(piece.rules, key)]
        # A piece may read a rule and not show it. A record by release 0.1.0 has no cells, and so hides any edit.
        blind = new.name in self._now.cells and old.name not in self._before.cells
        if len(edits) + len(rules) > 1 or blind:
            in_doubt = {c for row in self._inputs.rows_of(piece) for c in row.formulas} if blind else cells
            shown = [rule for rule in rules if self._shows(piece, new, rule, then[rule], in_doubt)]
            rules = shown if shown or edits or blind else rules
        return (*(found[rule] for rule in rules), *edits)

    def of_count(self, entry: Entry) -> tuple[str, ...]:
        if not (found := self._differences(entry.component, entry.component)):
            return ()
        component, piece = self._game.components[entry.component], self._pieces.get(entry.name)
        read = component.rules.union(*(row.rules for row in (self._inputs.rows_of(piece) if piece else component.rows)))
        return tuple(text for key, text in found.items() if reads(read, key))

    def of_rulebook(self, component: str) -> tuple[str, ...]:
        return tuple(self._differences(component, component).values())

    def _shows(self, piece: Piece, entry: Entry, rule: str, earlier: str, columns: Collection[str]) -> bool:
        """False only if the piece is seen to look the same under the rule's earlier value. The component's keys and
        the cells were worked out when the game was loaded. `columns` are those whose results have changed."""
        component, own = self._game.components[piece.component], self._inputs.rows_of(piece)
        named = (rules_among(references_in(row.formulas.get(column, ""))) for row in own for column in columns)
        if reads(component.rules.union(*named), rule) or self._trials >= MAX_TRIALS:
            return True
        if layout := self._layout_with(rule, earlier):
            self._trials += 1
            ids = {row.id for row in own}  # the other rows stay, with no copies, so that the piece keeps its number
            alone = replace(component, rows=tuple(r if r.id in ids else replace(r, count=0) for r in component.rows))
            with suppress(GameError):
                return entry.hash not in map(piece_hash, component.kind.pieces(alone, layout))
        return True

    def _with_rule(self, rule: str, value: str) -> GameLayout | None:
        """None for a list, whose value cannot be had back from its text."""
        rules = _replaced(self._game.rules, rule.split(".")[1:], typed(value))
        pictures = LayoutCache()
        pictures.resources = self._layout.resources
        return None if rules is None else GameLayout(replace(self._game, rules=rules), Report(), pictures)


def _replaced(rules: Any, keys: list[str], value: object) -> Any:
    if not keys:
        return None if isinstance(rules, list | tuple) else value
    inner = _replaced(rules[keys[0]], keys[1:], value) if isinstance(rules, Mapping) and keys[0] in rules else None
    return None if inner is None else {**rules, keys[0]: inner}


def _differences(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str]:
    """Words for each input that was there before and has another value now, and for each key that came or went."""
    differing = [key for key in new if key in old and old[key] != new[key]]
    words = {
        key: f"{key}: {old[key]} -> {new[key]}" if key.startswith("rules.") else f"{key} was edited"
        for key in differing
        if key.startswith("rules.") or not _nested(set(old[key].split()), set(new[key].split()))
    }
    if new and any(map(is_key, old)):  # a record by release 0.1.0 has no keys
        came_or_went = filter(is_key, sorted(old.keys() ^ new.keys()))
        words |= {key: f"{key} was {'added' if key in new else 'removed'}" for key in came_or_went}
    return words


def _nested(first: set[str], second: set[str]) -> bool:
    """An icon has a digest for each colour that it is used in: one more or one fewer is no edit."""
    return first <= second or second <= first
