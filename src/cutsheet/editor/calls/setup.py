"""The table at the start of play."""

from cutsheet.editor.calls.registry import Caller, call
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import Message, Place
from cutsheet.editor.updates import Update
from cutsheet.editor.views.setup import SetupView, setup_view


class SetupLook(Message):
    have: str = ""


@call("reads")
def setup(caller: Caller, look: SetupLook) -> Update[SetupView]:
    session = caller.session
    with ENGINE.long_turn():
        view, session.table_pictures = setup_view(session.open(Place()))
    return session.sent.update(view, look.have)
