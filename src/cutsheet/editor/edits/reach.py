"""The one question of how far an edit reaches: this card, all cards of this component, or everything that shares it."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from cutsheet.core.diagnostics import format_list, plural, quoted
from cutsheet.core.grouping import group_by
from cutsheet.definition.sources import Source, TextRange, Via
from cutsheet.editor.edits.owning import Wanted, lineage, own, template_of
from cutsheet.editor.edits.per_card import why_not_per_card
from cutsheet.editor.layers import Layer
from cutsheet.editor.messages import PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.reached import Reach
from cutsheet.editor.sharing import (
    Role,
    SideUser,
    is_read_only,
    neighbours,
    noun_of,
    real_path,
    row_name,
    side_user,
    usage_of,
)

__all__ = [
    "Reach",
    "Sharers",
    "ask_reach",
    "confirm_for_all",
    "describe",
    "is_fixed_in_place",
    "origin_of",
    "own_lists",
]


@dataclass
class Sharers:
    """What a change would reach, beyond the layers that it is for, if it were made where the thing is written."""

    users: set[SideUser] = field(default_factory=set)
    origins: dict[str, None] = field(default_factory=dict)  # what is shared, in words
    files: set[Path] = field(default_factory=set)
    marked_text: bool = False  # whether words in any text may have the style too

    def add(self, opened: OpenFace, roles: Sequence[Role], source: Source, mine: int, origin: str) -> None:
        """`mine` of the open side's uses are those that the change is for."""
        if not isinstance(source.place, TextRange) or is_fixed_in_place(opened, source):
            return
        others = (other.usage for other in neighbours(opened.game, opened.root) if other.usage)
        usages = [usage_of(opened.game, opened.root), *others]
        users = sum((usage.users(role, source) for usage in usages for role in roles), Counter[SideUser]())
        if beyond := users - Counter({_open_side(opened): mine}):
            self.users |= beyond.keys()
            self.origins[origin] = None
        self.files.add(real_path(source.place.start.file, opened.root))


def is_fixed_in_place(opened: OpenFace, source: Source) -> bool:
    """What comes with Cutsheet, or from outside the workspace, stays as it is. The open side gets a copy."""
    return isinstance(source.place, TextRange) and is_read_only(source.place.start.file, opened.game)


def own_lists(opened: OpenFace, parents: Sequence[str], what: str, may_be_one_cards: bool = False) -> bool:
    """Call before adding, removing or moving the children of these layers, where the empty id is the face. `what`
    names the change, as in "Deleting Title". It may ask, and may reload `opened`.

    It gives True if the user wants the change for this card alone, which the caller then does by hiding layers."""
    layers, sharers = [opened.layer(parent) for parent in dict.fromkeys(parents)], Sharers()

    def source(layer: Layer) -> Source:
        node = layer.holder or layer.written
        return node.source if node else Source()

    mine = Counter(source(layer).place for layer in layers)
    for layer in layers:
        role: Role = "list" if layer.holder else "drawn"
        sharers.add(opened, [role], source(layer), mine[source(layer).place], origin_of(opened, layer, inside=True))
    is_offered = may_be_one_cards and is_this_card_only(opened) and why_not_per_card(opened, ["hidden"]) is None
    noun = noun_of(opened.component)
    reason = f"All {noun}s have the same layers, but a layer can be hidden on some." if is_offered else ""
    not_for_card = None if is_offered else f"All {noun}s have the same layers, in the same order."
    reach = ask_reach(
        opened, None, sharers, what, parents, not_for_card, reason, may_stand=not is_offered, ignores_switch=is_offered
    )
    if reach == "card":
        opened.reached.reach = "component"  # for the list itself
    own(opened, [Wanted(layer.id) for layer in layers if reach != "shared" or is_fixed_in_place(opened, source(layer))])
    return reach == "card"


def is_this_card_only(opened: OpenFace) -> bool:
    return opened.reached.this_card_only and opened.loaded is not None and len(opened.loaded.rows) > 1


def has_chosen_card(opened: OpenFace) -> bool:
    """An edit is made anew after each answer. So one that works in steps knows this from its first step on."""
    return any(topic.startswith("reach ") and answer == "card" for topic, answer in opened.answers.items())


def confirm_for_all(opened: OpenFace, what: str) -> None:
    """For a change that one card cannot have, such as that of a setting."""
    if is_this_card_only(opened):
        noun = noun_of(opened.component)
        opened.ask("all", f"{what} cannot be for this {noun} only.", PromptChoice("component", f"Change all {noun}s"))


