# Black on white. $name is a column of cards.csv.
- in: safe
  stroke: black
  radius: 2mm
  padding: 3mm
  gap: 2mm
  column:
    - valign: center
      row:
        - {text: $name, width: 1fr, size: 14pt, shrink-to: 8pt, max-lines: 1, bold: true}
        - {if: $cost, text: "$cost{energy}", size: 14pt, bold: true}
    - {shape: rect, height: 0.3mm, fill: black}
    - {text: $type, size: 8pt, case: upper, tracking: 0.1}

    - {text: $text, height: 1fr, size: 11pt, shrink-to: 7pt, paragraph-gap: 2mm}

    # Lines for your notes at the table.
    - {for: 3, shape: line, height: 4mm, stroke: gray, stroke-width: 0.2mm, dash: 0.4mm 1mm}

    - if: $attack
      size: 16pt
      bold: true
      row:
        - {text: "{attack} $attack", width: 1fr}
        - {text: "$defence {defence}"}

    # A stamp is printed, but a new version or number alone reprints no card.
    - {text: "${game.title} · v${rules.version} · card ${piece.number}", stamp: true, size: 6.5pt, shrink-to: 5pt, color: dimgray}
