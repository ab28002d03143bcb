"""Copies what a page draws, and nothing else: no script, link, attachment, hidden layer or unused resource."""

import io
import re
import zlib
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from pypdf import generic

from cutsheet.core.files import MEGABYTE
from cutsheet.pictures.bitmap import MAX_PIXELS
from cutsheet.pictures.pdf.layers import without_layers
from cutsheet.render.pdf import syntax
from cutsheet.render.pdf.objects import ObjectTable
from cutsheet.render.pdf.syntax import Ref

MAX_DRAWING = 60 * MEGABYTE  # of a page's instructions, with each form counted as often as it is drawn
_MAX_UNPACKED = 1000 * MEGABYTE  # of a page's images and fonts
_MAX_DEPTH = 60
_CALL = 60  # bytes that drawing a form counts for, however little is in it

_NAME = re.compile(rb"/([^\s/\[\]<>(){}%]+)")
_DRAWN = re.compile(rb"/([^\s/\[\]<>(){}%]+)\s*Do\b")
_DEFAULT_SPACES = (b"DefaultGray", b"DefaultRGB", b"DefaultCMYK")
_RESOURCES = ("/ExtGState", "/ColorSpace", "/Pattern", "/Shading", "/XObject", "/Font", "/Properties")
# Of a stream's keys, those that lead to an editor's own data, to other files or to other parts of the document.
_UNDRAWN = re.compile(
    r"/(Length|DL|F|FFilter|FDecodeParms|Resources|Metadata|PieceInfo|LastModified|AF|OC|OPI|Ref|Alternates"
    r"|StructParents?|Measure|PtData|ID|PTEX.*)"
)
_FOREIGN_TYPES = ("/Action", "/Annot", "/Catalog", "/EmbeddedFile", "/Filespec", "/Metadata", "/Page", "/Pages")
_FOREIGN_KEYS = frozenset(("/JS", "/URI", "/EF", "/AA", "/OpenAction", "/Annots"))
_NOTHING = {"Subtype": "/Form", "BBox": [0, 0, 1, 1]}


class TooLargeError(Exception):
    """Says what there is too much of."""


class Layers:
    """Optional content. Our own file has no layers, so what the author has switched off must be left out."""

    def __init__(self, catalog: Any) -> None:
        def listed(*keys: str) -> set[int]:
            return {id(layer.get_object()) for layer in entry(catalog, "/OCProperties", *keys) or ()}

        self._off = listed("/D", "/OFF")
        if entry(catalog, "/OCProperties", "/D", "/BaseState") == "/OFF":
            self._off = listed("/OCGs") - listed("/D", "/ON")

    def hides(self, layer: Any) -> bool:
        """Whether a layer, or a rule about several, is off in print."""
        if entry(layer, "/Type") == "/OCMD":
            on = [not self._is_off(member) for member in entry_list(layer, "/OCGs")]
            shown = {"/AllOn": all(on), "/AnyOff": not all(on), "/AllOff": not any(on)}.get(entry(layer, "/P"), any(on))
            return bool(on) and not shown
        return entry(layer, "/Type") == "/OCG" and self._is_off(layer)

    def _is_off(self, layer: Any) -> bool:
        in_print = entry(layer, "/Usage", "/Print", "/PrintState")
        return bool(in_print == "/OFF" or id(layer.get_object()) in self._off)

    def without_hidden(self, content: bytes, resources: Any) -> bytes:
        """The instructions, less those that paint in a hidden layer. Changes of state still count there."""
        hidden = {name for name, layer in (entry(resources, "/Properties") or {}).items() if self.hides(layer)}
        return without_layers(content, lambda name: _pypdf_name(name.encode()) in hidden) if hidden else content


