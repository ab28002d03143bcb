import random
from pathlib import Path

import pytest

from cutsheet.core.diagnostics import GameError
from cutsheet.core.encoding import decode_text, encode_like

FILE = Path("cards.csv")
CELLS = ["Épée", "Gain 1€", "°", "it’s", "½", "♠♥", "★★★", "🔥🔥", "Żółw", "Меч", "剣", "سيف", "ดาบ", "***", "{W}{U}"]
SENTENCES = {
    "fr": [
        "Épée longue;Piochez deux cartes, puis défaussez-en une.",
        "Forêt hantée;Chaque héros perd une vie.",
    ],
    "de": ["Großer Bär;Ziehe zwei Karten und würfle.", "Überfall;Dein Gegner verliert ein Leben für jede Straße."],
    "en": ["Archer;It’s your turn again.", "Café;Gain one coin for each card in your hand.", "Bow;Deal 1 damage."],
    "es": ["¿Señor?;¡Paga 5!"],
    "pl": ["Miłość;Dobierz dwie karty, a następnie odrzuć jedną.", "Łucznik;Zadaj 2 obrażenia dowolnemu wrogowi."],
    "ru": ["Меч;Возьмите две карты.", "Щит;Получите одну монету."],
}


def sheet(language, rows):
    return "name;text\r\n" + "\r\n".join(SENTENCES[language] * rows)


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_read_and_written_back_exactly_however_odd_its_text(codec):
    chance = random.Random(1)
    for _ in range(150):
        text = "name,cost\n" + "".join(f"{chance.choice(CELLS)},{row}\n" for row in range(chance.choice([1, 2, 3, 30])))
        for mark in ["\ufeff"] if "32" in codec else ["\ufeff", ""]:
            saved = (mark + text).encode(codec)
            assert decode_text(saved, FILE) == text
            gained = "\ufeff".encode() if codec == "utf-8" and saved.isascii() else b""
            assert encode_like(text + "Ω", saved, FILE) == gained + saved + "Ω".encode(codec)


@pytest.mark.parametrize("rows", [2, 30, 900])
@pytest.mark.parametrize("language", ["fr", "de", "en"])
def test_western_windows_text_is_read_and_written_back(language, rows):
    saved = sheet(language, rows).encode("cp1252")
    assert decode_text(saved, FILE) == sheet(language, rows)
    assert encode_like(sheet(language, rows) + "è", saved, FILE) == saved + b"\xe8"


@pytest.mark.parametrize("rows", [2, 30, 900])
@pytest.mark.parametrize(
    ("language", "codec"),
    [("pl", "cp1250"), ("ru", "cp1251"), *((name, "mac_roman") for name in ("fr", "de", "en", "es"))],
)
def test_other_code_pages_are_refused(language, codec, rows):
    with pytest.raises(GameError, match="encoding"):
        decode_text(sheet(language, rows).encode(codec), FILE)


@pytest.mark.parametrize("data", [bytes(range(256)) * 4, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0", b"a,b\n\0\0\0\0"])
def test_what_is_no_text_is_refused(data):
    with pytest.raises(GameError, match="encoding"):
        decode_text(data, FILE)


@pytest.mark.parametrize("start", ["name\nCafé\n".encode(), "name\n".encode("utf-8-sig"), sheet("en", 900).encode()])
def test_utf_8_that_goes_on_in_another_encoding_is_refused(start):
    with pytest.raises(GameError, match="encoding"):
        decode_text(start + "Zoë\n".encode("cp1252"), FILE)


@pytest.mark.parametrize(
    "cell",
    ["Pay 5€", "€", "£5 • ½ ° ± § ™", "Città;Può pescare più carte", "AÇÃO: você não", "Hyökkää", "„Gruß“ für"],
)
def test_short_western_text_is_read(cell):
    assert decode_text(f"name\n{cell}\n".encode("cp1252"), FILE) == f"name\n{cell}\n"


@pytest.mark.parametrize("typed", ["Ω", "CAFÉ’S"])  # the bytes of the second are good UTF-8 for other letters
def test_nothing_is_saved_that_would_be_read_back_otherwise(typed):
    with pytest.raises(GameError, match="Windows-1252"):
        encode_like(f"name\n{typed}\n", "name\nZoë\n".encode("cp1252"), FILE)


def test_plain_letters_may_be_joined_by_any_others():
    assert decode_text(b"", FILE) == ""
    assert encode_like("name\nΩ", b"name\n", FILE) == "name\nΩ".encode("utf-8-sig")  # or Excel would garble it
    assert encode_like("name\nO", b"name\n", FILE) == b"name\nO"
    assert encode_like("name: Ω", b"name: O", FILE.with_suffix(".yaml")) == "name: Ω".encode()


def test_a_stray_zero_byte_does_not_turn_a_table_into_one_line_of_chinese():
    with pytest.raises(GameError, match="not text in one known encoding"):
        decode_text(b"id,name,x,y\nrye,Rye\0,45.5,400\n", FILE)
