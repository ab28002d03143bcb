import pytest
from PIL import ImageColor

from cutsheet.core.diagnostics import GameError
from cutsheet.definition.colors import parse_color


def read(text):
    red, green, blue, alpha = parse_color(text).resolve({})
    return round(red * 255), round(green * 255), round(blue * 255), round(alpha, 2)


@pytest.mark.parametrize(
    ("text", "color"),
    [
        ("rgba(0,0,0,1)", (0, 0, 0, 1)),
        ("RGBA( 10, 20, 30, 1 )", (10, 20, 30, 1)),
        ("rgba(0,0,0,0)", (0, 0, 0, 0)),
        ("rgba(0, 0, 0, .5)", (0, 0, 0, 0.5)),
        ("rgba(255,0,0,50%)", (255, 0, 0, 0.5)),
        ("rgba(1, 2, 3)", (1, 2, 3, 1)),
        ("rgb(1, 2, 3, 1)", (1, 2, 3, 1)),
        ("rgb(255 128 0 / 25%)", (255, 128, 0, 0.25)),
        ("rgb(300, -4, 0)", (255, 0, 0, 1)),
        ("rgb(0, 0, 255) 40%", (0, 0, 255, 0.4)),
        ("#f008", (255, 0, 0, 0.53)),
        ("hsla(120, 100%, 50%, 0.3)", (0, 255, 0, 0.3)),
        ("hsl(0.5turn 100% 50%)", (0, 255, 255, 1)),
        ("hwb(240 20% 0%)", (51, 51, 255, 1)),
        ("oklch(62.796% 0.25768 29.234)", (255, 0, 0, 1)),
        ("oklab(1 0 0 / .5)", (255, 255, 255, 0.5)),
        ("lab(46.278 -47.552 48.586)", (0, 128, 0, 1)),
        ("color(display-p3 0.9175 0.2003 0.1386)", (255, 0, 0, 1)),
        ("color(srgb-linear 0.216 0 1)", (128, 0, 255, 1)),
    ],
)
def test_colours_are_read_as_css_reads_them(text, color):
    assert read(text) == color


def test_released_spellings_that_css_lacks_keep_their_meaning():
    assert [read("rgba(0,0,0,128)"), read("hsv(0,100%,100%)")] == [(0, 0, 0, 0.5), (255, 0, 0, 1)]


@pytest.mark.parametrize(
    "text", ["rgb()", "rgb(1,2)", "rgb(1 2 3 4)", "url(a)", "oklch(1e999 1e999 1e999)", ")", "a(b) c()"]
)
def test_anything_else_is_refused(text):
    with pytest.raises(GameError, match="unknown colour"):
        read(text)


def test_halves_are_rounded_as_they_were_for_the_hashes_that_users_keep():
    greys = ["hsl(0, 0%, 30%)", "rgb(30%, 30%, 30%)", "hsl(0 0% 30%)", "rgb(76.5, 76.5, 76.5)"]
    assert [read(grey)[0] for grey in greys] == [77, 77, 76, 76]


def test_comma_spellings_give_the_levels_that_pillow_gave_to_released_games():
    shares = range(0, 101, 10)
    texts = [f"hsl({hue}, {s}%, {light}%)" for hue in range(0, 1100, 30) for s in shares for light in shares]
    texts += [f"rgb({share}%, 0%, 30%)" for share in range(101)]
    assert [text for text in texts if read(text)[:3] != ImageColor.getrgb(text)] == []
