"""Gives the text that Copy puts on the clipboard."""

from cutsheet.editor.calls.registry import Caller, call
from cutsheet.editor.messages import Message, Place


class CopyRequest(Message):
    place: Place
    layers: list[str]


@call("reads")
def copy_nodes(caller: Caller, request: CopyRequest) -> str:
    return ""
