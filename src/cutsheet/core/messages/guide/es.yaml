# Model-made translation.
title: "{title}: guía de impresión"
task: "Cómo imprimirlo, cortarlo y montarlo"
task-update: "Cómo actualizar tu ejemplar"
summary:
  one: "{task}: {pieces} en {count} hoja {paper}"
  other: "{task}: {pieces} en {count} hojas {paper}"
for-copies: ", para {copies} ejemplares del juego"
only-print: "Cómo imprimirlo"
only-changes: "Qué ha cambiado desde la última impresión"
sheets:
  one: "hoja {numbers}"
  other: "hojas {numbers}"
odd-pages: "{pages}, solo las impares"
even-pages: "{pages}, solo las pares"

# What a reprint replaces
discard: "Qué retirar"
discard-rules: "Las reglas han cambiado: sustituye tu copia de {files}."
discard-none: "Conserva todas las piezas que tienes."
discard-count:
  one: "Retira primero **{count} pieza antigua**, para no mezclarla con las nuevas."
  other: "Retira primero **{count} piezas antiguas**, para no mezclarlas con las nuevas."
discard-copies: "Las cantidades son el total de los {copies} ejemplares del juego."
discard-caption: "{component}: {reason}"
discard-more: "Y {copies} más ({components}). **cutsheet diff** las enumera todas."
if-older-box: "Imprime y sustituye {names} solo si tu caja es anterior a la versión {since}."
reason-changed: "modificada"
reason-removed: "eliminada"
reason-spare-copies: "copias sobrantes"
column-component: "Componente"
column-why: "Motivo"

# Paper and tools
need: "Qué necesitas"
need-stock: "**{sheets} de {stock} {paper}** para: {contents}."
need-card: "**{sheets} de {stock} {paper}** de 200 a 300 g/m²: la más gruesa que admita tu impresora."
need-thin-card: "**{sheets} de {stock} {paper}** de 120 a 200 g/m², ya que se pegan dos capas."
need-labels: "**{sheets} de {stock} {paper}**, de una sola etiqueta por hoja."
need-precut: "**{sheets} de {stock}**, papel precortado, para: {contents}."
need-mounted: "**{sheets} de {stock} {paper}** y **{boards} de {board}** como soporte."
need-large-board: "**{boards} de {board}, de al menos {size}**, como soporte: {name}."
tight-box: "**Usa la cartulina más fina que puedas.** Con dos capas, puede que no quepa todo ({contents}) en la caja ({box})."
larger-box: "Para una caja más holgada, aumenta su **{key}**."
need-rules-one-side:
  one: "**{count} hoja de papel normal** para las reglas."
  other: "**{count} hojas de papel normal** para las reglas."
need-rules:
  one: "**{count} hoja de papel normal** para las reglas, a doble cara."
  other: "**{count} hojas de papel normal** para las reglas, a doble cara."
need-knife: "Un cúter con cuchilla nueva, una regla metálica y una base de corte."
need-scissors: "Unas tijeras pequeñas y afiladas, para las piezas rodeadas por una línea."
need-scorer: "Una punta roma para marcar los pliegues, como un bolígrafo gastado."
need-spray: "Adhesivo en espray o en barra, porque la cola líquida comba las hojas, y un libro pesado."
need-pins: "Dos o más chinchetas."
need-glue: "Cola blanca o cinta de doble cara, para las pestañas y las uniones."
need-tape: "Cinta de tela y cinta transparente, para las bisagras."
need-split-pins:
  one: "**{count} encuadernador** de patillas, para un agujero de {size} mm."
  other: "**{count} encuadernadores** de patillas, para agujeros de {size} mm."
need-dice:
  one: "**{count} dado en blanco de {sides} caras**, de {size} mm o un poco más."
  other: "**{count} dados en blanco de {sides} caras**, de {size} mm o un poco más."
need-sleeves:
  one: "**{count} funda** de dorso opaco, para una carta de {sizes}, y una carta vieja para darle rigidez."
  other: "**{count} fundas** de dorso opaco, para cartas de {sizes}, y otras tantas cartas viejas para darles rigidez."
need-punch: "Si quieres esquinas redondeadas, una troqueladora de esquinas de {sizes}."

# Printing
print: "Imprimir"
column-file: "Archivo"
column-pages: "Páginas"
column-on: "Soporte"
column-sides: "Caras"
column-holds: "Contenido"
one-side: "una"
two-sides: "dos"
plain-paper: "papel normal"
the-rules: "las reglas"
same-sheets: "las mismas hojas"
their-backs: "sus reversos"
one-sided: "Algunos reversos están vacíos ({sheets}), así que la tabla solo da las páginas que se imprimen **a una
  cara**. También puedes imprimir todo el archivo a doble cara."
