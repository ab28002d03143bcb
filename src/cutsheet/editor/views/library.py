"""The pictures and templates that a game can use."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos, Report, error
from cutsheet.core.files import BUNDLED
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Art, Group, Page
from cutsheet.editor.messages import Message
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.watch import folders_below
from cutsheet.exports.vendors.advice import products_for
from cutsheet.exports.vendors.catalog import load_vendor, vendor_names
from cutsheet.game.layout import GameLayout
from cutsheet.pictures.names import IMAGE_SUFFIXES
from cutsheet.text.labels import label

_MOST_OFFERED = 500


class LibraryView(Message):
    pictures: list[str]
    templates: list[str]
    pieces: list[str]


class VendorProducts(Message):
    name: str
    title: str
    products: dict[str, str]  # with their sizes


def vendor_products(opened: OpenFace) -> list[VendorProducts]:
    """Those that the component could be ordered as."""
    vendors = []
    for name in vendor_names(opened.game):
        with suppress(GameError):  # its preflight tells of the mistake
            vendors.append(load_vendor(name, opened.game))
    layout = GameLayout(opened.game, Report(), opened.layouts)
    offers = [VendorProducts(each.name, each.title, products_for(layout, opened.component, each)) for each in vendors]
    return [offer for offer in offers if offer.products]


def font_page(opened: OpenFace, name: str) -> Page:
    """A few letters in one of the game's fonts."""
    family = opened.game.theme.family(name, Pos(opened.game.path))
    return Page(100, 22, label("Aa Bb Gg 123", 4, 16, 13, max_width=94, family=family))


def library_view(opened: OpenFace) -> LibraryView:
    """The pictures and templates to offer, named as they would be in the template that is open."""
    workspace, holder = opened.game.workspace, opened.laid.root.holder if opened.laid else None
    beside = (holder.pos.file if holder else opened.game.path).parent
    own = [folder for folder in (beside, opened.game.path.parent) if not folder.is_relative_to(BUNDLED / "templates")]
    pictures = _offered([*own[:1], workspace.root / "art"], IMAGE_SUFFIXES)
    templates = [
        *_offered([workspace.root / "templates"], (".yaml",)),
        *(p.name for p in BUNDLED.glob("templates/*.yaml")),
    ]
    return LibraryView(pictures, sorted({name.removesuffix(".yaml") for name in templates}), list(_pieces(opened)))


def _pieces(opened: OpenFace) -> Iterator[str]:
    """Those that the open component can show. A die or a box is one piece, whatever its rows."""
    for name, component in opened.game.components.items():
        if name != opened.name and not component.kind.is_document:
            ids = [] if component.kind.rolls else [row.id for row in component.rows if row.count]
            yield from (f"{name}/{each}" for each in ids[:_MOST_OFFERED]) if len(ids) > 1 else [name]


def art_page(opened: OpenFace, name: str, is_icon: bool) -> Page:
    """A whole picture by itself. It is looked for as a node's or a row's would be."""
    if opened.laid is None:
        raise error("there is no piece to show a picture on")
    resources, holder = opened.laid.resources, opened.laid.root.holder
    pos = holder.pos if holder else Pos(opened.game.path)
    found = (
        resources.icon(name, pos, None)
        if is_icon
        else resources.picture(name, (opened.row.pos, pos) if opened.row else (pos,))
    )
    box = Rect(0, 0, 100, 100 * found.value.height / found.value.width)
    return Page(box.width, box.height, Group((Art(found.value, box),)))


def _offered(folders: list[Path], suffixes: tuple[str, ...]) -> list[str]:
    def found() -> Iterator[str]:
        for top in folders:
            for folder in folders_below(top):
                files = (file for file in sorted(folder.iterdir()) if file.name.lower().endswith(suffixes))
                yield from (file.relative_to(top).as_posix() for file in files if not file.name.startswith("."))

    return list(dict.fromkeys(itertools.islice(found(), _MOST_OFFERED)))
