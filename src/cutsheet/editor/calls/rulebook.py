"""A rulebook's pages, and what can be put into its text."""

from contextlib import suppress
from typing import Annotated

import msgspec
from starlette.responses import Response

from cutsheet.core.diagnostics import GameError
from cutsheet.editor.calls.registry import Caller, Nothing, call, file, not_found, png_reply
from cutsheet.editor.messages import Message, Place
from cutsheet.editor.printing.form import keywords_from
from cutsheet.editor.views.book_inserts import InsertGroup, insert_groups
from cutsheet.editor.views.book_pages import PagesView, page_png, set_pages
from cutsheet.impose.options import PrintOptions


class BookName(Message):
    """`paper` is the one that is chosen under Print, if any is. A book with no size of its own takes that."""

    component: str
    paper: str = ""
    language: str = ""


class PageName(Message):
    book: str
    index: Annotated[int, msgspec.Meta(ge=0)]
    width: Annotated[int, msgspec.Meta(ge=10, le=9999)]


@call("reads")
def book_pages(caller: Caller, wanted: BookName) -> PagesView:
    printing = caller.session.printing
    with suppress(GameError):  # it is marked under Print
        printing = keywords_from(printing, {"paper": wanted.paper} if wanted.paper else {})
    paper = PrintOptions(**printing).paper
    return set_pages(caller.session, wanted.component, (paper.width, paper.height), wanted.language)


@call("reads")
def book_inserts(caller: Caller, _: Nothing) -> list[InsertGroup]:
    with caller.opened(Place()) as opened:
        return insert_groups(opened.game)


@file
def book_page(caller: Caller, wanted: PageName) -> Response:
    if (png := page_png(wanted.book, wanted.index, wanted.width)) is None:
        raise not_found()
    return png_reply(png, lasting=True)
