# Model-made translation.
caption: "{component}: Gestrichelte Linien sind Falze."

# Printed on flaps. A change to these changes the hashes of the pieces.
glue: "kleben"
base: "Boden"

# Dice
die-title: "Würfel"
die-step-1: "Falte jede gerillte Linie scharf, mit dem Druck nach außen."
die-step-2: "Klebe die Laschen in der Reihenfolge ihrer Nummern jeweils hinter die Fläche, auf die sie treffen. Lass
  jede anziehen, bevor du weitermachst."
die-step-3: "Die letzte Fläche hat keine eigenen Laschen. Bestreiche die übrigen Laschen mit Kleber und drücke sie wie
  einen Deckel darauf."

# A tuck box.
tuck-title: "Faltschachtel"
tuck-step-1: "Falte jede gerillte Linie, mit dem Druck nach außen."
tuck-step-2: "Klebe die lange Lasche mit der Aufschrift „kleben“ innen an die gegenüberliegende Seite, sodass eine Röhre
  entsteht. Halte sie fest, bis sie haftet."
tuck-step-3: "Klappe am Boden die beiden kleinen Laschen ein und stecke dann die große hinein."
tuck-step-4: "Lege die Karten hinein und schließe den Deckel genauso. Die Kerbe ist für den Daumen."

# A two-piece box
two-piece-title: "Stülpschachtel"
two-piece-step-1: "Falte jede gerillte Linie, mit dem Druck nach außen. Unterteil und Deckel werden gleich gebaut."
two-piece-step-2: "Stelle die beiden Wände mit den Laschen auf und klappe die Laschen nach innen."
two-piece-step-3: "Bestreiche die Laschen mit Kleber und klappe die anderen beiden Wände dagegen. Halte jede Ecke mit
  einer Klammer im rechten Winkel, bis sie trocken ist."
two-piece-step-4: "Das größere Teil ist der Deckel. Setze ihn erst auf, wenn der Kleber ganz trocken ist."

# Standees
standee-title: "Aufsteller"
standee-step-1: "Falte die drei gerillten Linien, mit dem Druck nach außen. Die beiden Figuren treffen sich an den
  Köpfen."
standee-step-2: "Klappe den Boden nach unten und klebe seine Lasche hinter den Fuß der anderen Figur, sodass ein
  schmales Zelt entsteht."
standee-step-3: "Eine kleine Münze, innen auf den Boden geklebt, gibt ihm sicheren Stand."

# A box that is larger than the paper
parts-title: "Schachtel in Teilen"
parts-lay: "Schneide die geraden Kanten, an denen die Teile zusammenstoßen, mit Messer und Lineal. Lege die Teile flach
  aus, wie im Bild."
parts-flap: "Klebe jede Lasche **unter** das Teil, das auf ihr steht. Dessen Kante liegt auf der Linie mit den
  Pfeilspitzen, und die gestrichelten Falze laufen gerade über den Stoß."
parts-strips: "Verbinde zuerst die Teile mit demselben Buchstaben, in der Reihenfolge der Zahlen. Verbinde dann diese
  Streifen, von A an."
parts-mount: "Klebe erst jetzt das Ganze ({sheets}) auf den Träger ({board}) und schneide es rundum aus."
parts-dry: "Lass die Stöße unter einem Buch trocknen. Rille die Falze nach, wo sie einen Stoß kreuzen, und falte die
  Schachtel dann wie folgt."
parts-dry-mounted: "Lass es unter einem Buch trocknen. Rille jeden Falz bis in den Träger nach und falte die Schachtel
  dann wie folgt."
parts-caption: "**{name}**: {parts} Teile. Durchgezogene Linien sind Stöße, gestrichelte sind Falze."
