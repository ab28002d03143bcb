"""The `layers` node."""

from cutsheet.definition.keys import required
from cutsheet.definition.labels import usual
from cutsheet.definition.types import NODES
from cutsheet.layout.container import Overlay


class LayersNode(Overlay):
    kind = "layers"

    layers = required(NODES, "Nodes on top of one another, in one box.", shown=usual("Group"))
