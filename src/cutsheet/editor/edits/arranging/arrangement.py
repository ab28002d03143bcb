"""Gets layers to where an edit wants them, and keeps the others where they are."""

from collections.abc import Iterable, Mapping, Sequence

from cutsheet.core.diagnostics import error, quoted
from cutsheet.core.geometry import Matrix
from cutsheet.editor.arranging.links import SIDE_LINKS, LayerLink, links_in, names_in, waits_for, without_links
from cutsheet.editor.arranging.names import named
from cutsheet.editor.arranging.poses import SAME, element_of, pose_of
from cutsheet.editor.edits.arranging.exceptions import OwnValues
from cutsheet.editor.edits.arranging.other_rows import NewError, OtherRows, rows_that_differ
from cutsheet.editor.edits.arranging.placing import LENGTHS, PLACING_KEYS, Correction, Goal, KeyChanges, follows_content
from cutsheet.editor.edits.arranging.selection import is_locked
from cutsheet.editor.edits.keys import is_formula, set_keys, written_text
from cutsheet.editor.edits.owning import look_of
from cutsheet.editor.edits.per_card import CardValue, exception_columns, set_for_card, why_not_per_card
from cutsheet.editor.edits.reach import Reach, has_chosen_card, is_this_card_only
from cutsheet.editor.layers import Layer, value_of
from cutsheet.editor.messages import PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.layout.container import Container, Overlay
from cutsheet.layout.text_element import TextElement

_MOST_ROUNDS = 16
_MOST_CONVERSIONS = 5


