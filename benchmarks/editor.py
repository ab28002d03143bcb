"""Times one changed cell of a 540-card deck until its new picture is on screen, in the editor and in the preview of
release 0.2.0. They take turns, so that a busy machine slows them alike.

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
from contextlib import ExitStack
from pathlib import Path

from compare import RELEASE, unpack_release
from playwright.sync_api import Page, sync_playwright
from preview import FLAGS, ROOT, serving

SERVERS = {"0.2.0 preview": (RELEASE, "preview"), "Preview": (ROOT, "preview"), "Editor": (ROOT, "edit")}

# The page notes the times itself, so that driving the browser is no part of them.
WATCH = """() => {
    const image = document.querySelector("#picture") ?? document.querySelector("#pieces img");
    const before = image.dataset.picture;
    addEventListener("keydown", () => (window.pressed = Date.now() / 1000), { capture: true, once: true });
    window.shown = new Promise((done) =>
        image.addEventListener("load", () => image.currentSrc.includes(before) || done(Date.now() / 1000)));
}"""


def settle(page: Page) -> None:
    """Until the whole deck is checked, so that each change finds every server idle."""
    page.wait_for_timeout(1200)
    page.wait_for_selector("body:not(.updating) #status.live")
    page.wait_for_timeout(300)


def changed(text: str, word: str) -> str:
    return re.sub(r"Route \S+", f"Route {word}", text, count=1)


def saved(page: Page, rows: Path, word: str) -> float:
    text = changed(rows.read_text("utf-8"), word)
    page.evaluate(WATCH)
    start = time.time()
    rows.write_text(text, "utf-8")
    return page.evaluate("window.shown") - start


def typed(page: Page, word: str) -> float:
    page.dblclick("#cell-0-1")
    page.fill("#cell-editor", changed(page.input_value("#cell-editor"), word))
    page.evaluate(WATCH)
    page.wait_for_timeout(300)
    page.keyboard.press("Enter")
    return page.evaluate("window.shown") - page.evaluate("window.pressed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--changes", type=int, default=9, help="for each row of the table (default: 9)")
    changes, pages, times = parser.parse_args().changes, dict[str, Page](), dict[str, list[float]]()
    unpack_release()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright, ExitStack() as servers:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        for name, (checkout, command) in SERVERS.items():
            deck = Path(scratch, name)
            subprocess.run([sys.executable, ROOT / "benchmarks/deck/make_deck.py", "540", deck], check=True)
            pages[name] = page = browser.new_page(viewport={"width": 1360, "height": 860})
            page.set_default_timeout(120_000)
            page.goto(servers.enter_context(serving(deck, command, checkout)))
            settle(page)
        for number in range(changes):
            for name, page in pages.items():
                seconds = saved(page, Path(scratch, name, "cards.csv"), f"S{number}")
                times.setdefault(f"{name}, file saved", []).append(seconds)
                settle(page)
            times.setdefault("Editor, cell typed", []).append(typed(pages["Editor"], f"T{number}"))
            settle(pages["Editor"])
    released = statistics.median(next(iter(times.values())))
    print("| Change | Median | Fastest | Slowest | Times as soon |\n|---|---|---|---|---|")
    for name, seconds in times.items():
        figures = " | ".join(f"{pick(seconds):.3f} s" for pick in (statistics.median, min, max))
        print(f"| {name} | {figures} | {released / statistics.median(seconds):.1f} |")


if __name__ == "__main__":
    main()
