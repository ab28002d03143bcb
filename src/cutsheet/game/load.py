"""Loads a game: its files, overrides, rules, theme, components and constraints."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import GameError, Pos, Report, error, quoted, readable_name, suggest
from cutsheet.core.files import Workspace, workspace_above
from cutsheet.core.messages import LANGUAGES, base_language
from cutsheet.core.units import resolution
from cutsheet.definition.expressions import Scope, bounded, condition, evaluate, expand
from cutsheet.definition.keys import as_map
from cutsheet.definition.languages import Translator, same_language
from cutsheet.definition.mentions import Mentions
from cutsheet.definition.sources import Source, Via
from cutsheet.definition.templates import Templates
from cutsheet.definition.theme import Theme, ThemeKeys
from cutsheet.definition.values import as_text, typed
from cutsheet.definition.yamltree import (
    Map,
    Node,
    Scalar,
    Seq,
    from_python,
    from_setting,
    items_of,
    parse_yaml,
    read_yaml,
    with_sources,
)
from cutsheet.game.idle import warn_of_idle_keys
from cutsheet.game.kinds import read_component
from cutsheet.game.kinds.kind import Component, Reader
from cutsheet.game.kinds.numbering import warn_of_rows_over_copies
from cutsheet.game.locate import game_name, is_yaml
from cutsheet.game.messages import printable_messages, read_messages
from cutsheet.game.model import FORMAT, ConstraintKeys, Game, GameKeys
from cutsheet.importers.finished import with_finished_cards
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.tables.data import spelled_out
from cutsheet.tables.rows import RowReader
from cutsheet.tables.spreadsheets import Spreadsheets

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
    workspace = workspace_of(path, allow)
    spreadsheets = Spreadsheets(workspace, bare=not is_yaml(path))
    if spreadsheets.bare:
        from cutsheet.importers.shorthand import implied_game

        root = implied_game(path, spreadsheets, overrides or {}, report)
    else:
        root = read_tree(path, workspace, report)
    root = with_overrides(root, overrides or {}, report)

    rules = read_rules(root, report)
    shared: dict[str, Any] = {"rules": rules}
    record = GameKeys.read(root, "the game", Scope(shared), report, language)
    name, spoken = game_name(path), language or record.language
    title = record.title or readable_name(name)
    shared["game"] = {"name": readable_name(name), "title": title, "language": spoken}
    messages = read_messages(record.messages, spoken, workspace, report)

    with resolution(record.dpi):
        sources = [*_theme_files(record, workspace, Scope(shared), report), record]
        theme = Theme(sources, workspace, Scope(shared), report)
        if messages.own:
            messages = printable_messages(messages, theme.label_font, record.pos("messages"), report)
        templates = Templates(sources, theme, NODE_KINDS, workspace, report)
        rows = RowReader(spreadsheets, shared, Translator(language, theme.icons), report)
        components, notes = _read_components(record, Reader(Scope(shared), templates, rows, report), spreadsheets.bare)

    game = Game(
        name,
        title,
        path,
        rules,
        components,
        workspace,
        theme,
        templates,
        record,
        spoken,
        translation=language,
        overrides=dict(overrides or {}),
        messages=messages,
        notes=notes,
    )
    if language and not rows.translator.used and not report.failed:
        _check_language(game, report)
    if not report.failed:
        warn_of_idle_keys(list(components.values()), templates, root, report)
        warn_of_rows_over_copies(templates.all_nodes, {name: c.rows for name, c in components.items()}, report)
    if record.constraints and not report.failed:
        _check_constraints(record.constraints, game, report)
    return game


def workspace_of(path: Path, allow: Sequence[Path] = ()) -> Workspace:
    folder = path if path.is_dir() else path.parent
    return Workspace(workspace_above(folder) or folder, allow)


def read_tree(path: Path, workspace: Workspace, report: Report) -> Map:
    """A game's YAML, with the content of its sibling files where they are named."""
    tree = parse_yaml(workspace.read_text(path), path)
    if isinstance(tree, Scalar) and not tree.text:
        raise error("this file is empty", tree.pos, "`cutsheet new NAME` makes a game to start from")
    root = as_map(tree, "a game")
    _check_format(root)
    _inline_files(root, workspace, report)
    return root


def read_rules(root: Map, report: Report) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    if "rules" in root.entries:
        with report.catching():
            _read_rules(as_map(root.entries["rules"], "`rules`"), rules, Scope({"rules": rules}), report)
    return rules


def _theme_files(record: GameKeys, workspace: Workspace, scope: Scope, report: Report) -> list[ThemeKeys]:
    themes = []
    for file in record.theme:
        with report.catching():
            written = read_yaml(file, record.pos("theme"), workspace)
            themes.append(ThemeKeys.read(written, "a theme", scope, report))
    return themes


def _read_components(record: GameKeys, common: Reader, bare: bool) -> tuple[dict[str, Component], tuple[str, ...]]:
    """The components, and what was found in those whose cards are finished."""
    if isinstance(record.components, Seq):
        raise error("`components` is a list", record.pos("components"), "name each one: write `cards:` in place of '-'")
    components: dict[str, Component] = {}
    report, notes = common.report, []
    listed = record.components.entries if isinstance(record.components, Map) else {}
    for key, written in listed.items():
        reader = common._replace(scope=Scope(common.scope.shared))
        with report.catching(written.pos):
            node, found = with_finished_cards(key, written, common.templates.workspace, reader.scope, report, bare)
            notes.append(found)
            components[key] = read_component(key, node, reader)
            _report_doubts(components[key], node, reader)
        if sum(row.count for component in components.values() for row in component.rows) > MAX_PIECES:
            raise error(f"the game has more than {MAX_PIECES:,} pieces", written.pos, "lower the counts, or split it")
    if "components" in record and not listed and not report.failed:
        report.error("the game has no components", record.pos("components"), "add one, such as `cards: {kind: card}`")
    return components, tuple(filter(None, notes))


