"""The header, the rows, the count and the sheets: a sure reading needs no word, and any other is a question."""

import re

import openpyxl
import pytest
from support import face_pdf, page_texts, pieces_of, write_game

import cutsheet
from cutsheet import GameError
from cutsheet.core.questions import Question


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


def question_of(load, *arguments, **keys):
    with pytest.raises(GameError) as failure:
        load(*arguments, **keys)
    (question,) = failure.value.problems
    assert isinstance(question, Question)
    return question


BEASTS = [["Name", "Text"], ["Owl", "Look."], ["Fox", "Steal."]]
DECK = [["Name", "Type", "Qty"], ["Owl", "Bird", 2], ["Jay", "Bird", 1], ["Fox", "Beast", 4]]
TYPED = "name,type,qty\nOwl,Bird,2\nJay,Bird,1\nFox,Beast,4\n"
SLOTS = "name,type,cost,rarity,text\nOwl,Bird,1,C,Look.\n,,,C,\n,,,R,\nFox,Beast,2,R,Run.\n"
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
    "a total": ("name,qty\nOwl,2\nFox,3\nGrand total,5\n", 5),
    "a stale total": ("name,qty,text\nOwl,9,Look.\nFox,3,Run.\nTotal,11,\n", 12),
    "a sum with rules": ("name,qty,text\nLess,4,Take one.\nMore,4,Add one.\nSum,8,Add two dice.\n", 16),
    "Total War with rules": ("name,qty,text\nRaid,2,Steal.\nSiege,3,Wait.\nTotal War,5,All fight.\n", 10),
    "Total War, which is no sum": ("name,qty,text\nRaid,2,Steal.\nSiege,3,Wait.\nTotal War,1,\n", 6),
    "a card called Sum": ("name,qty,text\nPlus,2,Add.\nSum,3,\nMinus,2,Take.\n", 7),
    "a film": ("title,year,director\nAlien,1979,Scott\nJaws,1975,Spielberg\nTotal Recall,1990,\n", 3),
    "a small sum by chance": ("name,qty,text\nSeer,1,Peek.\nWolf,2,Eat.\nWitch,1,Brew.\nVillager,4,\n", 8),
    "ticks": ("name,cost,range,a,b\nMail,2,1,X,X\nVoice,4,2,X,X\nVideo,6,3,,X\nNews,1,1,X,X\n", 4),
    "a deck that sums its own rows": (
        {"Beasts": BEASTS, "Events": [["Name", "Fire", "Total needs"], ["Blaze", 2, 2], ["Spark", 1, 1]]},
        4,
    ),
    "a total on top": ("name,qty,text\nTotal,5,\nOwl,2,Look.\nFox,3,Run.\n", 5),
    "subtotals": ("name,qty\nOwl,2\nSubtotal,2\nFox,3\nElk,1\nSubtotal,4\nGesamt,6\n", 6),
    "a formula": ({"Deck": [*DECK, ["All", None, "=SUM(C2:C4)"]]}, 7),
    "a card called Total": ("name,qty,text\nOwl,2,Look.\nTotal,4,Win.\nFox,1,Run.\n", 7),
    "a sum by chance": ("name,bite,hide\nOwl,1,1\nJay,1,1\nFox,2,2\n", 3),
    "ruled headings": ("name,qty\nOwl,2\n-- Beasts --\nFox,3\n", 5),
    "unfilled slots": (SLOTS, 2),
    "a repeated header": ("Beast,Bite\nOwl,1\nBeast,Bite\nFox,2\n", 2),
    "a wider table": ("name,text,,\nOwl,Look.\n\nname,text,bite,hide\nFox,Run.,1,2\n", 2),
    "joined tables": ("Name,Cost\nOwl,1\ncost,name\n2,Fox\n", 2),
    "sections": ("name,text\nOwl,Look.\n\nSpells\nname,text\nZap,Hit.\n", 2),
    "tables side by side": ("name,qty,,name,qty\nOwl,2,,Rope,1\nFox,3\n", 6),
    "a tally below": (TYPED + "\nType,Qty\nBird,3\nBeast,4\n", 7),
    "a tally beside": ("name,type,,type,count\nOwl,Bird,,Bird,2\nJay,Bird,,Beast,1\nFox,Beast\n", 3),
    "a tally that touches": ("name,type,Type,Count\nOwl,Bird,Bird,2\nJay,Bird,Beast,1\nFox,Beast\n", 3),
    "a tally sheet": ({"Deck": DECK, "More": [["Type", "Count"], ["Bird", 3], ["Beast", 4]]}, 7),
    "statistics": ({"Deck": DECK, "More": [["Good", "Count", "Rate"], ["Reed", 17, 1.5454], ["Peat", 9, 0.75]]}, 7),
    "notes": ({"Change log": [["Fixed the owl"]], "Wild beasts": BEASTS}, 2),
    "an old sheet": ({"Beasts (old)": BEASTS, "Beasts": BEASTS}, 2),
    "cut cards": ({"Beasts": BEASTS, "Removed cards": [BEASTS[0], ["Elk", "Run."]]}, 2),
    **{name: (f"name,{name}\nOwl,4\nElk,2\n", 6) for name in ("NumCopies", "Qty in deck", "Anzahl", "Card count")},
}


