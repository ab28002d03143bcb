"""The converters, which see only drawings that `svg.document` has made. Run as a script, this is their sandbox."""

from __future__ import annotations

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
    name, data = "art.svg", svg
    if rasterize:
        import resvg_py

        size = {"width": max(1, round(width * 4)), "height": max(1, round(height * 4))}
        name, data = "art.png", bytes(resvg_py.svg_to_bytes(svg.decode(), skip_system_fonts=True, dpi=96, **size))
    page = f"width: {width:.4f}pt, height: {height:.4f}pt"
    main = f'#set page({page}, margin: 0pt, fill: none)\n#place(image("{name}", {page}, fit: "stretch"))'
    return bytes(_typst().compile({"main.typ": main.encode(), name: data}, timestamp=0, pdf_tags=False))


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