settings: "Ajustes de la impresora"
scale: "Escala: **Tamaño real** o 100\_%. Nunca Ajustar, Reducir ni Sin bordes: cambian el tamaño de las piezas."
paper: "Papel: **{paper}**, vertical. Elige el tipo de papel que corresponda al soporte."
centre: "Posición: **centrada** en el papel. La página es más pequeña, y solo así coinciden las dos caras."
duplex-long: "Doble cara: **sí, girar por el borde largo**, donde la tabla indica dos caras."
duplex-short: "Doble cara: **sí, girar por el borde corto**, donde la tabla indica dos caras."
duplex-off: "Doble cara: **no**."
pads: "Imprime las páginas"
pads-scale: "Imprímelas también a **tamaño real**. Casi todas las impresoras dejan un borde blanco."
pad: "**{file}** ({contents}): {sheets} {paper}, {stock}."
pad-large: "Es demasiado grande para el otro papel. Si no tienes este tamaño, elige Ajustar solo para este archivo."
pad-flip-long: "Imprímelo a doble cara, girando por el **borde largo**."
pad-flip-short: "Imprímelo a doble cara, girando por el **borde corto**."
pad-by-hand: "Si tu impresora no puede: cada página par es el dorso de la anterior. Imprime la página 1, vuelve a cargar esa hoja e imprime la página 2. Si las dos caras coinciden, imprime las demás impares y vuelve a cargar esas hojas **en el mismo orden** para las pares."
pad-mount-backs: "Imprime a una sola cara. Pega cada anverso sobre el soporte ({board}) y la página siguiente por
  la otra cara, con los bordes superiores juntos y todos los bordes alineados."
pad-cut: "Corta por las líneas finas, a {size}."
turns-long: "Cada hoja gira como la página de un libro."
turns-short: "Cada hoja gira como la de un bloc de notas."
moved: "Los reversos están desplazados {moves}, para una impresora concreta. Usa esa impresora."
moved-right: "{by} mm a la derecha"
moved-left: "{by} mm a la izquierda"
moved-down: "{by} mm hacia abajo"
moved-up: "{by} mm hacia arriba"
moved-clockwise: "{by}° en sentido horario"
moved-anticlockwise: "{by}° en sentido antihorario"
try:
  one: "**Prueba primero la página {pages} en papel normal.**"
  other: "**Prueba primero las páginas {pages} en papel normal.**"
try-both: "**Prueba primero la página {front} de los anversos y la página {back} de los reversos en papel normal.**"
measure: "La regla del margen debe medir {length} mm. Si no, la página se ha escalado."
measure-piece: "La regla del margen debe medir {length} mm, y una pieza ({component}), {size}. Si no, la página se ha
  escalado."
try-precut: "Ponla sobre una hoja precortada, al trasluz: cada pieza debe caer en un hueco."
targets: "Mira la hoja al trasluz: las cruces de las dos caras deben coincidir."
drift: "Si se separan más de {most} mm, ejecuta **cutsheet calibrate** y vuelve a generar los archivos."
drift-player: "Si se separan más de {most} mm, ajusta las guías del papel y carga las hojas de una en una. Si no basta,
  imprime anversos y reversos en hojas distintas y pégalas con un alfiler en cada cruz."
marks-in-margin: "Algunas marcas de corte quedan a menos de {margin} mm del borde ({sheets})."
margin: "Si no se imprimen, usa **{option}**."
margin-player: "Si no se imprimen, alinea la regla con los bordes de las piezas."
refeed: "Volver a cargar las hojas"
refeed-turn-long: "Gírala de lado: entra primero el mismo borde."
refeed-turn-short: "Gírala de arriba abajo: entra primero el borde opuesto."
refeed-arrow: "Para la prueba, dibuja a lápiz una flecha en la hoja superior de la bandeja, apuntando hacia la
  impresora."
refeed-side: "Imprime los anversos. Si la impresión sale en la cara de la flecha, las hojas vuelven **con lo impreso
  hacia abajo**. Si no, vuelven **con lo impreso hacia arriba**."
refeed-edge-long: "En ambos casos, el borde al que apunta la flecha entra **otra vez primero**."
refeed-edge-short: "En ambos casos, el borde al que apunta la flecha entra **el último**."
refeed-aside: "Aparta las hojas sin reverso ({sheets}). La tabla da las páginas de las demás."
refeed-lowest: "Deja secar los anversos en plano. Cárgalos con **el número más bajo arriba** e imprime los reversos."
refeed-highest: "Deja secar los anversos en plano. Cárgalos con **el número más alto arriba** e imprime los reversos."
refeed-tray: "Si has tenido que invertir el montón, usa --tray {tray} la próxima vez."
refeed-stocks: "Termina con un soporte antes de empezar con el siguiente."

