"""Renames a column or a rule, along with its uses."""

from cutsheet.core.diagnostics import error
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.messages import Outcome
from cutsheet.editor.open_face import OpenFace


class RenameColumn(Edit):
    """`column` is as formulas spell it, and `title` is its new header."""

    column: str
    title: str

    def apply(self, opened: OpenFace) -> Outcome:
        raise error("columns cannot be renamed yet")


class RenameRule(Edit):
    """`path` leads from the top of the rules to the rule, as in `["damage", "fire"]`."""

    path: list[str]
    name: str

    def apply(self, opened: OpenFace) -> Outcome:
        raise error("rules cannot be renamed yet")


def uses_of_column(opened: OpenFace, column: str) -> list[str]:
    """In words that can follow "It is used by", such as "the back of cards"."""
    return []
