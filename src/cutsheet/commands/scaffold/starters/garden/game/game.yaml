format: 1
title: My Game

# The game's numbers. Cards, counts and the rulebook all read them from here.
rules:
  players: 2
  hand: 3
  goal: 6

colors:
  sun: "#c9701c"
  rain: "#2f6b9a"
  wind: "#3d7d62"
  paper: "#fdf8ec"
  night: "#232b3a"

# Write {sun} in any text. Files are found beside this one, then in templates/ and art/.
icons:
  sun: sun.svg
  rain: rain.svg
  wind: wind.svg
  bloom: bloom.svg

components:
  cards:
    kind: card
    size: poker
    data: cards.csv       # one row for each card; open it in any spreadsheet
    front: card           # templates/card.yaml
    back: card-back       # a built-in template

  blooms:
    kind: token
    shape: circle
    size: 1in
    count: ${rules.players * rules.goal}
    data:
      - {id: bloom, icon: bloom, color: "#b8436b"}
    front: token          # built in too
    back: token

  rulebook:
    kind: rulebook
    source: rulebook.md
