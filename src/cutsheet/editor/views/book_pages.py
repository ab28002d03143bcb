"""A rulebook's real pages, for the pane beside its text."""

import hashlib
import threading
from collections import OrderedDict

from cutsheet.commands.prepare import in_language
from cutsheet.core import pdfium
from cutsheet.core.diagnostics import Report
from cutsheet.documents.rulebook import Rulebook, Size, make_rulebook
from cutsheet.editor.engine import ENGINE, reporting_faults
from cutsheet.editor.languages import offered_languages
from cutsheet.editor.messages import Message
from cutsheet.editor.session import Session
from cutsheet.editor.views.problems import ProblemView, problem_views
from cutsheet.editor.views.spots import finder_for
from cutsheet.game.layout import GameLayout
from cutsheet.render.png import encode_png

_KEPT_BOOKS = 6  # a page asks for its pictures only as they come into view
_MOST_PIXELS = 3000

_books: OrderedDict[str, bytes] = OrderedDict()  # by their digests
_books_lock = threading.Lock()


class PagesView(Message):
    """`book` names the PDF, and is empty if there is none: the text has a mistake, or a newer one has overtaken it."""

    version: str
    book: str = ""
    pages: int = 0
    size: Size = (0, 0)
    problems: list[ProblemView] = []


class _Overtaken(BaseException):
    """It is no fault, so nothing on its way may report it."""


def set_pages(session: Session, name: str, paper: Size, language: str = "") -> PagesView:
    """Edits go first. Typst needs no turn of the engine, so they do not wait for it either."""
    report, book = Report(), Rulebook(paper)
    with ENGINE.long_turn():
        draft = session.draft()
        if draft.game is None or name not in draft.game.components or not draft.game.components[name].kind.is_document:
            return PagesView(draft.version)

        def pause() -> None:
            ENGINE.give_way()
            if not session.is_current(draft.version):
                raise _Overtaken

        try:
            with reporting_faults(report):
                if language in offered_languages(draft.game)[1:]:
                    layout = GameLayout(in_language(draft.game, language), report)
                else:
                    layout = GameLayout(draft.game, report, session.layouts)
                layout.on_piece = pause
                book = make_rulebook(layout, layout.game.components[name], paper)
        except _Overtaken:
            return PagesView("")
        draft.note_files(report.problems)
    pdf = b""
    with reporting_faults(report):
        pdf = book.pdf
    with ENGINE.short_turn():
        problems = problem_views(report.problems, finder_for(draft, session.identities))
    return PagesView(draft.version, _keep(pdf) if pdf else "", book.pages if pdf else 0, book.size, problems)


def _keep(pdf: bytes) -> str:
    key = hashlib.sha256(pdf).hexdigest()[:24]
    with _books_lock:
        _books[key] = pdf
        _books.move_to_end(key)
        while len(_books) > _KEPT_BOOKS:
            _books.popitem(last=False)
    return key


def page_png(book: str, index: int, width: int) -> bytes | None:
    if (pdf := _books.get(book)) is None:
        return None
    with pdfium.opened(pdf) as document:
        if index >= len(document):
            return None
        across, down = document[index].get_size()
        scale = min(width / across, _MOST_PIXELS / max(across, down))
        image = pdfium.draw(document[index], (max(1, round(across * scale)), max(1, round(down * scale))), False)
    return encode_png(image)
