"""Times each kind of edit on a deck of 54 cards and on one of 5,400, and prints tables for docs/performance.md.

Run `python benchmarks/editor.py`. It needs the `test` extra, and `chromium` on PATH unless it has `--no-browser`.
"""

from __future__ import annotations

import argparse
import http.client
import itertools
import json
import secrets
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlsplit

import yaml
from playwright.sync_api import Page, sync_playwright
from preview import FLAGS, ROOT, serving

from cutsheet.editor.guards import KEY_HEADER

SIZES = 54, 5400


class Timed(NamedTuple):
    seconds: float
    size: int  # of the reply, in bytes


def make_deck(cards: int, folder: Path) -> None:
    """The bench deck with a rule on its fronts, and with its back in a file of its own."""
    subprocess.run([sys.executable, ROOT / "benchmarks/deck/make_deck.py", str(cards), folder], check=True)
    game = (folder / "game.yaml").read_text("utf-8")
    (folder / "back.yaml").write_text(yaml.dump(yaml.safe_load(game)["components"]["cards"]["back"]), "utf-8")
    game = game[: game.index("    back:")] + "      - {text: $rules.hand, at: bottom}\n    back: back.yaml\n"
    (folder / "game.yaml").write_text(game.replace("components:", "rules: {hand: 5}\ncomponents:"), "utf-8")


class Tab:
    """Asks the server what its page would, and like the page gets only what has changed."""

    def __init__(self, link: str) -> None:
        self._address, self._numbers = urlsplit(link), itertools.count(1)
        self._connection = self._connect()
        self._have = ""
        self.layers = {}
        for side in ("back", "front"):
            update = self._call("design", {"tab": "bench", "place": {"side": side}})[0]
            self._have, shown = update["token"], update["view"]["shown"]
            self.layers[side] = shown["face"]["layers"][-1]["id"]
        self.rows = [row["id"] for row in shown["table"]["rows"]]
        self.added: list[str] = []
        self._place = shown["place"]

    def go(self, **place: str) -> Timed:
        self._place = {**self._place, **place}
        update, timed = self._call("design", self._look())
        self._have = update["token"]
        return timed

    def edit(self, name: str, **details: Any) -> Timed:
        sent = {"number": next(self._numbers), "place": self._place, "look": self._look()}
        receipt, timed = self._call("edit", sent | {"edit": {"edit": name, **details}})
        self._have = receipt["design"]["token"]
        return timed

    def set_cell(self, row: int, column: str, text: str) -> Timed:
        return self.edit("SetCells", cells=[{"row": self.rows[row], "column": column, "text": text}])

    def lay_out_all(self) -> None:
        connection = self._connect()
        self._call("whole", {"pieces": False}, connection)
        connection.close()

    def _look(self) -> dict[str, Any]:
        return {"tab": "bench", "place": self._place, "have": self._have}

    def _connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection(self._address.netloc, timeout=300)

    def _call(self, name: str, message: object, own: http.client.HTTPConnection | None = None) -> tuple[Any, Timed]:
        headers = {"Origin": f"http://{self._address.netloc}", KEY_HEADER: parse_qs(self._address.query)["key"][0]}
        connection, start = own or self._connection, time.perf_counter()
        connection.request("POST", f"/api/{name}", json.dumps(message).encode(), headers)
        response = connection.getresponse()
        body = response.read()
        timed = Timed(time.perf_counter() - start, len(body))
        if response.status != 200:
            sys.exit(f"{name} was refused: {body.decode()}")
        return json.loads(body), timed


def type_cell(tab: Tab, turn: int) -> Timed:
    return tab.set_cell(0, "title", f"Title {secrets.token_hex(3)}")


def drag(tab: Tab, side: str) -> Timed:
    tab.go(side=side)
    timed = tab.edit("MoveNodes", layers=[tab.layers[side]], by=[0.1, -0.1], reach="shared")
    tab.go(side="front")
    return timed


def add_row(tab: Tab, turn: int) -> Timed:
    tab.added.append(secrets.token_hex(6))
    return tab.edit("DuplicateRows", rows=[tab.rows[1]], new=tab.added[-1:])


def undo(tab: Tab, turn: int) -> Timed:
    type_cell(tab, turn)
    return tab.edit("Undo")


def go_to_row(tab: Tab, turn: int) -> Timed:
    timed = tab.go(row=tab.rows[-1 - turn])
    tab.go(row=tab.rows[0])
    return timed


