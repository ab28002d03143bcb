"""Changes the game's `setup`: puts piles on the table, and moves, turns, splits and removes them."""

import math
from typing import Annotated, Literal

import msgspec

from cutsheet.core.diagnostics import error
from cutsheet.core.grouping import group_by
from cutsheet.definition.yamltree import Map
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.setup_places import in_mm, next_to, shift_entry, turn_entry
from cutsheet.editor.edits.setup_riders import taking_riders
from cutsheet.editor.messages import NewId, Number, Outcome, PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_setup import OpenSetup, WrittenEntry
from cutsheet.game.setup.keys import NOT_IN_A_HAND
from cutsheet.game.setup.stacks import side_names, usual_side
from cutsheet.game.setup.tabletop import Stack

_Count = Annotated[int, msgspec.Meta(ge=1, le=50_000)]
_NOT_COPIED = ("x", "y", "count", "label", "mark", "arrange", "columns", "gap")


class PlacePile(Edit):
    """A new entry, for what lay beside the table. It goes to `hand`, or joins the pile of the entry `onto`."""

    id: NewId
    piece: str
    count: _Count | None
    x: Number
    y: Number
    hand: int = 0
    onto: str = ""

    def apply(self, opened: OpenFace) -> Outcome:
        if not isinstance(written := opened.game.settings.setup, Map):
            raise error("the game has no set-up yet", remedy="start one first")
        place = {"hand": str(self.hand)} if self.hand else {"x": in_mm(self.x), "y": in_mm(self.y)}
        entry = {"piece": self.piece, **({"count": str(self.count)} if self.count else {}), **place}
        file, steps = opened.files.find(written.source)
        if "pieces" not in written.entries:
            file.set((*steps, "pieces"), [])
        file.make_list((*steps, "pieces"))
        file.insert((*steps, "pieces", len(file.at((*steps, "pieces")).values)), entry, self.id)
        if self.onto:
            opened.reload()
            JoinPile(entry=self.id, onto=self.onto, x=self.x, y=self.y).apply(opened)
        return Outcome(f"the placing of {self.piece}")


class _EntryEdit(Edit):
    entry: str


class _PileEdit(_EntryEdit, kw_only=True):
    """`under` are the other entries that make the pile, the lowest first. Each is changed in turn."""

    under: tuple[str, ...] = ()

    def apply(self, opened: OpenFace) -> Outcome:
        for mark in dict.fromkeys(self.under):
            if mark != self.entry:
                self._change(opened, OpenSetup(opened), mark)
                opened.reload()
        return self._change(opened, OpenSetup(opened), self.entry)

    def _change(self, opened: OpenFace, setup: OpenSetup, mark: str) -> Outcome:
        raise NotImplementedError


class MovePile(_EntryEdit):
    """`entry` is a pile's `mover`. `along` are those of its parts, and its `riders`. Each length keeps its unit."""

    dx: Number
    dy: Number
    along: tuple[str, ...] = ()

    def apply(self, opened: OpenFace) -> Outcome:
        setup = OpenSetup(opened)
        turns = dict(map(setup.mover, setup.setup.entries[::-1]))
        for entry in map(setup.entry, dict.fromkeys([self.entry, *self.along])):
            shift_entry(setup, entry, (self.dx, self.dy), turns.get(entry.id, 0.0))
        return Outcome(f"the move of {_name(setup.entry(self.entry))}")


class JoinPile(_PileEdit):
    """On to the pile of the entry `onto` that is at `x` and `y`. It then lies as that does, so the two are one."""

    onto: str
    x: Number
    y: Number

    def _change(self, opened: OpenFace, setup: OpenSetup, mark: str) -> Outcome:
        entry, own = setup.entry(mark), _stacks(setup, mark)[0]
        other = min(_stacks(setup, self.onto), key=lambda stack: math.dist(stack.center, (self.x, self.y)))
        assert own.entry
        x, y = own.entry.frame.matrix.inverse().apply(other.center)
        turn, side = round((other.rotate - own.entry.frame.turn) % 360, 2), other.side
        changes = {"x": in_mm(x), "y": in_mm(y), "rotate": f"{turn:g}" if turn else None}
        changes["side"] = (
            side_names(own.component, own.copies).get(side) if side != usual_side(own.copies, other.shuffle) else None
        )
        for key in ("shuffle", "locked"):
            changes |= {key: str(getattr(other, key)).lower()} if getattr(own, key) != getattr(other, key) else {}
        entry.write({key: value for key, value in changes.items() if not entry.is_formula(key)})
        return Outcome(f"the move of {_name(entry)}")


class CopyPile(_EntryEdit):
    """A second pile like it, next to it. `ids` are for the copies of `under` and of `entry`."""

    under: list[str]
    ids: list[NewId]

    def apply(self, opened: OpenFace) -> Outcome:
        setup = OpenSetup(opened)
        place = next_to(_stacks(setup, self.entry), setup.table(lambda: None))
        for mark, new in zip([*self.under, self.entry], self.ids, strict=False):
            entry, made = setup.entry(mark), _stacks(setup, mark)[0].entry
            assert made
            if made.frame.repeated or made.keys.count is None:
                raise error("this pile cannot be copied", remedy="give each part of it a number of Copies, and no loop")
            x, y = made.frame.matrix.inverse().apply(place)
            _insert_after(entry, entry.file.at(entry.steps).data | {"x": in_mm(x), "y": in_mm(y)}, new)
            opened.reload()
            setup = OpenSetup(opened)
        return Outcome(f"the copy of {_name(setup.entry(self.entry))}")


