and: "{first} and {last}"
or: "{first} or {last}"
more: "{count} more"
decimal-mark: "."
thousands-mark: ","
sheets:
  one: "{count} sheet"
  other: "{count} sheets"
pages:
  one: "{count} page"
  other: "{count} pages"
pieces:
  one: "{count} piece"
  other: "{count} pieces"

# The stocks that Cutsheet knows by name. A stock that a game names is printed as it is written.
cardstock: "cardstock"
cardboard: "cardboard"
paper: "paper"
label-paper: "label paper"
