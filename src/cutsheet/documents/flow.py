"""Blocks as book.typ takes them. Every width is settled here, so typst has only to break lines and pages."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from cutsheet.core.diagnostics import Report
from cutsheet.core.geometry import scale
from cutsheet.core.scene import WHITE, Group
from cutsheet.core.units import format_mm
from cutsheet.documents import tree
from cutsheet.documents.design import INK, PageSetup, ParagraphStyle, Stylesheet, over, stands_out, tint
from cutsheet.documents.steps import introduces, passages
from cutsheet.documents.table_flow import encode_table
from cutsheet.documents.tree import Block, Drawing, Furniture, Inset, Line, Role
from cutsheet.documents.typst_lines import Json, LineEncoder, most_height
from cutsheet.text.styled import Span, Style

_LEAST_DIAGRAM = 0.4  # of its own size
_BULLETS = "•–"
_BAND_INSET = 0.55  # ems of a heading, at each end of its band
_BADGE = 1.4  # ems of text
_ORNAMENT = 0.85  # ems of a heading
_HYPHEN = re.compile(r"-(?=[^\W\d])")  # a line may break after one, but not before a digit


def headings(blocks: Sequence[Block]) -> Iterator[tree.Heading]:
    for block in blocks:
        if isinstance(block, tree.Heading):
            yield block
        elif isinstance(block, tree.Callout | tree.Beside):
            yield from headings(block.blocks)
        elif isinstance(block, tree.Items):
            yield from headings([inner for item in block.items for inner in item])


class Flow:
    """`room` is the width that a block has, in millimetres."""

    def __init__(
        self,
        blocks: Sequence[Block],
        styles: Stylesheet,
        furniture: Furniture,
        setup: PageSetup,
        report: Report,
        rtl: bool,
    ) -> None:
        self._headings = list(headings(blocks))
        self._numbers = iter(range(len(self._headings)))
        self._setup = setup
        self._furniture = furniture
        self._report = report
        self.has_passages = False  # whether any figure belongs to some steps
        self.lines = LineEncoder(styles, setup, {h.anchor: number for number, h in enumerate(self._headings)}, rtl)

    def style(self, role: Role) -> ParagraphStyle:
        return self._setup.scaled(self.lines.styles, role)

    def blocks(self, blocks: Sequence[Block], room: float, role: Role = "body", depth: int = 0) -> list[Json]:
        """`depth` counts the lists that these blocks are in."""
        room = max(room, self._setup.em)
        # A column break suits the page that it was written for. On a much smaller one, it would waste room.
        breaks = self._setup.columns > 1 and self._setup.zoom > 0.9
        kept = [block for block in blocks if breaks or block != tree.Break("columnbreak")]
        encoded = [self._block(block, room, role, depth) | self._colors(role) for block in kept]
        for before, block in zip(encoded, kept[1:] if depth else (), strict=False):
            if isinstance(block, tree.Figures) and "sticky" in before:  # a step's words stay with its figure
                before["sticky"] = True
        for start, stop, wishes, is_stepwise in reversed(list(passages(kept))):
            title = encoded[0] if start == 1 and isinstance(kept[0], tree.Title) else None
            self.has_passages = True
            passage = {"blocks": encoded[start:stop], "wishes": wishes, "stepwise": is_stepwise, "title": title}
            encoded[start:stop] = [{"kind": "passage", "number": start, "width": room, **passage}]
        return encoded

    def _colors(self, role: Role) -> Json:
        """Of a block's lines, and of a table's stripes."""
        styles = self.lines.styles
        accent, stripe, text = styles.accent, tint(styles.accent, 0.06), styles.roles["table"].color
        if styles.ground != WHITE:
            stripe = over(accent._replace(alpha=0.1), styles.ground)
        if role == "callout":
            accent = styles.on_callout(accent)
            if (ink := styles.on_callout(text)) != text:
                stripe = over(ink._replace(alpha=0.1), styles.callout_ground)
        return {"accent": accent.hex_with_alpha, "stripe": stripe.hex_with_alpha}

    def _within(self, role: Role, style: ParagraphStyle) -> ParagraphStyle:
        """For words that we add, such as counts. Those that were read have their colours already."""
        return self.lines.styles.in_callout(style) if role == "callout" else style

    def _block(self, block: Block, room: float, role: Role, depth: int) -> Json:
        em = self._setup.em
        match block:
            case tree.Paragraph(line, own):
                style = self._within(role, self.style(own or role))
                shown = self.lines.line(tuple(self._narrowed(part, style, room) for part in line), style, room)
                return {"kind": "paragraph", "line": shown, "sticky": introduces(block)}
            case tree.Title(line, subtitle):
                room = self._setup.measure
                below = self._line(subtitle, "subtitle", room) if subtitle else None
                return {"kind": "title", "line": self._squeezed(line, self.style("title"), room), "subtitle": below}
            case tree.Heading():
                return self._heading(block, room)
            case tree.Items():
                return self._items(block, room, role, depth)
            case tree.Callout(blocks):
                return {"kind": "callout", "width": room, "blocks": self.blocks(blocks, room - 2 * em, "callout")}
            case tree.Code(text):
                return {"kind": "code", "width": room, "line": self._code(text, room - 1.4 * em)}
            case tree.Table():
                return encode_table(self.lines, block, room, self._report)
            case tree.Figures():
                return self._figures(block, room)
            case tree.Beside(figure, side, blocks):
                cell = self._figure(figure, room, most=room / 2)
                beside = self.blocks(blocks, room - cell["width"] - em, role, depth)
                return {"kind": "beside", "width": room, "figure": cell, "side": side, "blocks": beside}
            case tree.Gallery():
                return self._gallery(block, room, role)
            case tree.TableOfContents(lines):
                return self._contents(lines, room, role)
            case tree.Break(kind):
                return {"kind": kind}

    def _heading(self, heading: tree.Heading, room: float) -> Json:
        role, line = tree.heading_role(heading.level), heading.line
        style, bands = self.style(role), self._furniture.bands.get(role, ())
        if heading.level == 1 and (ornament := self._furniture.ornament):
            line = (Inset(ornament, _ORNAMENT), Span("\u00a0\u00a0"), *line)
            if style.align == "center":
                mirrored = Group(ornament.scene.items, scale(-1, 1, (ornament.width / 2, 0)), role="icon")
                line += (Span("\u00a0\u00a0"), Inset(Drawing(mirrored, ornament.width, ornament.height), _ORNAMENT))
        inset = _BAND_INSET * style.size if bands else 0.0
        return {
            "kind": "heading",
            "line": self._squeezed(line, style, max(room - 2 * inset, room / 2)),
            "level": heading.level,
            "number": next(self._numbers),
            "bookmark": tree.words_of(heading.line),
            "bands": [self.lines.drawing(band, band.width) for band in bands],
            "inset": inset,
        }

    def _line(self, line: Line, role: Role, room: float) -> Json:
        return self.lines.line(line, self.style(role), room)

    def _narrowed(self, part: Span | Inset, style: ParagraphStyle, room: float) -> Span | Inset:
        """A span of larger type, made smaller if one of its words is wider than its room."""
        if not (isinstance(part, Span) and part.style.size):
            return part
        longest = self.lines.widths((part,), style, room)[0]
        return part._replace(style=part.style._replace(size=part.style.size * room / max(room, longest)))

    def _squeezed(self, line: Line, style: ParagraphStyle, room: float) -> Json:
        """A heading or a label, made smaller if one of its words is wider than its room."""
        words = [p._replace(text=_HYPHEN.sub("- ", p.text)) if isinstance(p, Span) else p for p in line]
        longest = self.lines.widths(tuple(words), style, room)[0]
        return self.lines.line(line, replace(style, size=style.size * room / max(room, longest)), room)

    def _items(self, block: tree.Items, room: float, role: Role, depth: int) -> Json:
        text, em, styles = self._within(role, self.style(role)), self._setup.em, self.lines.styles
        is_lost = role == "callout" and not stands_out(styles.accent, styles.callout_ground)
        marker = text.having(color=text.color if is_lost else styles.accent, bold=True, italic=False)
        spacing, badge = (text.line_height - 1 + (0.45 if block.loose else 0.2)) * text.size, None
        if block.start is not None and not depth:
            step = self.style("step")
            for art in self._furniture.bands.get("step", ()):
                badge, spacing = self.lines.drawing(art, _BADGE * text.size), max(spacing, (_BADGE - 0.85) * text.size)
            if badge or role == "body":
                marker = replace(step, size=step.size * text.size / em)
        return {
            "kind": "items",
            "items": [self.blocks(item, room - 2.2 * em, role, depth + 1) for item in block.items],
            "start": block.start,
            "bullet": _BULLETS[depth % len(_BULLETS)],
            "pen": self.lines.pen(marker.text, marker.size, f"0123456789.{_BULLETS}"),
            "badge": badge,
            "size": text.size,
            "spacing": spacing,
            "below": spacing if depth else 0.85 * em,
        }

    def _code(self, text: str, room: float) -> Json:
        line, style = (Span(text, Style(code=True)),), replace(self.style("table"), align="left")
        if not stands_out(style.color, WHITE) and self.lines.styles.ground != WHITE:  # it has a pale ground of its own
            style = style.having(color=INK)
        encoded = self.lines.line(line, style, room)
        del encoded["parts"][0]["code"]  # the whole block is shaded, so its words need not be
        return encoded

    def _contents(self, restyled: Mapping[str, Line], room: float, role: Role) -> Json:
        body, entries = self._within(role, self.style("body")), []
        is_nested = any(heading.level == tree.CONTENTS_LEVELS for heading in self._headings)
        for number, heading in enumerate(self._headings):
            if heading.level <= tree.CONTENTS_LEVELS:
                line = tuple(map(_unlinked, restyled.get(heading.anchor, heading.line)))
                style = replace(self.lines.styles.contents_entry(heading.level, is_nested), size=body.size)
                if role == "callout":
                    line = tuple(map(self._on_callout, line))
                entries.append({"line": self.lines.line(line, style, room), "level": heading.level, "number": number})
        return {"kind": "contents", "entries": entries, "pen": self.lines.pen(body.text, body.size, "0123456789")}

    def _on_callout(self, part: Span | Inset) -> Span | Inset:
        """A part of the contents, whose colours were chosen for the page."""
        if not isinstance(part, Span):
            return part
        styles = self.lines.styles
        color = part.style.color or styles.roles["body"].color
        return part._replace(style=part.style._replace(color=color if part.style.code else styles.on_callout(color)))

    def _figure(self, figure: tree.Figure, room: float, most: float) -> Json:
        width = min(self.lines.fitted(figure.drawing, figure.width, room), most)
        if figure.legible and width < _LEAST_DIAGRAM * figure.drawing.width:
            message = f"this diagram is too large for the page, and shrinks to {width / figure.drawing.width:.0%}"
            remedy = f"draw it nearer {format_mm(round(width))} wide, or give it `wide: true` or a larger page"
            self._report.warn(message, figure.pos, remedy)
        caption = self._line(figure.caption, "caption", width) if figure.caption else None
        longest = self.lines.widths(figure.caption, self.style("caption"), room)[0]
        drawing = self.lines.drawing(figure.drawing, width)
        return {"drawing": drawing, "caption": caption, "width": min(most, max(width, longest))}

    def _figures(self, block: tree.Figures, room: float) -> Json:
        wide, gap = block.wide and self._setup.columns > 1, self._setup.em
        room = self._setup.measure if wide else room
        cells = [self._figure(figure, room, room) for figure in block.figures]
        rows = _wrapped(cells, room, gap)
        for row in rows:
            # Captions may spread into the room that is left, so that they take fewer lines.
            spare = (room - sum(cell["width"] for cell in row) - gap * (len(row) - 1)) / len(row)
            for cell in row:
                if cell["caption"]:
                    cell["width"] += min(spare, room if len(row) == 1 else 4 * gap)
        return self._rows(rows, gap, wide)

    def _gallery(self, block: tree.Gallery, room: float, role: Role) -> Json:
        gap, zoom = 0.7 * self._setup.em, self._setup.zoom
        across = max(1, int((room + gap) // (block.cell * zoom + gap)))
        width, style = (room + gap) / across - gap, replace(self._within(role, self.style(block.role)), align="center")
        cells: list[Json] = []
        for drawing, caption in block.entries:
            shown = self.lines.drawing(drawing, min(width, min(block.height, drawing.height) * zoom * drawing.aspect))
            cells.append({"drawing": shown, "caption": self._squeezed(caption, style, width), "width": width})
        cells += [{"drawing": None, "caption": None, "width": width}] * (-len(cells) % across)
        rows = [cells[start : start + across] for start in range(0, len(cells), across)]
        return self._rows(rows, gap, wide=False)

    def _rows(self, rows: Sequence[Sequence[Json]], gap: float, wide: bool) -> Json:
        """A row stays on one page unless a caption makes it too tall, and then it cannot float."""

        def height(cell: Json) -> float:
            return float(cell["drawing"]["height"] + most_height(cell["caption"], cell["width"]))

        tall = [any(height(cell) > self._setup.depth for cell in row if cell["caption"]) for row in rows]
        encoded = [{"cells": row, "tall": is_tall} for row, is_tall in zip(rows, tall, strict=True)]
        return {"kind": "figures", "rows": encoded, "gap": gap, "wide": wide and not any(tall)}


def _unlinked(part: Span | Inset) -> Span | Inset:
    return part._replace(style=part.style._replace(link=None)) if isinstance(part, Span) else part


def _wrapped(cells: Sequence[Json], room: float, gap: float) -> list[list[Json]]:
    """Cells in as few rows as will hold them, and those as even as can be: four are two and two, not three and one."""

    def filled(limit: float) -> list[list[Json]]:
        rows: list[list[Json]] = []
        used = limit
        for cell in cells:
            used += gap + cell["width"]
            if used > limit + 1e-6:
                rows.append([])
                used = cell["width"]
            rows[-1].append(cell)
        return rows

    fewest = len(filled(room))
    narrowest_first = (filled(room * step / 20) for step in range(10, 21))
    return next(rows for rows in narrowest_first if len(rows) == fewest)
