"""Renames a column or a rule, along with its uses. It asks if anything that is printed would change."""

import re
from collections.abc import Collection, Iterable, Sequence

from cutsheet.core.diagnostics import error, format_list, quoted
from cutsheet.definition.languages import all_twins, is_twin, original_of
from cutsheet.definition.naming import column_name
from cutsheet.definition.sources import Cell
from cutsheet.definition.yamltree import Map, Node
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.rule_layers import holders_of, require_own
from cutsheet.editor.messages import Gone, Outcome, PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.owners import owner_name, owners, written_data
from cutsheet.editor.rows import Rows, rows_from
from cutsheet.editor.rows.meaning import keep_meaning
from cutsheet.editor.uses.formulas import Meaning, Naming
from cutsheet.editor.uses.found import Use, WrittenPhrase
from cutsheet.editor.uses.outcome import GameMeasure, differences, measure
from cutsheet.editor.uses.rewrite import file_of, is_formula_name, rewrite_uses
from cutsheet.editor.uses.sharing import Contest, OtherGame, contests, other_games, part_from_rivals
from cutsheet.editor.uses.walk import data_file, find_uses
from cutsheet.game.model import Game
from cutsheet.tables.data import COUNT_COLUMNS

_MOST_NAMED = 6  # users, in a question


class RenameColumn(Edit):
    """`column` is as formulas spell it, and `title` is its new header. Its translations go along."""

    column: str
    title: str
    table: str = ""  # one of the game's, in place of the component's rows

    def apply(self, opened: OpenFace) -> Outcome:
        rows = opened.table(self.table)
        column, title = column_name(self.column), " ".join(self.title.split())
        if column not in rows.titles:
            raise Gone(f"the column {quoted(self.column)}")
        if not re.match(r"[^\W\d_]", title):
            raise error("a column's name must start with a letter")
        label = f"the renaming of the column {quoted(rows.titles[column])}"
        if column_name(title) == column:
            if column not in rows.worked_out:
                rows.rename_column(column, title)
            return Outcome(label)
        components = _readers(opened.game, rows.source.name)
        renames = _column_renames(opened, components, column, title)
        before, others = measure(opened), other_games(opened)
        if sharers := _sharers_to_rename(opened, rows.source.name, renames, column):
            components += sharers
            renames = _column_renames(opened, components, column, title)
        uses = part_from_rivals(opened, renames, others, rows.source.name)
        stuck = contests(opened.game, uses, renames, others)
        tables = [_table(opened, name) for name in components]
        _respell(opened, uses, renames, stuck)
        _rename_headers(tables, renames)
        if stuck and _keeps_old_name(opened, column, [each.use for each in stuck], "column"):
            _add_old_columns(opened, {each.use.meaning for each in stuck}, renames)
        _confirm_result(opened, before)
        return Outcome(label)


class RenameRule(Edit):
    """`path` leads from the top of the rules to the rule, as in `["damage", "fire"]`."""

    path: list[str]
    name: str

    def apply(self, opened: OpenFace) -> Outcome:
        holder, name = _rule_holder(opened.game, self.path), "_".join(self.name.split())
        old, meaning = self.path[-1], ("rules", *self.path)
        label = f"the renaming of the rule {quoted(old)}"
        if self.name.strip() == old or name == old:
            return Outcome(label)
        if not is_formula_name(name):
            raise error("a rule's name must start with a letter, and have only letters, digits and _ in it")
        renames = _rule_renames(holder, self.path, name)
        opened.files.find(holder.entries[old].source)  # which says why, if no file holds it
        require_own(opened.game, holders_of(opened.game, self.path), self.path, "rename")
        before, others = measure(opened), other_games(opened)
        uses = part_from_rivals(opened, renames, others, opened.game.name)
        holders = holders_of(opened.game, self.path)
        written, (file, steps) = (
            [WrittenPhrase.of_key(each, old) for each in holders],
            opened.files.find(holders[-1].source),
        )
        stuck = contests(opened.game, uses, renames, others)
        stuck += [Contest(use, [], None) for use in _read_only(opened, uses, meaning)]
        left = [each.use for each in stuck] + _borrowers(others, self.path, written)
        keys = ((each, key) for each in renames for key in _keys_of_rule(opened.game, each[1:]))
        names = [Use(key, Naming(0, len(each[-1]), each, "word"), "", ()) for each, key in keys]
        _respell(opened, [*uses, *names], renames, stuck)
        _refuse_if_overridden(others, self.path, written)
        if left and _keeps_old_name(opened, old, left, "rule"):
            path = "".join(f".{key}" if is_formula_name(key) else f"[{key!r}]" for key in (*self.path[:-1], name))
            file.set((*steps, old), f"${{rules{path}}}")
        _confirm_result(opened, before)
        return Outcome(label, saved_as=name)


