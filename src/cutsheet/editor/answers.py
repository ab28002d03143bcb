"""Saves the answer to a question, for the terminal and the pages alike.

A YAML game gets the answer's keys. Any other game gets an entry in the game file beside it: see `game/answers.py`.
"""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from cutsheet.core.diagnostics import GameError, Pos, Report, error, quoted, readable_name, short_path
from cutsheet.core.encoding import decode_text, encode_like
from cutsheet.core.questions import Answer, Question
from cutsheet.definition.sources import TextRange
from cutsheet.definition.yamltree import Map, Node, Scalar, parse_yaml
from cutsheet.editor.messages import BadRequest
from cutsheet.editor.open_files import OpenFiles
from cutsheet.editor.splice.yaml_syntax import Quoted, YamlFragment, inline
from cutsheet.editor.splice.yaml_text import YamlText
from cutsheet.editor.store import Rewrite, Step, Store, read_file, root_of
from cutsheet.game.answers import edition_of
from cutsheet.game.files import read_tree, source_of, workspace_of
from cutsheet.game.layers import Layered, layer_with
from cutsheet.game.locate import answers_file, is_yaml, names_source
from cutsheet.game.overrides import bare_values, setting_node
from cutsheet.tables.data import spelled_out
from cutsheet.tables.doubts import as_list

_NEW_FILE = """\
# Your answers to Cutsheet's questions. Every command reads this file along with the one that `from` names.
# To be asked again, delete an answer, or this whole file. Any other key of a game may be added.
from: {source}
"""
_SAID = {"keep": "These rows are pieces", "skip": "These rows are no pieces", "header": "The headers are at"}


def chosen_answer(question: Question, index: int) -> Answer:
    """The one whose button a page names."""
    if not 0 <= index < len(question.answers):
        raise BadRequest("answer")
    return question.answers[index]


def save_answer(game: Path, question: Question, answer: Answer, allow: Sequence[Path] = ()) -> list[Path]:
    """Gives the files that it has written. `game` is from `locate`."""
    step = answering(game, question, answer, allow)
    Store(root_of(game)).do(step)
    return list(step.files)


def answering(game: Path, question: Question, answer: Answer, allow: Sequence[Path] = ()) -> Step:
    """The change of files that saves an answer, for a `Store` to make."""
    workspace, draft = workspace_of(game, allow), _Files()
    if not is_yaml(game):
        _add_entry(_file_beside(game, draft), question, answer, edition_of(game, workspace))
    elif source := source_of(root := read_tree(game, workspace, Report()), workspace):
        _add_entry(draft.open(game), question, answer, edition_of(source, workspace))
    else:
        _add_keys(root, answer, draft)
    return Step("the answer", dict(draft.rewrites()))


def keep_as_answers(files: OpenFiles, component: str, values: Mapping[str, Any]) -> None:
    """Keys of `data`, for a component that no YAML states. Each takes the place of what was answered about it, and
    holds for any edition, as the editor keeps it true. An empty one is only taken back."""
    game = files.game.path
    path = game if is_yaml(game) else answers_file(game)
    if files.holds(path):
        file = files.yaml(path)
    elif any(values.values()):
        file = YamlText(files.added(path).decode(), path) if files.added(path) else _file_beside(game, _Files())
    else:
        return
    for key, value in values.items():
        _take_back(file, dotted := f"components.{component}.data.{key}")
        if value:
            text, words = (as_list(value), ", ".join(value)) if isinstance(value, list) else (inline(value), value)
            answer = Answer(f"{_SAID.get(key, key)}: {words}", ((dotted, text),))
            _add_entry(file, Question("What did you mean in the editor's table?"), answer, "")
    if not files.holds(path):
        files.add(path, file.text.encode())


def _take_back(file: YamlText, dotted: str) -> None:
    earlier = file.at(()).data.get("answers") or []
    for index, entry in reversed(list(enumerate(earlier))):
        if isinstance(entry, dict) and dotted in (keys := entry.get("set", ())):
            file.remove(("answers", index, "set", dotted) if len(keys) > 1 else ("answers", index))


class _Files:
    def __init__(self) -> None:
        self._opened: dict[Path, tuple[bytes | None, YamlText]] = {}

    def open(self, path: Path, if_blank: str = "") -> YamlText:
        if path not in self._opened:
            before = read_file(path)
            text = decode_text(before or b"", path)
            self._opened[path] = before, YamlText(text if text.strip() else if_blank, path)
        return self._opened[path][1]

    def rewrites(self) -> Iterator[tuple[Path, Rewrite]]:
        for path, (before, file) in self._opened.items():
            yield path, Rewrite(before, encode_like(file.text, before, path) if before else file.text.encode())


