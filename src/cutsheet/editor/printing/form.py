"""The print options as a form. A new option gets a control by itself."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from cutsheet.changes.inventory import Inventory
from cutsheet.changes.record import last_table, read_tables
from cutsheet.core.diagnostics import GameError, Problem, Report, error, quoted
from cutsheet.editor.messages import Message
from cutsheet.editor.printing.settings import PrintChoices
from cutsheet.editor.views.wording import for_designers
from cutsheet.exports.releases.settings import edition_options, read_release
from cutsheet.game.model import Game
from cutsheet.impose.option_types import Option, Shift
from cutsheet.impose.options import KEPT, OPTIONS, PrintOptions
from cutsheet.impose.paper import PAPERS

_FIELDS = {name: option for name, option in OPTIONS.items() if not option.build_only}
_CHOICE_WORDS = {
    "paper": {name: paper.title for name, paper in PAPERS.items()},
    "layout": {"manual": "Manual duplex", "fronts": "Fronts only"},
    "flip": {"long": "Long edge", "short": "Short edge"},
}
LANGUAGE = "language"  # a field that is no print option, as it chooses the game
_BARE_NUMBER = re.compile(r"\s*[-+]?[\d.]+\s*")


class FieldChoice(Message):
    value: str
    label: str


class PrintField(Message):
    """`hint` is its default, and `value` what the command was given. The print record has one that is `kept`."""

    name: str
    label: str
    about: str
    is_flag: bool
    choices: list[FieldChoice]
    hint: str
    usual: bool
    kept: bool
    value: str


class WrongFields(GameError):
    def __init__(self, by_name: Mapping[str, Problem]) -> None:
        super().__init__(*by_name.values())
        self.by_name = by_name


def print_fields(given: Mapping[str, Any]) -> list[PrintField]:
    start = PrintOptions(**given)
    return [_field(option, start) for option in _FIELDS.values()]


def first_texts(game: Game) -> dict[str, str]:
    """For a user who has chosen nothing yet: the paper of the last print, or else the only one of the release."""
    with suppress(GameError):  # the list of problems tells of these
        table, release = last_table(read_tables(game)), read_release(game, Report())
        paper = table.prints[-1].settings.get("paper") if table and table.prints else None
        if not paper and len(release.papers) == 1:
            paper = edition_options(release, release.papers[0], "full").stored("paper")
        if paper and paper != PrintOptions().stored("paper"):
            return {"paper": OPTIONS["paper"].as_typed(paper)}
    return {}


def chosen_texts(choices: PrintChoices, table: Inventory | None) -> dict[str, str]:
    """The fields that count. A reprint follows the print record, `table`, unless that is too old to say how."""
    if not choices.changed or table is None:
        return choices.options
    recalled = (*KEPT, LANGUAGE) if table.prints else ()
    return {name: text for name, text in choices.options.items() if name not in recalled} | choices.reprint


def keywords_from(given: Mapping[str, Any], texts: Mapping[str, str]) -> dict[str, Any]:
    """For `PrintOptions`: those that the command was `given`, overruled by the fields. Raises `WrongFields`."""
    keywords, wrong, start = dict(given), {}, PrintOptions(**given)
    for name, text in texts.items():
        if name == LANGUAGE:
            continue
        try:
            if name not in _FIELDS:
                raise error(f"there is no print option {quoted(name)}", remedy="reload the page")
            if text != _given_text(_FIELDS[name], start):
                keywords[name] = _parsed(_FIELDS[name], text) if text else None
        except GameError as failure:
            wrong[name] = failure.problems[0]
    if wrong:
        raise WrongFields(wrong)
    return keywords


def setting_words(name: str, stored: object) -> str:
    """An option's value, as its field shows it."""
    text = OPTIONS[name].as_typed(stored)
    if text in OPTIONS[name].choices:
        return _CHOICE_WORDS.get(name, {}).get(text) or text.replace("-", " ").capitalize()
    return text


def _parsed(option: Option[Any, Any], text: str) -> Any:
    if option.names_file and text not in option.choices:  # a page may not name a file
        raise error(f"{option.label} cannot be {quoted(text)}", remedy="choose one from the list")
    if option.control == "length":
        text = _with_unit(text.replace(",", "."))
    elif isinstance(option, Shift) and "," in text:
        text = ",".join(map(_with_unit, text.split(",")))
    return option.parse(text)


def _with_unit(text: str) -> str:
    return f"{text.strip()}mm" if _BARE_NUMBER.fullmatch(text) else text


def _given_text(option: Option[Any, Any], start: PrintOptions) -> str:
    return option.as_typed(start.stored(option.name)) if option.name in start.given else ""


def _field(option: Option[Any, Any], start: PrintOptions) -> PrintField:
    name, value = option.name, _given_text(option, start)
    listed = dict.fromkeys([*option.choices, *([value] if option.choices and value else [])])
    return PrintField(
        name=name,
        label=option.label.capitalize(),
        about=for_designers(Problem(option.help)).message,
        is_flag=option.control == "flag",
        choices=[FieldChoice(choice, setting_words(name, choice)) for choice in listed],
        hint=setting_words(name, PrintOptions().stored(name)) if option.choices else option.hint,
        usual=option.usual,
        kept=name in KEPT,
        value=value,
    )
