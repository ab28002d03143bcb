# Model-made translation.
title: "{title}: Druckanleitung"
task: "Drucken, schneiden und zusammenbauen"
task-update: "So bringst du dein Exemplar auf den neuesten Stand"
summary:
  one: "{task}: {pieces} auf {count} Bogen {paper}"
  other: "{task}: {pieces} auf {count} Bögen {paper}"
for-copies: ", für {copies} Exemplare des Spiels"
only-print: "So wird gedruckt"
only-changes: "Was sich seit dem letzten Druck geändert hat"
sheets:
  one: "Bogen {numbers}"
  other: "Bögen {numbers}"
odd-pages: "{pages}, nur ungerade Seiten"
even-pages: "{pages}, nur gerade Seiten"

# What a reprint replaces
discard: "Aussortieren"
discard-rules: "Die Regeln haben sich geändert: Ersetze deinen Ausdruck von {files}."
discard-none: "Behalte alle Teile, die du hast."
discard-count:
  one: "Nimm zuerst **{count} altes Teil** heraus, damit sich Alt und Neu nicht mischen."
  other: "Nimm zuerst **{count} alte Teile** heraus, damit sich Alt und Neu nicht mischen."
discard-copies: "Die Zahlen gelten für alle {copies} Exemplare des Spiels zusammen."
discard-caption: "{component}: {reason}"
discard-more: "Und {copies} weitere ({components}). **cutsheet diff** nennt sie alle."
if-older-box: "Drucke und ersetze {names} nur, wenn deine Schachtel älter als Version {since} ist."
reason-changed: "geändert"
reason-removed: "entfernt"
reason-spare-copies: "überzählig"
column-component: "Komponente"
column-why: "Grund"

# Paper and tools
need: "Was du brauchst"
need-stock: "**{sheets} {stock}, {paper}**, für: {contents}."
need-card: "**{sheets} {stock}, {paper}**, mit 200 bis 300 g/m²: so schwer, wie dein Drucker es erlaubt."
need-thin-card: "**{sheets} {stock}, {paper}**, mit 120 bis 200 g/m², da zwei Lagen zusammengeklebt werden."
need-labels: "**{sheets} {stock}, {paper}**, mit einem Etikett pro Bogen."
need-precut: "**{sheets} {stock}**, vorgestanzt, für: {contents}."
need-mounted: "**{sheets} {stock}, {paper}**, und **{boards} {board}** zum Aufziehen."
need-large-board: "**{boards} {board}, mindestens {size}**, zum Aufziehen: {name}."
tight-box: "**Nimm möglichst dünnen Karton.** Mit zwei Lagen passt der Inhalt ({contents}) vielleicht nicht in die
  Schachtel ({box})."
larger-box: "Für eine größere Schachtel erhöhe ihren Wert **{key}**."
need-rules-one-side:
  one: "**{count} Blatt Normalpapier** für die Regeln."
  other: "**{count} Blatt Normalpapier** für die Regeln."
need-rules:
  one: "**{count} Blatt Normalpapier** für die Regeln, beidseitig bedruckt."
  other: "**{count} Blatt Normalpapier** für die Regeln, beidseitig bedruckt."
need-knife: "Ein Bastelmesser mit frischer Klinge, ein Stahllineal und eine Schneidematte."
need-scissors: "Eine kleine, scharfe Schere für die Teile mit einer Umrisslinie."
need-scorer: "Eine stumpfe Spitze zum Rillen der Falze, etwa ein leerer Kugelschreiber."
need-spray: "Sprühkleber oder einen Klebestift, da Flüssigkleber den Bogen wellt, und ein schweres Buch."
need-pins: "Mindestens zwei Pinnnadeln."
need-glue: "Weißleim oder doppelseitiges Klebeband für Laschen und Stöße."
need-tape: "Gewebeband und klares Klebeband für die Scharniere."
need-split-pins:
  one: "**{count} Musterbeutelklammer** für ein Loch von {size} mm."
  other: "**{count} Musterbeutelklammern** für Löcher von {size} mm."
need-dice:
  one: "**{count} Blankowürfel mit {sides} Seiten**, {size} mm groß oder etwas größer."
  other: "**{count} Blankowürfel mit {sides} Seiten**, {size} mm groß oder etwas größer."
