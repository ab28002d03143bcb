# Model-made translation.
shuffled: "après mélange"
dealt: "au hasard"
face-down: "face cachée"
each-hand: "dans chaque main"
hand: "dans la main du joueur {player}"
