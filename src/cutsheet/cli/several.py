"""Runs a job that writes files for each of several games, on as many cores as there are."""

from __future__ import annotations

import signal
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

from cutsheet.cli import common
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
    from cutsheet.core.workers import ProcessPool, usable_cores

    chosen = common.distinct_games(games)
    cores = usable_cores()

    def work(game: str | Path) -> None:
        with common.progress(label) as progress:
            warnings, summary = elsewhere.pop(game).result() if game in elsewhere else job.run(game, progress)
        common.show_problems(warnings)
        click.echo(summary)

    with ProcessPool(cores - 1, grace=_GRACE) as pool:
        own_share = chosen[::cores]
        elsewhere = {game: pool.submit(partial(_in_worker, job, game)) for game in chosen if game not in own_share}
        common.for_each_game(chosen, work, asking=job.load)


def _in_worker(job: Job, game: str | Path) -> _Outcome:
    """Ctrl-C stops the job as it would in the command's own process."""
    common.collect_seldom()
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return job.run(game)
    finally:
        signal.signal(signal.SIGINT, before)
