"""Checks that a drawing can be drawn. The converter would silently skip what it cannot draw, or never finish."""

import re
from functools import lru_cache
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, error, quoted
from cutsheet.core.path_data import segments
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.css import COLORS, PROPERTIES
from cutsheet.pictures.svg.tree import MAX_DEPTH, SIMPLIFY, SvgElement

MAX_PATH = 5_000_000  # characters
MAX_VALUE = 20_000
MAX_SHAPES = 250_000  # a long path counts as one shape for each 100 characters
MAX_LAYERS = 16  # pdfium draws nothing where transparency is nested 20 deep
_PER_CHARACTER = 12  # shapes' worth of work to outline one character of text


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


SHAPES = _names("path rect circle ellipse line polyline polygon")
TEXT_TAGS = _names("text tspan textPath")
# Drawn only where something refers to them.
RESOURCES = _names(
    """defs symbol linearGradient radialGradient pattern clipPath mask marker filter
    meshgradient meshGradient hatch solidcolor solidColor"""
)
UNSEEN = _names(
    """title desc metadata style script view cursor color-profile font font-face link meta
    animate animateColor animateMotion animateTransform set discard"""
)
_DRAWN = SHAPES | _names(
    """svg g a switch use image text tspan textPath defs symbol linearGradient radialGradient stop pattern clipPath
    mask marker filter feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting
    feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feImage
    feMerge feMergeNode feMorphology feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence"""
)
_LENGTHS = _names("x y width height cx cy r rx ry x1 y1 x2 y2 fx fy fr stroke-width stroke-dashoffset")
_TRANSFORMS = _names("transform gradientTransform patternTransform")
_ATTRIBUTES = (PROPERTIES | _LENGTHS | _TRANSFORMS) | _names(
    """href d points viewBox preserveAspectRatio pathLength offset gradientUnits spreadMethod patternUnits
    patternContentUnits clipPathUnits maskUnits maskContentUnits markerUnits markerWidth markerHeight refX refY orient
    dx dy rotate textLength lengthAdjust startOffset side filterUnits primitiveUnits in in2 result mode type values
    tableValues slope intercept amplitude exponent operator k1 k2 k3 k4 order kernelMatrix divisor bias targetX targetY
    edgeMode preserveAlpha surfaceScale diffuseConstant specularConstant specularExponent scale xChannelSelector
    yChannelSelector stdDeviation radius azimuth elevation z pointsAtX pointsAtY pointsAtZ limitingConeAngle
    baseFrequency numOctaves seed stitchTiles"""
)
_KEYWORDS = ("none", "inherit", "context-fill", "context-stroke")
_NOT_PATH_DATA = re.compile(r"[^-+0-9.eE\s,MLHVCSQTAZmlhvcsqtaz]")
_FILTER_FUNCTIONS = re.compile(
    r"(?:(?:blur|drop-shadow|grayscale|sepia|saturate|hue-rotate|invert|opacity|brightness|contrast)"
    r"\((?:[-+#%.,\w ]|rgba?\([0-9.,% ]*\))*\) ?)+"
)
_SHADOW = re.compile(r"(?<=drop-shadow\()(?:[^()]|\([^()]*\))*")
_SHADOW_COLOR = re.compile(r"#\w+|(?<![\w.])[a-z]+(?:\([^()]*\))?", re.IGNORECASE)
# The converters read these as we do. They stay as they are written, since the hashes that users keep depend on that.
_CONVERTERS_READ = re.compile(r"#\w+|(?i:(?!rebecca|current)[a-z]+)|rgba?\((?:(?:[0-9., ]+%){3})?[0-9., ]*\)")
_TO_PATHS = "convert it to paths in your editor, or export the picture as PNG"
_REMEDIES = {
    "flowRoot": "in Inkscape, choose Text > Convert to Text, or Path > Object to Path",
    "foreignObject": "export with text as plain SVG text or as outlines, or export as PNG",
}


