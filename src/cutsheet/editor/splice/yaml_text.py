"""Edits YAML in place. Each edit is read back, and is refused unless it changed just what it was meant to."""

import copy
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from cutsheet.core.diagnostics import GameError, Pos, error
from cutsheet.definition.sources import LINE_BREAK
from cutsheet.editor.splice import yaml_marks
from cutsheet.editor.splice.marks import Traits, new_mark
from cutsheet.editor.splice.yaml_marks import Marks, marked_values, shifted, traits_of
from cutsheet.editor.splice.yaml_syntax import (
    Steps,
    Written,
    YamlFragment,
    as_fragment,
    data_of,
    double_quoted,
    entry_lines,
    inline,
    line_starts,
    read_written,
    with_hanging_indent,
)

Splice = tuple[int, int, str]  # from, to, and what goes there, with \n for a line end

_TO_DASH = re.compile(r"(?:\s|#[^\r\n]*)*-")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_COMMENT = re.compile(r"(^|\s)#\s")


class YamlText:
    """A value to write is text, a list, a dict or a `YamlFragment`. Each mapping and alias has a mark, which follows
    it through every edit."""

    def __init__(self, text: str, path: Path) -> None:
        self.text, self.path = text, path
        self._original = text
        self._root = read_written(text, path)
        self._line_end = found[0] if (found := re.search(r"\r\n|[\r\n]", text)) else "\n"
        self._json = path.suffix.lower() == ".json"
        self._take_marks({})

    def reopened(self) -> Self:
        """A copy, as if its text had just been read."""
        other = copy.copy(self)
        other._original = self.text
        return other

    @property
    def marks(self) -> list[str]:
        """In the order of the text."""
        return list(self._marks.values())

    @marks.setter
    def marks(self, marks: Sequence[str]) -> None:
        self._marks: Marks = dict(zip(self._marks, marks, strict=True))

    def traits(self) -> list[Traits]:
        return [traits_of(steps, value) for steps, value in marked_values(self._root)]

    def mark_at(self, steps: Steps) -> str:
        """Empty for a value that has none."""
        return self._marks.get(steps, "")

    def steps_to(self, mark: str) -> Steps | None:
        """Where that value stands now."""
        return next((steps for steps, found in self._marks.items() if found == mark), None)

    def locate(self, pos: Pos) -> Steps | None:
        """The way to the value that began at `pos` before any edit."""
        return _starts(self._original, self.path).get((pos.line, pos.column))

    def at(self, steps: Steps) -> Written:
        node = self._root
        for step in steps:
            node = node.values[node.steps.index(step) if isinstance(step, str) else step]
        return node

    def set(self, steps: Steps, value: Any) -> None:
        """Replaces a value, or adds it to a mapping that lacks the key."""
        is_new = bool(steps) and steps[-1] not in self.at(steps[:-1]).steps
        splices = [self._new_entry(steps, value)] if is_new else self._replacements(steps, value)
        if is_new or self.at(steps).data != data_of(value):
            self._apply(steps, splices, lambda holder, step: holder.__setitem__(step, data_of(value)))
            self._take_marks(yaml_marks.replaced(self._marks, steps, as_fragment(value).marks))

    def update(self, steps: Steps, value: Any) -> None:
        """Like `set`, but within a mapping or a list it touches only the parts that differ."""
        old = self.at(steps) if steps[-1] in self.at(steps[:-1]).steps else None
        if old and isinstance(value, dict) and value.keys() & set(old.steps):
            for key, part in value.items():
                self.update((*steps, key), part)
            for key in (key for key in old.steps if key not in value):
                self.remove((*steps, key))
        elif old and isinstance(value, list) and old.kind == "list" and len(old.values) == len(value):
            for index, part in enumerate(value):
                self.update((*steps, index), part)
        else:
            self.set(steps, value)

    def insert(self, steps: Steps, value: Any, mark: str = "") -> None:
        """Puts an item into a list. The last step is the place that it will have."""
        item = as_fragment(value, self._json)
        marks = yaml_marks.inserted(self._marks, steps, {**item.marks, (): mark} if mark else item.marks)
        self._insert(steps, item)
        self._take_marks(marks)

    def _insert(self, steps: Steps, item: YamlFragment) -> None:
        holder, index = self.at(steps[:-1]), int(steps[-1])
        lines = [*item.comments, *with_hanging_indent("- ", item.lines)]
        lines[-1] += item.remark
        if holder.is_block:
            above = self._lines_of(steps, comments=True)[0] if index == 0 else None
            splice = self._new_lines(lines, self._column(holder.body), above, holder.values[index - 1].end)
        elif not holder.values and not self._in_flow(steps[:-1]) and not self._json:
            self.set(steps[:-1], YamlFragment([item.data], tuple(lines)))
            return
        elif any(map(_COMMENT.search, lines)):
            raise self._refusal(steps[:-1], "a list in [ ] has no place for this node's comments")
        else:
            one_line = item.inline and len(item.lines) == 1 and isinstance(item.data, dict | list)
            splice = self._into_flow(holder, index, item.lines[0] if one_line else inline(item, True, self._json))
        self._apply(steps, [splice], lambda items, at: items.insert(at, item.data))

    def remove(self, steps: Steps) -> None:
        """Takes an item out of a list, or a key out of a mapping."""
        holder = self.at(steps[:-1])
        index = holder.steps.index(steps[-1])
        heads, value = holder.keys or holder.values, holder.values[index]
        marks = yaml_marks.removed(self._marks, steps)
        if len(heads) == 1:
            self.set(steps[:-1], {} if holder.keys else [])
            self._take_marks(marks)
            return
        start, end = self._lines_of(steps)
        if holder.flow and index + 1 == len(heads):
            start, end = holder.values[index - 1].end, value.end
        elif holder.flow or (holder.keys and self.text[start : heads[index].start].strip()):  # as after "- "
            start, end = heads[index].start, heads[index + 1].start
            end = value.end if holder.is_block and "#" in self.text[value.end : end] else end
        self._apply(steps, [(start, end, "")], lambda inside, step: inside.pop(step))
        self._take_marks(marks)

    def copy(self, steps: Steps, moving: bool = False) -> YamlFragment:
        """A value as it is spelled, to be written elsewhere. One that is `moving` there takes its marks along."""
        node = self.at(steps)
        column = self._column(node.start)
        first, *rest = LINE_BREAK.split(self.text[node.start : node.end])
        lines = (first, *(line[min(column, len(line) - len(line.lstrip(" "))) :] for line in rest))
        remark = "" if self._in_flow(steps) else self.text[node.end : self._line_stop(node.end)]
        marks = yaml_marks.within(self._marks, steps) if moving else {}
        return YamlFragment(node.data, lines, not node.is_block, remark, marks=marks)

    def move(self, source: Steps, target: Steps) -> None:
        """Moves an item, with the comments above it. `target` is as for `insert`, while the item is still in place."""
        (top, _), (start, _) = self._lines_of(source, comments=True), self._lines_of(source)
        comments = tuple(line.strip() for line in self.text[top:start].splitlines())
        self.insert(target, replace(self.copy(source, moving=True), comments=comments))
        source = shifted(source, target[:-1], int(target[-1]), 1)
        if comments:
            self._apply(source, [(self._lines_of(source, True)[0], self._lines_of(source)[0], "")], lambda *_: None)
        self.remove(source)

    def make_list(self, steps: Steps) -> None:
        """Where one value stands for a list of one, or no value for an empty list, writes the list."""
        if (node := self.at(steps)).kind != "list":
            item = self.copy(steps, moving=True)
            lines, marks = tuple(with_hanging_indent("- ", item.lines)), yaml_marks.replaced({}, (0,), item.marks)
            self.set(steps, YamlFragment([item.data], lines, marks=marks) if node.data != "" else [])

    def respell(self, text: str) -> None:
        """Takes a text that differs only within its keys and scalars, so that every mark stays."""
        marks = self.marks
        self.text, self._root = text, read_written(text, self.path)
        self._take_marks({})
        self.marks = marks

    def splice_value(self, steps: Steps, splice: Splice, data: Any, marks: Marks) -> None:
        """Makes a splice that the caller has worked out, if the value then reads as `data`."""
        self._apply(steps, [splice], lambda holder, step: holder.__setitem__(step, data))
        self._take_marks(yaml_marks.replaced(self._marks, steps, marks))

    def _take_marks(self, marks: Marks) -> None:
        self._marks = {steps: marks.get(steps) or new_mark() for steps, _ in marked_values(self._root)}

    # Splices.

    def _replacements(self, steps: Steps, value: Any) -> Iterator[Splice]:
        """The ways to spell it, with the nearest to the old spelling first."""
        node, flow = self.at(steps), self._in_flow(steps)
        holder = self.at(steps[:-1]) if steps else None
        key = holder.keys[holder.steps.index(steps[-1])] if holder and holder.keys else None
        new = as_fragment(value)
        if not (new.inline or flow or self._json):
            column = self._column(key.start) + 2 if key and not node.is_block else self._column(node.body)
            lines = "\n".join(with_hanging_indent(" " * column, new.lines))
            if key and not node.is_block:  # it moves to a line of its own, below any comment
                start, stop = len(self.text[: node.body].rstrip(" ")), self._line_stop(node.end)
                yield start, stop, f"{self.text[node.end : stop]}\n{lines}"
            yield node.body, node.end, lines[column:]
        start, lead = self._inline_start(node, key)
        if isinstance(value, str) and node.style in ("|", ">"):
            header = self.text[node.body : self._line_stop(node.body)]
            remark = header.lstrip("|>+-0123456789")
            yield self._block_scalar(node, value, remark)
            yield start, node.end, double_quoted(value) + remark
        if isinstance(value, str) and node.style == "'":
            yield start, node.end, "'" + value.replace("'", "''") + "'"
        if not (isinstance(value, str) and node.style):
            yield start, node.end, lead + inline(value, flow, self._json)
        if isinstance(value, str):
            yield start, node.end, lead + double_quoted(value)

    def _inline_start(self, node: Written, key: Written | None) -> tuple[int, str]:
        """Where a value on one line begins when it takes the node's place, and the spaces that must go before it."""
        if node.is_block and key:
            after_colon = self.text.index(":", key.end) + 1
            return (node.body, "  ") if self.text[after_colon : node.body].strip() else (after_colon, " ")
        follows_mark = node.body == node.end and self.text[node.body - 1 : node.body].strip()
        return node.body, " " if follows_mark else ""

    def _block_scalar(self, node: Written, text: str, remark: str) -> Splice:
        _, *old = LINE_BREAK.split(self.text[node.body : node.end])
        indent = next((line[: len(line) - len(line.lstrip(" "))] for line in old if line.strip()), "")
        body = text.removesuffix("\n")
        style = ("|" if "\n" in body else node.style) + ("-" if body == text else "")
        lines = [style + remark, *(line and indent + line for line in body.split("\n"))]
        return node.body, node.end, "\n".join(lines)

    def _new_entry(self, steps: Steps, value: Any) -> Splice:
        holder, key = self.at(steps[:-1]), str(steps[-1])
        if holder.flow:
            entry = f"{inline(key, True, self._json)}: {inline(value, True, self._json)}"
            return self._into_flow(holder, len(holder.values), entry)
        lines, (*others, last) = entry_lines(key, value), holder.values
        before_children = others and isinstance(value, str) and last.kind == "list" and last.is_block
        return self._new_lines(lines, self._column(holder.body), None, (others[-1] if before_children else last).end)

    def _new_lines(self, lines: Iterable[str], column: int, above: int | None, after: int) -> Splice:
        """Whole lines: at the start of a line, `above`, or else below the line that `after` is on."""
        text = "\n".join(line and " " * column + line for line in lines)
        if above is not None:
            return above, above, f"{text}\n"
        return self._line_stop(after), self._line_stop(after), f"\n{text}"

    def _into_flow(self, holder: Written, index: int, item: str) -> Splice:
        if not holder.values:
            return holder.body + 1, holder.body + 1, item
        first = (holder.keys or holder.values)[0].start
        own_lines = not self.text[first - self._column(first) : first].strip()
        comma = ",\n" + " " * self._column(first) if own_lines else ", "
        if index == 0:
            return first, first, item + comma
        return holder.values[index - 1].end, holder.values[index - 1].end, comma + item

    def _apply(self, steps: Steps, splices: Iterable[Splice], change: Callable[[Any, Any], object]) -> None:
        """Takes the first splice that reads back as `change` says. That is given the value's holder and its step."""
        expected = holder = [self._root.data]
        *outer, last = (0, *steps)
        for step in outer:
            holder = holder[step]
        change(holder, last)
        for start, end, new in splices:
            text = self.text[:start] + new.replace("\n", self._line_end) + self.text[end:]
            try:
                root = read_written(text, self.path)
            except GameError:
                continue
            if [root.data] == expected:
                self.text, self._root = text, root
                return
        raise self._refusal(steps[:-1], "the change would disturb the YAML around it, such as an anchor")

    def _refusal(self, steps: Steps, reason: str) -> GameError:
        line = len(LINE_BREAK.findall(self.text, 0, self.at(steps).start)) + 1
        return error(f"nothing was changed: {reason}", Pos(self.path, line), "make this change in a text editor")

    # Places in the text.

    def _in_flow(self, steps: Steps) -> bool:
        return bool(steps) and self.at(steps[:-1]).flow

    def _column(self, at: int) -> int:
        return at - max(self.text.rfind("\n", 0, at), self.text.rfind("\r", 0, at)) - 1

    def _line_stop(self, at: int) -> int:
        rest = _REST_OF_LINE.match(self.text, at)
        assert rest
        return rest.end()

    def _lines_of(self, steps: Steps, comments: bool = False) -> tuple[int, int]:
        """The whole lines of an item or an entry. The comments at the top of a file belong to no item."""
        holder = self.at(steps[:-1])
        index = holder.steps.index(steps[-1])
        floor = holder.values[index - 1].end if index else holder.body
        dash = None if holder.keys or holder.flow else _TO_DASH.match(self.text, floor)
        head = dash.end() - 1 if dash else (holder.keys or holder.values)[index].start
        start, stop = head - self._column(head), self._line_stop(holder.values[index].end)
        while comments and dash and start and (index or steps[:-1]):
            above = start - len(self._line_end) - self._column(start - len(self._line_end))
            if not self.text.startswith(" " * self._column(head) + "#", above):
                break
            start = above
        line_end = LINE_BREAK.match(self.text, stop)
        return start, line_end.end() if line_end else stop


@lru_cache(maxsize=64)
def _starts(text: str, path: Path) -> dict[tuple[int, int], Steps]:
    """The way to the outermost value that begins at each line and column."""
    lines, found = line_starts(text)[:-1], dict[tuple[int, int], Steps]()
    for steps, node in read_written(text, path).walk():
        line = bisect_right(lines, node.start)
        found.setdefault((line, node.start - lines[line - 1] + 1), steps)
    return found
