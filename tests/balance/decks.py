"""Small games to count."""

import json

from support import run, write_game

ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0Z" fill="#ff0000"/></svg>'
GAME = """\
markup: rich
icons: {fire: fire.svg, any: fire.svg, "♥": fire.svg}
keywords: {Guard: bold, First strike: bold, Flying: bold}
components:
  cards:
    kind: card
    data: cards.csv
    front:
      - in: safe
        column: [{text: $name}, {text: $cost}, {text: $type}, {text: $text}]
"""
CARDS = """\
name,count,cost,type,text,weight
Squire,4,1,Unit,Guard.,10
Knight,3,2,Unit,"First strike. Guard, and Guard again.",20
Bolt,2,2,Spell,Deal {fire}{fire} to a Guardian.,30
Drake,1,7,Unit,Flying. Breathes {fire}.,40
Unused,0,9,Spell,Guard.,50
"""


def deck(folder, cards=CARDS, game=GAME):
    return write_game(folder / "duel", game, {"cards.csv": cards, "fire.svg": ICON})


def column(folder, cells, name="cost"):
    """A game whose one column has these cells, a copy each."""
    rows = "".join(f'Card {number},Does a thing.,"{cell}"\n' for number, cell in enumerate(cells))
    return deck(folder, f"name,text,{name}\n{rows}", "components: {cards: {kind: card, data: cards.csv}}")


def edit(game, old, new, file="cards.csv"):
    path = game.with_name(file)
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def counted(game, *options, component="cards"):
    result = run("stats", game, "--json", *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["components"][component]
