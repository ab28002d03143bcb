"""One seeded run: two tabs, a wire that is slow and fails, and another program."""

import itertools
from collections import Counter
from random import Random
from typing import NamedTuple

from model import gestures, layer_gestures, outside, table_gestures
from model.files import node_tag, read, row_tag, snapshot
from model.journal import Command, OutsideSave, Request, Typing
from model.oracle import Oracle
from model.tab import FAULTS, Tab

PAUSES_MS = (0, 0, 50, 300, 800)
PATIENCE = 300  # rounds of waiting
UNREAD = ("Cannot be read", "Waiting for an answer")  # the second is to a question about how a file is to be read
OUTSIDE_SAVES = (outside.change_rows, outside.change_nodes)
ON_A_FACE = {
    table_gestures.type_in_cell: 12,
    table_gestures.add_row: 3,
    table_gestures.change_rows: 5,
    table_gestures.clear_cell: 1,
    table_gestures.paste_cells: 3,
    table_gestures.sort_or_filter: 4,
    layer_gestures.layer_key: 10,
    layer_gestures.nudge: 4,
    layer_gestures.drag: 5,
    layer_gestures.type_in_place: 6,
    layer_gestures.add_text: 1,
    layer_gestures.type_in_inspector: 6,
    layer_gestures.toggle: 4,
    layer_gestures.rename_layer: 2,
    gestures.switch: 7,
    gestures.type_in_rulebook: 2,
    gestures.undo: 6,
    Tab.reload: 1,
}
IN_A_RULEBOOK = {gestures.type_in_rulebook: 10, gestures.switch: 12, gestures.undo: 2, Tab.reload: 1}


class Near(NamedTuple):
    """Tags of things that the user is at."""

    rows: list[str]
    nodes: list[str]


