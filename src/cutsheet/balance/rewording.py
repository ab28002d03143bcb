"""Keywords and cells are counted by their words in the game's own language. One that has another word by now, but is
printed as it was, has not moved."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cutsheet.balance.spread import translations
from cutsheet.game.counting.census import Census, CountedRow, take_census
from cutsheet.game.counting.columns import ColumnReading, cell_text, counted_columns
from cutsheet.game.model import Game


def reworded(before: Census, game: Game, name: str) -> Census:
    """An earlier census of the component with that name, in the words that the game has now."""
    names = game.theme.keyword_names
    rows = [_with_new_keywords(row, names) for row in before.rows]
    if game.translation:
        now = take_census(game.components[name], None).rows
        for reading in counted_columns(game.components[name], now, game.theme):
            if not reading.is_numeric and (words := _new_words(_printed(reading, rows), _printed(reading, now))):
                rows = [_with_new_cell(row, reading, words) for row in rows]
    return replace(before, rows=rows)


def _new_words(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str]:
    """For each word that has gone, the one that is printed as it was. Both give what is printed for each word."""
    gone = {word: printed for word, printed in old.items() if word not in new}
    by_print = {printed: word for word, printed in new.items()} if gone else {}
    return {word: by_print[printed] for word, printed in gone.items() if printed in by_print}


def _with_new_keywords(row: CountedRow, names: Mapping[str, str]) -> CountedRow:
    if not row.markings or not (words := _new_words(row.keyword_names, names)):
        return row
    keywords = Counter(words.get(word, word) for word in Counter(row.markings.keywords).elements())
    return replace(row, markings=row.markings._replace(keywords=keywords))


def _printed(reading: ColumnReading, rows: Sequence[CountedRow]) -> dict[str, str]:
    labels, texts = translations(reading, rows), dict.fromkeys(cell_text(row.cells.get(reading.name)) for row in rows)
    return {item: labels.get(item, item) for text in texts for item in reading.items(text) if item}


def _with_new_cell(row: CountedRow, reading: ColumnReading, words: Mapping[str, str]) -> CountedRow:
    text = cell_text(row.cells.get(reading.name))
    parts = re.split(f"({reading.separator})", text) if reading.separator else [text]
    if words.keys().isdisjoint(parts):
        return row
    return replace(row, cells={**row.cells, reading.name: "".join(words.get(part, part) for part in parts)})
