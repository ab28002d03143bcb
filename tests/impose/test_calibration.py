"""A simulated printer and a simulated reader, who see only rendered pages."""

import json
import re

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageOps
from support import page_texts, render, run, write_game

from cutsheet.impose.printers import load_profile

PER_MM = 10
DOTS = """
    components:
      cards:
        kind: card
        size: poker
        count: 8
        front: &dot [{shape: circle, width: 4mm, height: 4mm, at: center, fill: red}]
        back: *dot
"""


@pytest.fixture(autouse=True)
def config(tmp_path, monkeypatch):
    monkeypatch.setenv("CUTSHEET_CONFIG_DIR", str(tmp_path / "config"))
    return tmp_path / "config" / "printers"


class Printer:
    """Prints backs turned clockwise and then moved right and down, and cannot reach the paper's edges."""

    def __init__(self, right, down, turn, flip, unprintable):
        self.shift, self.turn, self.flip = (right * PER_MM, down * PER_MM), turn, flip
        self.edge = round(unprintable * PER_MM)

    def print(self, pdf, shade=lambda page: page[..., 1]):
        """The front, and the back as it shows through the front."""
        front, back = (Image.fromarray(shade(page)) for page in render(pdf, PER_MM, pages=[0, 1]))
        back = back.rotate(-self.turn, Image.Resampling.BILINEAR, translate=self.shift, fillcolor=255)
        front, back = (ImageOps.expand(ImageOps.crop(side, self.edge), self.edge, 255) for side in (front, back))
        return 255 - np.array(front), 255 - np.array(
            ImageOps.mirror(back) if self.flip == "long" else ImageOps.flip(back)
        )


def words(pdf, index):
    """Each word of a page, with its centre in pixels."""
    page = pypdfium2.PdfDocument(pdf.read_bytes())[index]
    text, zoom = page.get_textpage(), 25.4 / 72 * PER_MM
    for item in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], textpage=text):
        left, bottom, right, top = item.get_bounds()
        yield item.extract().strip(), (left + right) / 2 * zoom, (page.get_height() - (top + bottom) / 2) * zoom


def read_stair(front, back, numbers):
    """The number beside the dash that lies best on the line, for a stair that runs down the page."""
    middle, misses = front.shape[1] // 2, {}
    for number, x, y in numbers:
        at = round(x + (-54 if number % 2 else 54))  # the dash is beside its number
        dash, line = front[round(y), at - 10 : at + 11], back[round(y), middle - 70 : middle + 71]
        centre = np.average(np.arange(at - 10, at + 11), weights=dash)
        misses[number] = abs(centre - np.average(np.arange(middle - 70, middle + 71), weights=line))
    assert sorted(misses) == list(range(41))
    best, second = sorted(misses, key=misses.get)[:2]
    return (best + second) / 2 if misses[second] < 3 * misses[best] else best


def read_edge(front, numbers):
    """The lowest number at the top edge whose bar printed."""
    edge = [(n, round(x), round(y)) for n, x, y in numbers if y < 250 and x > front.shape[1] / 2 + 120]
    return min(n for n, x, y in edge if front[max(0, y - 26) : y - 14, x].max() > 128)


def read_sheet(pdf, printer):
    """What the sheet's instructions ask for, as options."""
    front, back = printer.print(pdf)
    height, width = front.shape
    numbers = [(int(word), x, y) for word, x, y in words(pdf, 0) if word.isdigit()]
    upright = [(n, x, y) for n, x, y in numbers if abs(x - width / 2) < 110 and abs(y - height / 2) > 300]
    level = [(n, y, x) for n, x, y in numbers if abs(y - height / 2) < 110 and abs(x - width / 2) < 750]
    a, c = (read_stair(front, back, [e for e in upright if (e[2] < height / 2) == top]) for top in (True, False))
    b = read_stair(front.T, back.T, level)
    unprintable = read_edge(front, numbers)

    turned_like_a_page = back[:, ::-1]
    ((x, y),) = [(round(x), round(y)) for word, x, y in words(pdf, 1) if word == "long"]
    page = 255 - render(pdf, PER_MM, pages=[1])[0][..., 1]
    ink = [
        int(side[y - 110 : y + 110, x - 200 : x + 200].sum()) for side in (turned_like_a_page, page, page[::-1, ::-1])
    ]
    flip = "long" if abs(ink[0] - ink[1]) < abs(ink[0] - ink[2]) else "short"
    return "--readings", f"{a},{b},{c}", "--unprintable", unprintable, "--flip", flip


def ok(*args):
    result = run(*args)
    assert result.exit_code == 0, result.output
    return result.output


def calibrate(folder, printer, paper, *applied):
    ok("calibrate", "--paper", paper, "--out", folder, *applied)
    return ok("calibrate", "--save", "Office", *read_sheet(folder / f"calibration-{paper}.pdf", printer), *applied)


