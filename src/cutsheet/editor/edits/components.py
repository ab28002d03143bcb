"""Adds, renames, duplicates and deletes the game's components."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cutsheet.core.diagnostics import GameError, error, format_list, quoted
from cutsheet.core.files import TEXT_SUFFIXES
from cutsheet.definition.expressions import references_in
from cutsheet.definition.languages import all_twins
from cutsheet.definition.naming import slug
from cutsheet.definition.sources import TextRange
from cutsheet.definition.yamltree import Map, Node, Scalar, items_of
from cutsheet.editor.copies import add_copy, folder_for_copy
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.definitions import write_value
from cutsheet.editor.homes import home_of, is_layer_of_a_base, name_for, numbered
from cutsheet.editor.messages import BadRequest, Gone, Outcome, Place, PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_setup import take_off_the_table
from cutsheet.editor.sharing import is_built_in, real_path
from cutsheet.editor.splice.yaml_anchors import Anchors, untied
from cutsheet.editor.splice.yaml_syntax import Steps
from cutsheet.editor.splice.yaml_text import YamlText
from cutsheet.editor.starter_words import starter_words
from cutsheet.editor.starters import component_starters, unused_name
from cutsheet.editor.uses.formulas import Naming
from cutsheet.editor.uses.found import Use, WrittenPhrase
from cutsheet.editor.uses.outcome import differences, measure
from cutsheet.editor.uses.rewrite import file_of, rewrite_uses
from cutsheet.editor.uses.sharing import other_games, part_from_rivals
from cutsheet.editor.uses.walk import find_uses
from cutsheet.game.locate import is_yaml

_MOST_NAMED = 6  # users, in a question


class AddComponent(Edit):
    starter: str
    name: str = ""

    def apply(self, opened: OpenFace) -> Outcome:
        if (starter := component_starters().get(self.starter)) is None:
            raise BadRequest("starter")
        name = unused_name(slug(self.name) or starter.name, opened.listed)
        held = min(opened.game.components.values(), key=lambda other: not other.kind.held_in_hand, default=None)
        if "HELD" in starter.yaml and held is None:
            raise error("the game has nothing for a box to hold", remedy="add something first")
        words = starter_words(opened.game.settings.language or "") | {"HELD": held.name if held else ""}
        if starter.file:
            path = new_file(opened, home_of(opened.game) / f"{name}{starter.file.suffix}")
            opened.files.add(path, starter.file.read_bytes())
            words["FILE"] = name_for(path, [opened.game.path.parent], opened.root)
        write_value(opened, ["components", name], starter.component(words))
        if title := _as_title(self.name):
            opened.reload()
            write_value(opened, ["components", name, "title"], title)
        return Outcome(f"the addition of {name}", [], Place(name))


class RenameComponent(Edit):
    """Its uses go along. It asks if anything that is printed would change all the same."""

    component: str
    name: str

    def apply(self, opened: OpenFace) -> Outcome:
        old, name, label = self.component, slug(self.name), f"the renaming of {self.component}"
        _listing(opened, old)
        if not name:
            raise error("a component needs a name with a letter or a digit in it")
        if old in (name, self.name.strip()):
            return Outcome(label)
        if name in opened.listed:
            raise error(f"there is a component called {quoted(name)} already")
        before, place = measure(opened), opened.place
        own = part_from_rivals(opened, [("components", old)], other_games(opened), opened.game.name)
        holder = opened.game.settings.components
        assert isinstance(holder, Map)
        uses = [*_uses(opened, old, own), _as_use(WrittenPhrase.of_key(holder, old), old)]
        uses = [use for use in uses if not is_layer_of_a_base(file_of(use.phrase) or opened.game.path, opened.game)]
        compared = [use for use in own if use.meaning[:2] == ("compared", old)]
        followed = [use for use in compared if _compares_a_component(opened, use)]
        left = dict.fromkeys(_whereabouts(use) for use in compared if use not in followed)
        rewrite_uses(opened.files, [*uses, *followed], {use.meaning: name for use in (*uses, *followed)})
        opened.reload()
        _rename_in_data(opened, old, name)
        if found := differences(before, measure(opened), (old, name)):
            causes = f": {format_list(left)}" if left else ""
            text = f"Something depends on the old name{causes}. {' '.join(found)}"
            opened.ask("result", text, PromptChoice("yes", "Rename it all the same"))
        _offer_title(opened, name, old, self.name)
        shown = Place(name, place.side, place.row, index=place.index) if place.component == old else None
        return Outcome(label, place=shown, saved_as=name)


class DuplicateComponent(Edit):
    """The copy has rows or a text of its own. A template that both name stays shared until one of them changes it."""

    component: str

    def apply(self, opened: OpenFace) -> Outcome:
        file, steps = _listing(opened, self.component)
        name, written = unused_name(f"{self.component}-copy", opened.listed), opened.listed[self.component]
        if (path := written.pos.file) != file.path:
            copy = new_file(opened, folder_for_copy(opened, path) / f"{slug(name)}{path.suffix}")
            file.set((*steps[:-1], name), name_for(copy, [file.path.parent], opened.root))
            add_copy(opened, path, copy)
        else:
            file.set((*steps[:-1], name), untied(file, steps))
            opened.reload()
        _copy_contents(opened, name)
        if _spelt_title(opened, name, self.component):
            _retitle(opened, name, "")
        return Outcome(f"the copy of {self.component}", [], Place(name))


class DeleteComponent(Edit):
    """Its files stay. It leaves the set-up, and it asks if something else needs it."""

    component: str

    def apply(self, opened: OpenFace) -> Outcome:
        take_off_the_table(opened, [self.component])
        name, (file, steps) = self.component, _listing(opened, self.component)
        if len(opened.listed) == 1:
            raise error("a game needs at least one component", remedy="add another first")
        uses = _uses(opened, name, find_uses(opened.game))
        users = dict.fromkeys(use.user for use in uses if not use.user.endswith(f" of {name}"))
        if users:
            named = [*list(users)[:_MOST_NAMED], *["more"] * (len(users) > _MOST_NAMED)]
            choice = PromptChoice("yes", "Delete it all the same", "The game cannot be printed until those are mended.")
            opened.ask("used", f"{name} is used by {format_list(named)}.", choice)
        while text := _with_an_anchor_moved(file, steps):
            opened.files.replace(file.path, text)
            opened.reload()
            file = opened.files.yaml(file.path)
        file.remove(steps)
        return Outcome(f"the deletion of {name}", note=f"Deleted {name}. Undo brings it back.")


def _as_title(typed: str) -> str:
    """A name as it was typed, if its component's own name loses some of that."""
    title = " ".join(typed.split())
    return title.replace("${", "$${") if title != slug(title) else ""