def uses_of_column(opened: OpenFace, owner: str, column: str) -> list[str]:
    """In words that can follow "It is used by", such as "the back of cards"."""
    meanings = {("row", name, column) for name in _readers(opened.game, owner)}
    uses = (use for use in find_uses(opened.game) if use.meaning in meanings)
    return _users(use for use in uses if use.naming.form != "word" or use.naming.start)  # not the keys that list it


def _users(uses: Iterable[Use]) -> list[str]:
    users = list(dict.fromkeys(use.user for use in uses))
    return users if len(users) <= _MOST_NAMED else [*users[: _MOST_NAMED - 1], f"{len(users) - _MOST_NAMED + 1} more"]


def _respell(opened: OpenFace, uses: Sequence[Use], renames: dict[Meaning, str], stuck: Sequence[Contest]) -> None:
    left = {each.use.spot for each in stuck}
    rewrite_uses(opened.files, [use for use in uses if use.spot not in left], renames)


def _keeps_old_name(opened: OpenFace, old: str, left: Sequence[Use], noun: str) -> bool:
    text = (
        f"The name {quoted(old)} cannot be changed in {format_list(_users(left))}, "
        "as it is read-only there, or shared with something else."
    )
    keep = PromptChoice("keep", "Let the old name go on working", f"It stays as a {noun} that repeats the new one.")
    return opened.ask("old name", text, keep, PromptChoice("drop", "Rename it all the same")) == "keep"


def _confirm_result(opened: OpenFace, before: GameMeasure) -> None:
    opened.reload()
    if found := differences(before, measure(opened)):
        text = f"This name makes a difference. {' '.join(found)}"
        opened.ask("result", text, PromptChoice("yes", "Rename it all the same"))


# Columns.


def _table(opened: OpenFace, name: str) -> Rows:
    return opened.rows if name == opened.name else rows_from(opened.source_of(name))


def _rows_home(game: Game, name: str) -> object:
    """It is the same for components that read the same rows."""
    component = game.components.get(name)
    written = component.settings.node.entries.get("data") if component else written_data(game, name)
    rows = written.entries.get("rows", written) if isinstance(written, Map) else written
    return data_file(game, name) or (rows.source.place if rows else None) or (game.path, name)


def _readers(game: Game, name: str) -> list[str]:
    """The component first."""
    home = _rows_home(game, name)
    return [name, *(other for other in owners(game) if other != name and _rows_home(game, other) == home)]


def _column_renames(opened: OpenFace, components: Sequence[str], column: str, title: str) -> dict[Meaning, str]:
    """A column that one component works out is no other's, though they read the same file."""
    renames: dict[Meaning, str] = {}
    first = _table(opened, components[0])
    is_written = first.can_set(column) or column not in first.worked_out
    for name in components if is_written else components[:1]:
        rows = _table(opened, name)
        twins = [each for each in rows.titles if each == column or _translates(rows, each, column)]
        for old in twins:
            new = title + old.removeprefix(column)
            if column_name(new) in rows.titles:
                raise error(f"{owner_name(name)} has a column called {quoted(new)} already")
            if old not in rows.worked_out:
                rows.require_settable(old)
            renames["row", name, old] = new
    return renames


def _translates(rows: Rows, name: str, column: str) -> bool:
    """`cost_max` and `name_no` have the form of a translation too, but a language has two letters, and needs words."""
    is_named_so = re.fullmatch(rf"{re.escape(column)}_[a-z]{{2}}(_\w+)?", name) and original_of(name)
    return bool(is_named_so) and not any(isinstance(row.cells.get(name), int | float) for row in rows.rows)


