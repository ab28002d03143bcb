"""Pictures from someone who means harm."""

import gzip
import io
import re
import struct
import sys
import zlib

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from cutsheet.core.diagnostics import GameError
from cutsheet.pictures.svg.validate import MAX_LAYERS


def tower(level, base='<rect id="n0" width="1" height="1"/>', levels=9):
    """Each level refers to the one below it ten times."""
    return base + "".join(level(f"n{n + 1}", f"#n{n}") for n in range(levels))


def doctype(entities, body):
    return f'<!DOCTYPE svg [{entities}]><svg viewBox="0 0 9 9">{body}</svg>'.encode()


BOMBS = {
    "use": (lambda: tower(lambda me, it: f'<g id="{me}">' + f'<use href="{it}"/>' * 10 + "</g>"), "250,000 shapes"),
    "pattern": (
        lambda: (
            tower(lambda me, it: f'<pattern id="{me}" fill="url({it})">{"<rect/>" * 10}</pattern>')
            + '<rect fill="url(#n9)"/>'
        ),
        "250,000 shapes",
    ),
    "marker": (
        lambda: (
            tower(
                lambda me, it: f'<marker id="{me}"><path d="M0 0{" 1 1" * 99}" marker-mid="url({it})"/></marker>',
                levels=4,
            )
            + '<path d="M0 0 1 1 2 2" marker-mid="url(#n4)"/>'
        ),
        "250,000 shapes",
    ),
    "long path": (lambda: f'<path id="p" d="M0 0{" 1 1" * 50_000}"/>' + '<use href="#p"/>' * 200, "250,000 shapes"),
    "long value": (lambda: f'<g transform="{"scale(1)" * 9000}"/>', "20,000 characters"),
    "text": (lambda: f"<text>{'word ' * 50_000}</text>", "250,000 shapes"),
    "cycle": (lambda: '<g id="a"><use href="#a"/></g>', "refers to itself"),
    "file cycle": (lambda: '<image href="art.svg"/>', "refers to itself"),
    "chain": (lambda: tower(lambda me, it: f'<use id="{me}" href="{it}"/>', levels=2000), "100 deep"),
    "nesting": (lambda: "<g>" * 50_000 + "</g>" * 50_000, "100 deep"),
    "layers": (lambda: '<g opacity=".9">' * 50 + "</g>" * 50, "more than 16 deep"),
    "elements": (lambda: "<g/>" * 1_000_000, "50,000 elements"),
    "attributes": (lambda: "<g " + 'a="" ' * 500_000 + "/>", "400,000 attributes"),
    "selector": (lambda: f"<style>a {'g ' * 12}{{fill:red}}</style>{'<g>' * 90}{'</g>' * 90}", "too long"),
    "brackets": (lambda: f"<style>{':not(' * 5000}{')' * 5000}{{fill:red}}</style>", "too deeply"),
    "zip": (lambda: gzip.compress(b"<svg>" + b" " * 41_000_000, 1), "40 MB"),
    "laughs": (lambda: doctype('<!ENTITY a "ha"><!ENTITY b "&a;&a;">', "<text>&b;</text>"), "other entities"),
    "long entity": (lambda: doctype(f'<!ENTITY a "{"x" * 100_000}">', f"<text>{'&a;' * 10_000}</text>"), "40 MB"),
    "file entity": (lambda: doctype('<!ENTITY a SYSTEM "game.yaml">', "<text>&a;</text>"), "refers to a file"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_bombs_are_refused(easel, name):
    make, words = BOMBS[name]
    assert words in easel.problem(make()).message


@pytest.mark.skipif(sys.platform == "win32", reason="waits for the slower limit of the clock")
def test_an_endless_filter_is_stopped(easel):
    noise = '<filter id="f"><feTurbulence baseFrequency=".1" numOctaves="2000000000"/></filter>'
    assert "too much time" in easel.problem(f'{noise}<rect width="99" height="99" filter="url(#f)"/>').message


@pytest.mark.parametrize("effect", ['opacity=".999"', 'mask="url(#m)"'])
def test_the_deepest_layers_allowed_are_drawn(easel, effect):
    mask = '<mask id="m"><rect width="100" height="100" fill="#fff"/></mask>'
    layer = f'<g {effect}><rect width="1" height="1"/>'
    assert easel.print(mask + layer * MAX_LAYERS + '<circle r="90"/>' + "</g>" * MAX_LAYERS)[50, 50].max() < 40


@pytest.mark.parametrize(
    "body",
    [
        '<image href="../secret.png"/>',
        '<image href="%2e%2e/secret.png"/>',
        '<image href="{outside}/secret.png"/>',
        '<image href="file://{outside}/secret.png"/>',
        '<image href="../absent.png"/>',
        '<use href="../secret.svg#a"/>',
        '<rect fill="url(../secret.svg#a)"/>',
        '<filter id="f"><feImage href="../secret.png"/></filter><rect filter="url(#f)"/>',
        "<image href=\"data:image/svg+xml,%3Csvg viewBox='0 0 1 1'>%3Cimage href='../secret.png'/>%3C/svg>\"/>",
        '<image href="shortcut.png"/>',
    ],
)
def test_links_stay_in_the_workspace(easel, body):
    outside = easel.folder.parent
    Image.new("RGB", (1, 1)).save(outside / "secret.png")
    (outside / "secret.svg").write_text(easel.svg('<rect id="a"/>'))
    if "shortcut" in body:
        if sys.platform == "win32":
            pytest.skip("symbolic links need a privilege")
        (easel.folder / "shortcut.png").symlink_to(outside / "secret.png")
    assert "outside the workspace" in easel.problem(body.format(outside=outside.as_posix())).message


def test_addresses_are_refused(easel):
    assert "never uses the network" in easel.problem('<image href="https://art.invalid/a.png"/>').message
    assert "never loaded" in easel.problem("<style>@import url(more.css);</style>").message


def test_exported_svg_holds_nothing_active(easel):
    svg = easel.load(
        '<script>alert(1)</script><a href="javascript:alert(1)" target="_top"><rect width="9" height="9" '
        'onclick="alert(1)" style="cursor:url(alert.png)" result="&quot;>&lt;b>"><set attributeName="href" to="alert"/>'
        '</rect></a><h:iframe xmlns:h="http://www.w3.org/1999/xhtml" src="alert"/>'
    ).svg()
    assert re.findall(rb"<(\w+)", svg) == [b"svg", b"g", b"rect"]
    assert b"alert" not in svg


@pytest.mark.parametrize("size", [(15_000, 11_000), (100_000, 100_000), (40_000, 1)])
def test_too_many_pixels(easel, size):
    file = io.BytesIO()
    Image.new("L", (1, 1)).save(file, "PNG")
    header = b"IHDR" + struct.pack(">IIBBBBB", *size, 8, 0, 0, 0, 0)
    path = easel.save("vast.png", file.getvalue()[:12] + header + zlib.crc32(header).to_bytes(4) + file.getvalue()[33:])
    assert "more than 150 megapixels" in easel.problem(path).message
    assert "more than 150 megapixels" in easel.problem('<image href="vast.png"/>').message


TAGS = (
    "g svg use image text tspan textPath path circle rect switch a symbol mask clipPath pattern marker radialGradient"
)
NAMES = """id href d x y dx r width height viewBox transform fill stroke clip-path mask marker-mid style font-size
    font-weight font-family textLength startOffset rotate opacity display letter-spacing baseline-shift direction"""
VALUES = [
    *["a", "b", "#a", "#b", "url(#a)", "url(#b)", "", "0", "-1", "50%", "1e99", "1e-99", "2em", "none", "inherit"],
    *["0 0 9 9", "0 0 0 0", "scale(0)", "rgb(1e99,0,0)", "M0 0A1 0 0 0 0 0 0zt1 1", "M0 0H99", "M", "rtl", "²"],
    *["font:bold 0px a", "fill:var(--a);--a:var(--a)", "x:\\", "data:,", "data:image/svg+xml;base64,="],
]
ELEMENTS = st.recursive(
    st.sampled_from(["", "fi x", " ", "\u200d", "a\u0301"]),
    lambda inner: st.builds(
        lambda tag, given, body: f"<{tag} {' '.join(f'{k}={v!r}' for k, v in given.items())}>{''.join(body)}</{tag}>",
        st.sampled_from([*TAGS.split(), "text", "text"]),
        st.dictionaries(st.sampled_from([*NAMES.split(), "id", "href"]), st.sampled_from(VALUES), max_size=3),
        st.lists(inner, max_size=3),
    ),
    max_leaves=8,
)


@settings(max_examples=150)
@given(ELEMENTS)
@example("<use><text>a</text></use>")
@example('<g id="a"><defs><use id="b" href="#a"/></defs></g><use href="#b"/><text>a</text>')
def test_any_svg_is_drawn_or_located(easel, body):
    try:
        picture = easel.load(body)
    except GameError as failure:
        assert all(problem.pos and problem.remedy for problem in failure.problems)
    else:
        assert easel.pdf(picture).startswith(b"%PDF")


@settings(max_examples=100)
@given(st.sampled_from(["png", "jpg", "webp", "tif", "gif", "bmp"]), st.integers(0, 400), st.binary(max_size=4))
def test_any_damage_to_a_bitmap_is_drawn_or_located(easel, suffix, at, noise):
    path = easel.save(f"a.{suffix}", Image.linear_gradient("L").resize((9, 9)).convert("RGB"))
    data = path.read_bytes()
    at %= len(data)
    path.write_bytes(data[:at] + noise + data[at + len(noise) :] if noise else data[:at])
    try:
        picture = easel.load(path)
    except GameError as failure:
        assert failure.problems[0].pos == easel.pos
    else:
        assert easel.pdf(picture).startswith(b"%PDF")
