"""Times the preview from a save to the new picture on screen, in Chromium, on a copy of the bundled games.

Run `python benchmarks/preview.py`. It needs the `test` extra, and `chromium` on PATH.
"""

from __future__ import annotations

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class Edit(NamedTuple):
    """`new` replaces the first match of `old`. Its `{n}` differs at each save, so that no picture is seen twice."""

    game: str
    what: str
    component: str  # which is on screen
    file: str
    old: str
    new: str


SHIP, PLANET = "all-systems-down", "perilous-planet"
DOT = '<circle cx="{n}" cy="20" r="3" fill="red"/></svg>'
LABEL = "\n- {{text: Draft {n}, at: center}}\n"
EDITS = [
    Edit(SHIP, "a rule", "challenges", f"components/{SHIP}/game.yaml", r"caution: 45", "caution: 3{n}"),
    Edit(SHIP, "a spreadsheet cell", "challenges", f"components/{SHIP}/challenges.csv", r'"We', '"{n}'),
    Edit(SHIP, "a template", "circuits", f"templates/{SHIP}/circuit.yaml", r"\Z", LABEL),
    Edit(SHIP, "a picture", "circuits", f"art/{SHIP}/circuit-board.svg", r"</svg>\s*\Z", DOT),
    Edit(PLANET, "a rule", "status-cards", f"components/{PLANET}/game.yaml", r"plant: 4", "plant: 1{n}"),
    Edit(PLANET, "a template", "timeline", f"templates/{PLANET}/timeline.yaml", r"\Z", LABEL),
    Edit(PLANET, "a picture", "eclipse-bar", f"art/{PLANET}/cup.svg", r"</svg>\s*\Z", DOT),
]

ON_SCREEN = """[...document.querySelectorAll("#pieces img[src]")].filter((image) => {
    const box = image.getBoundingClientRect();
    return box.bottom > 0 && box.top < innerHeight;
})"""
KEYS = f"() => {ON_SCREEN}.map((image) => image.dataset.picture).join()"
REDRAWN = f"""(before) => ({KEYS})() !== before
    && {ON_SCREEN}.every((image) => image.complete && image.currentSrc.includes(image.dataset.picture))"""


@contextmanager
def serving(folder: Path, command: str = "preview") -> Iterator[str]:
    arguments = [sys.executable, "-m", "cutsheet", command, "--no-open", "--port", "0"]
    own = {f"CUTSHEET_{kind}_DIR": str(folder / ".own" / kind) for kind in ("CACHE", "CONFIG", "DATA")}
    environment = os.environ | own | {"PYTHONPATH": str(ROOT / "src")}
    with subprocess.Popen(arguments, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.findall(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


def settle(page: Page) -> None:
    page.wait_for_timeout(700)
    page.wait_for_selector("#status.live")
    page.wait_for_function("() => [...document.images].every((image) => image.complete)")


def measure(page: Page, url: str, folder: Path, edit: Edit, saves: int) -> tuple[list[float], list[float]]:
    """Seconds until every picture on screen is new, and until the whole game is laid out and checked."""
    path = folder / edit.file
    original = path.read_text(encoding="utf-8")
    if not re.search(edit.old, original):
        sys.exit(f"{edit.file} no longer holds {edit.old}")
    page.goto(f"{url}?game={edit.game}")
    page.click(f'#component-list [data-key="{edit.component}"] button')
    shown, whole = [], []
    for n in range(saves):
        settle(page)
        before, start = page.evaluate(KEYS), time.perf_counter()
        path.write_text(re.sub(edit.old, edit.new.format(n=n), original, count=1), encoding="utf-8")
        page.wait_for_function(REDRAWN, arg=before, polling=20)
        shown.append(time.perf_counter() - start)
        page.wait_for_function("() => document.querySelector('#status.live')", polling=20)
        whole.append(time.perf_counter() - start)
    path.write_text(original, encoding="utf-8")
    return shown, whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--saves", type=int, default=5, choices=range(1, 11), help="for each edit (default: 5)")
    saves = parser.parse_args().saves
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        for name in ("components", "templates", "art"):
            shutil.copytree(ROOT / name, Path(scratch, name))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(viewport={"width": 1360, "height": 860})
        print("| Game | Saved | On screen, median | Slowest | Whole game, median |\n|---|---|---|---|---|")
        with serving(Path(scratch)) as url:
            for edit in EDITS:
                shown, whole = measure(page, url, Path(scratch), edit, saves)
                figures = (statistics.median(shown), max(shown), statistics.median(whole))
                print(f"| {edit.game} | {edit.what} | {' | '.join(f'{s:.2f} s' for s in figures)} |", flush=True)


if __name__ == "__main__":
    main()
