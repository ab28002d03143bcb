# Every kind of circuit with its count, for the back of the rulebook.
- {use: book-panel, with: {title: The circuits}}
- padding: 10mm 3mm 2.5mm
  columns: 4
  gap: 1mm
  grid:
    - for: circuit in components.circuits.rows
      align: center
      valign: center
      gap: 0.8mm
      column:
        - {piece: "circuits/${circuit.id}", height: 15mm, stroke: steel, stroke-width: 0.2mm}
        - {text: "× ${circuit.count}", style: stencil, case: none, size: 9.5pt, color: bone}
- {text: "No peeking! Remember what you burn out.", at: bottom-right, x: -4mm, y: -9mm, width: 36mm, font: teletype, size: 8.5pt, color: coolant}
