# Model-made translation.
flip: "Clic\_: retourner"
turn: "Clic\_: pivoter"
shuffle: "Mélanger"
take-back: "Reprendre les cartes des places libres"
short-hand: "Il manque des cartes dans le paquet pour votre main. Remettez-en, levez-vous et rasseyez-vous."
draw: "Piocher"
cards: "Combien"
deal: "Distribuer"
deck: "Paquet"
cards-each: "Pour chaque joueur assis"
cancel: "Annuler"
rules: "Règles"
close: "Fermer"
sit: "Place {number}"
help: "Cliquez sur une place pour vous asseoir. Vous seul voyez la main, en bas de la table. Pointez une pièce pour
  l’agrandir. Un clic la retourne ou la fait pivoter, selon votre choix avec les deux boutons ou les touches F et T.
  Cliquez sur un dé pour le lancer. Faites glisser le nombre d’une pile pour la déplacer, ou cliquez dessus pour la
  mélanger, la retourner ou la couper.
  Cliquez sur le nom d’un paquet pour piocher une carte."
