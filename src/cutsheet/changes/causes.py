"""Why a piece has changed: which of the things that it was made from have other values now.

An input whose earlier value is not known is never named, but it casts doubt on the other causes.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice, permutations
from typing import Any

from cutsheet.changes.compare import Change, Changes
from cutsheet.changes.hashing import piece_hash
from cutsheet.changes.inputs import (
    COUNT_OF,
    DRAWN_BY,
    FITTED,
    LANGUAGE,
    SHOWN,
    UNCOLORED,
    foreign_language,
    is_key,
    lacks_room,
    was_read,
)
from cutsheet.changes.inventory import Entry, Inventory
from cutsheet.changes.keywords import KEYWORD, KeywordEdits
from cutsheet.changes.row_causes import RowEdits
from cutsheet.changes.row_inputs import ROWS, cell_digests, typed_in, written_cell, written_digest
from cutsheet.changes.suspects import Suspects
from cutsheet.core.diagnostics import GameError, Report
from cutsheet.core.piece import Piece
from cutsheet.core.progress import paced
from cutsheet.core.units import format_mm
from cutsheet.definition.expressions import references_in, rules_among
from cutsheet.definition.languages import is_twin, pairs, without_twins
from cutsheet.definition.values import typed
from cutsheet.game.layout import GameLayout
from cutsheet.layout.face_cache import LayoutCache

MAX_TRIALS = 100  # pieces laid out again; after these, every changed rule that a piece reads is named
_MOST_PAIRINGS = 24  # of the columns that a piece showed with those that it shows now
_REDRAWN = "no edit was found, but another version of Cutsheet drew the old piece"
_REFITTED = "it is made to fit what it holds, and another version of Cutsheet did not note the size of the old one"
_RESET = "it was edited, or looks different because another version of Cutsheet set the old one"


class Causes:
    """`pieces` are those of `now`, by name, and come from `layout`."""

    def __init__(self, before: Inventory, now: Inventory, layout: GameLayout, pieces: Mapping[str, Piece]) -> None:
        self._before, self._now, self._pieces = before, now, pieces
        self._layout, self._game, self._inputs = layout, layout.game, Suspects(layout)
        self._differences = cache(self._differing)
        self._row_edits = cache(self._edits_of_rows)
        self._keyword_edits = cache(lambda old, new: KeywordEdits(before.inputs.get(old, {}), now.inputs.get(new, {})))
        self._columns = cache(lambda name: {c for row in self._game.components[name].rows for c in row.cells})
        self._layout_with = cache(self._with_rule)
        self._trials = 0
        self._edited = set[str]()

    def explain(self, changes: Changes) -> Changes:
        self._edited = {change.name for change in changes.changed if change.edit}
        added, changed, removed = (tuple(map(self._explained, paced(listed))) for listed in changes.by_kind.values())
        return Changes(added, changed, removed, {name: self._of_book(name) for name in changes.rulebooks})

    def _differing(self, old: str, new: str) -> dict[str, str]:
        """Between two components. Nobody has added the template that a kind falls back on."""
        found = _differences(self._before.inputs.get(old, {}), self._now.inputs.get(new, {}))
        component = self._game.components.get(new)
        sides = component.faces.keys() - component.settings.node.entries.keys() if component else ()
        return {key: text for key, text in found.items() if text not in [f"{s} template was added" for s in sides]}

    def _of_book(self, name: str) -> tuple[str, ...]:
        """Its source is no input, so an edit to that cannot be ruled out."""
        found = self._differences(name, name)
        rules = tuple(text for key, text in found.items() if key != DRAWN_BY)
        if (keywords := self._keyword_edits(name, name)) and keywords.is_sure:
            rules += tuple(keywords.causes(self._inputs.text_of_book(name)))
        return (_RESET,) if found and not rules else rules

    def _explained(self, change: Change) -> Change:
        if change.kind != "changed":
            return replace(change, causes=self._of_count(change))
        return replace(change, causes=self._of_look(*change.edit) or self._of_shown(change)) if change.edit else change

    def _of_shown(self, change: Change) -> tuple[str, ...]:
        """The changed pieces that it has a picture of."""
        shown = self._inputs.pieces_shown(self._pieces[change.name])
        return tuple(_shows_changed(name) for name in shown if name in self._edited)

    def _of_count(self, change: Change) -> tuple[str, ...]:
        """Why there are more or fewer copies of a piece, which may be all or none."""
        if not (found := self._differences(change.component, change.component)):
            return ()
        if piece := self._pieces.get(change.name):
            rows = self._inputs.rows_of(piece)
            read = self._game.components[change.component].rules.union(*(row.rules for row in rows))
        else:
            read = self._inputs.rules_removing(change.component, change.id)
        return tuple(text for key, text in found.items() if was_read(read, key))

    def _of_look(self, old: Entry, new: Entry) -> tuple[str, ...]:
        then, piece = self._before.inputs.get(old.component, {}), self._pieces[new.name]
        old_cells = cell_digests(self._before.cells.get(old.name, ""))
        new_cells = cell_digests(self._now.cells.get(new.name, ""))
        if old_cells and (language := _language_change(then.get(LANGUAGE, ""), foreign_language(self._game))):
            return (language,)
        found = self._differences(old.component, new.component)
        renamed, following = self._followed_renames(old, piece, old_cells, new_cells) if found else ({}, set[str]())
        found = {key: text for key, text in found.items() if key not in following}
        old_cells = {renamed.get(column, column): digests for column, digests in old_cells.items()}
        unsure = dict(new_cells.items() - old_cells.items())
        used = self._inputs.design([piece]).keys() if found else set[str]()
        edits = (*self._edited_cells(piece, old_cells, new_cells), *self._lost_columns(piece, old_cells, new_cells))
        edits += self._of_design(piece, found, used)
        edits += self._of_other_rows(old, piece, unsure, bool(edits), renamed)
        edits += self._of_keywords(old, piece, [*found, *edits])
        if not found:
            return edits or _added_cells(old_cells, new_cells)

        is_redrawn = DRAWN_BY in found
        expected = used - self._inputs.newly_recorded(piece) if is_redrawn else used
        is_known = expected <= then.keys() and without_twins(new_cells).keys() <= old_cells.keys()
        rules = self._rules_to_blame(new, found, then, unsure, bool(edits) or is_redrawn or not is_known)
        if rules or edits:
            return tuple(dict.fromkeys([*(found[rule] for rule in rules), *edits]))
        return self._of_no_edit(piece, then, is_redrawn and is_known)

    def _of_no_edit(self, piece: Piece, then: Mapping[str, str], is_only_redrawn: bool) -> tuple[str, ...]:
        """The size of a box also follows what it holds and its stock, so an old one is never said to serve."""
        if piece.kind.is_packaging:
            return (_REFITTED,) if lacks_room(self._game.components[piece.component], then) else ()
        return (_REDRAWN,) if is_only_redrawn and not self._inputs.shows_unrecorded(piece) else ()

    def _followed_renames(
        self, old: Entry, piece: Piece, old_cells: Collection[str], new_cells: Collection[str]
    ) -> tuple[dict[str, str], set[str]]:
        """A column that is renamed in the templates too changes nothing. This gives the new names of such columns, and
        the templates that had no other edit."""
        gone = [column for column in old_cells if column not in self._columns(piece.component)]
        come = [column for column in new_cells if column not in old_cells]
        of_tables = self._row_edits(old.component, piece.component).renamed
        pairings = islice(permutations(come, len(gone)), _MOST_PAIRINGS)
        ways = filter(None, (of_tables | dict(zip(gone, names, strict=True)) for names in pairings))
        then = self._before.inputs.get(old.component, {})
        tried = [(way, keys) for way in ways if (keys := self._inputs.only_renaming(piece, then, way))]
        if not tried:
            return {}, set()
        renamed, following = max(tried, key=lambda pair: len(pair[1]))
        still_named = self._inputs.template_words(piece, but=following)
        return {column: name for column, name in renamed.items() if column not in still_named}, following

    def _of_keywords(self, old: Entry, piece: Piece, other_causes: Collection[str]) -> tuple[str, ...]:
        edits = self._keyword_edits(old.component, piece.component)
        is_suspect = edits and (edits.is_sure or not other_causes)
        return tuple(edits.causes(self._inputs.text_of(piece))) if is_suspect else ()

    def _of_design(self, piece: Piece, found: Mapping[str, str], used: Collection[str]) -> tuple[str, ...]:
        """Another version of Cutsheet may write its own templates otherwise, which is nobody's edit."""
        ours = self._inputs.built_in(piece) if DRAWN_BY in found else ()
        return tuple(text for key, text in found.items() if (key in (*used, FITTED) or is_key(key)) and key not in ours)

    def _of_other_rows(
        self, old: Entry, piece: Piece, columns: Collection[str], is_edited: bool, renamed: Collection[str]
    ) -> tuple[str, ...]:
        """`columns` are those of its own row whose results may have changed. Those that were `renamed` are no cause."""
        if not (reads := self._inputs.rows_read(piece, columns)):
            return ()
        found = self._differences(old.component, piece.component)
        is_explained = is_edited or any(was_read(piece.rules, key) for key in found)
        words = self._inputs.template_words(piece)
        return tuple(self._row_edits(old.component, piece.component).causes(reads, words, is_explained, renamed))

    def _edits_of_rows(self, old: str, new: str) -> RowEdits:
        before, now = self._before.inputs.get(old, {}), self._now.inputs.get(new, {})
        return RowEdits(before, now, self._inputs.tables.by_id, self._differences(old, new))

    def _edited_cells(self, piece: Piece, old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
        """Those that are written differently. A formula that only has another result is no edit, and the twin of
        another language is none that shows, unless a template names it."""
        edited = [c for c in new if c in old and old[c].partition("=")[0] != new[c].partition("=")[0]]
        row, language = self._inputs.rows_of(piece)[0], foreign_language(self._game)
        foreign = {c for c in edited if is_twin(c, row.cells)} - dict(pairs(edited, language)).keys()
        unseen = foreign - self._inputs.template_words(piece) if foreign else ()
        columns = dict.fromkeys(typed_in(row, c, language, edited) for c in edited if c not in unseen)
        return [f"cell {row.headers.get(column, column)} was edited" for column in columns]

    def _lost_columns(self, piece: Piece, old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[str]:
        """Those that it showed, and that its row no longer has. One was renamed if just one other has its cell."""
        rows = self._inputs.rows_of(piece)
        has = dict.fromkeys(column for row in rows for column in row.cells)
        for column in (column for column in old if column not in has):
            if column in self._columns(piece.component):
                yield f"cell {column} was removed"
                continue
            written = old[column].partition("=")[0]
            cells = {c: [written_cell(r, c) for r in rows if c in r.cells] for c in has if c not in old}
            alike = [name for name, own in cells.items() if written_digest(own) == written]
            alike = [name for name in alike if name in new] or alike
            yield f"column {column} was " + (f"renamed {alike[0]}" if len(alike) == 1 else "removed or renamed")

    def _rules_to_blame(
        self, entry: Entry, found: Iterable[str], then: Mapping[str, str], columns: Collection[str], in_doubt: bool
    ) -> list[str]:
        """Of the inputs that were `found` to differ. A piece may read a rule and not show it, so each is tried, unless
        there is just one and nothing else puts it `in_doubt`."""
        rules = [key for key in found if was_read(self._pieces[entry.name].rules, key)]
        if len(rules) == 1 and not in_doubt:
            return rules
        shown = [rule for rule in rules if self._shows(entry, rule, then[rule], columns)]
        return shown if shown or in_doubt else rules

    def _shows(self, entry: Entry, rule: str, earlier: str, columns: Collection[str]) -> bool:
        """False only if the piece is seen to look the same under the rule's earlier value. The component's keys and
        the cells were worked out when the game was loaded. `columns` are those whose results may have changed."""
        piece = self._pieces[entry.name]
        component, own = self._game.components[piece.component], self._inputs.rows_of(piece)
        named = (rules_among(references_in(row.formulas.get(column, ""))) for row in own for column in columns)
        if was_read(component.rules.union(*named), rule) or self._trials >= MAX_TRIALS:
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


def _shows_changed(name: str) -> str:
    return f"it shows {name}, which has changed"


def _language_change(old: str, new: str) -> str:
    return f"language: {old or 'original'} -> {new or 'original'}" if old != new else ""


def _added_cells(old: Mapping[str, str], new: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(f"cell {column} was added" for column in without_twins(new) if old and column not in old)


def _replaced(rules: Any, keys: list[str], value: object) -> Any:
    if not keys:
        return None if isinstance(rules, list | tuple) else value
    inner = _replaced(rules[keys[0]], keys[1:], value) if isinstance(rules, Mapping) and keys[0] in rules else None
    return None if inner is None else {**rules, keys[0]: inner}


def _differences(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str]:
    """Words for each input that was there before and has another value now, and for each key that came or went."""
    differing = [key for key in new if key in old and old[key] != new[key] and not key.startswith((ROWS, KEYWORD))]
    words = {key: edit for key in differing if (edit := _edit(key, old[key], new[key]))}
    old_keys, new_keys = set(filter(is_key, old)), set(filter(is_key, new))
    is_known = old_keys or any(key.startswith("template ") for key in old)
    if is_known and new_keys:  # or the component is new, gone or of unknown design
        words |= {key: f"{key} was {'added' if key in new else 'removed'}" for key in sorted(old_keys ^ new_keys)}
    return words


def _edit(key: str, old: str, new: str) -> str:
    """A drawing that takes a colour has a digest for each that it is used in, and one of its file, which older records
    lack. If any is still the same, there was no edit."""
    if key.startswith(("rules.", "components.", COUNT_OF)):
        return f"{key}: {old} -> {new}"
    if key.startswith(SHOWN):
        return _shows_changed(key.removeprefix(SHOWN))
    if key == FITTED:
        old, new = (re.sub(r"\d+(\.\d+)?mm", lambda side: format_mm(float(side[0][:-2])), size) for size in (old, new))
        return f"to fit what it holds, its inside is {new}, and was {old} (give it a `size` to keep it as it is)"
    before, now = set(old.split()), set(new.split())
    if before <= now or now <= before or (UNCOLORED in new and before & now):
        return ""
    return (
        f"{key} was edited or has another colour" if UNCOLORED in new and UNCOLORED not in old else f"{key} was edited"
    )
