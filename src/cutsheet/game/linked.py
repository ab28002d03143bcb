"""The files of a game that come from links. Only its YAML is read, since it cannot load before its first pull."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos, Report, error, format_list, quoted, suggest, system_name
from cutsheet.core.files import Workspace
from cutsheet.definition.expressions import Scope
from cutsheet.definition.yamltree import Map, entries_of
from cutsheet.game.files import read_tree, workspace_of
from cutsheet.game.locate import is_yaml
from cutsheet.game.overrides import with_overrides
from cutsheet.game.rules import read_rules
from cutsheet.tables.data import DataKeys
from cutsheet.tables.online.links import FORMATS, LinkedFile, file_address


def linked_files(
    game: Path, only: Sequence[str] = (), overrides: Mapping[str, object] | None = None, allow: Sequence[Path] = ()
) -> list[LinkedFile]:
    """Each file once, though several components name it. `game` is from `locate`. It uses no network."""
    if not is_yaml(game):
        return []
    report, workspace = Report(), workspace_of(game, allow)
    root = with_overrides(read_tree(game, workspace, report), overrides or {}, report)
    scope = Scope({"rules": read_rules(root, report)})
    components, tables = (entries_of(root.entries.get(key)) for key in ("components", "tables"))
    # A base game pulls its own.
    tables = {
        name: node for name, node in tables.items() if not any(map(node.pos.file.is_relative_to, workspace.borrowed))
    }
    data_of = {name: entries_of(component).get("data") for name, component in components.items()}
    data_of |= {f"tables.{name}" if name in components else name: node for name, node in tables.items()}
    for name in only:
        if name not in data_of:
            report.error(f"unknown component {quoted(name)}", Pos(game), suggest(name, data_of, "components"))
    files: dict[Path, LinkedFile] = {}
    for name, node in data_of.items():
        if isinstance(node, Map) and "url" in node.entries:
            data = DataKeys.read(node, "`data`", scope, report)
            with report.catching(data.pos("url")):
                _add(files, name, data, workspace)
    report.raise_errors()
    return [file for file in files.values() if not only or not file.components.keys().isdisjoint(only)]


def _add(files: dict[Path, LinkedFile], component: str, data: DataKeys, workspace: Workspace) -> None:
    path = _destination(data, workspace)
    address = file_address(data.url or "", path.suffix.lower())
    file = files.setdefault(path, LinkedFile(path, address, data.pos("url")))
    if file.url != address:
        raise error(f"{quoted(path.name)} has another link at {file.pos}", remedy="give each link a file of its own")
    file.components[component] = data


def _destination(data: DataKeys, workspace: Workspace) -> Path:
    """The file that a build would read; else one beside the YAML that names it."""
    if not data.file:
        raise error("`url` has no `file` to be saved as", remedy="add one, such as file: cards.xlsx")
    pos, name = data.pos("file"), data.file.strip().replace("\\", "/")
    if Path(name).suffix.lower() not in FORMATS or "://" in name or "\0" in name:
        remedy = f"give a name that ends in {format_list(FORMATS, 'or')}"
        raise error(f"a sheet cannot be saved as {quoted(name)}", pos, remedy)
    try:
        path = workspace.find(name, pos)
    except GameError:
        path = pos.file.parent / system_name(name)
    path = Path(os.path.realpath(path))
    tops = [top for top in (workspace.root, *workspace.allowed) if path.is_relative_to(top)]
    if not tops or path.suffix.lower() not in FORMATS:
        raise error(
            f"{quoted(name, 120)} leads outside the workspace, or to no sheet", pos, "name a file beside this one"
        )
    if all(any(part.startswith(".") for part in path.relative_to(top).parts) for top in tops):
        raise error(f"{quoted(name, 120)} would be a hidden file", pos, "start no part of its name with a dot")
    return path
