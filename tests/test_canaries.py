"""A unique word is planted in every place that is not printed. No output that leaves the computer may hold one."""

import base64
import io
import re
import zipfile
import zlib
from pathlib import Path

import pypdf
import pytest
from PIL import Image, PngImagePlugin
from reportlab.pdfgen.canvas import Canvas
from support import run, write_game

from cutsheet.text.fonts import TYPEFACES

MM = 72 / 25.4
CANARY = re.compile(b"|".join(sorted(set(re.findall(rb"zq[a-z]+zq", Path(__file__).read_bytes())))), re.IGNORECASE)

GAME = """
    # zqcommentzq
    title: Manor
    markup: rich
    release: {version: "1", papers: [a4], inks: [full, low]}
    rules:
      zqrulenamezq: zqrulevaluezq
      codes: [Seven, zqlistitemzq]
      unused: zqunusedrulezq
      hand: 4
      clue: "Ask {unseen: zqquotedclearzq} {transparent: zqquotedtransparentzq} on"
    tables: {zqtablenamezq: zqplaceszq.csv}
    colors: {zqcolourzq: "#204060"}
    fonts: {zqfontnamezq: zqfontfilezq.ttf}
    styles: {zqstylezq: {size: 11pt, color: zqcolourzq, font: zqfontnamezq}, unseen: {color: none}}
    icons: {zqiconzq: zqdrawingzq.svg}
    components:
      clues:
        kind: card
        data: {file: zqtablezq.csv, where: "not zqcolumnzq"}
        front:
          - {image: zqphotozq.jpg, in: bleed}
          - {image: zqdrawingzq.svg, width: 20mm, at: center}
          - {image: zqbitmapzq.png, width: 9mm, at: bottom-left, if: suspect == rules.zqrulenamezq}
          - {image: "zqartzq.pdf#1", width: 20mm, at: bottom-right}
          - {text: "$text ${rules.codes[0]} {zqiconzq}", in: safe, style: zqstylezq}
          - {text: zqfalsebranchzq, if: rules.hand > 9}
          - {use: zqtemplatezq}
        back: card-back
      veiled:
        kind: card
        front: zqveilszq
        back: [{text: zqunderartzq, at: center}, {image: zqphotozq.jpg, in: bleed}]
      found:
        kind: card
        data: {file: zqdeckzq.pdf, where: "id in ['page1-1', 'page1-5']"}
      tickets:
        kind: card
        data: ${tables.zqtablenamezq}
        front: [{text: "${tables.zqtablenamezq[id].town}", in: safe}]
      pad:
        kind: page
        data: [{id: zqsecondidzq, name: zqpagenamezq}]
        front: [{text: "${tables.zqtablenamezq[0].town}", in: safe}]
      book: {kind: rulebook, source: zqsourcezq.md}
"""
# These are laid out, and so are part of a piece's hash, though nobody can see them.
UNSEEN = """
    - {text: zqoffcardzq, at: top-left, x: -150mm, y: 20mm, width: 60mm}
    - {text: zqclearzq, at: center, opacity: 0}
"""
VEILS = """
    - {text: zqunderpngzq, x: 6mm, y: 5mm}
    - {image: zqsolidzq.png, fit: cover, x: 3mm, y: 4mm, width: 50mm, height: 7mm}
    - {text: zqtwobarszq, x: 6mm, y: 15mm, shadow: true}
    - {shape: rect, x: 3mm, y: 12mm, width: 50mm, height: 5mm, fill: black}
    - {shape: rect, x: 3mm, y: 16.5mm, width: 50mm, height: 6mm, fill: navy}
    - {text: zqstruckoutzq, x: 6mm, y: 26mm}
    - {shape: line, x: 3mm, y: 28mm, width: 50mm, height: 1mm, points: [0mm 0mm, 50mm 0mm], stroke: red, stroke-width: 7mm}
    - {text: zqmaskedzq, x: 6mm, y: 35mm, height: 20mm, mask: {linear: [black 0%, black 0%, black], stops: [0%, 80%, 100%]}}
    - {text: zqwhiteonwhitezq, x: 6mm, y: 45mm, color: white}
    - {shape: rect, x: 3mm, y: 54mm, width: 50mm, height: 9mm, fill: black, stroke: red}
    - {text: zqblackonblackzq, x: 6mm, y: 56mm}
    - {text: Veiled, x: 6mm, y: 70mm}
"""  # noqa: E501
TABLE = """
    id,name,text,text_fr,suspect,note,zqcolumnzq,count
    zqfirstidzq,zqnamezq,A knife,zqfrenchzq,zqrulevaluezq,zqnotezq,,2
    zqsecondidzq,zqothernamezq,A rope,zqfrenchzq,zqsuspectzq,,,1
    zqthirdidzq,zqthirdnamezq,zqnocopieszq,,,,,0
    zqfourthidzq,zqfourthnamezq,zqfilteredzq,,,,yes,1
"""
DRAWING = """
    <svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor" viewBox="0 0 40 40" e:docname="zqdocnamezq">
      <!-- zqsvgcommentzq --><title>zqsvgtitlezq</title><metadata>zqmetadatazq</metadata>
      <defs><text id="spare">zqunuseddefzq</text></defs>
      <g id="zqlayeridzq" class="zqclasszq"><circle cx="20" cy="20" r="18" fill="teal"/></g>
      <g style="display:none"><text x="2" y="20">zqhiddenlayerzq</text></g>
      <text x="200" y="20" font-size="6">zqoffcanvaszq</text>
    </svg>
"""
RULES = """
    # Rules

    <!-- zqmarkdowncommentzq -->
    [[components]]

    Draw ${rules.hand} {zqiconzq}, and say ${rules.codes[0]}. ${'Hush.' if rules.zqrulenamezq else 'zqotherwisezq'}

    [[contents]]

    ## Clues {unseen: zqheadingzq}

    {transparent: zqtypedclearzq `zqclearcodezq` [zqlinkwordszq](https://example.org/zqaddresszq)} ${rules.clue}

    > {red 0%: zqnoopacityzq} ${rules.clue}

    [unused]: zqdefinitionzq
"""
ID_LIKE = rb"zq(first|second)idzq"  # files for a printer, and the designer's own guide, go by ids


