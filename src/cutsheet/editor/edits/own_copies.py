"""Gives a game its own copies of files that it shares. An expansion goes on building on its base game."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos, error
from cutsheet.core.encoding import decode_text
from cutsheet.definition.naming import slug
from cutsheet.editor.copies import add_copy, folder_for_copy, free_path, suffix_for
from cutsheet.editor.edits.definitions import write_value
from cutsheet.editor.edits.owning import take_marks
from cutsheet.editor.homes import builds_on_a_base, is_layer_of_a_base, is_of_a_base, name_for
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.owners import owner_name, table_owner, written_data
from cutsheet.editor.sharing import is_built_in, neighbours, real_path, usage_of
from cutsheet.editor.splice.yaml_anchors import Anchors
from cutsheet.editor.splice.yaml_marks import marked_values
from cutsheet.editor.splice.yaml_syntax import Steps
from cutsheet.editor.splice.yaml_text import YamlText
from cutsheet.editor.uses.outcome import differences, measure
from cutsheet.editor.uses.walk import data_file
from cutsheet.game.locate import is_yaml

_PRINTED = ("text", "title", "description", "name")


def take_copies(opened: OpenFace, changed: Mapping[Path, bytes]) -> None:
    """Of the files that an edit would give these contents, as far as it can have them. It reloads `opened`."""
    before = measure(opened) if builds_on_a_base(opened.game) else None  # its copies leave their folders
    for name in list(opened.game.tables):
        _adopt_table(opened, name, changed)
    for path in changed:
        _copy(opened, path)
    if before and (found := differences(before, measure(opened))):
        raise error(f"a copy in this game's folder would not print the same. {' '.join(found).removesuffix('.')}")


def _adopt_table(opened: OpenFace, name: str, changed: Mapping[Path, bytes]) -> None:
    """If it is a base game's and would change, this game lists it too. The base game's other tables stay."""
    owner = table_owner(name)
    if not (written := written_data(opened.game, owner)) or not is_of_a_base(written.pos.file, opened.game):
        return
    (file, steps), rows = opened.files.find(written.source), data_file(opened.game, owner)
    after = YamlText(decode_text(changed[file.path], file.path), file.path) if file.path in changed else file
    data = Anchors(file).resolved(file.at(steps))
    if rows not in changed and data == Anchors(after).resolved(after.at(steps)):
        return
    if rows:
        way = name_for(rows, [opened.game.path.parent], opened.root)
        data = data | {"file": way} if isinstance(data, dict) else way
    else:
        opened.reached.copied.append(owner_name(owner))
    marks = {way: file.mark_at(way) for way, _ in marked_values(file.at(())) if way[: len(steps)] == steps}
    write_value(opened, ["tables", name], data)
    opened.reload()
    if own := written_data(opened.game, owner):  # its rows keep their ids
        file, top = opened.files.find(own.source)
        take_marks(file, {(*top, *way[len(steps) :]): mark for way, mark in marks.items()})


def _copy(opened: OpenFace, path: Path) -> None:
    """A shared file that names it is copied in its turn."""
    game, root = opened.game, opened.root
    if is_layer_of_a_base(path, game) or not (mentions := list(_mentions(opened, path))):
        return
    for naming in sorted({file.path for file, _ in mentions} - {game.path, path}):
        if any(real_path(naming, root) in other.files for other in neighbours(game, root)):
            _copy(opened, naming)
            if opened.game is not game:
                _copy(opened, path)
            return
    folder = folder_for_copy(opened, path)
    is_named_so = folder.name == game.name and folder != path.parent and not is_yaml(path)
    copy = free_path(opened, folder / (path.name if is_named_so else f"{slug(game.name)}-{path.name}"))
    for file, steps in mentions:
        name = name_for(copy, [file.path.parent], root)
        if file.path != path:
            file.set(steps, name if file.at(steps).text.endswith(path.suffix) else name.removesuffix(path.suffix))
    add_copy(opened, path, copy)
    opened.reached.copied.append(path.name)


def _mentions(opened: OpenFace, path: Path) -> Iterator[tuple[YamlText, Steps]]:
    """The places where the game's YAML names a file."""
    game = opened.game
    usage_of(game, opened.root)  # which reads all of its templates
    for naming in sorted(filter(is_yaml, game.workspace.files_read)):
        if is_built_in(naming, game) or is_layer_of_a_base(naming, game):
            continue
        with suppress(GameError):  # one that cannot be read names nothing
            file = opened.files.yaml(naming)
            for steps, value in file.at(()).walk() if path.stem in file.text else ():
                if value.kind == "scalar" and steps and steps[-1] not in _PRINTED and path.stem in value.text:
                    with suppress(GameError):
                        if game.workspace.find(value.text + suffix_for(steps[-1], value.text), Pos(naming)) == path:
                            yield file, steps
