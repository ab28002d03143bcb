# Model-made translation.
title: "{title}: guida alla stampa"
task: "Come stamparlo, tagliarlo e montarlo"
task-update: "Come aggiornare la tua copia"
summary:
  one: "{task}: {pieces} su {count} foglio {paper}"
  other: "{task}: {pieces} su {count} fogli {paper}"
for-copies: ", per {copies} copie del gioco"
only-print: "Come stamparlo"
only-changes: "Che cosa è cambiato dall’ultima stampa"
sheets:
  one: "foglio {numbers}"
  other: "fogli {numbers}"
odd-pages: "{pages}, solo le dispari"
even-pages: "{pages}, solo le pari"

# What a reprint replaces
discard: "Da eliminare"
discard-rules: "Le regole sono cambiate: sostituisci la tua copia di {files}."
discard-none: "Conserva tutti i pezzi che hai."
discard-count:
  one: "Togli prima **{count} vecchio pezzo**, per non mescolarlo con i nuovi."
  other: "Togli prima **{count} vecchi pezzi**, per non mescolarli con i nuovi."
discard-copies: "Le quantità sono il totale delle {copies} copie del gioco."
discard-caption: "{component}: {reason}"
discard-more: "E altri {copies} ({components}). **cutsheet diff** li elenca tutti."
if-older-box: "Stampa e sostituisci {names} solo se la tua scatola è precedente alla versione {since}."
reason-changed: "modificato"
reason-removed: "rimosso"
reason-spare-copies: "copie in più"
column-component: "Componente"
column-why: "Motivo"

# Paper and tools
need: "Che cosa serve"
need-stock: "**{sheets} di {stock} {paper}** per: {contents}."
need-card: "**{sheets} di {stock} {paper}** da 200 a 300 g/m²: il più pesante che la stampante accetta."
need-thin-card: "**{sheets} di {stock} {paper}** da 120 a 200 g/m², perché si incollano due strati."
need-labels: "**{sheets} di {stock} {paper}**, con una sola etichetta per foglio."
need-precut: "**{sheets} di {stock}**, carta pretagliata, per: {contents}."
need-mounted: "**{sheets} di {stock} {paper}** e **{boards} di {board}** come supporto."
need-large-board: "**{boards} di {board}, di almeno {size}**, come supporto: {name}."
tight-box: "**Usa il cartoncino più sottile che puoi.** Con due strati, il contenuto ({contents}) potrebbe non entrare
  nella scatola ({box})."
larger-box: "Per una scatola più capiente, aumenta il suo valore **{key}**."
need-rules-one-side:
  one: "**{count} foglio di carta comune** per le regole."
  other: "**{count} fogli di carta comune** per le regole."
need-rules:
  one: "**{count} foglio di carta comune** per le regole, in fronte-retro."
  other: "**{count} fogli di carta comune** per le regole, in fronte-retro."
need-knife: "Un taglierino con lama nuova, un righello di metallo e un tappetino da taglio."
need-scissors: "Forbici piccole e affilate, per i pezzi contornati da una linea."
need-scorer: "Una punta smussata per segnare le pieghe, per esempio una biro scarica."
need-spray: "Colla spray o stick, perché quella liquida imbarca i fogli, e un libro pesante."
need-pins: "Almeno due puntine."
need-glue: "Colla vinilica o nastro biadesivo, per linguette e giunzioni."
need-tape: "Nastro telato e nastro trasparente, per le cerniere."
need-split-pins:
  one: "**{count} fermacampione**, per un foro da {size} mm."
  other: "**{count} fermacampioni**, per fori da {size} mm."
need-dice:
  one: "**{count} dado neutro a {sides} facce**, da {size} mm o poco più."
  other: "**{count} dadi neutri a {sides} facce**, da {size} mm o poco più."
need-sleeves:
  one: "**{count} bustina** con dorso opaco, per una carta da {sizes}, e una vecchia carta per irrigidirla."
  other: "**{count} bustine** con dorso opaco, per carte da {sizes}, e altrettante vecchie carte per irrigidirle."
need-punch: "Se vuoi gli angoli arrotondati, una fustella per angoli da {sizes}."

# Printing
print: "Stampare"
column-file: "File"
column-pages: "Pagine"
column-on: "Supporto"
column-sides: "Lati"
column-holds: "Contenuto"
one-side: "uno"
two-sides: "due"
plain-paper: "carta comune"
the-rules: "le regole"
same-sheets: "gli stessi fogli"
their-backs: "il loro retro"
one-sided: "Su alcuni fogli il retro è vuoto ({sheets}), quindi la tabella indica solo le pagine da stampare **su un
  solo lato**. Puoi anche stampare tutto il file in fronte-retro."
