"""Times a whole process, in a fresh copy of a folder and with an empty cache. It reads memory from Linux's /proc."""

from __future__ import annotations

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Result:
    seconds: float
    cpu: float  # of the process and the workers that it waited for
    memory: int  # bytes
    size: int

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu:.2f} s CPU), {self.memory / 2**20:.0f} MiB, {self.size / 1e6:.2f} MB"


def measure(
    command: Sequence[str],
    source: Path,
    output: str,
    environment: Mapping[str, str],
    edit: Callable[[Path], None] | None = None,
) -> Result:
    """`output` matches the files whose size is reported. With `edit`, the command is run, the folder is edited, and
    the second run is the one that is timed."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, log = shutil.copytree(source, Path(scratch, "deck")), Path(scratch, "log")
        environment = {**os.environ, "CUTSHEET_CACHE_DIR": f"{scratch}/cache", **environment}
        if edit:
            subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=True)
            edit(folder)
        with log.open("w") as messages:
            start, peak = time.perf_counter(), 0
            process = subprocess.Popen(command, cwd=folder, env=environment, stdout=messages, stderr=messages)
            while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
                peak = max(peak, _resident(process.pid))
                time.sleep(0.01)
            seconds = time.perf_counter() - start
        _, status, usage = ended
        size = sum(file.stat().st_size for file in folder.glob(output))
        if status or not size:
            sys.exit(f"failed: {' '.join(command)}\n{log.read_text()}")
        return Result(seconds, usage.ru_utime + usage.ru_stime, max(peak, usage.ru_maxrss * 1024), size)


def median(results: Sequence[Result]) -> Result:
    seconds, cpu = statistics.median(r.seconds for r in results), statistics.median(r.cpu for r in results)
    return Result(seconds, cpu, max(r.memory for r in results), results[0].size)


def _resident(pid: int) -> int:
    """The memory of a process and all its descendants."""
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = [c for task in Path(f"/proc/{pid}/task").iterdir() for c in (task / "children").read_text().split()]
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") + sum(_resident(int(child)) for child in children)
