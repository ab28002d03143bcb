# Model-made translation.
number: "Bogen {number}/{total}"
front: "vorn"
back: "hinten"
folded: "vorn und hinten · an Strichlinie falten"
one-sided: "einseitig"
flip-long: "lange Kante wenden"
flip-short: "kurze Kante wenden"
glue-long: "kleben, lange Kante"
glue-short: "kleben, kurze Kante"
ruler: "{length} mm bei 100\_%"
bookmark: "Bogen {number}: {components}"
bookmark-side: "Bogen {number}, {side}: {components}"

# On the parts of a split board.
glue-under: "{part}: unter {other} kleben"
lay-on: "{part}: diese Kante auf {other} legen"
box-lid: "{name} (Deckel)"
box-base: "{name} (Unterteil)"
