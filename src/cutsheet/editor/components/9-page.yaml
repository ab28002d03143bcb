# A whole page in a file of its own, such as a score pad or a sell sheet.
kind: page
count: 2
front:
  - {text: "${game.title}", in: safe, at: top, height: 16mm, size: 28pt, shrink-to: 10pt, bold: true, align: center}
  - table:
      - [Round, "", "", "", ""]
      - [1, "", "", "", ""]
      - [2, "", "", "", ""]
      - [3, "", "", "", ""]
      - [Total, "", "", "", ""]
    in: safe
    at: top
    y: 24mm
    size: 16pt
