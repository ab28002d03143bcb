"""What is read from the name of a stock."""

import pytest

from cutsheet.core.stock import is_board, is_thin, thickness_in


@pytest.mark.parametrize(
    ("stock", "thickness", "sort"),
    [
        ("1/8in plywood", 3.175, "board"),
        ('1/8" chipboard', 3.175, "board"),
        ("⅛″ birch", 3.175, "board"),
        ("3/16-inch foam board", 4.7625, "board"),
        (".125 in MDF", 3.175, "board"),
        ("1/8in (3mm) hardboard", 3.175, "board"),
        ("5MM Foam Core", 5, "board"),
        ("Graupappe 1,5 mm", 1.5, "board"),
        ("contreplaqué 0.3cm", 3, "board"),
        ("60pt chipboard", 1.524, "board"),
        ("1500 micron greyboard", 1.5, "board"),
        ("8 1/2in x 11in chipboard, 2mm", 2, "board"),
        ("2mm whatever", 2, "board"),
        ("12in x 12in chipboard", None, "board"),
        ("2mm greyboard on 1mm cork", None, "board"),
        ("12mm wooden discs", None, "board"),
        ("plywood", None, "board"),
        ("14pt cardstock", 0.3556, "thin"),
        ("110lb index", None, "thin"),
        ("wood-grain paper", None, "thin"),
        ("25mm round labels", None, "thin"),
        ("300gsm", None, "thin"),
        ("1200gsm card", None, "unknown"),
        ("blue", None, "unknown"),
    ],
)
def test_a_name_is_read_rightly_or_not_at_all(stock, thickness, sort):
    assert thickness_in(stock) == pytest.approx(thickness)
    assert (is_board(stock), is_thin(stock)) == (sort == "board", sort == "thin")
