"""The last guard, which every edit passes: it changes no other game unasked."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import GameError, error, format_list, quoted
from cutsheet.core.encoding import decode_text
from cutsheet.editor.draft import Draft, LoadOptions
from cutsheet.editor.homes import is_outside
from cutsheet.editor.messages import Outcome, Prompt, PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.sharing import Neighbour, is_built_in, neighbours, real_path
from cutsheet.editor.splice.yaml_anchors import Anchors
from cutsheet.editor.splice.yaml_text import YamlText
from cutsheet.editor.uses.outcome import GameMeasure, differences, measure_game

Made = tuple[OpenFace, Outcome]


def with_consent(made: Made, make_on_copies: Callable[[Mapping[Path, bytes]], Made]) -> Made:
    """The edit as it was `made`, or else made again for this game alone. That is tried before it is offered."""
    opened = made[0]
    if not (shared := _shared_changes(opened)):
        return made
    files, games, harm = _in_words(opened, shared)
    detail, topic = f"Changes {files} for this game and for {games}.{harm}", f"reach {files} {games}{harm}"
    is_writable = not any(is_outside(path, opened.game) for path in shared)
    choices = [PromptChoice("shared", "Everything that shares it", detail)] if is_writable else []
    answer, apart = opened.answers.get(topic), None
    try:
        if answer != "shared" or not is_writable:
            apart = make_on_copies({path: content for path, content in _contents(opened).items() if path in shared})
            if _shared_changes(apart[0]):
                raise error(f"this game cannot be given a copy of {files}", remedy=f"make this change in {games}")
            choices.insert(0, _alone(format_list(apart[0].reached.copied)))
    except Prompt:  # which can wait until the user has chosen copies
        if answer:
            raise
        choices.insert(0, _alone("what it needs"))
    except GameError:
        if not is_writable:
            raise
    text = f"{'How far should this reach? ' * (len(choices) > 1)}This game shares {files} with {games}."
    if opened.ask(topic, text, *choices) == "component" and apart:
        return apart
    opened.reached.lasting[topic] = detail
    return made


def _in_words(opened: OpenFace, shared: Mapping[Path, list[Neighbour]]) -> tuple[str, str, str]:
    """The files, the other games, and what would break in those."""
    others = {other.path: other for each in shared.values() for other in each}.values()
    files = format_list(f"{path.parent.name}/{path.name}" if path.stem == "game" else path.name for path in shared)
    games = format_list(quoted(other.title) for other in others)
    return files, games, "".join(_harm(opened, other) for other in others)


def _alone(copied: str) -> PromptChoice:
    return PromptChoice("component", "Only this game", f"Gives it its own copy of {copied}, and changes that.")


def _contents(opened: OpenFace) -> dict[Path, bytes]:
    """Of the files that the edit changes or adds."""
    return {path: file.after or b"" for path, file in opened.files.rewrites().items() if file.before != file.after}


def _shared_changes(opened: OpenFace) -> dict[Path, list[Neighbour]]:
    """The files that the edit changes and has not asked about, each with the other games that this reaches."""
    changed = _contents(opened)
    if built_in := next((path for path in changed if is_built_in(path, opened.game)), None):
        raise error(f"{built_in.name} comes with Cutsheet, so it is not changed", remedy="give the game its own copy")
    doubtful = [path for path in changed if not _is_cleared(opened, path) or _has_other_words(opened, path)]
    others = neighbours(opened.game, opened.root) if doubtful else []
    reached = {path: [other for other in others if _reaches(opened, path, other)] for path in doubtful}
    return {path: games for path, games in reached.items() if games}


def _is_cleared(opened: OpenFace, path: Path) -> bool:
    return real_path(path, opened.root) in opened.reached.cleared


def _has_other_words(opened: OpenFace, path: Path) -> bool:
    """Without them it can name nothing that another game lacks, so a drag need not wait for that to be tried."""
    was, now = (set(re.findall(rb"[^-0-9.\s,:{}]+", content or b"")) for content in opened.files.rewrites()[path])
    return was != now


def _reaches(opened: OpenFace, path: Path, other: Neighbour) -> bool:
    """An expansion takes only some sections of its base game's file. What is added to those seldom shows in it."""
    if (real := real_path(path, opened.root)) not in other.files:
        return False
    if _is_cleared(opened, path):  # the user has agreed to change that game, but not to break it
        return bool(_harm(opened, other))
    if (sections := other.sections.get(real)) is None:
        return True
    was, now = (_sections(content or b"", path, sections) for content in opened.files.rewrites()[path])
    if was == now or not _holds(now, was):
        return was != now
    return bool(differences(_measure(opened, other, {}), _measure(opened, other, _contents(opened))))


def _sections(content: bytes, path: Path, names: frozenset[str]) -> dict[str, Any]:
    file = YamlText(decode_text(content, path), path)
    return {name: value for name, value in Anchors(file).resolved(file.at(())).items() if name in names}


def _holds(new: Any, old: Any) -> bool:
    """Whether it differs only by keys that are added."""
    if isinstance(new, dict) and isinstance(old, dict):
        return all(key in new and _holds(new[key], value) for key, value in old.items())
    return bool(new == old)


def _harm(opened: OpenFace, other: Neighbour) -> str:
    """A sentence about the first mistake that the other game would gain, if any."""

    def mistakes(unsaved: Mapping[Path, bytes]) -> Counter[str]:
        return Counter(each.message for each in _measure(opened, other, unsaved).problems if each.severity == "error")

    if (after := mistakes(_contents(opened))) and after.total() > (before := mistakes({})).total():
        return f" {quoted(other.title)} could not be printed until this is mended: {next(iter(after - before))}."
    return ""


def _measure(opened: OpenFace, other: Neighbour, unsaved: Mapping[Path, bytes]) -> GameMeasure:
    held = {real_path(path, opened.root): content for path, content in unsaved.items()} | dict(unsaved)
    draft = Draft(other.path, LoadOptions(allow=opened.draft.options.allow), unsaved=held)
    return measure_game(draft.game, other.layouts) if draft.game else GameMeasure([], draft.problems)
