"""The language that games are written in: YAML, spreadsheets, typed keys, expressions and templates."""
