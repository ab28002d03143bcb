# The back of a flash card: the text of the `back` column.
- {text: $back, in: safe, padding: 2mm, size: 14pt, shrink-to: 5.5pt, color: "#1d232b", align: center, valign: center}
