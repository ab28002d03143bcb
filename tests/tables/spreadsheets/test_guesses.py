"""The header, the count and the sheet: a sure guess needs no word, and a doubtful one names the key that settles it."""

import csv
import io
import re
import shlex

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import face_pdf, page_texts, pieces_of, write_game

import cutsheet
from cutsheet import GameError


@pytest.fixture
def bare(tmp_path):
    """Loads a spreadsheet as the whole game: CSV text, or a workbook's rows by sheet."""

    def bare(content, overrides=None):
        if isinstance(content, str):
            (path := tmp_path / "deck.csv").write_text(content, "utf-8")
        else:
            book = openpyxl.Workbook()
            book.remove(book.active)
            for name, rows in content.items():
                sheet = book.create_sheet(name)
                for row in rows:
                    sheet.append(row)
            book.save(path := tmp_path / "deck.xlsx")
        return cutsheet.load(path, overrides=overrides)

    return bare


def copies(game):
    return sum(component.copies for component in game.components.values())


def remedies(problem):
    """Each run of `--set` options in a remedy, as a shell would split it."""
    runs = re.findall(r"""(?:--set [\w.-]+=(?:"[^"]*"|[^\s;]+) ?)+""", problem.remedy)
    return [dict(word.split("=", 1) for word in shlex.split(run)[1::2]) for run in runs]


CLEAN = {
    "usual headers": ("name,text\nOwl,Look ahead.\n", 1),
    "one column": ("Word\nApple\nPear\n", 2),
    "plural": ("Questions\nWhy?\nWhen?\n", 2),
    "French": ("Nom,Effet\nHibou,Voir\nRenard,Voler\n", 2),
    "numbers below words": ("Beast,Bite,Hide\nOwl,1,2\nFox,3,1\n", 2),
    "sentences below words": ("Beast,Knack\nOwl,Look at the top card.\nFox,Steal from a foe.\n", 2),
    "small letters": ("beast,haunt\nOwl,Barn\nFox,Den\n", 2),
    "a series": ("Guess,Taboo 1,Taboo 2\nOwl,Night,Bird\n", 1),
    "a title": ("Woods\nDraft 3\n\nname,text\nOwl,Look.\n", 1),
    "groups of rows": ("name,type\nOwl,Bird\n\nAnswer,Spell\nFox,Beast\n", 3),
    "pieces named like headers": ("name,type\nOwl,Bird\nQuestion,Ability\nFox,Beast\n", 3),
    "flash cards": ("front,back\nnom,name\n\ntitre,title\nchat,cat\n", 3),
    "counts of other things": ("name,coin count,player count,card no\nOwl,3,2,1\nFox,2,4,2\n", 2),
    "serial numbers": ("#,name\n1,Owl\n2,Fox\n3,Elk\n", 3),
    "deck numbers": ("name,deck\nOwl,2\nFox,3\n", 2),
    "ranks and suits": ("suit,number\nCups,2\nCups,2\n", 2),
    "a cost of X": ("name,cost\nOwl,1\n\nQuestion,X\nFox,2\n", 3),
    "a row with two such words": ("id,type,word\na,Noun,Owl\nb,Name,Type\nc,Noun,Fox\n", 3),
    "money": ("name,amount\nPrize,200\nFine,50\n", 2),
    "times": ("name,qty\nOwl,x3\nFox,2x\n", 5),
    "two decks": ({"Beasts": [["name"], ["Owl"]], "Items": [["name", "cost"], ["Ring", 2]]}, 2),
}


@pytest.mark.parametrize("case", CLEAN)
def test_a_sure_guess_needs_no_word(bare, case):
    content, expected = CLEAN[case]
    game = bare(content)
    assert (copies(game), game.warnings) == (expected, ())


