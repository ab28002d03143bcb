"""The pages of docs/reference/, from the tables of keys, the commands and the public API."""

import dataclasses
import inspect
import re
import tempfile
from pathlib import Path

import click

import cutsheet
from cutsheet.cli import main
from cutsheet.core.messages import built_in, topics
from cutsheet.core.units import PT, Length, format_mm
from cutsheet.definition.glossary import KeywordKeys
from cutsheet.definition.sizes import SIZE, SIZES
from cutsheet.definition.templates import TemplateKeys
from cutsheet.definition.theme import FontKeys
from cutsheet.definition.values import as_text
from cutsheet.documents.fences import DiagramKeys, TableKeys
from cutsheet.documents.illustrations import PictureKeys
from cutsheet.exports.releases.settings import ReleaseKeys
from cutsheet.exports.vendors.catalog import BUILT_IN, BULK, ProductKeys, VendorKeys, load_vendor
from cutsheet.game.kinds import KINDS
from cutsheet.game.model import ConstraintKeys, GameKeys
from cutsheet.game.playable.puzzle import PlayableKeys
from cutsheet.game.setup.keys import EntryKeys, SetupKeys
from cutsheet.impose.stock_sheet import StockKeys
from cutsheet.layout.container import Container
from cutsheet.layout.element import Element
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.layout.shared_keys import TypeKeys
from cutsheet.tables.data import DataKeys

_NOTICE = "<!-- Written by `python docs/generate.py`. Change the code that it reads, not this page. -->"


def pages():
    made = {"format.md": _format(), "nodes.md": _nodes(), "commands.md": _commands(), "api.md": _api()}
    made["messages.md"] = _messages()
    made["products.md"] = _products()
    return {name: "\n\n".join([_NOTICE, *filter(None, parts)]) + "\n" for name, parts in made.items()}


def _table(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _keys(table):
    rows = [[f"`{name}`", key.type.name, _default(name, key), key.doc] for name, key in table.items()]
    return _table(["Key", "Value", "Default", "Meaning"], rows)


def _default(name, key):
    value = key.default
    if key.required:
        return "required"
    if value in (None, "", (), {}):
        return ""
    if isinstance(value, bool):
        return f"`{str(value).lower()}`"
    if isinstance(value, frozenset):
        return f"`{', '.join(sorted(value))}`"
    if isinstance(value, Length):
        return f"`{value.value:g}{value.unit}`"
    if key.type is SIZE:
        return f"`{format_mm(value[0])}`"
    if key.type.name == "absolute length":
        return f"`{value / PT:g}pt`" if name == "size" else f"`{value:g}mm`"
    return f"`{as_text(value)}{'%' * (key.type.name == 'percentage')}`"


def _format():
    yield "# The game format"
    yield (
        "Every key outside a template. [Nodes](nodes.md) lists those within one, and [Templates](../templates.md) "
        "explains lengths, colours and expressions. An unknown key is an error. `cutsheet schema` prints the same "
        "keys as a JSON Schema for editors."
    )
    yield from ("## Game", "The top of `game.yaml`.", _keys(_own_first(GameKeys.keys, GameKeys)))
    yield "## Components"
    kinds = {}
    for name, kind in KINDS.items():
        kinds.setdefault(kind.table, []).append(name)
    for table, names in kinds.items():
        keys = {name: key for name, key in table.keys.items() if name != "kind"}
        yield from (f"### {', '.join(names)}", _keys(_own_first(keys, table)))
    yield from ("### Sizes", _table(["Name", "Size"], [[f"`{name}`", size] for name, size in SIZES.items()]))
    sections = {
        "Data": ("A component's `data`, as a mapping. See [Spreadsheets](../spreadsheets.md).", DataKeys.keys),
        "Template": ("An entry of `templates`, or a template's file, that is more than nodes.", TemplateKeys.keys),
        "Keyword": ("An entry of `keywords`, or a row of their spreadsheet.", KeywordKeys.keys),
        "Font": ("An entry of `fonts` that is more than one file.", FontKeys.keys),
        "Constraint": ("An item of `constraints`.", ConstraintKeys.keys),
        "Release": ("The game's `release`. See [Releases](../release.md).", ReleaseKeys.keys),
        "Pre-cut stock": ("The file that `--slots FILE` names.", StockKeys.keys),
        "Set-up": ("The game's `setup`. See [Set-up and virtual tables](../virtual-tables.md).", SetupKeys.keys),
        "Set-up entry": ("Each of the `pieces` in `setup`.", EntryKeys.keys),
        "Playable": ("The game's `playable`.", PlayableKeys.keys),
        "Vendor": ("An entry of `vendors`.", VendorKeys.keys),
        "Product": ("An entry of a vendor's `products`.", ProductKeys.keys),
        "Rulebook picture": ("In braces after a picture in a rulebook.", PictureKeys.keys),
        "Rulebook diagram": ("A fenced `diagram` block in a rulebook.", DiagramKeys.keys),
        "Rulebook table": ("A fenced `table` block in a rulebook.", TableKeys.keys),
    }
    for title, (where, table) in sections.items():
        yield from (f"## {title}", where, _keys(table))


def _nodes():
    yield "# Nodes"
    yield "A node has exactly one of these kinds as a key. [Templates](../templates.md) explains how they are laid out."
    yield " · ".join(f"[`{kind}`](#{kind})" for kind in NODE_KINDS)
    box_keys = _without(Container.keys, Element.keys, TypeKeys.keys)
    yield from ("## Keys of every node", _keys(Element.keys))
    yield from ("## Type keys", "Containers hand these down to the text within them.", _keys(TypeKeys.keys))
    yield from ("## Box keys", _keys(box_keys))
    shared = {"[type keys](#type-keys)": TypeKeys.keys, "[box keys](#box-keys)": box_keys}
    for name, kind in NODE_KINDS.items():
        also = {link: more for link, more in shared.items() if more.keys() <= kind.keys.keys()}
        own = _without(kind.keys, Element.keys, *also.values())
        yield from (f"## {name}", _keys(_own_first(own, kind)), also and f"It also takes the {' and the '.join(also)}.")


def _without(table, *others):
    return {name: key for name, key in table.items() if all(other.get(name) is not key for other in others)}


def _own_first(table, owner):
    """The keys that a class declares itself, and then those that it inherits."""
    return {key.name: key for key in vars(owner).values() if key in table.values()} | table


def _products():
    yield "# Vendors' products"
    yield "Cutsheet chooses among these by kind, shape and size. [Exports](../vendors.md#products) says how to pin one."
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "game.yaml")).write_text("components: {cards: {kind: card, front: []}}")
        game = cutsheet.load(path)
    for name in BUILT_IN:
        vendor = load_vendor(name, game)
        settings, head = vendor.settings, ["Product", "For", "Size", "Limits"]
        rows = [_product(product) for product in vendor.products.values()]
        if settings.currency:
            head += ["Price", f"From {BULK} copies"]
            rows = [row + _prices(product.spec) for row, product in zip(rows, vendor.products.values(), strict=True)]
        money = f"Prices are in {settings.currency}, and handling adds {settings.handling} to each copy of a game."
        yield from (f"## {vendor.title}", settings.currency and f"{money} {settings.price_source}", _table(head, rows))
        yield f"Sources. {settings.source}"


