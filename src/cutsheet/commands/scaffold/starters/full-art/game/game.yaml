format: 1
title: My Game
language: en
markup: rich

rules:
  version: "0.1"

colors:
  night: "#0f0b1c"
  bone: "#f6efe0"
  gold: "#ecc876"

fonts:
  heading: fonts/Cinzel-Bold.ttf
  body:
    regular: fonts/CrimsonPro-Medium.ttf
    bold: fonts/CrimsonPro-Bold.ttf
    italic: fonts/CrimsonPro-MediumItalic.ttf
font: body

# Every picture in this folder is an icon: R.svg is {R} in any text, and R in a cost.
icons: symbols

styles:
  keyword: {bold: true, color: gold}
  reminder: {italic: true}

# These words take their style wherever they stand alone. A text with `reminders: true` explains them too.
keywords:
  Flying: {style: keyword, reminder: Only fliers can block it.}
  Guard: {style: keyword, reminder: Foes must attack it first.}
  Swift: {style: keyword, reminder: It may attack at once.}
  Veiled: {style: keyword, reminder: Spells cannot choose it.}

components:
  creatures:
    kind: card
    size: poker
    data: cards.csv       # one row for each card; open it in any spreadsheet
    front: creature       # templates/creature.yaml
    back: back
