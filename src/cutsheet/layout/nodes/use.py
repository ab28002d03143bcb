"""The `use` node: another template, drawn in a box."""

from collections.abc import Sequence
from dataclasses import replace

from cutsheet.definition.expressions import Scope
from cutsheet.definition.keys import key, required
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.sources import Via
from cutsheet.definition.types import ANY, TEXT, map_of
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.container import Expand, Overlay
from cutsheet.layout.element import Element
from cutsheet.layout.resources import Resources


class UseNode(Overlay):
    kind = "use"
    names_template = True

    use = required(TEXT, "A template, drawn in this node's box.", shown=usual("Template", control="template"))
    with_ = key(map_of(ANY), "Values that the template can use like columns.", {}, shown=rare("Template values"))

    def make_children(self, canvas: Canvas, scope: Scope, expand: Expand) -> Sequence[Element]:
        if not self.use:
            return []
        also = None if self.node.settings["use"].fixed else canvas.row_pos()
        template = canvas.fetch(Resources.template, self.use, self.pos("use"), also)
        if self.with_ and (piece := scope.facts.get("piece")):
            template.warn_of_misspelt(self.with_, self.pos("with"), canvas.report)
            scope = replace(scope, facts={**scope.facts, "piece": piece | {"parts": piece["parts"].given(self.with_)}})
        return expand(template.nodes, template.scope(scope, self.with_), Via("partial", self.use, self.pos("use")))
