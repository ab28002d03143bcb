"""Runs a job that writes files for each of several games, on as many cores as there are."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from cutsheet.cli import common

if TYPE_CHECKING:
    from concurrent.futures import Future

    from cutsheet.core.diagnostics import Problem

_GRACE = 1.0  # seconds for an interrupted worker to put earlier files back, before it is killed


class Job(NamedTuple):
    """`function` takes a game, `progress` and the `options`, and gives something with `warnings` and a `summary`."""

    function: Callable[..., Any]
    load: common.Loader
    options: dict[str, Any]

    def run(self, game: str | Path, progress: Callable[[int, int], None] | None = None) -> _Outcome:
        done = self.function(self.load(game), progress=progress, **self.options)
        return done.warnings, done.summary


_Outcome = tuple[Sequence["Problem"], str]


def write_games(label: str, job: Job, games: Sequence[str]) -> None:
    """Each game's messages are shown together, in the order of the games. `label` goes before the progress bar."""
    chosen = common.distinct_games(games)

    def work(game: str | Path) -> None:
        with common.progress(label) as progress:
            outcome = elsewhere[game].result() if game in elsewhere else job.run(game, progress)
        if isinstance(outcome, BaseException):
            raise outcome
        common.show_problems(outcome[0])
        click.echo(outcome[1])

    with _started_elsewhere(job, chosen) as elsewhere:
        common.for_each_game(chosen, work)


@contextmanager
def _started_elsewhere(
    job: Job, games: Sequence[str | Path]
) -> Iterator[dict[str | Path, Future[_Outcome | BaseException]]]:
    """The games are dealt out to the cores, and this process keeps the first share."""
    if len(games) < 2:
        yield {}
        return
    from concurrent.futures import ThreadPoolExecutor, wait

    from cutsheet.core.worker import Worker, usable_cores

    shares, workers = min(usable_cores(), len(games)), []
    started: dict[str | Path, Future[_Outcome | BaseException]] = {}
    with ExitStack() as stack:
        for share in range(1, shares):
            workers.append(worker := stack.enter_context(closing(Worker())))
            queue = stack.enter_context(ThreadPoolExecutor(1))
            started |= {game: queue.submit(worker.call, _in_worker, job, game) for game in games[share::shares]}
        try:
            yield started
        finally:
            if wait([future for future in started.values() if not future.cancel()], _GRACE).not_done:
                for worker in workers:
                    worker.stop()


def _in_worker(job: Job, game: str | Path) -> _Outcome | BaseException:
    """What the command reports is handed back for it to raise. Ctrl-C stops the job as it would there."""
    from cutsheet.core.diagnostics import GameError, OptionError

    common.collect_seldom()
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return job.run(game)
    except (OptionError, OSError, KeyboardInterrupt) as failure:
        return failure
    except GameError as failure:
        return GameError(*failure.problems)  # without the game that a failure to load carries
    finally:
        signal.signal(signal.SIGINT, before)
