"""Questions on the command line. At a terminal they are asked. Elsewhere each answer is a command to paste."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from cutsheet.cli.typed import command_for
from cutsheet.core.diagnostics import GameError, Problem, format_list, printable, short_path
from cutsheet.core.questions import Answer, Question


def show_questions(questions: Sequence[Question], game: str | Path) -> None:
    for question, picture in zip(questions, _write_pictures(questions, game), strict=True):
        _show(question, picture, [command_for(answer, game) for answer in question.answers])
    _tell("To answer, run the command under the answer that is right.")


def beside_questions(problems: Sequence[Problem]) -> list[Problem]:
    """The other errors. Warnings wait for the answers, and so does whatever could be taken for an answer's command."""
    others = (problem for problem in problems if not isinstance(problem, Question))
    return [problem for problem in others if problem.severity == "error" and "--set" not in str(problem)]


def at_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def ask(questions: Sequence[Question], game: str | Path, allow: Sequence[Path]) -> tuple[Answer, bool] | None:
    """The answer to the first question, and whether it has been saved. None if the user would rather stop."""
    question, stamp = questions[0], _stamp(questions[0])
    if (answer := choose(question, game)) is None:
        return None
    if _stamp(question) != stamp:
        _tell("The file has changed meanwhile, so it is read again.")
        return Answer("", ()), False
    return answer, _save(question, answer, game, allow)


def choose(question: Question, game: str | Path) -> Answer | None:
    [picture] = _write_pictures([question], game)
    _show(question, picture)
    if (answer := _read_answer(question, picture)) is None:
        _tell("Stopped, with nothing written. The same command asks this again.")
    return answer


def _stamp(question: Question) -> int:
    with suppress(OSError):
        return question.pos.file.stat().st_mtime_ns if question.pos and question.pos.file.is_file() else 0
    return 0


def _read_answer(question: Question, picture: Path | str) -> Answer | None:
    """Enter alone takes no answer: one that nobody has read would be a guess."""
    numbered = {str(number): answer for number, answer in enumerate(question.answers, 1)}
    look = ", p to open the picture" if isinstance(picture, Path) else ""
    while True:
        click.echo(f"Type {format_list(numbered, 'or')}{look}, or q to stop: ", nl=False, err=True)
        if not (line := sys.stdin.readline()):
            click.echo(err=True)
            return None
        reply = line.strip().rstrip(".").lower()
        if reply in numbered or reply in ("q", "quit"):
            return numbered.get(reply)
        if reply == "p" and look:
            click.launch(str(Path(picture).absolute()))


def _save(question: Question, answer: Answer, game: str | Path, allow: Sequence[Path]) -> bool:
    from cutsheet.editor.answers import save_answer
    from cutsheet.game.locate import locate

    try:
        files = save_answer(locate(game), question, answer, allow)
    except GameError as failure:
        problem = failure.problems[0]
        cause = problem.message.removesuffix(". Nothing was changed")
        _tell(f"This answer is used now, but it is not saved: {cause}.", "yellow")
        if problem.remedy:
            _tell(f"  fix: {problem.remedy}")
        return False
    _tell(f"Saved in {format_list(map(short_path, files))}.")
    return True


def _show(question: Question, picture: Path | str, commands: Sequence[str] = ()) -> None:
    _tell(question.heading, "cyan")
    if picture:
        _tell(f"  See what was found: {short_path(picture)}" if isinstance(picture, Path) else f"  {picture}")
    for number, answer in enumerate(question.answers, 1):
        _tell(f"  {number}. {answer.words}")
        if commands:
            click.echo(f"     {commands[number - 1]}", err=True)
    if question.remedy:
        _tell(f"  otherwise: {question.remedy}")


def _tell(line: str, color: str | None = None) -> None:
    """Where a script may read it, only a command to paste holds `--set`, so that those can be found by it."""
    line = printable(line)
    click.secho(line if at_terminal() else re.sub("(pass )?-+-set", "set", line), err=True, fg=color)


def _write_pictures(questions: Sequence[Question], game: str | Path) -> Sequence[Path | str]:
    """For each question, its picture or why there is none. Only a command that has an output folder writes any."""
    from cutsheet.commands.answering import publish_pictures

    if (out := click.get_current_context().params.get("out")) is None:
        return ["`cutsheet build` draws a picture of what was found." if each.picture else "" for each in questions]
    try:
        paths = publish_pictures(questions, game, out)
    except GameError as failure:
        return [f"There is no picture: {failure.problems[0].message}." if each.picture else "" for each in questions]
    return [path or "" for path in paths]
