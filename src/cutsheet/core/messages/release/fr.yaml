# Model-made translation.
version: "Version {version}"

# The first page
start-here: "Commencez ici · fichiers à imprimer, version {version}"
choose: "Choisissez vos fichiers"
one-set: "Il ne vous faut qu’un seul lot de fichiers\_: celui de votre papier et de votre encre. Le fichier en **gras**
  contient les pièces."
paper: "Papier"
ink-full: "En couleurs"
ink-low: "Économie d’encre"
low-ink: "Les fichiers économes en encre contiennent le même jeu, avec des fonds clairs qui coûtent moins cher à
  imprimer."
make: "Fabriquez le jeu"
step-guide: "Ouvrez votre guide, dans le dossier **guides**. Il indique le matériel nécessaire et les réglages de
  l’imprimante. Vous pouvez le lire à l’écran."
step-print: "Imprimez les pièces à **100\_% (taille réelle)**, jamais en «\_ajuster à la page\_». Essayez une feuille
  avant d’imprimer les autres."
step-cut:
  one: "Découpez la pièce comme le montre le guide."
  other: "Découpez les {count} pièces et cochez-les sur la liste du guide."
step-rules: "Les règles sont dans le dossier **rules**. Imprimez-les sur du papier ordinaire, ou lisez-les à l’écran."
have-earlier: "**Vous avez déjà la version {since}\_?** Il ne vous faut que ce qui a changé. Ouvrez {file}."

# The list of changes in an update pack
update: "Mise à jour de la version {since} à la version {version}"
to-print:
  one: "Imprimez {count} nouvelle pièce."
  other: "Imprimez {count} nouvelles pièces."
to-discard:
  one: "Jetez {count} ancienne pièce."
  other: "Jetez {count} anciennes pièces."
to-repair: "Remplacez certaines parties d’un plateau."
keep-rest: "Gardez toutes vos autres pièces."
keep-all: "Aucune pièce n’a changé\_: gardez toutes les vôtres."
whats-new: "Nouveautés"
to-do: "Que faire"
step-discard: "Retirez les anciennes pièces listées ci-dessous, pour ne pas les mélanger aux nouvelles."
step-reprint: "Imprimez le fichier en **gras** qui correspond à votre papier et à votre encre, à **100\_% (taille
  réelle)**, sur le même support qu’avant. Son guide explique la découpe."
step-new-rules: "Remplacez vos règles par celles du dossier **rules**."
changed: "Pièces modifiées"
added: "Pièces ajoutées"
removed: "Pièces retirées"
rules: "Règles"
new-rulebook: "Le livret de règles a changé."
old-rulebook: "Ces règles ne font plus partie du jeu. Jetez-les : {names}."
piece: "Pièce"
entry: "{name}\_: {action}"
depends: "La marche à suivre dépend des fichiers que vous avez imprimés."
keep: "Gardez cette pièce telle quelle."
repair: "Gardez cette pièce\_: votre guide indique les parties à remplacer."
repair-some:
  one: "Gardez {count} exemplaire\_: votre guide indique les parties à remplacer."
  other: "Gardez {count} exemplaires\_: votre guide indique les parties à remplacer."
replace:
  one: "Remplacez cette pièce."
  other: "Remplacez les {count} exemplaires."
print:
  one: "Ajoutez {count} exemplaire."
  other: "Ajoutez {count} exemplaires."
discard:
  one: "Jetez {count} exemplaire."
  other: "Jetez {count} exemplaires."
more: "Ajoutez-en {count}, pour en avoir {now}."
fewer: "Jetez-en {count} et gardez-en {now}."
reworded: "«\_{old}\_» → «\_{new}\_»"
words-added: "Nouveau texte\_: «\_{new}\_»"
words-removed: "Texte supprimé\_: «\_{old}\_»"
same-words: "Le texte est le même, mais les symboles, l’illustration ou la mise en page ont changé."
resized: "Sa taille a changé, pour s’adapter à son contenu."
other-half: "L’autre moitié de la boîte a un nouveau visuel, et les deux doivent s’emboîter."
older-box: "Ce n’est nécessaire que si votre boîte est antérieure à la version {since}."
has-back: "Cette pièce a désormais un dos."
and-more: "D’autres passages ont changé."
