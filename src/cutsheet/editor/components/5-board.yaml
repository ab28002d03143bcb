# A board with a track. One that is larger than the paper is printed in parts.
kind: board
size: 260mm x 180mm
front:
  - {shape: rect, in: bleed, fill: "#e9e2cf"}
  - {text: "${game.title}", at: top, y: 30mm, width: 200mm, size: 32pt, shrink-to: 10pt, bold: true, align: center}
  - track: 10
    at: bottom
    y: -14mm
    width: 230mm
    height: 21mm
    gap: 2mm
    each:
      - {shape: rect, fill: white, radius: 2mm}
      - {text: $item, at: center, size: 16pt}
