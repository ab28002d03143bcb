# Model-made translation.
flip: "Klick: wenden"
turn: "Klick: drehen"
shuffle: "Mischen"
take-back: "Karten der freien Plätze zurücknehmen"
short-hand: "Im Stapel fehlen Karten für deine Hand. Lege welche zurück, steh auf und setz dich wieder."
draw: "Ziehen"
cards: "Anzahl"
deal: "Austeilen"
deck: "Stapel"
cards-each: "Für jede Person am Tisch"
cancel: "Abbrechen"
rules: "Regeln"
close: "Schließen"
sit: "Platz {number}"
help: "Klicke auf einen Platz, um dich zu setzen. Nur du siehst, was auf der Hand am unteren Rand liegt. Zeige auf ein
  Teil, um es zu vergrößern. Ein Klick wendet oder dreht es; das wählst du mit den beiden Schaltflächen oder den Tasten
  F und T. Klicke auf einen Würfel, um ihn zu werfen. Ziehe die Zahl eines Stapels, um ihn zu verschieben, oder klicke
  sie an, um ihn zu mischen, zu wenden oder zu teilen.
  Klicke auf den Namen eines Stapels, um eine Karte zu ziehen."