class Copier:
    """Serves one file, a page at a time. What its pages share is copied once. Raises TooLargeError, or any other error
    if the file is damaged."""

    def __init__(self, layers: Layers) -> None:
        self._table, self._layers = ObjectTable(), layers
        self._shared: dict[int, tuple[Ref, bool]] = {}  # and whether it blends
        self._equal: dict[str, Ref] = {}  # some producers repeat one dictionary for each of many small forms
        self._work: dict[object, int] = {}
        self._sizes: dict[Ref, int] = {}  # unpacked
        self.start_page()

    def start_page(self) -> None:
        self.blends = False  # whether anything has a blend mode, which must not reach what lies under the page
        self._own: dict[int, Ref | None] = {}  # what another page may draw otherwise. None while it is being copied
        self._is_own = False
        self._unpacked = self._depth = 0

    def finish_page(self, content: bytes, entries: dict[str, Any]) -> ObjectTable:
        """The page's objects. The last is a form with that content."""
        page, copied = ObjectTable(), dict[Ref, Ref]()
        page.stream(content, self._table.copy(entries, page, copied))
        if sum(self._sizes.get(ref, 0) for ref in copied) > _MAX_UNPACKED:
            raise TooLargeError("more data than can be unpacked")
        return page

    def form(self, entries: dict[str, Any], content: bytes, resources: Any) -> Ref:
        """Adds a stream that draws `content`."""
        content = self._layers.without_hidden(content, resources)
        used = self._resources(resources, _NAME.findall(content))
        forms = used.get("XObject", {})
        calls = Counter(_DRAWN.findall(content))
        work = len(content) + sum(n * self._work.get(forms.get(syntax.name(name)), _CALL) for name, n in calls.items())
        if work > MAX_DRAWING:
            raise TooLargeError(f"more than {MAX_DRAWING // MEGABYTE} MB of drawing")
        added = self._table.stream(zlib.compress(content, 6), entries | {"Resources": used, "Filter": "/FlateDecode"})
        self._work[added] = work + _CALL
        return added

    def copy(self, value: Any, outer: Any = None) -> Any:
        """`outer` are the resources that serve a form which has none of its own."""
        if isinstance(value, generic.IndirectObject):
            return self._indirect(value, outer)
        if isinstance(value, generic.StreamObject):
            return self._stream(value, outer)
        if isinstance(value, generic.DictionaryObject):
            return self._dictionary(value, outer)
        if isinstance(value, generic.ArrayObject):
            return [self.copy(item, outer) for item in value]
        return _simple(value)

    def _indirect(self, reference: Any, outer: Any) -> Any:
        if reference.idnum not in self._shared and reference.idnum not in self._own:
            self._add(reference, outer)
        if reference.idnum in self._own:
            self._is_own = True
            return self._own[reference.idnum] or "null"  # what refers to itself draws nothing
        ref, blends = self._shared[reference.idnum]
        self.blends |= blends
        return ref

    def _add(self, reference: Any, outer: Any) -> None:
        if (target := reference.get_object()) is None:
            raise ValueError("a part of it is missing")
        if self._depth > _MAX_DEPTH:
            raise TooLargeError(f"parts that are nested more than {_MAX_DEPTH} deep")
        blended, was_own = self.blends, self._is_own
        self.blends = self._is_own = False
        self._own[reference.idnum], self._depth = None, self._depth + 1
        value = self.copy(target, outer)
        self._own[reference.idnum] = ref = value if isinstance(value, tuple) else self._once(value)
        if not self._is_own:
            del self._own[reference.idnum]
            self._shared[reference.idnum] = ref, self.blends
        self.blends, self._is_own, self._depth = self.blends or blended, was_own, self._depth - 1

    def _once(self, value: Any) -> Ref:
        if (key := repr(value)) not in self._equal:
            self._equal[key] = self._table.add(value)
        return self._equal[key]

    def _resources_of(self, drawing: Any, outer: Any) -> Any:
        self._is_own |= "/Resources" not in drawing
        return drawing.get("/Resources", outer)

    def _dictionary(self, value: Any, outer: Any) -> Any:
        if entry(value, "/Type") in _FOREIGN_TYPES or not _FOREIGN_KEYS.isdisjoint(value):
            return "null"
        self.blends |= value.get("/BM", "/Normal") not in ("/Normal", "/Compatible")
        if entry(value, "/Subtype") != "/Type3":
            return {_key(name): self.copy(value.raw_get(name), outer) for name in value if name != "/Metadata"}
        glyphs = b" ".join(unpacked(glyph.get_object()) for glyph in value["/CharProcs"].values())
        font = {_key(name): self.copy(value.raw_get(name)) for name in value if name != "/Resources"}
        return font | {"Resources": self._resources(self._resources_of(value, outer), _NAME.findall(glyphs))}

    def _stream(self, stream: Any, outer: Any) -> Any:
        if entry(stream, "/Type") in _FOREIGN_TYPES:
            return "null"
        if (
            entry(stream, "/Subtype") == "/PS"
            or stream.get("/Subtype2") == "/PS"
            or self._layers.hides(stream.get("/OC"))
        ):
            return self._table.stream(b"", _NOTHING)
        names = (name for name in stream if not _UNDRAWN.fullmatch(name))
        entries = {_key(name): self.copy(stream.raw_get(name), outer) for name in names}
        if entry(stream, "/Subtype") == "/Form" or "/PaintType" in stream:
            entries.pop("DecodeParms", None)
            return self.form(entries, unpacked(stream), self._resources_of(stream, outer))
        if entry(stream, "/Subtype") == "/Image" and stream["/Width"] * stream["/Height"] > MAX_PIXELS:
            raise TooLargeError(f"a picture of more than {MAX_PIXELS // 10**6} megapixels")
        added = self._table.stream(stream._data, entries)
        if entry_list(stream, "/Filter")[:1] == ["/FlateDecode"]:
            self._sizes[added] = sum(map(len, _inflated(stream._data, _MAX_UNPACKED - self._unpacked)))
            self._unpacked += self._sizes[added]
        return added

    def _resources(self, resources: Any, mentioned: Iterable[bytes]) -> dict[str, Any]:
        """Only those that are named. Some producers list the whole document's on every page."""
        names = {_pypdf_name(b"/" + name): syntax.name(name) for name in sorted({*mentioned, *_DEFAULT_SPACES})}
        kept: dict[str, Any] = {}
        for kind in _RESOURCES:
            listed = entry(resources, kind) or {}
            for name in filter(listed.__contains__, names):
                value = {} if kind == "/Properties" else self.copy(listed.get(name), resources)
                kept.setdefault(kind[1:], {})[names[name]] = value
        return kept