settings: "Impostazioni della stampante"
scale: "Scala: **Dimensioni effettive** o 100%. Mai Adatta, Riduci o Senza bordi: cambiano la misura dei pezzi."
paper: "Carta: **{paper}**, verticale. Imposta il tipo di carta adatto al supporto."
centre: "Posizione: **centrata** sul foglio. La pagina è più piccola, e solo così fronte e retro coincidono."
duplex-long: "Fronte-retro: **sì, sul lato lungo**, dove la tabella indica due lati."
duplex-short: "Fronte-retro: **sì, sul lato corto**, dove la tabella indica due lati."
duplex-off: "Fronte-retro: **no**."
pads: "Stampa le pagine"
pads-scale: "Stampa anche queste a **dimensioni effettive**. Quasi tutte le stampanti lasciano un bordo bianco."
pad: "**{file}** ({contents}): {sheets} {paper}, {stock}."
pad-large: "È troppo grande per l’altra carta. Se non hai questo formato, scegli Adatta solo per questo file."
pad-flip-long: "Stampalo fronte-retro, sul **lato lungo**."
pad-flip-short: "Stampalo fronte-retro, sul **lato corto**."
pad-by-hand: "Se la stampante non può: ogni pagina pari è il retro della precedente. Stampa la pagina 1, ricarica quel foglio e stampa la pagina 2. Se i due lati combaciano, stampa le altre dispari e ricarica quei fogli **nello stesso ordine** per le pari."
pad-mount-backs: "Stampa su un solo lato. Incolla ogni fronte sul supporto ({board}) e la pagina successiva
  sull’altro lato, con i bordi superiori insieme e tutti i bordi allineati."
pad-cut: "Taglia lungo le linee sottili, a {size}."
turns-long: "Ogni foglio si gira come la pagina di un libro."
turns-short: "Ogni foglio si gira come quello di un bloc-notes."
moved: "Il retro è spostato di {moves}, per una stampante precisa. Usa quella stampante."
moved-right: "{by} mm a destra"
moved-left: "{by} mm a sinistra"
moved-down: "{by} mm in basso"
moved-up: "{by} mm in alto"
moved-clockwise: "{by}° in senso orario"
moved-anticlockwise: "{by}° in senso antiorario"
try:
  one: "**Prova prima la pagina {pages} su carta comune.**"
  other: "**Prova prima le pagine {pages} su carta comune.**"
try-both: "**Prova prima la pagina {front} del fronte e la pagina {back} del retro su carta comune.**"
measure: "Il righello sul margine deve misurare {length} mm. Altrimenti la pagina è stata ridimensionata."
measure-piece: "Il righello sul margine deve misurare {length} mm, e un pezzo ({component}) {size}. Altrimenti la pagina
  è stata ridimensionata."
try-precut: "Sovrapponila a un foglio pretagliato, in controluce: ogni pezzo deve cadere su una casella."
targets: "Guarda il foglio in controluce: i crocini dei due lati devono coincidere."
drift: "Se distano più di {most} mm, esegui **cutsheet calibrate** e rigenera i file."
drift-player: "Se distano più di {most} mm, stringi le guide della carta e carica un foglio alla volta. Se non basta,
  stampa fronte e retro su fogli separati e incollali con uno spillo in ogni crocino."
marks-in-margin: "Alcuni segni di taglio sono a meno di {margin} mm dal bordo ({sheets})."
margin: "Se non vengono stampati, usa **{option}**."
margin-player: "Se non vengono stampati, allinea il righello ai bordi dei pezzi."
refeed: "Ricaricare i fogli"
refeed-turn-long: "Giralo di lato: entra per primo lo stesso bordo."
refeed-turn-short: "Capovolgilo: entra per primo il bordo opposto."
refeed-arrow: "Per la prova, disegna a matita una freccia sul primo foglio del vassoio, rivolta verso la stampante."
refeed-side: "Stampa il fronte. Se la stampa è sul lato della freccia, i fogli rientrano **con la stampa in giù**.
  Altrimenti rientrano **con la stampa in su**."
refeed-edge-long: "In entrambi i casi, il bordo indicato dalla freccia entra **di nuovo per primo**."
refeed-edge-short: "In entrambi i casi, il bordo indicato dalla freccia entra **per ultimo**."
refeed-aside: "Metti da parte i fogli senza retro ({sheets}). La tabella indica le pagine per gli altri."
refeed-lowest: "Lascia asciugare i fogli in piano. Ricaricali con **il numero più basso in cima** e stampa il retro."
refeed-highest: "Lascia asciugare i fogli in piano. Ricaricali con **il numero più alto in cima** e stampa il retro."
refeed-tray: "Se hai dovuto invertire la pila, la prossima volta usa --tray {tray}."
refeed-stocks: "Finisci un supporto prima di passare al successivo."

