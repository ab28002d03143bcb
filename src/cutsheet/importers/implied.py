"""Parts of the YAML tree that a game with no YAML file stands for."""

from collections.abc import Collection, Mapping
from typing import Any

from cutsheet.core.diagnostics import Pos
from cutsheet.definition.former_names import former_slug, numbered_apart
from cutsheet.definition.naming import slug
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


def component_names(titles: list[str], stated: Collection[str] = ()) -> list[str]:
    """One that is `stated` by the name that Cutsheet 0.2 gave it keeps that name."""
    if len(titles) < 2:
        return ["cards"]
    names, formers = (numbered_apart([spell(title) or "cards" for title in titles]) for spell in (slug, former_slug))
    return [old if old in stated and old not in names else new for new, old in zip(names, formers, strict=True)]


def deck_name(title: str, stated: Collection[str]) -> str:
    """What a key calls the deck of a file or a folder."""
    return former if slug(title) not in stated and (former := former_slug(title)) in stated else slug(title)
