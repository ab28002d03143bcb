"""The deck of game.yaml, drawn by protograf 0.5.2. MODE=png writes a PNG of each card too."""

import os

import protograf as p

COLOURS = ["#b03a2e", "#1f618d", "#1e8449", "#b9770e", "#6c3483", "#34495e"]

png = os.environ.get("MODE") == "png"
b = 0.125 if png else 0  # PNG export stops at the frame, so the card itself must grow by the bleed
p.Create(filename="deck.pdf", paper="A4-l", units="in", margin=0.2)
p.Font("DejaVu Sans")
p.Data(filename="cards.csv")
p.Deck(
    width=2.5 + 2 * b,
    height=3.5 + 2 * b,
    spacing=0.25 - 2 * b,
    offset=0.2,
    stroke=None,
    grid_marks=True,
    grid_marks_length=0.25,
)
full = {"x": b - 0.125, "y": b - 0.125, "width": 2.75, "height": 3.75, "stroke": None}
for colour in COLOURS:  # fill=T(...) gives every card the first row's colour
    p.Card("*", p.S(f"{{{{ colour == '{colour}' }}}}", p.rectangle(**full, fill=colour)))
p.Card(
    "*",
    p.rectangle(x=b + 0.125, y=b + 0.125, width=2.25, height=3.25, rounding=0.08, fill="white", stroke=None),
    p.text(text=p.T("{{ title }}"), x=b + 1.25, y=b + 0.4, font_name="DejaVu Sans Bold", font_size=12),
    p.image(p.T("{{ art }}"), x=b + 0.25, y=b + 0.54, width=2, height=1.3),
    p.text(
        text=p.T("{{ effect | replace('{bolt}', '|;bolt 9;|') }}"),
        html=True,
        x=b + 0.25,
        y=b + 1.94,
        width=2,
        height=1.33,
        style="font-family: DejaVu Sans; font-size: 8px;",
        align="left",
    ),
)
p.CardBack(
    "*", p.rectangle(**full, fill="#14213d"), p.image("back.svg", x=b + 0.583, y=b + 1.083, width=1.333, height=1.333)
)
p.Save(cards=png)
