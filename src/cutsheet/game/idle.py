"""Warns of keys that are spelt right but do nothing where they stand. Each kind of component checks its own keys."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cutsheet.core.diagnostics import Pos, Report, closest, does_nothing, format_list, quoted
from cutsheet.core.files import BUNDLED
from cutsheet.definition.mentions import Mentions
from cutsheet.definition.nodes import Node
from cutsheet.definition.templates import Templates
from cutsheet.definition.values import near_misses
from cutsheet.definition.yamltree import Map, Scalar, Seq
from cutsheet.game.kinds.kind import Component
from cutsheet.layout.container import Container
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.layout.shared_keys import TypeKeys
from cutsheet.pictures.names import SVG_SUFFIXES, split_name
from cutsheet.tables.parts import PART_COLUMNS

Idle = Iterator[tuple[str, str, str]]  # a key, why it does nothing, and what would make it act

_FLOWS = ("row", "column")
_HOLDERS = (*_FLOWS, "layers", "grid", "ring")  # these set no type themselves
_PEN_KEYS = ("stroke-width", "dash", "cap", "join")
_LINE_KEYS = ("hyphenate", "paragraph-gap", "max-lines")
_PLACING_KEYS = ("anchor", "below", "above", "right-of", "left-of")


def warn_of_idle_keys(components: Sequence[Component], templates: Templates, game: Map, report: Report) -> None:
    everything = Mentions(templates)
    for component in components:
        everything.add_faces(list(component.faces.values()))  # which reads the templates that they name
        if component.given:
            _check_component_with(component, templates, report)
    sized = {child for node in templates.all_nodes for child in node.children or () if "in" not in child.settings}
    for node in list(templates.all_nodes):
        if not node.pos.file.is_relative_to(BUNDLED / "templates"):
            _warn(node, _idle_keys(node, templates), report)
            _warn(node, _idle_on_outline(node) if node not in sized else iter(()), report)
            for child in node.children or () if node.kind in _FLOWS else ():
                _warn(child, _idle_in_flow(child, node.kind), report)
            if node.kind == "use":
                _check_partial_with(node, templates, report)
    if everything.complete and isinstance(styles := game.entries.get("styles"), Map):
        _check_styles(styles, templates.all_nodes, report)


def _warn(node: Node, found: Idle, report: Report) -> None:
    """Only of the node's own keys. A style may serve other nodes too."""
    for name, why, remedy in found:
        if node.written and name in node.written.entries:
            report.add(does_nothing(name, why, node.written.key_pos[name], remedy))


def _idle_keys(node: Node, templates: Templates) -> Idle:
    given, kind = node.settings, node.kind
    if "style" in given:
        return  # it comes from a column, and may bring any key
    if "stroke" not in given and not _has_own_line(node):
        yield from ((name, "the node has no `stroke`", "give `stroke` a colour") for name in _PEN_KEYS)
    if "casing" not in given:
        yield "casing-width", "the node has no `casing`", "give `casing` a colour"
    if _fixed(node, "shape") == "line" and _fixed(node, "stroke"):
        yield "fill", "a line has the colour of its `stroke`", ""
    if kind == "table" and (_fixed(node, "lines") == "none" or "lines" not in given):
        yield from ((name, "the table has no `lines`", "add `lines: rows`") for name in ("line-color", "line-width"))
    if kind == "text" and _fixed(node, "arc"):
        yield from ((name, "text on an `arc` is one line", "") for name in _LINE_KEYS)
    if "each" in NODE_KINDS[kind].keys and node.children is None:
        for name in sorted(TypeKeys.keys.keys() - {"color"}):
            yield name, f"the `{kind}` draws only outlines", "give it an `each` with some text"
    if "for" not in given and kind != "track":
        yield "as", "the node has no `for`", "add the loop"
    if issubclass(NODE_KINDS[kind], Container) and kind != "ring":
        if _fixed(node, "clip") in ("circle", "hex"):
            yield "radius", "`clip` gives the node its shape", "make that `clip: rect`"
        elif not given.keys() & {"fill", "stroke", "clip"}:
            yield "radius", "the node has no edge to round", "add a `fill`, a `stroke` or `clip: rect`"
    if _fixed(node, "shape") == "polygon" and _fixed(node, "points"):
        yield "sides", "`points` gives the corners", "remove `points`"
    if kind == "icon" and (_fixed(node, "width") or _fixed(node, "height")):
        yield "size", "the icon has a `width` or `height`", "remove that"
    if isinstance(image := _fixed(node, "image"), str) and not split_name(image)[0].lower().endswith(
        (*SVG_SUFFIXES, ".pdf")
    ):
        yield "rasterize", "the picture is pixels already", ""
    least, size = _fixed(node, "shrink-to"), _fixed(node, "size")
    if isinstance(least, float) and isinstance(size, float) and least > size:
        yield "shrink-to", "it is larger than `size`", "make it the smaller of the two"
    for name in sorted(TypeKeys.keys.keys() & given.keys()) if kind in _HOLDERS else ():
        if not _hands_down(node, name):
            remedy = "use `fill` for a background, or on a shape" if name == "color" else ""
            yield name, f"no node within this `{kind}` takes it from here", remedy
    names = _style_names(node.written)
    if names and all(_has_none_for(kind, name, templates) for name in names):
        yield "style", f"{format_list(map(quoted, names))} has no key that `{kind}` takes", "add such keys to the style"


