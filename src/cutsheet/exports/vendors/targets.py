"""From a target's name to its checked order: which components go, as what, and which are left out."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace

from cutsheet.core.diagnostics import Pos, format_list, plural, quoted, suggest
from cutsheet.core.grouping import group_by
from cutsheet.core.units import BLEED, pixel_size
from cutsheet.exports.vendors.advice import advised
from cutsheet.exports.vendors.catalog import FORMATS, TABLES, Vendor, load_vendor, vendor_names
from cutsheet.exports.vendors.matching import Unsuited
from cutsheet.exports.vendors.order import Order, OrderLine, OrderWarning, captioned
from cutsheet.exports.vendors.ordering import OPTED_OUT, component_folders, order_component, plain_line
from cutsheet.exports.vendors.preflight import check_art
from cutsheet.exports.vendors.punchouts import share_blanks
from cutsheet.exports.vendors.tts.things import BOOK_SIZE
from cutsheet.game.kinds.kind import TABLE, VENDOR, Component
from cutsheet.game.layout import GameLayout
from cutsheet.game.model import Game
from cutsheet.game.setup.tabletop import set_table
from cutsheet.render.pdf.images import PRINT_DPI

MAX_IMAGE_PIXELS = 250_000_000  # a gigabyte while it is drawn


def target_names(game: Game) -> list[str]:
    return [*vendor_names(game), *TABLES, *FORMATS]


def find_vendor(game: Game, target: str) -> Vendor | None:
    """None for a target that is no vendor."""
    return load_vendor(target, game) if target in vendor_names(game) else None


def make_order(
    layout: GameLayout,
    components: Sequence[Component],
    target: str,
    dpi: float = PRINT_DPI,
    bleed: float = BLEED,
    named: Collection[str] = (),
) -> Order:
    """The preflight. Findings go into the layout's report. `dpi` and `bleed` are those of the plain formats.
    Components that were asked for by name go whatever their `outputs`."""
    report, vendor = layout.report, find_vendor(layout.game, target)
    _check_pins(layout, components)
    layout.output = VENDOR if vendor else TABLE if target in TABLES else ""
    away = _not_for(layout.output, [each for each in components if each.name not in named])
    components = [each for each in components if each.name not in away]
    if vendor:
        order = _vendor_order(layout, components, vendor)
        dpi = vendor.settings.dpi
    elif target in TABLES:
        order = _table_order(layout, components, target)
    else:
        folders, grid = component_folders(layout.game), dpi if target == "png" else None
        lines = [plain_line(layout, component, folders[component.name], bleed, grid) for component in components]
        order = Order(target.upper(), lines=[line for line in lines if line.entries])
    order.left_out |= away
    if target == "png" or vendor:
        _check_image_sizes(order.lines, dpi, vendor, layout)
    if target not in TABLES:
        check_art([*order.lines, *order.autofill], dpi if vendor else min(dpi, PRINT_DPI), report)
    if not order.lines and not report.failed:
        _report_nothing_goes(order, layout, all_away=bool(away) and not components)
    return order


def _not_for(output: str, components: Sequence[Component]) -> dict[str, str]:
    """With the reasons. The plain formats are no output, and take everything."""
    return {each.name: why for each in components if output and (why := each.why_not_for(output))}


def _report_nothing_goes(order: Order, layout: GameLayout, all_away: bool) -> None:
    reasons = format_list(dict.fromkeys(order.left_out.values())) or "no component has any copies"
    message, pos = f"nothing here can go to {order.title}: {reasons}", Pos(layout.game.path)
    if OPTED_OUT in order.left_out.values():  # as was asked for
        layout.report.add(OrderWarning.of(message, pos))
    elif all_away:
        remedy = f"add `{layout.output}` to the `outputs` of a component"
        layout.report.error(message, pos, remedy, on_page="tick it for a component")
    else:
        remedy = "export it with `--to pdf`" if order.left_out else "give one a `count`"
        layout.report.error(message, pos, remedy, on_page="export it as PDF" if order.left_out else None)


def _vendor_order(layout: GameLayout, components: Sequence[Component], vendor: Vendor) -> Order:
    order, folders, report = Order(vendor.title, vendor), component_folders(layout.game), layout.report
    for component in components:
        with report.catching(component.pos):
            try:
                ordered = order_component(layout, component, vendor, folders[component.name])
            except Unsuited as failure:
                report.add(advised(layout, component, vendor, failure))
                order.stopped.append(component.name)
                continue
            order.lines += ordered.lines
            order.autofill += ordered.autofill
            order.left_out |= ordered.left_out
            order.unmade += ordered.unmade
    order.lines = share_blanks(order.lines, vendor)
    if (most := vendor.settings.most) and (total := sum(line.copies for line in order.lines)) > most:
        message = f"the game has {plural(total, 'piece')}, and {vendor.title} may refuse more than {most:,}"
        remedy = f"order it as several games of at most {most:,} pieces"
        report.add(OrderWarning.of(message, order.lines[0].component.pos, remedy))
    return order


def _table_order(layout: GameLayout, components: Sequence[Component], target: str) -> Order:
    order, folders = Order(TABLES[target]), component_folders(layout.game)
    for component in components:
        if component.kind.is_packaging:
            order.left_out[component.name] = "a box has no use on a virtual table"
            continue
        line = plain_line(layout, component, folders[component.name], bleed=0)
        order.lines += _by_size(captioned(line, layout.theme.markup))
    books = [BOOK_SIZE for line in order.lines if line.component.kind.is_document and target == "tts"]
    order.table = set_table(layout, components, books, room_for_hands=target == "tts")
    return order


def _by_size(line: OrderLine) -> list[OrderLine]:
    """A deck sheet holds cards of one size."""
    groups = group_by(line.entries, lambda entry: entry.outline if line.component.kind.held_in_hand else None)
    if len(groups) == 1:
        return [line]
    return [
        replace(line, entries=tuple(entries), folder=f"{line.folder}/size-{number}")
        for number, entries in enumerate(groups.values(), 1)
    ]


def _check_pins(layout: GameLayout, components: Sequence[Component]) -> None:
    known = vendor_names(layout.game)
    for component in components:
        for name in component.settings.product:
            if name not in known:
                pos = component.settings.pos("product")
                layout.report.error(f"unknown vendor {quoted(name)}", pos, suggest(name, known, "vendors"))


def _check_image_sizes(lines: Sequence[OrderLine], dpi: float, vendor: Vendor | None, layout: GameLayout) -> None:
    for line in lines:
        sizes = {pixel_size(side.page.width, side.page.height, dpi) for entry in line.entries for side in entry.sides}
        for width, height in sorted(sizes):
            if width * height > MAX_IMAGE_PIXELS:
                message = f"{quoted(line.component.name)} would be {width:,} x {height:,} pixels, too many to draw"
                most = math.floor(0.99 * dpi * math.sqrt(MAX_IMAGE_PIXELS / (width * height)))
                lower = f"give the vendor `dpi: {most}`" if vendor else f"export with `--dpi {most}`"
                fixed = line.product and "pixels" in line.product.spec
                remedy = "give its product fewer `pixels`, and the vendor a `dpi` to match" if fixed else lower
                layout.report.error(
                    message,
                    line.component.pos,
                    f"{remedy}; or export it with `--to pdf`",
                    "make it smaller, or export it as PDF",
                )
