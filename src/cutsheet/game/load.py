"""Loads a game: its files, overrides, rules, theme, components and constraints."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cutsheet.definition.expressions import Scope, bounded, condition, evaluate, expand
from cutsheet.definition.keys import as_map
from cutsheet.definition.languages import same_language
from cutsheet.definition.rows import RowReader
from cutsheet.definition.sources import Source, Via
from cutsheet.definition.templates import Templates
from cutsheet.definition.theme import Theme
from cutsheet.definition.theme_keys import ThemeKeys
from cutsheet.definition.values import as_text, typed
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq, from_python, parse_yaml, with_sources
from cutsheet.diagnostics import GameError, Pos, Report, error, quoted, suggest
from cutsheet.files import Workspace, workspace_above
from cutsheet.game.game_keys import FORMAT, ConstraintKeys, GameKeys
from cutsheet.game.locate import game_name
from cutsheet.game.model import Game
from cutsheet.kinds import read_component
from cutsheet.kinds.kind import Component, Reader
from cutsheet.layout.nodes import NODE_KINDS

MAX_PIECES = 50_000  # copies in a whole game


def load_game(
    path: Path,
    report: Report,
    overrides: Mapping[str, object] | None = None,
    language: str = "",
    allow: Sequence[Path] = (),
) -> Game:
    """Load as much as can be loaded, and put the problems in `report`. Raises GameError if that is nothing.

    `path` is from `locate`. `overrides` are `--set` pairs, such as `{"rules.hand": 6}`.
    """
    folder = path if path.is_dir() else path.parent
    workspace = Workspace(workspace_above(folder) or folder, allow)
    if path.suffix.lower() in (".yaml", ".yml") and not path.is_dir():
        tree = parse_yaml(workspace.read_text(path), path)
        if isinstance(tree, Scalar) and not tree.text:
            raise error("this file is empty", tree.pos, "`cutsheet new NAME` makes a game to start from")
        root = as_map(tree, "a game")
    else:
        from cutsheet.game.shorthand import implied_game

        root = implied_game(path, workspace, report)
    _check_format(root)
    _inline_files(root, workspace, report)
    for dotted, value in (overrides or {}).items():
        with report.catching():
            root = _override(root, dotted.split("."), value, dotted)

    rules: dict[str, Any] = {}
    shared: dict[str, Any] = {"rules": rules}
    if "rules" in root.entries:
        with report.catching():
            _read_rules(as_map(root.entries["rules"], "`rules`"), rules, Scope(shared), report)
    record = GameKeys.read(root, "the game", Scope(shared), report, language)
    name = game_name(path)
    title = record.title or os.fsencode(name).decode("utf-8", "replace")
    shared["game"] = {"name": name, "title": title, "language": language or record.language}

    sources = []
    for file in record.theme:
        with report.catching():
            node = _read_yaml(Scalar(file, record.pos("theme")), workspace)
            sources.append(ThemeKeys.read(node, "a theme", Scope(shared), report))
    theme = Theme([*sources, record], workspace, Scope(shared), report)
    templates = Templates([*sources, record], theme, NODE_KINDS, workspace, report)

    reader = RowReader(workspace, shared, language, report)
    components: dict[str, Component] = {}
    if isinstance(record.components, Seq):
        raise error("`components` is a list", record.pos("components"), "name each one: write `cards:` in place of '-'")
    listed = record.components.entries if isinstance(record.components, Map) else {}
    for key, node in listed.items():
        with report.catching(node.pos):
            components[key] = read_component(key, node, Reader(Scope(shared), templates, reader, report))
        if sum(row.count for component in components.values() for row in component.rows) > MAX_PIECES:
            raise error(f"the game has more than {MAX_PIECES:,} pieces", node.pos, "lower the counts, or split it")
    if "components" in record and not listed and not report.failed:
        report.error("the game has no components", record.pos("components"), "add one, such as `cards: {kind: card}`")
    settings = [record, *(component.settings for component in components.values())]
    translated = reader.translated or any(keys.translated for keys in settings)
    if language and not (translated or same_language(language, record.language or "en") or report.failed):
        report.error(f"no column is in the language {quoted(language)}", Pos(path), f"add one such as name_{language}")

    spoken = language or record.language
    game = Game(name, title, path, rules, components, workspace, theme, templates, record, spoken, translation=language)
    if record.constraints and not report.failed:
        _check_constraints(record.constraints, game, report)
    return game


def _check_format(root: Map) -> None:
    written = root.entries.get("format")
    if isinstance(written, Scalar) and isinstance(version := typed(written.text), int) and version > FORMAT:
        raise error(
            f"this game is in format {version}, and this Cutsheet reads {FORMAT}", written.pos, "upgrade Cutsheet"
        )


def _read_yaml(name: Scalar, workspace: Workspace) -> Node:
    path = workspace.find(name.text, name.pos)
    return parse_yaml(workspace.read_text(path, name.pos), path)


def _inline_files(root: Map, workspace: Workspace, report: Report) -> None:
    """Put the content of sibling files where they are named. One that cannot be read is left out."""
    components = root.entries.get("components")
    places = [(root, key) for key in ("rules", "playable", "vendors", "release", "messages")]
    places += [(components, key) for key in components.entries] if isinstance(components, Map) else []
    for parent, key in places:
        if isinstance(name := parent.entries.get(key), Scalar):
            try:
                parent.entries[key] = _read_yaml(name, workspace) if name.text else Map({}, name.pos, {})
            except GameError as failure:
                report.add(*failure.problems)
                del parent.entries[key]


def _override(node: Any, path: list[str], value: object, dotted: str) -> Any:
    """A copy of the tree with one value replaced. A rule must exist already, so that a typo shows; any other
    key is checked when it is read."""
    if not path:
        new = from_python(value, node.pos)
        plain_text = isinstance(node, Scalar) and not node.text.startswith("${")
        if isinstance(value, str) and value.lstrip().startswith(("[", "{")) and not plain_text:
            new = parse_yaml(value, node.pos.file, node.pos.line)
        if (wanted := _sort_of(node)) not in (_sort_of(new), "text"):
            raise error(f"--set {dotted}: {quoted(as_text(value))} is not {wanted}", node.pos, f"give {wanted}")
        return _overriding(new, dotted)
    key, rest = path[0], path[1:]
    known = "." in dotted or key in GameKeys.keys
    if isinstance(node, Map) and key not in node.entries and not rest and not dotted.startswith("rules.") and known:
        return replace(
            node,
            entries=node.entries | {key: _overriding(from_python(value, node.pos), dotted)},
            key_pos=node.key_pos | {key: node.pos},
        )
    if not isinstance(node, Map) or key not in node.entries:
        hint = suggest(key, node.entries if isinstance(node, Map) else (), "keys")
        raise error(f"--set {dotted}: the game has no {quoted(key)} there", node.pos, hint)
    return replace(node, entries=node.entries | {key: _override(node.entries[key], rest, value, dotted)})


def _overriding(node: Node, dotted: str) -> Node:
    source = Source(via=(Via("override", dotted, node.pos),))
    return with_sources(node, lambda _: source)


def _sort_of(node: Node) -> str:
    if isinstance(node, Scalar):
        return "a number" if node.plain and isinstance(typed(node.text), int | float) else "text"
    return "a list" if isinstance(node, Seq) else "a mapping"


def _read_rules(node: Map, into: dict[str, Any], scope: Scope, report: Report) -> None:
    for name, item in node.entries.items():
        with report.catching(item.pos):
            if isinstance(item, Map):
                _read_rules(item, into.setdefault(name, {}), scope, report)
            else:
                into[name] = expand(item, scope)
            bounded(into[name], scope)  # only now could it hold itself, by naming its own parent


def _check_constraints(node: Node, game: Game, report: Report) -> None:
    scope = Scope(game.shared)
    for item in node.items if isinstance(node, Seq) else [node]:
        with report.catching(item.pos):
            spec = from_python({"check": item}, item.pos) if isinstance(item, Scalar) else item
            constraint = ConstraintKeys.read(spec, "a constraint", scope, report)
            if constraint.complete and not evaluate(condition(check := constraint.check), scope):
                message = constraint.message or f"this does not hold: {getattr(check, 'text', '')}"
                report.error(message, item.pos, constraint.fix)
