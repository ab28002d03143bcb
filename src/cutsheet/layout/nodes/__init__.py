"""The kinds of node that templates are made of. Each has a file here, with its keys and its drawing."""

from cutsheet.layout.element import Element
from cutsheet.layout.nodes.flow import ColumnNode, RowNode
from cutsheet.layout.nodes.grid import GridNode
from cutsheet.layout.nodes.hexgrid import HexgridNode
from cutsheet.layout.nodes.icon import IconNode
from cutsheet.layout.nodes.image import ImageNode
from cutsheet.layout.nodes.layers import LayersNode
from cutsheet.layout.nodes.piece import PieceNode
from cutsheet.layout.nodes.places import PlacesNode
from cutsheet.layout.nodes.qr import QrNode
from cutsheet.layout.nodes.ring import RingNode
from cutsheet.layout.nodes.shape import ShapeNode
from cutsheet.layout.nodes.symbols import SymbolsNode
from cutsheet.layout.nodes.table import TableNode
from cutsheet.layout.nodes.text import TextNode
from cutsheet.layout.nodes.traces import TracesNode
from cutsheet.layout.nodes.track import TrackNode
from cutsheet.layout.nodes.use import UseNode

# In the order of the reference. Where kinds share a key, the first decides what a style may give it.
_ALL: tuple[type[Element], ...] = (
    TextNode,
    ImageNode,
    IconNode,
    ShapeNode,
    RowNode,
    ColumnNode,
    LayersNode,
    GridNode,
    TrackNode,
    RingNode,
    HexgridNode,
    PlacesNode,
    TracesNode,
    UseNode,
    PieceNode,
    SymbolsNode,
    TableNode,
    QrNode,
)
NODE_KINDS = {kind.kind: kind for kind in _ALL}
