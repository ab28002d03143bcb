"""What an export keeps of the last one in its folder, and what it must therefore make anew."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from cutsheet.exports.vendors.ordering import component_folders
from cutsheet.exports.vendors.punchouts import JOINER
from cutsheet.exports.vendors.shipment import AUTOFILL
from cutsheet.exports.vendors.tts.saved_object import PICTURES
from cutsheet.exports.vendors.vtt.game_file import components_in
from cutsheet.game.model import Game


class EarlierExport:
    """The files in an export's folder, by whose they are."""

    def __init__(self, folder: Path, game: Game) -> None:
        self._folder, self._game = folder, game
        self._names = {own: name for name, own in component_folders(game).items()}
        self._decks = [name for name, component in game.components.items() if component.kind.held_in_hand]
        self._files = [path.relative_to(folder) for path in folder.glob("*/**/*")]

    def companions(self, asked: Collection[str], one_object: bool) -> list[str]:
        """The components whose files are tied to those that are asked for, in the game's order. A saved object, which
        is `one_object` for them all, a .vtt file, an Autofill order and a shared blank are made whole or not at all."""
        held = self._held_in("upload" if one_object else AUTOFILL)
        may_join = one_object or any(name in asked for name in self._decks)
        tied = held if may_join or None in held else set()
        tied.update(components_in(self._folder, self._game))
        for sharers in self._shared().values():
            if not sharers.isdisjoint(asked) or not sharers.issubset(self._names.values()):
                tied |= sharers
        return [name for name in self._names.values() if name in tied and name not in asked]

    def kept(self, others: Collection[str]) -> Iterator[str]:
        """The files of those components, and the pictures that saved objects name."""
        owners = {own for own, name in self._names.items() if name in others}
        owners |= {own for own, sharers in self._shared().items() if sharers and sharers.issubset(others)}
        if (decks := self._held_in(AUTOFILL)) and decks.issubset(others):
            owners.add("")  # their order
        return (path.as_posix() for path in self._files if path.parts[0] == PICTURES or _owner(path) in owners)

    def _held_in(self, area: str) -> set[str | None]:
        """The components that have files there, and None for any that has since left the game."""
        owners = {_owner(path) for path in self._files if path.parts[0] == area}
        return {self._names.get(owner) for owner in owners if owner and JOINER not in owner}

    def _shared(self) -> dict[str, set[str]]:
        """The components on each folder of shared blanks."""
        lists = (path for path in self._folder.glob(f"upload/*{JOINER}*.txt") if path.is_file())
        return {path.stem: set(path.read_text("utf-8", errors="replace").splitlines()) for path in lists}


def _owner(path: Path) -> str:
    """The folder that a file lies in or beside. An Autofill order and a virtual table are no component's."""
    is_common = len(path.parts) == 2 and (path.suffix in (".xml", ".json", ".vtt") or ".table." in path.name)
    return "" if is_common else re.split(r"[.\[]", path.parts[1])[0]
