"""Loads a game: its files, overrides, rules, theme, components and constraints."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import GameError, OwnWords, Pos, Report, error, quoted, readable_name
from cutsheet.core.files import Workspace
from cutsheet.core.messages import LANGUAGES, base_language
from cutsheet.core.questions import questions_in
from cutsheet.core.units import resolution
from cutsheet.definition.expressions import Scope, condition, evaluate
from cutsheet.definition.glossary import translated_forms
from cutsheet.definition.keys import Record
from cutsheet.definition.languages import Translator, with_original
from cutsheet.definition.lookup import TABLES, GameTables
from cutsheet.definition.templates import Templates
from cutsheet.definition.theme import Theme, ThemeKeys, read_themes
from cutsheet.definition.yamltree import (
    Map,
    Node,
    Scalar,
    Seq,
    from_python,
    items_of,
)
from cutsheet.game.answers import (
    SavedAnswer,
    brought_up_to_date,
    describe_answers,
    left_over,
    offered_again,
    still_holds,
)
from cutsheet.game.files import GameFiles, read_game_files
from cutsheet.game.idle import warn_of_idle_keys
from cutsheet.game.kinds import read_component
from cutsheet.game.kinds.kind import Component, Reader
from cutsheet.game.kinds.numbering import warn_of_rows_over_copies
from cutsheet.game.locate import game_name
from cutsheet.game.messages import printable_messages, read_messages, with_names
from cutsheet.game.model import ConstraintKeys, Game, GameKeys, game_facts
from cutsheet.game.overrides import as_settings, with_overrides
from cutsheet.game.rules import read_rules
from cutsheet.importers.finished import with_finished_cards
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.tables.data import Row
from cutsheet.tables.doubts import as_questions
from cutsheet.tables.memory import TableMemory
from cutsheet.tables.rows import RowReader
from cutsheet.tables.spreadsheets import Spreadsheets

MAX_PIECES = 50_000  # copies in a whole game


def load_game(
    path: Path,
    report: Report,
    overrides: Mapping[str, object] | None = None,
    language: str = "",
    allow: Sequence[Path] = (),
    held: dict[Path, bytes] | None = None,
    memory: TableMemory | None = None,
) -> Game:
    """Load as much as can be loaded, and put the problems in `report`. Raises GameError if that is nothing.

    `path` is from `locate`. `overrides` are `--set` pairs, such as `{"rules.hand": 6}`. `held` is for the
    `Workspace`. The `memory` of an earlier load makes this one quicker, and changes nothing else.
    """
    files, overrides = read_game_files(path, allow, report, held, memory, language), overrides or {}
    used, earlier = files.answers_by_edition()
    given = {*overrides, *(dict(as_settings(files.written)) if files.answers else ())}
    while True:
        game, found = _attempt(files, used, overrides, language, report)
        kept = brought_up_to_date(used, found.problems, given, game.settings.components if game else None)
        if not (again := list(offered_again(found.problems, earlier))) and kept == used:
            break
        used, earlier = [*kept, *again], [saved for saved in earlier if saved not in again]
    report.add(*found.problems)
    left = left_over(earlier, used, given, game.settings.forget) if game and not found.failed else []
    if game and left and _is_another_game(game, *_attempt(files, [*used, *left], overrides, language, Report())):
        report.add(still_holds(left, files.source or path))
    note = describe_answers(files.answers, used, overrides)
    if used and note and report.failed:
        report.warn(note, remedy="if one of those answers is wrong, delete it there")
    if game is None:
        raise GameError(*report.problems)
    return replace(game, notes=(*game.notes, note)) if note else game


def _is_another_game(game: Game, other: Game | None, report: Report) -> bool:
    """Answers with which the `other` cannot be loaded at all no longer fit the file."""

    def pieces(game: Game) -> list[object]:
        rows = ((each, row) for each in game.components.values() for row in each.rows)
        return [(each.name, each.outline, each.art_bleed, row.count, row.outline, row.content) for each, row in rows]

    return bool(questions_in(report.problems) or (other and not report.failed and pieces(other) != pieces(game)))


def _attempt(
    files: GameFiles, answers: Sequence[SavedAnswer], overrides: Mapping[str, object], language: str, so_far: Report
) -> tuple[Game | None, Report]:
    """The game with these answers, if anything of it can be loaded, and its problems along with those `so_far`."""
    report = Report()
    report.add(*so_far.problems)
    try:
        return _load(files, answers, overrides, language, report), report
    except GameError as failure:
        if not answers and not questions_in([*report.problems, *failure.problems]):
            raise
        report.record(failure)
        return None, report


def _load(
    files: GameFiles, answers: Sequence[SavedAnswer], overrides: Mapping[str, object], language: str, report: Report
) -> Game:
    path, workspace = files.path, files.workspace
    spreadsheets = Spreadsheets(workspace, files.source is not None, files.memory)
    root = with_overrides(files.tree(spreadsheets, answers, overrides, report), overrides, report, language)

    translator = Translator(language)
    rules = read_rules(root, report, translator)
    shared: dict[str, Any] = {"rules": rules}
    record = GameKeys.read(root, "the game", Scope(shared), report, language)
    name, spoken = game_name(path), language or record.language
    title = record.title or readable_name(name)
    seen_title = with_original(title, record.written, "title")
    shared["game"] = game_facts(name, seen_title, spoken)
    messages = read_messages(record.messages, spoken, workspace, report)

    with resolution(record.dpi):
        sources = [*_theme_files(record, workspace, Scope(shared), report), record]
        read_keywords = partial(_keywords_in_file, spreadsheets, Scope(shared), report)
        theme = Theme(sources, workspace, Scope(shared), report, language, read_keywords)
        shared["game"], translator.icons = game_facts(name, seen_title, spoken, theme.glossary), theme.icons
        translator.keywords = translated_forms(theme.glossary)
        if messages.own:
            messages = printable_messages(messages, theme.label_font, record.pos("messages"), report)
        templates = Templates(sources, theme, NODE_KINDS, workspace, report, translator)
        rows = RowReader(spreadsheets, shared, translator, report)
        tables = _read_tables(record, rows, shared, report)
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
        overrides=dict(overrides),
        messages=with_names(messages, components.values()),
        notes=notes,
        tables=tables,
        listed_tables=shared.get(TABLES, GameTables()),
    )
    if not report.failed:
        warn_of_idle_keys(list(components.values()), templates, root, report)
        warn_of_rows_over_copies(templates.all_nodes, {name: c.rows for name, c in components.items()}, report)
    if language and not translator.used and not report.failed:  # only now have all the templates been read
        _check_language(game, report)
    if record.constraints and not report.failed:
        _check_constraints(record.constraints, game, report)
    return game


def _keywords_in_file(
    spreadsheets: Spreadsheets, scope: Scope, report: Report, named: Node
) -> Iterable[tuple[str, Node]]:
    from cutsheet.tables.keywords import keywords_in_file

    return keywords_in_file(spreadsheets, scope, report, named)


def _theme_files(record: GameKeys, workspace: Workspace, scope: Scope, report: Report) -> list[ThemeKeys]:
    themes = []
    for file in record.theme:
        with report.catching():
            for written in read_themes(file, record.pos("theme"), workspace):
                themes.append(ThemeKeys.read(written, "a theme", scope, report))
    return themes


def _read_tables(
    record: GameKeys, reader: RowReader, shared: dict[str, Any], report: Report
) -> dict[str, tuple[Row, ...]]:
    """Each joins the `shared` names as it is read. Without all of them, whatever reads one would fail as well."""
    if record.tables is None or (isinstance(record.tables, Scalar) and not record.tables.text):
        return {}
    if not isinstance(record.tables, Map):
        raise error("`tables` must be a mapping", record.pos("tables"), "name each one, as in {places: places.csv}")
    tables = {}
    for name, written in record.tables.entries.items():
        listed = shared.setdefault(TABLES, GameTables())
        with report.catching(written.pos):
            tables[name], listed[name] = reader.read_table(written, name)
    if len(tables) < len(record.tables.entries):
        raise GameError(*report.problems)
    return tables


def _read_components(record: GameKeys, common: Reader, bare: bool) -> tuple[dict[str, Component], tuple[str, ...]]:
    """The components, and what was found in those whose cards are finished."""
    if isinstance(record.components, Seq):
        raise error("`components` is a list", record.pos("components"), "name each one: write `cards:` in place of '-'")
    components: dict[str, Component] = {}
    report, notes, copies = common.report, [], 0
    listed = record.components.entries if isinstance(record.components, Map) else {}
    for key, written in listed.items():
        reader = common._replace(scope=Scope(common.scope.shared))
        with report.catching(written.pos):
            node, found = with_finished_cards(key, written, common.templates.workspace, reader.scope, report, bare)
            if node is None:
                continue
            notes.append(found)
            components[key] = read_component(key, node, reader)
            copies += sum(row.count for row in components[key].rows)
        if copies > MAX_PIECES:
            raise error(f"the game has more than {MAX_PIECES:,} pieces", written.pos, "lower the counts, or split it")
    report.add(*as_questions(common.rows.doubts))
    if "components" in record and not listed and not report.failed:
        report.error("the game has no components", record.pos("components"), "add one, such as `cards: {kind: card}`")
    return components, tuple(filter(None, notes))


def _check_language(game: Game, report: Report) -> None:
    """For a game that was asked for in a language that none of its columns has."""
    language = game.translation
    records: list[Record] = [game.settings, *(component.settings for component in game.components.values())]
    records += [keyword.settings for keyword in game.theme.glossary]
    if any(record.translated for record in records) or game.theme.translated_words or not game.is_translated:
        return
    message, remedy = f"no column is in the language {quoted(language)}", f"add one such as name_{language}"
    if game.messages.own or base_language(language) in LANGUAGES:
        report.warn(f"{message}, so only the sheets' labels and the guide are translated", Pos(game.path), remedy)
    else:
        report.error(message, Pos(game.path), remedy)


def _check_constraints(node: Node, game: Game, report: Report) -> None:
    scope = Scope(game.shared)
    for item in items_of(node):
        with report.catching(item.pos):
            spec = from_python({"check": item}, item.pos) if isinstance(item, Scalar) else item
            constraint = ConstraintKeys.read(spec, "a constraint", scope, report)
            if constraint.complete and not evaluate(condition(check := constraint.check), scope):
                message = constraint.message or f"this does not hold: {getattr(check, 'text', '')}"
                report.add(OwnWords(message, item.pos, constraint.fix))
