"""From a game's files to its one tree of keys: its YAML, or what a spreadsheet, a PDF or a folder stands for."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, Report, error, system_name
from cutsheet.core.files import Workspace, workspace_above
from cutsheet.definition.keys import as_map
from cutsheet.definition.values import typed
from cutsheet.definition.yamltree import Map, Scalar, parse_yaml, read_yaml
from cutsheet.game.answers import SavedAnswer, edition_of, read_answers, with_answers
from cutsheet.game.layers import gathered_tables
from cutsheet.game.locate import answers_file, is_yaml, names_source
from cutsheet.game.model import FORMAT
from cutsheet.game.overrides import as_settings, laid_over
from cutsheet.game.rules import gathered_rules
from cutsheet.tables.memory import TableMemory
from cutsheet.tables.spreadsheets import Spreadsheets


class GameFiles(NamedTuple):
    """A game is its `written` keys, laid over whatever its `source` stands for."""

    path: Path
    workspace: Workspace
    written: Map
    source: Path | None
    answers: Sequence[SavedAnswer]
    memory: TableMemory | None = None

    def answers_by_edition(self) -> tuple[list[SavedAnswer], list[SavedAnswer]]:
        """Those that hold for the source as it is now, and those about the layout of earlier editions."""
        now = ("", edition_of(self.source, self.workspace)) if self.source and self.answers else ()
        held = [saved for saved in self.answers if saved.edition in now or saved.is_lasting]
        return held, [saved for saved in self.answers if saved not in held]

    def tree(
        self,
        spreadsheets: Spreadsheets,
        answers: Sequence[SavedAnswer],
        overrides: Mapping[str, object],
        report: Report,
    ) -> Map:
        """`overrides` are still to be applied. They are given here as they may decide what the components are."""
        if self.source is None:
            return self.written
        from cutsheet.importers.shorthand import implied_game

        answered = {key: value for saved in answers for key, value in saved.settings.items()}
        if any(key.endswith(".data.sheet") for key in overrides):  # then no other sheet is in doubt
            answered = {key: value for key, value in answered.items() if not key.endswith(".data.skip-sheets")}
        stated = {**answered, **dict(as_settings(self.written)), **overrides}
        implied = implied_game(self.source, spreadsheets, stated, report)
        return laid_over(with_answers(implied, answers, report), self.written)


def read_game_files(
    path: Path,
    allow: Sequence[Path],
    report: Report,
    held: dict[Path, bytes] | None = None,
    memory: TableMemory | None = None,
    language: str = "",
) -> GameFiles:
    """`path` is from `locate`."""
    workspace = workspace_of(path, allow, held)
    source: Path | None = path
    if is_yaml(path):
        written = read_tree(path, workspace, report, language)
        source = source_of(written, workspace)
    elif names_source(beside := answers_file(path), path) or beside in (held or ()):
        written = read_tree(beside, workspace, report, language)
    else:
        workspace.files_sought.add(beside)
        written = Map({}, Pos(path), {})
    if source is None and "answers" in written.entries:
        raise error("`answers` is only for a game that has `from`", written.key_pos["answers"], "remove it")
    return GameFiles(path, workspace, written, source, read_answers(written), memory)


def source_of(written: Map, workspace: Workspace) -> Path | None:
    """The file or folder that `from` names."""
    if (name := written.entries.get("from")) is None:
        return None
    if not isinstance(name, Scalar):
        raise error("`from` names one file or folder", name.pos, "write it like from: cards.pdf")
    is_folder = os.path.isdir(name.pos.file.parent / system_name(name.text))  # noqa: PTH112 - Path.is_dir can raise
    return workspace.find_folder(name.text, name.pos) if is_folder else workspace.find(name.text, name.pos)


def workspace_of(path: Path, allow: Sequence[Path] = (), held: dict[Path, bytes] | None = None) -> Workspace:
    folder = path if path.is_dir() else path.parent
    return Workspace(workspace_above(folder) or folder, allow, held)


def read_tree(path: Path, workspace: Workspace, report: Report, language: str = "") -> Map:
    """A game's YAML, with the content of its sibling files where they are named."""
    tree = parse_yaml(workspace.read_text(path), path)
    if isinstance(tree, Scalar) and not tree.text:
        raise error("this file is empty", tree.pos, "`cutsheet new NAME` makes a game to start from")
    root = as_map(tree, "a game")
    _check_format(root)
    _inline_files(root, workspace, report, language)
    return root


def _check_format(root: Map) -> None:
    written = root.entries.get("format")
    if isinstance(written, Scalar) and isinstance(version := typed(written.text), int) and version > FORMAT:
        raise error(
            f"this game is in format {version}, and this Cutsheet reads {FORMAT}", written.pos, "upgrade Cutsheet"
        )


def _inline_files(root: Map, workspace: Workspace, report: Report, language: str) -> None:
    """Put the content of sibling files where they are named. One that cannot be read is left out."""
    for section, gather in (("rules", partial(gathered_rules, language=language)), ("tables", gathered_tables)):
        try:
            if section in root.entries:
                root.entries[section] = gather(root.entries[section], workspace)
        except GameError as failure:  # without them, every formula would fail too
            raise GameError(*report.problems, *failure.problems) from None
    components = root.entries.get("components")
    places = [(root, key) for key in ("setup", "playable", "vendors", "release", "messages")]
    places += [(components, key) for key in components.entries] if isinstance(components, Map) else []
    for parent, key in places:
        if isinstance(name := parent.entries.get(key), Scalar):
            try:
                parent.entries[key] = read_yaml(name.text, name.pos, workspace) if name.text else Map({}, name.pos, {})
            except GameError as failure:
                report.add(*failure.problems)
                del parent.entries[key]
