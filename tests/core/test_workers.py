import itertools
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from support import write_game

from cutsheet import load
from cutsheet.core import workers
from cutsheet.core.diagnostics import GameError, OptionError, Problem
from cutsheet.core.units import parse_mm
from cutsheet.core.workers import ProcessPool, in_advance, in_thread, ordered_map
from cutsheet.pictures.convert import _within_limits

posix = pytest.mark.skipif(sys.platform == "win32", reason="sends signals")


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(workers, "usable_cores", lambda: 2)


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def begun(work):
    result = in_advance(work, 1.0)
    eventually(lambda: not workers._spare._jobs)
    workers._spare.submit(int).result()  # so the one before it has ended
    return result


def test_work_in_advance_is_done_in_another_process():
    assert begun(os.getpid)() != os.getpid()


def test_what_the_worker_cannot_do_is_done_here():
    assert begun(lambda: os.getpid())() == os.getpid()  # a lambda cannot be pickled
    with pytest.raises(GameError, match="not a length"):
        begun(partial(parse_mm, "wide"))()
    assert begun(partial(parse_mm, "1in"))() == 25.4


def test_with_one_core_nothing_is_started(monkeypatch):
    monkeypatch.setattr(workers, "usable_cores", lambda: 1)
    monkeypatch.delattr(ProcessPool, "submit")
    assert in_advance(os.getpid, 9.0)() == os.getpid()
    assert list(ordered_map(abs, [-1, 2], 1)) == [1, 2]


def test_the_work_on_one_picture_shares_a_thread_and_all_pictures_share_two():
    threads = {name: [in_thread(threading.get_ident, (__name__, name)) for _ in range(3)] for name in "abcde"}
    used = [{future.result() for future in futures} for futures in threads.values()]
    assert [len(each) for each in used] == [1] * 5
    assert len(set.union(*used) - {threading.get_ident()}) == 2


def test_a_map_keeps_its_order_and_looks_only_a_little_ahead():
    taken = itertools.count()
    with closing(ordered_map(str, taken, 2)) as results:
        assert list(itertools.islice(results, 50)) == [str(number) for number in range(50)]
    assert next(taken) < 60


def test_failures_arrive_whole_and_the_worker_goes_on(tmp_path):
    game = write_game(tmp_path, "components: {cards: {kind: card, sise: 3, cuont: 2, front: []}}")
    with pytest.raises(GameError) as here:
        load(game)
    with ProcessPool(1) as pool:
        assert pool.submit(partial(load, game)).exception().problems == here.value.problems
        wrong = pool.submit(partial(exec, "raise failure", {"failure": OptionError(Problem("no"))})).exception()
        assert (type(wrong), wrong.problems) == (OptionError, (Problem("no"),))
        assert pool.submit((tmp_path / "gone").read_bytes).exception().filename == str(tmp_path / "gone")
        assert "ZeroDivisionError" in str(pool.submit(partial(divmod, 1, 0)).exception())
        assert pool.submit(partial(print, "no answer", flush=True)).result() is None


@pytest.mark.parametrize("death", [partial(os._exit, 9), partial(exec, "raise MemoryError")])
def test_a_worker_that_dies_gives_a_message_and_no_traceback(death, capfd):
    with ProcessPool(1) as pool:
        for future in [pool.submit(death), pool.submit(int)]:
            with pytest.raises(GameError, match="free some memory"):
                future.result()
    assert capfd.readouterr() == ("", "")


def test_a_worker_that_has_died_leaves_the_remaining_work_to_the_others(tmp_path):
    wait = f"import os, time\nwhile not os.path.exists({str(tmp_path / 'go')!r}): time.sleep(0.01)"
    with ProcessPool(2) as pool:
        _, fatal, *rest = map(pool.submit, [partial(exec, wait), partial(os._exit, 9), int, int, int])
        assert isinstance(fatal.exception(), GameError)
        (tmp_path / "go").touch()
        assert [future.result() for future in rest] == [0, 0, 0]


def test_what_a_library_prints_is_not_taken_for_an_answer():
    with ProcessPool(1) as pool:
        assert pool.submit(partial(os.write, 1, b"Warning")).result(timeout=120) == 7


def test_closing_kills_what_has_begun_and_cancels_the_rest():
    with ProcessPool(1) as pool:
        first, second = (pool.submit(partial(time.sleep, 3600)) for _ in range(2))
        eventually(first.running)
    assert isinstance(first.exception(), GameError) and second.cancelled()


def test_a_pool_whose_process_has_ended_for_lack_of_work_starts_another(monkeypatch):
    monkeypatch.setattr(workers, "_IDLE", 0.01)
    with ProcessPool(1) as pool:
        first = pool.submit(os.getpid).result()
        eventually(lambda: pool.submit(os.getpid).result() != first or time.sleep(0.1))


@pytest.mark.parametrize("entry", ["", ".", None])
def test_a_worker_imports_nothing_from_the_working_folder(tmp_path, monkeypatch, entry):
    (tmp_path / "colorsys.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [str(tmp_path) if entry is None else entry, *sys.path])
    with ProcessPool(1) as pool:
        assert Path(pool.submit(partial(eval, "__import__('colorsys').__file__")).result()).parent != tmp_path


@posix
def test_ctrl_c_ends_a_conversion_whatever_its_caller_is_doing():
    """Windows cannot interrupt the wait for it, and nor can any system on a thread of the editor's."""
    interrupted = partial(_within_limits, partial(signal.raise_signal, signal.SIGINT), 60, 2000)
    with ProcessPool(1) as pool:
        assert isinstance(pool.submit(interrupted).exception(), GameError)


INTERRUPTED = """
import functools, os, signal, sys, time
from cutsheet.core.workers import ProcessPool, in_advance
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    with ProcessPool(2) as pool:
        if sys.argv[1] == "busy":
            pool.submit(int).result()
        in_advance(functools.partial(time.sleep, 3600), 9.0)
        futures = [pool.submit(functools.partial(time.sleep, 3600)) for _ in range(4)]
        time.sleep(0.02)
        os.killpg(0, signal.SIGINT)
        futures[-1].result()
except KeyboardInterrupt:
    print("stopped")
"""


@posix
@pytest.mark.parametrize("moment", ["starting", "busy"])
def test_ctrl_c_leaves_no_traceback_and_no_process(moment):
    command = [sys.executable, "-c", INTERRUPTED, moment]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True) as script:
        assert script.communicate(timeout=120)[0] == b"stopped\n"
    with pytest.raises(ProcessLookupError):
        os.killpg(script.pid, 0)