def _file_beside(source: Path, draft: _Files) -> YamlText:
    path, name = answers_file(source), "." if source.is_dir() else readable_name(source.name)
    if (read_file(path) or b"").strip() and not names_source(path, source):
        remedy = f"rename it, or if it is meant for these answers, give it the line `from: {inline(name)}`"
        raise error(f"{short_path(path)} is another file", remedy=remedy)
    return draft.open(path, _NEW_FILE.format(source=inline(name)))


def _add_entry(file: YamlText, question: Question, answer: Answer, edition: str) -> None:
    """It takes the place of an earlier answer to the same question."""
    texts = {"question": question.message, "answer": answer.words, "edition": Quoted(edition)}
    lines = [f"{key}: {inline(text)}" for key, text in texts.items()]
    lines += ["set:", *(f"  {inline(key)}: {inline(value)}" for key, value in answer.settings)]
    if "answers" not in file.at(()).steps:
        file.set(("answers",), "")
    file.make_list(("answers",))
    earlier = file.at(("answers",)).data
    file.insert(("answers", len(earlier)), YamlFragment(texts | {"set": answer.overrides}, tuple(lines)))
    for index, entry in reversed(list(enumerate(earlier))):
        is_same = isinstance(entry, dict) and entry.get("question") == question.message
        if is_same and set(entry.get("set", ())) == set(answer.overrides):
            file.remove(("answers", index))


def _add_keys(root: Map, answer: Answer, draft: _Files) -> None:
    for dotted, value in answer.settings:
        holder, rest = _nearest(root, dotted.split("."))
        if rest[0] not in holder.entries and holder in (root, *map(root.entries.get, ("components", "tables"))):
            raise error(f"the game's own files do not hold {quoted(rest[0])}", holder.pos)
        assert isinstance(holder.source.place, TextRange)
        file = draft.open(holder.source.place.start.file)
        steps = file.locate(holder.source.place.start) or ()
        before = _data_by_component(file)
        node = holder
        for key, _ in itertools.pairwise(rest):  # what is short, or comes from an alias, is written out
            node = spelled_out(node.entries.get(key) or Map({}, node.pos, {}))
            if key not in file.at(steps).steps or file.at((*steps, key)).kind != "mapping":
                file.set((*steps, key), _as_data(node))
            steps = (*steps, key)
        file.set((*steps, rest[-1]), _as_data(setting_node(value, holder.pos)))
        after, own = _data_by_component(file), before.get(".".join(dotted.split(".")[:2]))
        if any(after[name] != data for name, data in before.items() if data != own):
            raise _shared(holder.pos, dotted, value)


def _nearest(holder: Map, path: Sequence[str]) -> tuple[Map, Sequence[str]]:
    """The innermost mapping on the way that is written in its own place, and the keys that remain."""
    inner = holder.entries.get(path[0])
    if path[1:] and isinstance(inner, Layered):
        inner = layer_with(inner, path[1]) or inner
    if path[1:] and isinstance(inner, Map) and not inner.source.via:
        return _nearest(inner, path[1:])
    return holder, path


def _data_by_component(file: YamlText) -> dict[str, Any]:
    """With aliases followed, as a key that is added under an anchor reaches whatever names that."""
    game = bare_values(parse_yaml(file.text, file.path))
    listed, tables = game.get("components", {}), game.get("tables") or {}
    data = {f"components.{name}": keys.get("data") for name, keys in listed.items() if isinstance(keys, dict)}
    layers = (layer for layer in (tables if isinstance(tables, list) else [tables]) if isinstance(layer, dict))
    return data | {f"tables.{name}": keys for layer in layers for name, keys in layer.items()}


def _shared(pos: Pos, dotted: str, value: str) -> GameError:
    remedy = f"give the component keys of its own, and add `{dotted.rpartition('.')[2]}: {inline(value)}` to them"
    return error("another component shares these keys through an alias", pos, remedy)


def _as_data(node: Node) -> Any:
    if isinstance(node, Scalar):
        return node.text if node.plain else Quoted(node.text)
    if isinstance(node, Map):
        return {key: _as_data(value) for key, value in node.entries.items()}
    return [_as_data(item) for item in node.items]
