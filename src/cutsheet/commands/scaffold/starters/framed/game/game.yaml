format: 1
title: My Game
language: en
markup: rich

rules:
  site: https://example.com/planets    # put your own address here: each card's QR code leads to a page of it

colors:
  navy: "#141c3a"
  paper: "#f7efdc"
  gold: "#c9a24e"
  rust: "#8d3f24"

fonts:
  heading: fonts/Cinzel-Bold.ttf
  body:
    regular: fonts/CrimsonPro-Medium.ttf
    bold: fonts/CrimsonPro-Bold.ttf
    italic: fonts/CrimsonPro-MediumItalic.ttf
font: body

components:
  planets:
    kind: card
    size: poker
    data: cards.csv       # one row for each card; open it in any spreadsheet
    front: planet         # templates/planet.yaml
    back:
      - {image: back.svg, in: bleed, fit: cover}
