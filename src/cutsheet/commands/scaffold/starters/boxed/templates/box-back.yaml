- {shape: rect, in: bleed, fill: paper}
- in: safe
  padding: 10mm
  gap: 7mm
  align: center
  valign: center
  color: ink
  column:
    - {text: "${game.title}", style: title, size: 56pt, shrink-to: 12pt, max-lines: 2}
    - {piece: map, height: 1fr, stamp: true}   # a stamp, so that a change to the map does not reprint the box
    - {text: "${rules.blurb}", size: 24pt}
    - size: 16pt
      align: center
      column:
        - {text: "2 to ${rules.players} players"}
        - {text: "${components.orders.count} orders · ${components.goods.count} goods", stamp: true}   # nor does one more card
