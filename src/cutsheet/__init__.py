"""Cutsheet turns a tabletop game described in YAML into cut sheets with backs and bleed.

The names in `__all__` are the public API. Every other module is internal.
"""

from cutsheet.core.version import __version__ as __version__

_HOMES = {
    "game.model": ("Game",),
    "core.diagnostics": ("GameError", "Problem"),
    "core.questions": ("Answer", "Question"),
    "commands.build": ("Build", "build"),
    "commands.check": ("Check", "check"),
    "commands.diff": ("Diff", "diff"),
    "commands.export": ("Export", "export"),
    "exports.vendors.estimate": ("Estimate",),
    "commands.prepare": ("load",),
    "commands.printed": ("Printed", "mark_printed"),
    "commands.release": ("Release", "release"),
    "commands.stats": ("Stats", "stats"),
    "commands.pull": ("pull",),
    "tables.online.update": ("Pulled",),
}

TYPE_CHECKING = False  # so that importing the package costs nothing
if TYPE_CHECKING:
    from cutsheet.commands.build import Build as Build
    from cutsheet.commands.build import build as build
    from cutsheet.commands.check import Check as Check
    from cutsheet.commands.check import check as check
    from cutsheet.commands.diff import Diff as Diff
    from cutsheet.commands.diff import diff as diff
    from cutsheet.commands.export import Export as Export
    from cutsheet.commands.export import export as export
    from cutsheet.commands.prepare import load as load
    from cutsheet.commands.printed import Printed as Printed
    from cutsheet.commands.printed import mark_printed as mark_printed
    from cutsheet.commands.pull import pull as pull
    from cutsheet.commands.release import Release as Release
    from cutsheet.commands.release import release as release
    from cutsheet.commands.stats import Stats as Stats
    from cutsheet.commands.stats import stats as stats
    from cutsheet.core.diagnostics import GameError as GameError
    from cutsheet.core.diagnostics import Problem as Problem
    from cutsheet.core.questions import Answer as Answer
    from cutsheet.core.questions import Question as Question
    from cutsheet.exports.vendors.estimate import Estimate as Estimate
    from cutsheet.game.model import Game as Game
    from cutsheet.tables.online.update import Pulled as Pulled
else:  # type checkers cannot read a computed list
    __all__ = sorted(name for names in _HOMES.values() for name in names)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


def __getattr__(name: str) -> object:
    import importlib

    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"cutsheet.{module}"), name)
    raise AttributeError(f"module 'cutsheet' has no attribute {name!r}")