def is_shown(node: SvgElement) -> bool:
    """Whether an element is drawn where it stands."""
    if node.tag == "flowRoot" and not "".join(node.itertext()).strip():  # a stray click with Inkscape's text tool
        return False
    return node.tag not in RESOURCES and node.tag not in UNSEEN and node.get("display") != "none" and applies(node)


def applies(node: SvgElement) -> bool:
    """Whether it passes its conditions, as a child of a `switch` must."""
    languages = node.get("systemLanguage")
    return "requiredExtensions" not in node.attrib and (languages is None or bool(re.search(r"\ben\b", languages)))


def validate(node: SvgElement) -> None:
    """Bring an element's attributes into one spelling and drop those that do not paint. Links were removed earlier."""
    if node.tag not in _DRAWN:
        raise error(f"<{node.tag[:40]}> cannot be drawn", node.pos, _REMEDIES.get(node.tag, _TO_PATHS))
    written, node.attrib = node.attrib, {}
    for name, value in written.items():
        if name not in _ATTRIBUTES:
            continue
        if len(value) > (limit := MAX_PATH if name in ("d", "points") else MAX_VALUE):
            raise error(f"{name} on <{node.tag}> has more than {limit:,} characters", node.pos, SIMPLIFY)
        plain = _path_data(node, name, value) if name in ("d", "points") else _plain(node.tag, name, value)
        if plain is None:
            raise error(f"{name}={quoted(value)} on <{node.tag}> cannot be drawn", node.pos, _remedy(name))
        if plain:
            node.set(name, plain)
    if node.attrib.pop("transform-box", "view-box") != "view-box" and "transform" in node.attrib:
        raise error("transform-box cannot be drawn", node.pos, "give the centre in the transform itself")
    if node.attrib.pop("pathLength", None) and node.get("stroke-dasharray", "none") != "none":
        raise error("dashes that are scaled by pathLength cannot be drawn", node.pos, "give them in user units")


def _path_data(node: SvgElement, name: str, value: str) -> str | None:
    """Data that only lacks a number is let through, and is drawn as far as that, as it is in the user's editor."""
    plain = " ".join(value.split())
    if name == "points":
        return None if _NOT_PATH_DATA.search(plain) else plain
    if _NOT_PATH_DATA.search(plain) or plain[:1] not in "Mm":
        try:
            list(segments(value))
        except GameError as failure:
            raise failure.retold(f"d={quoted(value)} on <{node.tag}> cannot be drawn: ", node.pos) from None
        return None
    return plain


@lru_cache(maxsize=4096)
def _plain(tag: str, name: str, value: str) -> str | None:
    """The value to keep, "" for none, or None if it cannot be drawn."""
    if not (value := " ".join(value.split())):
        return ""
    if name in COLORS:
        return value.lower() if value.lower() in _KEYWORDS else values.color(value)
    if name in _TRANSFORMS:
        matrix = values.transform(value)
        return matrix and f"matrix({values.spell(*matrix, places=10)})"
    if name in _LENGTHS and tag not in ("text", "tspan"):
        if value in ("auto", "inherit"):
            return ""
        return None if values.length(value, 100) is None else value
    if name == "vector-effect":
        return "" if value == "none" else None
    if name in ("in", "in2") and value in ("BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint"):
        return None
    if name == "filter" and "(" in value:
        return _filter_functions(value)
    if name == "font-family":
        return value
    if (name, value) == ("display", "inline"):
        return ""
    # Nothing with brackets or escapes is left, so no attribute can name a file or an address.
    return None if re.search(r"[(\\;]", value) else value


def _filter_functions(value: str) -> str | None:
    value = _SHADOW.sub(lambda shadow: _SHADOW_COLOR.sub(_shadow_color, shadow[0]), value)
    return value if _FILTER_FUNCTIONS.fullmatch(value) else None


