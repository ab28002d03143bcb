# A tuck box that fits the game's first deck.
kind: box
holds: HELD
front:
  - {shape: rect, in: bleed, fill: "#243b55"}
  - {text: "${game.title}", in: safe, size: 18pt, shrink-to: 5pt, bold: true, align: center, valign: center, color: white}
back:
  - {shape: rect, in: bleed, fill: "#243b55"}
  - {text: Say what the game is about., in: safe, size: 10pt, shrink-to: 5pt, align: center, valign: center, color: white}
side:
  - {shape: rect, in: bleed, fill: "#243b55"}
  - {text: "${game.title}", in: safe, size: 10pt, shrink-to: 4pt, bold: true, align: center, valign: center, color: white}
top:
  - {shape: rect, in: bleed, fill: "#243b55"}