# Gluing whole sheets
mount: "Incollare sul supporto"
mount-step: "Incolla la stampa ({sheets}) sul supporto ({board}), lisciando dal centro. Lascia asciugare sotto un libro
  prima di tagliare."
fold: "Piegare e incollare"
fold-step-1: "Segna la linea di piega da un bordo all’altro ({sheets})."
fold-step-2: "Piega con la stampa all’esterno. Segui la linea e non i bordi del foglio: possono non coincidere."
fold-step-3: "Apri il foglio, stendi la colla su tutto l’interno e richiudilo lisciando dalla piega."
fold-step-4: "Lascia asciugare sotto un libro. Poi taglia entrambi gli strati, dal lato dei segni."
fold-caption: "Il retro si piega dietro il fronte."
pair: "Incollare il retro"
pair-step-1: "Alla pagina del fronte segue quella del retro ({sheets}). Abbinale."
pair-step-2: "Incolla il fronte sul cartone, se lo usi. Infila le puntine ben dritte nei crocini."
pair-step-3-long: "Fora i crocini del retro e stendi la colla sul lato bianco. Infilalo sulle puntine con la stampa
  all’esterno e i bordi superiori dalla stessa parte."
pair-step-3-short: "Fora i crocini del retro e stendi la colla sul lato bianco. Infilalo sulle puntine con la stampa
  all’esterno e i bordi superiori da parti opposte."
pair-step-4: "Liscia dal centro, togli le puntine e lascia asciugare sotto un libro prima di tagliare."
pair-caption: "Le puntine allineano i crocini."
layer-fronts: "fronte, in su"
layer-board: "eventuale cartone"
layer-backs: "retro, in giù"

# Cutting
cut: "Tagliare"
work: "In tutto: **{work}**."
ruler-cuts:
  one: "{count} taglio con il righello"
  other: "{count} tagli con il righello"
scissor-pieces:
  one: "{count} pezzo con le forbici"
  other: "{count} pezzi con le forbici"
marks-on-fronts: "Lavora sul fronte."
marks-on-backs: "Taglia dal retro i fogli che ne hanno uno, perché i segni sono lì."
marks-on-both: "I segni sono su entrambi i lati: taglia da quello che deve venire più preciso."
marks-ends: "Per un taglio dritto, appoggia il righello tra due segni opposti, sopra i pezzi da tenere, e fai più
  passate leggere."
marks-lines: "Per un taglio dritto, appoggia il righello appena dentro la linea, sopra i pezzi da tenere, e fai più
  passate leggere."
marks-none: "Questi fogli non hanno segni di taglio: sono pensati per un plotter da taglio o una taglierina con
  battute."
shared-cuts: "Dove i segnalini si toccano, un solo taglio serve per entrambi."
not-drawn: "Senza disegno: {sheets}. Valgono gli stessi passaggi."
numbered: "I disegni mostrano le linee di ogni passaggio, con il suo numero. Salta i passaggi che un foglio non ha."
step-score: "**Segna** le linee tratteggiate con il righello finché il foglio è intero. Premi un solco, senza tagliare."
step-holes: "**Fori.** Ritaglia ogni foro con il taglierino, finché intorno c’è carta da tenere."
step-slits: "**Fessure.** Taglia le brevi linee continue che finiscono dentro un pezzo."
step-blocks: "**Dividi il foglio in blocchi** lungo le lunghe linee grigie. Comincia da una che lo attraversa tutto."
step-down: "**Taglia in verticale,** lungo tutti i pezzi allineati. Fermati prima del bordo del foglio: così il margine
  tiene insieme i pezzi e i loro segni."
step-slant: "**Taglia le linee oblique,** prima tutte quelle di una direzione, e fermati prima del bordo del foglio.
  Nessuna linea entra in un pezzo, e i ritagli tra i pezzi sono scarti."
step-across: "**Taglia in orizzontale,** lungo tutti i pezzi allineati."
step-edges: "**Bordi con linea.** Dove una linea sottile corre lungo un bordo dritto, un taglio passante colpirebbe un
  altro pezzo. Appoggia il righello appena dentro la linea e taglia **solo fin dove arriva**."
step-outlines: "**Contorni.** Con le forbici, ritaglia grossolanamente ogni pezzo contornato da una linea sottile, e poi
  appena dentro la linea."
step-precut: "**Carta pretagliata.** Stacca ogni etichetta, oppure piega ogni perforazione nei due sensi e poi strappa."
machine: "**Con un plotter da taglio,** carica il file di ogni foglio, come {file}, o il DXF accanto. Mantieni le
  dimensioni reali: la pagina misura {size}."
