# Model-made translation.
version: "Versión {version}"

# The first page
start-here: "Empieza aquí · archivos para imprimir y jugar, versión {version}"
choose: "Elige tus archivos"
one-set: "Solo necesitas un juego de archivos: el de tu papel y tu tinta. El archivo en **negrita** contiene las
  piezas."
paper: "Papel"
ink-full: "A todo color"
ink-low: "Poca tinta"
low-ink: "Los archivos de poca tinta contienen el mismo juego, con fondos claros más baratos de imprimir."
make: "Fabrica el juego"
step-guide: "Abre tu guía, en la carpeta **guides**. Indica qué necesitas y cómo ajustar la impresora. Puedes leerla en
  pantalla."
step-print: "Imprime las piezas al **100\_% (tamaño real)**, nunca con «ajustar a la página». Prueba con una hoja antes
  de imprimir el resto."
step-cut:
  one: "Recorta la pieza como muestra la guía."
  other: "Recorta las {count} piezas y márcalas en la lista de la guía."
step-rules: "Las reglas están en la carpeta **rules**. Imprímelas en papel normal o léelas en pantalla."
have-earlier: "**¿Ya tienes la versión {since}?** Solo necesitas lo que ha cambiado. Abre {file}."

# The list of changes in an update pack
update: "Actualización de la versión {since} a la versión {version}"
to-print:
  one: "Imprime {count} pieza nueva."
  other: "Imprime {count} piezas nuevas."
to-discard:
  one: "Tira {count} pieza antigua."
  other: "Tira {count} piezas antiguas."
to-repair: "Sustituye algunas partes de un tablero."
keep-rest: "Conserva todas las demás piezas."
keep-all: "Ninguna pieza ha cambiado: consérvalas todas."
whats-new: "Novedades"
to-do: "Qué hacer"
step-discard: "Retira las piezas antiguas de la lista de abajo, para no mezclarlas con las nuevas."
step-reprint: "Imprime el archivo en **negrita** de tu papel y tu tinta al **100\_% (tamaño real)**, en el mismo
  material que antes. Su guía explica cómo recortarlo."
step-new-rules: "Sustituye tus reglas por las de la carpeta **rules**."
changed: "Piezas modificadas"
added: "Piezas añadidas"
removed: "Piezas retiradas"
rules: "Reglas"
new-rulebook: "El reglamento ha cambiado."
old-rulebook: "Estas reglas ya no forman parte del juego. Tíralas: {names}."
piece: "Pieza"
entry: "{name}: {action}"
depends: "Lo que hay que hacer depende de los archivos que imprimiste."
keep: "Conserva esta pieza tal como está."
repair: "Conserva esta pieza: tu guía muestra qué partes hay que sustituir."
repair-some:
  one: "Conserva {count} copia: tu guía muestra qué partes hay que sustituir."
  other: "Conserva {count} copias: tu guía muestra qué partes hay que sustituir."
replace:
  one: "Sustituye esta pieza."
  other: "Sustituye las {count} copias."
print:
  one: "Añade {count} copia."
  other: "Añade {count} copias."
discard:
  one: "Tira {count} copia."
  other: "Tira {count} copias."
more: "Añade {count} más, para tener {now}."
fewer: "Tira {count} y conserva {now}."
reworded: "«{old}» → «{new}»"
words-added: "Texto nuevo: «{new}»"
words-removed: "Texto eliminado: «{old}»"
same-words: "El texto es el mismo, pero han cambiado los símbolos, la ilustración o la disposición."
resized: "Su tamaño ha cambiado, para ajustarse a su contenido."
other-half: "La otra mitad de la caja tiene un diseño nuevo, y las dos deben encajar."
older-box: "Solo hace falta si tu caja es anterior a la versión {since}."
has-back: "Esta pieza tiene ahora un reverso."
and-more: "Han cambiado otras partes del texto."
