"""A document to a PDF, through typst. It sees one scratch folder: no installed font, package, clock or network."""

import json
import re
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from cutsheet.core.diagnostics import Report, error
from cutsheet.core.messages import base_language, language_tag
from cutsheet.core.scene import Page
from cutsheet.core.workers import in_thread
from cutsheet.documents.design import PageSetup, Stylesheet
from cutsheet.documents.fitting import fitted
from cutsheet.documents.flow import Flow
from cutsheet.documents.fontfiles import family_name, font_file
from cutsheet.documents.margins import margins
from cutsheet.documents.tree import Block, Drawing, Furniture, Heading, Paragraph, Title, words_of
from cutsheet.documents.typst_lines import Json
from cutsheet.documents.writer import short
from cutsheet.text.direction import base_level

_TEMPLATES = ("book.typ", "words.typ", "steps.typ")
_RIGHT_TO_LEFT_LANGUAGES = ("ar", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "ug", "ur", "yi")
_PAGE_KEYS = ("width", "height", "margin", "head", "foot", "depth", "columns", "gutter", "bleed", "multiple")


@dataclass(frozen=True, slots=True, eq=False)
class Document:
    title: str  # in the file's properties, and at the foot of each page
    blocks: Sequence[Block]
    styles: Stylesheet
    language: str = ""
    cover: Drawing | None = None  # as large as the page with its bleed
    furniture: Furniture = field(default_factory=Furniture)
    version: str = ""  # it follows the title, and whatever else stands at the foot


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


def typeset(
    document: Document, setup: PageSetup, report: Report, low_ink: bool = False, is_trial: bool = False
) -> Typeset:
    """What does not fit the page goes into the report. A trial finds only that, and its PDF is empty."""
    from cutsheet.render.pdf.writer import write_pdf

    flow = Flow(document.blocks, document.styles, document.furniture, setup, report, _runs_from_right(document))
    files = {name: Path(__file__).with_name(name).read_bytes() for name in _TEMPLATES}
    files["book.json"] = json.dumps(_book(document, setup, flow)).encode()
    if is_trial:
        return Typeset(bytes, ())
    files |= {f"{family_name(font)}.otf": font_file(font) for font in flow.lines.fonts}
    if drawings := flow.lines.pages(low_ink, document.furniture.ground):
        files["drawings.pdf"] = write_pdf(drawings)
    return Typeset(partial(_compile, files, flow.lines.has_code, flow.has_passages), drawings)


def _runs_from_right(document: Document) -> bool:
    """Its language decides. Without one, most of its headings and paragraphs do."""
    if document.language:
        return base_language(document.language) in _RIGHT_TO_LEFT_LANGUAGES
    lines = [block.line for block in document.blocks if isinstance(block, Title | Heading | Paragraph)]
    return 2 * sum(base_level(words_of(line)) for line in lines) > len(lines)


def _book(document: Document, setup: PageSetup, flow: Flow) -> Json:
    styles, lines, cover = document.styles, flow.lines, document.cover
    language = re.match(r"[a-z]{2,3}\b", language_tag(document.language))
    title = f"{short(document.title, 40)} · {document.version}" if document.version else document.title
    return {
        "title": title,
        "language": language[0] if language else "en",
        "rtl": lines.rtl,
        "page": {key: getattr(setup, key) for key in _PAGE_KEYS},
        "em": setup.em,
        "callout-fill": styles.callout_fill.hex_with_alpha,
        "callout-bar": styles.callout_bar.hex_with_alpha,
        "table-fill": styles.table_fill and styles.table_fill.hex_with_alpha,
        "blocks": flow.blocks(document.blocks, setup.column),
        "cover": cover and lines.drawing(cover, cover.width),
        "backgrounds": [art and lines.drawing(art, art.width) for art in document.furniture.backgrounds],
        **margins(lines, document.furniture.running, title, document.version),
        "pens": lines.pens,
    }


def _compile(files: Mapping[str, bytes], monospace: bool, has_passages: bool) -> bytes:
    import typst

    # On disk, since typst's in-memory projects hold only text, and its fonts come only from folders.
    with tempfile.TemporaryDirectory(prefix="cutsheet-", ignore_cleanup_errors=True) as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=monospace, font_paths=[folder])
        book = str(Path(folder, "book.typ"))
        plans_file = Path(folder, "plans.json")  # unlike an input, a new one leaves typst its cache of the rest
        try:
            compiler = partial(typst.Compiler, book, root=folder, font_paths=fonts)

            def look(plans: str) -> str:
                plans_file.write_text(plans, "utf-8")
                return compiler().query("<passages>", field="value", one=True)

            plans_file.write_text(fitted(look) if has_passages else "{}", "utf-8")
            pdf = compiler().compile(timestamp=0, pdf_tags=False)
            assert isinstance(pdf, bytes)
            return pdf
        except typst.TypstError as failure:
            remedy = "simplify the text, and report this"
            raise error(f"the pages cannot be set: {failure.message}", remedy=remedy) from None
