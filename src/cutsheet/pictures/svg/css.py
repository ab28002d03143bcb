"""Style sheets and `style` attributes, worked out into plain attributes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import Pos, error, quoted
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.tree import SIMPLIFY, SvgElement

MAX_CHARACTERS = 300_000  # of one style sheet, without the files embedded in it
MAX_SELECTORS = 5000
MAX_STEPS = 1_000_000  # selectors tried, elements looked at and declarations applied
MAX_VALUE = 2000

COLORS = frozenset({"fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color"})
TEXT_PROPERTIES = frozenset(
    """font-family font-size font-weight font-style font-stretch font-variant text-anchor text-transform direction
    text-decoration letter-spacing word-spacing dominant-baseline alignment-baseline baseline-shift writing-mode
    white-space space""".split()  # noqa: SIM905
)
PROPERTIES = (COLORS | TEXT_PROPERTIES).union(
    """fill-opacity fill-rule stroke-width stroke-opacity stroke-linecap stroke-linejoin stroke-miterlimit
    stroke-dasharray stroke-dashoffset opacity stop-opacity flood-opacity display visibility overflow clip-path
    clip-rule mask mask-type filter marker-start marker-mid marker-end paint-order mix-blend-mode isolation
    color-interpolation-filters image-rendering shape-rendering vector-effect transform transform-origin
    transform-box""".split()  # noqa: SIM905
)
_GEOMETRY = frozenset({"x", "y", "cx", "cy", "r", "rx", "ry", "width", "height"})
_SHAPES = ("rect", "circle", "ellipse", "image")
_SYNONYMS = {"background": "background-color", "text-decoration-line": "text-decoration"}
_FONT = re.compile(r"((?:(?:[a-z-]+|[1-9]00) )*?)([0-9.]+[a-z%]+)(?: ?/ ?\S+)? (.+)", re.IGNORECASE)
_VARIABLE = re.compile(r"var\( ?(--[\w-]+) ?(?:,((?:[^()]|\([^()]*\))*))?\)")
_INTRICATE = re.compile(r"[\\!]|/\*|data:")  # any other style attribute can be split at its semicolons
_EMBEDDED = re.compile(r"base64,[A-Za-z0-9+/=\s]+")
_SLOW_SELECTOR = re.compile(
    r":(?!(?:root|not|hover|active|focus|link|visited|first-child|last-child|nth-child)\b)| of "
)
_BEYOND_SRGB = re.compile(r"(?:ok)?l(?:ab|ch)\(|color\((?! ?srgb )", re.IGNORECASE)


class Declaration(NamedTuple):
    name: str
    value: str
    important: bool
    has_fallback: bool = False  # whether its author gave the same property just before, for older readers


class _Rule(NamedTuple):
    selector: Any
    order: int
    declarations: list[Declaration]


class Cascade:
    """Styles a drawing and the drawings that it links, which share its limits."""

    def __init__(self) -> None:
        self.own_fonts: set[str] = set()  # families that @font-face rules bring, in lower case
        self._steps = self._selectors = 0

    def apply(self, root: SvgElement) -> None:
        try:
            self._apply(root)
        except (RecursionError, SyntaxError, MemoryError):  # how a parser, or Python's own, meets deep nesting
            raise error("the styles of this SVG are nested too deeply", root.pos, SIMPLIFY) from None

    def _apply(self, root: SvgElement) -> None:
        self._pos = root.pos
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        for sheet in root.walk("style"):
            text = _EMBEDDED.sub("", sheet.text or "")
            if len(text) > MAX_CHARACTERS:
                raise error(f"this style sheet has more than {MAX_CHARACTERS:,} characters", sheet.pos, SIMPLIFY)
            self._spend(3 * len(text))
            self._read(text, sheet.pos)
        self._style(root, dict(self._matches(root)) if self._rules else {}, {})

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS or self._selectors > MAX_SELECTORS:
            raise error("the styles of this SVG take too long to work out", self._pos, SIMPLIFY)

    def _read(self, sheet: Any, pos: Pos) -> None:
        import tinycss2

        for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
            if rule.type == "error":
                raise error(f"this style sheet is damaged: {rule.message}", pos, "mend it, or save the file again")
            prelude = tinycss2.serialize(rule.prelude).strip()
            if rule.type == "qualified-rule":
                self._add(prelude, _declarations(rule.content), pos)
            elif rule.lower_at_keyword == "import":
                raise error(f"the style sheet {quoted(prelude)} is never loaded", pos, "paste its rules here")
            elif rule.lower_at_keyword == "font-face":
                found = _declarations(rule.content or [])
                self.own_fonts |= {each.value.strip("'\"").lower() for each in found if each.name == "font-family"}
            elif rule.lower_at_keyword == "media" and {"print", "all"} & {m.strip() for m in prelude.split(",")}:
                self._read(rule.content or [], pos)

    def _add(self, selectors: str, declarations: list[Declaration], pos: Pos) -> None:
        import cssselect2

        self._selectors += selectors.count(",") + 1
        self._spend(len(selectors))
        try:
            if _SLOW_SELECTOR.search(selectors) or "\\" in selectors.partition(":")[2]:
                raise cssselect2.SelectorError
            compiled = cssselect2.compile_selector_list(selectors)
        except cssselect2.SelectorError:
            raise error(f"the CSS selector {quoted(selectors)} is not supported", pos, "select by class") from None
        for selector in compiled:
            key = f"#{selector.id}" if selector.id else f".{selector.class_name}" if selector.class_name else None
            self._rules[key or selector.local_name or "*"].append(_Rule(selector, self._selectors, declarations))

    def _matches(self, root: SvgElement) -> Iterator[tuple[SvgElement, list[Declaration]]]:
        """Each element's declarations, weakest first."""
        from cssselect2 import ElementWrapper

        spend = self._spend

        class Metered(ElementWrapper):  # type: ignore[misc]
            """Selectors such as `g g g g a` backtrack without end, so every step along the tree is counted."""

            def _chain(self, link: str) -> Iterator[Any]:
                other = self
                while (other := getattr(other, link)) is not None:
                    spend(2)
                    yield other

            ancestors = property(lambda self: self._chain("parent"))
            previous_siblings = property(lambda self: self._chain("previous"))

        for element in Metered.from_xml_root(root).iter_subtree():
            keys = ["*", element.local_name, f"#{element.id}", *(f".{name}" for name in element.classes)]
            rules = [rule for key in keys for rule in self._rules.get(key, ())]
            spend(sum(1 + len(rule.declarations) + sum(rule.selector.specificity) for rule in rules))
            matched = [rule for rule in rules if rule.selector.test(element)]
            matched.sort(key=lambda rule: (rule.selector.specificity, rule.order))
            yield element.etree_element, [declaration for rule in matched for declaration in rule.declarations]

    def _style(self, node: SvgElement, matched: dict[SvgElement, list[Declaration]], variables: dict[str, str]) -> None:
        style = node.attrib.pop("style", "")
        self._spend(3 * len(style) if _INTRICATE.search(style) else style.count(";"))
        inline = _inline(style)
        if "display-p3" in style:  # as Figma writes it, with the same colour for sRGB in the attribute
            inline = _with_fallbacks(inline, node.attrib)
        declarations = sorted([*matched.get(node, ()), *inline], key=lambda declaration: declaration.important)
        if declared := {each.name: each.value for each in declarations if each.name.startswith("--")}:
            self._spend(len(variables) // 8)
            variables = variables | declared
        for name, value in node.items():
            if "var(" in value:
                node.set(name, self._substituted(value, variables))
        for name, value, _, has_fallback in declarations:
            if name in PROPERTIES or (name in _GEOMETRY and node.tag in _SHAPES):
                _set(node, name, self._substituted(value, variables) if "var(" in value else value, has_fallback)
        for child in node.children:
            self._style(child, matched, variables)

    def _substituted(self, value: str, variables: dict[str, str]) -> str:
        for _ in range(4):  # variables may name variables
            if len(value) <= MAX_VALUE:
                value = _VARIABLE.sub(lambda match: variables.get(match[1], match[2] or match[0]).strip(), value)
                self._spend(len(value) // 4)
        return value


def _set(node: SvgElement, name: str, value: str, has_fallback: bool) -> None:
    if value.lower() in ("initial", "unset", "revert"):
        node.attrib.pop(name, None)
    elif name not in COLORS or name not in node.attrib or _replaces_color(value, has_fallback):
        node.set(name, value)


def _replaces_color(value: str, has_fallback: bool) -> bool:
    """As in a browser, the last colour that can be read wins. But we print in sRGB, so a colour in a wider space gives
    way to the fallback that its author chose."""
    if "url(" in value or "(" not in value:
        return True
    return values.color(value) is not None and not (has_fallback and _BEYOND_SRGB.match(value))


def _with_fallbacks(block: Iterable[Declaration], given: Iterable[str] = ()) -> list[Declaration]:
    marked, names = [], set(given)
    for declaration in block:
        marked.append(declaration._replace(has_fallback=True) if declaration.name in names else declaration)
        if not _BEYOND_SRGB.match(declaration.value):
            names.add(declaration.name)
    return marked


@lru_cache(maxsize=1024)
def _inline(style: str) -> list[Declaration]:
    if _INTRICATE.search(style):
        return _declarations(style)
    pairs = (part.partition(":") for part in style.split(";"))
    return _with_fallbacks(each for name, _, value in pairs for each in _longhands(name.strip(), value, False))


def _declarations(block: Any) -> list[Declaration]:
    import tinycss2

    found = (d for d in tinycss2.parse_blocks_contents(block, True, True) if d.type == "declaration")
    return _with_fallbacks(each for d in found for each in _longhands(d.name, tinycss2.serialize(d.value), d.important))


def _longhands(name: str, value: str, important: bool) -> list[Declaration]:
    name, value = name if name.startswith("--") else name.lower(), " ".join(value[:MAX_VALUE].split())
    parts = {_SYNONYMS.get(name, name): value}
    if name == "marker":
        parts = dict.fromkeys(("marker-start", "marker-mid", "marker-end"), value)
    elif name == "font" and (match := _FONT.fullmatch(value)):
        words = match[1].lower().split()
        parts = {
            "font-style": "italic" if {"italic", "oblique"} & {*words} else "normal",
            "font-weight": next((word for word in words if word.isdigit() or word.startswith("bold")), "normal"),
            "font-variant": "small-caps" if "small-caps" in words else "normal",
            "font-size": match[2],
            "font-family": match[3],
        }
    return [Declaration(name, value, important) for name, value in parts.items() if value]
