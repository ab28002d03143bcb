"""Components whose cards are finished already: a folder of images, or a PDF of cards."""

from __future__ import annotations

from cutsheet.definition.expressions import Scope
from cutsheet.definition.yamltree import Node
from cutsheet.diagnostics import Report
from cutsheet.files import Workspace


def with_finished_cards(
    name: str, node: Node, workspace: Workspace, scope: Scope, report: Report, bare: bool
) -> tuple[Node, str]:
    """The component with a row for each card that its `data` holds, and a sentence on what was found."""
    return node, ""
