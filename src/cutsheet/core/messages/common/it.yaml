# Model-made translation.
and: "{first} e {last}"
or: "{first} o {last}"
more: "altri {count}"
decimal-mark: ","
thousands-mark: "."
sheets:
  one: "{count} foglio"
  other: "{count} fogli"
pages:
  one: "{count} pagina"
  other: "{count} pagine"
pieces:
  one: "{count} pezzo"
  other: "{count} pezzi"

# The stocks that Cutsheet knows by name. A stock that a game names is printed as it is written.
cardstock: "cartoncino"
cardboard: "cartone"
paper: "carta"
label-paper: "carta adesiva"
