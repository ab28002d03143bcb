"""What the inspector offers: the controls of each kind of node, and the game's pictures and templates."""

from starlette.responses import Response

from cutsheet.editor.calls.registry import Caller, Nothing, call, file, png_reply
from cutsheet.editor.messages import Message, Place
from cutsheet.editor.views.gallery import draw_png
from cutsheet.editor.views.library import (
    LibraryView,
    VendorProducts,
    art_page,
    font_page,
    library_view,
    vendor_products,
)
from cutsheet.editor.views.schema import SchemaView, schema_view


class ArtName(Message):
    name: str
    component: str
    side: str
    row: str
    icon: bool = False
    font: bool = False
    large: bool = False


@call("reads")
def schema(caller: Caller, _: Nothing) -> SchemaView:
    return schema_view()


@call("reads")
def library(caller: Caller, place: Place) -> LibraryView:
    with caller.opened(place) as opened:
        return library_view(opened)


@call("reads")
def products(caller: Caller, place: Place) -> list[VendorProducts]:
    with caller.opened(place) as opened:
        return vendor_products(opened)


@file
def art(caller: Caller, wanted: ArtName) -> Response:
    with caller.opened(Place(wanted.component, wanted.side, wanted.row)) as opened:
        page = font_page(opened, wanted.name) if wanted.font else art_page(opened, wanted.name, wanted.icon)
    return png_reply(draw_png(page, 900 if wanted.large else 320 if wanted.font else 160))