need-sleeves:
  one: "**{count} Kartenhülle** mit blickdichter Rückseite für eine Karte von {sizes} und eine alte Karte zum
    Verstärken."
  other: "**{count} Kartenhüllen** mit blickdichter Rückseite für Karten von {sizes} und ebenso viele alte Karten zum
    Verstärken."
need-punch: "Wenn du runde Ecken möchtest, einen Eckenstanzer mit {sizes}."

# Printing
print: "Drucken"
column-file: "Datei"
column-pages: "Seiten"
column-on: "Auf"
column-sides: "Druck"
column-holds: "Inhalt"
one-side: "einseitig"
two-sides: "beidseitig"
plain-paper: "Normalpapier"
the-rules: "die Regeln"
same-sheets: "dieselben Bögen"
their-backs: "ihre Rückseiten"
one-sided: "Manche Rückseiten sind leer ({sheets}), daher nennt die Tabelle nur die Seiten, die **einseitig** zu drucken
  sind. Du kannst auch die ganze Datei beidseitig drucken."
settings: "Druckereinstellungen"
scale: "Skalierung: **Tatsächliche Größe** oder 100\_%. Nie Anpassen, Verkleinern oder Randlos: Das ändert die Größe der
  Teile."
paper: "Papier: **{paper}**, Hochformat. Stelle die Papiersorte passend zum Material ein."
centre: "Position: **zentriert** auf dem Papier. Die Seite ist kleiner, und nur so treffen sich Vorder- und Rückseiten."
duplex-long: "Beidseitig: **an, an der langen Kante wenden**, wo die Tabelle es angibt."
duplex-short: "Beidseitig: **an, an der kurzen Kante wenden**, wo die Tabelle es angibt."
duplex-off: "Beidseitig: **aus**."
pads: "Die Seiten drucken"
pads-scale: "Drucke auch diese in **tatsächlicher Größe**. Die meisten Drucker lassen einen weißen Rand."
pad: "**{file}** ({contents}): {sheets} {paper}, {stock}."
pad-large: "Die Datei ist zu groß für das andere Papier. Hast du dieses Format nicht, wähle nur hier Anpassen."
pad-flip-long: "Drucke beidseitig und wende an der **langen Kante**."
pad-flip-short: "Drucke beidseitig und wende an der **kurzen Kante**."
pad-by-hand: "Kann dein Drucker das nicht: Jede gerade Seite ist die Rückseite der vorigen. Drucke Seite 1, lege das Blatt wieder ein und drucke Seite 2. Passen beide zusammen, drucke die übrigen ungeraden Seiten und lege die Blätter für die geraden **in derselben Reihenfolge** wieder ein."
pad-mount-backs: "Drucke nur einseitig. Klebe jede Vorderseite auf {board} und die Seite danach auf die andere
  Seite, Oberkante an Oberkante und rundum bündig."
pad-cut: "Schneide entlang der dünnen Linien auf {size}."
turns-long: "Jeder Bogen wird wie eine Buchseite gewendet."
turns-short: "Jeder Bogen wird wie das Blatt eines Notizblocks gewendet."
moved: "Die Rückseiten sind für einen bestimmten Drucker um {moves} verschoben. Verwende diesen Drucker."
moved-right: "{by} mm nach rechts"
moved-left: "{by} mm nach links"
moved-down: "{by} mm nach unten"
moved-up: "{by} mm nach oben"
moved-clockwise: "{by}° im Uhrzeigersinn"
moved-anticlockwise: "{by}° gegen den Uhrzeigersinn"
try:
  one: "**Drucke zuerst Seite {pages} zur Probe auf Normalpapier.**"
  other: "**Drucke zuerst die Seiten {pages} zur Probe auf Normalpapier.**"
try-both: "**Drucke zuerst Seite {front} der Vorderseiten und Seite {back} der Rückseiten zur Probe auf Normalpapier.**"
measure: "Das Lineal am Rand muss {length} mm lang sein. Sonst wurde die Seite skaliert."
measure-piece: "Das Lineal am Rand muss {length} mm messen und ein Teil ({component}) {size}. Sonst wurde die Seite
  skaliert."