# Gluing whole sheets
mount: "Montar sobre cartón"
mount-step: "Pega lo impreso ({sheets}) sobre el soporte ({board}), alisando desde el centro. Déjalo secar bajo un libro
  antes de cortar."
fold: "Doblar y pegar"
fold-step-1: "Marca la línea de pliegue de borde a borde ({sheets})."
fold-step-2: "Dobla con lo impreso hacia fuera. Guíate por la línea y no por los bordes del papel: no tienen por qué
  coincidir."
fold-step-3: "Abre la hoja, encola todo el interior y ciérrala alisando desde el pliegue."
fold-step-4: "Déjala secar bajo un libro. Después corta las dos capas por la cara de las marcas."
fold-caption: "Los reversos se doblan hacia atrás."
pair: "Pegar los reversos"
pair-step-1: "A la página de anversos le sigue una de reversos ({sheets}). Emparéjalas."
pair-step-2: "Pega los anversos al cartón, si lo usas. Clava chinchetas bien rectas en las cruces."
pair-step-3-long: "Perfora las cruces de los reversos y encola su cara en blanco. Deslízalos por las chinchetas con lo
  impreso hacia fuera y los bordes superiores juntos."
pair-step-3-short: "Perfora las cruces de los reversos y encola su cara en blanco. Deslízalos por las chinchetas con lo
  impreso hacia fuera y los bordes superiores en extremos opuestos."
pair-step-4: "Alisa desde el centro, quita las chinchetas y déjalo secar bajo un libro antes de cortar."
pair-caption: "Las chinchetas alinean las cruces."
layer-fronts: "anversos, hacia arriba"
layer-board: "cartón, si lo hay"
layer-backs: "reversos, hacia abajo"

# Cutting
cut: "Cortar"
work: "En total: **{work}**."
ruler-cuts:
  one: "{count} corte con regla"
  other: "{count} cortes con regla"
scissor-pieces:
  one: "{count} pieza con tijeras"
  other: "{count} piezas con tijeras"
marks-on-fronts: "Trabaja por el anverso."
marks-on-backs: "Corta por el reverso las hojas que lo tengan, porque ahí están las marcas."
marks-on-both: "Las dos caras llevan marcas: corta por la que deba quedar más exacta."
marks-ends: "Para un corte recto, pon la regla entre dos marcas opuestas, sobre las piezas que conservas, y da varias
  pasadas suaves."
marks-lines: "Para un corte recto, pon la regla justo por dentro de la línea, sobre las piezas que conservas, y da
  varias pasadas suaves."
marks-none: "Estas hojas no llevan marcas de corte: son para una máquina de corte o una cizalla con topes."
shared-cuts: "Donde las fichas se tocan, un solo corte sirve para ambas."
not-drawn: "Sin dibujo: {sheets}. Sigue los mismos pasos."
numbered: "Los dibujos muestran las líneas de cada paso, con su número. Sáltate los pasos que una hoja no tenga."
step-score: "**Marca** las líneas discontinuas con la regla mientras la hoja esté entera. Haz un surco, sin cortar."
step-holes: "**Huecos.** Vacía cada hueco con el cúter mientras aún haya papel alrededor para sujetarlo."
step-slits: "**Ranuras.** Corta las líneas continuas cortas que terminan dentro de una pieza."
step-blocks: "**Divide la hoja en bloques** por las líneas grises largas. Empieza por una que la cruce entera."
step-down: "**Corta en vertical,** a lo largo de todas las piezas alineadas. Detente antes del borde del papel: así el
  margen sujeta las piezas y sus marcas."
step-slant: "**Corta las líneas oblicuas,** primero todas las de una dirección, y detente antes del borde del papel.
  Ninguna línea entra en una pieza, y los recortes entre piezas se desechan."
step-across: "**Corta en horizontal,** a lo largo de todas las piezas alineadas."
step-edges: "**Bordes con línea.** Si una línea fina recorre un borde recto, un corte de lado a lado alcanzaría otra
  pieza. Pon la regla justo por dentro y corta **solo hasta donde llega la línea**."
step-outlines: "**Contornos.** Con las tijeras, recorta a grandes rasgos cada pieza rodeada por una línea fina, y luego
  justo por dentro de la línea."
step-precut: "**Papel precortado.** Despega cada etiqueta, o dobla cada perforación hacia ambos lados y luego sepárala."
machine: "**Con una máquina de corte,** carga el archivo de cada hoja, como {file}, o el DXF que lo acompaña. Mantén el
  tamaño real: la página mide {size}."
