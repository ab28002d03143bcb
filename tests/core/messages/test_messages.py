import pytest

from cutsheet.core.messages import ENGLISH, FORMS, LANGUAGES, PLACEHOLDER, Messages, built_in, topics


def forms(wording):
    return [wording] if isinstance(wording, str) else [wording[form] for form in FORMS]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("topic", topics())
def test_every_language_has_every_message_with_the_same_values(topic, language):
    english, translated = built_in(topic), built_in(topic, language)
    assert list(translated) == list(english)
    for key, wording in english.items():
        theirs = forms(translated[key])
        assert len(theirs) == len(forms(wording)), key
        for ours, text in zip(forms(wording), theirs, strict=True):
            assert set(PLACEHOLDER.findall(text)) - {"count"} == set(PLACEHOLDER.findall(ours)) - {"count"}, key
            assert text.count("**") == ours.count("**"), key
            assert "{" not in PLACEHOLDER.sub("", text), key


@pytest.mark.parametrize(
    ("language", "count", "text"),
    [
        ("en", 0, "0 sheets"),
        ("en", 1, "1 sheet"),
        ("en", 1200, "1,200 sheets"),
        ("fr-CA", 0, "0 feuille"),
        ("DE_at", 1200, "1.200 Bögen"),
        ("ja", 2, "2 sheets"),
    ],
)
def test_counts_follow_the_language(language, count, text):
    assert Messages(language)("common.sheets", count=count) == text


def test_numbers_and_lists_follow_the_language():
    assert [Messages("de").number(value) for value in (63.5, 100, -0.25, 1234.5)] == ["63,5", "100", "-0,25", "1.234,5"]
    assert Messages("es").listed("abc") == "a, b y c"
    assert ENGLISH.listed("ab", "or") == "a or b"


def test_values_are_never_read_as_markup():
    messages = Messages("en", {"sheet.lay-on": "**{part}** on {other}"})
    assert messages.runs("sheet.lay-on", part="{other}", other="**") == [("{other}", True), (" on **", False)]


def test_a_language_of_the_game_falls_back_to_english():
    dutch = Messages("nl", {"sheet.front": "voor"})
    assert (dutch.language, dutch("sheet.front"), dutch("sheet.back")) == ("nl", "voor", "back")
    assert Messages("nl").language == "en"