def _shadow_color(written: re.Match[str]) -> str:
    """What is no colour becomes `?`, which no filter may hold. The converters would leave the shadow out."""
    color = values.color(written[0])
    return written[0] if color and _CONVERTERS_READ.fullmatch(written[0]) else color or "?"


def _remedy(name: str) -> str:
    if name in COLORS:
        return "write the colour as #rrggbb"
    if name == "vector-effect":
        return "give the line an ordinary width"
    return "write plain numbers here, or save the file again from its editor as plain SVG"


def validate_vector(node: SvgElement) -> None:
    """Refuse a radial gradient that can be drawn only as pixels."""
    spread, source = node.get("spreadMethod"), node
    while spread is None and "href" in source.links:
        source = source.links["href"]
        spread = source.get("spreadMethod")
    if spread in ("repeat", "reflect") or values.length(node.get("fr", "0"), 1):
        what = f"spreadMethod='{spread}'" if spread in ("repeat", "reflect") else "fr"
        remedy = "place the file with an `image` node that has `rasterize: true`"
        raise error(f"a radial gradient with {what} cannot stay vector", node.pos, remedy)


class _Cost(NamedTuple):
    shapes: float
    painted: float  # elements that take their paint from above
    corners: float  # places for markers, at most
    depth: int
    layers: int


def check_cost(root: SvgElement) -> None:
    """Limits its size with every reference followed. A few lines can stand for billions of shapes."""
    costs: dict[SvgElement, _Cost | None] = {}

    def cost(node: SvgElement, depth: int) -> _Cost:
        if node not in costs and depth <= MAX_DEPTH:
            costs[node] = None
            children = [cost(child, depth + 1) for child in node.children if is_shown(child)]
            costs[node] = _total_cost(node, children, {name: cost(to, depth + 1) for name, to in node.links.items()})
        result = costs.get(node)
        if result is None and node in costs:
            raise error(f"this <{node.tag}> refers to itself", node.pos, "remove the link that leads back here")
        if result is None or depth + result.depth > MAX_DEPTH + 1:
            raise error(f"this SVG is nested more than {MAX_DEPTH} deep", node.pos, "ungroup or unlink its parts")
        if result.layers > MAX_LAYERS:
            raise error(f"opacity, masks and patterns are nested more than {MAX_LAYERS} deep", node.pos, SIMPLIFY)
        if result.shapes > MAX_SHAPES:
            raise error(f"this SVG comes to more than {MAX_SHAPES:,} shapes", node.pos, SIMPLIFY)
        return result

    cost(root, 0)


def _total_cost(node: SvgElement, children: list[_Cost], links: dict[str, _Cost]) -> _Cost:
    inside = [*children, links["href"]] if "href" in links else children
    data = len(node.get("d") or node.get("points") or "")
    shapes = 1 + data / 100 + sum(part.shapes for part in inside)
    if node.tag == "text":
        shapes += _PER_CHARACTER * sum(len(text.strip()) + len(text) / 20 for text in node.itertext())
    if node.tag == "textPath":  # its path is measured afresh, point by point
        shapes += 100 * sum(target.shapes for target in links.values())
    painted, corners = sum(part.painted for part in inside), sum(part.corners for part in inside)
    if node.tag in SHAPES or node.tag in ("text", "tspan"):
        painted += 1
    if node.tag in SHAPES:
        corners += 4 + data / 4
    times = {"href": 0, "clip-path": 1, "mask": 1, "filter": 1, "marker-mid": corners}
    shapes += sum(times.get(name, painted) * target.shapes for name, target in links.items())
    parts = [*children, *links.values()]
    depth, layers = max((p.depth for p in parts), default=0), max((p.layers for p in parts), default=0)
    return _Cost(shapes, painted, corners, depth + 1, layers + _own_layers(node))


def _own_layers(node: SvgElement) -> int:
    blends = node.get("mix-blend-mode", "normal") != "normal" or node.get("isolation") == "isolate"
    return [blends or node.get("opacity", "1") != "1", "mask" in node.links, node.tag == "pattern"].count(True)
