"""The print options as options of `build`, `preview` and `edit`."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import click

from cutsheet.impose.option_types import Option
from cutsheet.impose.options import OPTIONS

Command = Callable[..., Any]


def printing_options(for_build: bool = False) -> Callable[[Command], Command]:
    """The command gets each as a keyword of `PrintOptions`: as it was typed, or None."""

    def decorate(function: Command) -> Command:
        for option in reversed(OPTIONS.values()):
            if for_build or not option.build_only:
                function = _for_click(option)(function)
        return function

    return decorate


def _if_given(ctx: click.Context, param: click.Parameter, value: object) -> object:
    return None if value in (False, ()) else value


def _for_click(option: Option[Any, Any]) -> Callable[[Command], Command]:
    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
        return [choice for choice in option.choices if choice.startswith(typed.lower())]

    facts = [f"default: {option.hint}"] if option.hint else []
    if math.isfinite(option.limits[1]):
        unit = "" if option.control == "number" else "mm"
        facts.append(" to ".join(f"{limit:g}{unit}" for limit in option.limits))
    help = f"{option.help}  [{'; '.join(facts)}]" if facts else option.help
    declare = functools.partial(click.option, option.flag, callback=_if_given, help=help)
    if option.control == "flag":
        return declare(is_flag=True)
    metavar = option.metavar or f"[{'|'.join(option.choices)}]"
    return declare(metavar=metavar, multiple=option.repeatable, shell_complete=complete)
