"""The starters of `cutsheet new --style`. Each one's files are in the folder of its name under `starters`."""

from __future__ import annotations

from typing import NamedTuple


class Style(NamedTuple):
    about: str
    fonts: tuple[str, ...] = ()  # files to copy from the bundled games' art, licences included


DEFAULT_STYLE = "garden"
STYLES = {
    "garden": Style("A small whole game: cards, tokens and a rulebook."),
}
