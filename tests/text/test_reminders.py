"""The glossary: keywords' styles and reminders, as cards print them."""

import random
from pathlib import Path
from textwrap import indent

import openpyxl
import pytest
from support import face_pdf, page_texts, pieces_of, render, require, write_game

import cutsheet
from cutsheet.commands.prepare import prepare
from cutsheet.definition.glossary import count_keywords
from cutsheet.layout.face_cache import LayoutCache

KEYWORDS = """
keywords:
  Guard: {style: bold, reminder: Hit me first., forms: Guards,
          name_fr: Garde, reminder_fr: À frapper., forms_fr: [Gardes]}
  Armor: {reminder: "Prevent ${n}."}
  Draw: {reminder: "Take ${n} ${'card' if n == 1 else 'cards'}, of ${rules.deck}."}
  Double: {reminder: "Gain ${n * 2}."}
  Taunt: {reminder: It has Guard.}
  Guard Dog: italic
  Swift: bold
"""
COIN = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><rect width="2" height="2" fill="#f00"/></svg>'


def game_with(folder, text, keywords=KEYWORDS, node="reminders: true", top="", files=None):
    quoted = text.replace("'", "''")
    card = (
        f"{{kind: card, size: 180mm x 60mm, data: [{{text: '{quoted}'}}], front: [{{text: $text, in: safe, {node}}}]}}"
    )
    written = f"rules: {{deck: 40}}\nicons: {{coin: coin.svg}}\n{top}\n{keywords}\ncomponents:\n  cards: {card}\n"
    return write_game(folder, written, {"coin.svg": COIN, **(files or {})})


def pdf_of(game, language=""):
    return face_pdf(pieces_of(cutsheet.load(game, language=language))[0])


def words_of(game, language=""):
    return " ".join(page_texts(pdf_of(game, language))[0].split())


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("Guard", "Guard (Hit me first.)"),
        ("Guard, and again Guard", "Guard (Hit me first.), and again Guard"),
        ("Your Guards and Guard", "Your Guards (Hit me first.) and Guard"),
        ("Guard. Gain **Armor 2**.", "Guard (Hit me first.) Gain Armor 2 (Prevent 2.)"),
        ("Guardian, Swift", "Guardian, Swift"),
        ("Guard Dog", "Guard Dog"),
        ("Armor 2, Guard", "Armor 2 (Prevent 2.), Guard (Hit me first.)"),
        ("Lose Armor or gain Armor 3", "Lose Armor or gain Armor 3 (Prevent 3.)"),
        ("Gain 4 Armor now", "Gain 4 Armor (Prevent 4.) now"),
        ("Armor: +1", "Armor: +1 (Prevent +1.)"),
        ("Armor", "Armor (Prevent X.)"),
        ("Armor 1-3", "Armor 1-3 (Prevent 1-3.)"),
        ("Gain 2–4 Armor", "Gain 2–4 Armor (Prevent 2–4.)"),
        ("Armor 1d6+1, Draw 4+", "Armor 1d6+1 (Prevent 1d6+1.), Draw 4+ (Take 4+ cards, of 40.)"),
        ("Armor 1, Armor 3, Armor 1", "Armor 1 (Prevent 1.), Armor 3 (Prevent 3.), Armor 1"),
        ("Guard 1, Guard 3", "Guard 1 (Hit me first.), Guard 3"),
        ("Guard 2 allies", "Guard (Hit me first.) 2 allies"),
        ("Guard 2", "Guard 2 (Hit me first.)"),
        ("Draw 1", "Draw 1 (Take 1 card, of 40.)"),
        ("Draw X", "Draw X (Take X cards, of 40.)"),
        ("Double 3", "Double 3 (Gain 6.)"),
        ("Double X", "Double X (Gain X × 2.)"),
        ("Taunt", "Taunt (It has Guard.)"),
        ("Run (unless it has Guard)", "Run (unless it has Guard)"),
        ("Guard *(My own words.)*", "Guard (My own words.)"),
        ("A Guard-like wall", "A Guard-like (Hit me first.) wall"),
        ("**Armor** 5 now", "Armor 5 (Prevent 5.) now"),
    ],
)
def test_a_reminder_follows_its_keyword_once(tmp_path, text, printed):
    assert words_of(game_with(tmp_path, text)) == printed


