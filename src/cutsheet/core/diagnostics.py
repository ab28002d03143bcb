"""Problems in a user's game: where they are, what is wrong and what to do."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

_MOST_LISTED = 150  # names in a remedy; more than any table has keys


@dataclass(frozen=True, slots=True)
class Pos:
    """A place in a user's file. Lines, columns and spreadsheet rows count from 1; 0 is unknown."""

    file: Path
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return ":".join([short_path(self.file), *(str(n) for n in (self.line, self.column) if n)])


@dataclass(frozen=True, slots=True)
class Problem:
    """One finding. `piece` is `component/id`, and `row` is where that piece's data stands."""

    message: str
    pos: Pos | None = None
    remedy: str = ""
    on_page: str | None = field(default=None, compare=False, kw_only=True)  # the editor's remedy, if that is another
    piece: str = ""
    row: Pos | None = None
    severity: Literal["error", "warning"] = "error"
    side: str = field(default="", compare=False, kw_only=True)  # of the piece, where it was first found

    def __str__(self) -> str:
        place = f"{self.pos}: " if self.pos else ""
        lines = [f"{place}{self.severity}: {self.message}"]
        if self.piece:
            lines.append(f"  piece: {self.piece}" + (f" ({self.row})" if self.row and self.row != self.pos else ""))
        if self.remedy:
            lines.append(f"  fix: {self.remedy}")
        return "\n".join(printable(line) for line in lines)

    def as_json(self) -> dict[str, object]:
        return {
            "severity": self.severity,
            "message": self.message,
            "remedy": self.remedy,
            "file": short_path(self.pos.file) if self.pos else None,
            "line": (self.pos.line or None) if self.pos else None,
            "piece": self.piece or None,
            "data_file": short_path(self.row.file) if self.row else None,
            "row": (self.row.line or None) if self.row else None,
        }


@dataclass(frozen=True, slots=True)
class OwnWords(Problem):
    """One that the game's author has worded, so that it is shown as it is."""


class GameError(Exception):
    """The game, or what was asked of it, has `problems`. Nothing was written."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    def at(self, pos: Pos | None) -> list[Problem]:
        """The problems, with `pos` for those that have no place yet."""
        return [problem if problem.pos else replace(problem, pos=pos) for problem in self.problems]

    def retold(self, before: str = "", pos: Pos | None = None) -> GameError:
        """The first problem with these words before its message, and at `pos` wherever it was."""
        first = self.problems[0]
        return error(before + first.message, pos, first.remedy, first.on_page)


class OptionError(GameError):
    """An option is wrong, and not the game."""


class NotFound(GameError):
    """A file or folder that the game names is not there."""


class LimitError(GameError):
    """A game went past a stated limit. It ends the run at once, since going on could take for ever."""


def error(message: str, pos: Pos | None = None, remedy: str = "", on_page: str | None = None) -> GameError:
    """A GameError of one problem, to raise."""
    return GameError(Problem(message, pos, remedy, on_page=on_page))


def does_nothing(key: str, why: str, pos: Pos | None, otherwise: str = "") -> Problem:
    """The warning for a key that has no effect where it stands. `otherwise` is what to do other than remove it."""
    remedy = f"remove it, or {otherwise}" if otherwise else "remove it"
    return Problem(f"`{key}` does nothing here, as {why}", pos, remedy, severity="warning")


class Report:
    """Collects problems, each once, so that one run can tell of them all."""

    def __init__(self) -> None:
        self._problems: dict[Problem, None] = {}

    def add(self, *problems: Problem) -> None:
        self._problems.update(dict.fromkeys(problems))

    def withdraw(self, *problems: Problem) -> None:
        for problem in problems:
            del self._problems[problem]

    def error(self, message: str, pos: Pos | None = None, remedy: str = "", on_page: str | None = None) -> None:
        self.add(Problem(message, pos, remedy, on_page=on_page))

    def warn(self, message: str, pos: Pos | None = None, remedy: str = "", on_page: str | None = None) -> None:
        self.add(Problem(message, pos, remedy, severity="warning", on_page=on_page))

    @contextmanager
    def catching(self, pos: Pos | None = None) -> Iterator[None]:
        """Record a GameError and carry on after the block. `pos` locates problems that have no place yet."""
        try:
            yield
        except GameError as failure:
            self.record(failure, pos)
        except RecursionError:
            raise LimitError(Problem("things here refer to one another too deeply", pos, "flatten them")) from None

    def record(self, failure: GameError, pos: Pos | None = None) -> None:
        if isinstance(failure, LimitError):
            raise LimitError(*failure.at(pos)) from None
        self.add(*failure.at(pos))

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(self._problems)

    @property
    def failed(self) -> bool:
        return any(p.severity == "error" for p in self._problems)

    def raise_errors(self) -> None:
        if self.failed:
            raise GameError(*self._problems)


def suggest(word: str, known: Iterable[str], what: str = "names") -> str:
    """A remedy for an unknown word: a close match, else what there is to choose from."""
    names = sorted(known)
    if hint := did_you_mean(word, names):
        return hint
    if not names:
        return f"there are no {what} here"
    more = f", and {len(names) - _MOST_LISTED:,} more" if len(names) > _MOST_LISTED else ""
    return f"the {what} here are {', '.join(names[:_MOST_LISTED])}{more}"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Empty if no name is close."""
    return "" if (match := closest(word, known)) is None else f"did you mean '{match}'?"


