# Model-made translation.
shuffled: "tras barajar"
dealt: "al azar"
face-down: "boca abajo"
each-hand: "en cada mano"
hand: "en la mano del jugador {player}"