def ask_reach(
    opened: OpenFace,
    given: Reach | None,
    sharers: Sharers,
    subject: str,
    about: Sequence[str],
    not_for_card: str | None = "",
    reason: str = "",
    may_stand: bool = True,
    ignores_switch: bool = False,
    kept: str = "",
) -> Reach:
    """It asks only if the edit reaches others, or if there is another `reason`, and only once in an edit.

    `about` has the ids of its layers. `not_for_card` is None if one card can have it, and else may say why not.
    `kept` says which cards keep their own values whatever the answer.
    """
    has_cards = len(opened.component.rows) > 1
    given = given or ("card" if is_this_card_only(opened) and not ignores_switch else None)
    reach = opened.reached.reach or given
    if reach == "card" and not_for_card is not None:
        reason = f"{not_for_card} {reason}".strip() if has_cards and given else ""
        reach = None if reason else "component"
    if reach is None and (sharers.users or reason):
        choices = _choices(opened, sharers, has_cards and not_for_card is None, kept)
        question = f"{subject}: how far should it reach?"
        standing = {"shared", *(["component"] if kept else [])} if may_stand else set()
        reach = _put_question(opened, question, reason, choices, sharers, about, standing)
    return "component" if reach is None or (reach == "card" and not has_cards) else reach


def _put_question(
    opened: OpenFace,
    question: str,
    reason: str,
    choices: Sequence[PromptChoice],
    sharers: Sharers,
    about: Sequence[str],
    standing: Collection[str],
) -> Reach:
    """The answers in `standing` serve for the next edit too, if that asks the very same."""
    shared = f"It shares {format_list(sharers.origins)}." if sharers.users else ""
    asked = repr((opened.place.row, sorted(about), reason, choices)).encode()
    topic = f"reach {hashlib.sha256(asked).hexdigest()[:12]}"
    text = " ".join(filter(None, [question, shared, reason]))
    reach = opened.reached.reach = cast(Reach, opened.ask(topic, text, *choices))
    if reach in standing:
        opened.reached.lasting[topic] = next(choice.detail for choice in choices if choice.key == reach)
    if reach == "shared":
        opened.reached.cleared |= sharers.files
    return reach


def _choices(opened: OpenFace, sharers: Sharers, has_card: bool, kept: str) -> list[PromptChoice]:
    here, noun = _open_side(opened), noun_of(opened.component)
    every = f"All {noun}s of this component" if here.designs > 1 else "Only this component"
    alone = ", and only what is selected there" if here in sharers.users else ""
    choices = [PromptChoice("component", every, _changes(opened, [here], alone) + kept)]
    if has_card:
        choices.insert(0, PromptChoice("card", f"Only this {noun}", _card_detail(opened)))
    if sharers.users:
        more = ", with other layers on this side" if here in sharers.users else ""
        more += ", and any words that have the style" if sharers.marked_text else ""
        detail = _changes(opened, [here, *sorted(sharers.users - {here})], more)
        choices.append(PromptChoice("shared", "Everything that shares it", detail + kept))
    return choices


def _card_detail(opened: OpenFace) -> str:
    row = opened.row
    assert row
    twins = [
        other.name
        for other in opened.game.components.values()
        if other.name != opened.name and any(each.pos == row.pos for each in other.rows)
    ]
    detail = f"Changes {quoted(row_name(row))}, through a cell of the table."
    detail += f" That row also serves {format_list(twins)}." if twins else ""
    return detail + (" Its back will then differ from the others." if is_common_back(opened) else "")


def is_common_back(opened: OpenFace) -> bool:
    """Whether the open side is a back that all rows have alike. A change to one of those marks the deck."""
    rows, read = opened.component.rows, opened.side.face.reads.columns
    differs = "id" in read or any(row.cells.get(name) != rows[0].cells.get(name) for name in read for row in rows)
    return opened.side.name == "back" and not differs


def _changes(opened: OpenFace, users: Sequence[SideUser], more: str) -> str:
    by_game = group_by(users, lambda user: user.game)
    here = by_game.pop("")
    sentences = [f"Changes {_sides(here)}{more}."]
    sentences += [f"In the game {quoted(game)}, it changes {_sides(sides)}." for game, sides in by_game.items()]
    shown_by = usage_of(opened.game, opened.root).shown_by
    if showing := sorted({name for user in here for name in shown_by.get(user.component, ())}):
        sentences.append(f"Pictures of these in {format_list(showing)} follow.")
    return " ".join(sentences)


def _sides(users: Iterable[SideUser]) -> str:
    parts = []
    for component, sides in group_by(users, lambda user: user.component).items():
        count = f" ({plural(sides[0].designs, sides[0].noun)})" if sides[0].designs > 1 else ""
        parts.append(f"the {' and '.join(user.side for user in sides)} of {component}{count}")
    return ", ".join(parts[:-1]) + " and " * (len(parts) > 1) + parts[-1]


def _open_side(opened: OpenFace) -> SideUser:
    return side_user(opened.game.components[opened.name], opened.side.name)


def describe(via: Via) -> str:
    if via.kind == "container":
        return "the group around it"
    return f"the {'shared value' if via.kind == 'alias' else via.kind} {quoted(via.name)}"


def origin_of(opened: OpenFace, layer: Layer, inside: bool = False) -> str:
    """The nearest thing that a layer, or what is `inside` it, is a part of."""
    node = (layer.holder if inside else None) or layer.written
    if alias := next((via for via in node.source.via if via.kind == "alias"), None) if node else None:
        return describe(alias)
    around = lineage(layer) if inside else lineage(layer)[:-1]
    named = next(filter(None, (template_of(opened, each) for each in reversed(around))), None)
    return f"the template {quoted(Path(named[0]).stem)}" if named else "its design"
