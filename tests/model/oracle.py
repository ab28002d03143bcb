"""Goes through a run's journal, and holds each save against the gesture that it came from."""

import json
from collections import defaultdict

from model import effects
from model.files import TOKEN, read, row_tag
from model.journal import CalledSaved, Command, OutsideSave, Reloaded, Request, ThrownAway, TriedAgain, Typing


class Oracle:
    def __init__(self, files):
        self.files, self.versions = files, [files]
        self.commands, self.typings = [], {}
        self.unsaved = {}  # the typings that are neither in the files nor thrown away, by token
        self.failed = defaultdict(list)  # the numbers of each tab's commands that the page must still offer
        self.retried = defaultdict(set)  # and of those that it must send again
        self.made = set()  # (tab, number)
        self.numbers = {}  # of each command's edit, by its place in `commands`
        self.kept_to_a_card = set()  # the tabs that have answered "Only this card", which turns its switch on
        self.done, self.undone = [], []

    def judge(self, journal):
        """A save may overtake the note of its own gesture, so those are read first."""
        self.commands = [entry for entry in journal if isinstance(entry, Command)]
        self.typings = {entry.token: entry for entry in journal if isinstance(entry, Typing)}
        for index, entry in enumerate(journal):
            try:
                self._follow(entry)
            except AssertionError as failure:
                failure.add_note(f"at entry {index}: {entry}")
                raise
        assert not self.unsaved, f"typed text was lost: {list(self.unsaved.values())}"

    def _follow(self, entry):
        match entry:
            case Typing():
                self._forget(set(TOKEN.findall(entry.over)) - set(TOKEN.findall(entry.text)))
                self.unsaved[entry.token] = entry
            case ThrownAway():
                self._forget(entry.tokens)
                if entry.document:
                    self._forget([each.token for each in self._unsaved_in(entry.tab) if each.box == "document"])
                del self.failed[entry.tab][: entry.failed]
            case TriedAgain():
                self.retried[entry.tab].add(self.failed[entry.tab].pop(0))
            case Reloaded():
                self.failed[entry.tab], self.retried[entry.tab] = [], set()
            case CalledSaved():
                assert not self.retried[entry.tab], f"Saved, without the edits {self.retried[entry.tab]}"
                assert not self._unsaved_in(entry.tab), f"Saved, without {self._unsaved_in(entry.tab)}"
                assert not self.failed[entry.tab], f"Saved, without the edits {self.failed[entry.tab]}"
            case OutsideSave():
                self.files = entry.after
            case Request():
                assert entry.before == self.files, "the files have changed with no edit"
                self._request(entry)
                self.files = entry.after
        if self.files != self.versions[-1]:
            self.versions.append(self.files)

    def _unsaved_in(self, tab):
        return [typing for typing in self.unsaved.values() if typing.tab == tab]

    def _forget(self, tokens):
        for token in tokens:
            self.unsaved.pop(token, None)

    def _request(self, request):
        assert request.status < 500 or request.fault == "locked", "the server has failed"
        command, failed = self._command_of(request), self.failed[request.tab]
        self.retried[request.tab].discard(request.number)
        if "card" in request.answers.values():
            self.kept_to_a_card.add(request.tab)
        if command and command.name not in ("undo", "redo") and (request.fault == "error" or request.status >= 500):
            failed.append(request.number)
        if request.status != 200 or (request.tab, request.number) in self.made:
            assert request.before == request.after, "an edit that was refused, or made before, has changed the files"
            if command and command.name == "undo" and request.status == 422:
                assert not self.done or not self._can_travel(self.done[-1], "after"), "it could have been undone"
            return
        self.made.add((request.tab, request.number))
        if command and command.name in ("undo", "redo"):
            self._travel(request, command.name)
            return
        try:
            if command:
                self._commanded(request, command)
            else:
                self._typed(request)
        except AssertionError as failure:
            failure.add_note(f"meant: {command or self._typing_of(request)}")
            raise
        if request.before != request.after:
            self.done.append(request)
            self.undone.clear()

    def _command_of(self, request):
        if self._typing_of(request):
            return None
        for index, command in reversed(list(enumerate(self.commands))):
            if command.tab == request.tab and command.after < request.number and request.edit["edit"] in command.edits:
                assert self.numbers.setdefault(index, request.number) == request.number, f"two edits for {command}"
                return command
        assert request.edit["edit"] == "WriteDocument", "no gesture asked for this edit"
        return None

    def _typing_of(self, request):
        """The last one whose token is in the text that is sent."""
        tokens = TOKEN.findall(json.dumps(_without_was(request.edit)))
        return self.typings[max(tokens, key=lambda token: int(token[2:-1]))] if tokens else None

    def _commanded(self, request, command):
        change = effects.Change(request.before, request.after)
        if command.name == "set cells":
            effects.set_cells(change, **command.meant)
        elif command.name == "set key":
            effects.set_key(change, **command.meant)
        elif "rows" in command.meant:
            effects.change_rows(change, command.name, **command.meant)
        elif command.name in ("add", "delete", "hide") and request.tab in self.kept_to_a_card and change.cells():
            effects.hide_for_one_card(change, command.meant["nodes"])
        else:
            effects.arrange(change, command.name, **command.meant)

    def _typed(self, request):
        if request.edit["edit"] == "WriteDocument":
            typed = set(TOKEN.findall(request.edit["text"])) - set(TOKEN.findall(request.edit["was"]))
            effects.write_document(request.before, request.after, typed, bool(request.answers))
            return self._forget(typed)
        typing, change = self._typing_of(request), effects.Change(request.before, request.after)
        if typing.box == "cell":
            effects.set_cells(change, [(typing.meant["rows"][0], typing.meant["column"], typing.text)])
        elif typing.box == "title":
            effects.set_title(change, typing.text)
        else:
            key = "name" if typing.box == "name" else "text"
            nodes = (node for files in self.versions for node in read(files).nodes.values())
            earlier = {str(node.keys.get(key)) for node in nodes if node.tag in typing.meant["nodes"]}
            effects.set_key(change, typing.meant["nodes"], key, typing.text, self._cards_showing(typing), earlier)
        return self._forget(TOKEN.findall(typing.text))

    def _cards_showing(self, typing):
        """The card that was meant is one whose words the box showed. It may be any, if they were no card's."""
        if tokens := TOKEN.findall(typing.over):
            earlier = self.typings[tokens[0]]
            return earlier.meant["rows"] if earlier.box == "cell" else self._cards_showing(earlier)
        rows = (row for files in self.versions for table in read(files).tables.values() for row in table)
        return {row_tag(row) for row in rows if typing.over in row.values()}

    def _can_travel(self, step, side):
        return all(self.files.get(name) == getattr(step, side).get(name) for name in _changed_by(step))

    def _travel(self, request, name):
        source, target, start, end = (
            (self.done, self.undone, "after", "before")
            if name == "undo"
            else (self.undone, self.done, "before", "after")
        )
        assert source, f"there was nothing to {name}"
        step = source.pop()
        target.append(step)
        assert self._can_travel(step, start), "it has crossed an outside save"
        assert step.tab == request.tab or request.answers, "it was the other tab's edit, and that was not said"
        wanted = request.before | {file: getattr(step, end).get(file) for file in _changed_by(step)}
        assert request.after == {file: content for file, content in wanted.items() if content is not None}


def _changed_by(step):
    return [name for name in step.before | step.after if step.before.get(name) != step.after.get(name)]


def _without_was(value):
    if isinstance(value, dict):
        return [_without_was(each) for key, each in value.items() if key != "was"]
    return list(map(_without_was, value)) if isinstance(value, list) else value
