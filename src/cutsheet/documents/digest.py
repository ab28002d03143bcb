"""A rulebook's digest: a name for what it says and shows.

Print records hold these digests, so the encoding below is frozen, with its names, its order and its defaults: a change
to it marks every printed rulebook as changed. Something new gets a key of its own, which is left out when it is unused.
"""

import hashlib
import json
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from cutsheet.core.scene import Color, Group
from cutsheet.documents import tree
from cutsheet.documents.design import ParagraphStyle
from cutsheet.documents.typeset import Document
from cutsheet.text.fonts import Family
from cutsheet.text.styled import Span

_ROLES = ("body", "callout", "caption", "heading", "minor", "subheading", "subtitle", "table", "title")
_USUAL_COLOR = Color(0.11, 0.13, 0.16)
_LEFT_OUT: Any = object()

_Record = tuple[str, dict[str, Any]]


def book_digest(
    book: Document,
    columns: int,
    size: tuple[float, float] | None,
    margin: float | None,
    more: Mapping[str, Any],
    hash_scene: Callable[[Group], str],
) -> str:
    """Paper, file names, comments and the wrapping of lines in the source are no part of it. `more` has the
    book's later settings, by key."""

    @cache
    def drawn(drawing: tree.Drawing) -> str:
        return f"{hash_scene(drawing.scene)} {drawing.width:.2f} {drawing.height:.2f}"

    styles = book.styles
    roles = [(role, styles.roles[role]) for role in _ROLES]  # type: ignore[index]
    look = (roles, styles.accent, styles.callout_fill, styles.callout_bar)
    whole: tuple[Any, ...] = (book.title, book.blocks, book.cover, look, columns, size, margin)
    furniture = book.furniture
    later = {
        **more,
        **furniture.running,
        **{f"{role} band": bands for role, bands in furniture.bands.items()},
        "backgrounds": furniture.backgrounds if any(furniture.backgrounds) else None,
        "ornament": furniture.ornament,
        "table fill": styles.table_fill,
    }
    if used := sorted((key, value) for key, value in later.items() if value is not None):
        whole += (used,)
    return hashlib.sha256(json.dumps(_data(whole, drawn)).encode()).hexdigest()[:20]


def _data(value: Any, drawn: Callable[[tree.Drawing], str]) -> Any:
    """As JSON takes it. A colour is its four channels, and a length is its value and its unit."""
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, tree.Drawing):
        return drawn(value)
    if isinstance(value, Family):
        return [font and font.digest for font in (value.regular, value.bold, value.italic, value.bold_italic)]
    if isinstance(value, tuple | list) and not isinstance(value, Span):
        return [_data(item, drawn) for item in value]
    name, keys = _record(value)
    return [name, {key: _data(item, drawn) for key, item in keys.items() if item is not _LEFT_OUT}]


def _unless(value: Any, default: Any) -> Any:
    return _LEFT_OUT if value == default else value


def _record(part: tree.Block | tree.Figure | tree.Inset | Span | ParagraphStyle) -> _Record:
    match part:
        case Span():
            return "Span", _span_keys(part)
        case ParagraphStyle():
            return "Lettering", _paragraph_keys(part)
        case tree.Inset():
            size = {"ems": _unless(part.ems, 1.0), "width": _unless(part.width, None)}
            return "Inset", {"drawing": part.drawing, **size, "rise": _unless(part.rise, 0.0)}
        case tree.Figure():
            rest = {"caption": _unless(part.caption, ()), "legible": _unless(part.legible, False)}
            return "Figure", {"drawing": part.drawing, "width": part.width, **rest}
        case _:
            return _block(part)


def _block(block: tree.Block) -> _Record:
    match block:
        case tree.Paragraph(line, role):
            return "Paragraph", {"line": line, "role": _unless(role, None)}
        case tree.Title(line, subtitle):
            return "Title", {"line": line, "subtitle": _unless(subtitle, ())}
        case tree.Heading(line, level, anchor):
            return "Heading", {"line": line, "level": _unless(level, 1), "anchor": _unless(anchor, "")}
        case tree.Items(items, start, loose):
            return "Items", {"items": items, "start": _unless(start, None), "loose": _unless(loose, False)}
        case tree.Callout(blocks):
            return "Callout", {"blocks": blocks}
        case tree.Code(text):
            return "Code", {"text": text}
        case tree.Table(header, rows, aligns):
            return "Table", {"header": header, "rows": rows, "aligns": _unless(aligns, ())}
        case tree.Figures(figures, wide):
            return "Figures", {"figures": figures, "wide": _unless(wide, False)}
        case tree.Beside(figure, side, blocks):
            return "Beside", {"figure": figure, "side": side, "blocks": blocks}
        case tree.Gallery(entries, cell, height, role):
            return "Gallery", {"entries": entries, "cell": cell, "height": height, "role": _unless(role, "table")}
        case tree.TableOfContents(lines):
            return "Mark", {"kind": "contents", "lines": _unless(list(lines.items()), [])}
        case tree.Break(kind):
            return "Mark", {"kind": kind}


def _span_keys(span: Span) -> dict[str, Any]:
    style, halo = span.style, span.style.halo
    keys = {
        "bold": style.bold,
        "italic": style.emphasis or None,
        "strike": style.strike,
        "code": style.code,
        "link": style.link,
        "underline": style.underline,
        "color": style.color,
        "halo": halo and (halo.color, halo.width),
        "font": style.font,
        "size": style.size,
        "case": style.case,
        "tracking": style.tracking,
        "features": sorted(style.features) or None,
        "scale": _unless(style.scale, 1.0),
        "rise": _unless(style.rise, 0.0),
    }
    return {"text": span.text} | {key: value for key, value in keys.items() if value is not None}


def _paragraph_keys(paragraph: ParagraphStyle) -> dict[str, Any]:
    text = paragraph.text
    return {
        "font": text.font,
        "size": paragraph.size,
        "color": _unless(text.color, _USUAL_COLOR),
        "bold": _unless(text.bold, False),
        "italic": _unless(text.italic, False),
        "case": _unless(text.case, "none"),
        "tracking": _unless(text.tracking, 0.0),
        "line_height": _unless(paragraph.line_height, 1.34),
        "align": _unless(paragraph.align, ""),
    }