def _product(product):
    spec, size = product.spec, product.outline.describe()
    if product.panels:
        size = f"{size} x {format_mm(spec.depth)} inside" if spec.depth else f"for cards of {size}"
    limits = {
        f"at most {spec.most} {'pages' if 'rulebook' in product.kinds else 'cards'}": spec.most,
        "no back": not spec.back,
        f"{spec.sides} sides": "die" in product.kinds,
        "cut to your own shapes": spec.punchout,
    }
    return [f"`{product.name}`", ", ".join(product.kinds), size, ", ".join(filter(limits.get, limits))]


def _prices(spec):
    sheet = f" a sheet of {spec.per_sheet}" if spec.per_sheet else ""
    return [f"{spec.price}{sheet}", f"{spec.bulk_price}"] if spec.price else ["", ""]


def _messages():
    yield "# Cutsheet's own words"
    yield (
        "These are printed on sheets, in guides and in releases. A game can change or translate any of them by its "
        "name, as [Languages](../languages.md) explains. A word in braces is filled in when the message is printed."
    )
    for topic in topics():
        rows = [[f"`{topic}.{key}`", _wording(wording)] for key, wording in built_in(topic).items()]
        yield from (f"## {topic}", _table(["Name", "In English"], rows))


def _wording(wording):
    forms = [wording] if isinstance(wording, str) else [f"*{form}:* {text}" for form, text in wording.items()]
    return "<br>".join(" ".join(form.split()) for form in forms)


def _commands():
    root = click.Context(main, info_name="cutsheet")
    yield from ("# Commands", _help(main))
    for name in main.list_commands(root):
        command = main.get_command(root, name)
        context = click.Context(command, root, name)
        usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
        yield from (f"## {name}", f"    {usage}", _help(command))
        if options := [p for p in command.params if isinstance(p, click.Option) and not p.hidden]:
            records = (option.get_help_record(context) for option in options)
            yield _table(["Option", "Meaning"], [[f"`{flag}`", " ".join(text.split())] for flag, text in records])


def _help(command):
    return inspect.cleandoc(command.help).replace("\b\n", "")


def _api():
    yield from ("# Python API", inspect.getdoc(cutsheet).replace("The names in `__all__`", "The names below"))
    members = {name: getattr(cutsheet, name) for name in cutsheet.__all__}
    for name, member in sorted(members.items(), key=lambda item: (inspect.isclass(item[1]), item[0])):
        yield from (f"## {name}", f"```python\n{_declaration(name, member)}\n```", inspect.getdoc(member))


def _declaration(name, member):
    if inspect.isclass(member):
        doc = inspect.getdoc(member)
        fields = dataclasses.fields(member) if dataclasses.is_dataclass(member) else ()
        # A class that says which of its names are public shows only those.
        shown = [f for f in fields if not f.name.startswith("_") and ("are public" not in doc or f"`{f.name}`" in doc)]
        base = "(Exception)" * issubclass(member, Exception)
        return "\n".join([f"class {name}{base}:", *([f"    {f.name}: {f.type}" for f in shown] or ["    ..."])])
    signature, lines = inspect.signature(member), []
    for parameter in signature.parameters.values():
        lines += ["*"] * (parameter.kind is parameter.KEYWORD_ONLY and "*" not in lines)
        default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
        lines.append(f"{parameter.name}: {_spelled_out(parameter.annotation)}{default}")
    return "\n".join([f"def {name}(", *(f"    {line}," for line in lines), f") -> {signature.return_annotation}"])


def _spelled_out(annotation):
    """Without the aliases that only the source explains."""
    aliases = {
        "GameLike": "Game | str | os.PathLike[str]",
        "Progress": "Callable[[int, int], None]",
    }
    return re.sub(r"\w+", lambda word: aliases.get(word[0], word[0]), annotation)
