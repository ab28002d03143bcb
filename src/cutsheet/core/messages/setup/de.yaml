# Model-made translation.
shuffled: "gemischt"
dealt: "zufällig"
face-down: "verdeckt"
each-hand: "auf jeder Hand"
hand: "auf der Hand von Person {player}"
