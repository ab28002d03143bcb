"""A game's `messages`: its additions and corrections to the words that Cutsheet prints."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from cutsheet.core.diagnostics import Pos, Report, error, format_list, quoted, suggest
from cutsheet.core.files import Workspace
from cutsheet.core.messages import FORMS, PLACEHOLDER, Messages, Wording, base_language, built_in, language_tag, topics
from cutsheet.definition.keys import as_map
from cutsheet.definition.yamltree import Map, Node, Scalar, read_yaml
from cutsheet.game.kinds.kind import Component
from cutsheet.text.fonts import Family, font_stack

_RETIRED = ("guide.no-board", "guide.use-glue")  # no longer printed, but games for 0.2 may translate them


def read_messages(node: Node | None, language: str, workspace: Workspace, report: Report) -> Messages:
    """The messages for `language`. Those of every language are checked. `fr-CA` takes `fr`'s, and then its own."""
    written: dict[str, dict[str, Wording]] = {}
    with report.catching():
        for code, entries in as_map(node, "`messages`").entries.items() if node else ():
            with report.catching(entries.pos):
                written[language_tag(code)] = _read_language(code, entries, workspace, report)
    wanted = language or "en"
    return Messages(wanted, written.get(base_language(wanted), {}) | written.get(language_tag(wanted), {}))


def printable_messages(messages: Messages, font: Family, pos: Pos, report: Report) -> Messages:
    """Without those of the game's own messages that would print as empty boxes. Cutsheet's take their place."""
    fonts, kept, lacking = font_stack(font), {}, ""
    for name, own in messages.own.items():
        missing = fonts.missing_from(own if isinstance(own, str) else "".join(own.values()))
        lacking += "".join(missing)
        if not missing:
            kept[name] = own
    if lacking:
        letters = quoted("".join(dict.fromkeys(lacking)))
        message = f"no font has these letters, so the messages that have them are not used: {letters}"
        report.warn(message, pos, "add a font that has them to the game's `fonts`")
    return replace(messages, own=kept)


def with_names(messages: Messages, components: Collection[Component]) -> Messages:
    """With what the game calls its components and its stocks."""
    stocks = {each.stock: name for each in components if (name := each.settings.called.get("stock", "").strip())}
    return replace(messages, titles={each.name: each.title for each in components}, stocks=stocks)


def _read_language(code: str, node: Node, workspace: Workspace, report: Report) -> dict[str, Wording]:
    if code.partition(".")[0] in topics():
        raise error(f"{quoted(code)} is a message, not a language", node.pos, "put it under a language, such as `en:`")
    if isinstance(node, Scalar):
        node = read_yaml(node.text, node.pos, workspace)
    wordings = {}
    for name, pos, value in _named(as_map(node, f"the messages for {quoted(code)}")):
        if name not in _RETIRED:
            with report.catching(pos):
                wordings[name] = _wording(name, value)
    return {name: wording for name, wording in wordings.items() if wording}  # one left empty is not translated yet


def _named(node: Map) -> Iterator[tuple[str, Pos, Node]]:
    """A message may be written as `topic.key`, or as `key` under `topic`."""
    for name, value in node.entries.items():
        if name in topics() and isinstance(value, Map):
            yield from ((f"{name}.{key}", value.key_pos[key], text) for key, text in value.entries.items())
        else:
            yield name, node.key_pos[name], value


def _wording(name: str, node: Node) -> Wording:
    topic, _, key = name.partition(".")
    if topic not in topics() or key not in built_in(topic):
        names = [f"{each}.{key}" for each in ([topic] if topic in topics() else topics()) for key in built_in(each)]
        raise error(f"unknown message {quoted(name)}", remedy=suggest(name, names, "messages"))
    english = built_in(topic)[key]
    counted = not isinstance(english, str)
    known = set(PLACEHOLDER.findall(english if isinstance(english, str) else " ".join([*english.values(), "{count}"])))
    if counted and isinstance(node, Map) and sorted(node.entries) == sorted(FORMS):
        return {form: _text(name, text, known, counted) for form, text in node.entries.items()}
    return _text(name, node, known, counted)


def _text(name: str, node: Node, known: set[str], counted: bool) -> str:
    if not isinstance(node, Scalar):
        remedy = "put it in quotes, or give the forms `one` and `other`" if counted else "put it in quotes"
        raise error(f"the message {quoted(name)} must be text", node.pos, remedy)
    rest = PLACEHOLDER.sub(lambda found: "" if found[1] in known else found[0], node.text)
    if "{" in rest:
        unknown = "".join(rest[rest.index("{") :].partition("}")[:2])
        remedy = f"it can use {format_list(f'{{{each}}}' for each in sorted(known))}" if known else "it has no values"
        raise error(f"the message {quoted(name)} has no value {quoted(unknown)}", node.pos, remedy)
    if node.text.count("**") % 2:
        raise error(f"the message {quoted(name)} starts bold and does not end it", node.pos, "add the second **")
    return node.text