@pytest.mark.parametrize("case", CLEAN)
def test_a_sure_guess_needs_no_word(bare, case):
    content, expected = CLEAN[case]
    game = bare(content)
    assert (copies(game), game.warnings) == (expected, ())


# What the question names, and the copies after each of its answers. None is an answer that leads to another question.
DOUBTFUL = {
    "no header": ("Anchor\nBell\nCrown\n", "deck.csv:1: .*'Anchor'", [3, 2]),
    "no header, with numbers": ("Owl,2,Look ahead.\nFox,3,Steal one.\n", "'Owl, 2", [2, 5, 1]),
    "a short dare": ("Sing\nDance for ten seconds.\nSwap seats with a foe.\n", "'Sing'", [3, 2]),
    "a short rule": ("Hit,Deal 2 damage\nWard,Block the next blow.\nMend,Gain three life.\n", "'Hit, Deal", [3, 2]),
    "a first cost of X": ("Blaze,X,Burn\nBolt,1,Zap\nShock,2,Zap\n", "'Blaze, X", [3, 2]),
    "a piece like a header": ("Day,Night\nIn,Out\nQuestion,Answer\nOld,New\n", "'Day, Night'", [1, 3, 4]),
    "a twin of the header": ("Name,Nom\nDog,Chien\nName,Nom\nCat,Chat\n", "deck.csv:3: .*more of the header", [2, 3]),
    "another table": ("name,text\nOwl,Look.\n\nItem,Weight\nRope,2\n", "deck.csv:4: ", [1, 3, 2]),
    "a stale tally": (TYPED + "\nBird,9\nBeast,4\n", "deck.csv:6: .*totals or notes", [7, 9, None, None]),
    "a stale tally beside": ("name,type,,type,n\nOwl,Bird,,Bird,5\nJay,Bird,,Beast,9\nFox,Beast\n", "apart", [3, None]),
    "a heading or a card": ("name,qty,text\nOwl,2,Look.\nPass\nFox,3,Run.\n", "deck.csv:3: .*'Pass'", [6, 5]),
    "capitals": ("name,cost,text\nBANG!,,\nBeer,1,Heal.\nMISSED!,,\nDuel,2,Hit.\n", "'BANG!'", [2, 4, None, None]),
    "a heading in two columns": ("name,qty\nOwl,2\nJay,2\nGear\nRope,3\n", "'Gear'", [8, 7]),
    "Sum in two columns": ("name,qty\nLess,4\nMore,4\nSum,8\n", "'Sum, 8'", [8, 16]),
    "a total in any language": ("name,qty\nOwl,2\nFox,3\nJumla,5\n", "'Jumla, 5'", [5, 10]),
    "a stale size": ("name,qty,text\nAxe,2,A\nBow,5,B\nCap,4,C\nSo far,9,\n", "'So far, 9'", [20, 11]),
    "many of a plain card": ("name,qty,text\nAxe,2,A\nBow,3,B\nCap,1,C\nCoin,10,\n", "'Coin, 10'", [16, 6]),
    **{
        f"switched {on}": (f"name,qty,Print?\nOwl,2,{on}\nFox,3,{off}\n", "'Print.' is", [2, 5, 5])
        for on, off in (("TRUE", "FALSE"), ("Yes", "No"), ("x", ""), ("1", "0"))
    },
    "the box's parts": (
        {"Beasts": BEASTS, "BOM": [["Name", "Qty", "Description"], ["Cards", 2, "Linen"], ["Dice", 3, "Wooden"]]},
        "'BOM'",
        [2, 7],
    ),
    "a stale total with a remark": ("name,qty,text\nOwl,2,Look.\nFox,3,Run.\nTotal,4,aim for 9\n", "'Total", [5, 9]),
    "a tally in two columns": (
        "name,qty\nOwl,2\nJay,1\nFox,4\n\nBirds,3\nBeasts,4\n",
        "'Birds, 3' and 'Beasts, 4'",
        [7, 14, None, None],
    ),
    "a header as it is typed": ("name,# of cards\nOwl,2\nFox,3\n", "'# of cards'", [5, 2]),
    "trash": ({"Beasts": BEASTS, "Trash": [BEASTS[0], ["Elk", "Run."]]}, "'Trash'", [2, 3]),
    "a sum with no label": ("name,qty,text\nOwl,2,Look.\nFox,3,Run.\nAll,5,\n", "'All, 5'", [5, 10]),
    "headings with sums": (
        "name,qty,text\nBirds,3,\nOwl,2,A\nJay,1,B\nMore,4,\nFox,4,C\nElk,0,D\n",
        "'Birds, 3'",
        [7, 14, None, None],
    ),
    "a note at the foot": ("name,text\nOwl,Look\nFox,Run\nThink of more cards.\n", "'Think of", [2, 3]),
    "a numbered series": ("Card 1,Draw\nCard 2,Skip\n", "'Card 1, Draw'", [2, 1]),
    "a tally above": ("Type,Count\nBird,3\nBeast,4\n\n" + TYPED, "'Type, Count'", [7, None, 7]),
    "no header over text": ("name,text,\nOwl,Look.,\nFox,Run.,weak\n", "deck.csv:3: .*column C, 'weak'", [2, 2]),
    "two counts": ("name,count,quantity\nOwl,3,1\nFox,2,5\n", "'count' or 'quantity'", [5, 6, 2]),
    "an empty count": ("name,count,copies\nOwl,,4\nFox,,2\n", "'copies'", [2, 6, 2]),
    **{
        header: (f"name,{header}\nOwl,4\nFox,\nElk,2\n", "deck.csv:1: .*copies", [7, 6, 3])
        for header in ("No. of cards", "Anzahl", "Quantiy", "Amount", "How many?", "Count (4p)", "Number")
    },
    "people": ({"Beasts": BEASTS, "Testers": [["Name", "Email"], ["a", "b"]]}, "'Testers'", [2, 3]),
    "figures": ({"Beasts": BEASTS, "Curve": [["Cost", "Count"], [1, 9]]}, "'Curve'", [2, 11]),
    "ideas": ({"Beasts": BEASTS, "Ideas": [BEASTS[0], ["Elk", "Run."]]}, "'Ideas'", [2, 3]),
    "versions": ({"v1": BEASTS, "v2": [*BEASTS, ["Elk", "Run."]]}, "'v1' and 'v2'", [3, 2, 5, None]),
    "goods that cards cost": (
        {"Cards": [["Name", "Wood", "Clay"], ["Hut", 2, 1]], "Goods": [["Good", "Count"], ["Wood", 9], ["Clay", 5]]},
        "'Goods'",
        [1, 15],
    ),
}


