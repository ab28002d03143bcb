"""SVG files as trees that remember their lines, and such trees as text again."""

from __future__ import annotations

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast
from xml.etree.ElementTree import Element, fromstring
from xml.parsers import expat

from cutsheet.core.diagnostics import GameError, Pos, error, quoted
from cutsheet.core.files import MEGABYTE

MAX_BYTES = 40 * MEGABYTE
MAX_ELEMENTS = 50_000
MAX_ATTRIBUTES = 400_000
MAX_DEPTH = 100
MAX_DECLARATIONS = 1000
SIMPLIFY = "simplify the drawing, or export it as PNG"

_SVG = "http://www.w3.org/2000/svg"
_XLINK = "http://www.w3.org/1999/xlink"
_ATTRIBUTES = {f"{_XLINK} href": "href", "http://www.w3.org/XML/1998/namespace space": "space"}
_INNER_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\w+);)")
_ESCAPES = {ord("&"): "&amp;", ord("<"): "&lt;", ord(">"): "&gt;", ord('"'): "&quot;"}
# Converters and browsers read these only from `style`.
_STYLE_ONLY = ("isolation", "mix-blend-mode")


class SvgElement(Element):
    """An element. `links` holds, by attribute, the elements that it refers to, so that ids do not matter."""

    def __init__(self, tag: str, attributes: dict[str, str], pos: Pos) -> None:
        super().__init__(tag, attributes)
        self.pos = pos
        self.links: dict[str, SvgElement] = {}

    @property
    def children(self) -> list[SvgElement]:
        return cast("list[SvgElement]", self[:])

    def walk(self, tag: str | None = None) -> Iterator[SvgElement]:
        return cast("Iterator[SvgElement]", self.iter(tag))

    def ids(self) -> dict[str, SvgElement]:
        """The first of a name wins."""
        return {node.attrib["id"]: node for node in list(self.walk())[::-1] if "id" in node.attrib}

    def bare_copy(self) -> SvgElement:
        """The element without its children."""
        twin = SvgElement(self.tag, self.attrib, self.pos)
        twin.text, twin.tail, twin.links = self.text, self.tail, dict(self.links)
        return twin


class Parser:
    """Parses a drawing and the drawings that it links, which share its limits."""

    def __init__(self) -> None:
        self._bytes = self._elements = self._attributes = self._declarations = 0

    def parse(self, data: bytes, path: Path) -> SvgElement:
        """The root. Comments, and whatever is in an editor's own namespace, are left out."""
        self._path, self._data = path, _unzipped(data, path).lstrip(b" \t\r\n")
        self._growth = 0
        self._open = [SvgElement("", {}, Pos(path))]
        self._texts: dict[tuple[SvgElement, str], list[str]] = defaultdict(list)
        self._expat = parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self._text, self._entity
        parser.AttlistDeclHandler, parser.SkippedEntityHandler = self._declaration, self._undefined
        self._spend(len(self._data))
        self._attributes += self._data.count(b"=")  # beforehand, since they could all be on one element
        if self._attributes > MAX_ATTRIBUTES:
            raise error(f"this SVG has more than {MAX_ATTRIBUTES:,} attributes", Pos(path), SIMPLIFY)
        try:
            parser.Parse(self._data, True)
        except expat.ExpatError as failure:
            pos = Pos(path, failure.lineno, failure.offset + 1)
            remedy = "mend it here, or save the file again from its editor"
            raise error(f"this SVG is damaged: {expat.ErrorString(failure.code)}", pos, remedy) from None
        except (ValueError, LookupError):
            raise error("this SVG is in an encoding that cannot be read", Pos(path, 1), "save it as UTF-8") from None
        for (node, where), parts in self._texts.items():
            setattr(node, where, "".join(parts))
        roots = self._open[0].children
        if not roots or roots[0].tag != "svg":
            raise error("this file is XML or HTML, but not SVG", Pos(path, 1), "save the picture itself as SVG")
        return roots[0]

    def _error(self, message: str, remedy: str) -> GameError:
        return error(message, Pos(self._path, self._expat.CurrentLineNumber), remedy)

    def _spend(self, size: int) -> None:
        self._bytes += size
        if self._bytes > MAX_BYTES:
            raise self._error(f"this SVG unpacks to more than {MAX_BYTES // MEGABYTE} MB", SIMPLIFY)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > MAX_ELEMENTS:
            raise self._error(f"this SVG has more than {MAX_ELEMENTS:,} elements", SIMPLIFY)
        if len(self._open) > MAX_DEPTH:
            raise self._error(f"this SVG is nested more than {MAX_DEPTH} deep", "ungroup its parts")
        space, _, tag = name.rpartition(" ")
        kept = {_ATTRIBUTES.get(k, k): v for k, v in attributes.items() if " " not in k or k in _ATTRIBUTES}
        node = SvgElement(tag, kept, Pos(self._path, self._expat.CurrentLineNumber))
        if space in (_SVG, ""):
            self._open[-1].append(node)
        self._open.append(node)

    def _end(self, name: str) -> None:
        self._open.pop()

    def _text(self, text: str) -> None:
        parent = self._open[-1]
        self._texts[(cast("SvgElement", parent[-1]), "tail") if len(parent) else (parent, "text")].append(text)

    def _declaration(self, *_: Any) -> None:
        self._declarations += 1
        if self._declarations > MAX_DECLARATIONS:
            raise self._error(f"this SVG has more than {MAX_DECLARATIONS:,} declarations", "save it as plain SVG")

    def _entity(self, name: str, parameter: bool, value: str | None, *_: Any) -> None:
        """Illustrator names namespaces and styles by entities. Only such plain ones are let through."""
        self._declaration()
        if value is None or parameter or _INNER_ENTITY.search(value):
            raise self._error(f"the entity {quoted(name)} refers to a file or to other entities", "save as plain SVG")
        if len(value) > self._growth:  # at worst, every ampersand in the file stands for the longest entity
            self._spend((len(value) - self._growth) * self._data.count(b"&"))
            self._growth = len(value)

    def _undefined(self, name: str, parameter: bool) -> None:
        raise self._error(f"the entity {quoted(name)} is not defined", "type the character itself")


