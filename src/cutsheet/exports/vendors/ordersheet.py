"""The order sheet: what to order, how many, from which files, and what to do. Plain text, so that it opens anywhere."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from cutsheet.core.diagnostics import Problem, format_list, plural, printable
from cutsheet.core.units import format_mm, pixel_size
from cutsheet.exports.vendors.catalog import BULK
from cutsheet.exports.vendors.estimate import Estimate, in_money
from cutsheet.exports.vendors.order import OrderLine, OrderWarning
from cutsheet.exports.vendors.shipment import Shipment

_WIDTH = 100


def order_sheet(
    heading: str,
    lines: Sequence[OrderLine],
    shipment: Shipment,
    left_out: Mapping[str, str],
    problems: Sequence[Problem],
    target: str,
    estimate: Estimate | None,
) -> bytes:
    """`left_out` gives the reason for each component that is not in the order."""
    summary = [("Component", "Product", "Quantity", "Size"), *(_summary(line, shipment) for line in lines)]
    steps = [row for number, step in enumerate(shipment.steps, 1) for row in _wrapped(f"{number}. ", step)]
    carried = {name for names in shipment.carried_in.values() for name in names}
    others = [name for name in shipment.ready if name not in carried]
    if lines:
        others.append("proof.pdf has the cut and safe lines drawn on. Do not upload it, or this sheet.")
    sections = {
        heading: _table(summary),
        "Left out": _table(list(left_out.items())),
        "Warnings": list(_warnings(problems, target)),
        "Estimate": _estimate(estimate) if estimate else [],
        "Steps": steps,
        **{f"Files of {line.folder}": _files(line, shipment) for line in lines},
        "Other files": others,
    }
    rows = []
    for title, body in sections.items():
        if body:
            rows += [title, "=" * min(len(title), _WIDTH), *body, ""]
    return "\n".join(map(printable, rows)).encode()


def _summary(line: OrderLine, shipment: Shipment) -> tuple[str, ...]:
    entry, kind = line.entries[0], line.component.kind
    side = entry.sides[0]
    size = (line.product.outline if line.product else entry.outline).describe()
    notes = [size]
    if kind.is_packaging and line.product:
        depth = line.product.spec.depth
        notes = [f"{size} x {format_mm(depth)} inside" if depth else f"for cards of {size}"]
    if entry.cut:
        kinds = Counter(piece.kind.name for piece in line.pieces for _ in range(piece.count))
        notes.append(format_list(plural(count, name) for name, count in kinds.items()) + " in all")
    if kind.is_document:
        notes.append(plural(len(entry.sides), "page"))
    if shipment.images.get(shipment.carried_in[entry][0]) is side.page:
        notes.append("{}x{} pixels".format(*pixel_size(side.page.width, side.page.height, shipment.dpi)))
    return ", ".join(line.names), line.product.name if line.product else kind.name, str(line.copies), ", ".join(notes)


def _estimate(estimate: Estimate) -> list[str]:
    def amounts(*values: Decimal | None) -> list[str]:
        return [f"{'no price' if value is None else in_money(value):>12}" for value in values]

    rows: list[tuple[str, ...]] = [("Component", "Product", "Quantity", f"{'One copy':>12}", f"{f'{BULK} copies':>12}")]
    for item, product, quantity, one, hundred in estimate.charges:
        rows.append((item, product.name if product else "", quantity, *amounts(one, hundred)))
    rows.append((f"Total {estimate.currency}", "", "", *amounts(estimate.one, estimate.hundred)))
    table = [*_table(rows), ""] if estimate.has_prices else []
    remarks = [*estimate.savings, *estimate.notes]
    if estimate.unpriced:
        remarks.append("To add a price, give the product a `price` under `vendors` in the game.")
    return [*table, *_wrapped("", estimate.summary), *(row for remark in remarks for row in _wrapped("- ", remark))]


def _files(line: OrderLine, shipment: Shipment) -> list[str]:
    """A number with an `x` says how often to make a file."""
    for name in shipment.carried_in[line.entries[0]]:
        if name in shipment.collated:
            return [f"1 x  {name}", shipment.collated[name], *_table(_listed(line, shipment, name))]
    return _table(_listed(line, shipment))


def _listed(line: OrderLine, shipment: Shipment, whole: str = "") -> list[tuple[str, ...]]:
    """A file that every piece is in is listed once, unless it is the `whole` that holds every copy."""
    files = [
        [shipment.renamed.get(name, name) for name in dict.fromkeys(shipment.carried_in[entry]) if name != whole]
        for entry in line.entries
    ]
    common = [name for name in files[0] if len(files) > 1 and all(name in others for others in files)]
    rows: list[tuple[str, ...]] = [("", "all", name) for name in common]
    for entry, names in zip(line.entries, files, strict=True):
        first, *rest = [name for name in names if name not in common] or [""]
        times = f"{entry.count} of" if whole else f"{entry.count} x"
        called = line.component.name if (entry.id, len(files)) == ("1", 1) else entry.id  # numbered for players' eyes
        rows += [(times, called, first), *(("", "", name) for name in rest)]
        if len(line.names) > 1:
            held = Counter(zone.piece.component for zone in entry.sides[0].zones if zone.piece)
            rows.append(("", "", "It has " + format_list(f"{count} of {name}" for name, count in held.items())))
    return rows


def _warnings(problems: Sequence[Problem], target: str) -> Iterator[str]:
    warnings = [problem for problem in problems if isinstance(problem, OrderWarning)]
    pieces: dict[str, dict[str, None]] = {}
    for warning in warnings:
        pieces.setdefault(warning.public or warning.message, {})[warning.piece] = None
    if len(warnings) < len(problems):
        pieces[f"`cutsheet check --to {target}` has more, about the design"] = {}
    for message, names in pieces.items():
        named = ", ".join(filter(None, names))
        yield from _wrapped("- ", f"{message} ({named})" if named else message)


def _table(rows: Sequence[tuple[str, ...]]) -> list[str]:
    widths = [min(max(map(len, column)), 40) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _wrapped(marker: str, text: str) -> list[str]:
    indent = " " * len(marker)
    return textwrap.wrap(
        text, _WIDTH, initial_indent=marker, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