BEASTS = [["Name", "Text"], ["Owl", "Look."], ["Fox", "Steal."]]
# What the warning names, the copies as guessed, and the copies once its first remedy is followed.
DOUBTFUL = {
    "no header": ("Anchor\nBell\nCrown\n", "deck.csv:1: .*'Anchor'", 2, 3),
    "no header, with numbers": ("Owl,2,Look ahead.\nFox,3,Steal one.\n", "deck.csv:1: .*'Owl, 2", 1, 2),
    "no header, with pictures": ("Power,Deal 3 to any one foe.\nWard,Block the next blow.\n", "'Power, Deal", 1, 2),
    "a piece like a header": ("Day,Night\nIn,Out\nQuestion,Answer\nOld,New\n", "deck.csv:1: .*'Day, Night'", 3, 4),
    "rows above": ("Woods,Draft\nname,text\nOwl,Look.\n", r"deck.csv:1: .*row 1 \('Woods, Draft'\)", 1, 1),
    "wider table": ("name,text,,\nOwl,Look.\n\nname,text,bite,hide\nFox,Run.,1,2\n", "deck.csv:4: ", 2, 2),
    "titled table": ("name,text\nOwl,Look.\n\nGear\nItem,Name\nRing,Gold\n", r"deck.csv:5: .*\('Gear'\)", 2, 2),
    "joined tables": ("Name,Cost\nOwl,1\ncost,name\n2,Fox\n", "deck.csv:3: ", 2, 2),
    "other words": ("name,text\nOwl,Look.\n\nItem,Weight\nRope,2\n", "deck.csv:4: ", 2, 2),
    "sections": ("name,text\nOwl,Look.\n\nSpells\nname,text\nZap,Hit.\n", r"deck.csv:5: .*'Spells'", 2, 2),
    "a short dare": ("Sing\nDance for ten seconds.\nSwap seats with a foe.\n", "deck.csv:1: .*'Sing'", 2, 3),
    "a short rule": ("Hit,Deal 2 damage\nWard,Block the next blow.\nMend,Gain three life.\n", "'Hit, Deal", 2, 3),
    "a first cost of X": ("Blaze,X,Burn\nBolt,1,Zap\nShock,2,Zap\n", "deck.csv:1: .*'Blaze, X", 2, 3),
    "a list above": ("Apple\nPear\nPlum\nname,colour\nFig,green\n", r"row 3 \('Plum'\)", 1, 1),
    "no word in common": ("name,cost\nOwl,1\n\nMonster,HP\nOrc,3\nRat,1\n", "deck.csv:4: ", 3, 3),
    "two counts": ("name,count,quantity\nOwl,3,1\nFox,2,5\n", "'quantity' may hold", 5, 6),
    "a worded sum": ("name,qty\nOwl,2\nFox,3\nSum of cards,5\n", "deck.csv:4: .*adds up", 5, 10),
    "an old sheet": ({"Beasts": BEASTS, "Beasts (old)": BEASTS}, "no part of the game", 4, 2),
    "people": ({"Beasts": BEASTS, "Testers": [["Name", "Email"], ["a", "b"]]}, "'Testers' is printed", 3, 2),
    "ranks": ("A,Cups\n2,Cups\n3,Cups\n", "deck.csv:1: ", 2, 3),
    "an empty count": ("name,count,copies\nOwl,,4\nFox,,2\n", "'copies' may hold", 2, 6),
    "totals": ("name,qty\nOwl,2\nFox,3\nTotal,5\n", "deck.csv:4: .*adds up", 5, 10),
    **{
        header: (f"name,{header}\nOwl,4\nFox,\nElk,2\n", r"deck.csv:1: .*may hold its copies \(7 in all", 3, 7)
        for header in (
            "No. of cards",
            "NumCopies",
            "Qty in deck",
            "Anzahl",
            "Quantiy",
            "Amount",
            "#",
            "How many?",
            "Count (4p)",
            "Number",
        )
    },
    "a tally": ({"Beasts": BEASTS, "Sums": [["Name", "Total", "Total"], ["a", 1, 2]]}, "'Sums' is left out", 2, 2),
    "notes": ({"Change log": [["Fixed the owl"]], "Wild beasts": BEASTS}, "'Change log' is left out", 2, 2),
    "statistics": ({"Beasts": BEASTS, "Deck stats": [["Name", "Count"], ["a", 9]]}, "'Deck stats' is left out", 2, 2),
    "figures": ({"Beasts": BEASTS, "Curve": [["Cost", "Count"], [1, 9]]}, "'Curve' is printed", 11, 2),
}


