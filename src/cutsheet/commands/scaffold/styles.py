"""The starters of `cutsheet new --style`. Each one's files are in the folder of its name under `starters`."""

from __future__ import annotations

from typing import NamedTuple


class Starter(NamedTuple):
    about: str
    fonts: tuple[str, ...] = ()  # files to copy from the bundled games' art, licences included


_SERIF = tuple(
    f"perilous-planet/fonts/{name}"
    for name in (
        "Cinzel-Bold.ttf",
        "Cinzel-OFL.txt",
        "CrimsonPro-Medium.ttf",
        "CrimsonPro-MediumItalic.ttf",
        "CrimsonPro-Bold.ttf",
        "CrimsonPro-OFL.txt",
    )
)
_SANS = tuple(f"all-systems-down/fonts/Barlow-{name}" for name in ("Regular.ttf", "Bold.ttf", "OFL.txt"))

DEFAULT_STYLE = "garden"
STYLES = {
    "garden": Starter("A small whole game: cards, tokens and a rulebook."),
    "full-art": Starter("Creature cards with a cost, keywords, a badge and flavour over a full picture.", _SERIF),
    "framed": Starter("Cards in a frame, with a table of figures and a QR code.", _SERIF),
    "icons": Starter("Clean cards that say it all with icons.", _SANS),
    "playtest": Starter("Plain cards that use little ink, with room to write on."),
}
