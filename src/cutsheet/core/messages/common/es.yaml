# Model-made translation.
and: "{first} y {last}"
or: "{first} o {last}"
more: "{count} más"
decimal-mark: ","
thousands-mark: "\_"
sheets:
  one: "{count} hoja"
  other: "{count} hojas"
pages:
  one: "{count} página"
  other: "{count} páginas"
pieces:
  one: "{count} pieza"
  other: "{count} piezas"

# The stocks that Cutsheet knows by name. A stock that a game names is printed as it is written.
cardstock: "cartulina"
cardboard: "cartón"
paper: "papel"
label-paper: "papel adhesivo"
