"""A component's rows, from YAML or from spreadsheets."""
