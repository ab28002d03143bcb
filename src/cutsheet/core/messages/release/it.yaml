# Model-made translation.
version: "Versione {version}"

# The first page
start-here: "Inizia da qui · file da stampare e giocare, versione {version}"
choose: "Scegli i tuoi file"
one-set: "Ti serve un solo gruppo di file: quello per la tua carta e il tuo inchiostro. Il file in **grassetto**
  contiene i pezzi."
paper: "Carta"
ink-full: "A colori"
ink-low: "Poco inchiostro"
low-ink: "I file a poco inchiostro contengono lo stesso gioco, con sfondi chiari che costano meno da stampare."
make: "Costruisci il gioco"
step-guide: "Apri la tua guida, nella cartella **guides**. Elenca ciò che serve e come impostare la stampante. Puoi
  leggerla sullo schermo."
step-print: "Stampa i pezzi al **100% (dimensioni effettive)**, mai con «adatta alla pagina». Prova un foglio prima di
  stampare gli altri."
step-cut:
  one: "Ritaglia il pezzo come mostra la guida."
  other: "Ritaglia i {count} pezzi e spuntali nell’elenco della guida."
step-rules: "Le regole sono nella cartella **rules**. Stampale su carta comune o leggile sullo schermo."
have-earlier: "**Hai già la versione {since}?** Ti serve solo ciò che è cambiato. Apri {file}."

# The list of changes in an update pack
update: "Aggiornamento dalla versione {since} alla versione {version}"
to-print:
  one: "Stampa {count} pezzo nuovo."
  other: "Stampa {count} pezzi nuovi."
to-discard:
  one: "Butta {count} pezzo vecchio."
  other: "Butta {count} pezzi vecchi."
to-repair: "Sostituisci alcune parti di un tabellone."
keep-rest: "Tieni tutti gli altri pezzi."
keep-all: "Nessun pezzo è cambiato: tienili tutti."
whats-new: "Novità"
to-do: "Che cosa fare"
step-discard: "Togli i pezzi vecchi elencati qui sotto, per non mescolarli con i nuovi."
step-reprint: "Stampa il file in **grassetto** per la tua carta e il tuo inchiostro al **100% (dimensioni effettive)**,
  sullo stesso supporto di prima. La sua guida spiega come tagliarlo."
step-new-rules: "Sostituisci le tue regole con quelle della cartella **rules**."
changed: "Pezzi modificati"
added: "Pezzi aggiunti"
removed: "Pezzi rimossi"
rules: "Regole"
new-rulebook: "Il regolamento è cambiato."
old-rulebook: "Queste regole non fanno più parte del gioco. Buttale via: {names}."
piece: "Pezzo"
entry: "{name}: {action}"
depends: "Che cosa fare dipende dai file che hai stampato."
keep: "Tieni questo pezzo così com’è."
repair: "Tieni questo pezzo: la tua guida mostra quali parti sostituire."
repair-some:
  one: "Tieni {count} copia: la tua guida mostra quali parti sostituire."
  other: "Tieni {count} copie: la tua guida mostra quali parti sostituire."
replace:
  one: "Sostituisci questo pezzo."
  other: "Sostituisci le {count} copie."
print:
  one: "Aggiungi {count} copia."
  other: "Aggiungi {count} copie."
discard:
  one: "Butta {count} copia."
  other: "Butta {count} copie."
more: "Aggiungine {count}, per averne {now}."
fewer: "Buttane {count} e tienine {now}."
reworded: "«{old}» → «{new}»"
words-added: "Testo nuovo: «{new}»"
words-removed: "Testo eliminato: «{old}»"
same-words: "Il testo è lo stesso, ma sono cambiati i simboli, l’illustrazione o l’impaginazione."
resized: "Le dimensioni sono cambiate, per adattarsi al contenuto."
other-half: "L’altra metà della scatola ha una nuova grafica, e le due devono combaciare."
older-box: "Serve solo se la tua scatola è precedente alla versione {since}."
has-back: "Questo pezzo ha ora un retro."
and-more: "Sono cambiate altre parti del testo."
