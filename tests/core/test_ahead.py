import os
import time
from functools import partial

import pytest

from cutsheet.core import ahead
from cutsheet.core.diagnostics import GameError
from cutsheet.core.units import parse_mm


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(ahead, "usable_cores", lambda: 2)


def begun(work):
    result = ahead.ahead(work, 1.0)
    deadline = time.monotonic() + 120
    while ahead._waiting and time.monotonic() < deadline:
        time.sleep(0.01)
    return result


def test_work_is_done_in_another_process():
    assert begun(os.getpid)() != os.getpid()


def test_what_the_worker_cannot_do_is_done_here():
    assert begun(lambda: os.getpid())() == os.getpid()  # a lambda cannot be pickled
    with pytest.raises(GameError, match="not a length"):
        begun(partial(parse_mm, "wide"))()
    assert begun(partial(parse_mm, "1in"))() == 25.4


def test_with_one_core_nothing_is_started(monkeypatch):
    monkeypatch.setattr(ahead, "usable_cores", lambda: 1)
    assert ahead.ahead(os.getpid, 9.0)() == os.getpid()
