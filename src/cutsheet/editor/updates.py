"""Sends a page only what differs from the view that it has."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

import msgspec

from cutsheet.core.differences import common_ends
from cutsheet.editor.messages import Message

T = TypeVar("T")
Keys = tuple[str | int, ...]

_KEPT = 24  # views: enough for several tabs, each with a few requests on their way


class Patch(Message, omit_defaults=True):
    """The value at `path` becomes `value`. With `replaces`, that many items of a list from `path` on give way to the
    items of `value`."""

    path: Keys
    value: Any
    replaces: int | None = None


class Update(Message, Generic[T]):
    """Either the whole `view`, or the `patches` that make it from the one that the page has."""

    token: str
    view: T | None
    patches: list[Patch]


class SentViews:
    """The last views that were sent, by their tokens. A view is never changed once it is sent."""

    def __init__(self) -> None:
        self._views: OrderedDict[str, object] = OrderedDict()
        self._lock = threading.Lock()

    def update(self, view: T, have: str) -> Update[T]:
        with self._lock:
            earlier, token = self._views.get(have), secrets.token_hex(6)
            self._views[token] = view
            while len(self._views) > _KEPT:
                self._views.popitem(last=False)
        if type(earlier) is not type(view):
            return Update(token, view, [])
        return Update(token, None, list(patches(earlier, view)))


def patches(old: Any, new: Any, path: Keys = ()) -> Iterator[Patch]:
    if old is new or (type(old) is type(new) and old == new):
        return
    if isinstance(new, msgspec.Struct) and type(old) is type(new):
        for name, sent_as in zip(new.__struct_fields__, new.__struct_encode_fields__, strict=True):
            yield from patches(getattr(old, name), getattr(new, name), (*path, sent_as))
    elif isinstance(new, dict) and isinstance(old, dict) and list(old) == list(new):
        for name, value in new.items():
            yield from patches(old[name], value, (*path, name))
    elif isinstance(new, list) and isinstance(old, list):
        yield from _list_patches(old, new, path)
    else:
        yield Patch(path, new)


def _list_patches(old: list[Any], new: list[Any], path: Keys) -> Iterator[Patch]:
    if len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            if before is not after and before != after:
                yield from patches(before, after, (*path, index))
        return
    start, end = common_ends(old, new)
    yield Patch((*path, start), new[start : len(new) - end], len(old) - start - end)
