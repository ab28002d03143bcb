"""Questions on the command line. Each answer is printed as a command to paste."""

import re
from collections.abc import Sequence
from pathlib import Path

import click

from cutsheet.cli.typed import command_for
from cutsheet.core.diagnostics import GameError, Problem, printable, short_path
from cutsheet.core.questions import Question


def show_questions(questions: Sequence[Question], game: str | Path) -> None:
    for question, picture in zip(questions, _write_pictures(questions, game), strict=True):
        _introduce(question, picture)
        for number, answer in enumerate(question.answers, 1):
            _tell(f"  {number}. {answer.words}")
            click.echo(f"     {command_for(answer, game)}", err=True)
        if question.remedy:
            _tell(f"  otherwise: {question.remedy}")
    _tell("To answer, run the command under the answer that is right.")


def beside_questions(problems: Sequence[Problem]) -> list[Problem]:
    """The other errors. Warnings wait for the answers, and so does whatever could be taken for an answer's command."""
    others = (problem for problem in problems if not isinstance(problem, Question))
    return [problem for problem in others if problem.severity == "error" and "--set" not in str(problem)]


def _introduce(question: Question, picture: str) -> None:
    _tell(question.heading, "cyan")
    if picture:
        _tell(f"  {picture}")


def _tell(line: str, color: str | None = None) -> None:
    """Only a command to paste may hold `--set`, so that scripts can find those by it."""
    click.secho(re.sub("(pass )?-+-set", "set", printable(line)), err=True, fg=color)


def _write_pictures(questions: Sequence[Question], game: str | Path) -> list[str]:
    """For each question, words on where its picture is. Only a command that has an output folder writes any."""
    from cutsheet.commands.answering import publish_pictures

    if (out := click.get_current_context().params.get("out")) is None:
        return ["`cutsheet build` draws a picture of what was found." if each.picture else "" for each in questions]
    try:
        paths = publish_pictures(questions, game, out)
    except GameError as failure:
        return [f"There is no picture: {failure.problems[0].message}." if each.picture else "" for each in questions]
    return [f"See what was found: {short_path(path)}" if path else "" for path in paths]
