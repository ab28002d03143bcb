format: 1
title: My Game
language: en
markup: rich

# The game's numbers. The pieces, the set-up and the rulebook all read them from here.
rules:
  blurb: Cart fish, wool and apples round a small island.
  players: 4
  actions: 3
  hold: 3
  market: 3
  track: 60
  island: {width: 457.2, height: 228.6}   # the map, in millimetres: 18in x 9in

constraints:
  - check: components.map.width == rules.island.width and components.map.height == rules.island.height
    message: the order cards would mark their towns in the wrong places
    fix: give the map's size under `rules`, as `island`

colors:
  ink: "#33261c"
  paper: "#f8efd8"
  sea: "#8fc1c4"
  deep: "#1f4e5f"
  road: "#8a5a32"
  gold: "#e2b043"
  fish: "#3572a5"
  wool: "#7d6b9e"
  apple: "#b8402f"

fonts:
  heading: fonts/Cinzel-Bold.ttf
  body:
    regular: fonts/CrimsonPro-Medium.ttf
    bold: fonts/CrimsonPro-Bold.ttf
    italic: fonts/CrimsonPro-MediumItalic.ttf
font: body

icons: {fish: fish.svg, wool: wool.svg, apple: apple.svg, cart: cart.svg, star: star.svg}

styles:
  title: {font: heading, color: ink}
  book-heading: {font: heading, color: deep, stroke: road}

# One glossary, for the cards, the mats and the rulebook.
keywords:
  Rush: {style: bold, reminder: Delivering this takes no action.}
  Barter: {style: bold, reminder: "Then load one good of any kind."}

# Rows that are no pieces. Move a town, or add a road, and the map follows.
tables:
  towns: towns.csv
  roads: roads.csv
  players: players.csv

components:
  orders:
    kind: card
    title: Order cards
    size: poker
    data: orders.csv
    front: order          # templates/order.yaml
    back: order-back

  map:
    kind: board
    title: Map
    size: ${rules.island.width}mm x ${rules.island.height}mm    # larger than the paper, so it is printed in parts
    folds: 50%
    front: map

  mats:
    kind: board
    title: Player mats
    size: 4.5in x 3.25in
    data: players.csv
    front: mat

  carts:
    kind: token
    title: Carts
    shape: circle
    size: 0.75in
    data: players.csv
    count: 2              # one for the map, and one for the score track
    front: &counter
      - {shape: rect, in: bleed, fill: $color}
      - {icon: cart, at: center, height: 66%, tint: paper}
    back: *counter

  goods:
    kind: token
    title: Goods
    size: 0.75in
    bleed: 0mm            # side by side at home, so that one cut parts two rows
    data: [{id: fish}, {id: wool}, {id: apple}]
    count: 10
    front: &good
      - {shape: rect, in: bleed, fill: paper}
      - {shape: circle, inset: 1.5mm, fill: $id}
      - {icon: $id, at: center, height: 56%, tint: paper}
    back: *good

  scores:
    kind: page            # in a file of its own, for plain paper
    title: Score sheets
    size: 90mm x 125mm
    count: 4
    outputs: [home]
    front: score-sheet

  rulebook:
    kind: rulebook
    title: Rulebook
    source: rulebook.md
    size: 5in x 8in
    margin: 11mm
    background: paper
    header: Rules of play
    styles: {heading: book-heading}

  box:
    kind: box
    title: Box
    style: two-piece
    holds: [map, mats, orders, carts, goods, scores, rulebook]
    front: cover
    back: box-back
    side:
      - {shape: rect, in: bleed, fill: deep}
      - {text: "${game.title}", in: safe, font: heading, color: paper, size: 24pt, shrink-to: 8pt, align: center, valign: center}

# The rulebook's diagram, and the table of `export --to vtt` and `--to tts`.
setup:
  size: ${max(680, len(tables.players) * 124 + 184)}mm x 350mm
  hands: ${rules.players}
  pieces:
    - {piece: map, x: 400mm, y: 128mm}
    - {piece: orders, x: 45mm, y: 58mm, label: The deck}
    - {piece: orders, count: "${rules.market}", side: front, arrange: row, columns: 1, x: 122mm, y: 152mm, label: The market}
    - {piece: goods, columns: 1, x: 654mm, y: 128mm}
    - x: 232mm            # a group: its pieces are placed from here
      y: 298mm
      label: Player mats
      pieces:
        - for: player in tables.players
          piece: mats/${player.id}
          x: ${(loop.index - 1) * 124}mm
          y: 0mm
    - x: 171mm            # the map's top left corner
      y: 14mm
      label: Carts on the road
      pieces:
        - for: player in tables.players
          piece: carts/${player.id}
          count: 1
          x: ${tables.towns['cross'].x + (loop.index - 2.5) * 7}mm
          y: ${tables.towns['cross'].y}mm
    - x: 182mm            # space 0 of the track
      y: 25mm
      label: Score carts
      pieces:
        - for: player in tables.players
          piece: carts/${player.id}
          count: 1
          x: ${(loop.index - 2.5) * 4}mm
          y: 0mm
