# Model-made translation.
number: "Hoja {number} de {total}"
front: "anverso"
back: "reverso"
folded: "dos caras · doblar por los guiones"
one-sided: "a una cara"
flip-long: "girar por borde largo"
flip-short: "girar por borde corto"
glue-long: "pegar, borde largo"
glue-short: "pegar, borde corto"
ruler: "{length} mm al 100\_%"
bookmark: "Hoja {number}: {components}"
bookmark-side: "Hoja {number}, {side}: {components}"

# On the parts of a split board.
glue-under: "{part}: pegar debajo de {other}"
lay-on: "{part}: colocar este borde sobre {other}"
box-lid: "{name} (tapa)"
box-base: "{name} (base)"
