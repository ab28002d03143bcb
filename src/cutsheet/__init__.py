"""Cutsheet turns a tabletop game described in YAML into cut sheets with backs and bleed.

The names in `__all__` are the public API. Every other module is internal.
"""

from cutsheet.core.version import __version__ as __version__

TYPE_CHECKING = False  # so that importing the package costs nothing
if TYPE_CHECKING:
    from cutsheet.commands.build import Build, build
    from cutsheet.commands.check import Check, check
    from cutsheet.commands.diff import Diff, diff
    from cutsheet.commands.export import Export, export
    from cutsheet.commands.prepare import load
    from cutsheet.commands.printed import Printed, mark_printed
    from cutsheet.commands.pull import pull
    from cutsheet.commands.release import Release, release
    from cutsheet.core.diagnostics import GameError, Problem
    from cutsheet.game.model import Game
    from cutsheet.tables.online.update import Pulled

__all__ = [
    "Build",
    "Check",
    "Diff",
    "Export",
    "Game",
    "GameError",
    "Printed",
    "Problem",
    "Pulled",
    "Release",
    "build",
    "check",
    "diff",
    "export",
    "load",
    "mark_printed",
    "pull",
    "release",
]

_HOMES = {
    "game.model": ("Game",),
    "core.diagnostics": ("GameError", "Problem"),
    "commands.build": ("Build", "build"),
    "commands.check": ("Check", "check"),
    "commands.diff": ("Diff", "diff"),
    "commands.export": ("Export", "export"),
    "commands.prepare": ("load",),
    "commands.printed": ("Printed", "mark_printed"),
    "commands.release": ("Release", "release"),
    "commands.pull": ("pull",),
    "tables.online.update": ("Pulled",),
}


def __getattr__(name: str) -> object:
    import importlib

    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"cutsheet.{module}"), name)
    raise AttributeError(f"module 'cutsheet' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
