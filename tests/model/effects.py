"""What each gesture may do to the files, and what it must do once it is accepted."""

import json
import re
from collections import Counter
from itertools import pairwise
from pathlib import PurePosixPath

from model.files import TOKEN, read, row_tag

LINKS = {"in", "below", "above", "left-of", "right-of", "avoid", "id"}
PLACING = {"x", "y", "at", "width", "height", "inset", "rotate", *LINKS}
READING = {"keep", "skip", "header", "file", "data"}  # which say what is a piece in a CSV file
PIECE_ID = re.compile(rb"(?<=piece:)[^)\s]+")  # it follows its card's name


class Change:
    """One save, as the difference between two versions of the files."""

    def __init__(self, before, after):
        self.before, self.after = read(before), read(after)
        self.made = after.keys() - before.keys()
        self.files = {name for name in before.keys() | after.keys() if before.get(name) != after.get(name)}
        self._rulebooks = [PIECE_ID.sub(b"", side.get("rulebook.md", b"")) for side in (before, after)]
        self._overlook_uses_of_copies()

    def _overlook_uses_of_copies(self):
        """A shared template is changed for one component by copying it, and by making that component use the copy."""
        copies = {PurePosixPath(name).stem for name in self.made}
        for path, node in self.after.nodes.items():
            was = self.before.nodes.get(path)
            if was and "use" in was.keys and PurePosixPath(node.keys.get("use", "")).stem in copies:
                self.after.nodes[path] = node._replace(keys=node.keys | {"use": was.keys["use"]})

    def table(self):
        """The one that has changed, before and after."""
        old, new = self.before.tables, self.after.tables
        changed = [(old.get(path, []), new.get(path, [])) for path in old | new if old.get(path) != new.get(path)]
        assert len(changed) < 2, "several tables have changed"
        return changed[0] if changed else ([], [])

    def cells(self):
        """Those that have changed, as (row, column, text)."""
        old, new = self.table()
        assert len(new) >= len(old), "a row has gone"
        return [
            (row_tag(was), column, now.get(column, ""))
            for was, now in zip(old + [{}] * len(new), new, strict=False)
            for column in was | now
            if was.get(column) != now.get(column)
        ]

    def nodes(self):
        """Those that have gone and those that have come. One that has changed is in both. A copied file adds none."""
        old, new = (
            Counter((path[0], node.tag, json.dumps(node.keys, sort_keys=True)) for path, node in side.nodes.items())
            for side in (self.before, self.after)
        )
        known = {each[1:] for each in old}
        come = [
            each for each in (new - old).elements() if each[0] not in self.made or (each[1] and each[1:] not in known)
        ]
        gone = list((old - new).elements())
        return ([(tag, json.loads(keys)) for _, tag, keys in side] for side in (gone, come))

    def named(self, tags, side=None):
        return [node for node in (side or self.after).nodes.values() if node.tag in tags]

    def family(self, tags):
        nodes = [*self.before.nodes.values(), *self.after.nodes.values()]
        return {*tags, *(node.tag for node in nodes if set(node.above) & set(tags))}

    def keys_changed(self, tag):
        """Against the likest version of that node before. None if it has only come or gone."""
        versions = [node.keys for node in self.named([tag], self.before)]
        come = [keys for each, keys in list(self.nodes())[1] if each == tag]
        if not versions or not come:
            return None
        differences = ([{key for key in old | new if old.get(key) != new.get(key)} for old in versions] for new in come)
        return set().union(*(min(each, key=len) for each in differences))

    def touched(self):
        return {tag for side in self.nodes() for tag, _ in side}

    def keeps_settings(self, *but):
        old, new = self.before.settings, self.after.settings
        changed = {path for path in old | new if old.get(path) != new.get(path) and path[0] not in self.made}
        stray = [path for path in changed if not {*but, *READING} & set(path)]
        assert self.made or not stray, f"other settings have changed: {stray}"
        assert self._rulebooks[0] == self._rulebooks[1], "the rulebook has changed"

    def keeps_nodes(self):
        assert self.before.nodes == self.after.nodes, "nodes have changed"

    def keeps_order(self, moving=()):
        def order(side):
            nodes = ((path[0], node.tag) for path, node in side.nodes.items() if path[0] not in self.made)
            return [node for node in nodes if node[1] and node[1] not in moving]

        assert order(self.before) == order(self.after), "other nodes have come, gone or changed places"


def set_cells(change, cells):
    change.keeps_nodes()
    change.keeps_settings()
    wanted = {(row, column, text.strip()) for row, column, text in cells}
    assert {(row, column, text.strip()) for row, column, text in change.cells()} <= wanted, change.cells()
    rows = [row for table in change.after.tables.values() for row in table]
    for tag, column, text in wanted:
        is_there = any(row_tag(row) == tag and str(row.get(column, "")).strip() == text for row in rows)
        assert is_there, f"{text!r} is not the {column} of {tag}"