@pytest.mark.parametrize("markup", ["basic", "rich", "none"])
def test_reminders_print_under_every_markup_and_only_when_asked_for(tmp_path, markup):
    assert words_of(game_with(tmp_path, "Armor 2", top=f"markup: {markup}")) == "Armor 2 (Prevent 2.)"
    assert words_of(game_with(tmp_path, "Armor 2", node="size: 9pt", top=f"markup: {markup}")) == "Armor 2"


@pytest.mark.parametrize(
    ("text", "reminder", "by_hand", "top"),
    [
        ("Ward", "Pay **1** {coin}.", "**Ward** {italic: (Pay **1** {coin}.)}", ""),
        ("Ward {coin}{coin}", "Pay ${n}.", "**Ward** {coin}{coin} {italic: (Pay {coin}{coin}.)}", ""),
        ("{red: Ward now}", "(Pay.)", "{red: **Ward** {italic: (Pay.)} now}", ""),
        ("Ward", "Pay.", "**Ward** {blue: (Pay.)}", "styles: {reminder: {color: blue}}"),
        ("- Ward\\n- Run", "Pay.<br>Now.", "- **Ward** {italic: (Pay. Now.)}\\n- Run", ""),
    ],
)
def test_it_looks_as_if_it_were_typed_in_its_style(tmp_path, text, reminder, by_hand, top):
    keywords, top = f"keywords: {{Ward: {{style: bold, reminder: '{reminder}'}}}}", f"markup: rich\n{top}"
    made = render(pdf_of(game_with(tmp_path / "a", text, keywords, top=top)))[0]
    typed = render(pdf_of(game_with(tmp_path / "b", by_hand, "", "bold: false", top)))[0]
    assert (made == typed).all()


@pytest.mark.parametrize(
    ("keys", "text", "printed"),
    [
        ("name: Haste, forms: Rush", "Rush", "Urgent"),
        ("name: Speed, forms: [Rush, Haste], forms_fr: Urgents", "Haste, Speed, Rush", "Urgent, Urgent, Urgent"),
        ("name: Haste, forms: [Rushes, Rush], forms_fr: Urgents", "Rush, Rushes", "Urgent, Urgents"),
        ("forms: hurry", "Hurry", "Urgent"),
        ("forms: Sprint, forms_fr: Sprint", "Sprint", "Sprint"),
    ],
)
def test_every_form_of_a_keyword_leads_to_its_translation(tmp_path, keys, text, printed):
    game = game_with(tmp_path, text, f"keywords: {{Rush: {{style: bold, name_fr: Urgent, {keys}}}}}")
    assert (words_of(game, "fr"), words_of(game)) == (printed, text)


def test_in_french_both_names_are_styled_and_explained_once(tmp_path):
    game = game_with(tmp_path / "a", "Vos Gardes, Guard, Guards")
    assert words_of(game, "fr") == "Vos Gardes (À frapper.), Guard, Guards"
    typed = game_with(tmp_path / "b", "Vos **Gardes** *(À frapper.)*, **Guard**, **Guards**", "", "bold: false")
    assert (render(pdf_of(game, "fr"))[0] == render(pdf_of(typed))[0]).all()


@pytest.mark.parametrize(
    ("font", "word", "reminder", "text", "by_hand"),
    [
        (
            "truetype/noto/NotoSansHebrew-Regular.ttf",
            "שריון",
            "מונע ${n}",
            "קבל שריון 2 היום",
            "קבל שריון 2 *(מונע 2)* היום",
        ),
        (
            "opentype/noto/NotoSansCJK-Regular.ttc",
            "装甲",
            "${n}点軽減",
            "装甲2を得る",
            "装甲2{italic:（2点軽減）}を得る",
        ),
    ],
)
def test_other_scripts_get_their_own_brackets_and_order(tmp_path, font, word, reminder, text, by_hand):
    require(file=f"/usr/share/fonts/{font}")
    files, top = {"own.ttf": Path("/usr/share/fonts", font).read_bytes()}, "font: own.ttf\nmarkup: rich"
    made = game_with(tmp_path, text, f"keywords: {{{word}: {{reminder: '{reminder}'}}}}", top=top, files=files)
    pixels = render(pdf_of(made))[0]
    assert (pixels == render(pdf_of(game_with(tmp_path, by_hand, "", "bold: false", top)))[0]).all()