machine-place: "Las marcas verdes son las esquinas de la página. Selecciónalo todo, dale el tamaño de la página
  y pon su esquina superior izquierda en 0, 0. Luego desactiva el corte de las marcas verdes."
machine-marks: "Deja que lea primero las marcas de registro."
machine-fixed: "El trabajo de una hoja llena sirve para todas las hojas con piezas de esa forma y tamaño."

# Assembly
assemble: "Montar"
subject: "{subject} ({sheets})"
folded: "Piezas plegadas"
folded-step: "Dobla por cada línea marcada: {components}."
hinges: "Bisagras"
hinges-cut: "El cartón es demasiado grueso para doblarlo. Córtalo del todo por cada línea discontinua, con el cúter y la
  regla: {components}."
hinges-tape: "Coloca los paneles borde con borde y vuelve a unirlos con cinta. Una bisagra se cierra hacia su cinta, así
  que ponla solo en una cara: de tela por detrás o transparente por delante."
hinges-zigzag: "Para un zigzag que se guarde plano, cambia de cara de una bisagra a la siguiente."
hinges-chain: "Donde se crucen los pliegues, une los paneles en una sola cadena y deja abiertas las demás uniones.
  Cuatro paneles forman una U, con tres bisagras."
dials: "Diales"
dials-step: "Apila las piezas ({components}) boca arriba, con los agujeros pequeños alineados y la ventana o la flecha
  encima. Pasa un encuadernador y abre sus patillas sin apretar, para que las piezas giren."
stickers: "Pegatinas para dados"
stickers-step: "Haz los dados de uno en uno ({components}). Centra una pegatina en cada cara y presiona bien los
  bordes."
stickers-seven: "En un dado numerado de seis caras, las caras opuestas suman siete."
boards: "Tableros"
boards-lay: "Coloca las partes según sus rótulos: las letras van de izquierda a derecha, y los números de arriba abajo."
boards-flap: "Cada parte tiene una solapa en sus uniones derecha e inferior. Pégala **debajo** de la parte siguiente, de
  modo que el borde de esta quede sobre la línea con puntas de flecha."
boards-rows: "Une cada fila de izquierda a derecha, y luego las filas de arriba abajo."
boards-mount: "Pega solo ahora el conjunto ({sheets}) sobre el soporte ({board}) y recorta alrededor."
boards-thick: "Algunas partes ({sheets}) son demasiado gruesas para solaparse. Corta sus solapas por esa línea y únelas
  con cinta."
boards-caption: "**{name}**: {parts} partes forman {size}."
replace: "Partes nuevas para {name}"
replace-check: "Conserva tu tablero. Busca cada parte nueva en la imagen y comprueba que coincide con las uniones."
replace-elsewhere: "Si tu tablero está unido por otros sitios, imprímelo entero desde la versión completa."
replace-trim: "Corta las solapas que tenga la parte nueva, justo por dentro de la línea con puntas de flecha."
replace-cover: "Pega la parte nueva **encima** de la antigua, borde con borde. Sus vecinas se quedan como están."
replace-cut-out: "Recorta la parte antigua por sus uniones del anverso, atravesando todas las capas, con cúter y regla."
replace-let-in: "Coloca la parte nueva. Pega las solapas que tenga **debajo** de sus vecinas, y fija las demás uniones
  por detrás con cinta."
replace-tape: "Coloca la parte nueva y fija sus uniones por detrás con cinta."
replace-hinge-cut: "El tablero tiene aquí una bisagra. Una vez colocada la parte nueva, córtala del todo por cada línea
  discontinua, con el cúter y la regla."
replace-hinge-tape: "Renueva la cinta de bisagra que hayas tapado o cortado, en la misma cara que antes. Donde los
  paneles no estaban unidos, déjalos separados."
replace-alike: " Es para un ejemplar con las uniones como en la imagen."
replace-copies: " Hazlo en los {copies} ejemplares."
replace-caption:
  one: "**{name}**: sustituye la parte {parts}."
  other: "**{name}**: sustituye las partes {parts}."
sleeves: "Fundas"
sleeves-step: "Mete cada carta en una funda, delante de una carta vieja. Usa fundas de un color para cada mazo."
no-backs: "Esta disposición omite los reversos de: {components}."
other-layout: "Si el juego los necesita, elige otro --layout."

# The checklist
checklist: "Lista de comprobación"
pieces: "Piezas"
others: "Otras piezas"
group: "{name} ({copies}, {sheets})"
and-more: "Y {copies} más, de {first} a {last}."
and-more-unnamed: "Y {copies} más."
see-manifest: "manifest.json las enumera todas."
