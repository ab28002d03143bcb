# Model-made translation.
flip: "Clic: voltear"
turn: "Clic: girar"
shuffle: "Barajar"
take-back: "Recoger las cartas de los asientos libres"
short-hand: "Faltan cartas en el mazo para tu mano. Devuelve algunas, levántate y vuelve a sentarte."
draw: "Robar"
cards: "Cantidad"
deal: "Repartir"
deck: "Mazo"
cards-each: "Para cada jugador sentado"
cancel: "Cancelar"
rules: "Reglas"
close: "Cerrar"
sit: "Asiento {number}"
help: "Haz clic en un asiento para sentarte. Solo tú ves la mano, al pie de la mesa. Señala una pieza para ampliarla. Un
  clic la voltea o la gira, según elijas con los dos botones o las teclas F y T. Haz clic en un dado para tirarlo.
  Arrastra el número de una pila para moverla, o haz clic en él para barajarla, voltearla o dividirla.
  Haz clic en el nombre de un mazo para robar una carta."
