"""Changes the game's `setup`: puts piles on the table, and moves, turns, splits and removes them."""

import math
import re
from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec

from cutsheet.core.diagnostics import error, quoted
from cutsheet.core.geometry import Point, Rect, enclosing, rotate
from cutsheet.core.units import parse_length
from cutsheet.definition.yamltree import Map, Scalar
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.checking import checked
from cutsheet.editor.edits.definitions import write_value
from cutsheet.editor.messages import BadRequest, NewId, Number, Outcome, PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_files import spelling
from cutsheet.editor.open_setup import OpenSetup, WrittenEntry
from cutsheet.editor.splice.yaml_syntax import YamlFragment
from cutsheet.game.setup.joining import likeness
from cutsheet.game.setup.keys import NOT_IN_A_HAND, EntryKeys, SetupKeys
from cutsheet.game.setup.stacks import sides_of, usual_side
from cutsheet.game.setup.tabletop import Stack, goes_on_table

_Count = Annotated[int, msgspec.Meta(ge=1, le=50_000)]
_ROUND_THE_BOARD, _GAP = 200.0, 8.0
_UNIT = re.compile(r"[a-z%]*$")
_NOT_COPIED = ("x", "y", "count", "label", "mark", "arrange", "columns", "gap")


class StartSetup(Edit):
    """An empty table, with room round the largest piece."""

    def apply(self, opened: OpenFace) -> Outcome:
        outlines = [each.outline for each in opened.game.components.values() if each.outline and goes_on_table(each)]
        needed = enclosing(
            [Rect(0, 0, 600, 400), *(each.box().grown(_ROUND_THE_BOARD / 2)._replace(x=0, y=0) for each in outlines)]
        )
        size = " x ".join(f"{math.ceil(length / 50) * 50}mm" for length in needed[2:])
        if isinstance(written := opened.game.settings.setup, Map) and written.entries:
            write_value(opened, ["setup", "size"], size)
        else:
            _write_whole(opened, YamlFragment({"size": size}, (f"size: {size}",)))
        return Outcome("the start of the set-up")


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
        place = {"hand": str(self.hand)} if self.hand else {"x": _mm(self.x), "y": _mm(self.y)}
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


class MovePile(_PileEdit):
    """The entries are a pile's `mover`s. Each length keeps its unit."""

    dx: Number
    dy: Number

    def _change(self, opened: OpenFace, setup: OpenSetup, mark: str) -> Outcome:
        entry, surface = setup.entry(mark), setup.setup.surface or Rect(0, 0, 1, 1)
        turn = next((turn for mover, turn in map(setup.mover, setup.setup.entries) if mover == mark), 0.0)
        for key, by, whole in zip("xy", rotate(-turn).apply((self.dx, self.dy)), surface[2:], strict=True):
            if abs(by) > 0.01:
                entry.file.set((*entry.steps, key), _shifted(_plain(entry, key) or "0", by, whole))
        return Outcome(f"the move of {_name(entry)}")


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
        changes = {"x": _mm(x), "y": _mm(y), "rotate": f"{turn:g}" if turn else None}
        changes["side"] = (
            side if side in sides_of(own.copies) and side != usual_side(own.copies, other.shuffle) else None
        )
        for key in ("shuffle", "locked"):
            changes |= {key: str(getattr(other, key)).lower()} if getattr(own, key) != getattr(other, key) else {}
        _write(entry, {key: value for key, value in changes.items() if not entry.is_formula(key)})
        return Outcome(f"the move of {_name(entry)}")


