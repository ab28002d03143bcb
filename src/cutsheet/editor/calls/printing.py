"""Sheets, downloads and exports."""

from pathlib import Path
from typing import Any

from starlette.responses import Response

from cutsheet.editor.calls.registry import Caller, Nothing, attachment, call, file, not_found
from cutsheet.editor.messages import Message
from cutsheet.editor.printing.downloads import Downloads
from cutsheet.editor.printing.form import PrintForm


class PrintChoice(Message):
    printing: dict[str, str] = {}
    changed: bool = False


class ExportChoice(Message):
    target: str
    address: str = ""


class DownloadName(Message):
    download: str = ""
    file: str = ""
    tab: str = ""


def _keywords(caller: Caller, chosen: PrintChoice) -> dict[str, Any]:
    return PrintForm(caller.session.printing).keywords(chosen.printing)


@call("reads")
def sheets(caller: Caller, chosen: PrintChoice) -> dict[str, Any]:
    return caller.session.whole.sheets(_keywords(caller, chosen)) | {"prints": Downloads(caller.session).prints()}


@call("reads")
def progress(caller: Caller, _: Nothing) -> float | None:
    return caller.session.progress


@call("writes")
def make_sheets(caller: Caller, chosen: PrintChoice) -> dict[str, Any]:
    return Downloads(caller.session).make_sheets(_keywords(caller, chosen), chosen.changed)


@call("writes")
def printed(caller: Caller, which: DownloadName) -> str:
    return Downloads(caller.session).printed(which.download, which.tab)


@call("writes")
def preflight(caller: Caller, chosen: ExportChoice) -> dict[str, Any]:
    return Downloads(caller.session).preflight(chosen.target)


@call("writes")
def export(caller: Caller, chosen: ExportChoice) -> dict[str, Any]:
    return Downloads(caller.session).make_export(chosen.target, chosen.address)


@file
def download(caller: Caller, which: DownloadName) -> Response:
    session = caller.session
    if which.download:
        content = Downloads(session).file(which.download, which.file)
    else:
        content = session.whole.download(which.file, session.printing)
    if content is None:
        raise not_found()
    return attachment(Path(which.file).name, content)
