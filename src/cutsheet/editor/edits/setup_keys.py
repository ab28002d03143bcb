"""Starts the game's `setup`, and sets its keys and those of its entries."""

from contextlib import nullcontext

from cutsheet.core.diagnostics import error, quoted
from cutsheet.core.geometry import Rect
from cutsheet.definition.keys import key_for
from cutsheet.definition.languages import all_twins
from cutsheet.definition.yamltree import Map, Scalar
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.checking import checked
from cutsheet.editor.edits.definitions import write_value
from cutsheet.editor.edits.setup_places import in_mm, table_size
from cutsheet.editor.edits.setup_riders import taking_riders
from cutsheet.editor.messages import BadRequest, Outcome
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_files import spelling
from cutsheet.editor.open_setup import OpenSetup, WrittenEntry
from cutsheet.editor.splice.yaml_syntax import YamlFragment
from cutsheet.game.setup.keys import NOT_IN_A_HAND, EntryKeys, SetupKeys


class StartSetup(Edit):
    """An empty table, with room round the largest piece."""

    def apply(self, opened: OpenFace) -> Outcome:
        size = table_size(opened.game)
        if isinstance(written := opened.game.settings.setup, Map) and written.entries:
            write_value(opened, ["setup", "size"], size)
        else:
            _write_whole(opened, YamlFragment({"size": size}, (f"size: {size}",)))
        return Outcome("the start of the set-up")


class SetSetupKey(Edit):
    """A key of an entry, or with none of `setup` itself. With no `value`, it is taken out, and so are its twins."""

    entry: str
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
        spec = key_for(self.key, (EntryKeys if self.entry else SetupKeys).keys)
        if spec and spec.type.is_tree:
            raise BadRequest("key")
        data = checked(opened, spec, text, entry.node.pos) if text and spec else text or None
        with taking_riders(opened, self.entry) if self.key in ("x", "y", "rotate") else nullcontext():
            entry.write({self.key: data} | _others(setup, entry, self.key, bool(data)))
        return Outcome(f"the change of {spec.label if spec else quoted(self.key)}", saved_as=spelling(data or ""))


def _others(setup: OpenSetup, entry: WrittenEntry, name: str, is_set: bool) -> dict[str, str | None]:
    """The keys that come or go with that one."""
    if entry.id and name == "hand":  # an entry has either a hand or a place
        x, y = (setup.setup.surface or Rect(0, 0, 0, 0)).center
        place = {key: in_mm(at) for key, at in (("x", x), ("y", y)) if key not in entry.node.entries}
        return dict.fromkeys(NOT_IN_A_HAND) if is_set else {**place}
    return {} if is_set else dict.fromkeys(all_twins(name, entry.node.entries))


def _write_whole(opened: OpenFace, setup: YamlFragment) -> None:
    file, steps = opened.files.find(opened.game.settings.node.source)
    if isinstance(name := opened.game.settings.setup, Scalar) and not name.text and name.pos.file != file.path:
        opened.files.replace(name.pos.file, "\n".join([*setup.lines, ""]))  # its own file, which is empty
    else:
        file.set((*steps, "setup"), setup)