class CopyPile(_EntryEdit):
    """A second pile like it, next to it. `ids` are for the copies of `under` and of `entry`."""

    under: list[str]
    ids: list[NewId]

    def apply(self, opened: OpenFace) -> Outcome:
        setup = OpenSetup(opened)
        stacks, lying = _stacks(setup, self.entry), setup.table(lambda: None).stacks
        assert setup.setup.surface
        place = _next_to(stacks, setup.setup.surface, [stack.box for stack in lying if likeness(stack)])
        for mark, new in zip([*self.under, self.entry], self.ids, strict=False):
            entry, made = setup.entry(mark), _stacks(setup, mark)[0].entry
            assert made
            if made.frame.repeated or made.keys.count is None:
                raise error("this pile cannot be copied", remedy="give each part of it a number of Copies, and no loop")
            x, y = made.frame.matrix.inverse().apply(place)
            _insert_after(entry, entry.file.at(entry.steps).data | {"x": _mm(x), "y": _mm(y)}, new)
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
        _plain(entry, "hand")
        if entry.depth or "for" in entry.node.entries or entry.text("hand") == "each":
            raise error("these cards are dealt together with others", remedy="change Hand or Copies instead")
        place = {"hand": str(self.hand)} if self.hand else {"x": _mm(self.x), "y": _mm(self.y)}
        _write(entry, place | dict.fromkeys(NOT_IN_A_HAND if self.hand else ["hand"]))
        return Outcome(f"the move of {_name(entry)}")


class TurnPile(_PileEdit):
    by: Number

    def _change(self, opened: OpenFace, setup: OpenSetup, mark: str) -> Outcome:
        entry = setup.entry(mark)
        turn = round((EntryKeys.rotate.parse(_plain(entry, "rotate") or 0) + self.by) % 360, 2)
        _write(entry, {"rotate": f"{turn:g}" if turn else None})
        return Outcome(f"the turn of {_name(entry)}")


class TogglePile(_PileEdit):
    """A die goes on to its next face. A key that comes back to what it would be anyway is taken out."""

    key: Literal["side", "shuffle", "locked"]

    def _change(self, opened: OpenFace, setup: OpenSetup, mark: str) -> Outcome:
        entry, stacks = setup.entry(mark), _stacks(setup, mark)
        _plain(entry, self.key)
        stack, copies = stacks[0], [piece for each in stacks for piece in each.copies]
        kind, sides, side, shuffle = stack.component.kind, sides_of(copies), stack.side, stack.shuffle
        changes: dict[str, str | None] = {}
        if self.key == "locked":
            changes["locked"] = _flag(entry, "locked", not stack.locked, kind.splits)
        elif self.key == "shuffle":
            shuffle = not _stacks(setup, self.entry)[0].shuffle
            changes["shuffle"] = _flag(entry, "shuffle", shuffle, kind.held_in_hand and "/" not in _name(entry))
        elif len(sides) == 1:
            raise error(f"{_name(entry)} has no back", remedy="give it one under Design")
        else:
            side = sides[(sides.index(side) + 1) % len(sides)]
        if self.key != "locked" and not entry.is_formula("side"):
            changes["side"] = None if side == usual_side(copies, shuffle and not stack.hand) else side
        _write(entry, changes)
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
        assert made and setup.setup.surface
        if made.frame.repeated or made.hand:
            raise error("this pile is dealt together with others", remedy="change its Copies instead")
        if self.count >= total:
            raise error("that would leave nothing of this pile", remedy="split off fewer")
        x, y = made.frame.matrix.inverse().apply(_next_to(stacks, setup.setup.surface))
        kept = {
            key: value for key, value in entry.file.at(entry.steps).data.items() if key.split("_")[0] not in _NOT_COPIED
        }
        piece = kept["piece"] if len(stacks) == 1 or stacks[0].shuffle else self.piece
        if _plain(entry, "count"):
            _write(entry, {"count": str(total - self.count)})
        _insert_after(entry, kept | {"piece": piece, "count": str(self.count), "x": _mm(x), "y": _mm(y)}, self.id)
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