@pytest.mark.parametrize("case", DOUBTFUL)
def test_a_doubtful_guess_gives_one_warning_whose_remedy_settles_it(bare, case):
    content, named, guessed, settled = DOUBTFUL[case]
    game = bare(content)
    (warning,) = game.warnings
    assert re.search(named, str(warning))
    assert copies(game) == guessed
    game = bare(content, remedies(warning)[0])
    assert (copies(game), game.warnings) == (settled, ())


def test_a_sheet_that_is_left_out_can_be_printed_too(bare):
    book = {"Beasts": BEASTS, "Notes": [["name"], ["C sharp"]]}
    game = bare(book, remedies(bare(book).warnings[0])[1])
    assert (list(game.components), copies(game), game.warnings) == (["beasts", "notes"], 3, ())


def printed(game):
    return [" ".join(page_texts(face_pdf(piece))[0].split()) for piece in pieces_of(game)]


def test_the_count_column_is_not_printed_and_another_column_is(bare):
    rows = "name,quantity,made\nOak,7,3\n"
    assert printed(bare(rows, {"components.cards.data.count-column": "Made"})) == ["Oak 7 Quantity"]
    game = bare(rows, {"components.cards.data.count-column": "none"})
    assert copies(game) == 1
    assert printed(game) == ["Oak 7 Quantity 3 Made"]


def test_columns_with_no_header_can_be_named(bare):
    game = bare("2,Owl\n3,Fox\n", {"components.cards.data.header": "[count, name]"})
    assert (printed(game), copies(game), game.warnings) == (["Owl", "Fox"], 5, ())


@pytest.mark.parametrize(
    ("component", "warned"),
    [
        ("data: a.csv", ["header: none", "count-column: amount"]),
        ("data: a.csv, front: {text: $left}", ["count-column: amount"]),
        ("data: a.csv, front: mine", []),
        ("data: {file: a.csv, header: 1, count-column: none}", []),
    ],
)
def test_a_template_that_names_a_column_settles_the_guess(tmp_path, component, warned):
    files = {"a.csv": "Left,7,Amount\nHot,1,2\n", "mine.yaml": "- text: ${left} costs ${amount + 1}"}
    game = cutsheet.load(write_game(tmp_path, f"components: {{c: {{kind: card, {component}}}}}", files))
    assert [re.search("add `(.*?)` to the `data` of", warning.remedy)[1] for warning in game.warnings] == warned


def test_set_reaches_into_data_that_is_only_a_file(tmp_path):
    game = write_game(tmp_path, "components: {c: {kind: card, data: a.csv}}", {"a.csv": "Anchor\nBell\n"})
    assert copies(cutsheet.load(game, overrides={"components.c.data.header": "none"})) == 2


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("header", "9", "row 9 of deck.csv, which is empty"),
        ("header", "top", "does not say where the header is"),
        ("count-column", "cots", "did you mean 'cost'"),
    ],
)
def test_a_wrong_key_is_an_error(bare, key, value, message):
    with pytest.raises(GameError, match=message):
        bare("name,cost\nOwl,1\n", {f"components.cards.data.{key}": value})


WORDS = ["Name", "Text", "Front", "Back", "Cost", "Type", "Owl", "Left", "Total", "2", "5", "Draw two more cards.", ""]
ROWS = st.lists(st.lists(st.sampled_from(WORDS), max_size=4), min_size=1, max_size=9)


@settings(max_examples=400)
@given(rows=ROWS)
def test_each_row_is_on_a_piece_or_named_in_a_message(read, rows):
    """The exceptions are the header, a repeat of it, and titles: rows above it that are narrower."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([*row, *[""] * (4 - len(row))] for row in rows)
    try:
        table = read(text.getvalue())
    except GameError:
        return
    if not table.rows:
        return  # which the component reports
    named = {int(number) for number in re.findall(r"(?:csv:|row )(\d+)", table.warnings)}
    filled = {
        number: {at: cell for at, cell in enumerate(row) if cell} for number, row in enumerate(rows, 1) if any(row)
    }
    headers = [filled[number] for number in (table.header_row, *named) if number in filled]
    top = table.header_row
    for number, cells in filled.items():
        is_title = number < top and len(set(cells.values())) < max(len(filled[top]), 2)
        in_named_column = all(f"column {'ABCD'[at]}," in table.warnings for at in cells)
        assert number in {*table.lines, *named} or cells in headers or is_title or in_named_column