def beside_a_mistake(tab: Tab, turn: int) -> Timed:
    tab.set_cell(20, "effect", "${rules.none}")
    timed = type_cell(tab, turn)
    tab.set_cell(20, "effect", "Mended.")
    return timed


def during_layout(tab: Tab, turn: int) -> Timed:
    """Each turn comes later in the work on the whole game. At 54 cards that is over by then, so nothing delays it."""
    tab.set_cell(0, "title", f"Before {turn}")
    (whole := threading.Thread(target=tab.lay_out_all)).start()
    time.sleep(0.15 + 0.25 * turn)
    timed = type_cell(tab, turn)
    whole.join()
    return timed


EDITS: dict[str, Callable[[Tab, int], Timed]] = {
    "A cell is typed": type_cell,
    "The same, while the whole game is laid out": during_layout,
    "The same, while another row has a mistake": beside_a_mistake,
    "A row is added near the top": add_row,
    "A row is removed there": lambda tab, turn: tab.edit("RemoveRows", rows=[tab.added.pop()]),
    "A typed cell is undone": undo,
    "Another row is shown": go_to_row,
    "A rule is changed": lambda tab, turn: tab.edit("SetValue", path=["rules", "hand"], value=str(turn + 6)),
    "A node's size is set": lambda tab, turn: tab.edit(
        "SetKeys", layers=[tab.layers["front"]], values={"size": f"{6 + turn / 10}pt"}, reach="shared"
    ),
    "A node in `game.yaml` is dragged": lambda tab, turn: drag(tab, "front"),
    "A node in a template's file is dragged": lambda tab, turn: drag(tab, "back"),
}

# The page notes the times itself, so that driving the browser is no part of them.
WATCH = """() => {
    window.taken = new Promise((done) => {
        const once = { capture: true, once: true };
        const wait = ({ timeStamp }) =>
            document.addEventListener("load", () => done(performance.now() - timeStamp), once);
        addEventListener("keydown", wait, once);
    });
}"""


def typed_in_page(page: Page, turn: int) -> float:
    """The only thing that the page then loads is the card's new picture."""
    page.wait_for_function("() => document.querySelector('#picture')?.complete")
    page.locator("#grid [data-row] [data-column=title]").first.click()
    page.keyboard.type(f"Typed {turn}")
    page.evaluate(WATCH)
    page.keyboard.press("Tab")  # Enter would go on to the next card
    return page.evaluate("window.taken") / 1000


@contextmanager
def editors() -> Iterator[list[str]]:
    """The link of an editor for each of `SIZES`."""
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as servers:
        for cards in SIZES:
            make_deck(cards, Path(scratch, str(cards)))
        yield [servers.enter_context(serving(Path(scratch, str(cards)), "edit")) for cards in SIZES]


def print_row(name: str, small: list[float], large: list[float], sent: str = "") -> None:
    few, many = statistics.median(small), statistics.median(large)
    times = f"{few * 1000:.0f} ms | {many * 1000:.0f} ms | {many / few:.1f} | {max(large) * 1000:.0f} ms"
    print(f"| {name} | {times} | {sent} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=9, choices=range(1, 21), help="of each kind (default: 9)")
    parser.add_argument("--no-browser", action="store_true", help="time only the server")
    options = parser.parse_args()
    turns = range(options.edits)
    with editors() as links:
        tabs = [Tab(link) for link in links]
        for tab in tabs:
            type_cell(tab, 0)
            tab.lay_out_all()
        print("| Edit | 54 rows | 5,400 rows | Ratio | Slowest at 5,400 | Sent at 5,400 |\n|---|---|---|---|---|---|")
        for name, edit in EDITS.items():
            small, large = zip(*([edit(tab, turn) for tab in tabs] for turn in turns), strict=True)
            sent = statistics.median(each.size for each in large)
            print_row(name, [each.seconds for each in small], [each.seconds for each in large], f"{sent / 1000:.1f} kB")
        if not options.no_browser:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
                times = []
                for link in links:
                    page = browser.new_page(viewport={"width": 1360, "height": 860})
                    page.goto(link)
                    times.append([typed_in_page(page, turn) for turn in turns])
                    page.close()
                print_row("A cell is typed in Chromium, from Tab to the new picture", *times)


if __name__ == "__main__":
    main()
