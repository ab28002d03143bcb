"""Cutsheet turns a tabletop game described in YAML into cut sheets with backs and bleed.

The names in `__all__` are the public API. Every other module is internal.
"""

from __future__ import annotations

from cutsheet.version import __version__ as __version__

TYPE_CHECKING = False  # so that importing the package costs nothing
if TYPE_CHECKING:
    from cutsheet.diagnostics import GameError, Problem
    from cutsheet.game.model import Game
    from cutsheet.jobs.build import Build, build
    from cutsheet.jobs.check import Check, check
    from cutsheet.jobs.diff import Diff, diff
    from cutsheet.jobs.export import Export, export
    from cutsheet.jobs.prepare import load
    from cutsheet.jobs.printed import Printed, mark_printed
    from cutsheet.jobs.pull import pull
    from cutsheet.jobs.release import Release, release
    from cutsheet.online import Pulled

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
    "diagnostics": ("GameError", "Problem"),
    "jobs.build": ("Build", "build"),
    "jobs.check": ("Check", "check"),
    "jobs.diff": ("Diff", "diff"),
    "jobs.export": ("Export", "export"),
    "jobs.prepare": ("load",),
    "jobs.printed": ("Printed", "mark_printed"),
    "jobs.release": ("Release", "release"),
    "jobs.pull": ("pull",),
    "online": ("Pulled",),
}


def __getattr__(name: str) -> object:
    import importlib

    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"cutsheet.{module}"), name)
    raise AttributeError(f"module 'cutsheet' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
