# $town is a column of orders.csv, and the id of a row of towns.csv.
- {shape: rect, in: bleed, fill: paper}
- {shape: rect, in: bleed, at: top, width: 100%, height: 19mm, fill: deep}
- {text: $name, in: safe, height: 11mm, font: heading, color: paper, size: 12pt, shrink-to: 8pt, align: center, valign: center}

# The island in small, in the map's own proportions, with the town marked.
- id: chart
  image: island.svg
  at: top
  y: 20mm
  width: ${min(56, 34 * rules.island.width / rules.island.height)}mm
  height: ${min(34, 56 * rules.island.height / rules.island.width)}mm
  fit: cover
  radius: 2mm
- in: chart
  shape: circle
  at: top-left
  anchor: center
  x: ${100 * tables.towns[town].x / rules.island.width}%
  y: ${100 * tables.towns[town].y / rules.island.height}%
  width: 4mm
  fill: apple
  stroke: white
  stroke-width: 0.6mm

- in: safe
  below: chart
  padding: 1.5mm 1mm 0mm
  gap: 1.5mm
  color: ink
  align: center
  valign: center
  column:
    - {text: "To **${tables.towns[town].name}**", size: 14pt, shrink-to: 8pt, max-lines: 1}
    - gap: 1.5mm
      valign: center
      row:
        - {symbols: $wants, size: 9mm}
        - {text: "= $points {star}", size: 17pt, bold: true}
    - {text: $text, if: $text, reminders: true, size: 9.5pt, shrink-to: 6.5pt}
