"""Times one changed cell of a 540-card deck until its new picture is on screen, in the editor and in the preview of
release 0.1.0.

Run `python benchmarks/editor.py` in a git checkout. It needs the `test` extra, and `chromium` on PATH.
"""

from __future__ import annotations

import argparse
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from compare import RELEASE, unpack_release
from playwright.sync_api import Page, sync_playwright
from preview import FLAGS, ROOT, serving

PICTURES = {"preview": "#pieces img", "edit": "#picture"}  # of the first card
IS_NEW = """([selector, before]) => {
    const image = document.querySelector(selector), key = image.dataset.picture;
    return key !== before && image.complete && image.currentSrc.includes(key);
}"""


def settle(page: Page) -> None:
    """Until the whole deck is checked, so that each change finds the server idle."""
    page.wait_for_timeout(1500)
    page.wait_for_selector("body:not(.updating) #status.live")
    page.wait_for_timeout(500)


def timed(page: Page, command: str, change: Callable[[], object]) -> float:
    settle(page)
    before, start = page.locator(PICTURES[command]).first.get_attribute("data-picture"), time.perf_counter()
    change()
    page.wait_for_function(IS_NEW, arg=[PICTURES[command], before], polling=5)
    return time.perf_counter() - start


def saved(page: Page, command: str, rows: Path, word: str) -> float:
    text = re.sub(r"Route \S+", f"Route {word}", rows.read_text("utf-8"), count=1)
    return timed(page, command, lambda: rows.write_text(text, "utf-8"))


def typed(page: Page, word: str) -> float:
    page.dblclick("#cell-0-1")
    page.fill("#cell-editor", re.sub(r"Route \S+", f"Route {word}", page.input_value("#cell-editor")))
    return timed(page, "edit", lambda: page.keyboard.press("Enter"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--changes", type=int, default=9, help="for each row of the table (default: 9)")
    changes = range(parser.parse_args().changes)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        deck = Path(scratch, "deck")
        unpack_release()
        subprocess.run([sys.executable, ROOT / "benchmarks/deck/make_deck.py", "540", deck], check=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        times = {}
        for name, source, command in [
            ("0.1.0 preview", RELEASE, "preview"),
            ("Preview", ROOT, "preview"),
            ("Editor", ROOT, "edit"),
        ]:
            with (
                serving(deck, command, source) as url,
                browser.new_page(viewport={"width": 1360, "height": 860}) as page,
            ):
                page.set_default_timeout(120_000)
                page.goto(url)
                times[f"{name}, file saved"] = [
                    saved(page, command, deck / "cards.csv", f"{name[0]}{n}") for n in changes
                ]
                if command == "edit":
                    times[f"{name}, cell typed"] = [typed(page, f"T{n}") for n in changes]
    released = statistics.median(next(iter(times.values())))
    print("| Change | Median | Fastest | Slowest | Times as soon |\n|---|---|---|---|---|")
    for name, seconds in times.items():
        figures = " | ".join(f"{pick(seconds):.3f} s" for pick in (statistics.median, min, max))
        print(f"| {name} | {figures} | {released / statistics.median(seconds):.1f} |")


if __name__ == "__main__":
    main()
