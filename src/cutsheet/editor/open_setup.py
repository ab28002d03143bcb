"""A game's `setup` as the editor shows and changes it: its entries by their marks, and the table that they make."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Report, error
from cutsheet.definition.yamltree import Map, Node, Scalar, items_of
from cutsheet.editor.messages import Gone
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.splice.yaml_syntax import Steps
from cutsheet.editor.splice.yaml_text import YamlText
from cutsheet.game.layout import GameLayout
from cutsheet.game.setup.entries import SetupEntry, read_setup
from cutsheet.game.setup.keys import EntryKeys
from cutsheet.game.setup.tabletop import Stack, Tabletop, lay_table


class WrittenEntry(NamedTuple):
    id: str
    node: Map
    file: YamlText
    steps: Steps
    depth: int  # the groups that it is in

    def text(self, key: str) -> str | None:
        """None unless the key is written as one value."""
        return value.text if isinstance(value := self.node.entries.get(key), Scalar) else None

    def is_formula(self, key: str) -> bool:
        return "$" in (self.text(key) or "")

    def plain(self, key: str) -> str | None:
        """Its text, for an edit that cannot change a formula."""
        if self.is_formula(key):
            label = EntryKeys.keys[key].label
            raise error(f"“{label}” comes from a formula here, {self.text(key)}", remedy="change that in its box")
        return self.text(key)

    def write(self, changes: dict[str, str | None]) -> None:
        """None takes a key out."""
        for key, value in sorted(changes.items(), key=lambda change: change[1] is None):
            if value is not None:
                self.file.set((*self.steps, key), value)
            elif key in self.node.entries:
                self.file.remove((*self.steps, key))


class OpenSetup:
    def __init__(self, opened: OpenFace) -> None:
        self._opened, self.game = opened, opened.game
        self.setup = read_setup(self.game, Report())  # its problems are told with the whole game's

    @cached_property
    def entries(self) -> dict[str, WrittenEntry]:
        """All that are written, with those that have mistakes."""
        return {entry.id: entry for entry in self._written(self.game.settings.setup, 0)}

    def entry(self, mark: str) -> WrittenEntry:
        if mark not in self.entries:
            raise Gone("that part of the set-up")
        return self.entries[mark]

    def id_of(self, node: Map) -> str:
        """Empty for an entry that no file holds."""
        return self._ids.get(node.pos, "")

    def mover(self, entry: SetupEntry) -> tuple[str, float]:
        """The entry, or else the nearest group round it, whose `x` and `y` are plain, and the turn that they are in."""
        for node, turn in ((entry.keys.node, entry.frame.turn), *reversed(entry.frame.groups)):
            written = self.entries.get(self.id_of(node))
            if written and all(written.text(key) and not written.is_formula(key) for key in "xy"):
                return written.id, turn
        return "", 0.0

    def table(self, on_piece: Callable[[], None]) -> Tabletop:
        layout = GameLayout(self.game, Report(), self._opened.layouts)
        layout.on_piece = on_piece
        return lay_table(layout, self.setup, list(self.game.components.values()))

    def stacks_of(self, mark: str) -> list[Stack]:
        """Those that an entry makes. Only its own components are laid out."""
        node = self.entry(mark).node
        names = {entry.component for entry in self.setup.entries if entry.pos == node.pos}
        components = [component for name, component in self.game.components.items() if name in names]
        table = lay_table(GameLayout(self.game, Report(), self._opened.layouts), self.setup, components)
        return [part for stack in table.stacks for part in stack.parts if part.pos == node.pos]

    @cached_property
    def _ids(self) -> dict[object, str]:
        return {entry.node.pos: mark for mark, entry in self.entries.items()}

    def _written(self, holder: Node | None, depth: int) -> Iterator[WrittenEntry]:
        listed = holder.entries.get("pieces") if isinstance(holder, Map) else None
        for node in items_of(listed) if listed else ():
            if isinstance(node, Map):
                with suppress(GameError):  # it was given when the editor was started
                    file, steps = self._opened.files.find(node.source)
                    yield WrittenEntry(file.mark_at(steps), node, file, steps, depth)
                yield from self._written(node, depth + 1)


def take_off_the_table(opened: OpenFace, gone: Collection[str]) -> None:
    """Removes the entries that name any of these components or pieces."""
    entries = OpenSetup(opened).entries.values() if gone else ()
    named = ((entry, entry.text("piece") or "") for entry in entries)
    if doomed := [entry for entry, piece in named if piece in gone or piece.partition("/")[0] in gone]:
        for entry in reversed(doomed):
            entry.file.remove(entry.steps)
        opened.reload()
