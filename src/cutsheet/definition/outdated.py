"""A value that is replaced loses the translations of the old one, which would else go on being printed."""

from dataclasses import replace

from cutsheet.definition.languages import is_number, is_twin, original_of, twins_in, without_twins
from cutsheet.definition.yamltree import Map, Node, Scalar


def without_outdated_twins(old: Map, new: Map, language: str = "") -> Map:
    """`new` is `old` with other values laid over it, so a node that is in both was not given again. `language` is the
    one being built, whose code may be too rare to be known for one."""
    entries, in_language = dict(new.entries), twins_in(old, language).values()
    for name, node in new.entries.items():
        before, original = old.entries.get(name), original_of(name)
        translates = before and (is_twin(name, old.entries) or (name in in_language and not is_number(before)))
        if before and translates and original in new.entries:
            ending = name.removeprefix(original)
            if kept := _still_true(before, node, old.entries[original], new.entries[original], ending):
                entries[name] = kept
            else:
                del entries[name]
        elif node is not before and isinstance(before, Map) and isinstance(node, Map):
            entries[name] = without_outdated_twins(before, node, language)
    return _with_entries(new, entries)


def _still_true(old_twin: Node, twin: Node, was: Node, now: Node, ending: str) -> Node | None:
    """What is left of a twin when its original has gone from `was` to `now`."""
    if not (isinstance(old_twin, Map) and isinstance(twin, Map) and isinstance(was, Map) and isinstance(now, Map)):
        return twin if twin is not old_twin or _is_same(was, now) else None
    given = {name: node for name, node in twin.entries.items() if node is not old_twin.entries.get(name)}
    if not old_twin.entries.keys() <= was.entries.keys():  # its keys are translated, so nothing says which is which
        return twin if _covers(len(given), was, now) else _with_entries(twin, given) if given else None
    entries = dict(given)
    for name in old_twin.entries.keys() & twin.entries.keys() & now.entries.keys():
        has_newer = name not in given and now.entries.get(name + ending) is not was.entries.get(name + ending)
        kept = _still_true(old_twin.entries[name], twin.entries[name], was.entries[name], now.entries[name], ending)
        if kept and not has_newer:
            entries[name] = kept
        else:
            entries.pop(name, None)
    return _with_entries(twin, {name: entries[name] for name in twin.entries if name in entries})


def _covers(count: int, was: Map, now: Map) -> bool:
    """Whether that many new entries of a twin can stand for all that has changed."""
    changed = sum(not _is_same(was.entries.get(name), node) for name, node in without_twins(now.entries).items())
    return changed <= count and was.entries.keys() <= now.entries.keys()


def _is_same(one: Node | None, other: Node) -> bool:
    return one is other or (one is not None and _content(one) == _content(other))


def _content(node: Node) -> object:
    if isinstance(node, Map):
        return {name: _content(value) for name, value in without_twins(node.entries).items()}
    return node.text if isinstance(node, Scalar) else list(map(_content, node.items))


def _with_entries(node: Map, entries: dict[str, Node]) -> Map:
    return replace(node, entries=entries, key_pos={name: pos for name, pos in node.key_pos.items() if name in entries})