def _idle_on_outline(node: Node) -> Idle:
    """For a node whose box takes no room in a container."""
    if _fixed(node, "shape") == "outline" and not node.settings.keys() & {"id", "rotate", "mirror", "mask", "style"}:
        for name in ("x", "y", "width", "height", "at", "anchor"):
            yield name, "this shape follows the piece's outline", "use `inset` to make it smaller"


def _idle_in_flow(child: Node, flow: str) -> Idle:
    if not child.settings.keys() & {"in", "style"}:
        for name in _PLACING_KEYS:
            yield name, f"the `{flow}` places its nodes", "give this node an `in` to place it yourself"


def _has_own_line(node: Node) -> bool:
    """Whether it draws lines though it has no `stroke`."""
    if node.kind == "shape":
        return _fixed(node, "shape") in ("line", None)
    return node.kind not in (*_HOLDERS, "text", "use", "piece") and not node.children


def _hands_down(holder: Node, name: str) -> bool:
    """Whether a type key of a container could reach something that uses it."""
    if holder.kind not in _HOLDERS or (holder.kind in _FLOWS and name == "align"):
        return True
    takers = (child for child in holder.children or () if name in NODE_KINDS[child.kind].inherits)
    return any(_fixed(child, name) is None and _hands_down(child, name) for child in takers)


def _fixed(node: Node, name: str) -> object:
    """None unless the key has the same value for every row."""
    setting = node.settings.get(name)
    return setting.value if setting and setting.fixed else None


def _style_names(mapping: object) -> list[str]:
    written = mapping.entries.get("style") if isinstance(mapping, Map) else None
    items = written.items if isinstance(written, Seq) else [written]
    return [name for item in items if isinstance(item, Scalar) for name in item.text.split()]


def _has_none_for(kind: str, style: str, templates: Templates) -> bool:
    keys = templates.style(style, Pos(BUNDLED)).keys() if style in templates.style_names else set()
    return bool(keys) and not keys & NODE_KINDS[kind].keys.keys()


def _check_styles(styles: Map, nodes: Sequence[Node], report: Report) -> None:
    """A key that no node of the style takes. Type keys are let be, as text and rulebooks name styles too."""
    if any("style" in node.settings for node in nodes):
        return
    inherited = {name for style in styles.entries.values() for name in _style_names(style)}
    for name, style in styles.entries.items():
        kinds = sorted({node.kind for node in nodes if name in _style_names(node.written)})
        taken = {key for kind in kinds for key in NODE_KINDS[kind].keys}
        if isinstance(style, Map) and name not in inherited and taken & style.entries.keys():
            for key in sorted(style.entries.keys() - taken - TypeKeys.keys.keys()):
                why = f"the style {quoted(name)} is used only by {format_list(f'`{kind}`' for kind in kinds)} nodes"
                remedy = "use `color` for letters" if key == "fill" and "color" in taken else ""
                report.add(does_nothing(key, why, style.key_pos[key], remedy))


def _check_component_with(component: Component, templates: Templates, report: Report) -> None:
    written = component.settings.node.entries["with"]
    mentions = Mentions(templates).add_faces(list(component.faces.values())).add(component.settings.node)
    for name in component.given:
        pos = written.key_pos[name] if isinstance(written, Map) else written.pos
        if component.rows and all(name in row.cells for row in component.rows):
            remedy = f'fill its empty cells with `columns: {{{name}: "${{{name} or ...}}"}}` in `data`'
            report.add(does_nothing(name, "the column of that name comes before `with`", pos, remedy))
        elif "parts" not in mentions.names:  # which would print any value
            _check_read(name, pos, mentions, report)


def _check_partial_with(node: Node, templates: Templates, report: Report) -> None:
    written = node.written.entries.get("with") if node.written else None
    if isinstance(written, Map):
        mentions = Mentions(templates).add_template(_fixed(node, "use"), node.settings["use"].pos)
        for name, pos in written.key_pos.items():
            if not ("parts" in mentions.names and name in PART_COLUMNS):
                _check_read(name, pos, mentions, report)


def _check_read(name: str, pos: Pos, mentions: Mentions, report: Report) -> None:
    if mentions.complete and name not in mentions.names and not near_misses((name,), tuple(mentions.inputs)):
        meant = closest(name, mentions.names)
        remedy = f"write it as {quoted(meant)}" if meant else f"use it in the template as ${name}"
        report.add(does_nothing(name, "no template here uses it", pos, remedy))
