"""The last guard, which every edit passes: it changes no file of another game unasked."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos, error, format_list, quoted, short_path
from cutsheet.definition.values import slug
from cutsheet.editor.copies import folder_for_copy, free_path
from cutsheet.editor.homes import name_for
from cutsheet.editor.messages import PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.sharing import is_built_in, neighbours, real_path, usage_of
from cutsheet.editor.splice.yaml_syntax import Steps
from cutsheet.editor.splice.yaml_text import YamlText
from cutsheet.game.locate import is_yaml

_NAMING_TEMPLATES = ("use", "front", "back", "side", "top", "cover")
_PRINTED = ("text", "title", "description", "name")


def shared_changes(opened: OpenFace) -> dict[Path, list[str]]:
    """The files that the edit changes and has not asked about, each with the titles of other games that it serves."""
    changed = [path for path, file in opened.files.rewrites().items() if file.before != file.after]
    if built_in := next((path for path in changed if is_built_in(path, opened.game)), None):
        raise error(f"{built_in.name} comes with Cutsheet, so it is not changed", remedy="give the game its own copy")
    doubtful = {path: real for path in changed if (real := real_path(path, opened.root)) not in opened.reached.cleared}
    others = neighbours(opened.game, opened.root) if doubtful else []
    titles = {path: [other.title for other in others if real in other.files] for path, real in doubtful.items()}
    return {path: games for path, games in titles.items() if games}


def wants_copies(opened: OpenFace, shared: Mapping[Path, list[str]]) -> bool:
    """Asks whether the edit is for this game alone."""
    files = format_list(path.name for path in shared)
    games = format_list(dict.fromkeys(quoted(title) for titles in shared.values() for title in titles))
    everything = PromptChoice("shared", "Everything that shares it", f"Changes {files} for this game and for {games}.")
    alone = PromptChoice("component", "Only this game", f"Gives it its own copy of {files}, and changes that.")
    can_copy = all(any(_mentions(opened, path)) for path in shared)
    topic, text = f"reach {files} {games}", f"How far should this reach? This game shares {files} with {games}."
    if opened.ask(topic, text, *([alone] if can_copy else []), everything) == "shared":
        opened.reached.lasting[topic] = everything.detail
        return False
    return True


def is_still_used(opened: OpenFace, path: Path) -> bool:
    """It may have been copied already, as a file that names another."""
    return any(_mentions(opened, path))


def copy_for_this_game(opened: OpenFace, path: Path) -> None:
    """A shared file that names it is copied in its turn. It reloads `opened`."""
    game = opened.game
    if not (mentions := list(_mentions(opened, path))):
        raise error(f"{short_path(path)} is shared with another game, and this one cannot be given a copy of it")
    others, root = neighbours(game, opened.root), opened.root
    for naming in {file.path for file, _ in mentions} - {game.path, path}:
        if any(real_path(naming, root) in other.files for other in others):
            copy_for_this_game(opened, naming)
            return copy_for_this_game(opened, path)
    copy = free_path(opened, folder_for_copy(opened, path) / f"{slug(game.name)}-{path.name}")
    if is_yaml(path):
        opened.files.copy_yaml(path, copy)
    else:
        opened.files.add(copy, opened.draft.contents[path])
    for file, steps in mentions:
        name = name_for(copy, [file.path.parent], root)
        if file.path != path:
            file.set(steps, name if file.at(steps).text.endswith(path.suffix) else name.removesuffix(path.suffix))
    return opened.reload()


def _mentions(opened: OpenFace, path: Path) -> Iterator[tuple[YamlText, Steps]]:
    """The places where the game's YAML names a file."""
    workspace = opened.game.workspace
    usage_of(opened.game, opened.root)  # which reads all of its templates
    for naming in sorted(file for file in workspace.files_read if is_yaml(file) and not is_built_in(file, opened.game)):
        with suppress(GameError):  # one that cannot be read names nothing
            file = opened.files.yaml(naming)
            for steps, value in file.at(()).walk() if path.stem in file.text else ():
                if value.kind == "scalar" and steps and steps[-1] not in _PRINTED and path.stem in value.text:
                    is_bare = steps[-1] in _NAMING_TEMPLATES and not value.text.endswith(path.suffix)
                    with suppress(GameError):
                        if workspace.find(value.text + ".yaml" * is_bare, Pos(naming)) == path:
                            yield file, steps
