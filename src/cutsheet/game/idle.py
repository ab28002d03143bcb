"""Warns of keys that are spelt right but do nothing where they stand. A node's keys declare their `needs`,
and each kind of component checks its own keys."""

from collections.abc import Sequence

from cutsheet.core.diagnostics import Pos, Report, closest, does_nothing, format_list, quoted
from cutsheet.core.files import BUNDLED
from cutsheet.definition.languages import original_of
from cutsheet.definition.mentions import Mentions
from cutsheet.definition.naming import near_misses
from cutsheet.definition.nodes import FaceSource, Node, NodeView
from cutsheet.definition.templates import Templates
from cutsheet.definition.yamltree import Map, Scalar, Seq
from cutsheet.game.kinds.kind import Component
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.layout.shared_keys import TypeKeys
from cutsheet.tables.parts import PART_COLUMNS


def warn_of_idle_keys(components: Sequence[Component], templates: Templates, game: Map, report: Report) -> None:
    everything = Mentions(templates)
    for component in components:
        everything.add_faces(component.faces.values())  # which reads the templates that they name
        if component.given:
            _check_component_with(component, templates, report)
    views = [NodeView(node, NODE_KINDS) for node in templates.all_nodes]
    children = {child.node: child for view in views for child in view.children}
    for view in views:
        if not view.node.pos.file.is_relative_to(BUNDLED / "templates"):
            _check_node(children.get(view.node, view), templates, report)
    if not any(keyword.reminder for keyword in templates.theme.glossary):
        _check_reminders(templates.all_nodes, report)
    if everything.complete and isinstance(styles := game.entries.get("styles"), Map):
        _check_styles(styles, templates.all_nodes, report)


def _check_node(view: NodeView, templates: Templates, report: Report) -> None:
    """Only its own keys. A style may serve other nodes too."""
    kind, written = view.node.kind, view.node.written
    assert written
    if not view.has("style"):  # which then comes from a column, and may bring any key
        for name in written.entries:
            for need in view.kind.needs_of(name):
                if not need.is_met(view):
                    why = need.why.format(kind=kind, parent=view.parent and view.parent.node.kind)
                    report.add(does_nothing(name, why, written.key_pos[name], need.remedy))
        styles = _style_names(written)
        if styles and all(_has_none_for(kind, style, templates) for style in styles):
            why = f"{format_list(map(quoted, styles))} has no key that `{kind}` takes"
            report.add(does_nothing("style", why, written.key_pos["style"], "add such keys to the style"))
    if view.kind.names_template and isinstance(given := written.entries.get("with"), Map):
        mentions = Mentions(templates).add_faces([FaceSource(view.node.settings[kind].pos, name=view.fixed(kind))])
        for name, pos in given.key_pos.items():
            if not (mentions.reads_parts and name in PART_COLUMNS) and original_of(name) not in given.entries:
                _check_read(name, pos, mentions, report)


def _check_reminders(nodes: Sequence[Node], report: Report) -> None:
    for setting in (node.settings["reminders"] for node in nodes if "reminders" in node.settings):
        if setting.value is True:
            report.add(does_nothing("reminders", "no keyword has a `reminder`", setting.pos, "give one a `reminder`"))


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
    mentions = Mentions(templates).add_component(component.settings.node, component.faces)
    for name in (name for name in component.given if original_of(name) not in component.given):
        pos = written.key_pos.get(name, written.pos) if isinstance(written, Map) else written.pos
        if component.rows and all(name in row.cells for row in component.rows):
            remedy = f'fill its empty cells with `columns: {{{name}: "${{{name} or ...}}"}}` in `data`'
            report.add(does_nothing(name, "the column of that name comes before `with`", pos, remedy))
        elif not mentions.reads_parts:  # which would print any value
            _check_read(name, pos, mentions, report)


def _check_read(name: str, pos: Pos, mentions: Mentions, report: Report) -> None:
    is_read = name in mentions.names or name in map(original_of, mentions.names)  # a translation reads its twin
    if mentions.complete and not is_read and not near_misses((name,), tuple(mentions.inputs)):
        meant, stem = closest(name, mentions.names), original_of(name)
        if stem and not meant and (original := closest(stem, mentions.names)):
            meant = original + name.removeprefix(stem)
        remedy = f"write it as {quoted(meant)}" if meant else f"use it in the template as ${name}"
        report.add(does_nothing(name, "no template here uses it", pos, remedy))