def test_text_shrinks_to_make_room_for_its_reminders(tmp_path):
    box = "reminders: true, width: 22mm, height: 5mm"
    (problem,) = cutsheet.check(game_with(tmp_path, "Guard", node=box)).problems
    assert "'Guard' with its reminders does not fit" in problem.message
    checked = cutsheet.check(game_with(tmp_path, "Guard", node=f"{box}, shrink-to: 4pt"))
    assert not checked.problems
    assert checked.shrunk[0].set_at < 8


def test_the_built_in_card_prints_reminders_unless_told_not_to(tmp_path):
    game = KEYWORDS + "rules: {deck: 1}\ncomponents: {cards: {kind: card, data: [{name: Guard, text: Guard}]%s}}"
    assert words_of(write_game(tmp_path, game % "")) == "Guard Guard (Hit me first.)"
    assert words_of(write_game(tmp_path, game % ", with: {show_reminders: false}")) == "Guard Guard"


SHEET = "Keyword,Style,Reminder,Name (fr),Reminder (fr),Notes\nGuard,bold,Hit me.,Garde,À frapper.,x\nFly,,Up.,,,\n"


def test_keywords_come_from_files_and_later_entries_win(tmp_path):
    keywords = "theme: base/theme.yaml\nkeywords: [more.yaml, {Fly: {reminder: Higher.}}]"
    files = {"base/theme.yaml": "keywords: words.csv", "base/words.csv": SHEET, "more.yaml": "Dig: {reminder: Down.}"}
    game = game_with(tmp_path, "Guard Garde Fly Dig", keywords, files=files)
    assert words_of(game) == "Guard (Hit me.) Garde Fly (Higher.) Dig (Down.)"
    assert words_of(game, "fr").startswith("Guard (À frapper.) Garde")


def test_an_expansion_takes_the_keywords_of_the_game_beside_it(tmp_path):
    game_with(tmp_path / "base", "Guard", "keywords: keywords.csv", files={"keywords.csv": SHEET})
    expansion = game_with(tmp_path / "more", "Guard Dig", "keywords: [../base/keywords.csv, {Dig: {reminder: Down.}}]")
    assert words_of(expansion) == "Guard (Hit me.) Dig (Down.)"


def test_a_reworded_keyword_keeps_all_but_the_twin_of_its_old_words(tmp_path):
    game = game_with(tmp_path, "Guard Garde", "keywords: [k.csv, {Guard: {reminder: New.}}]", files={"k.csv": SHEET})
    assert words_of(game, "fr") == "Guard (New.) Garde"
    gaps = cutsheet.check(cutsheet.load(game, language="fr")).problems
    assert [gap.pos.file.name for gap in gaps if "'New.'" in gap.message and "reminder_fr" in gap.remedy] == [game.name]
    typed = game_with(tmp_path / "b", "**Guard** *(New.)* Garde", "", "bold: false")
    assert (render(pdf_of(game))[0] == render(pdf_of(typed))[0]).all()


def test_keywords_come_from_a_sheet_of_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for title in ("Old words", "New words"):
        sheet = book.create_sheet(title)
        for row in (["keyword", "reminder"], ["Guard", title]):
            sheet.append(row)
    book.save(tmp_path / "all.xlsx")
    assert words_of(game_with(tmp_path, "Guard", "keywords: {file: all.xlsx, sheet: New words}")) == "Guard (New words)"
    problem = cutsheet.check(game_with(tmp_path, "Guard", "keywords: all.xlsx")).problems[0]
    assert "sheet" in problem.remedy
    assert "components" not in str(problem)


