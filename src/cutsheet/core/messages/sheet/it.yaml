# Model-made translation.
number: "Foglio {number} di {total}"
front: "fronte"
back: "retro"
folded: "fronte e retro · piega sul tratteggio"
one-sided: "una sola facciata"
flip-long: "gira sul lato lungo"
flip-short: "gira sul lato corto"
glue-long: "incolla, lato lungo"
glue-short: "incolla, lato corto"
ruler: "{length} mm al 100%"
bookmark: "Foglio {number}: {components}"
bookmark-side: "Foglio {number}, {side}: {components}"

# On the parts of a split board.
glue-under: "{part}: incolla sotto {other}"
lay-on: "{part}: appoggia questo bordo su {other}"
box-lid: "{name} (coperchio)"
box-base: "{name} (fondo)"
