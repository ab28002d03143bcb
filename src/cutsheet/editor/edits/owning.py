"""Makes a node, or a list of nodes, the open side's alone, by copying what it shares. The piece looks as before."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cutsheet.changes.hashing import scene_hash
from cutsheet.core.diagnostics import error
from cutsheet.definition.naming import slug
from cutsheet.definition.nodes import Template
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq
from cutsheet.editor.copies import folder_for_copy, free_path, keep_file_names
from cutsheet.editor.edits.formulas import as_expression, is_formula
from cutsheet.editor.homes import name_for
from cutsheet.editor.layers import LaidSide, Layer
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.sharing import is_read_only, neighbours, real_path, usage_of
from cutsheet.editor.splice.yaml_anchors import Anchors
from cutsheet.editor.splice.yaml_marks import marked_values
from cutsheet.editor.splice.yaml_syntax import Steps, as_fragment, inline
from cutsheet.editor.splice.yaml_text import YamlText
from cutsheet.game.locate import answers_file, is_yaml
from cutsheet.layout.resources import Resources

_MOST_TIES = 200


class Wanted(NamedTuple):
    """A layer with one of its keys, or with no key its list of children."""

    layer: str
    key: str | None = None


class _Link(NamedTuple):
    """Where a template, or a component's file, is named. `written` is None if the name is left to a default."""

    file: Path
    steps: Steps
    written: Node | None


class _Leg(NamedTuple):
    """The part of the way to a layer that lies in one template, or in the component. `top` is where that begins in
    its file, and `steps` go on from there, through any aliases."""

    link: _Link | None
    name: str
    written: Node
    top: Steps
    steps: Steps
    is_template: bool


def own(opened: OpenFace, wanted: Sequence[Wanted]) -> None:
    """It reloads `opened` if there was anything to copy."""
    if not wanted:
        return
    first, before = opened.side, {layer.address: layer.id for layer in opened.side.root.walk()}
    places = [(opened.layer(each.layer).address, each.key) for each in wanted]
    for _ in range(_MOST_TIES):
        layers = {layer.address: layer for layer in opened.side.root.walk()}
        if not all(address in layers for address, _ in places):
            break
        if not any(_cut_one_tie(opened, layers[address], key) for address, key in places):
            if opened.side is not first and look_of(opened.side) != look_of(first):
                break
            now = {old: layers[at].id for at, old in before.items() if at in layers and layers[at].id != old}
            opened.reached.renamed = {old: now.get(new, new) for old, new in opened.reached.renamed.items()} | now
            return
    raise error("this design is shared, and a copy of it would not look the same", remedy="change it for all instead")


def look_of(side: LaidSide) -> str:
    return scene_hash(side.face.scene, stamps=True) if side.face.scene else ""


def template_of(opened: OpenFace, layer: Layer) -> tuple[str, Template] | None:
    """The named template that gives a `use` layer, or the face itself, its children."""
    assert opened.loaded and opened.laid  # which serve a view too, whose place may have gone
    source = opened.loaded.faces.get(opened.laid.name)
    if layer.parent is None and source and source.template:
        return (source.name, source.template) if source.name else None
    if layer.parent and not (layer.kind and layer.kind.names_template):
        return None
    named_at = layer.entries[layer.kind.kind].pos if layer.kind else None
    for fetch in opened.laid.face.reads.fetches:
        if fetch.method is Resources.template and named_at in (None, fetch.arguments[1]):
            return fetch.arguments[0], fetch.found.value
    return None


def lineage(layer: Layer) -> list[Layer]:
    """From the face down to it."""
    return [*lineage(layer.parent), layer] if layer.parent else [layer]


def _cut_one_tie(opened: OpenFace, layer: Layer, key: str | None) -> bool:
    for leg in _way_to(opened, layer, key):
        if leg.link and _is_shared(opened, leg):
            _copy(opened, leg, leg.link)
            return True
        if leg.written.source.place:
            file = opened.files.yaml(leg.written.pos.file)
            opened.reached.cleared |= {real_path(file.path, opened.root)} if leg.link else set()
            if (text := Anchors(file).loosened((*leg.top, *leg.steps))) is not None:
                _rewrite(opened, file, text)
                return True
    return False


def _way_to(opened: OpenFace, target: Layer, key: str | None) -> Iterator[_Leg]:
    side, written, game_file = opened.side.name, opened.listed[opened.name], game_yaml(opened)
    top: Steps = ("components", opened.name)
    leg = _Leg(None, "", written, top, (side,), False)
    if written.source.place and written.pos.file != game_file:
        yield _Leg(None, "", opened.game.settings.node, (), top, False)
        leg = leg._replace(link=_Link(game_file, top, None), top=())
    named = opened.component.settings.node.entries.get(side)
    for layer in lineage(target):
        if layer.parent:
            index = layer.address[-1:] if isinstance(layer.parent.holder, Seq) else ()
            own_key = key if layer is target and key else layer.children_key or (layer.kind.kind if layer.kind else "")
            leg, named = leg._replace(steps=(*leg.steps, *index, own_key)), layer.entries.get(own_key)
        if not (layer is target and key) and (found := template_of(opened, layer)) and found[1].written:
            yield leg
            file = leg.written.pos.file if leg.written.source.place else game_file
            leg = _first_leg(opened, _Link(file, (*leg.top, *leg.steps), named), found[0], found[1].written)
    yield leg


