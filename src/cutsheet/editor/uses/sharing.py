"""Parts the uses of a name from whatever else reads the same text, by giving them their own copy of a template."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Report
from cutsheet.core.grouping import group_by
from cutsheet.definition.naming import slug
from cutsheet.definition.sources import Source, TextRange
from cutsheet.editor.copies import folder_for_copy, free_path, keep_file_names
from cutsheet.editor.homes import games_beside, is_layer_of_a_base, is_of_a_base, name_for
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.sharing import is_read_only
from cutsheet.editor.splice.yaml_anchors import Anchors
from cutsheet.editor.splice.yaml_syntax import as_fragment
from cutsheet.editor.starters import unused_name
from cutsheet.editor.uses.formulas import Meaning, Naming
from cutsheet.editor.uses.found import Link, Use, WrittenPhrase
from cutsheet.editor.uses.rewrite import file_of, rewrite_uses
from cutsheet.editor.uses.walk import find_uses
from cutsheet.game.load import load_game
from cutsheet.game.model import Game

_MOST_COPIES = 60


class OtherGame(NamedTuple):
    game: Game
    uses: list[Use]


class Contest(NamedTuple):
    """A use that cannot be respelled where it stands, as its `rivals` read the same characters. `link` brings in a
    template for it and for none of them, so a copy of that template would part them."""

    use: Use
    rivals: list[Use]
    link: Link | None


def other_games(opened: OpenFace) -> list[OtherGame]:
    """Those of the workspace that can be read. Each of their uses has its game for its `user`."""
    others = []
    for path in games_beside(opened.game.path, opened.root):
        with suppress(GameError):
            game = load_game(path, Report(), allow=opened.game.workspace.allowed)
            others.append(OtherGame(game, [use._replace(user=f"the game {game.title}") for use in find_uses(game)]))
    return others


def contests(
    game: Game, uses: Sequence[Use], renamed: Collection[Meaning], others: Sequence[OtherGame]
) -> list[Contest]:
    """Any game may use a built-in template, so it always has a rival."""
    rivals = [use for use in uses if use.meaning not in renamed] + [use for other in others for use in other.uses]
    by_spot, found = group_by(rivals, lambda use: use.spot), []
    for use in uses:
        if use.meaning in renamed and use.phrase.place:
            own = by_spot.get(use.spot, [])
            if own or is_read_only(file_of(use.phrase) or game.path, game):
                taken = {link for rival in own for link in rival.links}
                free = (link for link in reversed(use.links) if link not in taken and _can_point_elsewhere(link, game))
                found.append(Contest(use, own, next(free, None)))
    return found


def part_from_rivals(
    opened: OpenFace, renamed: Collection[Meaning], others: Sequence[OtherGame], owner: str
) -> list[Use]:
    """Copies templates, from the outermost in, for as long as that helps. Each is named after its `owner`. It may
    reload `opened`, and gives the game's uses as they are then."""
    for _ in range(_MOST_COPIES):
        uses = find_uses(opened.game)
        links = [each.link for each in contests(opened.game, uses, renamed, others) if each.link]
        if not links:
            return _without_idle(uses, others)
        _copy(opened, [link for link in links if link.template == links[0].template], slug(owner))
    return find_uses(opened.game)


def _without_idle(uses: list[Use], others: Sequence[OtherGame]) -> list[Use]:
    """One of `templates` that only another game draws is that game's, though this one lists it too."""
    drawn = {use.spot for use in uses if not use.user.startswith("the template ")}
    theirs = {use.spot for other in others for use in other.uses if use.links} - drawn
    return [use for use in uses if use.spot not in theirs]


def _can_point_elsewhere(link: Link, game: Game) -> bool:
    name = link.name
    if not isinstance(name.place, TextRange) or "$" in name.text:
        return False
    return not is_read_only(path := name.place.start.file, game) and not is_layer_of_a_base(path, game)


def _copy(opened: OpenFace, links: Sequence[Link], owner: str) -> None:
    file, steps = opened.files.find(Source(links[0].template))
    names = {link.name for link in links}
    if steps and not is_of_a_base(file.path, opened.game):  # it is one of `templates`
        name = unused_name(f"{steps[-1]}-{owner}", [str(step) for step in file.at(steps[:-1]).steps])
        _point(opened, names, name)
        file.set((*steps[:-1], name), file.copy(steps))
        opened.reload()
        return
    naming = {path for name in names if (path := file_of(name))}
    stem = slug(str(steps[-1])) if steps else file.path.stem
    target = free_path(opened, folder_for_copy(opened, file.path) / f"{stem}-{owner}.yaml", *naming)
    if steps:
        lines = as_fragment(Anchors(file).resolved(file.at(steps))).lines
        opened.files.add(target, "".join(f"{line}\n" for line in lines).encode())
    else:
        opened.files.copy(file.path, target)
    _point(opened, names, name_for(target, {path.parent for path in naming}, opened.root).removesuffix(".yaml"))
    before = opened.game
    opened.reload()
    keep_file_names(opened, before, file.path, target)


def _point(opened: OpenFace, names: Iterable[WrittenPhrase], new: str) -> None:
    uses = [Use(name, Naming(0, len(name.text), ("template",), "word"), "", ()) for name in names]
    rewrite_uses(opened.files, uses, {("template",): new})