class Run:
    """The seed settles the gestures, the faults, the time that passes, and when news of the files reaches a page."""

    def __init__(self, seed, client, folder, pages):
        self.random, self.client, self.folder = Random(seed), client, folder
        self.start, self.journal, self._numbers = snapshot(folder), [], itertools.count(1000)
        self.texts = [node.tag for node in read(self.start).nodes.values() if node.tag and "text" in node.keys]
        self.speed = self.random.choice([0.3, 0.45, 0.7])
        self.outside_share = self.random.choice([0, 0.1, 0.2, 0.3])
        self.tabs = [Tab(self, number, page) for number, page in enumerate(pages)]

    def token(self):
        return f"zq{next(self._numbers)}x"

    def fresh(self):
        """For a text that is not typed."""
        return f"w{next(self._numbers)}"

    def record(self, entry):
        self.journal.append(entry)

    def pass_time(self, may_ask=True):
        pause = self.random.choice(PAUSES_MS)
        for tab in self.tabs:
            tab.wire.settle(pause)
        for tab in self.tabs * 3:
            if self.random.random() < self.speed:
                tab.advance(self.random.choice(FAULTS) if self.random.random() < 0.2 else "", may_ask)
            if self.random.random() < 0.5:
                tab.wire.bring_news()
            if self.random.random() < 0.4:
                tab.wire.let_look()

    def play(self, count):
        tab = self.tabs[0]
        for _ in range(count):
            if self.random.random() < 0.15:
                tab = self.random.choice(self.tabs)
            screen = tab.look()
            if self.random.random() < self.outside_share:
                self._save_outside(screen)
            if tab.asked:
                gestures.answer(tab)
            if screen["unsaved"] and self.random.random() < 0.4:
                gestures.mend(tab)
            weights = ON_A_FACE if screen["document"] is None else IN_A_RULEBOOK
            self.random.choices(list(weights), list(weights.values()))[0](tab)
            self.pass_time()

    def _save_outside(self, screen):
        meant = [entry.meant or {} for entry in self.journal if isinstance(entry, Command | Typing)][-2:]
        rows = [tag for each in meant for tag in each.get("rows", [])] + screen["highlighted"]
        nodes = [tag for each in meant for tag in each.get("nodes", [])] + gestures.tags(screen["selected"])
        near = Near(rows or screen["rows"], nodes or gestures.tags(screen["layers"]))
        save = self.random.choice(OUTSIDE_SAVES) if screen["document"] is None else outside.change_rulebook
        for name, text in save(snapshot(self.folder), near, self.random, self.fresh()).items():
            (draft := self.folder / "outside.tmp").write_bytes(text.encode())
            draft.replace(self.folder / name)
            self.client.server.games.notice({self.folder / name})
            self.record(OutsideSave(f"{save.__name__} of {name} near {near}", snapshot(self.folder)))

    def _until(self, is_so, what):
        """Meanwhile all saves go through, and all questions are answered."""
        for _ in range(PATIENCE):
            if is_so():
                return
            for tab in self.tabs:
                tab.wire.settle(200)
                if tab.asked:
                    gestures.answer(tab, "first")
                tab.wire.bring_news()
                tab.wire.let_look()
                tab.advance()
                tab.advance()
        raise AssertionError(f"gave up waiting for {what}: {[tab.look() for tab in self.tabs]}")

    def _come_to_rest(self, tab):
        def is_at_rest():
            if not tab.asked:
                tab.page.evaluate("document.activeElement.blur()")
            is_still = tab.look()["status"] in ("Saved", "Not saved", *UNREAD)
            return is_still and not (tab.wire.waiting("edit") or tab.asked)

        self._until(is_at_rest, "the saves to end")

    def finish(self):
        """What is unsaved is tried once more, and then discarded, which the user can do only to what the page shows."""
        for tab in self.tabs:
            self._come_to_rest(tab)
            tried = Counter()
            while unsaved := tab.look()["unsaved"]:
                assert tried[unsaved[0]] < 20, f"this can be neither saved nor discarded: {unsaved[0]}"
                gestures.mend(tab, "last" if unsaved[0] in tried else "first")
                tried[unsaved[0]] += 1
                self._come_to_rest(tab)
        self._expect_files_shown()
        self._undo_all()
        self._expect_files_shown()
        if not any(isinstance(entry, OutsideSave) for entry in self.journal):
            assert snapshot(self.folder) == self.start, "undo has not restored the bytes"

    def _undo_all(self):
        """It goes on in the other tab after each question, which spares most of them."""
        tab = self.tabs[0]
        while True:
            start = len(self.journal)
            gestures.command(tab, tab.press("body", "Control+z"), "undo", "Undo")
            self._come_to_rest(tab)
            sent = [entry for entry in self.journal[start:] if isinstance(entry, Request)]
            assert sent, f"Ctrl+Z did nothing: {tab.look()}"
            last = sent[-1]
            if last.status != 200:
                return
            if last.answers:
                self._come_to_rest(tab := self.tabs[1 - tab.number])

    def _expect_files_shown(self):
        files = snapshot(self.folder)
        for tab in self.tabs:
            self._until(lambda tab=tab: _shows(tab.look(), files), f"tab {tab.number} to show the files")

    def judge(self):
        Oracle(self.start).judge(self.journal)


def _shows(screen, files):
    contents = read(files)
    if screen["status"] != "Saved":
        return screen["status"] in UNREAD
    if screen["title"] != contents.settings["game.yaml", "title"]:
        return False
    if screen["document"] is not None:
        return screen["document"] == files["rulebook.md"].decode()
    listed = [node_tag(name) for name in reversed(screen["topLayers"])]
    if any(listed) and not any(list(node.siblings) == listed for node in contents.nodes.values()):
        return False
    rows = {_prose(row) for table in contents.tables.values() for row in table}
    return all(_prose(cells) in rows for cells in screen["cells"] if row_tag(cells))


def _prose(row):
    """As a cell shows it."""
    texts = (str(row.get(column, "")) for column in ("ref", "name", "text", "flavor", "line", "fact"))
    return tuple(text[:200].replace("\n", " ↵ ").strip()[:150] for text in texts)