class Arrangement:
    """Make one before changing anything, say where layers belong, make the change, and then `finish`.

    A layer without a goal goes wherever its keys and its container take it. One that the shown row leaves out is
    measured on a row that has it. With `keeps_look`, nothing is to move on any card, but for what is released.
    `subject` names the edit in the question of reach. `into` is where the layers are about to go.
    """

    def __init__(
        self,
        opened: OpenFace,
        involved: Sequence[Layer],
        reach: Reach | None = None,
        *,
        keeps_look: bool = False,
        subject: str = "",
        into: Layer | None = None,
    ) -> None:
        self.opened, self._subject = opened, subject
        self.reach = reach or ("card" if has_chosen_card(opened) else None)
        self._keeps_look = keeps_look and not self.is_for_card
        self.before = self.now = OtherRows(opened)
        self.links = links_in(opened.side.root)
        self.goals: dict[str, Goal] = {}
        self.may_harm = self._keeps_look  # whether other rows could have new errors, and so must be laid out
        self._moved: set[str] = set()
        self._weak_links: dict[str, list[str]] = {}  # that only limit a layer's room, and whose target has moved
        self._pinned: dict[str, set[int]] = {}  # the axes on which a layer no longer follows its text
        self._is_decided = self._has_changed_all = False
        self._warnings: list[str] = []
        self._rows: dict[str, int] = {}
        inside = [layer for top in involved for layer in top.walk()]
        ends = (end for link in self.links for end in (link.layer, link.target))
        near = {outer for layer in (*inside, *ends, *filter(None, [into])) for outer in (layer, *layer.ancestors)}
        self._own = OwnValues(opened, self.before, near, self._keeps_look)
        self._compared = list(dict.fromkeys([*self.before.sample, self._own.usual, *self._own.keys]))
        self._look = self.before.inks(self._compared) if self._keeps_look else {}
        self._measured = self._own.row_to_measure({layer.id for layer in inside}) if self._keeps_look else opened.index
        self._drawn = {name: layer for name, layer in self.before.layers(self._measured).items() if layer.boxes}
        self._look_for({layer.id for layer in (*inside, *(link.layer for link in self.links))} - {"", *self._drawn})

    @classmethod
    def of_lists(
        cls, opened: OpenFace, involved: Sequence[Layer], keeps_look: bool = False, into: Layer | None = None
    ) -> "Arrangement":
        """For an edit that has called `own_lists`. The keys that it changes reach as far, with no further question."""
        arrangement = cls(opened, involved, opened.reached.reach or "component", keeps_look=keeps_look, into=into)
        arrangement._is_decided = True
        return arrangement

    @property
    def is_for_card(self) -> bool:
        reach = self.opened.reached.reach or self.reach
        return reach == "card" if reach else is_this_card_only(self.opened)

    def start_from_here(self) -> None:
        """Layers are held and moved from where they are by now."""
        self._drawn |= {layer.id: layer for layer in self.opened.side.root.walk() if layer.boxes}

    def drawn(self, layer: Layer) -> Layer | None:
        """As it was before the edit, on a row that shows it."""
        return self._drawn.get(layer.id)

    def hold(self, *layers: Layer) -> None:
        """They stay where they are, unless they have another goal."""
        for layer in filter(None, map(self.drawn, layers)):
            flows_round = bool(layer.boxes[0].origin.surroundings.avoided) and follows_content(layer, 1)
            self.goals.setdefault(layer.id, Goal(pose_of(layer.boxes[0]), (True, not flows_round)))

    def hold_attached(self, layer: Layer) -> None:
        """Holds it, with those of its nodes that are placed by something else."""
        self.hold(layer, *(inner for inner in layer.walk() if (self.drawn(inner) or inner).has("in", *SIDE_LINKS)))

    def hold_box(self, parent: Layer | None) -> None:
        """A group that is as large as its content must not shift when that changes."""
        drawn = self.drawn(parent) if parent else None
        if drawn and drawn.is_a(Overlay) and any(follows_content(drawn, axis) for axis in (0, 1)):
            self.hold(drawn)

    def transform(self, layer: Layer, change: Matrix) -> None:
        """It and all in it go where `change` takes them."""
        self.hold_attached(layer)
        for inner in layer.walk():
            self._moved.add(inner.id)
            self._own.shifts[inner.id] = change
            if goal := self.goals.get(inner.id):
                self.goals[inner.id] = goal._replace(pose=goal.pose.under(change))

    def release(self, *layers: Layer) -> None:
        """They, and all in them, go wherever their new container puts them."""
        for name in (inner.id for layer in layers for inner in layer.walk()):
            self.goals.pop(name, None)
        self.expect_to_move(inner for layer in layers for inner in layer.walk())

    def expect_to_move(self, layers: Iterable[Layer]) -> None:
        """It does not ask if these look different afterwards."""
        marks = {layer.mark for layer in layers}
        self._look = {key: inks for key, inks in self._look.items() if key[1] not in marks}

    def hold_the_rest(self) -> None:
        """Call after `transform`. A node that lies in a moved one goes along with it, and any other stays."""
        for link in self.links:
            if link.key == "avoid":
                self.may_harm |= not self._moved.isdisjoint({link.layer.id, link.target.id, *self._following})
            elif link.layer.id not in self._moved and (link.key != "in" or is_locked(link.layer)):
                self.hold(link.layer)
                if link.target.id in self._moved and self._only_limits(link):
                    self._weak_links.setdefault(link.layer.id, []).append(link.key)
                    self.may_harm = True

    def cut_links_to(self, leaving: Iterable[Layer]) -> dict[str, KeyChanges]:
        """The keys that free the other layers from these. Those then stay where they are."""
        gone = set(leaving)
        staying = (layer for layer in self.opened.side.root.walk() if layer not in gone)
        kept = {name for layer in staying if layer.boxes for name in names_in(layer, "id")}
        cut = [link for link in self.links if link.target in gone and link.layer not in gone and link.name not in kept]
        self.hold(*(link.layer for link in cut if link.key != "avoid"))
        self.may_harm |= bool(cut)
        return without_links(cut, gone)

    def renamed(self, old: str, new: str) -> None:
        """The goal is another layer's from now on, or the layer has another id."""
        self._own.old_ids[new] = self._own.old_ids.get(old, old)
        if old in self.goals:
            self.goals[new] = self.goals.pop(old)
        if old in self._rows:
            self._rows[new] = self._rows[old]

    def change(self, changes: Mapping[str, Mapping[str, str | None]], ends_places: bool = False) -> None:
        """Changes keys, and goes on from the result. With `ends_places`, no card keeps a place of its own."""
        if ends_places:
            places = {layer: {key: keys[key] for key in keys if key in PLACING_KEYS} for layer, keys in changes.items()}
            if set_keys(self.opened, places, trusted=True, reach=self.reach, alike=True):
                self.reload()
        if changes := {layer: keys for layer, keys in changes.items() if keys}:
            # What makes up for a change of all cards must not go into this card's cells unasked.
            own = self._own.keys.get(self.now.shown, {})
            is_torn = self._has_changed_all and any(own.get(layer, set()) & {*keys} for layer, keys in changes.items())
            offer = (self._subject or "This change") if is_torn else ""
            reach = set_keys(self.opened, changes, trusted=True, reach=self.reach, offer=offer, subject=self._subject)
            self._has_changed_all |= reach not in (None, "card")
            self.reload()

    def reload(self) -> None:
        self.opened.reload()
        self.now = OtherRows(self.opened)

    def settle(self) -> None:
        if self._keeps_look:  # what makes up for the change reaches as far as that did
            self.reach, self._is_decided = self.opened.reached.reach or self.reach or "component", True
        for _ in range(_MOST_ROUNDS):
            if not (astray := self._astray()):
                return self._convert_own_values()
            ready = {layer: keys for layer, keys in astray.items() if not waits_for(layer, astray)} or astray
            for layer, keys in ready.items():
                self._note(layer, keys)
            self.change({layer.id: keys for layer, keys in ready.items()})
        raise error(
            f"{named(list(astray)[:1])} cannot be put there", remedy="look at what its place is worked out from"
        )

    def finish(self, what: str, warnings: Sequence[str] = ()) -> None:
        """Settles, and asks before it leaves an error on any row, or if there are `warnings` of other changes."""
        self.change(self._slack_links())
        self.settle()
        for remedy in (self._make_room, self._let_text_grow):
            if errors := self.new_errors():
                remedy({layer.id for found in errors for inner in found.layers for layer in (inner, *inner.ancestors)})
                self.settle()
        said = [
            *warnings,
            *self.before.warning_for(self._changed_rows()),
            *self._warnings[:1],
            *map(NewError.in_words, self.new_errors()[:1]),
        ]
        if said:
            self.opened.ask("look", " ".join(said), PromptChoice("yes", f"{what} anyway"))

    def _corrections(self) -> dict[int, list[CardValue]]:
        return {} if self.is_for_card else self._own.corrections(self.now, self.goals)

    def _convert_own_values(self) -> None:
        for _ in range(_MOST_CONVERSIONS):
            values = [value for own in self._corrections().values() for value in own]
            if not values or why_not_per_card(self.opened, ()):
                return
            set_for_card(self.opened, values)
            self.reload()

    def _changed_rows(self) -> set[int]:
        """Those that should have stayed as they were, and have not."""
        if self.is_for_card:
            others = (row for row in self._compared if self.may_harm and row != self.now.shown)
            return {row for row in others if look_of(self.before.side(row)) != look_of(self.now.side(row))}
        if self._keeps_look:
            return rows_that_differ(self._look, self.now.inks(self._compared))
        return set(self._corrections())

    @property
    def _following(self) -> set[str]:
        """The layers that others lie in."""
        return {link.target.id for link in self.links if link.key == "in"}

    def _look_for(self, missing: set[str]) -> None:
        for row in self._compared if missing else ():
            found = {name: layer for name, layer in self.before.layers(row).items() if name in missing and layer.boxes}
            self._drawn |= found
            self._rows |= dict.fromkeys(found, row)
            if not (missing := missing - found.keys()):
                return

    def _only_limits(self, link: LayerLink) -> bool:
        """Whether it sets the far end of the layer's room, which no offset can make up for."""
        drawn = self.drawn(link.layer)
        placed = drawn.boxes[0].placed if drawn else None
        return bool(link.key in SIDE_LINKS and placed and placed.at[SIDE_LINKS[link.key][0]] != SIDE_LINKS[link.key][1])

    def _slack_links(self) -> dict[str, KeyChanges]:
        """A layer is no longer limited by one that has been taken from its side and put across its way."""
        slack = []
        for link in (link for link in self.links if link.key in self._weak_links.get(link.layer.id, ())):
            if (goal := self.goals.get(link.target.id)) and (target := self.drawn(link.target)):
                axis, own = SIDE_LINKS[link.key][0], self.goals[link.layer.id].pose.bounds
                old, new = pose_of(target.boxes[0]).bounds, goal.pose.bounds
                is_apart = abs(new.center[1 - axis] - own.center[1 - axis]) > (new[3 - axis] + own[3 - axis]) / 2
                if is_apart and abs(new.center[axis] - old.center[axis]) > SAME:
                    slack.append(link)
        return without_links(slack)

    def _astray(self) -> dict[Layer, KeyChanges]:
        by_row = {row: self.now.layers(row) for row in {self._measured, *self._rows.values()}}
        astray, adds = {}, (self.reach or self.opened.reached.reach) != "card"
        for old, new in self.opened.reached.renamed.items():
            self.renamed(old, new)
        for name, goal in self.goals.items():
            layer = by_row[self._rows.get(name, self._measured)].get(name)
            if layer and layer.boxes:
                weak = self._weak_links.get(name, ())
                astray[layer] = Correction(self.opened, layer, goal, weak, adds).keys()
        return {layer: keys for layer, keys in astray.items() if keys}

    def _note(self, layer: Layer, keys: KeyChanges) -> None:
        for key, text in keys.items() if self._is_decided else ():
            old = written_text(self.opened, layer, key)
            if is_formula(old) and not is_formula(text) and key not in exception_columns(layer):
                self._warnings.append(f"{named([layer])} would lose its formula {quoted(old, 80)}.")
        is_open = any(value_of(layer, length) is None or length in keys for length in LENGTHS)
        self.may_harm |= (layer.is_a(TextElement, Container) and is_open) or any(map(is_formula, keys.values()))
        if (
            element_of(layer.boxes[0]).hugs
            and layer.is_a(TextElement, Container)
            and not self.goals[layer.id].is_chosen
        ):
            axes = {axis for axis in (0, 1) if keys.get(LENGTHS[axis]) and not layer.has(LENGTHS[axis])}
            self._pinned.setdefault(layer.id, set()).update(axes)

    def new_errors(self) -> list[NewError]:
        return list(self.now.errors_since(self.before, self._compared if self.may_harm else [self.now.shown]))

    def _make_room(self, blamed: set[str]) -> None:
        for name in blamed & self.goals.keys():
            self.goals[name] = self.goals[name]._replace(wants_room=True)
        self.change({name: dict.fromkeys(keys) for name, keys in self._weak_links.items() if name in blamed})

    def _let_text_grow(self, blamed: set[str]) -> None:
        """A length that suits this row's text is too short for another's."""
        pinned = {name: axes for name, axes in self._pinned.items() if name in blamed and axes}
        for name, axes in pinned.items():
            self.goals[name] = self.goals[name]._replace(sizes=(0 not in axes, 1 not in axes))
        self.change({name: dict.fromkeys(LENGTHS[axis] for axis in axes) for name, axes in pinned.items()})
