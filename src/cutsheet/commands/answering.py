"""What a question leaves on the disk: its picture."""

from collections.abc import Sequence
from pathlib import Path

from cutsheet.core.diagnostics import error
from cutsheet.core.output import QUESTIONS, Names, publish, read_ledger
from cutsheet.core.questions import Question
from cutsheet.game.locate import game_name, locate


def publish_pictures(questions: Sequence[Question], game: str | Path, out: Path) -> list[Path | None]:
    """Writes `found.png`, `found-2.png` and so on, in place of earlier ones, and gives each question's."""
    path, names = locate(game), Names()
    folder = out / game_name(path)
    files = {question: f"{names.take('found')}.png" for question in questions if question.picture}
    if files and folder.resolve() == path.resolve():
        raise error("it would lie among the cards, so choose another folder with --out")
    if files or QUESTIONS in read_ledger(folder).groups:
        publish(folder, QUESTIONS, [(name, question.picture) for question, name in files.items()])
    return [folder / files[question] if question in files else None for question in questions]