def _spelt_title(opened: OpenFace, name: str, old: str) -> str:
    """The component's title, if that only spells out the `old` name."""
    component = opened.game.components.get(name)
    written = component.settings.written.entries.get("title") if component else None
    return written.text if isinstance(written, Scalar) and slug(written.text) == old else ""


def _offer_title(opened: OpenFace, name: str, old: str, typed: str) -> None:
    """A title that spells out the `old` name goes with it. That is asked about if the game prints it."""
    if not (title := _spelt_title(opened, name, old)):
        return
    new, before = " ".join(typed.split()), measure(opened)
    new = new[0].upper() + new[1:] if title[0].isupper() else new
    if opened.answers.get("title") != "keep":
        _retitle(opened, name, _as_title(new))
        opened.reload()
        if any(each.kind.is_document for each in opened.game.components.values()) or differences(
            before, measure(opened)
        ):
            written = opened.game.components[name].settings.written.entries
            twins = (written[twin] for twin in all_twins("title", written))
            others = [quoted(twin.text) for twin in twins if isinstance(twin, Scalar) and twin.text]
            detail = f"In translation it stays {format_list(others)}; change that under Component." if others else ""
            opened.ask(
                "title",
                f"Its title is {quoted(title)}, which is what a rulebook or a piece calls it.",
                PromptChoice("follow", f"Call it {quoted(new)} in print too", detail),
                PromptChoice("keep", f"Keep the title {quoted(title)}"),
            )


def _retitle(opened: OpenFace, name: str, title: str) -> None:
    file, steps = opened.files.find(opened.game.components[name].settings.written.entries["title"].source)
    if title:
        file.set(steps, title)
    else:
        file.remove(steps)


def _listing(opened: OpenFace, name: str) -> tuple[YamlText, Steps]:
    """Where the game lists it."""
    if name not in opened.listed:
        raise Gone(f"the component {quoted(name)}")
    file, steps = opened.files.find(opened.game.settings.components.source)
    return file, (*steps, name)


def _uses(opened: OpenFace, name: str, among: list[Use]) -> list[Use]:
    """With those in the release's pictures, and in a rule that is the board of `playable`."""
    game, lists = opened.game, [_entry(opened.game.settings.release, "pictures")]
    board = _entry(game.settings.playable, "board")
    for top, *keys in references_in(board.text) if isinstance(board, Scalar) else ():
        lists.append(_entry(game.settings.node, top, *keys))
    words = [_as_use(WrittenPhrase.of(word), name) for node in lists for word in _words(node) if word.text == name]
    return [use for use in among if use.meaning == ("components", name)] + words


