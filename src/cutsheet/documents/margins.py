"""The lines that run along the head and the foot of every page, as book.typ takes them."""

from collections.abc import Mapping
from dataclasses import replace

from cutsheet.documents.design import ParagraphStyle, readable_on
from cutsheet.documents.tree import Line
from cutsheet.documents.typst_lines import Json, LineEncoder
from cutsheet.text.styled import Span

# What `${page}` gives, until book.typ knows the number. So whatever sets it has a font with every digit.
PAGE_NUMBER = "0123456789"

_LEAST_SIZE = 0.8  # of its style's; a line that is still too long is cut short
_SPARE = 0.97  # typst may shape it a little wider


def margins(lines: LineEncoder, running: Mapping[str, tuple[Line, ...]], title: str, version: str) -> Json:
    """The foot has the `title`, unless the book has a footer, and the page's number, unless a line has it already."""
    setup, styles = lines.setup, lines.styles
    head, foot = setup.scaled(styles, "header"), setup.scaled(styles, "footer")
    feet = running.get("footer") or ((Span(_shortened(title, lines, foot)),),)
    if version and "footer" in running:
        feet = tuple((*line, Span(f" · {version}" if line else version)) for line in feet)
    spans = (part for each in running.values() for line in each for part in line if isinstance(part, Span))
    is_numbered = not any(PAGE_NUMBER in span.text for span in spans)
    color = (
        readable_on(styles.grounds["footer"], styles.link, foot.color) if "footer" in styles.grounds else styles.link
    )
    number = foot.having(bold=bool(foot.text.family.bold), color=color)
    right = running.get("header", ())
    heads = {"right": right, "left": running.get("header-left", right)}
    encoded = {side: [_on_one_line(lines, line, head, setup.measure) for line in heads[side]] for side in heads}
    encoded["foot"] = [_on_one_line(lines, line, foot, setup.measure - 3 * foot.size) for line in feet]
    return {
        "running": encoded,
        "footer": {
            "pen": lines.pen(number.text, foot.size, PAGE_NUMBER),
            "is-numbered": is_numbered,
            "is-centred": setup.bottom is not None,
        },
        "page-number": PAGE_NUMBER,
    }


def _shortened(title: str, lines: LineEncoder, style: ParagraphStyle) -> str:
    """The title on one line, without the characters that no font has."""
    most = int(lines.setup.measure * 0.8 / (style.size * (0.65 + (style.text.tracking or 0.0))))
    text = "".join(filter(lines.styles.last_resort.find, " ".join(title.split())))
    return text if len(text) <= most else text[: max(0, most - 1)] + "…"


def _on_one_line(lines: LineEncoder, line: Line, style: ParagraphStyle, room: float) -> Json:
    def width(line: Line) -> float:
        shown = (p._replace(text=p.text.replace(PAGE_NUMBER, "00")) if isinstance(p, Span) else p for p in line)
        return lines.widths(tuple(shown), style, room)[1] / _SPARE

    line = tuple(p._replace(text=p.text.replace("\n", " ")) if isinstance(p, Span) else p for p in line)
    style = replace(style, size=style.size * max(_LEAST_SIZE, room / max(room, width(line))))
    while width(line) > room * 1.001 and (shorter := _cut_short(line)) != line:
        line = shorter
    return lines.line(line, style, room)


def _cut_short(line: Line) -> Line:
    """Its longest span loses a tenth of its letters, but never the page number."""
    texts = [part.text.partition(PAGE_NUMBER) if isinstance(part, Span) else ("", "", "") for part in line]
    index = max(range(len(line)), key=lambda index: len(texts[index][0]) + len(texts[index][2]))
    span, (before, number, after) = line[index], texts[index]
    if not isinstance(span, Span):
        return line
    longer = max(before, after, key=len)
    cut = longer[: len(longer) * 9 // 10 - 2].rstrip() + "…" if len(longer) > 4 else longer
    cut += " " if longer.endswith(" ") and cut != longer else ""
    text = cut + number + after if longer is before else before + number + cut
    return (*line[:index], span._replace(text=text), *line[index + 1 :])
