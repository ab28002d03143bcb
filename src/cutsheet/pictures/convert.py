"""The converters, which see only drawings that `svg.document` has made. Run as a script, this is their sandbox."""

from __future__ import annotations

import base64
import sys
from functools import cache
from typing import Any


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
    return bytes(_typst().compile({"main.typ": main.encode(), "art.svg": svg}, timestamp=0, pdf_tags=False))


def _as_pixels(svg: bytes, width: int, height: int) -> bytes:
    """The drawing as a PNG in an SVG, since the compiler takes only text from memory."""
    import resvg_py

    png = resvg_py.svg_to_bytes(svg.decode(), width=width, height=height, dpi=96, skip_system_fonts=True)
    size, address = f'width="{width}" height="{height}"', f"data:image/png;base64,{base64.b64encode(png).decode()}"
    image = f'<image {size} preserveAspectRatio="none" href="{address}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{image}</svg>'.encode()


def convert_apart(svg: bytes, width: float, height: float, rasterize: bool, seconds: int, megabytes: int) -> bytes:
    """`convert` in a process of its own, within limits of processor time and memory. No rule can tell beforehand
    what a filter will cost. Raises TimeoutError past a limit."""
    import subprocess

    arguments = [sys.executable, "-P", __file__, *map(str, (width, height, int(rasterize), seconds, megabytes))]
    try:
        # The clock on the wall is for Windows, which has no such limits, and is lenient for the sake of busy machines.
        done = subprocess.run(arguments, input=svg, capture_output=True, timeout=10 + 5 * seconds, check=False)
    except subprocess.TimeoutExpired:
        raise TimeoutError from None
    if done.returncode == 1:
        raise RuntimeError(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    if done.returncode:
        raise TimeoutError
    return done.stdout


def _main(width: float, height: float, rasterize: float, seconds: float, megabytes: float) -> None:
    if sys.platform != "win32":
        import contextlib
        import resource

        limits = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: int(seconds),
            resource.RLIMIT_DATA: int(megabytes) << 20,
        }
        for kind, limit in limits.items():
            with contextlib.suppress(ValueError, OSError):  # lower already, or not offered
                resource.setrlimit(kind, (limit, limit))
    sys.stdout.buffer.write(convert(sys.stdin.buffer.read(), width, height, bool(rasterize)))


if __name__ == "__main__":
    _main(*map(float, sys.argv[1:]))
