"""The whole game: its pieces, their pictures, and its questions."""

from typing import Annotated

import msgspec
from starlette.responses import Response

from cutsheet.core.diagnostics import format_list, short_path
from cutsheet.editor.answers import answering, chosen_answer
from cutsheet.editor.calls.registry import Caller, call, file, not_found, png_reply
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import Message
from cutsheet.editor.updates import Update
from cutsheet.editor.views.gallery import draw_png
from cutsheet.editor.whole import WholeView


class WholeLook(Message):
    """Without `pieces`, the view has no components. Those in `first` are on screen."""

    have: str = ""
    pieces: bool = True
    first: list[str] = []


class PictureName(Message):
    key: str
    width: Annotated[int, msgspec.Meta(ge=10, le=9999)]


class QuestionName(Message):
    question: str


class ChosenAnswer(Message):
    question: str
    answer: int
    tab: str = ""


@call("reads")
def whole(caller: Caller, look: WholeLook) -> Update[WholeView]:
    view = caller.session.whole.view(look.first)
    return caller.session.sent.update(view if look.pieces else msgspec.structs.replace(view, components=[]), look.have)


@call("answers")
def answer(caller: Caller, chosen: ChosenAnswer) -> str:
    session = caller.session
    question = session.whole.question(chosen.question)
    with ENGINE.short_turn(), session.writing():
        step = answering(session.path, question, chosen_answer(question, chosen.answer), session.options.allow)
        session.store.do(step._replace(tab=chosen.tab))
    return f"Saved in {format_list(map(short_path, step.files))}."


@file
def picture(caller: Caller, wanted: PictureName) -> Response:
    if (page := caller.session.picture(wanted.key)) is None:
        raise not_found()
    return png_reply(draw_png(page, wanted.width), lasting=True)


@file
def found(caller: Caller, wanted: QuestionName) -> Response:
    return png_reply(caller.session.whole.question(wanted.question).picture, lasting=True)
