"""From YAML and spreadsheets to a typed Game, with the source position of every value."""
