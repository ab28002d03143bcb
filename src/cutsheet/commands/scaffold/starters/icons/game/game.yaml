format: 1
title: My Game
markup: rich

# A stall takes the colour of what it sells.
colors:
  honey: "#d9741a"
  coin: "#6c63b5"
  bread: "#a8672f"
  cheese: "#c99a0e"
  pie: "#c24d4d"
  cider: "#4f9150"
  cake: "#c2548c"
  ink: "#2b2d3a"
  cream: "#fffaf0"

fonts:
  body: {regular: fonts/Barlow-Regular.ttf, bold: fonts/Barlow-Bold.ttf}
font: body

# Every picture in this folder is an icon, by the name of its file.
icons: icons

components:
  stalls:
    kind: card
    size: poker
    data: cards.csv       # one row for each card; open it in any spreadsheet
    front: stall          # templates/stall.yaml
    back: back
