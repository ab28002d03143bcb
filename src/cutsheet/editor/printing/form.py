"""The print options as a form. A new option gets a control by itself."""

import re
from collections.abc import Mapping
from typing import Any

from cutsheet.core.diagnostics import error
from cutsheet.impose.option_types import Option
from cutsheet.impose.options import KEPT, OPTIONS, PrintOptions


class PrintForm:
    """The print options, starting from those `given` to the command. A wrong one raises `OptionError`."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        self._given, start = given, PrintOptions(**given)
        self.fields = {name: _option_field(option, start) for name, option in OPTIONS.items() if not option.build_only}

    def keywords(self, chosen: Mapping[str, str]) -> dict[str, Any]:
        """For `PrintOptions`, from the text of the fields that the user has touched. A page may not name a file."""
        keywords = dict(self._given)
        for name, text in chosen.items():
            if name in self.fields and text == self.fields[name]["value"]:
                continue
            if name not in self.fields or (OPTIONS[name].names_file and text not in ("", *OPTIONS[name].choices)):
                raise error(f"{name} cannot be {text!r}", remedy="reload the page")
            keywords[name] = OPTIONS[name].parse(text) if text else None  # a mistake then shows beside the form
        return keywords


def _option_field(option: Option[Any, Any], start: PrintOptions) -> dict[str, object]:
    name = option.name
    return {
        "name": name,
        "label": option.label,
        "about": re.sub("--|`", "", option.help),
        "control": option.control,
        "choices": list(option.choices),
        "hint": PrintOptions().stored(name) if option.choices else option.hint,
        "usual": option.usual,
        "kept": name in KEPT,
        "value": option.as_typed(start.stored(name)) if name in start.given else "",
    }
