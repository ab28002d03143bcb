# Model-made translation.
flip: "Clic: capovolgi"
turn: "Clic: ruota"
shuffle: "Mescola"
take-back: "Riprendi le carte dei posti liberi"
short-hand: "Nel mazzo mancano carte per la tua mano. Rimettine alcune, alzati e siediti di nuovo."
draw: "Pesca"
cards: "Quante"
deal: "Distribuisci"
deck: "Mazzo"
cards-each: "Per ogni giocatore seduto"
cancel: "Annulla"
rules: "Regole"
close: "Chiudi"
sit: "Posto {number}"
help: "Clicca su un posto per sederti. Solo tu vedi la mano, in fondo al tavolo. Punta un pezzo per ingrandirlo. Un clic
  lo capovolge o lo ruota, come scegli con i due pulsanti o i tasti F e T. Clicca su un dado per tirarlo. Trascina il
  numero di una pila per spostarla, o cliccalo per mescolarla, capovolgerla o dividerla.
  Clicca sul nome di un mazzo per pescare una carta."