@pytest.mark.parametrize("case", DOUBTFUL)
def test_a_doubt_is_one_question_that_each_answer_settles(bare, case):
    content, named, settled = DOUBTFUL[case]
    question = question_of(bare, content)
    assert re.search(named, question.heading)
    for answer, expected in zip(question.answers, settled, strict=True):
        if expected is None:
            assert question_of(bare, content, answer.overrides).message != question.message
        else:
            game = bare(content, answer.overrides)
            assert (copies(game), game.warnings) == (expected, ())


def test_answers_hold_when_rows_are_inserted_and_never_drop_a_card(bare):
    rows = "name,qty,text\nOwl,2,Look.\nPass\nFox,3,Run.\n"
    skip = question_of(bare, rows).answers[1].overrides
    assert copies(bare(rows.replace("Owl", "Elk,1,Sit.\nOwl"), skip)) == 6
    assert "'Pass, 2, Wait.'" in question_of(bare, rows.replace("Pass", "Pass,2,Wait."), skip).message
    header = question_of(bare, "Anchor\nBell\nCrown\n").answers[1].overrides
    assert copies(bare("Words\n\nAnchor\nBell\nCrown\n", header)) == 2
    assert "'Drum'" in question_of(bare, "Drum\nAnchor\nBell\nCrown\n", header).message


def test_a_sheet_that_is_added_after_an_answer_is_asked_about(bare):
    book = {"Beasts": BEASTS, "Ideas": [BEASTS[0], ["Elk", "Run."]]}
    answer = question_of(bare, book).answers[0]
    book["Gear"] = [BEASTS[0], ["Rope", "Climb."]]
    games = (
        bare(book, answer.overrides | each.overrides) for each in question_of(bare, book, answer.overrides).answers
    )
    assert [list(game.components) for game in games] == [["cards"], ["cards", "gear"]]


