"""PNG by a second road: our SVG, drawn by cairosvg. It needs a system library that Windows and macOS lack."""

import io

from cutsheet.core.diagnostics import error
from cutsheet.core.scene import Art, Composite, Group, Page
from cutsheet.core.units import pixel_size
from cutsheet.core.visitor import groups, leaves
from cutsheet.render.batch import draw_pages
from cutsheet.render.png import encode_png
from cutsheet.render.svg import write_svg

_INSTALL = (
    "install it (Debian or Ubuntu: apt install libcairo2; Fedora: dnf install cairo; macOS: brew install cairo; "
    "Windows: MSYS2's mingw-w64-x86_64-cairo, with its bin folder on PATH), or leave out --renderer cairo"
)


def draw_with_cairo(page: Page, dpi: float, transparent: bool = False) -> bytes:
    """The page as a PNG file. cairosvg knows no blend modes and misreads masks, so pdfium draws a page with either."""
    from PIL import Image

    try:
        import cairosvg
    except (ImportError, OSError):
        raise error("--renderer cairo needs the Cairo library, which was not found", remedy=_INSTALL) from None
    if _is_beyond_cairo(page.content):
        [png] = draw_pages([page], dpi, transparent)
        return png
    width, height = pixel_size(page.width, page.height, dpi)
    paper = None if transparent else "white"
    svg = write_svg(page, dpi=dpi)
    drawn = cairosvg.svg2png(svg, output_width=width, output_height=height, background_color=paper)
    return encode_png(Image.open(io.BytesIO(drawn)).convert("RGBA" if transparent else "RGB"), dpi)


def _is_beyond_cairo(scene: Group) -> bool:
    pictures = (leaf.picture for leaf, _ in leaves(scene, enter=lambda _: True) if isinstance(leaf, Art))
    return any(group.mask or group.blend != "normal" for group in groups(scene)) or any(
        _is_beyond_cairo(picture.scene) for picture in pictures if isinstance(picture, Composite)
    )
