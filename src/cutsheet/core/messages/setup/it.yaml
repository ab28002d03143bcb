# Model-made translation.
shuffled: "dopo aver mescolato"
dealt: "a caso"
face-down: "a faccia in giù"
each-hand: "in ogni mano"
hand: "nella mano del giocatore {player}"
