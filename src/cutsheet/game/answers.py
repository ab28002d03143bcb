"""The answers that are saved for a spreadsheet, a PDF or a folder of images, in a game file beside it.

An answer holds for the edition of the file that it was given for. For a later edition, it holds only if that edition
raises the same question, but for its numbers, and offers the very same keys. So no answer is applied to a file that it
does not fit.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos, Problem, Report, error, readable_name, short_path
from cutsheet.core.files import Workspace
from cutsheet.core.questions import questions_in
from cutsheet.definition.keys import as_map
from cutsheet.definition.yamltree import Map, Scalar, items_of
from cutsheet.game.overrides import as_settings, with_overrides
from cutsheet.pictures.names import IMAGE_SUFFIXES, PDF_SUFFIX


class SavedAnswer(NamedTuple):
    question: str
    words: str
    settings: Mapping[str, str]
    edition: str  # empty for an answer that holds for any
    pos: Pos


def edition_of(source: Path, workspace: Workspace) -> str:
    """A short digest of a file, or of the names and sizes of a folder's pictures."""
    from cutsheet.importers.imagefolder import files_in

    if not source.is_dir():
        return hashlib.sha256(workspace.read(source)).hexdigest()[:12]
    digest = hashlib.sha256()
    for file in files_in(source):
        if file.suffix.lower() in (*IMAGE_SUFFIXES, PDF_SUFFIX):
            with suppress(OSError):  # it is reported when it is read
                digest.update(os.fsencode(f"{file.relative_to(source).as_posix()} {file.stat().st_size}\n"))
    return digest.hexdigest()[:12]


def read_answers(written: Map) -> list[SavedAnswer]:
    """Those under the key `answers`, in the order in which they were given."""
    listed = written.entries.get("answers")
    if listed is None or (isinstance(listed, Scalar) and not listed.text):
        return []
    saved = []
    for item in items_of(listed):
        entries = as_map(item, "an answer").entries
        texts = {key: node.text for key, node in entries.items() if isinstance(node, Scalar)}
        if not isinstance(keys := entries.get("set"), Map):
            raise error("this answer has no keys under `set`", item.pos, "delete it, and you will be asked again")
        question, words, edition = (texts.get(key, "") for key in ("question", "answer", "edition"))
        saved.append(SavedAnswer(question, words, dict(as_settings(keys)), edition, item.pos))
    return saved


def offered_again(problems: Iterable[Problem], earlier: Sequence[SavedAnswer]) -> Iterator[SavedAnswer]:
    """For each question, the latest of the `earlier` answers that was given to it and is still on offer."""
    for question in questions_in(problems):
        offered = [answer.overrides for answer in question.answers]
        alike = (saved for saved in earlier if _without_numbers(saved.question) == _without_numbers(question.message))
        yield from [saved for saved in alike if saved.settings in offered][-1:]


def _without_numbers(words: str) -> str:
    return re.sub(r"[0-9][0-9,.]*", "", words)


def with_answers(root: Map, answers: Iterable[SavedAnswer], report: Report) -> Map:
    for saved in answers:
        root = with_overrides(root, saved.settings, misfit := Report())
        if misfit.failed:
            report.error("this answer does not fit the game", saved.pos, "delete it, and you will be asked again")
    return root


def describe_answers(saved: Sequence[SavedAnswer], used: Sequence[SavedAnswer], given: Mapping[str, object]) -> str:
    """One line on the answers that count, but for those that `--set` has `given` other values."""
    held = [each for each in used if any(str(given.get(key, value)) == value for key, value in each.settings.items())]
    if held:
        words = "; ".join(each.words.rstrip(".") or ", ".join(each.settings) for each in held)
        return f"As you answered in {short_path(held[0].pos.file)}: {words}."
    if saved and not used:
        name = readable_name(saved[0].pos.file.name)
        return f"The answers in {name} are not used: they were for an earlier edition, and this one needs none."
    return ""
