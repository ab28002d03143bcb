# Model-made translation.
caption: "{component}: las líneas discontinuas son pliegues."

# Printed on flaps. A change to these changes the hashes of the pieces.
glue: "pegar"
base: "base"

# Dice
die-title: "Dados"
die-step-1: "Dobla bien cada línea marcada, con la impresión hacia fuera."
die-step-2: "Pega las pestañas por orden de número, cada una detrás de la cara con la que se junta. Deja que cada una
  agarre antes de seguir."
die-step-3: "La última cara no tiene pestañas. Pon pegamento en las que quedan y presiónala sobre ellas como una tapa."

# A tuck box.
tuck-title: "Estuche"
tuck-step-1: "Dobla cada línea marcada, con la impresión hacia fuera."
tuck-step-2: "Pega la solapa larga marcada «pegar» por dentro del lateral opuesto, para formar un tubo. Sujétala hasta
  que agarre."
tuck-step-3: "En la base, dobla hacia dentro las dos solapas pequeñas y luego mete la grande."
tuck-step-4: "Mete las cartas y cierra la tapa del mismo modo. La muesca es para el pulgar."

# A two-piece box
two-piece-title: "Caja con tapa"
two-piece-step-1: "Dobla cada línea marcada, con la impresión hacia fuera. La base y la tapa se montan igual."
two-piece-step-2: "Levanta las dos paredes que tienen pestañas y gira las pestañas hacia dentro."
two-piece-step-3: "Pon pegamento en las pestañas y levanta las otras dos paredes contra ellas. Sujeta cada esquina a
  escuadra con una pinza hasta que se seque."
two-piece-step-4: "La bandeja más grande es la tapa. No la pongas hasta que el pegamento esté bien seco."

# Standees
standee-title: "Figuras de cartón"
standee-step-1: "Dobla las tres líneas marcadas, con la impresión hacia fuera. Las dos figuras se unen por la cabeza."
standee-step-2: "Dobla la base por debajo y pega su pestaña detrás del pie de la otra figura, para formar una tienda
  estrecha."
standee-step-3: "Una moneda pequeña pegada dentro de la base le da estabilidad."

# A box that is larger than the paper
parts-title: "Caja en partes"
parts-lay: "Corta con cúter y regla los bordes rectos donde se unen las partes. Extiende las partes como en el dibujo."
parts-flap: "Pega cada solapa **debajo** de la parte que indica. El borde de esa parte va sobre la línea de las flechas,
  y los pliegues discontinuos cruzan rectos la unión."
parts-strips: "Une primero las partes que tienen la misma letra, por orden de número. Une luego esas tiras, a partir de
  la A."
parts-mount: "Pega solo ahora el conjunto ({sheets}) sobre el soporte ({board}) y recorta alrededor."
parts-dry: "Deja secar las uniones bajo un libro. Vuelve a marcar los pliegues donde cruzan una unión, y luego dobla la
  caja como sigue."
parts-dry-mounted: "Déjalo secar bajo un libro. Vuelve a marcar cada pliegue, hasta el soporte, y luego dobla la caja
  como sigue."
parts-caption: "**{name}**: {parts} partes. Las líneas continuas son uniones, y las discontinuas, pliegues."
