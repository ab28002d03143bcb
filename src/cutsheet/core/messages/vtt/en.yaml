# The buttons of a table on virtualtabletop.io.
flip: "Click flips"
turn: "Click turns"
shuffle: "Shuffle"
take-back: "Take back the cards of empty seats"
short-hand: "The deck has too few of the cards for your hand. Put some back, get up, and sit down again."
draw: "Draw"
cards: "How many"
deal: "Deal"
deck: "Deck"
cards-each: "For each seated player"
cancel: "Cancel"
rules: "Rules"
close: "Close rules"
sit: "Take seat {number}"
help: "Click a seat to sit down. Only you can see what is in the hand at the foot of the table. Point at a piece to
  enlarge it. A click flips or turns it, as you choose with the two buttons or the keys F and T. Click a die to roll it.
  Drag the number on a pile to move the pile, or click the number to shuffle, flip or split it.
  Click the name of a deck to draw a card."