machine-place: "I segni verdi sono gli angoli della pagina. Seleziona tutto, dagli le dimensioni della pagina
  e metti l’angolo in alto a sinistra a 0, 0. Poi disattiva il taglio dei segni verdi."
machine-marks: "Fagli leggere prima i segni di registro."
machine-fixed: "Il lavoro di un foglio pieno vale per tutti i fogli con pezzi di quella forma e misura."

# Assembly
assemble: "Montare"
subject: "{subject} ({sheets})"
folded: "Pezzi da piegare"
folded-step: "Piega lungo ogni linea segnata: {components}."
hinges: "Cerniere"
hinges-cut: "Il cartone è troppo spesso per piegarlo. Taglialo del tutto lungo ogni linea tratteggiata, con taglierino e
  righello: {components}."
hinges-tape: "Accosta i pannelli bordo a bordo e riuniscili con il nastro. Una cerniera si chiude verso il suo nastro,
  quindi mettilo su un solo lato: telato sul retro o trasparente sul fronte."
hinges-zigzag: "Per una fisarmonica che si ripone piatta, cambia lato da una cerniera alla successiva."
hinges-chain: "Dove le pieghe si incrociano, unisci i pannelli in un’unica catena e lascia aperte le altre giunzioni.
  Quattro pannelli formano una U, con tre cerniere."
dials: "Dischi girevoli"
dials-step: "Sovrapponi i pezzi ({components}) a faccia in su, con i fori piccoli allineati e la finestra o la freccia
  in cima. Infila un fermacampione e aprine le alette senza stringere, così che i pezzi girino."
stickers: "Adesivi per dadi"
stickers-step: "Fai un dado alla volta ({components}). Centra un adesivo su ogni faccia e premi bene i bordi."
stickers-seven: "In un dado numerato a sei facce, la somma delle facce opposte è sette."
boards: "Tabelloni"
boards-lay: "Disponi le parti secondo le sigle: le lettere vanno da sinistra a destra, e i numeri dall’alto in basso."
boards-flap: "Ogni parte ha un lembo sulle giunzioni destra e inferiore. Incollalo **sotto** la parte successiva, in
  modo che il bordo di questa cada sulla linea con le frecce."
boards-rows: "Unisci ogni fila da sinistra a destra, poi le file dall’alto in basso."
boards-mount: "Solo ora incolla il tutto ({sheets}) sul supporto ({board}) e rifila intorno."
boards-thick: "Alcune parti ({sheets}) sono troppo spesse per sovrapporsi. Taglia i lembi lungo quella linea e uniscile
  con il nastro."
boards-caption: "**{name}**: {parts} parti formano {size}."
replace: "Parti nuove per {name}"
replace-check: "Tieni il tuo tabellone. Trova ogni parte nuova nella figura e controlla che corrisponda alle giunzioni."
replace-elsewhere: "Se il tuo tabellone è unito in altri punti, stampalo per intero dalla versione completa."
replace-trim: "Taglia gli eventuali lembi della parte nuova, appena dentro la linea con le frecce."
replace-cover: "Incolla la parte nuova **sopra** quella vecchia, bordo su bordo. Le parti vicine restano come sono."
replace-cut-out: "Ritaglia la parte vecchia lungo le sue giunzioni sul fronte, attraverso tutti gli strati, con
  taglierino e righello."
replace-let-in: "Inserisci la parte nuova. Incolla gli eventuali lembi **sotto** le parti vicine e fissa le altre
  giunzioni sul retro con il nastro."
replace-tape: "Inserisci la parte nuova e fissa le sue giunzioni sul retro con il nastro."
replace-hinge-cut: "Qui il tabellone ha una cerniera. Quando la parte nuova è al suo posto, tagliala del tutto lungo
  ogni linea tratteggiata, con taglierino e righello."
replace-hinge-tape: "Rinnova il nastro delle cerniere che hai coperto o tagliato, sullo stesso lato di prima. Dove i
  pannelli non erano uniti, lasciali separati."
replace-alike: " Vale per una copia con le giunzioni come nella figura."
replace-copies: " Fallo su tutte le {copies} copie."
replace-caption:
  one: "**{name}**: sostituisci la parte {parts}."
  other: "**{name}**: sostituisci le parti {parts}."
sleeves: "Bustine"
sleeves-step: "Infila ogni carta in una bustina, davanti a una vecchia carta. Usa bustine di un colore per ogni mazzo."
no-backs: "Questa impaginazione omette il retro di: {components}."
other-layout: "Se al gioco serve, scegli un altro --layout."

# The checklist
checklist: "Lista di controllo"
pieces: "Pezzi"
others: "Altri pezzi"
group: "{name} ({copies}, {sheets})"
and-more: "E altri {copies}, da {first} a {last}."
and-more-unnamed: "E altri {copies}."
see-manifest: "manifest.json li elenca tutti."