def _report_doubts(component: Component, node: Node, reader: Reader) -> None:
    if doubts := reader.rows.doubts[component.name]:
        named = Mentions(reader.templates).add_component(as_map(node, "a component"), component.faces).columns
        reader.report.add(*(doubt.problem for doubt in doubts if not doubt.columns & named))


def _check_language(game: Game, report: Report) -> None:
    """For a game that was asked for in a language that none of its columns has."""
    language, records = game.translation, [game.settings, *(c.settings for c in game.components.values())]
    if any(record.translated for record in records) or same_language(language, game.settings.language or "en"):
        return
    message, remedy = f"no column is in the language {quoted(language)}", f"add one such as name_{language}"
    if game.messages.own or base_language(language) in LANGUAGES:
        report.warn(f"{message}, so only the sheets' labels and the guide are translated", Pos(game.path), remedy)
    else:
        report.error(message, Pos(game.path), remedy)


def _check_format(root: Map) -> None:
    written = root.entries.get("format")
    if isinstance(written, Scalar) and isinstance(version := typed(written.text), int) and version > FORMAT:
        raise error(
            f"this game is in format {version}, and this Cutsheet reads {FORMAT}", written.pos, "upgrade Cutsheet"
        )


def _inline_files(root: Map, workspace: Workspace, report: Report) -> None:
    """Put the content of sibling files where they are named. One that cannot be read is left out."""
    components = root.entries.get("components")
    places = [(root, key) for key in ("rules", "playable", "vendors", "release", "messages")]
    places += [(components, key) for key in components.entries] if isinstance(components, Map) else []
    for parent, key in places:
        if isinstance(name := parent.entries.get(key), Scalar):
            try:
                parent.entries[key] = read_yaml(name.text, name.pos, workspace) if name.text else Map({}, name.pos, {})
            except GameError as failure:
                report.add(*failure.problems)
                del parent.entries[key]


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
    for item in items_of(node):
        with report.catching(item.pos):
            spec = from_python({"check": item}, item.pos) if isinstance(item, Scalar) else item
            constraint = ConstraintKeys.read(spec, "a constraint", scope, report)
            if constraint.complete and not evaluate(condition(check := constraint.check), scope):
                message = constraint.message or f"this does not hold: {getattr(check, 'text', '')}"
                report.error(message, item.pos, constraint.fix)


def with_overrides(root: Map, overrides: Mapping[str, object], report: Report) -> Map:
    """Applies `--set`. `overrides` are pairs such as `{"rules.hand": 6}`."""
    for dotted, value in overrides.items():
        with report.catching():
            root = _replaced(root, dotted.split("."), value, dotted)
    return root


def _replaced(node: Node, path: list[str], value: object, dotted: str) -> Map:
    """A copy of the tree with one value replaced. A rule must exist already, so that a typo shows; any other
    key is checked when it is read."""
    key, *rest = path
    may_be_new = not rest and not dotted.startswith("rules.") and ("." in dotted or key in GameKeys.keys)
    if not isinstance(node, Map) or not (key in node.entries or may_be_new):
        hint = suggest(key, node.entries if isinstance(node, Map) else (), "keys")
        raise error(f"--set {dotted}: the game has no {quoted(key)} there", node.pos, hint)
    new: Node
    if key not in node.entries:
        read = from_setting if str(value).startswith("[") else from_python
        new = _overriding(read(value, node.pos), dotted)
    elif rest:
        new = _replaced(spelled_out(node.entries[key]) if key == "data" else node.entries[key], rest, value, dotted)
    else:
        new = _overriding(_of_like_sort(node.entries[key], value, dotted), dotted)
    return replace(
        node, entries=node.entries | {key: new}, key_pos=node.key_pos | {key: node.key_pos.get(key, node.pos)}
    )


def _of_like_sort(old: Node, value: object, dotted: str) -> Node:
    """Only a number may replace a number, and so with lists and mappings. A component's keys take several sorts, and
    are checked when they are read."""
    wanted = _sort_of(old)
    plain_text = isinstance(old, Scalar) and wanted == "text" and not old.text.startswith("${")
    new = from_python(value, old.pos) if plain_text else from_setting(value, old.pos)
    if wanted not in (_sort_of(new), "text") and not (dotted.startswith("components.") and dotted.count(".") > 1):
        raise error(f"--set {dotted}: {quoted(as_text(value))} is not {wanted}", old.pos, f"give {wanted}")
    return new


def _overriding(node: Node, dotted: str) -> Node:
    source = Source(via=(Via("override", dotted, node.pos),))
    return with_sources(node, lambda _: source)


def _sort_of(node: Node) -> str:
    if isinstance(node, Scalar):
        return "a number" if node.plain and isinstance(typed(node.text), int | float) else "text"
    return "a list" if isinstance(node, Seq) else "a mapping"
