# A whole page in a file of its own, such as a score pad or a sell sheet.
kind: page
count: 2
front:
  - {text: "${game.title}", in: safe, at: top, height: 16mm, size: 28pt, shrink-to: 10pt, bold: true, align: center}
  - table:
      - [Player, "", "", "", ""]
      - [Round 1, "", "", "", ""]
      - [Round 2, "", "", "", ""]
      - [Round 3, "", "", "", ""]
      - [Total, "", "", "", ""]
    in: safe
    at: top
    y: 24mm
    width: 100%
    widths: [1fr, 1fr, 1fr, 1fr, 1fr]
    lines: all
    border: true
    stretch: true
    height: 80%
    size: 16pt
