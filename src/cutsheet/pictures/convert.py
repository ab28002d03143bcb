"""The converters, which see only drawings that `svg.document` has made."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

from cutsheet.core.data_address import data_address
from cutsheet.core.workers import ProcessPool

_ONE_AT_A_TIME = threading.Lock()  # the compiler refuses a second thread, and the drawing would get the blame


@cache
def _typst() -> Any:
    """One compiler serves all drawings: making one takes ten times as long as converting an icon."""
    import typst

    return typst.Compiler(font_paths=typst.Fonts(include_system_fonts=False, include_embedded_fonts=False))


def convert(svg: bytes, width: float, height: float, rasterize: bool) -> bytes:
    """A PDF page of that size in points. Filters, or with `rasterize` everything, get four pixels to the point."""
    if rasterize:
        svg = _as_pixels(svg, round(width * 4), round(height * 4))
    page = f"width: {width:.4f}pt, height: {height:.4f}pt"
    main = f'#set page({page}, margin: 0pt, fill: none)\n#place(image("art.svg", {page}, fit: "stretch"))'
    with _ONE_AT_A_TIME:
        return bytes(_typst().compile({"main.typ": main.encode(), "art.svg": svg}, timestamp=0, pdf_tags=False))


def _as_pixels(svg: bytes, width: int, height: int) -> bytes:
    """The drawing as a PNG in an SVG, since the compiler takes only text from memory."""
    import resvg_py

    png = resvg_py.svg_to_bytes(svg.decode(), width=width, height=height, dpi=96, skip_system_fonts=True)
    size = f'width="{width}" height="{height}"'
    image = f'<image {size} preserveAspectRatio="none" href="{data_address(png)}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{image}</svg>'.encode()


def convert_apart(svg: bytes, width: float, height: float, rasterize: bool, seconds: int, megabytes: int) -> bytes:
    """`convert` in a process of its own, within limits of processor time and memory. No rule can tell beforehand
    what a filter will cost. Raises TimeoutError past a limit."""
    from cutsheet.core.diagnostics import GameError  # not at the top, which that process runs too

    work = partial(_within_limits, partial(convert, svg, width, height, rasterize), seconds, megabytes)
    try:
        with ProcessPool(1) as pool:
            # The clock on the wall is for Windows, which has no such limits. It is lenient, for busy machines.
            return pool.submit(work).result(timeout=10 + 5 * seconds)
    except GameError:  # the process died
        raise TimeoutError from None
    except RuntimeError as failure:
        raise RuntimeError(str(failure).strip().rpartition("\n")[2]) from None  # without its traceback


def _within_limits(work: Callable[[], bytes], seconds: int, megabytes: int) -> bytes:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C cannot reach a caller that waits on Windows, or on a thread
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_CPU: seconds, resource.RLIMIT_DATA: megabytes << 20}
        for kind, limit in limits.items():
            with suppress(ValueError, OSError):  # lower already, or not offered
                resource.setrlimit(kind, (limit, limit))
    return work()