def closest(word: str, known: Iterable[str]) -> str | None:
    """The name that the word is a slip of the fingers for, or the start of, if there is one."""
    stem, suffix = _stem_and_suffix(word[:80])
    ranked = []
    for name in known:
        other, other_suffix = _stem_and_suffix(name)
        allowed = 0 if min(len(stem), len(other)) < 2 else min(3, 1 + (max(len(stem), len(other)) + 1) // 8)
        if name == word or (suffix and other_suffix and suffix != other_suffix and stem != other):
            continue
        edits, same_letters = _edits(stem, other, allowed), sorted(stem) == sorted(other)
        if edits <= allowed and (edits < len(stem) / 2 or same_letters):
            ranked.append((edits, suffix != other_suffix, not same_letters, name))
        elif len(stem) >= 4 and other.startswith(stem):
            ranked.append((allowed + len(other), False, False, name))
    return min(ranked)[-1] if ranked else None


def _stem_and_suffix(name: str) -> tuple[str, str]:
    """Case, spaces and hyphens do not count, and nor does a suffix that two files' names share."""
    stem, dot, suffix = name.casefold().rpartition(".")
    if not (dot and suffix.isalnum() and len(suffix) <= 4):
        stem, suffix = name.casefold(), ""
    return "".join(character for character in stem if character not in " -_"), suffix


def _edits(one: str, other: str, most: int) -> int:
    """How many letters must be added, dropped, changed or swapped with the next. Any number over `most` may be given
    for more."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    if not (one and other):
        return len(one + other)
    if most == 0 or abs(len(one) - len(other)) > most:
        return most + 1
    rests = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return 1 + min(_edits(*rest, most - 1) for rest in rests)


def quoted(value: object, limit: int = 48) -> str:
    """A user's value, short enough for a message."""
    text = " ".join(str(value)[: limit * 4].split())
    return f"'{text[: limit - 3]}...'" if len(text) > limit else f"'{text}'"


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in readable_name(text))


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def named(noun: str, names: Collection[str]) -> str:
    """Words such as `columns 'cost' and 'type'`."""
    return f"{noun if len(names) == 1 else f'{noun}s'} {format_list(map(quoted, names))}"


def format_list(words: Iterable[str], last: str = "and") -> str:
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def short_path(path: Path) -> str:
    """The path from the working folder, where it lies inside it."""
    try:
        return readable_name(str(path.relative_to(Path.cwd())))
    except (ValueError, OSError):
        return readable_name(str(path))


def readable_name(name: str) -> str:
    """A name from the disk or the command line as text. Bytes that the locale could not read are taken for UTF-8."""
    try:
        return name.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    except UnicodeEncodeError:
        return name


def system_name(name: str) -> str:
    """A file's name as Python passes it to the system. Where the locale lacks its letters, it is taken to be UTF-8."""
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        return os.fsdecode(name.encode("utf-8", "replace"))
    return name
