# Model-made translation.
version: "Version {version}"

# The first page
start-here: "Hier anfangen · Dateien zum Selbstdrucken, Version {version}"
choose: "Wähle deine Dateien"
one-set: "Du brauchst nur einen Satz Dateien: den für dein Papier und deine Tinte. Die **fett** gedruckte Datei enthält
  die Spielteile."
paper: "Papier"
ink-full: "Vollfarbe"
ink-low: "Tintensparend"
low-ink: "Die tintensparenden Dateien enthalten dasselbe Spiel, mit hellen Hintergründen, die im Druck weniger kosten."
make: "Bastle das Spiel"
step-guide: "Öffne deine Anleitung im Ordner **guides**. Sie nennt das Material und die Druckereinstellungen. Du kannst
  sie am Bildschirm lesen."
step-print: "Drucke die Spielteile mit **100\_% (tatsächliche Größe)**, nie mit „An Seite anpassen“. Probiere erst einen
  Bogen aus."
step-cut:
  one: "Schneide das Teil aus, wie es die Anleitung zeigt."
  other: "Schneide die {count} Teile aus und hake sie auf der Liste der Anleitung ab."
step-rules: "Die Regeln liegen im Ordner **rules**. Drucke sie auf Normalpapier oder lies sie am Bildschirm."
have-earlier: "**Du hast schon Version {since}?** Dann brauchst du nur, was sich geändert hat. Öffne {file}."

# The list of changes in an update pack
update: "Aktualisierung von Version {since} auf Version {version}"
to-print:
  one: "Drucke {count} neues Teil."
  other: "Drucke {count} neue Teile."
to-discard:
  one: "Wirf {count} altes Teil weg."
  other: "Wirf {count} alte Teile weg."
to-repair: "Ersetze einzelne Stücke eines Spielplans."
keep-rest: "Behalte alle anderen Teile."
keep-all: "Kein Teil hat sich geändert: Behalte alle."
whats-new: "Was ist neu"
to-do: "Was zu tun ist"
step-discard: "Sortiere die unten genannten alten Teile aus, damit sich Altes und Neues nicht mischen."
step-reprint: "Drucke die **fett** gedruckte Datei für dein Papier und deine Tinte mit **100\_% (tatsächliche Größe)**
  auf dasselbe Material wie zuvor. Die Anleitung zeigt den Zuschnitt."
step-new-rules: "Ersetze deine Regeln durch die im Ordner **rules**."
changed: "Geändert"
added: "Hinzugefügt"
removed: "Entfernt"
rules: "Regeln"
new-rulebook: "Das Regelheft hat sich geändert."
old-rulebook: "Diese Regeln gehören nicht mehr zum Spiel und können weg: {names}."
piece: "Teil"
entry: "{name}: {action}"
depends: "Was zu tun ist, hängt davon ab, welche Dateien du gedruckt hast."
keep: "Behalte dieses Teil, wie es ist."
repair: "Behalte dieses Teil: Deine Anleitung zeigt, welche seiner Stücke du ersetzt."
repair-some:
  one: "Behalte {count} Exemplar: Deine Anleitung zeigt, welche seiner Stücke du ersetzt."
  other: "Behalte {count} Exemplare: Deine Anleitung zeigt, welche ihrer Stücke du ersetzt."
replace:
  one: "Ersetze dieses Teil."
  other: "Ersetze alle {count} Exemplare."
print:
  one: "Füge {count} Exemplar hinzu."
  other: "Füge {count} Exemplare hinzu."
discard:
  one: "Wirf {count} Exemplar weg."
  other: "Wirf {count} Exemplare weg."
more: "Füge {count} hinzu; danach hast du {now}."
fewer: "Wirf {count} weg und behalte {now}."
reworded: "„{old}“ → „{new}“"
words-added: "Neuer Text: „{new}“"
words-removed: "Gestrichener Text: „{old}“"
same-words: "Der Text ist gleich, aber Symbole, Bild oder Layout haben sich geändert."
resized: "Die Größe wurde an den Inhalt angepasst."
other-half: "Die andere Hälfte der Schachtel ist neu gestaltet, und beide müssen zusammenpassen."
older-box: "Das brauchst du nur, wenn deine Schachtel älter als Version {since} ist."
has-back: "Dieses Teil hat jetzt eine Rückseite."
and-more: "Weitere Textstellen haben sich geändert."
