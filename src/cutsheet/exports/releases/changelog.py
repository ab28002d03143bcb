"""An update pack's list of changes: pages with pictures, and the same as plain text to post."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from cutsheet.changes.baseline import Baseline
from cutsheet.changes.compare import Change, Changes
from cutsheet.changes.inventory import Entry
from cutsheet.changes.old_pieces import as_pixels, old_pieces
from cutsheet.changes.pixel_diff import where_they_differ
from cutsheet.changes.roomy_boxes import pieces_at
from cutsheet.changes.snapshot import Snapshot
from cutsheet.changes.words import of_one_design, rulebook_words, wording
from cutsheet.core.diagnostics import printable
from cutsheet.core.geometry import Rect, translate
from cutsheet.core.outline import Rectangle
from cutsheet.core.piece import Face
from cutsheet.core.scene import Group
from cutsheet.core.units import Length
from cutsheet.documents.piece_figures import piece_figure
from cutsheet.documents.tree import Block, Drawing, Gallery, Inset, Line, Paragraph, Table, Title
from cutsheet.documents.writer import Writer, bullets, plain, short, steps
from cutsheet.exports.releases.editions import PaperAndInk, by_edition
from cutsheet.exports.releases.pages import Offer, editions_table, set_pages, stacked
from cutsheet.exports.releases.passages import (
    differences,
    differing_texts,
    edited_into,
    replaced_in_place,
    without_shared,
)
from cutsheet.impose.pages import say_which
from cutsheet.text.styled import PLAIN, Span, Style

MAX_PICTURED = 60  # changes; any others are listed in words alone
_MAX_PASSAGES = 4  # of one piece's text
_MAX_LABELS = 12  # of a board
_MAX_RULES = 30  # passages of the rulebooks
_PICTURE = (40.0, 42.0)  # the most that one takes, across and down
_SAME_SIZE = 0.2  # millimetres
_STRUCK = re.compile(r"~~(\[[^]]+\]|\S+?)~~")
_KINDS = ("changed", "added", "removed")  # in the order of the sections


class Changelog:
    """`versions` are the earlier and the new one, and `notes` are the designer's own words. A board may need
    less in some `editions` than the `changes` say."""

    def __init__(
        self,
        now: Snapshot,
        baseline: Baseline,
        changes: Changes,
        editions: Mapping[PaperAndInk, Changes],
        versions: tuple[str, str],
        notes: Sequence[str],
    ) -> None:
        self._now, self._baseline, self._changes, self._notes = now, baseline, changes, notes
        self._since, self._version = versions
        self._editions = editions
        self._own = {key: {(c.kind, c.name): c for c in own.listed} for key, own in editions.items()}
        self._say, self._writer = now.game.messages, Writer(now.game.messages)
        self._subtitle = self._say("release.update", since=self._since, version=self._version)
        self._sections = {kind: changes.by_kind[kind] for kind in _KINDS if changes.by_kind[kind]}
        listed = changes.listed
        self._new = {change.new.hash: wording(now.by_hash[change.new.hash], now) for change in listed if change.new}
        self._old = baseline.wordings(change.old for change in listed if change.old)
        self._lone = of_one_design(baseline.inventory, now.inventory)

    def pdf(self, offers: Sequence[Offer]) -> bytes:
        game, writer, changes = self._now.game, self._writer, self._changes
        blocks: list[Block] = [Title(plain(short(game.title)), plain(self._subtitle))]
        blocks += [Paragraph(plain(line)) for line in self._verdicts]
        if self._notes:
            blocks += [writer.heading("release.whats-new"), bullets(map(plain, self._notes))]
        if changes:
            blocks += [writer.heading("release.to-do"), steps(self._steps())]
        if self._has_sheets or changes.rulebooks:
            blocks.append(editions_table(writer, offers))
        for kind, listed in self._sections.items():
            blocks.append(writer.heading(f"release.{kind}"))
            shown = [change for change in listed if any(self._pictures.get(change, ()))]
            if shown:
                blocks.append(self._table(shown) if kind == "changed" else self._gallery(shown))
            if unpictured := [change for change in listed if change not in shown]:
                blocks.append(bullets(map(self._entry, unpictured)))
        if self._rules:
            blocks += [writer.heading("release.rules"), bullets(map(_with_strikes, self._rules))]
        return set_pages(game, self._version, blocks).pdf

    def text(self) -> bytes:
        """It reads as it is, and as Markdown."""
        sections = {"whats-new": [f"- {note}" for note in self._notes]}
        for kind, listed in self._sections.items():
            sections[kind] = [line for change in listed for line in self._lines(change)]
        sections["rules"] = [f"- {line}" for line in self._rules]
        lines = [self._now.game.title, self._subtitle, "", *self._verdicts]
        for name, items in sections.items():
            heading = self._say(f"release.{name}")
            lines += ["", heading, "-" * len(heading), *items] if items else []
        return "".join(printable(line.replace("\xa0", " ")) + "\n" for line in lines).encode()

    @property
    def unknown(self) -> list[Change]:
        """The removed pieces that a player is shown no picture of, and told no words of."""
        named = {name for name, said in self._old.items() if said.name}
        gone = (c for c in self._changes.removed if c.old and c.old.hash not in named and c.component not in self._lone)
        return [change for change in gone if not change.new and not any(self._pictures.get(change, ()))]

    @property
    def _has_sheets(self) -> bool:
        return any(changes.to_print or changes.to_replace for changes in self._editions.values())

    @property
    def _verdicts(self) -> list[str]:
        return self._told_apart({edition: self._verdict(changes) for edition, changes in self._editions.items()})

    def _told_apart(self, said: Mapping[PaperAndInk, str]) -> list[str]:
        lines = by_edition({edition: [words] if words else [] for edition, words in said.items()}, self._say)
        return [self._say("release.entry", name=names, action=words) if names else words for names, words in lines]

    def _verdict(self, changes: Changes) -> str:
        for_all = replace(changes, changed=tuple(change for change in changes.changed if not change.only_if_older))
        sentences = [self._say("release.to-print", count=for_all.to_print)] if for_all.to_print else []
        sentences += [self._say("release.to-discard", count=for_all.to_discard)] if for_all.to_discard else []
        sentences += [self._say("release.to-repair")] if changes.to_replace else []
        if older := [self._name(change) for change in changes.changed if change.only_if_older]:
            sentences.append(self._say("guide.if-older-box", names=self._writer.listed(older), since=self._since))
        return " ".join([*sentences, self._say("release.keep-rest" if sentences else "release.keep-all")])

    @cached_property
    def _rules(self) -> list[str]:
        """What has changed in the rulebooks, and which of them have gone."""
        now, then = self._now.inventory.rulebooks, self._baseline.inventory.rulebooks
        gone = [name for name, digest in then.items() if name not in now and digest not in now.values()]
        lines = [self._say("release.old-rulebook", names=self._say.listed(gone))] if gone else []
        if not self._changes.rulebooks:
            return lines
        old, new = self._baseline.rulebook_words(), rulebook_words(self._now)
        books = [name for name in self._changes.rulebooks if name in old]
        passages = self._passages((pair for name in books for pair in differences(old[name], new[name])), _MAX_RULES)
        return [self._say("release.new-rulebook"), *passages, *lines]

    def _steps(self) -> Iterator[Line]:
        step = self._say("release.step-discard")
        discarding = {edition: step if own.to_discard else "" for edition, own in self._editions.items()}
        yield from map(plain, self._told_apart(discarding))
        if self._has_sheets:
            yield self._writer.say("release.step-reprint")
        if self._changes.rulebooks:
            yield self._writer.say("release.step-new-rules")

    def _lines(self, change: Change) -> list[str]:
        action, *details = *self._actions(change), *self._details(change)
        head = self._say("release.entry", name=self._name(change), action=action)
        return [f"- {head}", *(f"  - {detail}" for detail in details)]

    def _name(self, change: Change) -> str:
        """By its printed words alone. One that has none goes by its picture, and a lone design by its title."""
        own = self._now.game.components.get(change.component)
        if own and own.kind.has_separate_lid and change.new:
            return say_which(self._now.by_name[change.new.name], self._writer.title(change.component), self._say)
        entry = change.new or change.old
        known = (
            (self._new if change.new else self._old).get(entry.hash)
            if entry and change.component not in self._lone
            else None
        )
        name, component = short(known.name, 60) if known else "", self._writer.title(change.component)
        return f"{name} ({component})" if name and name not in (change.component, component) else component

    def _actions(self, change: Change) -> list[str]:
        key = change.kind, change.name
        lines = self._told_apart({edition: self._action(own.get(key)) for edition, own in self._own.items()})
        return lines if len(lines) == 1 else [self._say("release.depends"), *lines]

    def _action(self, change: Change | None) -> str:
        if change is None:
            return self._say("release.keep")
        if change.recount:
            name = "release.fewer" if change.discard else "release.more"
            return self._say(name, count=change.count, now=change.recount[1])
        if change.new and change.discard == change.count and not change.parts:
            return self._say("release.replace", count=change.count)
        going, coming = change.discard - change.repaired, change.count - change.repaired
        repair = self._say("release.repair-some", count=change.repaired) if going else self._say("release.repair")
        sentences = [repair] if change.parts else []
        sentences += [self._say("release.discard", count=going)] if going else []
        return " ".join(sentences + ([self._say("release.print", count=coming)] if change.new and coming else []))

    def _details(self, change: Change) -> list[str]:
        if _looks_the_same(change):
            return [self._say("release.older-box" if change.only_if_older else "release.has-back", since=self._since)]
        if not change.edit or change.edit[0].hash not in self._old:
            return []
        old, new = self._old[change.edit[0].hash], self._new[change.edit[1].hash]
        before, after = without_shared(old.text, new.text)
        shown = before if old.is_checked else edited_into(before, after)
        is_board = self._now.by_hash[change.edit[1].hash].kind.splits
        found = differing_texts(shown, after, replaced_in_place(old.text, new.text))
        if passages := self._passages(dict.fromkeys(found), _MAX_LABELS if is_board else _MAX_PASSAGES):
            return passages
        new_art = [self._say("release.same-words")] if shown == before else []
        if not self._is_resized_box(*change.edit):
            return new_art
        if change.id not in (redrawn := self._redrawn(change.component)):
            new_art = [self._say("release.other-half")] if redrawn else []
        return [*new_art, self._say("release.resized")]

    def _redrawn(self, name: str) -> set[str]:
        """The pieces of a fitted box that would have changed at its old size too."""
        then = self._baseline.inventory
        if not (then.boxes and (room := then.boxes.own.get(name))):
            return set()
        pieces = pieces_at(room, self._now.game.components[name], self._now.layout)
        return {entry.id for entry in pieces if entry.hash not in then.looks}

    def _is_resized_box(self, old: Entry, new: Entry) -> bool:
        box = self._now.by_hash[new.hash]
        earlier = old_pieces([old], self._baseline, self._now, None) if box.kind.is_packaging else {}
        return any(math.dist(each.outline.size, box.outline.size) > _SAME_SIZE for each in earlier.values())

    def _passages(self, passages: Iterable[tuple[str, str]], most: int) -> list[str]:
        quoted = [self._quoted(short(old, 200), short(new, 200)) for old, new in islice(passages, most + 1)]
        return quoted if len(quoted) <= most else [*quoted[: most - 1], self._say("release.and-more")]

    def _quoted(self, old: str, new: str) -> str:
        if old and new:
            return self._say("release.reworded", old=old, new=new)
        return self._say("release.words-added" if new else "release.words-removed", old=old, new=new)

    @cached_property
    def _pictures(self) -> dict[Change, tuple[Drawing | None, Drawing | None]]:
        """Each piece as it was and as it is: its front, unless only the back differs. A large one is seen close up."""
        pictured = self._changes.listed[:MAX_PICTURED]
        earlier = old_pieces((c.old for c in pictured if c.old), self._baseline, self._now, None)
        pictures = {}
        for change in pictured:
            old = earlier.get(change.old.hash) if change.old else None
            new = self._now.by_name[change.new.name] if change.new else None
            side, window = where_they_differ(old, new) if old and new and change.edit else ("front", None)
            if _looks_the_same(change):
                old, side = None, "back" if new and new.back else "front"
            before, after = (piece.sides.get(side) if piece else None for piece in (old, new))
            if window and before and after:
                before, after = _within(before, window), as_pixels(_within(after, window))
            pictures[change] = _figure(before and as_pixels(before)), _figure(after)
        return pictures

    def _entry(self, change: Change) -> Line:
        details = (*self._actions(change), *self._details(change))
        return stacked([plain(self._name(change), bold=True), *map(plain, details)])

    def _table(self, listed: Sequence[Change]) -> Table:
        versions = (self._writer.say("release.version", version=version) for version in (self._since, self._version))
        rows = tuple((*map(_inset, self._pictures[change]), self._entry(change)) for change in listed)
        return Table((*versions, self._writer.say("release.piece")), rows)

    def _gallery(self, listed: Sequence[Change]) -> Gallery:
        shown = ((self._pictures[change][1] or self._pictures[change][0], self._entry(change)) for change in listed)
        return Gallery(tuple((drawing, caption) for drawing, caption in shown if drawing), *_PICTURE)


def _with_strikes(passage: str) -> Line:
    """Of a rulebook's transcript, in which struck words stand between tildes."""
    parts = enumerate(_STRUCK.split("".join(span.text for span in plain(passage) if isinstance(span, Span))))
    return tuple(Span(text, Style(strike=True) if index % 2 else PLAIN) for index, text in parts if text)


def _looks_the_same(change: Change) -> bool:
    """It is replaced only because the earlier version had no backs, or its players may have an older box."""
    return change.kind == "changed" and not change.edit


def _within(face: Face, window: Rect) -> Face:
    scene = Group((face.scene,), translate(-window.x, -window.y), face.outline.path())
    return Face(face.name, Rectangle(window.width, window.height), scene)


def _figure(face: Face | None) -> Drawing | None:
    return piece_figure(face.scene, face.outline) if face else None


def _inset(drawing: Drawing | None) -> Line:
    if drawing is None:
        return ()
    return (Inset(drawing, width=Length(min(drawing.width, _PICTURE[0], _PICTURE[1] * drawing.aspect))),)