def test_a_newer_version_takes_the_place_of_the_one_that_was_answered(bare, tmp_path):
    book = {f"Cards v{n}": [*BEASTS, *([f"Elk {i}", "Run."] for i in range(n))] for n in (8, 10, 9)}
    keys = "{components.cards.data.sheet: Cards v9, components.cards.data.skip-sheets: '[Cards v8]'}"
    (tmp_path / "deck.xlsx.yaml").write_text(f"from: deck.xlsx\nanswers:\n- answer: Only v9\n  set: {keys}\n")
    with pytest.raises(GameError) as failure:
        bare(book)
    first = failure.value.problems[0].answers[0]
    assert first.words == "Print only 'Cards v10'"
    assert copies(bare(book, first.overrides)) == 12
    for version in (8, 10):
        game = bare(book, {"components.cards.data.sheet": f"Cards v{version}"})
        assert (copies(game), game.warnings, game.notes) == (2 + version, (), ())


def test_a_row_that_is_struck_through_is_a_question(tmp_path):
    book = openpyxl.Workbook()
    for row in DECK:
        book.active.append(row)
    for cell in book.active[3]:
        cell.font = openpyxl.styles.Font(strike=True)
    book.save(path := tmp_path / "deck.xlsx")
    answers = question_of(cutsheet.load, path).answers
    assert [copies(cutsheet.load(path, overrides=answer.overrides)) for answer in answers] == [6, 7]


def test_one_question_serves_every_sheet(bare):
    book = {name: [["Name", "Amount"], [f"{name} 1", 2], [f"{name} 2", 3]] for name in ("Birds", "Beasts")}
    assert copies(bare(book, question_of(bare, book).answers[0].overrides)) == 10


def test_a_table_on_its_side_is_refused(bare):
    with pytest.raises(GameError, match="run down the first column"):
        bare("Name,Axe,Bow\nCount,2,3\nAttack,1,2\nText,Chop.,Shoot.\n")


def test_pieces_are_not_laid_out_while_a_question_is_open(bare):
    assert "copies" in question_of(bare, "name,amount,art\nOwl,2,missing.png\nFox,3,\n").message


def test_a_skipped_row_that_is_gone_is_named(bare):
    assert "no row holds just 'Elk'" in str(bare(TYPED, {"components.cards.data.skip": "[Elk]"}).warnings[0])


def test_repeated_columns_take_the_headings_above_them(bare):
    game = bare(",Gives,,Needs,\nName,Rope,Sail,Rope,Sail\nCook,1,,,2\n")
    cells = {"name": "Cook", "gives_rope": 1, "gives_sail": "", "needs_rope": "", "needs_sail": 2}
    assert game.components["cards"].rows[0].cells == cells


def test_braces_that_name_no_picture_are_text(bare):
    assert printed(bare("name,text\nLamp,{1}{T}: Look.\n")) == ["Lamp {1}{T}: Look."]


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
    ("component", "asked"),
    [
        ("data: a.csv", "Which row is the header"),
        ("data: a.csv, front: {text: $left}", "Are the copies in 'Amount'"),
        ("data: a.csv, front: mine", None),
        ("data: {file: a.csv, header: Left, count-column: none}", None),
        ("data: {file: b.csv, where: qty != ''}", None),
    ],
)
def test_a_game_that_makes_its_meaning_plain_is_not_asked(tmp_path, component, asked):
    files = {"a.csv": "Left,7,Amount\nHot,1,2\n", "mine.yaml": "- text: ${left} costs ${amount + 1}"}
    files["b.csv"] = "name,qty,text\nBirds\nOwl,1,Look.\n"
    path = write_game(tmp_path, f"components: {{c: {{kind: card, {component}}}}}", files)
    assert asked in question_of(cutsheet.load, path).message if asked else copies(cutsheet.load(path)) == 1


def test_set_reaches_into_data_that_is_only_a_file(tmp_path):
    game = write_game(tmp_path, "components: {c: {kind: card, data: a.csv}}", {"a.csv": "Anchor\nBell\n"})
    assert copies(cutsheet.load(game, overrides={"components.c.data.header": "none"})) == 2


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("header", "9", "row 9 of deck.csv, which is empty"),
        ("header", "top", "has the cell 'top'"),
        ("count-column", "cots", "did you mean 'cost'"),
    ],
)
def test_a_wrong_key_is_an_error(bare, key, value, message):
    with pytest.raises(GameError, match=message):
        bare("name,cost\nOwl,1\n", {f"components.cards.data.{key}": value})


def test_an_answer_that_set_replaces_is_not_called_out_of_date(bare, tmp_path):
    saved = "- {answer: No header, edition: earlier, set: {components.cards.data.header: none}}"
    (tmp_path / "deck.csv.yaml").write_text(f"from: deck.csv\nanswers:\n{saved}\n")
    assert bare("Anchor\nBell\n", {"components.cards.data.header": "1"}).notes == ()