class SetSetupKey(_EntryEdit):
    """A key of an entry, or with none of `setup` itself. With no `value`, it is taken out."""

    key: str
    value: str

    def apply(self, opened: OpenFace) -> Outcome:
        setup, text = OpenSetup(opened), self.value.strip()
        if self.entry:
            entry = setup.entry(self.entry)
        elif isinstance(written := opened.game.settings.setup, Map):
            entry = WrittenEntry("", written, *opened.files.find(written.source), 0)
        else:
            raise error("the game has no set-up yet", remedy="start one first")
        spec = (EntryKeys if self.entry else SetupKeys).keys.get(self.key)
        if spec and spec.type.is_tree:
            raise BadRequest("key")
        data = checked(opened, spec, text, entry.node.pos) if text and spec else text or None
        changes = {self.key: data}
        if self.entry and self.key == "hand":  # an entry has either a hand or a place
            x, y = (setup.setup.surface or Rect(0, 0, 0, 0)).center
            place = {key: _mm(at) for key, at in (("x", x), ("y", y)) if key not in entry.node.entries}
            changes |= dict.fromkeys(NOT_IN_A_HAND) if data else place
        _write(entry, changes)
        return Outcome(f"the change of {spec.label if spec else quoted(self.key)}", saved_as=spelling(data or ""))


def _write_whole(opened: OpenFace, setup: YamlFragment) -> None:
    file, steps = opened.files.find(opened.game.settings.node.source)
    if isinstance(name := opened.game.settings.setup, Scalar) and not name.text and name.pos.file != file.path:
        opened.files.replace(name.pos.file, "\n".join([*setup.lines, ""]))  # its own file, which is empty
    else:
        file.set((*steps, "setup"), setup)


def _insert_after(entry: WrittenEntry, new: dict[str, object], mark: str) -> None:
    steps = entry.steps
    if isinstance(steps[-1], str):  # one entry stands for a list of one
        entry.file.make_list(steps)
        steps = (*steps, 0)
    entry.file.insert((*steps[:-1], int(steps[-1]) + 1), new, mark)


def _write(entry: WrittenEntry, changes: dict[str, str | None]) -> None:
    """None takes a key out."""
    for key, value in sorted(changes.items(), key=lambda change: change[1] is None):
        if value is not None:
            entry.file.set((*entry.steps, key), value)
        elif key in entry.node.entries:
            entry.file.remove((*entry.steps, key))


def _plain(entry: WrittenEntry, key: str) -> str | None:
    if entry.is_formula(key):
        label = EntryKeys.keys[key].label
        raise error(f"“{label}” comes from a formula here, {entry.text(key)}", remedy="change that in its box")
    return entry.text(key)


def _stacks(setup: OpenSetup, mark: str) -> list[Stack]:
    if not (stacks := setup.stacks_of(mark)):
        raise error("this pile has a mistake", remedy="mend that first")
    return stacks


def _flag(entry: WrittenEntry, key: str, value: bool, usual: bool) -> str | None:
    return None if value == usual and key in entry.node.entries else str(value).lower()


def _name(entry: WrittenEntry) -> str:
    return "a group of piles" if entry.is_formula("piece") else entry.text("piece") or "a group of piles"


def _mm(length: float) -> str:
    return f"{round(length, 1) + 0:g}mm"


def _shifted(text: str, by: float, whole: float) -> str:
    """A bare number is millimetres."""
    found = _UNIT.search(text := text.strip().lower())
    unit = found[0] if found else ""
    length = EntryKeys.x.parse(text)
    assert length
    if length.unit == "%":
        return f"{round(length.value + 100 * by / whole, 2):g}%"
    if unit in ("cm", "in"):
        return f"{round((length.value + by) / parse_length(f'1{unit}').value, 3):g}{unit}"
    moved = _mm(length.value + by)
    return moved.removesuffix("mm") if text[-1:].isdigit() and length.value else moved


def _next_to(stacks: list[Stack], surface: Rect, taken: Sequence[Rect] = ()) -> Point:
    """The nearest place for one more pile that is still on the table, and if possible free."""
    box, (_, _, width, height) = enclosing(stack.box for stack in stacks), stacks[0].box
    (x, y), across, down = box.center, (box.width + width) / 2 + _GAP, (box.height + height) / 2 + _GAP
    ways = (across, 0), (-across, 0), (0, down), (0, -down)
    rooms = (Rect(x + n * dx, y + n * dy, 0, 0).centered(width, height) for n in range(1, 10) for dx, dy in ways)
    return min(filter(surface.contains, rooms), key=lambda room: any(map(room.overlaps, taken)), default=box).center
