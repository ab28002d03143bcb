name: poker blanks
paper: a4
size: poker
columns: 2
rows: 2
gap: [10mm, 10mm]
