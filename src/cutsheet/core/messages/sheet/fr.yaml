# Model-made translation.
number: "Feuille {number}/{total}"
front: "recto"
back: "verso"
folded: "recto et verso · plier aux tirets"
one-sided: "une seule face"
flip-long: "retourner bord long"
flip-short: "retourner bord court"
glue-long: "coller, bord long"
glue-short: "coller, bord court"
ruler: "{length} mm à 100\_%"
bookmark: "Feuille {number}\_: {components}"
bookmark-side: "Feuille {number}, {side}\_: {components}"

# On the parts of a split board.
glue-under: "{part}\_: coller sous {other}"
lay-on: "{part}\_: poser ce bord sur {other}"
box-lid: "{name} (couvercle)"
box-base: "{name} (fond)"
