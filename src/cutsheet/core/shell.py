"""Commands for a user to paste."""

import os
import re
import shlex
from collections.abc import Sequence

from cutsheet.core.diagnostics import readable_name

# After this word, PowerShell reads a line as cmd does. cmd passes the word on, and `cutsheet` passes over it.
VERBATIM = "--%"

_BARE = re.compile(r"[\w./\\:=+*-]+")
_POWERSHELL_ALTERS = re.compile('[$`"\u201c-\u201e]|^$')  # even between double quotes
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029]")


def command_line(arguments: Sequence[str], windows: bool = os.name == "nt") -> str:
    """`cutsheet` with these arguments, on one line: for a POSIX shell, or else for both cmd and PowerShell."""
    words = [_CONTROL.sub(lambda found: ascii(found[0])[1:-1], readable_name(word)) for word in arguments]
    if not windows:
        return shlex.join(["cutsheet", *words])
    verbatim = [VERBATIM] if any(map(_POWERSHELL_ALTERS.search, words)) else []
    return " ".join(["cutsheet", *verbatim, *map(_for_windows, words)])


def _for_windows(word: str) -> str:
    """A quote is doubled, which keeps cmd inside the quotes, and so are the backslashes before any quote."""
    if _BARE.fullmatch(word):
        return word
    return '"' + re.sub(r'(\\*)("|$)', r"\1\1\2\2", word) + '"'
