"""A game's rules, and how those of one layer build on those of the layers before."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any

from cutsheet.core.diagnostics import GameError, Report, does_nothing, error, format_list, quoted
from cutsheet.core.files import Workspace
from cutsheet.definition.expressions import KeyPath, Scope, bounded, compile_value, expand, references
from cutsheet.definition.keys import as_map
from cutsheet.definition.languages import Translator, is_number, is_twin, stray_twins, twins_in
from cutsheet.definition.outdated import without_outdated_twins
from cutsheet.definition.values import RuleValues
from cutsheet.definition.yamltree import Map, Node, Seq
from cutsheet.game.layers import Layered, gathered
from cutsheet.game.overrides import laid_over

_LONGEST_CHAIN = 100  # of rules that each wait for a later one


def gathered_rules(written: Node, workspace: Workspace, language: str = "") -> Node:
    """What `rules` comes to with the content of the files that it names."""
    if isinstance(written, Map):
        return written

    def merge(under: Map, over: Map) -> Map:
        return without_outdated_twins(under, laid_over(under, over), language)

    rules = gathered("rules", written, workspace, merge)
    return rules.layers[0] if len(rules.layers) == 1 and not isinstance(written, Seq) else rules


def rule_at(node: Node | None, path: Sequence[str]) -> Node | None:
    for key in path:
        node = node.entries.get(key) if isinstance(node, Map) else None
    return node


def read_rules(root: Map, report: Report, translator: Translator | None = None) -> dict[str, Any]:
    rules = RuleValues()
    if (written := root.entries.get("rules")) is not None:
        with report.catching():
            _RuleReader(as_map(written, "`rules`"), rules, report, translator or Translator("")).read()
    return rules


class _RuleReader:
    """Rules are worked out from the top. Where there are layers, a rule's place in that order is the base game's,
    so one that needs a later rule waits for it. And one that names itself means what it was in the layer before."""

    def __init__(self, written: Map, into: RuleValues, report: Report, translator: Translator) -> None:
        self._written, self._values, self._report, self._translator = written, into, report, translator
        self._twins: dict[KeyPath, tuple[str, Node]] = {}  # by both its own path and its original's: that name, and it
        self._scope = Scope({"rules": into})
        self._layers = written.layers if isinstance(written, Layered) else ()
        self._done: set[KeyPath] = set()
        self._waiting: list[KeyPath] = []

    def read(self) -> None:
        if self._translator.language:
            self._find_twins(self._written, ())
        self._read(self._written, self._values, ())

    def _read(self, node: Map, into: RuleValues, path: KeyPath) -> None:
        for name, item in node.entries.items():
            with self._report.catching(item.pos):
                if isinstance(item, Map):
                    self._read(item, into.setdefault(name, RuleValues()), (*path, name))
                else:
                    self._settle((*path, name), item)
                self._translate(into, (*path, name))
                if name in into:
                    into[name] = into.pop(name)  # to its place, if it was worked out early
                    bounded(into[name], self._scope)  # only now could it hold itself, by naming its own parent
        for name in list(into):
            if is_twin(name, node.entries) or self._twins.get((*path, name), (name,))[0] != name:
                into.twins[name] = into.pop(name)

    def _find_twins(self, node: Map, path: KeyPath) -> None:
        language = self._translator.language
        self._report.add(*stray_twins(node.key_pos, language, "rule"))
        for name, twin in twins_in(node, language).items():
            if is_number(node.entries[twin]):
                self._report.add(does_nothing(twin, "a number is the same in every language", node.key_pos[twin]))
            else:
                self._twins[*path, name] = self._twins[*path, twin] = name, node.entries[twin]
                self._translator.used = True
        for name, item in node.entries.items():
            if isinstance(item, Map):
                self._find_twins(item, (*path, name))

    def _translate(self, group: RuleValues, path: KeyPath) -> None:
        """At once, for the rules that read it. A twin may use a rule below its original, so it is tried at both."""
        if path in self._twins and self._twins[path][0] in group:
            name, twin = self._twins[path]
            with suppress(GameError):  # its own turn reports that
                value = bounded(expand(twin, self._scope), self._scope)
                group[name] = self._translator.standing_for(value, group[name])

    def _settle(self, path: KeyPath, node: Node) -> None:
        if path in self._done:
            return
        self._done.add(path)
        self._waiting.append(path)
        try:
            for version in self._versions(path, node):
                for needed, item in self._needed(path, version) if self._layers else ():
                    with self._report.catching(item.pos):
                        self._settle(needed, item)
                holder = reduce(lambda group, key: group.setdefault(key, RuleValues()), path[:-1], self._values)
                with self._report.catching(version.pos):
                    holder[path[-1]] = self._translator.within(expand(version, self._scope))
            self._translate(holder, path)
        finally:
            self._waiting.pop()

    def _versions(self, path: KeyPath, node: Node) -> list[Node]:
        """The rule itself, after those that it builds on."""
        versions = [node]
        for earlier in (rule_at(layer, path) for layer in reversed(self._layers)):
            if earlier is not None and earlier is not node and path in _rules_read(versions[0]):
                versions.insert(0, earlier)
        return versions

    def _needed(self, path: KeyPath, node: Node) -> Iterator[tuple[KeyPath, Node]]:
        """A rule that reads its own group as a whole gets only the rules above it."""
        for read in sorted(_rules_read(node)):
            while (found := rule_at(self._written, read)) is None:
                read = read[:-1]
            for needed, item in _leaves(found, read) if path[: len(read)] != read else ():
                if needed in self._waiting or len(self._waiting) > _LONGEST_CHAIN:
                    names = format_list(quoted(".".join(each)) for each in self._waiting[-4:])
                    raise error(f"the rules {names} are worked out from each other", node.pos, "give one a value")
                yield needed, item


def _rules_read(node: Node) -> set[KeyPath]:
    return {reference[1:] for reference in references(compile_value(node, columns=False)) if reference[0] == "rules"}


def _leaves(node: Node, path: KeyPath) -> Iterator[tuple[KeyPath, Node]]:
    if isinstance(node, Map):
        for name, item in node.entries.items():
            yield from _leaves(item, (*path, name))
    else:
        yield path, node