def entry(dictionary: Any, *keys: str) -> Any:
    """A value within dictionaries, with references followed, or None."""
    for key in keys:
        dictionary = dictionary and dictionary.get_object()
        if not isinstance(dictionary, dict) or key not in dictionary:
            return None
        dictionary = dictionary[key]
    return None if isinstance(dictionary, generic.NullObject) else dictionary


def entry_list(dictionary: Any, key: str) -> list[Any]:
    """The items of an array. Any other value is an array of one."""
    found = entry(dictionary, key)
    if isinstance(found, list):
        return found
    return [] if found is None else [found]


def unpacked(stream: Any) -> bytes:
    """A stream of drawing instructions. pypdf would make do with what it can read of a damaged one."""
    if (filters := entry_list(stream, "/Filter"))[-1:] == ["/FlateDecode"] and "/DecodeParms" not in stream:
        packed = generic.EncodedStreamObject()
        packed._data = stream._data
        packed[generic.NameObject("/Filter")] = generic.ArrayObject(filters[:-1])
        return b"".join(_inflated(packed.get_data() if filters[:-1] else stream._data, MAX_DRAWING))
    return bytes(stream.get_data())


def _inflated(data: bytes, limit: int) -> Iterable[bytes]:
    """In pieces, so that a small stream cannot fill the memory."""
    unpacker, size = zlib.decompressobj(), 0
    for start in range(0, len(data), 1 << 14):
        piece = unpacker.decompress(data[start : start + (1 << 14)])
        if (size := size + len(piece)) > limit:
            raise TooLargeError("more data than can be unpacked")
        yield piece
    if not unpacker.eof and data.strip() and not data.rstrip().endswith(b"\0\0\xff\xff"):
        unchecked = zlib.decompressobj(-zlib.MAX_WBITS)  # some producers leave out only the checksum
        for start in range(2, len(data), 1 << 14):
            unchecked.decompress(data[start : start + (1 << 14)])
        if not unchecked.eof:
            raise ValueError("a part of it is missing")


def _simple(value: Any) -> Any:
    """One of pypdf's values that holds no other."""
    if isinstance(value, generic.NameObject):
        return f"/{_key(value)}"
    if isinstance(value, generic.TextStringObject):
        return value.get_encoded_bytes()
    if isinstance(value, generic.ByteStringObject):
        return bytes(value)
    if isinstance(value, generic.FloatObject):
        return float(repr(value))  # to the digits that pypdf writes, on which the hashes of cards rest
    if isinstance(value, generic.BooleanObject):
        return "true" if value.value else "false"
    return int(value) if isinstance(value, generic.NumberObject) else "null"


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return bytes(generic.NameObject(name).renumber()).decode()[1:]


@lru_cache(maxsize=4096)
def _pypdf_name(written: bytes) -> str:
    """A name in a content stream, as pypdf spells it in a dictionary."""
    return str(generic.NameObject.read_from_stream(io.BytesIO(written + b" "), None))
