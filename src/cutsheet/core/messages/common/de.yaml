# Model-made translation.
and: "{first} und {last}"
or: "{first} oder {last}"
more: "{count} weitere"
decimal-mark: ","
thousands-mark: "."
sheets:
  one: "{count} Bogen"
  other: "{count} Bögen"
pages:
  one: "{count} Seite"
  other: "{count} Seiten"
pieces:
  one: "{count} Teil"
  other: "{count} Teile"

# The stocks that Cutsheet knows by name. A stock that a game names is printed as it is written.
cardstock: "Karton"
cardboard: "Pappe"
paper: "Papier"
label-paper: "Etikettenpapier"
