import shutil
import subprocess
import sys

import numpy as np
import pypdfium2
import pytest
from balance.decks import column, deck, edit
from support import ROOT, page_texts, pieces_of, render, require

import cutsheet
from cutsheet.balance import pages
from cutsheet.balance.charts import ON_PAPER
from cutsheet.core.scene import Text
from cutsheet.core.visitor import leaves

PER_MM = 6
FONTS = {
    "مخلوق سحري": "truetype/noto/NotoSansArabic-Regular.ttf",
    "יצור קסום": "truetype/noto/NotoSansHebrew-Regular.ttf",
    "क्षत्रिय": "truetype/noto/NotoSansDevanagari-Regular.ttf",
    "ผู้พิทักษ์": "truetype/noto/NotoSansThai-Regular.ttf",
    "魔法生物": "opentype/noto/NotoSansCJK-Regular.ttc",
}


def charts(game, **options):
    return cutsheet.stats(game, out="build", **options).pdf


def painted(page, color):
    return (np.abs(page.astype(int) - [round(255 * channel) for channel in color[:3]]) < 4).all(axis=2)


def bar_lengths(mask):
    """Of level bars, from the top."""
    rows = mask.sum(axis=1)
    starts = np.flatnonzero((rows[1:] > 0) & (rows[:-1] == 0)) + 1
    return [rows[start + 4] for start in starts if rows[start + 4] > 15]


def test_bars_are_as_long_as_their_copies(tmp_path):
    [page] = render(charts(column(tmp_path, [1] * 2 + [2] * 8 + [4] * 4)), PER_MM)
    one, two, four = bar_lengths(painted(page, ON_PAPER.bar).T)
    assert (one / two, four / two) == pytest.approx((0.25, 0.5), abs=0.02)


def test_before_stands_beside_now(tmp_path):
    game = column(tmp_path, ["Elf"] * 4 + ["Orc"] * 2, "type")
    cutsheet.build(game, out="build", paper="a4")
    edit(game, 'Card 0,Does a thing.,"Elf"', 'Card 0,Does a thing.,"Orc"')
    [page] = render(charts(game, since="build/duel/manifest.json"), PER_MM)
    before, now = (bar_lengths(painted(page, color))[-2:] for color in (ON_PAPER.before, ON_PAPER.bar))
    assert np.array([*before, *now]) / before[0] == pytest.approx([1, 0.5, 0.75, 0.75], abs=0.02)


def test_no_label_runs_into_another_or_off_the_page(tmp_path):
    long = ["Averyveryverylongunbrokennameofonekind", "Wwwwwwwww Mmmmmmmm Wwwwwwwwww Mmmmmmmm"]
    kinds = long + [f"Kind {number}" for number in range(38)]
    rows = (f"C{n},{1 + n * 7 % 300},{n % 30},{kinds[n % 40 if n > 9 else n % 2]},Go.,Core" for n in range(120))
    pdf = charts(deck(tmp_path, "\n".join(["name,count,cost,type,text,set", *rows])))
    said = " ".join(page_texts(pdf))
    assert "11 others" in said and "…" in said
    for page in pypdfium2.PdfDocument(pdf):
        boxes = np.array([each.get_bounds() for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])])
        low, high = boxes[:, :2], boxes[:, 2:]
        assert (low > 35).all() and (high < np.array(page.get_size()) - 35).all()
        overlap = (np.minimum(high[:, None], high) - np.maximum(low[:, None], low)).min(axis=2)
        assert (overlap[~np.eye(len(boxes), dtype=bool)] < 0.3).all()


def test_labels_have_the_glyphs_that_the_cards_have(tmp_path, monkeypatch):
    """The fonts are not the game's main one."""
    files = [require(file=f"/usr/share/fonts/{name}") for name in FONTS.values()]
    rows = "".join(f"{word}\n" for word in FONTS)
    fonts = f"fonts: {{own: {{regular: f0.ttf, fallback: [{', '.join(f'f{n}.ttf' for n in range(1, 5))}]}}}}\n"
    cards = "components: {cards: {kind: card, data: cards.csv, front: [{text: $type, font: own}]}}"
    game = deck(tmp_path, f"type\n{rows}", fonts + cards)
    for number, file in enumerate(files):
        shutil.copy(file, game.with_name(f"f{number}.ttf"))

    def glyphs(scene):
        texts = sorted((at.apply((t.x, t.y))[::-1], t) for t, at in leaves(scene) if isinstance(t, Text))
        return " ".join(f"{t.font.name}:{glyph}" for _, t in texts for glyph, _ in t.glyphs() if t.font.outline(glyph))

    written, write = [], pages.write_pdf
    monkeypatch.setattr(pages, "write_pdf", lambda given, title: written.extend(given) or write(given, title))
    [text] = page_texts(charts(game))
    assert "魔法生物" in text and "□" not in text
    assert all(glyphs(piece.front) in glyphs(written[0].content) for piece in pieces_of(game))


def test_icons_and_emoji_are_pictures_and_a_letter_without_a_font_is_a_box(tmp_path):
    game = deck(tmp_path, "name,cost,type,text\nA,{2}{fire},🐸,Go.\nB,{fire},ᚠ,Go.\n")
    shutil.copy(require(file="/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf"), game.with_name("emoji.ttf"))
    edit(game, "markup: rich", "fonts: {emoji: emoji.ttf}", "game.yaml")
    pdf = charts(game)
    [page], [text] = render(pdf, PER_MM), page_texts(pdf)
    red, green, blue = page.astype(int).transpose(2, 0, 1)
    assert (
        painted(page, (1, 0, 0)).sum() > 3 * (2.5 * PER_MM) ** 2
        and ((green > red + 20) & (green > blue + 60)).sum() > 50
    )
    assert "□" in text and "{" not in text


def test_the_pdf_is_in_the_games_language_and_the_same_every_time(tmp_path):
    game = deck(tmp_path)
    edit(game, "markup: rich", "language: fr", "game.yaml")
    first = charts(game, hand=2, where="cost < 2").read_bytes()
    assert "moyenne 2,1" in page_texts(first)[0] and "66,7" in page_texts(first)[0]
    command = [sys.executable, "-m", "cutsheet", "stats", game, "--hand", "2", "--where", "cost < 2", "--out", "again"]
    subprocess.run(command, check=True, capture_output=True)
    assert (tmp_path / "again/duel/stats.pdf").read_bytes() == first


def test_only_the_charts_import_reportlab():
    source = ROOT / "src/cutsheet"
    importing = [path for path in source.rglob("*.py") if "from reportlab" in path.read_text("utf-8")]
    assert importing == [source / "balance/plotting.py"]
