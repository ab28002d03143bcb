# Numbered spaces that fill a board or a card, winding back and forth as they need to.
inputs:
  spaces: 10   # a number, a range such as 0..20, or a list of labels
  name: ""
  every: 5     # each fifth number is marked
let:
  color: ${piece.parts.color}
  steps: ${spaces | sequence}
  head: ${0 if name == '' else min(0.16 * (piece.room.height if piece.safe_inside else piece.height), 12)}
  across: ${piece.room.width if piece.safe_inside else piece.width - 2 * piece.safe}
  down: ${(piece.room.height if piece.safe_inside else piece.height - 2 * piece.safe) - head}
  lines: ${max(1, min(len(steps), round(sqrt(len(steps) * down / across))))}
  columns: ${max(1, ceil(len(steps) / lines))}
  cell: ${min(across / columns, down / lines)}
nodes:
  - {shape: rect, in: bleed, fill: $color 10%}
  - in: safe
    color: "#1d232b"
    bold: true
    align: center
    line-height: 1
    column:
      - {if: head, text: $name, keywords: false, height: "${head}mm", size: "${0.6 * head}mm", shrink-to: 5pt, valign: center}
      - track: $steps
        height: 1fr
        columns: $columns
        gap: ${0.06 * cell}mm
        each:
          - fill: white
            radius: ${0.12 * cell}mm
            layers:
              - shape: rect
                inset: 0.2mm
                radius: ${0.12 * cell}mm
                stroke: $color
                stroke-width: 0.4mm
                fill: ${color ~ ' 25%' if every and item is number and item % every == 0 else 'none'}
              - {text: $item, size: "${0.42 * cell}mm", shrink-to: 4pt, padding: 0.8mm, valign: center}
