"""Changes in words, the same on the terminal and on the page."""

from __future__ import annotations

from cutsheet.changes.compare import Change, Changes
from cutsheet.core.diagnostics import format_list, plural


def copies(count: int) -> str:
    return f"{count:,} {'copy' if count == 1 else 'copies'}"


def instruction(change: Change) -> str:
    """What to do about one change."""
    if change.old and change.new and change.old.hash == change.new.hash:
        action = f"throw away {change.count:,}" if change.discard else f"print {change.count:,} more"
        return f"{action} ({change.old.count:,} -> {copies(change.new.count)})"
    if not change.new:
        return f"throw away {copies(change.discard)}"
    return f"print {copies(change.count)}" + f", throw away {change.discard:,}" * bool(change.discard)


def verdict(changes: Changes, since: str) -> str:
    """The changes, summed up in one sentence."""
    if not changes:
        return f"Nothing has changed since {since}."
    printing = [plural(changes.to_print, "piece")] * bool(changes.to_print) + ["the rulebook"] * bool(changes.rulebooks)
    steps = [f"print {format_list(printing)}"] * bool(printing)
    steps += [f"throw away {plural(changes.to_discard, 'old piece')}"] * bool(changes.to_discard)
    return f"{'; '.join(steps).capitalize()}."
