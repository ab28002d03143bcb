title: Stored with 0.2.0
title_fr: Gardé avec 0.2.0
markup: rich
icons: {dot: dot.svg}
components:
  cards:
    kind: card
    data: {file: cards.csv, url: "http://127.0.0.1/cards.csv", count-column: amount}
    front:
      - {id: badge, shape: octagon, in: safe, at: top-right, width: 16mm, height: 16mm, fill: gold}
      - {text: "**${name}**\n\n${text}", in: safe, avoid: [badge], size: 12pt}
    back: [{shape: rect, in: bleed, fill: teal}]
  markers: {kind: token, shape: triangle, size: 30mm, count: 3, front: [{icon: dot, at: center, size: 8mm}]}