class HandPile(_PileEdit):
    """Into a player's `hand`, or with none out of it, to `x` and `y`."""

    hand: int
    x: Number
    y: Number

    def _change(self, opened: OpenFace, setup: OpenSetup, mark: str) -> Outcome:
        entry = setup.entry(mark)
        entry.plain("hand")
        if entry.depth or "for" in entry.node.entries or entry.text("hand") == "each":
            raise error("these pieces are dealt together with others", remedy="change Hand or Copies instead")
        place = {"hand": str(self.hand)} if self.hand else {"x": in_mm(self.x), "y": in_mm(self.y)}
        entry.write(place | dict.fromkeys(NOT_IN_A_HAND if self.hand else ["hand"]))
        return Outcome(f"the move of {_name(entry)}")


class TurnPile(_PileEdit):
    by: Number

    def apply(self, opened: OpenFace) -> Outcome:
        with taking_riders(opened, self.entry):
            return super().apply(opened)

    def _change(self, opened: OpenFace, setup: OpenSetup, mark: str) -> Outcome:
        entry = setup.entry(mark)
        turn_entry(entry, self.by)
        return Outcome(f"the turn of {_name(entry)}")


class TogglePile(_PileEdit):
    """A die goes on to its next face. A key that comes back to what it would be anyway is taken out."""

    key: Literal["side", "shuffle", "locked"]

    def _change(self, opened: OpenFace, setup: OpenSetup, mark: str) -> Outcome:
        entry, stacks = setup.entry(mark), _stacks(setup, mark)
        entry.plain(self.key)
        stack, copies = stacks[0], [piece for each in stacks for piece in each.copies]
        kind, names, side, shuffle = (
            stack.component.kind,
            side_names(stack.component, copies),
            stack.side,
            stack.shuffle,
        )
        sides = [alike[0] for alike in group_by(names, names.get).values()]  # a die may have one face several times
        changes: dict[str, str | None] = {}
        if self.key == "locked":
            changes["locked"] = _flag(entry, "locked", not stack.locked, kind.splits)
        elif self.key == "shuffle":
            shuffle = not _stacks(setup, self.entry)[0].shuffle
            is_usual = (kind.held_in_hand or stack.hand > 0) and "/" not in _name(entry)
            changes["shuffle"] = _flag(entry, "shuffle", shuffle, is_usual)
        elif len(sides) == 1:
            raise error(f"{_name(entry)} has no back", remedy="give it one under Design")
        else:
            side = sides[(sides.index(side) + 1) % len(sides)]
        if self.key != "locked" and not entry.is_formula("side"):
            changes["side"] = None if side == usual_side(copies, shuffle and not stack.hand) else names[side]
        entry.write(changes)
        return Outcome(f"the change of {_name(entry)}")


class SplitPile(_EntryEdit):
    """So many copies of `piece` get an entry of their own, and lie next to the rest."""

    id: NewId
    piece: str
    count: _Count

    def apply(self, opened: OpenFace) -> Outcome:
        setup = OpenSetup(opened)
        entry, stacks = setup.entry(self.entry), _stacks(setup, self.entry)
        made, total = stacks[0].entry, sum(len(stack.copies) for stack in stacks)
        assert made
        if made.frame.repeated or made.hand:
            raise error("this pile is dealt together with others", remedy="change its Copies instead")
        if self.count >= total:
            raise error("that would leave nothing of this pile", remedy="split off fewer")
        x, y = made.frame.matrix.inverse().apply(next_to(stacks, setup.table(lambda: None)))
        kept = {
            key: value for key, value in entry.file.at(entry.steps).data.items() if key.split("_")[0] not in _NOT_COPIED
        }
        piece = kept["piece"] if len(stacks) == 1 or stacks[0].shuffle else self.piece
        if entry.plain("count"):
            entry.write({"count": str(total - self.count)})
        _insert_after(entry, kept | {"piece": piece, "count": str(self.count), "x": in_mm(x), "y": in_mm(y)}, self.id)
        return Outcome(f"the split of {_name(entry)}")


class RaisePile(_PileEdit):
    """To the end of its list, so that it lies on the others."""

    def _change(self, opened: OpenFace, setup: OpenSetup, mark: str) -> Outcome:
        entry = setup.entry(mark)
        *holder, index = entry.steps
        if isinstance(index, int) and index + 1 < (end := len(entry.file.at(tuple(holder)).values)):
            entry.file.move(entry.steps, (*holder, end))
        return Outcome(f"the raising of {_name(entry)}")


class RemovePile(_PileEdit):
    """Its copies go back beside the table, or to the pile that takes the rest."""

    def _change(self, opened: OpenFace, setup: OpenSetup, mark: str) -> Outcome:
        entry = setup.entry(mark)
        if (turns := sum(each.pos == entry.node.pos for each in setup.setup.entries)) > 1:
            text = f"This is one of {turns} piles that are placed together."
            opened.ask("all", text, PromptChoice("yes", "Take them all off the table"))
        entry.file.remove(entry.steps)
        return Outcome(f"the removal of {_name(entry)} from the table")


def _insert_after(entry: WrittenEntry, new: dict[str, object], mark: str) -> None:
    steps = entry.steps
    if isinstance(steps[-1], str):  # one entry stands for a list of one
        entry.file.make_list(steps)
        steps = (*steps, 0)
    entry.file.insert((*steps[:-1], int(steps[-1]) + 1), new, mark)


def _stacks(setup: OpenSetup, mark: str) -> list[Stack]:
    if not (stacks := setup.stacks_of(mark)):
        raise error("this pile has a mistake", remedy="mend that first")
    return stacks


def _flag(entry: WrittenEntry, key: str, value: bool, usual: bool) -> str | None:
    return None if value == usual and key in entry.node.entries else str(value).lower()


def _name(entry: WrittenEntry) -> str:
    return "a group of piles" if entry.is_formula("piece") else entry.text("piece") or "a group of piles"