@pytest.mark.parametrize(
    ("keywords", "sheet", "place", "words"),
    [
        ("k.csv", "keyword,reminder\nA,b\nGuard,Pay {con}.\n", "k.csv:3", "did you mean 'coin'"),
        ("k.csv", "keyword,reminder\nGuard,${rules.dek}\n", "k.csv:2", "did you mean 'deck'"),
        ("k.csv", "keyword,style\nGuard,blod\n", "k.csv:2", "did you mean 'bold'"),
        ("k.csv", "keyword,style\nGuard,bold\nGuard,red\n", "k.csv:3", "too"),
        ("k.csv", "keyword,remnider,style\nGuard,Hit.,bold\n", "k.csv", "did you mean 'reminder'"),
        ("k.csv", "title,reminder\nGuard,Hit.\n", "k.csv", "no column called 'keyword'"),
        ("{Guard: {reminder: a, remindr_fr: b}}", "", "game.yaml:4", "did you mean 'reminder_fr'"),
        ("{Guard: {reminder: [a]}}", "", "game.yaml:4", "a reminder is text"),
        ("{Guard: bold}", "", "game.yaml:6", "no keyword has a `reminder`"),
        ("[Guard]", "", "game.yaml:4", "takes mappings and files"),
    ],
)
def test_a_mistake_is_told_where_it_is_written(tmp_path, keywords, sheet, place, words):
    game = game_with(tmp_path, "Guard", f"keywords: {keywords}", files={"k.csv": sheet})
    assert any(place in str(problem.pos) and words in str(problem) for problem in cutsheet.check(game).problems)


def test_a_mat_can_list_the_glossary(tmp_path):
    front = "- {column: [{for: k in game.glossary, if: k.reminder, text: '${k.name}: ${k.reminder}'}], in: safe}"
    mat = f"components:\n  aid:\n    kind: board\n    size: a5\n    front:\n{indent(front, '      ')}"
    game = write_game(tmp_path, f"rules: {{deck: 9}}\n{KEYWORDS}\n{mat}")
    assert words_of(game).startswith("Guard: Hit me first. Armor: Prevent X. Draw: Take X cards, of 9.")
    assert words_of(game, "fr").startswith("Garde: À frapper.")


DECK = """
    keywords: {Guard: {reminder: %s}, Fly: {reminder: Up.}}
    components:
      cards: {kind: card, data: [{name: a, text: Guard}, {name: b, text: Fly}, {name: c, text: Run}]}
"""


def test_a_changed_reminder_lays_out_and_reprints_only_its_cards(tmp_path):
    cache, game = LayoutCache(), write_game(tmp_path, DECK % "Old.")
    before = prepare(game, cache=cache).pieces
    cutsheet.build(game, out=tmp_path / "out")
    after = prepare(write_game(tmp_path, DECK % "New."), cache=cache).pieces
    assert [old.front is new.front for old, new in zip(before, after, strict=True)] == [False, True, True]
    assert "New." in page_texts(face_pdf(after[0]))[0]
    (change,) = cutsheet.diff(game, since=next(tmp_path.rglob("manifest.json"))).changed
    assert (change.id, change.causes) == ("a", ("the reminder of Guard was edited",))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Up.", "High.", "the reminder of Fly was edited"),
        ("deck: 9", "deck: 8", "rules.deck: 9 -> 8"),
        ("Fly:", "Soar:", "the list of keywords was edited; keyword Soar was added"),
    ],
)
def test_a_list_of_the_glossary_has_a_cause(tmp_path, old, new, cause):
    front = "{column: [{for: k in game.glossary, text: '${k.name}: ${k.reminder}'}], in: safe}"
    written = "rules: {deck: 9}\nkeywords: {Dig: {reminder: 'Of ${rules.deck}.'}, Fly: {reminder: Up.}}\n"
    written += f"components: {{aid: {{kind: card, front: [{front}]}}}}"
    cutsheet.build(write_game(tmp_path, written), out=tmp_path / "out")
    game = write_game(tmp_path, written.replace(old, new))
    (change,) = cutsheet.diff(game, since=next(tmp_path.rglob("manifest.json"))).changed
    assert "; ".join(change.causes) == cause


def test_keywords_are_counted_in_all_their_forms(tmp_path):
    glossary, chance = cutsheet.load(game_with(tmp_path, "a")).theme.glossary, random.Random(1)
    counts_as = {"Guard": "Guard", "**Guards**": "Guard", "Guard Dog": "Guard Dog", "{red: Armor} 2": "Armor"}
    for _ in range(50):
        parts = chance.choices([*counts_as, "Guardian", "{reminder: (It has Guard.)}", "{coin}"], k=8)
        expected = [counts_as[part] for part in parts if part in counts_as]
        assert sorted(count_keywords(", ".join(parts), glossary, "rich").elements()) == sorted(expected)