def change_rows(change, name, rows):
    change.keeps_nodes()
    change.keeps_settings()
    old, new = change.table()
    before, after, meant = Counter(map(row_tag, old)), Counter(map(row_tag, new)), set(rows)
    if name != "order rows":
        others = meant | {""} if name == "add row" else meant
        kept = [[row for row in side if row_tag(row) not in others] for side in (old, new)]
        assert kept[0] == kept[1], "other rows have changed"
    if name == "add row":
        assert after - before == {"": 1} and not before - after, "not just one empty row was added"
        assert not (rows and rows[-1]) or (rows[-1], "") in pairwise(map(row_tag, new)), "it is elsewhere"
    elif name == "remove rows":
        assert meant - {""} <= set(before - after) <= meant and all(row in old for row in new), "not those were removed"
    elif name == "copy rows":
        assert meant - {""} <= set(after - before) <= meant and all(row in new for row in old), "not those were copied"
    else:
        assert sorted(map(str, old)) == sorted(map(str, new)), "rows were changed, and not only moved"
    if name == "order rows" and new:
        sole = [tag for tag in rows if tag and after[tag] == 1 == rows.count(tag)]
        assert [row_tag(row) for row in new if row_tag(row) in sole] == sole, "that is not the order that was shown"


def set_key(change, nodes, key, value, rows=None, earlier=()):
    """It may go into the node, into what the node has it from, or into one card's cell.

    That card is among `rows`, if any are known. `earlier` has the node's former values, which a slow tab may show.
    """
    change.keeps_settings(key)
    change.keeps_order()
    givers = {tag for node in change.named(nodes) for tag in node.above} if key not in ("text", "name") else set()
    for tag in change.touched():
        assert tag in {*nodes, *givers}, f"{tag} has changed"
        assert (change.keys_changed(tag) or set()) <= {key}, f"{change.keys_changed(tag)} of {tag} have changed"
    written, cells = [str(node.keys.get(key, "")).strip() for node in change.named(nodes)], change.cells()
    assert len(cells) < 2, f"several cells have changed: {cells}"
    for row, column, text in cells:
        assert text.strip() == value.strip() and (not rows or row in rows), f"{cells}, and the card was {rows}"
        assert any(re.search(rf"\b{column}\b", each) for each in (*written, *earlier)), (
            f"the node does not read {column}"
        )
    is_elsewhere = cells or change.touched() & givers or change.before.settings != change.after.settings
    is_as_it_was = not change.files and any("$" in each for each in (*written, *earlier))
    assert value.strip() in written or is_elsewhere or is_as_it_was, f"the {key} of {nodes} is {written}"


def set_title(change, text):
    change.keeps_nodes()
    change.keeps_settings("title")
    assert not change.cells() and change.after.settings["game.yaml", "title"] == text.strip()


def hide_for_one_card(change, nodes):
    """That is how a layer is added, deleted or hidden for one card alone."""
    change.keeps_settings()
    change.keeps_order()
    assert change.touched() <= {*nodes, ""}, "other nodes have changed"
    assert len({row for row, _, _ in change.cells()}) == 1, "several cards have changed"


def arrange(change, name, nodes, count=0):
    """Others may get new lengths only if they are linked, so as to stay where they are."""
    family = change.family(nodes)
    change.keeps_settings(*PLACING)
    change.keeps_order(family)
    assert name == "move" or not change.cells(), "cells have changed"
    assert len({row for row, _, _ in change.cells()}) < 2, "several cards have changed"
    for tag in change.touched() - family - ({""} if name in ("group", "ungroup") else set()):
        versions = change.named([tag], change.before) + change.named([tag])
        keys = change.keys_changed(tag)
        assert keys is not None and keys <= PLACING, f"{tag} has changed in {keys}"
        assert any(LINKS & node.keys.keys() for node in versions), f"{tag} has changed, and is not linked"
    if change.made or (name == "ungroup" and not change.files):
        return
    for tag in nodes if max(count, len(nodes)) < 2 else ():
        _took_effect(change, name, change.named([tag], change.before), change.named([tag]))


def _took_effect(change, name, old, new):
    if name == "delete":
        assert len(new) < len(old), "it was not deleted"
    elif name in ("duplicate", "add"):
        assert len(new) > len(old), "there is no new node"
    elif name == "group":
        assert sum(len(node.above) for node in new) > sum(len(node.above) for node in old), "it is in no new group"
    elif name == "hide":
        assert not change.files or old != new, "it is as it was"
    elif name == "move" and change.files and not change.cells():
        assert old != new or change.touched() & change.family([old[0].tag]) or len(old) > 1, "it has not moved"
    elif name in ("forward", "backward") and len(old) == len(new) == 1 and old[0].tag:
        was, now = (node.siblings.index(node.tag) for node in (*old, *new))
        wanted = min(was + 1, len(old[0].siblings) - 1) if name == "forward" else max(was - 1, 0)
        assert now == wanted, f"it went from {was} to {now}"


def write_document(before, after, typed, is_answered):
    """`typed` are the tokens that this save brings. Only an answer lets anything else come or go."""
    assert {name for name in before | after if before.get(name) != after.get(name)} <= {"rulebook.md"}
    old, new = (files["rulebook.md"].decode() for files in (before, after))
    assert typed <= set(TOKEN.findall(new)), "typed text is not in the rulebook"
    if not is_answered:
        assert Counter(TOKEN.findall(new)) == Counter(TOKEN.findall(old)) | Counter(typed), "other words came or went"
        rest = [re.sub(r"zq\d+x(s| a)?|\s", "", text) for text in (old, new)]
        assert rest[0] == rest[1], "the rest of the rulebook has changed"