def worst_miss(folder, printer, paper, *options):
    """How far, in millimetres, the dot on a card's back lies from the one on its front."""
    ok("build", write_game(folder / "dots", DOTS), "--paper", paper, "--out", folder, *options)
    sides = printer.print(folder / "dots" / f"dots-{paper}.pdf", lambda page: 255 - (page[..., 0] - page[..., 1]))
    front, back = (np.argwhere(side > 128) for side in sides)
    misses = []
    while len(front):
        near = np.hypot(*(front - front[0]).T) < 5 * PER_MM
        centre = front[near].mean(axis=0)
        misses.append(np.hypot(*(back[np.hypot(*(back - centre).T) < 15 * PER_MM].mean(axis=0) - centre)) / PER_MM)
        front = front[~near]
    assert len(misses) == 8
    return max(misses)


@pytest.mark.parametrize(
    ("paper", "printer", "margin"),
    [("a4", Printer(1.7, -2.3, 0.45, "long", 4.5), 6.5), ("letter", Printer(-0.9, 1.25, -0.6, "short", 2.6), 4.5)],
)
def test_round_trip(tmp_path, paper, printer, margin):
    assert worst_miss(tmp_path, printer, paper, "--flip", printer.flip) > 2
    calibrate(tmp_path, printer, paper)
    profile = load_profile("office")
    assert (profile.flip, profile.margin) == (printer.flip, margin)
    assert worst_miss(tmp_path, printer, paper, "--printer", "office") < 0.2


def test_the_edges_measure_an_inkjet_that_leaves_17_mm_bare(tmp_path):
    ok("calibrate", "--paper", "a4", "--out", tmp_path)
    pdf = tmp_path / "calibration-a4.pdf"
    front, _ = Printer(0, 0, 0, "long", 16.6).print(pdf)
    assert read_edge(front, [(int(word), x, y) for word, x, y in words(pdf, 0) if word.isdigit()]) == 17


def test_a_second_sheet_reaches_a_printer_that_is_off_the_scale(tmp_path):
    printer = Printer(5.5, 1.0, -0.3, "long", 3)
    assert "Measure what is left" in calibrate(tmp_path, printer, "a4")
    assert "Use it with" in calibrate(tmp_path, printer, "a4", "--printer", "office")
    assert worst_miss(tmp_path, printer, "a4", "--printer", "office") < 0.2


def test_the_sheet_asks_for_true_size_and_names_real_options(tmp_path):
    ok("calibrate", "--paper", "a4", "--out", tmp_path)
    pdf = tmp_path / "calibration-a4.pdf"
    front, _ = page_texts(pdf)
    named = set(re.findall(r"--[a-z]+", front))
    assert len(named) == 5
    assert named <= set(re.findall(r"--[a-z]+", ok("calibrate", "--help")))
    assert b"/PrintScaling /None" in pdf.read_bytes()


def test_the_output_folder_may_be_a_link(tmp_path):
    (tmp_path / "real").mkdir()
    try:
        (tmp_path / "link").symlink_to(tmp_path / "real")
    except OSError:
        pytest.skip("this user may not make links")
    ok("calibrate", "--paper", "a4", "--out", tmp_path / "link")
    assert (tmp_path / "real" / "calibration-a4.pdf").is_file()


READINGS = ("--readings", "20,20,20", "--unprintable", "4", "--flip", "long")


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        (("--save", "a"), 2, "--save also needs --flip, --readings and --unprintable"),
        (READINGS, 2, "need --save NAME"),
        (("--save", "a", *READINGS, "--readings", "20,17,5,20"), 2, "such as 22,17.5,24"),
        (("--save", "a", *READINGS, "--readings", "20,nan,41"), 2, "each from 0 to 40"),
        (("--save", "../a", *READINGS), 1, "cannot be a printer's name"),
        (("--printer", "a"), 1, "there is no printer called 'a'"),
        (("--paper", "a5"), 1, "does not fit on A5"),
    ],
)
def test_wrong_use(tmp_path, config, options, code, message):
    result = run("calibrate", "--out", tmp_path / "out", *options)
    assert result.exit_code == code
    assert message in result.output
    assert not config.exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2, "offset": {}}, "a newer Cutsheet"),
        ({"offset": [1]}, "damaged"),
        ({"rotation": None}, "damaged"),
        ({"flip": "top"}, "damaged"),
        ({"offset": [90, 0]}, "the offset cannot be 90mm"),
        ({"margin": "nan"}, "the margin cannot be"),
    ],
)
def test_a_profile_that_was_edited(tmp_path, config, change, message):
    ok("calibrate", "--save", "office", *READINGS)
    saved = json.loads((config / "office.json").read_text())
    assert saved == {"format": 1, "offset": [0, 0], "rotation": 0, "margin": 5.5, "flip": "long"}
    (config / "office.json").write_text(json.dumps(saved | change))
    result = run("calibrate", "--printer", "office", "--out", tmp_path)
    assert result.exit_code == 1
    assert "office.json: error" in result.output
    assert message in result.output
    assert "did you mean 'office'?" in run("calibrate", "--printer", "ofice").output
