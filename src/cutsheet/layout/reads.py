"""What the layout of one face read. While all of that stays the same, so does the face."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, LimitError, Pos
from cutsheet.core.grouping import group_by
from cutsheet.definition.expressions import MISSING, KeyPath, Scope
from cutsheet.definition.former_names import column_called
from cutsheet.definition.glossary import Keyword
from cutsheet.definition.lookup import RowList, part_at, part_of
from cutsheet.definition.values import Facts, as_shown
from cutsheet.layout.resources import Found, Resources
from cutsheet.tables.parts import Parts
from cutsheet.text.styled import StyledText


class Fetch(NamedTuple):
    """A method of `Resources` that was called, and what it gave."""

    method: Callable[..., Found[Any]]
    arguments: tuple[Any, ...]
    found: Found[Any]


@dataclass(frozen=True, slots=True)
class Reads:
    scope: Scope  # the names as they were, with a trace of those that were looked up
    fetches: Sequence[Fetch] = ()
    row_pos: Pos | None = None  # where the row stands, if files were looked for beside it

    @property
    def rules(self) -> frozenset[str]:
        """Such as `rules.weeks`."""
        return frozenset(self.scope.trace.rules)

    def listed_keywords(self, glossary: Sequence[Keyword]) -> Sequence[Keyword]:
        """Those that it may have read from `game.glossary`."""
        paths = [path for name, _, own in self.scope.trace.lookups if name == "game" for path in own]
        picked = {path[1] if path[1:] else "" for path in paths if path[:1] in ((), ("glossary",))}
        named = [keyword for keyword in glossary if keyword.word in picked] if picked else []
        return named if len(named) == len(picked) else glossary

    @property
    def from_row(self) -> bool:
        """Whether the face could differ from row to row."""
        return self.scope.trace.read_row

    @property
    def columns(self) -> frozenset[str]:
        row, used = self.scope.row, set[str]()
        for name, columns_first, paths in self.scope.trace.lookups:
            if (columns_first and name in row) or not (name in self.scope.shared or name in self.scope.facts):
                used.add(name if name in row else column_called(name, row))
            elif name == "row":
                used.update(column_called(column, row) for path in paths for column in (path[:1] or row))
            elif name == "piece" and any(path[:1] in ((), ("parts",)) for path in paths):
                used.update(row.keys() - getattr(self.scope.facts["piece"].get("parts"), "private", set()))
        return frozenset(used & row.keys())

    @property
    def files(self) -> frozenset[Path]:
        """The pictures, the game's own fonts and the named templates."""
        return frozenset(file for fetch in self.fetches for file in fetch.found.files)

    def with_names(self, scope: Scope) -> "Reads":
        """With names for which it still holds."""
        return replace(self, scope=replace(scope, trace=self.scope.trace))

    def pared(self) -> "Reads":
        """With no more than `still_hold` needs, or a face that is kept would keep its version of the game alive."""
        scope, trace = self.scope, self.scope.trace
        shared, facts = dict.fromkeys(scope.shared), dict(scope.facts)
        for name in shared:
            paths = [path for each, _, own in trace.lookups | trace.aside_lookups if each == name for path in own]
            shared[name] = _only(scope.shared[name], paths) if paths else None
        if "parts" in (piece := facts.get("piece", {})):
            facts["piece"] = Facts(piece, parts=piece["parts"].without_theme())
        return replace(self, scope=replace(scope, shared=shared, facts=facts))

    def still_hold(self, scope: Scope, row_pos: Pos | None, resources: Resources) -> bool:
        """Whether each read would give the same with these names and resources."""
        if self.row_pos not in (None, row_pos):
            return False
        for name, columns_first, paths in self.scope.trace.lookups | self.scope.trace.aside_lookups:
            before, now = (names.get(name, MISSING, columns_first, paths) for names in (self.scope, scope))
            if not all(_same(part_of(before, path), part_of(now, path)) for path in paths):
                return False
        try:
            return all(method(resources, *arguments) == found for method, arguments, found in self.fetches)
        except LimitError:
            raise
        except GameError:
            return False


def _only(value: Any, paths: Sequence[KeyPath]) -> Any:
    """As much of the value as `part_of` needs for these paths."""
    if not all(path and part_at(value, path[0]) is not None for path in paths):
        return value
    by_key = group_by(paths, lambda path: path[0])
    return {key: _only(part_at(value, key), [path[1:] for path in own]) for key, own in by_key.items()}


def _same(before: Any, now: Any) -> bool:
    """Stricter than ==, for which `007` is 7, and the order of a mapping does not count."""
    if type(before) is not type(now):
        return False
    if isinstance(before, RowList):
        return bool(before.digest == now.digest)
    if isinstance(before, Parts):
        return (before.headers, before.words) == (now.headers, now.words) and _same(before.cells, now.cells)
    if isinstance(before, dict):
        return _same(list(before.items()), list(now.items()))
    if isinstance(before, list | tuple):
        return len(before) == len(now) and all(map(_same, before, now))
    return bool(before == now and str(before) == str(now)) and _formatting(before) == _formatting(now)


def _formatting(value: Any) -> object:
    shown = as_shown(value)
    return shown.spans if isinstance(shown, StyledText) else None
