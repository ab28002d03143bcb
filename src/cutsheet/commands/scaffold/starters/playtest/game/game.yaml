format: 1
title: My Game
markup: rich

# The game's numbers. Change one, and `cutsheet build --changed` reprints only the cards that quote it.
rules:
  version: "0.1"
  damage: 2

# Every picture in this folder is an icon: energy.svg is {energy} in any text.
icons: icons

styles:
  keyword: {bold: true, features: [smcp]}

# These words take a style wherever they stand alone.
keywords: {Quick: keyword, Guard: keyword, Exhaust: keyword}

components:
  cards:
    kind: card
    size: poker
    data: cards.csv       # one row for each card; open it in any spreadsheet
    front: card           # templates/card.yaml. There are no backs: sleeve each in front of an old card
