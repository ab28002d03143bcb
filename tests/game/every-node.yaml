format: 1
title: Every node
rules: {n: 3, list: [1, 2], twice: "${rules.n * 2}"}
constraints: [{check: rules.n > 0, message: too few}]
colors: {ink: "#203050", soft: ink 50%}
icons: {a: a.svg}
styles:
  big: {size: 12pt, bold: true, color: ink, tracking: 0.1, case: upper}
templates:
  badge:
    inputs: {value: 1}
    let: {double: "${value * 2}"}
    nodes: [{text: $double, at: center, anchor: top, stroke: white}]
components:
  cards:
    kind: card
    size: 60mm x 90mm
    radius: 3mm
    safe: 4mm
    count: 2
    with: {tone: red}
    data: {rows: [{id: one, count: 2, name: One, art: a.svg}], for: {k: 1..2}, columns: {m: "${k + 1}"}, where: m > 2}
    front:
      - {shape: rect, in: bleed, fill: {linear: [white, ink], angle: 90, stops: [0%, 80%]}}
      - {id: head, text: "$name {a} *x*", style: big, in: safe, shrink-to: 6pt, max-lines: 1, line-height: 1.1}
      - below: head
        gap: 1mm
        padding: 1mm 2mm
        fill: soft
        clip: rect
        column:
          - {image: $art, height: 10mm, fit: cover, radius: 1mm}
          - {row: [{icon: a, for: 2}, {text: b c, width: 1fr, align: justify}, {shape: circle, width: 3mm}], valign: center}
          - {grid: [{for: i in rules.list, use: badge, with: {value: $i}}], columns: 2, gap: 1mm, height: 1fr}
          - {track: 4, columns: 2, direction: up, height: 12mm, each: [{shape: star, sides: 6, hole: 40%, fill: $tone}]}
    back: a.svg
  hexes:
    kind: tile
    shape: hex
    size: 50mm
    front:
      - {image: a.svg, in: trim, fit: stretch}
      - {shape: outline, in: safe, inset: 1mm, stroke: ink, dash: 1mm 1mm}
      - {traces: n-s 1-2-4, stroke-width: 1mm, casing: white, if: rules.n > 1}
      - {text: Round, arc: 15mm, rotate: 30, opacity: 50%}
      - {ring: [{for: 3, shape: hex, width: 4mm}], radius: 30%, sweep: 180, turn: true}
      - {shape: path, d: M 1 1 h 5 v 5 q 1 1 2 0 z, x: 10mm, y: 10mm, fill: {radial: [red, blue]}}
      - {shape: line, points: [0 0, 50% 50%], width: 9mm, height: 9mm}
  map: {kind: board, size: 80mm, front: [{hexgrid: 1, gap: 1mm, each: [{piece: hexes, stroke: ink}]}]}
  rings: {kind: token, shape: ring, size: 20mm, hole: 12mm, front: a.svg, art-bleed: 0}
  die: {kind: die, sides: 4, size: 20mm, front: [{icon: a, in: safe}]}
  box: {kind: box, holds: [cards], thickness: 0.3mm, sleeves: true, capacity: 20}
