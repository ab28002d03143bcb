"""All that a page can ask of the server. To import a module here is to register its calls."""

from cutsheet.editor.calls import (
    clipboard,
    design,
    games,
    library,
    lifting,
    printing,
    problems,
    pull,
    rulebook,
    setup,
    stats,
    whole,
)
from cutsheet.editor.calls.registry import CALLS, FILES

__all__ = [
    "CALLS",
    "FILES",
    "clipboard",
    "design",
    "games",
    "library",
    "lifting",
    "printing",
    "problems",
    "pull",
    "rulebook",
    "setup",
    "stats",
    "whole",
]
