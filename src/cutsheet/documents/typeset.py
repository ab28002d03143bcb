"""A document to a PDF, through typst. It sees one scratch folder: no installed font, package, clock or network."""

import json
import re
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from cutsheet.core.diagnostics import Report, error
from cutsheet.core.messages import base_language, language_tag
from cutsheet.core.scene import Page
from cutsheet.core.workers import in_thread
from cutsheet.documents.design import PageSetup, Stylesheet
from cutsheet.documents.flow import Flow
from cutsheet.documents.fontfiles import family_name, font_file
from cutsheet.documents.tree import Block, Drawing, Heading, Paragraph, Title, words_of
from cutsheet.documents.typst_lines import Json
from cutsheet.text.direction import base_level
from cutsheet.text.styled import Span

_TEMPLATE = Path(__file__).with_name("book.typ")
_RIGHT_TO_LEFT_LANGUAGES = ("ar", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "ug", "ur", "yi")
_PAGE_KEYS = ("width", "height", "margin", "foot", "depth", "columns", "gutter", "bleed", "multiple")


@dataclass(frozen=True, slots=True, eq=False)
class Document:
    title: str  # in the file's properties, and at the foot of each page
    blocks: Sequence[Block]
    styles: Stylesheet
    language: str = ""
    cover: Drawing | None = None  # as large as the page with its bleed


class Typeset:
    """A document that typst is setting on another core. `pdf` and `pages` wait for it, and raise what it raised."""

    def __init__(self, compile: Callable[[], bytes], drawings: Sequence[Page]) -> None:
        self.drawings = tuple(drawings)  # each at its printed size
        self._pdf = in_thread(compile)

    @property
    def is_set(self) -> bool:
        return self._pdf.done()

    @property
    def pdf(self) -> bytes:
        return self._pdf.result()

    @property
    def pages(self) -> int:
        count = re.search(rb"<</Type/Pages/Count (\d+)", self.pdf)  # typst writes its page tree first, uncompressed
        assert count
        return int(count[1])


def typeset(document: Document, setup: PageSetup, report: Report, low_ink: bool = False) -> Typeset:
    """What does not fit the page goes into the report."""
    from cutsheet.render.pdf.writer import write_pdf

    flow = Flow(document.blocks, document.styles, setup, report, _runs_from_right(document))
    files = {"book.typ": _TEMPLATE.read_bytes(), "book.json": json.dumps(_book(document, setup, flow)).encode()}
    files |= {f"{family_name(font)}.otf": font_file(font) for font in flow.lines.fonts}
    if drawings := flow.lines.pages(low_ink):
        files["drawings.pdf"] = write_pdf(drawings)
    return Typeset(partial(_compile, files, monospace=flow.lines.has_code), drawings)


def _runs_from_right(document: Document) -> bool:
    """Its language decides. Without one, most of its headings and paragraphs do."""
    if document.language:
        return base_language(document.language) in _RIGHT_TO_LEFT_LANGUAGES
    lines = [block.line for block in document.blocks if isinstance(block, Title | Heading | Paragraph)]
    return 2 * sum(base_level(words_of(line)) for line in lines) > len(lines)


def _book(document: Document, setup: PageSetup, flow: Flow) -> Json:
    styles, lines, cover = document.styles, flow.lines, document.cover
    blocks = flow.blocks(document.blocks, setup.column)
    small = flow.style("caption").having(align="", italic=False, bold=False)
    footer = _footer(document, int(setup.measure * 0.8 / (small.size * (0.65 + (small.text.tracking or 0.0)))))
    page_number = small.having(bold=bool(small.text.family.bold), color=styles.roles["heading"].color)
    language = re.match(r"[a-z]{2,3}\b", language_tag(document.language))
    return {
        "title": document.title,
        "language": language[0] if language else "en",
        "rtl": lines.rtl,
        "page": {key: getattr(setup, key) for key in _PAGE_KEYS},
        "em": setup.em,
        "callout-fill": styles.callout_fill.hex_with_alpha,
        "callout-bar": styles.callout_bar.hex_with_alpha,
        "cover": cover and lines.drawing(cover, cover.width),
        "blocks": blocks,
        "footer": {
            "line": lines.line((Span(footer),), small, setup.measure),
            "pen": lines.pen(page_number.text, small.size, "0123456789"),
        },
        "pens": lines.pens,
    }


def _footer(document: Document, most: int) -> str:
    """The title on one line, without the characters that no font has."""
    text = "".join(filter(document.styles.last_resort.find, " ".join(document.title.split())))
    return text if len(text) <= most else text[: max(0, most - 1)] + "…"


def _compile(files: Mapping[str, bytes], monospace: bool) -> bytes:
    import typst

    # On disk, since typst's in-memory projects hold only text, and its fonts come only from folders.
    with tempfile.TemporaryDirectory(prefix="cutsheet-", ignore_cleanup_errors=True) as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=monospace, font_paths=[folder])
        book = str(Path(folder, "book.typ"))
        try:
            return typst.compile(book, root=folder, font_paths=fonts, timestamp=0, pdf_tags=False)
        except typst.TypstError as failure:
            remedy = "simplify the text, and report this"
            raise error(f"the pages cannot be set: {failure.message}", remedy=remedy) from None
