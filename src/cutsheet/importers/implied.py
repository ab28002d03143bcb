"""Parts of the YAML tree that a game with no YAML file stands for."""

from collections.abc import Mapping
from typing import Any

from cutsheet.core.diagnostics import Pos
from cutsheet.definition.values import slug
from cutsheet.definition.yamltree import Scalar

Stated = Mapping[str, Mapping[str, object]]  # what `--set` gives each component: {"cards": {"data.header": "1"}}


def stated_keys(overrides: Mapping[str, object]) -> Stated:
    stated: dict[str, dict[str, object]] = {}
    for dotted, value in overrides.items():
        section, _, rest = dotted.partition(".")
        component, _, key = rest.partition(".")
        if section == "components" and key:
            stated.setdefault(component, {})[key] = value
    return stated


def deck(data: object, size: str, art_bleed: str) -> dict[str, Any]:
    shape = {"size": size, "radius": "0mm", "art-bleed": art_bleed}
    return {"kind": "card", **shape, "stock": "cardstock", "count": 1, "data": data}


def literal(text: str, pos: Pos) -> Scalar:
    """Text that is neither a number nor an expression, whatever it looks like."""
    return Scalar(text.replace("${", "$${"), pos, plain=False)


def component_names(titles: list[str]) -> list[str]:
    names = [slug(title) or "cards" for title in titles] if len(titles) > 1 else ["cards"]
    return [f"{name}-{index + 1}" if name in names[:index] else name for index, name in enumerate(names)]
