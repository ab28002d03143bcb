"""Runs this Cutsheet and release 0.2.0 in turn on the same work, and prints times, peak memory and file sizes.

    python benchmarks/compare.py [--runs 3] [--peer] [--no-release] [CASE]...

The release is unpacked from git under build/, and runs on the same Python and libraries. With --peer, protograf runs
too. It is installed from PyPI under build/, and needs the DejaVu fonts.
"""

from __future__ import annotations

import argparse
import compileall
import csv
import io
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from timing import Result, measure, median

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
RELEASE_COMMIT, RELEASE = "9f24ea9", ROOT / "build" / "release-0.2.0"
PEER = ROOT / "build" / "protograf"
CUTSHEET = [sys.executable, "-m", "cutsheet"]
SHEETS = "build/*/*-a4.pdf"

Step = Callable[[Path], None]


@dataclass(frozen=True)
class Case:
    command: str
    make: Step = lambda folder: None  # fills the folder that the command runs in
    output: str = SHEETS
    edit: Step | None = None  # makes it a second build, after this edit
    peers: str = ""  # the peer's output, where it is run


def deck(cards: int, pictures: str = "") -> Step:
    def make(folder: Path) -> None:
        subprocess.run([sys.executable, HERE / "deck" / "make_deck.py", str(cards), folder], check=True)
        if pictures:
            subprocess.run([sys.executable, HERE / "deck" / "add_pictures.py", folder, *pictures.split()], check=True)

    return make


def new(*options: str, source: Path = ROOT) -> Step:
    def make(folder: Path) -> None:
        environment = os.environ | {"PYTHONPATH": str(source / "src")}
        subprocess.run([*CUTSHEET, "new", folder, *options], env=environment, capture_output=True, check=True)

    return make


def rich_deck(folder: Path) -> None:
    """540 different cards in the full-art starter."""
    new("--style", "full-art")(folder)
    (path,) = folder.glob("components/*/cards.csv")
    with path.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        for number in range(540):
            row = rows[number % len(rows)]
            own = {"name": f"{row['name']} {number}", "text": f"{row['text']} Gain {number}.", "power": number % 9}
            writer.writerow(row | own | {"count": 1})


def replacing(name: str, old: str, new: str) -> Step:
    def edit(folder: Path) -> None:
        (path,) = folder.glob(f"components/*/{name}")
        text = path.read_text("utf-8")
        assert old in text, f"{name} no longer has {old!r}"
        path.write_text(text.replace(old, new, 1), "utf-8")

    return edit


BUILD, EXPORT = "build game.yaml --paper a4", "export game.yaml --to"
CASES = {
    "pdf-54": Case(BUILD, deck(54), peers="deck.pdf"),
    "pdf-540": Case(BUILD, deck(540), peers="deck.pdf"),
    "pdf-5400": Case(BUILD, deck(5400)),
    "rich-540": Case("build --paper a4", rich_deck),
    "both-games": Case("build --paper a4"),
    "low-ink": Case("build perilous-planet --paper a4 --ink low"),
    "png-540": Case(f"{EXPORT} png --bleed 0.125in", deck(540), "build/*/png/**/*.png", peers="**/*.png"),
    "pdfx-540": Case(f"{EXPORT} drivethrucards", deck(540), "build/*/drivethrucards/upload/*.pdf"),
    "pdfx-pictures": Case(
        f"{EXPORT} drivethrucards", deck(108, "108 750 500 png"), "build/*/drivethrucards/upload/*.pdf"
    ),
    "photos-54": Case(BUILD, deck(54, "54 4000 3000 jpg")),
    "pictures-5000": Case(BUILD, deck(5000, "500 750 500 png")),
    "again-planet": Case(
        "build --paper a4",
        new("--from", "perilous-planet", source=RELEASE),
        edit=replacing("counters.yaml", "ground: gold", "ground: sand"),
    ),
    "again-systems": Case(
        "build --paper a4",
        new("--from", "all-systems-down", source=RELEASE),
        edit=replacing("challenges.csv", " the ", " our "),
    ),
}


def unpack_release() -> None:
    if not RELEASE.exists():
        archive = subprocess.run(["git", "archive", RELEASE_COMMIT], cwd=ROOT, capture_output=True, check=True).stdout
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(RELEASE, filter="data")


def peer_python() -> str:
    python = PEER / "bin" / "python"
    if not (PEER / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", PEER], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "protograf==0.5.2"], check=True)
        (PEER / "ready").touch()
    return str(python)


def run_case(name: str, arguments: argparse.Namespace) -> str:
    case = CASES[name]
    sources = {"now": ROOT} | ({} if arguments.no_release else {"release": RELEASE})
    results: dict[str, list[Result]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "deck")
        folder.mkdir()
        case.make(folder)
        for _ in range(arguments.runs):
            for who, source in sources.items():
                environment = {"PYTHONPATH": str(source / "src")}
                result = measure([*CUTSHEET, *case.command.split()], folder, case.output, environment, case.edit)
                results.setdefault(who, []).append(result)
            if arguments.peer and case.peers:
                result = measure([peer_python(), "protograf_deck.py"], folder, case.peers, {"MODE": name[:3]})
                results.setdefault("protograf", []).append(result)
    now = median(results.pop("now"))
    others = (f"{who} {median(own)}: {median(own).seconds / now.seconds:.2f}x" for who, own in results.items())
    return " | ".join([name, str(now), *others])


def start_up(runs: int = 21) -> str:
    commands, times = ([*CUTSHEET, "--help"], [sys.executable, "-c", "import click"]), ([], [])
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
    parser.add_argument("--peer", action="store_true", help="run protograf too")
    parser.add_argument("--no-release", action="store_true", help="time this Cutsheet alone")
    arguments = parser.parse_args()
    unpack_release()
    for source in (ROOT, RELEASE):
        compileall.compile_dir(source / "src", quiet=1)  # as pip does for an installed package
    for name in arguments.cases or CASES:
        print(run_case(name, arguments), flush=True)
    if not arguments.cases:
        print(start_up())


if __name__ == "__main__":
    main()
