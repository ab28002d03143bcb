"""What the user has chosen in Print and Export. It is remembered for each game, outside the game's folder."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec

from cutsheet.core.diagnostics import GameError
from cutsheet.core.files import user_folder
from cutsheet.core.output import replace_file
from cutsheet.editor.messages import Message


class PrintChoices(Message):
    """The text of each field that the user has touched, with the latest last. Empty text asks for the default.

    With `changed`, only what differs from the last print is printed. An option that the record keeps is then as it was
    printed, unless it is in `reprint`.
    """

    changed: bool = False
    options: dict[str, str] = {}
    reprint: dict[str, str] = {}


class ExportChoices(Message):
    target: str = ""
    address: str = ""
    language: str = ""


class Choices(Message):
    printing: PrintChoices
    export: ExportChoices


class KeptSettings:
    """An option that was `given` to the command hides the remembered one, which returns when it is no longer given."""

    def __init__(self, game_id: str, given: Mapping[str, Any]) -> None:
        self._file = user_folder("data") / "settings" / f"{game_id}.json"
        self._lock = threading.Lock()
        self.choices = Choices(PrintChoices(), ExportChoices())
        with suppress(OSError, msgspec.DecodeError):
            self.choices = msgspec.json.decode(self._file.read_bytes(), type=Choices)
        printing, self._hidden = self.choices.printing, dict[str, str]()
        for name in (name for name, value in given.items() if value is not None):
            printing.reprint.pop(name, None)
            if name in printing.options:
                self._hidden[name] = printing.options.pop(name)

    def remember(self, choices: Choices) -> None:
        printing = msgspec.structs.replace(choices.printing, options=self._hidden | choices.printing.options)
        with self._lock, suppress(GameError):  # a folder that cannot be written costs only the memory of them
            self.choices = choices
            replace_file(self._file, msgspec.json.encode(Choices(printing, choices.export)))
