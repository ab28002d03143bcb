"""Edits many items of one list at once. Each edit of a `YamlText` reads the whole file back, so a thousand would take
a thousand times as long."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, error
from cutsheet.definition.sources import LINE_BREAK
from cutsheet.editor.splice.yaml_marks import Marks
from cutsheet.editor.splice.yaml_syntax import (
    Steps,
    Written,
    as_fragment,
    inline,
    with_hanging_indent,
)
from cutsheet.editor.splice.yaml_text import YamlText

_FEW = 5  # changes, which are quicker one by one


class _Item(NamedTuple):
    """`lines` begin with the comments above it, and its dash is in the first column."""

    data: Any
    lines: Sequence[str]


_Items = dict[str, _Item]  # by their marks


class YamlList:
    """A list of mappings, each of which is named by its mark."""

    def __init__(self, file: YamlText, steps: Steps) -> None:
        self.file, self.steps = file, steps

    @property
    def marks(self) -> list[str]:
        return list(self._places)

    def has(self, mark: str) -> bool:
        return mark in self._places

    def steps_to(self, mark: str) -> Steps:
        return (*self.steps, self._places[mark])

    def item(self, mark: str) -> Written:
        return self.file.at(self.steps).values[self._places[mark]]

    def update(self, changes: Mapping[str, Mapping[str, Any]]) -> None:
        """Sets keys of items, and removes those that are None."""

        def together(items: _Items) -> _Items:
            return items | {mark: self._changed(items[mark], keys) for mark, keys in changes.items()}

        if not self._at_once(sum(map(len, changes.values())), together):
            for mark, keys in changes.items():
                _set_keys(self.file, self.steps_to(mark), keys)

    def insert(self, index: int, new: Mapping[str, Any]) -> None:
        """`new` has the items by the marks that they get."""

        def together(items: _Items) -> _Items:
            fragments = {mark: as_fragment(value) for mark, value in new.items()}
            added = [
                (mark, _Item(each.data, with_hanging_indent("- ", each.lines))) for mark, each in fragments.items()
            ]
            pairs = list(items.items())
            return dict(pairs[:index] + added + pairs[index:])

        at = self._places[self.marks[index - 1]] + 1 if index else 0
        if not self._at_once(len(new), together):
            for offset, (mark, value) in enumerate(new.items()):
                self.file.insert((*self.steps, at + offset), value, mark)
            self._forget()

    def arrange(self, marks: Sequence[str]) -> None:
        """Leaves just these items, in this order."""
        staying = set(marks)
        gone, kept = ([mark for mark in self.marks if (mark in staying) == wanted] for wanted in (False, True))
        moves = sum(one != other for one, other in zip(kept, marks, strict=True))
        if self._at_once(len(gone) + moves, lambda items: {mark: items[mark] for mark in marks}):
            return
        for mark in reversed(gone):
            self.file.remove(self.steps_to(mark))
        self._forget()
        for index, mark in enumerate(marks):
            if (standing := self.marks[index]) != mark:
                self.file.move(self.steps_to(mark), self.steps_to(standing))
                self._forget()

    def rename(self, keys: Mapping[str, str], title: str) -> None:
        """Gives one key of each of these items another name."""
        holder, text = self.file.at(self.steps), self.file.text
        data, parts, at = holder.data, [], holder.body
        for mark in (mark for mark in self.marks if mark in keys):
            item, index = self.item(mark), self._places[mark]
            key = item.keys[item.steps.index(keys[mark])]
            parts += [text[at : key.start], inline(title, item.flow, key.style == '"')]
            data[index] = {title if name == keys[mark] else name: value for name, value in data[index].items()}
            at = key.end
        spelled = LINE_BREAK.sub("\n", "".join([*parts, text[at : holder.end]]))
        marks: Marks = {(index,): mark for mark, index in self._places.items()}
        self.file.splice_value(self.steps, (holder.body, holder.end, spelled), data, marks)

    @cached_property
    def _places(self) -> dict[str, int]:
        values = self.file.at(self.steps).values
        return {self.file.mark_at((*self.steps, at)): at for at, item in enumerate(values) if item.kind == "mapping"}

    def _forget(self) -> None:
        vars(self).pop("_places", None)

    def _at_once(self, count: int, change: Callable[[_Items], _Items]) -> bool:
        """False if the changes are better made one by one, or must be, as where one item names another's anchor."""
        holder = self.file.at(self.steps)
        if count <= _FEW or not holder.is_block or len(self._places) != len(holder.values):
            return False
        with suppress(GameError):
            self._replace(change(self._items()))
            self._forget()
            return True
        return False

    def _items(self) -> _Items:
        holder, text = self.file.at(self.steps), self.file.text
        indent = self._indent()
        top = holder.body - indent
        stops = [self._line_stop(item.end) for item in holder.values]
        items = {}
        for mark, item, (start, stop) in zip(self.marks, holder.values, pairwise([top, *stops]), strict=True):
            lines = LINE_BREAK.split(text[start:stop])[start != top :]
            items[mark] = _Item(item.data, [line.removeprefix(" " * indent) for line in lines])
        return items

    def _indent(self) -> int:
        text, start = self.file.text, self.file.at(self.steps).body
        line = max(text.rfind("\n", 0, start), text.rfind("\r", max(0, start - 200), start)) + 1
        if text[line:start].strip():
            raise error("the list does not begin its line", Pos(self.file.path))
        return start - line

    def _replace(self, items: _Items) -> None:
        holder, margin = self.file.at(self.steps), " " * self._indent()
        lines = [line and margin + line for item in items.values() for line in item.lines]
        marks: Marks = {(index,): mark for index, mark in enumerate(items)}
        data = [item.data for item in items.values()]
        splice = holder.body - len(margin), self._line_stop(holder.end), "\n".join(lines)
        self.file.splice_value(self.steps, splice, data, marks)

    def _line_stop(self, at: int) -> int:
        return found.start() if (found := LINE_BREAK.search(self.file.text, at)) else len(self.file.text)

    def _changed(self, item: _Item, keys: Mapping[str, Any]) -> _Item:
        file = YamlText("\n".join(item.lines) + "\n", self.file.path)
        _set_keys(file, (0,), keys)
        return _Item(file.at((0,)).data, file.text.removesuffix("\n").split("\n"))


def _set_keys(file: YamlText, steps: Steps, keys: Mapping[str, Any]) -> None:
    for key, value in keys.items():
        if value is None:
            file.remove((*steps, key))
        else:
            file.set((*steps, key), value)
