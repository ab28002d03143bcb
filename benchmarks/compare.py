"""Runs Cutsheet and protograf in turn on one deck, and prints times, peak memory and file sizes as a table.

    python benchmarks/compare.py [--runs 3] [--no-peer] [CASE]...

protograf is installed from PyPI into an environment of its own under build/. It needs the DejaVu fonts.
Every run is a whole process with an empty cache. Linux only, since memory is read from /proc.
"""

from __future__ import annotations

import argparse
import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PEER = HERE.parent / "build" / "protograf"
CUTSHEET = str(Path(sys.executable).with_name("cutsheet"))
BUILD = [CUTSHEET, "build", "game.yaml", "--paper", "a4"]
EXPORT = [CUTSHEET, "export", "game.yaml", "--to", "png", "--bleed", "0.125in"]
MIB = 2**20


@dataclass(frozen=True)
class Case:
    cards: int
    command: list[str]
    ours: str  # the files whose size is reported
    peers: str = ""  # empty where the peer is not run
    photos: bool = False


CASES = {
    "pdf-54": Case(54, BUILD, "build/*/*-a4.pdf", "deck.pdf"),
    "pdf-540": Case(540, BUILD, "build/*/*-a4.pdf", "deck.pdf"),
    "pdf-5400": Case(5400, BUILD, "build/*/*-a4.pdf"),
    "png-54": Case(54, EXPORT, "build/*/png/**/*.png"),
    "png-540": Case(540, EXPORT, "build/*/png/**/*.png", "**/*.png"),
    "photos-54": Case(54, BUILD, "build/*/*-a4.pdf", photos=True),
}


@dataclass(frozen=True)
class Result:
    seconds: float
    memory: int  # bytes
    size: int = 0

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s | {self.memory / MIB:.0f} MiB | {self.size / 1e6:.2f} MB"


def resident(pid: int) -> int:
    """The memory of a process and all its descendants."""
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = [c for task in Path(f"/proc/{pid}/task").iterdir() for c in (task / "children").read_text().split()]
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") + sum(resident(int(child)) for child in children)


def measure(command: list[str], deck: Path, output: str, **environment: str) -> Result:
    with tempfile.TemporaryDirectory() as scratch, (Path(scratch) / "log").open("w") as log:
        folder = shutil.copytree(deck, Path(scratch) / "deck")
        environment = {**os.environ, "CUTSHEET_CACHE_DIR": f"{scratch}/cache", **environment}
        start, peak = time.perf_counter(), 0
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            peak = max(peak, resident(process.pid))
            time.sleep(0.01)
        seconds = time.perf_counter() - start
        size = sum(file.stat().st_size for file in folder.glob(output))
        if ended[1] or not size:
            sys.exit(f"failed: {' '.join(command)}\n{Path(log.name).read_text()}")
        return Result(seconds, max(peak, ended[2].ru_maxrss * 1024), size)


def median(results: list[Result]) -> Result:
    return Result(statistics.median(r.seconds for r in results), max(r.memory for r in results), results[0].size)


def peer_python() -> str:
    python = PEER / "bin" / "python"
    if not (PEER / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", PEER], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "protograf==0.5.2"], check=True)
        (PEER / "ready").touch()
    return str(python)


def run_case(name: str, runs: int, with_peer: bool) -> str:
    case = CASES[name]
    with tempfile.TemporaryDirectory() as scratch:
        deck, ours, peers = Path(scratch), [], []
        subprocess.run([sys.executable, HERE / "deck" / "make_deck.py", str(case.cards), deck], check=True)
        if case.photos:
            subprocess.run([sys.executable, HERE / "deck" / "add_photos.py", deck], check=True)
        for _ in range(runs):
            ours.append(measure(case.command, deck, case.ours))
            if with_peer and case.peers:
                peers.append(measure([peer_python(), "protograf_deck.py"], deck, case.peers, MODE=name[:3]))
    peer = f"{median(peers)} | {median(peers).seconds / median(ours).seconds:.1f}x" if peers else "| | |"
    return f"| {name} | {median(ours)} | {peer} |"


def start_up(runs: int = 21) -> str:
    commands, times = ([CUTSHEET, "--help"], [sys.executable, "-c", "import click"]), ([], [])
    for _ in range(runs):
        for command, seconds in zip(commands, times, strict=True):
            start = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            seconds.append(time.perf_counter() - start)
    ours, floor = map(statistics.median, times)
    return f"--help: {ours * 1000:.0f} ms, {ours / floor:.1f}x the {floor * 1000:.0f} ms of importing click"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--no-peer", action="store_true")
    arguments = parser.parse_args()
    compileall.compile_dir(HERE.parent / "src", quiet=1)  # as pip does for an installed package, such as the peer
    print("| Case | Cutsheet | Memory | Files | protograf | Memory | Files | Ratio |\n" + "|---" * 8 + "|")
    for name in arguments.cases or CASES:
        print(run_case(name, arguments.runs, not arguments.no_peer), flush=True)
    print(f"\n{start_up()}")


if __name__ == "__main__":
    main()
