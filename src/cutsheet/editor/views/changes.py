"""What differs from a print, as a sidebar lists it."""

from collections.abc import Iterable

from cutsheet.changes.baseline import RECORD_LABEL
from cutsheet.changes.compare import Change, Changes
from cutsheet.changes.inventory import Inventory
from cutsheet.changes.record import language_of
from cutsheet.editor.languages import told_language
from cutsheet.editor.messages import Message
from cutsheet.editor.views.gallery import badged
from cutsheet.game.model import Game


class ListedChange(Message):
    name: str
    action: str
    causes: list[str]


class ChangesView(Message):
    """`language` is that of the print, as `told_language` gives it. `others` can carry no badge: they are rulebooks,
    and pieces that have gone."""

    language: str
    verdict: str
    others: list[ListedChange]
    pieces: list[ListedChange]


def changes_view(game: Game, table: Inventory, changes: Changes | None) -> ChangesView:
    """There are no `changes` if the game cannot be laid out in the language of the print."""
    language = told_language(game, language_of(table))
    if changes is None:
        return ChangesView(
            language, "What has changed is not known, as the game has a mistake in that language.", [], []
        )
    books = [ListedChange(name, "print it again", list(causes)) for name, causes in changes.rulebooks.items()]
    gone = _listed(each for each in changes.removed if not each.new)
    return ChangesView(language, changes.verdict(RECORD_LABEL), books + gone, _listed(badged(game, changes).values()))


def _listed(changes: Iterable[Change]) -> list[ListedChange]:
    return [ListedChange(each.name, each.instruction, list(each.causes)) for each in changes]