def _first_leg(opened: OpenFace, link: _Link, name: str, written: Node) -> _Leg:
    _, steps = opened.files.find(written.source)
    has_keys = isinstance(written, Map) and "nodes" in written.entries
    return _Leg(link, name, written, ("templates", name) if steps else (), ("nodes",) if has_keys else (), True)


def game_yaml(opened: OpenFace) -> Path:
    """A spreadsheet's keys are kept in the file of its answers."""
    return opened.game.path if is_yaml(opened.game.path) else answers_file(opened.game.path)


def _is_shared(opened: OpenFace, leg: _Leg) -> bool:
    path, source, others = leg.written.pos.file, leg.written.source, neighbours(opened.game, opened.root)
    if is_read_only(path, opened.game):
        return True
    if not leg.is_template:
        twins = [node for node in opened.listed.values() if node.source == source]
        return len(twins) > 1 or any(real_path(path, opened.root) in other.files for other in others)
    usages = [usage_of(opened.game, opened.root), *(other.usage for other in others if other.usage)]
    is_read_elsewhere = not leg.top and any(real_path(path, opened.root) in other.files for other in others)
    return is_read_elsewhere or sum(usage.users("template", source).total() for usage in usages) > 1


def _copy(opened: OpenFace, leg: _Leg, link: _Link) -> None:
    if link.written and any(via.kind == "override" for via in link.written.source.via):
        opened.files.find(link.written.source)  # which says why it cannot be changed
    before, source = opened.game, opened.files.yaml(leg.written.pos.file)
    path, name = _place_for_copy(opened, leg, link)
    marks: Mapping[Steps, str] = {}
    if leg.top:
        _, steps = opened.files.find(leg.written.source)
        value, fragment = source.at(steps), source.copy(steps, moving=True)
        is_tied = any(part.kind == "alias" or part.start != part.body for _, part in value.walk())
        lines = as_fragment(Anchors(source).resolved(value)).lines if is_tied else fragment.lines
        opened.files.add(path, "".join(f"{line}\n" for line in lines).encode())
        marks = fragment.marks
    else:
        opened.files.copy(source.path, path)
    if isinstance(link.written, Scalar) and is_formula(link.written.text):
        chosen = as_expression(link.written.text, opened.rows.titles)
        name = f"${{{name!r} if ({chosen}) == {leg.name!r} else ({chosen})}}"
    _write_link(opened, link, name)
    opened.reload()
    take_marks(opened.files.yaml(path), marks)
    keep_file_names(opened, before, source.path, path, user=opened.name)


def _place_for_copy(opened: OpenFace, leg: _Leg, link: _Link) -> tuple[Path, str]:
    game, original = opened.game, leg.written.pos.file
    folder = folder_for_copy(opened, original)
    is_face = link.steps[-1] == opened.side.name
    words = [opened.name, opened.side.name if is_face else Path(leg.name).stem]
    stem = slug("-".join(words if folder.name == game.name else [game.name, *words])) or "copy"
    path = free_path(opened, folder / f"{stem}.yaml", link.file)
    name = name_for(path, [link.file.parent], opened.root)
    return path, name.removesuffix(".yaml") if leg.is_template else name


def _write_link(opened: OpenFace, link: _Link, name: str) -> None:
    if link.file not in opened.draft.contents:
        source = inline("." if opened.game.path.is_dir() else opened.game.path.name)
        _, component, side = link.steps
        text = f"from: {source}\ncomponents:\n  {inline(component)}:\n    {side}: {inline(name)}\n"
        return opened.files.add(link.file, text.encode())
    return set_within(opened.files.yaml(link.file), link.steps, name)


def set_within(file: YamlText, steps: Steps, value: Any) -> None:
    """Mappings on the way that are not written yet are made."""
    depth = next((depth for depth, step in enumerate(steps) if step not in file.at(steps[:depth]).steps), len(steps))
    for step in reversed(steps[depth + 1 :]):
        value = {step: value}
    file.set(steps[: depth + 1], value)


def _rewrite(opened: OpenFace, file: YamlText, text: str) -> None:
    after = YamlText(text, file.path)
    if Anchors(after).resolved(after.at(())) != Anchors(file).resolved(file.at(())):
        raise error("this is shared in a way that the editor cannot part", remedy="change it for all instead")
    marks = {steps: file.mark_at(steps) for steps, _ in marked_values(file.at(()))}
    opened.files.replace(file.path, text)
    opened.reload()
    take_marks(opened.files.yaml(file.path), marks)


def take_marks(file: YamlText, marks: Mapping[Steps, str]) -> None:
    file.marks = [marks.get(steps) or file.mark_at(steps) for steps, _ in marked_values(file.at(()))]
