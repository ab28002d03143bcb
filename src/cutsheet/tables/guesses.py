"""Words for the remedy of a plain error, on how to give a component a key. A doubt is a question instead."""

import re
import shlex
from typing import NamedTuple


class KeyLocation(NamedTuple):
    """Where a component's keys are given: in YAML, or on the command line if the game is `bare` and has none."""

    component: str
    bare: bool

    def give(self, key: str, value: object) -> str:
        """How to give a key, such as `size` or `data.header`, in words that can end a remedy."""
        if self.bare:
            return f"pass {self.option(key, value)}"
        text = str(value)
        within, _, name = key.rpartition(".")
        word = text if re.fullmatch(r"\w[\w .+-]*|\[[\w, ]*\]", text) else "'" + text.replace("'", "''") + "'"
        place = f"the `{within}` of the component" if within else "the component"
        return f"add `{name}: {word}` to {place} '{self.component}'"

    def option(self, key: str, value: object) -> str:
        text = str(value)
        if not re.fullmatch(r"[\w.,+-]+", text):
            text = shlex.quote(text) if set('$"`!') & set(text) else f'"{text}"'
        return f"--set components.{self.component}.{key}={text}"