try-precut: "Halte sie mit einem vorgestanzten Bogen gegen das Licht: Jedes Teil muss auf einem Feld liegen."
targets: "Halte den Bogen gegen das Licht: Die Fadenkreuze beider Seiten sollten sich decken."
drift: "Liegen sie mehr als {most} mm auseinander, führe **cutsheet calibrate** aus und erzeuge die Dateien neu."
drift-player: "Liegen sie mehr als {most} mm auseinander, stelle die Papierführung enger und lege die Bögen einzeln ein.
  Hilft das nicht, drucke Vorder- und Rückseiten getrennt und klebe sie zusammen, mit einer Nadel durch jedes
  Fadenkreuz."
marks-in-margin: "Manche Schnittmarken liegen weniger als {margin} mm vom Papierrand entfernt ({sheets})."
margin: "Werden sie nicht gedruckt, verwende **{option}**."
margin-player: "Werden sie nicht gedruckt, lege das Lineal an die Kanten der Teile."
refeed: "Die Bögen erneut einlegen"
refeed-turn-long: "Seitlich wenden: Dieselbe Kante geht zuerst hinein."
refeed-turn-short: "Kopfüber wenden: Die andere Kante geht zuerst hinein."
refeed-arrow: "Zeichne für den Probedruck einen Pfeil auf das oberste Blatt im Fach, der in den Drucker zeigt."
refeed-side: "Drucke die Vorderseiten. Ist die Seite mit dem Pfeil bedruckt, kommen die Bögen **mit dem Druck nach
  unten** zurück, sonst **mit dem Druck nach oben**."
refeed-edge-long: "In beiden Fällen geht die Kante, auf die der Pfeil zeigt, **wieder zuerst** hinein."
refeed-edge-short: "In beiden Fällen geht die Kante, auf die der Pfeil zeigt, **zuletzt** hinein."
refeed-aside: "Lege die Bögen ohne Rückseite beiseite ({sheets}). Die Tabelle nennt die Seiten für die übrigen."
refeed-lowest: "Lass die Vorderseiten flach trocknen. Lege sie mit der **niedrigsten Bogennummer oben** ein und drucke
  die Rückseiten."
refeed-highest: "Lass die Vorderseiten flach trocknen. Lege sie mit der **höchsten Bogennummer oben** ein und drucke die
  Rückseiten."
refeed-tray: "Musstest du den Stapel dafür umsortieren, verwende nächstes Mal --tray {tray}."
refeed-stocks: "Drucke ein Material fertig, bevor du mit dem nächsten beginnst."

# Gluing whole sheets
mount: "Aufziehen"
mount-step: "Klebe {sheets} auf {board} und streiche von der Mitte aus glatt. Lass alles vor dem Schneiden unter einem
  Buch trocknen."
fold: "Falten und kleben"
fold-step-1: "Rille {sheets} entlang der Falzlinie, von Rand zu Rand."
fold-step-2: "Falte mit dem Druck nach außen. Richte dich nach der Linie, nicht nach den Papierkanten: Sie müssen sich
  nicht treffen."
fold-step-3: "Öffne den Bogen, bestreiche die ganze Innenseite mit Kleber und streiche ihn vom Falz aus zu."
fold-step-4: "Lass ihn unter einem Buch trocknen. Schneide dann von der Seite mit den Marken durch beide Lagen."
fold-caption: "Die Rückseiten klappen nach hinten."
pair: "Die Rückseiten aufkleben"
pair-step-1: "Auf die Vorderseiten folgt jeweils eine Seite mit Rückseiten ({sheets}). Lege sie paarweise zusammen."
pair-step-2: "Klebe die Vorderseiten auf die Pappe, falls du welche verwendest. Stich Nadeln senkrecht durch die
  Fadenkreuze."
pair-step-3-long: "Durchstich die Fadenkreuze der Rückseiten und bestreiche ihre leere Seite mit Kleber. Schiebe sie mit
  dem Druck nach außen auf die Nadeln, Oberkante an Oberkante."
pair-step-3-short: "Durchstich die Fadenkreuze der Rückseiten und bestreiche ihre leere Seite mit Kleber. Schiebe sie
  mit dem Druck nach außen auf die Nadeln, Oberkante an Unterkante."
pair-step-4: "Streiche von der Mitte aus glatt, zieh die Nadeln heraus und lass alles vor dem Schneiden unter einem Buch
  trocknen."
pair-caption: "Nadeln richten die Fadenkreuze aus."
layer-fronts: "Vorderseiten, oben"
layer-board: "ggf. Pappe"
layer-backs: "Rückseiten, unten"

