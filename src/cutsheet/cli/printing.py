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
    """The command gets `printing`: the options that were given, as they were typed, for `PrintOptions` to read."""
    offered = [option for option in OPTIONS.values() if for_build or not option.build_only]

    def decorate(function: Command) -> Command:
        @functools.wraps(function)
        def command(**keywords: Any) -> Any:
            typed = {option.name: keywords.pop(option.name) for option in offered}
            printing = {name: value for name, value in typed.items() if value not in (None, False, ())}
            return function(printing=printing, **keywords)

        decorated: Command = command
        for option in reversed(offered):
            decorated = _for_click(option)(decorated)
        return decorated

    return decorate


def _for_click(option: Option[Any, Any]) -> Callable[[Command], Command]:
    def complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
        return [choice for choice in option.choices if choice.startswith(typed.lower())]

    facts = [f"default: {option.hint}"] if option.hint else []
    if math.isfinite(option.limits[1]):
        unit = "" if option.control == "number" else "mm"
        facts.append(" to ".join(f"{limit:g}{unit}" for limit in option.limits))
    help = f"{option.help}  [{'; '.join(facts)}]" if facts else option.help
    if option.control == "flag":
        return click.option(option.flag, is_flag=True, help=help)
    metavar = option.metavar or f"[{'|'.join(option.choices)}]"
    return click.option(option.flag, metavar=metavar, multiple=option.repeatable, shell_complete=complete, help=help)