def bitmap(kind):
    image, packed = Image.new("RGB", (900, 1200), "wheat"), io.BytesIO()
    if kind == "PNG":
        (info := PngImagePlugin.PngInfo()).add_text("Comment", "zqpngtextzq", zip=True)
        image.resize((200, 200)).save(packed, kind, pnginfo=info)
    else:
        (exif := Image.Exif())[0x013B] = "zqexifzq"
        image.resize((825, 1125)).save(packed, kind, exif=exif, comment="zqjpegcommentzq", xmp=b"<x>zqxmpzq</x>")
    return packed.getvalue()


def deck():
    """Nine outlined cards, of which two are used. The words of a row are one line of text."""
    canvas = Canvas(packed := io.BytesIO(), (210 * MM, 297 * MM), invariant=1)
    canvas.setAuthor("zqpdfauthorzq")
    canvas.drawString(15 * MM, 5 * MM, "zqpagefooterzq")
    for row in range(3):
        line = canvas.beginText()
        for column in range(3):
            x, y = (10.5 + 63 * column) * MM, (192.5 - 88 * row) * MM
            canvas.rect(x, y, 63 * MM, 88 * MM)
            line.setTextOrigin(x + 8 * MM, y + 40 * MM)
            line.textOut("Shown" if 3 * row + column in (0, 4) else "zqwithheldzq")
        canvas.drawText(line)
    canvas.textAnnotation("zqannotationzq", (20, 20, 40, 40))
    canvas.save()
    return packed.getvalue()


def art():
    canvas = Canvas(
        packed := io.BytesIO(), (300, 300), invariant=1, trimBox=(100, 100, 200, 200), bleedBox=(95, 95, 205, 205)
    )
    canvas.drawString(110, 150, "Art")
    canvas.drawString(10, 20, "zqmarginnotezq")
    canvas.save()
    return packed.getvalue()


def plant(folder, twist=lambda text: text):
    texts = {"zqtablezq.csv": TABLE, "zqdrawingzq.svg": DRAWING, "zqsourcezq.md": RULES, "zqtemplatezq.yaml": UNSEEN}
    texts["zqveilszq.yaml"] = VEILS
    texts["zqplaceszq.csv"] = "id,town,zqplacecolumnzq\nzqfirstidzq,Rye,zqplacecellzq\n"
    files = {name: text if name.endswith((".svg", ".yaml")) else twist(text) for name, text in texts.items()}
    files |= {"zqphotozq.jpg": bitmap("JPEG"), "zqbitmapzq.png": bitmap("PNG"), "zqdeckzq.pdf": deck()}
    Image.new("RGB", (350, 50), "teal").save(solid := io.BytesIO(), "PNG")
    files["zqsolidzq.png"] = solid.getvalue()
    files |= {"zqartzq.pdf": art(), "zqfontfilezq.ttf": (TYPEFACES / "SourceSans3-Regular.ttf").read_bytes()}
    return write_game(folder / "manor", twist(GAME), {twist(name): content for name, content in files.items()})


