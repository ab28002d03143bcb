# A deck of poker cards, with a table of rows and a layout of its own.
kind: card
size: poker
data: FILE
front:
  - {shape: rect, in: bleed, fill: $color}
  - {shape: rect, in: safe, fill: white, radius: 2.5mm}
  - {text: $name, at: top, y: 7mm, width: 50mm, size: 15pt, shrink-to: 8pt, bold: true, align: center, color: $color}
  - {image: $picture, at: top, y: 17mm, width: 50mm, height: 34mm, fit: cover}
  - {text: $text, at: top, y: 55mm, width: 50mm, height: 26mm, size: 10pt, shrink-to: 6pt, align: center}
back:
  - {shape: rect, in: bleed, fill: "#243b55"}
  - {text: "${game.title}", at: center, width: 50mm, size: 16pt, shrink-to: 6pt, bold: true, align: center, color: white}
