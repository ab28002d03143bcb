"""A translated game in Print, Export and Stats."""

import pytest
from editor.printing.test_exports import unzipped
from editor.printing.test_prints import make, record, sheets, states
from support import page_texts

GAME = """
title: T
title_fr: T
keywords: {Rush: {style: bold, name: Haste, forms: Rush, name_fr: Urgent}}
components:
  cards:
    kind: card
    title_fr: Cartes
    data: cards.csv
    front: [{text: $name, at: top}, {text: $text, at: bottom}]
"""
ROWS = "id,name,name_fr,text\na,Wood,Bois,Rush\nb,Stone,Pierre,\n"
FRENCH = {"language": "fr"}


@pytest.fixture
def game(tmp_path):
    (tmp_path / "words").mkdir()
    (path := tmp_path / "words/game.yaml").write_text(GAME)
    path.with_name("cards.csv").write_text(ROWS)
    return path


def since(client):
    """The verdict on each print by its language, first the one that the badges go by, and the pieces that have one."""
    view = client.call("whole")["view"]
    badged = [piece["id"] for each in view["components"] for piece in each["pieces"] if piece["change"]]
    return [(each["language"], each["verdict"]) for each in (view["changes"], *view["otherPrints"])], badged


def test_each_print_is_kept_and_compared_in_its_own_language(editing, game):
    same, one = "Nothing has changed since the last print.", "Print 1 piece; throw away 1 old piece."
    with editing(game, printing={}) as client:
        english, french = make(client, options={"paper": "letter"}), make(client, options=FRENCH)
        record(client, french)
        assert (since(client), states(client)) == (([("fr", same)], []), ["open", "recorded"])
        record(client, english)
        assert states(client) == ["recorded", "recorded"]
    game.with_name("cards.csv").write_text(ROWS.replace("Pierre", "Roche"))
    with editing(game, printing={}) as client:
        assert since(client) == ([("en", same), ("fr", one)], [])
        (shown,) = sheets(client, changed=True, reprint=FRENCH)["printouts"]
        assert (shown["holds"], shown["before"]["paper"]) == ("1 piece on 1 sheet", "A4")
        record(client, make(client, changed=True, reprint=FRENCH))
        assert since(client) == ([("en", same), ("fr", same)], [])
        assert states(client) == ["recorded", "superseded*", "recorded"]
    game.with_name("cards.csv").write_text(ROWS.replace("Pierre", "Roche").replace("Bois", "Chêne"), encoding="utf-8")
    with editing(game, printing={}) as client:
        assert since(client) == ([("en", same), ("fr", one)], [])
    game.with_name("cards.csv").write_text(ROWS.replace("Bois", "Bois " * 3000))
    with editing(game, printing={}) as client:
        assert "not known" in dict(since(client)[0])["fr"] and sheets(client)["printouts"]


@pytest.mark.parametrize("order", [("en", "fr"), ("fr", "en")])
def test_each_view_compares_with_the_print_in_the_language_that_it_shows(editing, game, order):
    def reprint(language):
        (shown,) = sheets(client, changed=True, reprint={"language": language})["printouts"]
        return shown["language"], shown["changes"]["language"], [each["name"] for each in shown["changes"]["pieces"]]

    with editing(game, printing={}) as client:
        record(client, make(client, options={"language": order[0]}))
        assert reprint(order[1]) == (order[1], order[0], ["cards/a", "cards/b"])
        assert client.call("stats")["comparisons"][0]["language"] == order[0]
    for language in order:  # the English print has a card more
        game.with_name("cards.csv").write_text(ROWS + "c,Clay,Argile,\n" * (language == "en"))
        with editing(game, printing={}) as client:
            record(client, make(client, options={"language": language}))
    game.with_name("cards.csv").write_text(ROWS.replace("Wood", "Oak").replace("Pierre", "Roche") + "c,Clay,Argile,\n")
    with editing(game, printing={}) as client:
        assert reprint("en") == ("en", "en", ["cards/a"])
        assert sorted(reprint("fr")[2]) == ["cards/b", "cards/c"]
        assert since(client)[1] == ["a"]
        stats = client.call("stats", since="print")
        assert stats["comparisons"][0]["language"] == "en" and "was" not in stats["facts"][0]


def test_an_export_is_in_the_language_that_is_chosen(editing, game):
    def result(language):
        view = client.call("exports", language=language)["view"]
        assert view["languages"] == ["en", "fr"]
        shown = next(each for each in view["targets"] if each["name"] == "pdf")
        files = unzipped(client, made := shown["result"]["download"])
        words = " ".join(" ".join(page_texts(files[name])) for name in files if name.endswith(".pdf"))
        return made["whole"], "Bois" in words, "Wood" in words, shown["outOfDate"]

    with editing(game) as client:
        client.call("export", target="pdf")
        client.call("export", target="pdf", language="fr")
        assert result("fr") == ("words-pdf-fr.zip", True, False, False)
    game.with_name("cards.csv").write_text(ROWS.replace("Pierre", "Roche"))
    with editing(game) as client:
        assert result("fr")[-1]
        assert result("") == result("en") == ("words-pdf.zip", False, True, False)


def test_odds_call_a_renamed_keyword_by_its_name(editing, game):
    with editing(game) as client:
        (field,) = (each for each in client.call("stats")["fields"] if each["formula"] == "piece.keywords")
        assert field["values"] == [{"label": "Haste", "formula": "'Haste'"}]
        assert "'Haste' in piece.keywords: 1 of 2" in str(client.call("stats", where="'Haste' in piece.keywords"))
