"""The answers that are saved for a spreadsheet, a PDF or a folder of images, in a game file beside it.

An answer that names a row, a column, a sheet or a file holds as long as that is there. Any other is about the layout
of one edition. It holds for a later one that raises the same question, but for its numbers, and offers the very same
keys. If it is not offered, and yet would change the game, it is asked about.
"""

import hashlib
import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos, Problem, Report, error, readable_name, short_path
from cutsheet.core.files import Workspace
from cutsheet.core.questions import Answer, Question, Unmatched, questions_in
from cutsheet.definition.keys import as_map
from cutsheet.definition.yamltree import Map, Node, Scalar, items_of
from cutsheet.game.overrides import as_settings, setting_node, with_overrides
from cutsheet.pictures.names import IMAGE_SUFFIXES, PDF_SUFFIX
from cutsheet.tables.doubts import as_list, some_of

_OF_TABLE = re.compile(r"components\.(.+)\.data\.((?:skip|keep)(?:-columns)?|more-headers|header|count-column)")
_OF_SOURCE = re.compile(r"components\..+\.data\.(sheet|skip-sheets|leave-out|as-fronts)|forget")
_PLACE = re.compile(r"none|\d+|\[.*")  # a `header` or a `count-column` that names no cell


class SavedAnswer(NamedTuple):
    question: str
    words: str
    settings: Mapping[str, str]
    edition: str  # empty for an answer that holds for any
    pos: Pos

    @property
    def is_lasting(self) -> bool:
        """Whether it holds for any edition. A `where` may come with a `count-column`, and lasts as that does."""
        keys = {key: value for key, value in self.settings.items() if not key.endswith(".where")}
        placed = (_PLACE.fullmatch(value) for key, value in keys.items() if key.endswith((".header", ".count-column")))
        return (
            bool(keys)
            and all(_OF_TABLE.fullmatch(key) or _OF_SOURCE.fullmatch(key) for key in keys)
            and not any(placed)
        )

    def without(self, gone: Iterable[Unmatched]) -> "SavedAnswer":
        """Without its keys for what is no longer there."""
        settings = dict(self.settings)
        for problem in (problem for problem in gone if problem.setting in settings):
            if problem.item:
                items = items_of(setting_node(settings[problem.setting], self.pos))
                names = (item.text for item in items if isinstance(item, Scalar))
                settings[problem.setting] = as_list(name for name in names if name != problem.item)
            else:
                data = problem.setting.rpartition(".")[0]
                settings = {k: v for k, v in settings.items() if not k.startswith(data) or k.endswith("skip-sheets")}
        return self._replace(settings=settings)


def brought_up_to_date(
    answers: Sequence[SavedAnswer], problems: Iterable[Problem], given: Set[str], decks: Node | None
) -> list[SavedAnswer]:
    """Without what they name that is gone. A key that is `given` has taken the place of theirs."""
    gone = [each for each in problems if isinstance(each, Unmatched) and each.setting not in given]
    kept = [saved.without(gone) if saved.is_lasting else saved for saved in answers]
    return _handed_on(kept, decks.entries) if isinstance(decks, Map) else kept


def _handed_on(answers: Sequence[SavedAnswer], decks: Collection[str]) -> list[SavedAnswer]:
    """A deck's name changes when its sheet is renamed, or gains a neighbour. So what was said of the rows and columns
    of a deck that is gone holds for each deck that has no such answer of its own."""
    taken, passed = {key for saved in answers for key in saved.settings}, []
    for saved in answers:
        settings: dict[str, str] = {}
        for key, value in saved.settings.items():
            found = _OF_TABLE.fullmatch(key) if saved.is_lasting else None
            if found and found[1] not in decks:
                heirs = (f"components.{deck}.data.{found[2]}" for deck in decks)
                settings |= {heir: value for heir in heirs if heir not in taken}
            else:
                settings[key] = value
        passed.append(saved._replace(settings=settings))
    return passed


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


def left_over(
    earlier: Sequence[SavedAnswer], used: Sequence[SavedAnswer], given: Set[str], forgotten: str
) -> list[SavedAnswer]:
    """Those of the `earlier` answers whose place no other answer has taken, nor a key that is `given`."""
    left: list[SavedAnswer] = []
    for saved in reversed(earlier):
        if saved.edition == forgotten:
            break  # those before it were asked about along with it
        others = [*used, *left]
        is_asked = any(_without_numbers(other.question) == _without_numbers(saved.question) for other in others)
        is_set = any(saved.settings.keys() & keys for keys in (given, *(set(other.settings) for other in others)))
        left += [] if is_asked or is_set else [saved]
    return left[::-1]


def still_holds(left: Sequence[SavedAnswer], source: Path) -> Question:
    words = "; ".join(saved.words.rstrip(".") for saved in left)
    keep = Answer(words, tuple(pair for saved in left for pair in saved.settings.items()))
    forget = Answer("Read the file as it is now, without that answer", (("forget", left[-1].edition),))
    message = f"this has changed since you answered {some_of(saved.words for saved in left)}. Does that still hold?"
    return Question(
        message, Pos(source), f"change the answers in {short_path(left[0].pos.file)}", answers=(keep, forget)
    )


def _without_numbers(words: str) -> str:
    return re.sub(r"[0-9][0-9,.]*", "", words)


def with_answers(root: Map, answers: Iterable[SavedAnswer], report: Report) -> Map:
    for saved in answers:
        root = with_overrides(root, saved.settings, misfit := Report())
        if misfit.failed and not saved.is_lasting:  # the deck of a lasting one may be gone
            report.error("this answer does not fit the game", saved.pos, "delete it, and you will be asked again")
    return root


def describe_answers(saved: Sequence[SavedAnswer], used: Sequence[SavedAnswer], given: Mapping[str, object]) -> str:
    """One line on the answers that count, but for those that `--set` has `given` other values, or whose sheet a later
    answer has replaced."""
    now = {key: value for each in used for key, value in each.settings.items() if key.endswith(".sheet")} | dict(given)
    held = [each for each in used if each.settings and all(str(now.get(k, v)) == v for k, v in each.settings.items())]
    if held:
        words = "; ".join(each.words.rstrip(".") or ", ".join(each.settings) for each in held)
        return f"As you answered in {short_path(held[0].pos.file)}: {words}."
    if saved and not any(each.settings for each in used) and not any(each.settings.keys() & given for each in saved):
        name = readable_name(saved[0].pos.file.name)
        return f"The answers in {name} are not used: they were for an earlier edition, and this one needs none."
    return ""