def _unzipped(data: bytes, path: Path) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        return zlib.decompressobj(wbits=31).decompress(data, MAX_BYTES + 1)
    except zlib.error:
        raise error("this compressed SVG is damaged", Pos(path), "save it again") from None


def read_back(text: str) -> SvgElement:
    """The tree that `write` was given."""
    ids: dict[str, SvgElement] = {}

    def made(element: Element) -> SvgElement:
        attributes = {name.rpartition("}")[2]: value for name, value in element.items()}
        node = SvgElement(element.tag.rpartition("}")[2], attributes, Pos(Path()))
        node.attrib.update(pair.partition(":")[::2] for pair in node.attrib.pop("style", "").split(";") if pair)
        ids[node.attrib.pop("id", "")] = node
        node.extend([made(child) for child in element])
        return node

    root = made(fromstring(text))
    for node in root.walk():
        for name, value in node.items():
            if value.startswith("#" if name == "href" else "url(#"):
                node.links[name] = ids[node.attrib.pop(name).partition("#")[2].rstrip(")")]
    return root


def write(root: SvgElement) -> str:
    """The tree in one canonical spelling: attributes in order, ids numbered by first use, no text."""
    ids: dict[SvgElement, str] = {}
    for node in root.walk():
        for _, target in sorted(node.links.items()):
            ids.setdefault(target, f"i{len(ids)}")
    parts: list[str] = []

    def add(node: SvgElement, extra: str = "") -> None:
        values = dict(node.attrib)
        for name, target in node.links.items():
            values[name] = f"#{ids[target]}" if name == "href" else f"url(#{ids[target]})"
        if node in ids:
            values["id"] = ids[node]
        if "href" in values:
            values["xlink:href"] = values.pop("href")
        if style := ";".join(f"{name}:{values.pop(name)}" for name in _STYLE_ONLY if name in values):
            values["style"] = style
        attributes = "".join([f' {name}="{value.translate(_ESCAPES)}"' for name, value in sorted(values.items())])
        parts.append(f"<{node.tag}{extra}{attributes}{'>' if len(node) else '/>'}")
        for child in node.children:
            add(child)
        parts.append(f"</{node.tag}>" if len(node) else "")

    add(root, f' xmlns="{_SVG}" xmlns:xlink="{_XLINK}"')
    return "".join(parts)