def _sharers_to_rename(opened: OpenFace, owner: str, renames: Collection[Meaning], column: str) -> list[str]:
    """Other components may have a column of the same name, for a design that they share."""
    shared = contests(opened.game, find_uses(opened.game), renames, [])
    names = {rival.meaning[1] for each in shared for rival in each.rivals if rival.meaning[::2] == ("row", column)}
    if not (
        sharers := [name for name in owners(opened.game) if name in names and _table(opened, name).can_set(column)]
    ):
        return []
    own, others = owner_name(owner), format_list(map(owner_name, sharers))
    text = f"{own} shares its design with {others}, which also has the column {quoted(column)}."
    apart = "It gets its own copy of what they share." if all(each.link for each in shared) else ""
    answer = opened.ask(
        "reach",
        text,
        PromptChoice("component", f"Rename it only in {own}", apart),
        PromptChoice("shared", f"Rename it in {others} too", "They go on sharing."),
    )
    everyone = dict.fromkeys(reader for name in sharers for reader in _readers(opened.game, name))
    return list(everyone) if answer == "shared" else []


def _rename_headers(tables: Sequence[Rows], renames: dict[Meaning, str]) -> None:
    """The column of copies is known by its name, so under another it must be pointed out."""
    done = set()
    for rows in tables:
        source = rows.source
        own = {meaning[2]: title for meaning, title in renames.items() if meaning[1] == source.name}
        for old, title in own.items():
            if rows.can_set(old) and (home := (_rows_home(source.game, source.name), old)) not in done:
                done.add(home)
                rows.rename_column(old, title)
                keep_meaning(rows)
            is_count = rows.rows and rows.rows[0].count_column == old and not source.keys.count_column
            if is_count and column_name(title) not in COUNT_COLUMNS:
                source.set_keys({"count-column": column_name(title)})


def _add_old_columns(opened: OpenFace, meanings: Collection[Meaning], renames: dict[Meaning, str]) -> None:
    for _, name, old in sorted(meanings):
        source = opened.source_of(name)
        file, steps = source.written()
        data = file.at((*steps, source.data_key)).data
        columns = data.get("columns", {}) if isinstance(data, dict) else {}
        source.set_keys({"columns": {**columns, old: f"${column_name(renames['row', name, old])}"}})


# Rules.


def _rule_renames(holder: Map, path: Sequence[str], name: str) -> dict[Meaning, str]:
    """Its twins go along."""
    *group, old = path
    twins = [twin for twin in all_twins(old, holder.entries) if is_twin(twin, holder.entries)]
    renames: dict[Meaning, str] = {("rules", *group, each): name + each.removeprefix(old) for each in (old, *twins)}
    if taken := next((new for new in renames.values() if new in holder.entries), None):
        raise error(f"there is a rule called {quoted(taken)} already")
    return renames


def _rule_holder(game: Game, path: Sequence[str]) -> Map:
    holder: Node | None = game.settings.rules
    for key in path[:-1]:
        holder = holder.entries.get(key) if isinstance(holder, Map) else None
    if not (path and isinstance(holder, Map) and path[-1] in holder.entries):
        raise Gone("that rule")
    return holder


def _read_only(opened: OpenFace, uses: Sequence[Use], meaning: Meaning) -> list[Use]:
    """Those in a workbook, or in a sheet that the next pull would write over."""
    locked = {
        rows.file
        for rows in (_table(opened, name) for name in owners(opened.game))
        if rows.locked and rows.source.keys.rows is None
    }
    own = [use for use in uses if use.meaning == meaning]
    cells = [use for use in own if isinstance(use.phrase.place, Cell) and file_of(use.phrase) in locked]
    named = [use._replace(user=f"the cells of {(file_of(use.phrase) or opened.root).name}") for use in cells]
    return named + [use for use in own if use.phrase.place is None]


def _borrowers(others: Sequence[OtherGame], path: Sequence[str], keys: Sequence[WrittenPhrase]) -> list[Use]:
    """The uses in other games that take their rules from the same file."""
    sharing = (uses for game, uses in others if not set(keys).isdisjoint(_keys_of_rule(game, path)))
    return [use for uses in sharing for use in uses if use.meaning == ("rules", *path)]


def _refuse_if_overridden(others: Sequence[OtherGame], path: Sequence[str], keys: Sequence[WrittenPhrase]) -> None:
    """An expansion's own value would no longer count, and nothing would say so."""
    for game, _ in others:
        if (own := _keys_of_rule(game, path)) and own[-1] not in keys and not set(keys).isdisjoint(own):
            message = f"{quoted(game.title)} builds on these rules, and gives {quoted(path[-1])} a value of its own"
            raise error(message, remedy="delete the rule in that game first, and add it again under the new name")


def _keys_of_rule(game: Game, path: Sequence[str]) -> list[WrittenPhrase]:
    return [WrittenPhrase.of_key(holder, path[-1]) for holder in holders_of(game, path)]
