"""A game's `release` section."""

import re
from dataclasses import replace
from typing import Any

from cutsheet.core.diagnostics import GameError, Problem, Report, error, quoted, suggest
from cutsheet.core.messages import language_tag
from cutsheet.definition.expressions import Scope
from cutsheet.definition.keys import Record, key, translatable
from cutsheet.definition.types import DISTANCE, FLAG, TEXT, Type, choice, list_of, text_of
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map
from cutsheet.game.kinds.kind import HOME
from cutsheet.game.model import Game
from cutsheet.impose.option_types import Option
from cutsheet.impose.options import OPTIONS, PrintOptions

FIRST_VERSION = "1.0"
_MAX_VERSION = 24  # characters, so that it fits in the label of every sheet
_USE_OPTION = re.compile(
    r"use --(?P<name>[a-z-]+) (?P<value>[\w.-]*\w)(?:(?:, [\w-]+)* or (?!use |make |give )[\w-]+)?"
)
_NO_KEY = re.compile(r",? or (?:use )?--(?:copies|only)\b")


def parse_version(value: Any) -> str:
    version = " ".join(text_of(value).split())
    if len(version) > _MAX_VERSION or not version.isprintable() or not any(map(str.isalnum, version)):
        remedy = f"write one such as 1.2 or 2-beta, in at most {_MAX_VERSION} characters"
        raise error(f"{quoted(version)} cannot be a version", remedy=remedy)
    return version


def _language(value: Any) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}([_-][A-Za-z0-9]{2,4})*", code := text_of(value).strip()):
        raise error(f"{quoted(code)} is not a language's code", remedy="write one such as fr or pt-BR")
    return language_tag(code)


def _type_of(option: Option[Any, Any]) -> Type[Any]:
    """It is described as other keys of its sort are, but is read as the command line reads it."""
    like = {"choice": choice(*option.choices), "length": DISTANCE, "flag": FLAG}.get(option.control, TEXT)
    return replace(like, parse=lambda value: option.parse(text_of(value)))


_SHARED = {name: option for name, option in OPTIONS.items() if option.in_release}
_VERSION = Type("text", parse_version, TEXT.json)
_PAPER = Type("paper", lambda value: OPTIONS["paper"].parse(text_of(value)).name, {"type": "string"})
_LANGUAGE = Type("language code", _language, {"type": "string"})


class ReleaseKeys(Record):
    version = key(_VERSION, f"In the zip's name and on each sheet. Without it, `rules.version`, else {FIRST_VERSION}.")
    papers = key(list_of(_PAPER, 8, 1), "The papers to make editions for.", ("a4", "letter"))
    inks = key(list_of(_type_of(OPTIONS["ink"]), 2, 1), "The inks to make editions in.", ("full", "low"))
    languages = key(list_of(_LANGUAGE, 40, 1), "The languages to make editions in. Without it, the game's own.", ())
    notes = translatable(key(TEXT, "Your own words for the first page, such as credits and a licence.", ""))
    changes = translatable(key(list_of(TEXT, 200), "Your own account of what is new, for an update pack.", ()))
    pictures = key(list_of(TEXT, 8), "The components that get a store picture each. Without it, the two largest.")

    @property
    def printing(self) -> dict[str, Any]:
        """The print options that every edition shares, with None for those that are not given."""
        return {name: getattr(self, name) for name in _SHARED}


for _name, _option in _SHARED.items():
    ReleaseKeys.add(_name, key(_type_of(_option), f"As `build {_option.flag}`."))


def read_release(game: Game, report: Report) -> ReleaseKeys:
    """In the game's language. A game without the section has its defaults."""
    node, empty = game.settings.release, Map({}, game.settings.node.pos, {})
    settings = ReleaseKeys(empty, {})
    with report.catching(game.settings.pos("release")):
        settings = ReleaseKeys.read(node or empty, "`release`", Scope(game.shared), report, game.translation)
    shown = [name for name, component in game.components.items() if not component.kind.is_document]
    for name in settings.pictures or ():
        if name not in shown:
            message = f"there is no component {quoted(name)} to picture"
            report.error(message, settings.pos("pictures"), suggest(name, shown, "components"))
        elif why := game.components[name].why_not_for(HOME):
            message = f"{quoted(name)} is not in a release, as its {why}"
            report.error(message, settings.pos("pictures"), "picture another component")
    return settings


def edition_options(settings: ReleaseKeys, paper: str, ink: str) -> PrintOptions:
    try:
        return PrintOptions(paper=paper, ink=ink, **settings.printing)
    except GameError as failure:  # the fault is the game's, and no option's
        raise GameError(*map(for_release, failure.at(settings.node.pos))) from None


def for_release(problem: Problem) -> Problem:
    """A release takes no print options, so advice to use one becomes advice to set its key."""

    def as_key(match: re.Match[str]) -> str:
        name, value = match["name"], match["value"]
        if name == "paper":
            return f"set `papers: [{value}]` under `release`"
        return f"set `{name}: {value}` under `release`" if name.replace("-", "_") in _SHARED else match[0]

    return replace(problem, remedy=_USE_OPTION.sub(as_key, _NO_KEY.sub("", problem.remedy)))


def stated_version(game: Game, settings: ReleaseKeys) -> str:
    """Empty if the game states none."""
    rule = game.rules.get("version")
    return settings.version or (parse_version(rule) if isinstance(rule, str | int | float) and as_text(rule) else "")
