# Model-made translation.
caption: "{component}: le linee tratteggiate sono pieghe."

# Printed on flaps. A change to these changes the hashes of the pieces.
glue: "colla"
base: "base"

# Dice
die-title: "Dadi"
die-step-1: "Piega con decisione ogni linea cordonata, con la stampa all’esterno."
die-step-2: "Incolla le linguette in ordine di numero, ognuna dietro la faccia che incontra. Lascia che ognuna faccia
  presa prima di continuare."
die-step-3: "L’ultima faccia non ha linguette. Metti la colla su quelle rimaste e premila sopra come un coperchio."

# A tuck box.
tuck-title: "Astuccio"
tuck-step-1: "Piega ogni linea cordonata, con la stampa all’esterno."
tuck-step-2: "Incolla l’aletta lunga con la scritta «colla» all’interno del lato opposto, per formare un tubo. Tienila
  finché fa presa."
tuck-step-3: "Sul fondo, ripiega le due alette piccole e poi infila quella grande."
tuck-step-4: "Inserisci le carte e chiudi il coperchio allo stesso modo. L’incavo serve per il pollice."

# A two-piece box
two-piece-title: "Scatola con coperchio"
two-piece-step-1: "Piega ogni linea cordonata, con la stampa all’esterno. Il fondo e il coperchio si montano allo stesso
  modo."
two-piece-step-2: "Alza le due pareti con le linguette e gira le linguette verso l’interno."
two-piece-step-3: "Metti la colla sulle linguette e alza le altre due pareti contro di esse. Tieni ogni angolo in
  squadra con una molletta finché è asciutto."
two-piece-step-4: "La parte più grande è il coperchio. Mettilo solo quando la colla è ben asciutta."

# Standees
standee-title: "Sagome"
standee-step-1: "Piega le tre linee cordonate, con la stampa all’esterno. Le due figure si toccano con la testa."
standee-step-2: "Ripiega la base sotto e incolla la sua linguetta dietro il piede dell’altra figura, per formare una
  tenda stretta."
standee-step-3: "Una monetina incollata dentro la base la rende più stabile."

# A box that is larger than the paper
parts-title: "Scatola in più parti"
parts-lay: "Taglia con taglierino e righello i bordi dritti dove le parti si uniscono. Disponi le parti in piano, come
  nella figura."
parts-flap: "Incolla ogni lembo **sotto** la parte che indica. Il bordo di quella parte va sulla linea con le frecce, e
  le pieghe tratteggiate proseguono dritte oltre la giunzione."
parts-strips: "Unisci prima le parti con la stessa lettera, in ordine di numero. Poi unisci queste strisce, a partire
  dalla A."
parts-mount: "Solo ora incolla il tutto ({sheets}) sul supporto ({board}) e ritaglia intorno."
parts-dry: "Lascia asciugare le giunzioni sotto un libro. Segna di nuovo le pieghe dove incrociano una giunzione, poi
  piega la scatola come segue."
parts-dry-mounted: "Lascia asciugare sotto un libro. Segna di nuovo ogni piega, fino al supporto, poi piega la scatola
  come segue."
parts-caption: "**{name}**: {parts} parti. Le linee continue sono giunzioni, quelle tratteggiate sono pieghe."
