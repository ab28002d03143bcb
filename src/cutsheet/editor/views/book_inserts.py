"""What can be put into a rulebook's text, as the Markdown for it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from cutsheet.core.diagnostics import quoted
from cutsheet.definition.values import as_text
from cutsheet.editor.messages import Message
from cutsheet.editor.splice.yaml_syntax import inline
from cutsheet.editor.uses.rewrite import is_formula_name
from cutsheet.game.kinds.kind import Component
from cutsheet.game.kinds.numbering import as_written
from cutsheet.game.model import Game

_MOST_ROWS = 2000  # of one component
_MOST_COLUMNS = 3  # of a new table


class InsertView(Message):
    """A `block` stands between blank lines. `select` is the part of the text that the user will want to type over."""

    label: str
    text: str
    hint: str = ""
    block: bool = False
    select: str = ""


class InsertGroup(Message):
    label: str
    items: list[InsertView]


def insert_groups(game: Game) -> list[InsertGroup]:
    components = [each for each in game.components.values() if not each.kind.is_document]
    styles = game.templates.style_names if game.theme.markup == "rich" else ()
    groups = {
        "Rules": list(_rules(game.rules, "rules")),
        "Icons": [InsertView(name, f"{{{name}}}") for name in game.theme.icons],
        "Pieces": [item for each in components for item in _pieces(each)],
        "Counts": [_count(each) for each in components],
        "Styles": [InsertView(name, f"{{{name}: words}}", select="words") for name in styles],
        "Tables": [_TABLE, *filter(None, map(_table, components))],
        "More": list(_parts(game, components)),
    }
    return [InsertGroup(label, items) for label, items in groups.items() if items]


_TABLE = InsertView("An empty table", "| Heading | Other |\n|---|---|\n| Text | Text |", block=True, select="Heading")


def _part_of(owner: str, key: str) -> str:
    return f"{owner}.{key}" if is_formula_name(key) else f"{owner}[{key!r}]"


def _rules(rules: Mapping[str, Any], owner: str, above: str = "") -> Iterator[InsertView]:
    for name, value in rules.items():
        formula = _part_of(owner, name)
        if isinstance(value, Mapping):
            yield from _rules(value, formula, f"{above}{name} ")
        else:
            joined = " | join(', ')" if isinstance(value, list) else ""
            yield InsertView(above + name, f"${{{formula}{joined}}}", quoted(as_text(value), 24)[1:-1])


def _address(*parts: str) -> str:
    address = "piece:" + "/".join(parts)
    return f"<{address}>" if re.search(r"[\s()]", address) else address


def _pieces(component: Component) -> Iterator[InsertView]:
    """They have no captions, which would stay as they are when a card is renamed."""
    rows = [row for row in as_written(component.rows) if row.count] if component.kind.flat else []
    for row in rows[:_MOST_ROWS]:
        name = " ".join(as_text(row.cells.get("name") or row.cells.get("title") or row.id).split())
        yield InsertView(name, f"![]({_address(component.name, row.id)})", component.name)
    if not component.kind.flat:
        yield InsertView(component.name, f"![]({_address(component.name)})", component.kind.name)
    elif rows and "back" in component.faces:
        yield InsertView("The back", f"![]({_address(component.name)}){{side=back}}", component.name)


def _count(component: Component) -> InsertView:
    formula = f"${{{_part_of('components', component.name)}.count}}"
    return InsertView(f"Number of {component.name}", formula, f"{component.copies:,}")


def _table(component: Component) -> InsertView | None:
    content = component.rows[0].content if component.rows else {}
    columns = [name for name, cell in content.items() if is_formula_name(name) and not isinstance(cell, list | dict)]
    if not (columns := [name for name in columns if name != "id"][:_MOST_COLUMNS]):
        return None
    loop = f"for: each in {_part_of('components', component.name)}.rows"
    lines = [f'  {name.replace("_", " ").capitalize()}: "${{each.{name}}}"' for name in columns]
    text = "\n".join(["```table", loop, "columns:", *lines, "```"])
    return InsertView(f"A table of the {component.name}", text, "follows the rows", block=True)


def _parts(game: Game, components: list[Component]) -> Iterator[InsertView]:
    yield InsertView("List of components", "[[components]]", "pictures and counts", block=True)
    if playing := [each for each in components if each.copies and not each.kind.is_packaging]:
        entries = "\n".join(f"{inline(each.name)}: {inline(each.name.replace('-', ' '))}" for each in playing)
        yield InsertView("List of components, in your words", f"```components\n{entries}\n```", block=True)
        nodes = (
            f"nodes:\n  - gap: 2mm\n    row:\n      - {{piece: {inline(playing[0].name, True)}, for: 3, width: 1fr}}"
        )
        text = f"```diagram\nsize: 80mm x 36mm\ncaption: A caption\n{nodes}\n```"
        yield InsertView("Diagram", text, "of real pieces", block=True, select="A caption")
        beside = f"![]({_address(playing[0].name)}){{float=right width=25mm}} Your text"
        yield InsertView("A piece beside a paragraph", beside, block=True, select="Your text")
    if game.theme.glossary:
        yield InsertView("Glossary", "[[glossary]]", "keywords and their reminders", block=True)
    yield InsertView("Table of contents", "[[contents]]", block=True)
    yield InsertView("Callout", "> **Example.** Your text", "an example or a tip", block=True, select="Your text")
    yield InsertView("Picture file", "![Caption](picture.png){width=60%}", block=True, select="picture.png")
    yield InsertView("The game's title", "${game.title}", quoted(game.title, 24)[1:-1])
    yield InsertView("Page break", "[[pagebreak]]", block=True)
    yield InsertView("Column break", "[[columnbreak]]", block=True)
    yield InsertView("Note to yourself", "<!-- Your note -->", "not printed", select="Your note")