def _compares_a_component(opened: OpenFace, use: Use) -> bool:
    """Whether what the word is compared with holds a component's name, going by how the same file uses that."""
    path, subject = file_of(use.phrase), re.escape(use.meaning[2])
    if path is None or not subject or is_built_in(path, opened.game):
        return False
    names_one = rf"""components\[ *{subject} *\]|piece: *["']?\$\{{?{subject}\b"""
    return use.meaning[2] == "piece.component" or bool(re.search(names_one, opened.files.text(path)))


def _whereabouts(use: Use) -> str:
    place = use.phrase.place
    line = f" ({place.start.file.name}, line {place.start.line})" if isinstance(place, TextRange) else ""
    return f"{quoted(use.phrase.text, 80)} in {use.user}{line}"


def _rename_in_data(opened: OpenFace, old: str, name: str) -> None:
    """A template may be handed a list of `piece`s to draw, which are no nodes yet. It reloads `opened`."""
    pattern = re.compile(rf"""((?:^|[{{,-]) *piece: +["']?){re.escape(old)}(?=[/,}}"'\r\n]| #|$)""", re.MULTILINE)
    find_uses(opened.game)  # which reads all of its templates
    for path in sorted(opened.game.workspace.files_read):
        is_fixed = is_built_in(path, opened.game) or is_layer_of_a_base(path, opened.game)
        if (is_yaml(path) or path.suffix == ".md") and not is_fixed:
            text, count = pattern.subn(lambda found: found[1] + name, opened.files.text(path))
            if count and is_yaml(path):
                opened.files.yaml(path).respell(text)
            elif count:
                opened.files.replace(path, text)
    opened.reload()


def _as_use(phrase: WrittenPhrase, name: str) -> Use:
    return Use(phrase, Naming(0, len(name), ("components", name), "word"), "the game's settings", ())


def _entry(node: Node | None, *keys: str) -> Node | None:
    for key in keys:
        node = node.entries.get(key) if isinstance(node, Map) else None
    return node


def _words(node: Node | None) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        yield node
    elif node and not isinstance(node, Map):
        yield from (word for item in items_of(node) for word in _words(item))


def _with_an_anchor_moved(file: YamlText, steps: Steps) -> str | None:
    """Others may stand for a value in it, or it may be the last to stand for one of theirs."""
    anchors = Anchors(file)
    tied = (inner for inner, part in file.at(steps).walk() if part.kind == "alias" or part.start != part.body)
    return next(filter(None, (anchors.loosened((*steps, *inner)) for inner in tied)), None)


def _copy_contents(opened: OpenFace, name: str) -> None:
    """A workbook, or a sheet that is pulled, is changed elsewhere, so both go on reading that."""
    written = opened.listed[name]
    data = _entry(written, "data")
    texts = ["source", *all_twins("source", written.entries if isinstance(written, Map) else ())]
    keys = ("data", "file") if _entry(data, "file") else ("data",)
    for way in [*[keys] * (not _entry(data, "url")), *((key,) for key in texts)]:
        if not isinstance(named := _entry(opened.listed[name], *way), Scalar):
            continue
        with suppress(GameError):  # one that a formula names, or that is missing, stays as it is named
            path = opened.game.workspace.find(named.text, named.pos)
            if path.suffix.lower() in TEXT_SUFFIXES:
                stem = slug(name if way is keys else f"{name} {way[0].removeprefix('source')}")
                copy = new_file(opened, folder_for_copy(opened, path) / f"{stem}{path.suffix}")
                file, steps = opened.files.find(named.source)
                file.set(steps, name_for(copy, [file.path.parent], opened.root))
                add_copy(opened, path, copy)


def new_file(opened: OpenFace, wanted: Path) -> Path:
    """A path like that one, whose name means no file yet. A YAML file in `components/` itself would be a game."""
    folder = home_of(opened.game) if wanted.parent.name == "components" else wanted.parent

    def is_taken(path: Path) -> bool:
        libraries = (opened.root / "templates", opened.root / "art")
        places = [real_path(path, opened.root), *(library / path.name for library in libraries)]
        return path in opened.draft.contents or any(map(os.path.lexists, [path, *places]))

    return next(path for path in numbered(folder / wanted.name) if not is_taken(path))