# Cutting
cut: "Schneiden"
work: "Insgesamt: **{work}**."
ruler-cuts:
  one: "{count} Schnitt am Lineal"
  other: "{count} Schnitte am Lineal"
scissor-pieces:
  one: "{count} Teil für die Schere"
  other: "{count} Teile für die Schere"
marks-on-fronts: "Arbeite auf den Vorderseiten."
marks-on-backs: "Schneide jeden Bogen mit Rückseite von hinten, denn dort sind seine Marken."
marks-on-both: "Beide Seiten sind markiert: Schneide von der, die am genauesten werden muss."
marks-ends: "Lege für einen geraden Schnitt das Lineal an zwei gegenüberliegende Marken, auf die Teile, die du behältst,
  und zieh mehrmals leicht durch."
marks-lines: "Lege für einen geraden Schnitt das Lineal knapp innerhalb der Linie auf die Teile, die du behältst, und
  zieh mehrmals leicht durch."
marks-none: "Diese Bögen haben keine Schnittmarken: Sie sind für einen Schneideplotter oder ein Schneidegerät mit
  Anschlag gedacht."
shared-cuts: "Wo sich Marker berühren, genügt ein Schnitt für beide."
not-drawn: "Ohne Zeichnung: {sheets}. Es gelten dieselben Schritte."
numbered: "Die Zeichnungen zeigen die Linien jedes Schritts mit seiner Nummer. Überspringe Schritte, die ein Bogen nicht
  hat."
step-score: "**Rille** die gestrichelten Linien am Lineal, solange der Bogen ganz ist. Drücke nur eine Rille, ohne zu
  schneiden."
step-holes: "**Löcher.** Schneide jedes Loch mit dem Messer aus, solange ringsum noch Papier zum Festhalten ist."
step-slits: "**Schlitze.** Schneide die kurzen durchgezogenen Linien, die innerhalb eines Teils enden."
step-blocks: "**Teile den Bogen in Blöcke**, entlang der langen grauen Linien. Beginne mit einer, die ganz durchgeht."
step-down: "**Schneide längs,** an allen Teilen einer Spalte vorbei. Hör vor dem Papierrand auf: So hält der Rand die
  Teile und ihre Marken zusammen."
step-slant: "**Schneide die schrägen Linien,** erst alle einer Richtung, dann die der anderen, und hör vor dem
  Papierrand auf. Keine Linie trifft ein Teil, und die Reste dazwischen sind Abfall."
step-across: "**Schneide quer,** an allen Teilen einer Reihe vorbei."
step-edges: "**Kanten mit Linie.** Wo eine dünne Linie an einer geraden Kante liegt, träfe ein durchgehender Schnitt ein
  anderes Teil. Lege das Lineal knapp innerhalb der Linie an und schneide **nur so weit, wie sie reicht**."
step-outlines: "**Umrisse.** Schneide jedes Teil mit einer dünnen Umrisslinie erst grob mit der Schere aus, dann knapp
  innerhalb der Linie."
step-precut: "**Vorgestanzte Bögen.** Zieh jedes Etikett ab, oder knicke jede Perforation in beide Richtungen und reiße
  sie dann ab."
machine: "**Mit einem Schneideplotter** lade die Datei jedes Bogens, etwa {file}, oder die DXF-Datei daneben. Behalte
  die Originalgröße bei: Die Seite misst {size}."
machine-place: "Die grünen Marken sind die Ecken der Seite. Wähle alles aus, gib ihm die Größe der Seite
  und setze seine linke obere Ecke auf 0, 0. Schalte dann das Schneiden der grünen Marken aus."
machine-marks: "Lass ihn zuerst die Passermarken lesen."
machine-fixed: "Der Auftrag für einen vollen Bogen passt für jeden Bogen mit Teilen dieser Form und Größe."

# Assembly
assemble: "Zusammenbauen"
subject: "{subject} ({sheets})"
folded: "Gefaltete Teile"
folded-step: "Falte entlang jeder gerillten Linie: {components}."
hinges: "Scharniere"
hinges-cut: "Pappe ist zu dick zum Falten. Schneide sie mit Messer und Lineal an jeder gestrichelten Falzlinie ganz
  durch: {components}."
hinges-tape: "Lege die Felder Kante an Kante und verbinde sie wieder mit Klebeband. Ein Scharnier klappt zum Band hin
  zu. Beklebe daher nur eine Seite: hinten mit Gewebeband oder vorn mit klarem Band."
