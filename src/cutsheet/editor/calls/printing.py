"""Sheets, downloads and exports."""

from pathlib import PurePosixPath

from msgspec.structs import replace
from starlette.responses import Response

from cutsheet.commands.export import check_address
from cutsheet.core.diagnostics import GameError
from cutsheet.editor.calls.registry import Caller, Nothing, attachment, call, file, not_found
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import Message
from cutsheet.editor.printing.downloads import Download
from cutsheet.editor.printing.exports import Exports, ExportsView
from cutsheet.editor.printing.form import PrintField, chosen_texts, first_texts, print_fields
from cutsheet.editor.printing.jobs import JobView
from cutsheet.editor.printing.prints import Prints
from cutsheet.editor.printing.settings import Choices, ExportChoices, PrintChoices
from cutsheet.editor.updates import Update
from cutsheet.editor.views.seams import SeamsView, seams_view
from cutsheet.editor.views.sheets import SheetsView, misfits_view, sheets_view


class FormView(Message):
    fields: list[PrintField]
    choices: Choices


class SheetsLook(Message):
    """Without `pages`, the view has only the problems of pieces that fit no sheet."""

    choices: PrintChoices
    pages: bool = True
    have: str = ""


class SeamsLook(Message):
    choices: PrintChoices
    piece: str


class ExportsLook(Message):
    language: str = ""
    have: str = ""


class SheetsOrder(Message):
    """For all the files, or `only` the one of that name."""

    choices: PrintChoices
    only: str = ""


class PrintedDownload(Message):
    id: str
    tab: str = ""
    answers: dict[str, str] = {}


class DownloadFile(Message):
    id: str
    name: str
    is_export: bool = False


@call("reads")
def print_form(caller: Caller, _: Nothing) -> FormView:
    session, choices = caller.session, caller.session.settings.choices
    if not choices.printing.options and not session.printing.get("paper") and (game := session.draft().game):
        choices = replace(choices, printing=replace(choices.printing, options=first_texts(game)))
    return FormView(print_fields(session.printing), choices)


@call("writes")
def remember(caller: Caller, choices: Choices) -> None:
    caller.session.settings.remember(choices)


@call("reads")
def sheets(caller: Caller, look: SheetsLook) -> Update[SheetsView]:
    session = caller.session
    view = (
        sheets_view(session, look.choices, caller.games.editing) if look.pages else misfits_view(session, look.choices)
    )
    return session.sent.update(view, look.have)


@call("reads")
def seams(caller: Caller, look: SeamsLook) -> SeamsView:
    return seams_view(caller.session, look.choices, look.piece)


@call("reads")
def job(caller: Caller, _: Nothing) -> JobView | None:
    return caller.session.jobs.at_work


@call("answers")
def make_sheets(caller: Caller, order: SheetsOrder) -> Download:
    session, choices, editing = caller.session, order.choices, caller.games.editing
    with session.jobs.running(f"Making {order.only or 'the sheets'}"):
        version = session.whole.current()
        with ENGINE.long_turn():
            attempt = session.sheets.attempt(version, chosen_texts(choices, version.table), choices.changed)
            if attempt.printout is None:
                raise GameError(*attempt.wrong.values(), *attempt.problems)
            return Prints(session, editing).make(attempt.printout, order.only)


@call("writes")
def printed(caller: Caller, which: PrintedDownload) -> str:
    with caller.session.jobs.running("Recording the print"):
        return Prints(caller.session, caller.games.editing).record(which.id, which.tab, which.answers)


@call("reads")
def exports(caller: Caller, look: ExportsLook) -> Update[ExportsView]:
    return caller.session.sent.update(Exports(caller.session).view(look.language), look.have)


@call("reads")
def check_export(caller: Caller, chosen: ExportChoices) -> None:
    """Refuses an address that is none."""
    if chosen.address:
        check_address(chosen.address)


@call("writes")
def preflight(caller: Caller, chosen: ExportChoices) -> None:
    with caller.session.jobs.running("Running the preflight"):
        Exports(caller.session).run(chosen, with_files=False)


@call("writes")
def export(caller: Caller, chosen: ExportChoices) -> Download:
    """It has no files if the preflight has found a mistake."""
    with caller.session.jobs.running("Making the export"):
        return Exports(caller.session).run(chosen, with_files=True)


@file
def download(caller: Caller, which: DownloadFile) -> Response:
    maker = Exports(caller.session) if which.is_export else Prints(caller.session, caller.games.editing)
    if (content := maker.downloads.file(which.id, which.name)) is None:
        raise not_found()
    return attachment(PurePosixPath(which.name).name, content)