def unpacked(data):
    """The data, and all that is packed or encoded within it."""
    yield data
    yield data.replace(b"\0", b"")  # UTF-16
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name in archive.namelist():
                yield from unpacked(archive.read(name))
    elif data.startswith(b"%PDF"):
        reader = pypdf.PdfReader(io.BytesIO(data))
        for page in reader.pages:  # pypdf knows nothing of clips
            yield re.sub(r"\s", "", page.extract_text()).encode()
        for number in range(1, reader.trailer["/Size"]):
            found = reader.get_object(number)
            yield repr(found).encode()
            if isinstance(found, pypdf.generic.StreamObject):
                yield found._data if "/DCTDecode" in str(found.get("/Filter")) else found.get_data()
    elif data.startswith(b"\x89PNG"):
        yield repr(Image.open(io.BytesIO(data)).text).encode()
    else:
        for encoded in re.findall(rb"base64,([\w+/=\s]+)", data):
            yield from unpacked(base64.b64decode(encoded))


def canaries(paths, root, allowed=b"$^"):
    found = set()
    for path in paths:
        for part in (path.relative_to(root).as_posix().encode(), *unpacked(path.read_bytes())):
            words = CANARY.findall(re.sub(allowed, b"", part))
            found |= {(path.name, word.decode().lower()) for word in words}
    return found


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.fixture(scope="module")
def manor(tmp_path_factory):
    return plant(tmp_path_factory.mktemp("zqfolderzq"))


def succeeds(*words):
    result = run(*words)
    assert result.exit_code == 0, result.output


def test_the_search_finds_what_was_planted(manor):
    found = {word for _, word in canaries(files_in(manor.parent), manor.parent)}
    assert {
        f"zq{place}zq" for place in ("withheld", "pdfauthor", "pngtext", "exif", "annotation", "marginnote")
    } < found
    encoded = b'<image href="data:image/png;base64,%s"/>' % base64.b64encode(bitmap("PNG"))
    assert any(map(CANARY.search, unpacked(encoded))) and not CANARY.search(zlib.compress(encoded))


@pytest.mark.parametrize("options", [[], ["--ink", "low", "--layout", "fold", "--cut-files"]])
def test_sheets_and_rulebooks(manor, tmp_path, options):
    succeeds("build", manor, "--out", tmp_path, *options)
    printed = [path for path in files_in(tmp_path) if path.suffix != ".json"]
    guide = [path for path in printed if path.name == "guide.pdf"]
    assert len(printed) >= 3
    assert canaries(set(printed) - set(guide), tmp_path) | canaries(guide, tmp_path, ID_LIKE) == set()


def two_releases(game, out):
    succeeds("release", game, "--out", out)
    table = next(file for file in game.parent.glob("*.csv") if "A knife" in file.read_text())
    before = table.read_text()
    table.write_text(re.sub(r".*A rope.*\n", "", before).replace("A knife", "A dagger"))
    try:
        succeeds("release", game, "--out", out, "--version", "2", "--since", "1", "--set", "rules.hand=5")
    finally:
        table.write_text(before)
    return {path.name: path.read_bytes() for path in (out / "manor/release").glob("*.zip")}


@pytest.fixture(scope="module")
def released(manor, tmp_path_factory):
    out = tmp_path_factory.mktemp("released")
    return out, two_releases(manor, out)


def test_a_release_and_its_update_pack(released):
    out, zips = released
    assert len(zips) == 3
    assert canaries(files_in(out / "manor/release"), out) == set()
    listed = (out / "manor/release/update-from-1/changes.txt").read_text(encoding="utf-8")
    assert "“A knife Seven” → “A dagger Seven”" in listed and "A rope" in listed and "Draw 5" in listed


def test_a_release_has_no_digest_of_them_either(released, tmp_path):
    """With another word in each place, the zips are the same to the byte."""

    def twist(text):
        return re.sub(r"zq(?!drawing|template|veils|underart|solid)([a-z]+)zq", r"zq\1xzq", text)

    assert two_releases(plant(tmp_path, twist), tmp_path / "out") == released[1]


@pytest.mark.parametrize("target", ["gamecrafter", "mpc", "drivethrucards", "png", "svg", "pdf", "tts", "vtt"])
def test_exports(manor, tmp_path, target):
    succeeds("export", manor, "--to", target, "--out", tmp_path)
    assert len(files_in(tmp_path / "manor" / target)) > 2
    assert (
        canaries(files_in(tmp_path / "manor" / target), tmp_path, b"$^" if target in ("tts", "vtt") else ID_LIKE)
        == set()
    )
