import random

import pytest

from cutsheet.text.collation import dictionary_order


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("", "armour, Éclair, Edge, level 2, Level 10, Zap"),
        ("fr", "côte, coteau, École, effet, Œil, offre"),
        ("de", "Angriff, Ärger, Arm, Maße, Mast, Zug"),
        ("sv", "Anfall, Zon, Åska, Älg, Öga"),
        ("da", "Angreb, Zone, Ære, Øje, Aalborg, År"),
        ("es-MX", "nube, nuez, ñandú, oro"),
        ("cs", "cesta, cval, čaj, hrad, chata, idol"),
        ("pl", "las, luk, łan, most, zupa, źle, żar"),
        ("tr", "Hız, Irmak, İz, Kule"),
        ("ru", "Ежи, Ёлка, Ель, Игра, Йети"),
        ("ja", "あさ, イヌ, うみ"),
        ("zh", "防御, 攻击, 守卫"),
    ],
)
def test_words_are_sorted_as_their_language_sorts_them(language, words):
    listed = words.split(", ")
    assert sorted(random.Random(1).sample(listed, len(listed)), key=dictionary_order(language)) == listed
