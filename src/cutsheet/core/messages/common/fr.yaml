# Model-made translation.
and: "{first} et {last}"
or: "{first} ou {last}"
more: "{count} autres"
decimal-mark: ","
thousands-mark: "\_"
sheets:
  one: "{count} feuille"
  other: "{count} feuilles"
pages:
  one: "{count} page"
  other: "{count} pages"
pieces:
  one: "{count} pièce"
  other: "{count} pièces"

# The stocks that Cutsheet knows by name. A stock that a game names is printed as it is written.
cardstock: "papier cartonné"
cardboard: "carton épais"
paper: "papier"
label-paper: "papier autocollant"
