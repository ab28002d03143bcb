"""`rules` and `tables` may come from several files, so that an expansion shares its base game's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from pathlib import Path

from cutsheet.core.diagnostics import error, quoted
from cutsheet.core.files import Workspace
from cutsheet.definition.keys import as_map
from cutsheet.definition.theme import is_game
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq, items_of, read_yaml

_MOST_LAYERS = 100


@dataclass(slots=True)
class Layered(Map):
    """The entries of a list, merged. `layers` are those entries, the earliest first."""

    layers: Sequence[Map] = field(default_factory=list)


def gathered(section: str, written: Node, workspace: Workspace, merge: Callable[[Map, Map], Map]) -> Layered:
    """What a section comes to with the content of the files that it names."""
    layers: list[Map] = []
    for layer in _layers(section, written, workspace, (written.pos.file,)):
        layers.append(layer)
        if len(layers) > _MOST_LAYERS:
            raise error(f"`{section}` has more than {_MOST_LAYERS} entries", written.pos, "put several in one file")
    merged = reduce(merge, layers, Map({}, written.pos, {}))
    return Layered(merged.entries, written.pos, merged.key_pos, written.source, layers)


def gathered_tables(written: Node, workspace: Workspace) -> Node:
    """A later table takes the place of an earlier one of its name, whole."""
    if isinstance(written, Map) or (isinstance(written, Scalar) and not written.text):
        return written
    for entry in items_of(written):
        if isinstance(entry, Scalar) and not entry.text.lower().endswith((".yaml", ".yml")):
            remedy = "name each one, as in {places: places.csv}, or name a base game, as in ../base/game.yaml"
            raise error("`tables` must be a mapping", entry.pos, remedy)

    def merge(under: Map, over: Map) -> Map:
        return replace(under, entries={**under.entries, **over.entries}, key_pos=under.key_pos | over.key_pos)

    return gathered("tables", written, workspace, merge)


def _layers(section: str, written: Node, workspace: Workspace, within: tuple[Path, ...]) -> Iterator[Map]:
    """A file may hold a list in its turn, or be a whole game."""
    for entry in items_of(written):
        if isinstance(entry, Seq):
            raise error(
                f"an entry of `{section}` is a list", entry.pos, f"give a file's name, or a mapping of {section}"
            )
        if isinstance(entry, Map) or not entry.text:
            yield entry if isinstance(entry, Map) else Map({}, entry.pos, {})
            continue
        workspace.borrow(entry.text, entry.pos)
        content = read_yaml(entry.text, entry.pos, workspace)
        if (file := content.pos.file) in within or len(within) > _MOST_LAYERS:
            raise error(
                f"{quoted(entry.text)} leads back to these {section}", entry.pos, "name it in one direction only"
            )
        if isinstance(content, Map) and is_game(content):
            content = content.entries.get(section, Scalar("", content.pos))
        elif isinstance(content, Scalar) and content.text:
            as_map(content, f"a file of {section}")
        yield from _layers(section, content, workspace, (*within, file))


def layers_of(section: Node | None) -> Sequence[Map]:
    """The mappings that it is written in."""
    return section.layers if isinstance(section, Layered) else [section] if isinstance(section, Map) else []


def layer_with(section: Node | None, name: str) -> Map | None:
    """The one whose entry of that name counts."""
    return next((layer for layer in reversed(layers_of(section)) if name in layer.entries), None)
