"""All that the Print view shows, and the preview's Sheets."""

from collections.abc import Collection
from dataclasses import replace

from cutsheet.core.diagnostics import Problem
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.languages import offered_languages
from cutsheet.editor.messages import Message
from cutsheet.editor.printing.form import chosen_texts
from cutsheet.editor.printing.languages import language_on_table
from cutsheet.editor.printing.printout import PrintoutView
from cutsheet.editor.printing.prints import Prints, PrintView
from cutsheet.editor.printing.settings import PrintChoices
from cutsheet.editor.session import Session
from cutsheet.editor.views.problems import ProblemView, problem_views
from cutsheet.editor.views.spots import finder_for
from cutsheet.editor.views.wording import for_designers
from cutsheet.editor.whole import Version


class FieldMistake(Message):
    message: str
    remedy: str


class SheetsView(Message):
    """The editor has the one printout that is chosen, and the preview the whole game's and any reprint.

    While they are `blocked` from download, which says why, they are the last that could be made.
    """

    printouts: list[PrintoutView] = []
    blocked: str = ""
    wrong: dict[str, FieldMistake] = {}
    problems: list[ProblemView] = []
    has_record: bool = False
    recalls: bool = False  # whether the record says how it was printed
    prints: list[PrintView] = []
    languages: list[str] = []  # to choose from. The first is the one that is printed unless another is chosen


def sheets_view(session: Session, choices: PrintChoices, editing: bool) -> SheetsView:
    latest = session.whole.latest()
    with ENGINE.long_turn():
        if latest.good is None:
            view = SheetsView()
        else:
            view = _chosen(session, latest.good, choices) if editing else _both(session, latest.good)
    view.blocked = latest.obstacle or view.blocked
    view.prints = Prints(session, editing).views(latest) if editing else []
    return view


def misfits_view(session: Session, choices: PrintChoices) -> SheetsView:
    good, obstacle = session.whole.latest()
    with ENGINE.long_turn():
        misfits = session.sheets.misfits(good, choices.options) if good and not obstacle else []
        return SheetsView(problems=_located(session, misfits))


def _chosen(session: Session, version: Version, choices: PrintChoices) -> SheetsView:
    sheets = session.sheets
    changed = choices.changed and version.table is not None  # an undo may have taken the record away
    texts = chosen_texts(choices, version.table)
    attempt = sheets.attempt(version, texts, changed)
    sound = {name: text for name, text in texts.items() if name not in attempt.wrong}
    shown = attempt.printout or sheets.stand_in(version, sound, changed)
    wrong = {name: for_designers(problem) for name, problem in attempt.wrong.items()}
    game = version.gallery.snapshot.game
    usual = language_on_table(game, version.table) if changed else ""
    return SheetsView(
        printouts=[shown.view] if shown else [],
        blocked="" if attempt.printout else f"Mend the {'marked option' if wrong else 'mistake'} to download.",
        wrong={name: FieldMistake(problem.message, problem.remedy) for name, problem in wrong.items()},
        problems=_located(session, attempt.problems),
        has_record=version.table is not None,
        recalls=bool(version.table and version.table.prints),
        languages=list(dict.fromkeys([usual, *offered_languages(game)] if usual else offered_languages(game))),
    )


def _both(session: Session, version: Version) -> SheetsView:
    sheets = session.sheets
    whole = sheets.attempt(version, {}, changed=False)
    shown, problems = [whole.printout or sheets.stand_in(version, {}, changed=False)], list(whole.problems)
    if whole.printout and version.table is not None:
        reprint = sheets.attempt(version, {}, changed=True)
        shown.append(reprint.printout)
        problems += [replace(problem, severity="warning") for problem in reprint.problems]  # the whole can be printed
    return SheetsView(
        printouts=[printout.view for printout in shown if printout and printout.edition.names],
        blocked="" if whole.printout else "Mend the mistake to download.",
        problems=_located(session, problems),
    )


def _located(session: Session, problems: Collection[Problem]) -> list[ProblemView]:
    return problem_views(problems, finder_for(session.draft(), session.identities)) if problems else []