hinges-zigzag: "Für ein Zickzack, das sich flach zusammenlegen lässt, wechsle von Scharnier zu Scharnier die Seite."
hinges-chain: "Wo sich Falze kreuzen, verbinde die Felder zu einer einzigen Kette und lass die übrigen Stöße offen. Vier
  Felder ergeben ein U mit drei Scharnieren."
dials: "Drehscheiben"
dials-step: "Lege die Teile ({components}) mit der Vorderseite nach oben aufeinander, die kleinen Löcher übereinander
  und Fenster oder Zeiger zuoberst. Stecke eine Musterbeutelklammer hindurch und biege sie locker auf, damit sich die
  Teile drehen."
stickers: "Würfelaufkleber"
stickers-step: "Beklebe einen Würfel nach dem anderen ({components}). Setze einen Aufkleber mittig auf jede Seite und
  reibe die Ränder fest."
stickers-seven: "Bei einem sechsseitigen Zahlenwürfel ergeben gegenüberliegende Seiten zusammen sieben."
boards: "Spielpläne"
boards-lay: "Lege die Stücke nach ihrer Beschriftung aus: Buchstaben laufen von links nach rechts, Zahlen von oben nach
  unten."
boards-flap: "Jedes Stück hat am rechten und unteren Stoß eine Lasche. Klebe sie **unter** das nächste Stück, sodass
  dessen Kante auf der Linie mit den Pfeilspitzen liegt."
boards-rows: "Verbinde jede Reihe von links nach rechts und dann die Reihen von oben nach unten."
boards-mount: "Klebe das Ganze ({sheets}) erst jetzt auf {board} und schneide ringsum ab."
boards-thick: "Manche Stücke ({sheets}) sind zu dick zum Überlappen. Schneide ihre Laschen an dieser Linie ab und
  verbinde die Stöße mit Klebeband."
boards-caption: "**{name}**: {parts} Stücke ergeben {size}."
replace: "Neue Stücke für {name}"
replace-check: "Behalte deinen Spielplan. Suche jedes neue Stück im Bild und prüfe, ob es zu den Stößen passt."
replace-elsewhere: "Liegen die Stöße deines Spielplans anders, drucke ihn ganz aus der vollständigen Version."
replace-trim: "Schneide etwaige Laschen vom neuen Stück ab, knapp innerhalb der Linie mit den Pfeilspitzen."
replace-cover: "Klebe das neue Stück Kante auf Kante **auf** das alte. Seine Nachbarn bleiben, wie sie sind."
replace-cut-out: "Schneide das alte Stück mit Messer und Lineal entlang seiner Stöße auf der Vorderseite heraus, durch
  alle Lagen."
replace-let-in: "Setze das neue Stück ein. Klebe etwaige Laschen **unter** seine Nachbarn und verbinde die übrigen Stöße
  von hinten mit Klebeband."
replace-tape: "Setze das neue Stück ein und verbinde seine Stöße von hinten mit Klebeband."
replace-hinge-cut: "Der Spielplan hat hier ein Scharnier. Sobald das neue Stück sitzt, schneide es mit Messer und Lineal
  an jeder gestrichelten Falzlinie ganz durch."
replace-hinge-tape: "Erneuere überklebtes oder zerschnittenes Scharnierband auf derselben Seite wie zuvor. Wo die Felder
  nicht verbunden waren, lass sie getrennt."
replace-alike: " Das gilt für ein Exemplar, dessen Stöße wie im Bild liegen."
replace-copies: " Mach das bei allen {copies} Exemplaren."
replace-caption:
  one: "**{name}**: Ersetze das Stück {parts}."
  other: "**{name}**: Ersetze die Stücke {parts}."
sleeves: "Kartenhüllen"
sleeves-step: "Stecke jede Karte vor einer alten Karte in eine Hülle. Nimm für jeden Stapel Hüllen einer Farbe."
no-backs: "In dieser Anordnung fehlen die Rückseiten von: {components}."
other-layout: "Braucht das Spiel sie, wähle ein anderes --layout."

# The checklist
checklist: "Checkliste"
pieces: "Teile"
others: "Weitere Teile"
group: "{name} ({copies}, {sheets})"
and-more: "Und {copies} weitere, von {first} bis {last}."
and-more-unnamed: "Und {copies} weitere."
see-manifest: "manifest.json nennt sie alle."
