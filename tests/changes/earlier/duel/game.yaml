title: Duel
rules: {hand: 5, urgent: 30, tokens: 2}
components:
  spells:
    kind: card
    size: poker
    data: spells.csv
    front:
      - {shape: rect, in: bleed, fill: "#ffeecc"}
      - {text: $name, in: safe, size: 14pt}
      - {text: $effect, in: safe, y: 20mm, size: 9pt}
      - {text: Hurry, in: safe, y: 40mm, if: seconds <= rules.urgent}
    back: back.svg
  markers: {kind: token, shape: circle, size: 25mm, count: "${rules.tokens}", front: [{text: X, at: center}]}
  book: {kind: rulebook, source: rules.md}
