"""Parts a value from the anchors, aliases and merges that tie it to others. The file goes on meaning the same."""

import re
from typing import Any

from cutsheet.editor.splice.yaml_syntax import Steps, Written, YamlFragment, as_fragment, entry_lines, inline
from cutsheet.editor.splice.yaml_text import Splice, YamlText

_ANCHOR = re.compile(r"&([^\s,\]}]+) *")
_MERGE = "<<"


class Anchors:
    """Those of one version of a file."""

    def __init__(self, file: YamlText) -> None:
        self._file = file
        self._targets: dict[int, Written] = {}  # by where each alias starts
        self._aliases: dict[int, list[Steps]] = {}  # by the id of the value that they stand for
        latest: dict[str, Written] = {}
        for steps, value in file.at(()).walk() if "&" in file.text else ():
            if value.kind == "alias":
                self._targets[value.start] = latest[value.text]
                self._aliases.setdefault(id(latest[value.text]), []).append(steps)
            elif anchor := self._anchor(value):
                latest[anchor[1]] = value

    def resolved(self, value: Written) -> Any:
        """Its data, with what its aliases and merges stand for."""
        if value.kind == "alias":
            return self.resolved(self._targets[value.start])
        if value.kind == "scalar":
            return value.data
        parts = [self.resolved(part) for part in value.values]
        if value.kind == "list":
            return parts
        own = dict(zip(value.steps, parts, strict=True))
        merged, whole = own.pop(_MERGE, []), dict[object, Any]()
        for mapping in reversed(merged if isinstance(merged, list) else [merged]):
            whole |= mapping
        return whole | own

    def loosened(self, steps: Steps) -> str | None:
        """The text with one tie less on the way to a value, or None if it has none. `steps` lead through aliases."""
        for depth in range(len(steps) + 1 if self._targets else 0):
            value, ahead = self._file.at(steps[:depth]), steps[depth:]
            if value.kind == "alias":
                return self._write_out(self._targets[value.start], steps[:depth], False)
            aliases = self._aliases.get(id(value), [])
            if not all(ahead and self._overrides(alias, ahead[0]) for alias in aliases):
                return self._write_out(value, aliases[0], True)
            if ahead and ahead[0] not in value.steps:
                return self._unmerged(value, steps[: depth + 1]) if ahead[1:] else None
        return None

    def _anchor(self, value: Written) -> re.Match[str] | None:
        return _ANCHOR.search(self._file.text, value.start, value.body)

    def _overrides(self, alias: Steps, key: str | int) -> bool:
        """Whether it is merged into a mapping that has that key of its own."""
        return _MERGE in alias[-2:] and key in self._file.at(alias[: alias.index(_MERGE, -2)]).steps

    def _unmerged(self, holder: Written, steps: Steps) -> str | None:
        if not isinstance(data := self.resolved(holder), dict) or steps[-1] not in data:
            return None
        file = self._file.reopened()
        file.set(steps, data[steps[-1]])
        return file.text

    def _write_out(self, target: Written, alias: Steps, takes_anchor: bool) -> str:
        """Puts the value in the alias's place. If it `takes_anchor`, the later aliases stand for it from then on."""
        anchor, is_last = self._anchor(target), len(self._aliases[id(target)]) == 1
        assert anchor
        text = self._file.text
        start, end, spelled = self._spelled(self.resolved(target), alias)
        if takes_anchor and not is_last:
            spelled = f"&{anchor[1]}" + (spelled if spelled[0].isspace() else f" {spelled}")
        head = text[:start].rstrip(" ") if spelled[0].isspace() else text[:start]
        text = head + spelled + text[end:]
        if takes_anchor or is_last:
            ends_line = text[anchor.end()] in "\r\n"
            text = (text[: anchor.start()].rstrip(" ") if ends_line else text[: anchor.start()]) + text[anchor.end() :]
        return text

    def _spelled(self, data: Any, steps: Steps) -> Splice:
        """A list of nodes gets a line for each, where there is room below its key."""
        text, alias, holder = self._file.text, self._file.at(steps), self._file.at(steps[:-1])
        fragment = as_fragment(data)
        if fragment.inline or holder.flow or holder.kind == "list":
            return alias.start, alias.end, inline(data, flow=True)
        key = holder.keys[holder.steps.index(steps[-1])].start
        indent = ("\r\n" if "\r\n" in text else "\n") + " " * (key - text.rfind("\n", 0, key) + 1)
        return alias.start, alias.end, "".join(indent + line for line in fragment.lines)


def untied(file: YamlText, steps: Steps) -> YamlFragment:
    """A value as it is spelled, unless it has anchors or aliases, which a copy must not share."""
    value = file.at(steps)
    if not any(part.kind == "alias" or part.start != part.body for _, part in value.walk()):
        return file.copy(steps)
    data = Anchors(file).resolved(value)
    lines = tuple(line for key, part in data.items() for line in entry_lines(key, part))
    return YamlFragment(data, lines) if lines else as_fragment(data)
