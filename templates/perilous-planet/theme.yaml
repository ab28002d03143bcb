# An antique celestial chart: ink and brass on parchment, windows of night sky, and a walnut box.
colors:
  ink: "#2a2018"
  sepia: "#5f4424"
  bronze: "#8a6224"
  gold: "#dcae4e"
  pale-gold: "#f3d78f"
  silver: "#dfe4ea"
  slate: "#56627a"
  parchment: "#f4ead0"
  cream: "#fbf5e3"
  night: "#16264a"
  dusk: "#2b4680"
  starlight: "#8fa3cf"
  walnut: "#56341c"
  crimson: "#9c2b21"
  water: "#1f568f"
  desert: "#93451c"
  forest: "#2c5f35"
  leaf: "#b4cf8b"
  sand: "#eeb684"
  die-black: "#17151b"
  die-green: "#256b3a"
  die-blue: "#1f55a0"
  die-red: "#b02a21"

fonts:
  display: perilous-planet/fonts/Cinzel-Bold.ttf
  book:
    regular: perilous-planet/fonts/CrimsonPro-Medium.ttf
    italic: perilous-planet/fonts/CrimsonPro-MediumItalic.ttf
    bold: perilous-planet/fonts/CrimsonPro-Bold.ttf
font: book

icons:
  food: perilous-planet/icons/food.svg
  processed: perilous-planet/icons/processed.svg
  resource: perilous-planet/icons/resource.svg
  refined: perilous-planet/icons/refined.svg
  basket: perilous-planet/icons/basket.svg
  shelter: perilous-planet/icons/shelter.svg
  plant: perilous-planet/icons/plant.svg
  unfinished: perilous-planet/icons/unfinished.svg
  blank: perilous-planet/icons/blank.svg
  solar-partial: perilous-planet/icons/solar-partial.svg
  solar-full: perilous-planet/icons/solar-full.svg
  lunar-partial: perilous-planet/icons/lunar-partial.svg
  lunar-full: perilous-planet/icons/lunar-full.svg
  bug: perilous-planet/icons/bug.svg
  fire: perilous-planet/icons/fire.svg
  skull: perilous-planet/icons/skull.svg
  forward: perilous-planet/icons/forward.svg
  backward: perilous-planet/icons/backward.svg
  flux: perilous-planet/icons/flux.svg
  star: perilous-planet/icons/star.svg
  water: perilous-planet/icons/water.svg
  desert: perilous-planet/icons/desert.svg
  forest: perilous-planet/icons/forest.svg

styles:
  title: {font: display, color: night, tracking: 0.04, line-height: 1.05}
  label: {font: display, size: 8pt, color: crimson, tracking: 0.08}
  body: {size: 8.5pt, color: ink, line-height: 1.08}
  small: {style: body, size: 8pt}
  note: {size: 8.5pt, color: sepia, italic: true, line-height: 1.08}
  footnote: {size: 9pt, color: sepia, italic: true, height: 1fr, align: center, valign: center}
  sky-text: {color: pale-gold, stroke: night, stroke-width: 0.7mm} # the halo clears the stars
  cover-text: {stroke: cream, stroke-width: 0.8mm}
  numeral: {bold: true, align: center, valign: center, line-height: 1}
  hairline: {stroke: bronze, stroke-width: 0.2mm}
  status-box: {fill: cream, stroke: sepia, stroke-width: 0.25mm, align: center, valign: center}
  seat: {stroke: gold, stroke-width: 0.3mm, dash: 0.01mm 1mm, cap: round} # where a piece stands

  book-body: {font: book, size: 11.25pt, color: ink, line-height: 1.18}
  book-title: {font: display, bold: false, size: 26pt, color: night}
  book-heading: {font: display, bold: false, size: 13.5pt, color: pale-gold, stroke: bronze, tracking: 0.05, align: center}
  book-subheading: {font: display, bold: false, size: 12pt, color: crimson, tracking: 0.05, align: center}
  book-caption: {font: book, size: 9.5pt, color: sepia, italic: true}
  book-callout: {font: book, size: 11pt, color: ink, fill: pale-gold 45%, stroke: crimson}
  book-step: {font: book, size: 10.5pt, color: cream}
  book-table-heading: {font: display, bold: false, size: 9pt, color: cream, fill: walnut, tracking: 0.04}
  book-margin: {font: display, size: 10.5pt, color: pale-gold, tracking: 0.14, align: center}

# The rulebook's glossary. They have no style, so the pieces print them as any other word.
# `\_` is a space that keeps an icon with its word.
keywords:
  Biosphere: {reminder: "Your world. It sits in a cup, below one space of the bar."}
  Collect: {reminder: "Take one {food}\_raw food or {resource}\_raw resource, for one action."}
  Complete: {reminder: "A project at phase ${rules.phases}."}
  Eclipse: {reminder: "What the white die shows in a Flux Event. A solar one forbids, and a lunar one takes away."}
  Flux Event: {reminder: "{flux}\_It strikes if a large and a small ring are above your cup as your turn starts."}
  Goods: {reminder: "Food and resources, raw or not."}
  Gravity: {reminder: "The black die. It moves rings {backward}\_back if it is odd, and {forward}\_forward if it is even."}
  Hardship: {reminder: "{bug}\_Blight, {fire}\_natural disaster or {skull}\_desolation, read from the two red dice."}
  Last collection: {reminder: "{basket}\_How much food, or how many resources, you took when you last collected any."}
  Plant: {reminder: "{plant}\_A project that scores ${rules.scoring.plant} when it is complete."}
  Process: {reminder: "Turn one raw food into {processed}\_processed food, for one action."}
  Project: {reminder: "A shelter or a plant, built with the blue die."}
  Refine: {reminder: "Turn one raw resource into a {refined}\_refined resource, for one action."}
  Shelter: {reminder: "{shelter}\_A project that scores ${rules.scoring.shelter} when it is complete."}
  Space: {reminder: "One numbered part of the bar, across both rods."}
  Touchdown: {reminder: "The end of the game, after week ${rules.weeks}."}
  Unfinished: {reminder: "{unfinished}\_A project below phase ${rules.phases}."}
