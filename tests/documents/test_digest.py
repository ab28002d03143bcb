"""Print records hold a rulebook's digest. Each value here is the one that release 0.2.0 gives."""

import pytest

from cutsheet.changes.hashing import scene_hash
from cutsheet.commands.prepare import prepare
from cutsheet.core.scene import BLACK, Stroke
from cutsheet.documents.digest import _span_keys
from cutsheet.documents.rulebook import read_rulebook
from cutsheet.text.fonts import TYPEFACES
from cutsheet.text.styled import Span, Style

SPANS = """Plain **bold** *italic* ***both*** *a _b_ c* ~~struck **bold**~~ {fire} `code` *`slanted code`*\\
[a link](https://example.org) [**back**](#one) <https://example.org/a> "quoted" it's<br>\\{fire} ![](square.svg)
![](square.svg){width=5mm} {} {1, 2} { a } }

# **One** {fire}
"""
VALUES = """${components.spells.rows[0].effect} *${'*up* **bold**'}* ~~${rules.hand}~~ [${'**a**'}](https://example.org)
${'~~old~~<br>- one<br>2. two'} ${'"straight"'} {${'fire'}}
"""
HEADINGS = """# Title *in italics*

*A subtitle*

[[contents]]

## One [link](#one-1)
### Two **bold**
#### Three
## One link

---

[[pagebreak]]

[[columnbreak]]

## One
## One
"""
LISTS = """- tight
  - nested

3. loose

4. list

> A callout {fire} with *italics*.
>
> ## A heading in it

    indented code

```text
fenced code
```
"""
TABLES = """| a {fire} | **b** | c |
|:--|:-:|--:|
| ![](square.svg) | {fire} | x |

```table
for: card in components.spells.rows
columns: {"Id {fire}": "**${card.id}**", "": "![](piece:spells/${card.id})"}
```
"""
PICTURES = """![One *caption* {fire}](piece:spells/ember){width=40%} ![](piece:fate){side=3 rotate=30}

![Left](square.svg){float=left height=9mm} Beside it.

- And its list.

```diagram
size: 60mm x 20mm
caption: A **diagram**
wide: true
nodes: [{text: Hello}, {piece: spells/tide, width: 9mm, at: right}]
```

[[components]]

```components
spells: "*spell* cards"
```
"""
STYLES = "styles: {body: own, heading: loud, title: own, subheading: own, caption: own, callout: box}"
OWN = """own: {font: bold.ttf, size: 9pt, bold: true, italic: true, case: lower, tracking: 0.1, line-height: 2,
    align: justify}
  box: {fill: black, color: white, stroke: red, features: [smcp], underline: true}
  faint:"""
PINNED = {
    "spans": (SPANS, "", "", "efb977082e95cbe429e0"),
    "spans under rich markup": (SPANS, "", "markup: rich", "efb977082e95cbe429e0"),
    "spans in German": (SPANS, "", "language: de", "34ec0617eb50a1c5a84f"),
    "values": (VALUES, "", "", "d3711615d01b18e1a9b8"),
    "values under rich markup": (VALUES, "", "markup: rich", "fcec94fa6e6179c03936"),
    "values without markup": (VALUES, "", "markup: none", "9a274f3c8e307b89383b"),
    "rich markup as typed": ("{loud: a} {fire 3}", "", "", "8bb6dd09ef6077bb1d0c"),
    "headings": (HEADINGS, "columns: 2, size: a5, margin: 12mm", "", "9b6518c99624ed64cfec"),
    "cover": (HEADINGS, "cover: [{text: Duel}]", "", "bf745c5c43513ece7a40"),
    "lists": (LISTS, "", "", "e2a6c05cb1484dd7cba3"),
    "tables": (TABLES, "", "", "228c42913b1b1c95f77c"),
    "pictures": (PICTURES, "", "", "a0bb85c7d25d21c6d5b7"),
    "styles": (HEADINGS + LISTS + TABLES + SPANS + PICTURES, STYLES, "markup: rich", "062eecbce3d51928814b"),
}


def written(game_with, markdown, keys, more):
    game = game_with(markdown, keys, {"bold.ttf": (TYPEFACES / "SourceSans3-Bold.ttf").read_bytes()}, more)
    game.write_text(game.read_text("utf-8").replace("faint:", OWN), "utf-8")
    return game


@pytest.mark.parametrize("name", PINNED)
def test_the_digest_is_that_of_release_0_2_0(game_with, name):
    *book, digest = PINNED[name]
    prepared = prepare(written(game_with, *book))
    manuscript = read_rulebook(prepared.layout, prepared.game.components["rulebook"])
    warnings = 2 if name == "rich markup as typed" else 0
    assert [problem.severity for problem in prepared.report.problems] == ["warning"] * warnings
    assert manuscript.digest(scene_hash) == digest


def test_every_part_of_a_style_is_in_the_digest():
    """A part that is left out would change a book's look, and `diff` would not list it."""
    settled = {"italic", "script", "language"}  # as `emphasis`, as `scale` and `rise`, and for the whole book
    values = {"halo": Stroke(BLACK, 2.0), "features": (("smcp", 1),)}
    parts = set(Style._fields) - settled
    assert {part for part in parts if len(_span_keys(Span("a", Style(**{part: values.get(part, 2)})))) > 1} == parts
