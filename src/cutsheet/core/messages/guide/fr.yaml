# Model-made translation.
title: "{title}\_: guide d’impression"
task: "Comment l’imprimer, le découper et l’assembler"
task-update: "Comment mettre votre exemplaire à jour"
summary:
  one: "{task}\_: {pieces} sur {count} feuille {paper}"
  other: "{task}\_: {pieces} sur {count} feuilles {paper}"
for-copies: ", pour {copies} exemplaires du jeu"
only-print: "Comment l’imprimer"
only-changes: "Ce qui a changé depuis la dernière impression"
sheets:
  one: "feuille {numbers}"
  other: "feuilles {numbers}"
odd-pages: "{pages}, pages impaires seulement"
even-pages: "{pages}, pages paires seulement"

# What a reprint replaces
discard: "À jeter"
discard-rules: "Les règles ont changé\_: remplacez votre exemplaire de {files}."
discard-none: "Gardez toutes vos pièces."
discard-count:
  one: "Retirez d’abord **{count} ancienne pièce**, pour ne pas la mélanger aux nouvelles."
  other: "Retirez d’abord **{count} anciennes pièces**, pour ne pas les mélanger aux nouvelles."
discard-copies: "Les quantités valent pour l’ensemble des {copies} exemplaires du jeu."
discard-caption: "{component}\_: {reason}"
discard-more: "Et {copies} de plus ({components}). **cutsheet diff** en donne la liste."
if-older-box: "N’imprimez et ne remplacez {names} que si votre boîte est antérieure à la version {since}."
reason-changed: "modifiée"
reason-removed: "supprimée"
reason-spare-copies: "exemplaires en trop"
column-component: "Élément"
column-why: "Motif"

# Paper and tools
need: "Ce qu’il vous faut"
need-stock: "**{sheets} de {stock} {paper}** pour\_: {contents}."
need-card: "**{sheets} de {stock} {paper}** de 200 à 300 g/m²\_: le plus épais que votre imprimante accepte."
need-thin-card: "**{sheets} de {stock} {paper}** de 120 à 200 g/m², car deux épaisseurs sont collées ensemble."
need-labels: "**{sheets} de {stock} {paper}**, à une seule étiquette par feuille."
need-precut: "**{sheets} de {stock}**, papier prédécoupé, pour\_: {contents}."
need-mounted: "**{sheets} de {stock} {paper}**, et **{boards} de {board}** comme support."
need-large-board: "**{boards} de {board}, d’au moins {size}**, comme support\_: {name}."
tight-box: "**Prenez le papier cartonné le plus fin possible.** En deux couches, le contenu ({contents}) risque de ne pas
  tenir dans la boîte ({box})."
larger-box: "Pour une boîte plus grande, augmentez sa valeur **{key}**."
need-rules-one-side:
  one: "**{count} feuille de papier ordinaire** pour les règles."
  other: "**{count} feuilles de papier ordinaire** pour les règles."
need-rules:
  one: "**{count} feuille de papier ordinaire** pour les règles, en recto verso."
  other: "**{count} feuilles de papier ordinaire** pour les règles, en recto verso."
need-knife: "Un cutter à lame neuve, une règle en métal et un tapis de découpe."
need-scissors: "De petits ciseaux bien aiguisés, pour les pièces entourées d’un trait."
need-scorer: "Une pointe émoussée pour marquer les plis, par exemple un stylo à bille vide."
need-spray: "De la colle en bombe ou en bâton, car la colle liquide fait gondoler les feuilles, et un gros livre."
need-pins: "Au moins deux punaises."
need-glue: "De la colle blanche ou de l’adhésif double face, pour les languettes et les raccords."
need-tape: "De l’adhésif toilé et de l’adhésif transparent, pour les charnières."
need-split-pins:
  one: "**{count} attache parisienne**, pour un trou de {size} mm."
  other: "**{count} attaches parisiennes**, pour des trous de {size} mm."
need-dice:
  one: "**{count} dé vierge à {sides} faces**, de {size} mm ou un peu plus."
  other: "**{count} dés vierges à {sides} faces**, de {size} mm ou un peu plus."
need-sleeves:
  one: "**{count} protège-carte** à dos opaque, pour une carte de {sizes}, et une vieille carte pour le rigidifier."
  other: "**{count} protège-cartes** à dos opaque, pour des cartes de {sizes}, et autant de vieilles cartes pour les
    rigidifier."
need-punch: "Pour arrondir les coins, une perforatrice d’angle de {sizes}."

# Printing
print: "Imprimer"
column-file: "Fichier"
column-pages: "Pages"
column-on: "Support"
column-sides: "Faces"
column-holds: "Contenu"
one-side: "une"
two-sides: "deux"
plain-paper: "papier ordinaire"
the-rules: "les règles"
same-sheets: "les mêmes feuilles"
their-backs: "leurs versos"
one-sided: "Certains versos sont vides ({sheets})\_: le tableau ne donne que les pages à imprimer **sur une seule
  face**. Vous pouvez aussi imprimer tout le fichier en recto verso."
settings: "Réglages de l’imprimante"
scale: "Échelle\_: **Taille réelle**, ou 100\_%. Jamais Ajuster, Réduire ni Sans bordure\_: ils changent la taille des
  pièces."
paper: "Papier\_: **{paper}**, portrait. Choisissez le type de papier qui correspond au support."
centre: "Position\_: **centrée** sur la feuille. La page est plus petite qu’elle, et sinon les versos seraient décalés."
duplex-long: "Recto verso\_: **oui, sur le bord long**, quand le tableau indique deux faces."
duplex-short: "Recto verso\_: **oui, sur le bord court**, quand le tableau indique deux faces."
duplex-off: "Recto verso\_: **non**."
pads: "Imprimer les pages"
pads-scale: "Imprimez-les aussi en **taille réelle**. La plupart des imprimantes laissent un bord blanc."
pad: "**{file}** ({contents})\_: {sheets} {paper}, {stock}."
pad-large: "Ce fichier est trop grand pour l’autre papier. Faute de ce format, choisissez Ajuster pour lui seul."
pad-flip-long: "Imprimez-le en recto verso, sur le **bord long**."
pad-flip-short: "Imprimez-le en recto verso, sur le **bord court**."
pad-by-hand: "Sans recto verso\_: chaque page paire est le verso de la précédente. Imprimez la page 1, remettez la feuille, puis imprimez la page 2. Si les deux faces concordent, imprimez les autres pages impaires, et remettez ces feuilles **dans le même ordre** pour les paires."
pad-mount-backs: "Imprimez en recto seul. Collez chaque recto sur le support ({board}) et la page suivante sur
  l’autre face, les deux hauts du même côté et tous les bords alignés."
pad-cut: "Coupez le long des traits fins, au format {size}."
turns-long: "Chaque feuille se tourne comme la page d’un livre."
turns-short: "Chaque feuille se tourne comme la page d’un bloc-notes."
moved: "Les versos sont décalés de {moves}, pour une imprimante précise. Utilisez celle-là."
moved-right: "{by} mm vers la droite"
moved-left: "{by} mm vers la gauche"
moved-down: "{by} mm vers le bas"
moved-up: "{by} mm vers le haut"
moved-clockwise: "{by}° dans le sens horaire"
moved-anticlockwise: "{by}° dans le sens antihoraire"
try:
  one: "**Essayez d’abord la page {pages} sur du papier ordinaire.**"
  other: "**Essayez d’abord les pages {pages} sur du papier ordinaire.**"
try-both: "**Essayez d’abord la page {front} des rectos et la page {back} des versos sur du papier ordinaire.**"
measure: "La règle dans la marge doit mesurer {length} mm. Sinon, la page a été redimensionnée."
measure-piece: "La règle dans la marge doit mesurer {length} mm, et une pièce ({component}) {size}. Sinon, la page a été
  redimensionnée."
try-precut: "Posez-la sur une feuille prédécoupée, à contre-jour\_: chaque pièce doit couvrir un emplacement."
targets: "Regardez la feuille à contre-jour\_: les mires des deux faces doivent se superposer."
drift: "Si l’écart dépasse {most} mm, lancez **cutsheet calibrate** et régénérez les fichiers."
drift-player: "Si l’écart dépasse {most} mm, resserrez les guides du bac et chargez une feuille à la fois. Sinon,
  imprimez rectos et versos sur des feuilles séparées, puis collez-les en passant une épingle dans chaque mire."
marks-in-margin: "Certains traits de coupe sont à moins de {margin} mm du bord ({sheets})."
margin: "S’ils ne s’impriment pas, utilisez **{option}**."
margin-player: "S’ils ne s’impriment pas, posez la règle le long du bord des pièces."
refeed: "Recharger les feuilles"
refeed-turn-long: "Retournez-la de côté\_: le même bord entre en premier."
refeed-turn-short: "Retournez-la de haut en bas\_: le bord opposé entre en premier."
refeed-arrow: "Pour l’essai, tracez au crayon une flèche sur la feuille du dessus du bac, pointée vers l’imprimante."
refeed-side: "Imprimez les rectos. Si l’impression est du côté de la flèche, rechargez les feuilles **face imprimée
  dessous**. Sinon, rechargez-les **face imprimée dessus**."
refeed-edge-long: "Dans les deux cas, le bord que montre la flèche entre **de nouveau en premier**."
refeed-edge-short: "Dans les deux cas, le bord que montre la flèche entre **en dernier**."
refeed-aside: "Mettez de côté les feuilles sans verso ({sheets}). Le tableau donne les pages pour les autres."
refeed-lowest: "Laissez sécher les rectos à plat. Rechargez-les avec **le plus petit numéro dessus**, puis imprimez les
  versos."
refeed-highest: "Laissez sécher les rectos à plat. Rechargez-les avec **le plus grand numéro dessus**, puis imprimez les
  versos."
refeed-tray: "S’il a fallu inverser la pile, utilisez --tray {tray} la prochaine fois."
refeed-stocks: "Terminez un support avant de passer au suivant."

# Gluing whole sheets
mount: "Contrecoller"
mount-step: "Collez l’impression ({sheets}) sur le support ({board}), en lissant depuis le centre. Laissez sécher sous
  un livre avant de couper."
fold: "Plier et coller"
fold-step-1: "Marquez la ligne de pli d’un bord à l’autre ({sheets})."
fold-step-2: "Pliez, impression à l’extérieur. Suivez la ligne et non les bords du papier\_: ils peuvent ne pas
  coïncider."
fold-step-3: "Ouvrez la feuille, encollez tout l’intérieur et refermez-la en lissant depuis le pli."
fold-step-4: "Laissez sécher sous un livre. Coupez ensuite les deux épaisseurs, du côté des traits de coupe."
fold-caption: "Les versos se replient derrière les rectos."
pair: "Coller les versos"
pair-step-1: "Une page de versos suit la page de rectos ({sheets}). Associez-les."
pair-step-2: "Collez les rectos sur le carton, si vous en utilisez un. Enfoncez des punaises bien droit dans les mires."
pair-step-3-long: "Percez les mires des versos et encollez leur face vierge. Glissez-les sur les punaises, impression à
  l’extérieur, les hauts des deux pages du même côté."
pair-step-3-short: "Percez les mires des versos et encollez leur face vierge. Glissez-les sur les punaises, impression à
  l’extérieur, les deux pages tête-bêche."
pair-step-4: "Lissez depuis le centre, retirez les punaises et laissez sécher sous un livre avant de couper."
pair-caption: "Les punaises alignent les mires."
layer-fronts: "rectos, vers le haut"
layer-board: "carton éventuel"
layer-backs: "versos, vers le bas"

# Cutting
cut: "Découper"
work: "En tout\_: **{work}**."
ruler-cuts:
  one: "{count} coupe à la règle"
  other: "{count} coupes à la règle"
scissor-pieces:
  one: "{count} pièce aux ciseaux"
  other: "{count} pièces aux ciseaux"
marks-on-fronts: "Travaillez côté recto."
marks-on-backs: "Coupez côté verso les feuilles qui en ont un, car les traits de coupe s’y trouvent."
marks-on-both: "Les deux faces portent des traits de coupe\_: coupez du côté qui doit être le plus précis."
marks-ends: "Pour une coupe droite, posez la règle entre deux traits opposés, sur les pièces à garder, et faites
  plusieurs passes légères."
marks-lines: "Pour une coupe droite, posez la règle juste à l’intérieur du trait, sur les pièces à garder, et faites
  plusieurs passes légères."
marks-none: "Ces feuilles n’ont pas de traits de coupe\_: elles sont prévues pour une machine de découpe ou un massicot
  à butées."
shared-cuts: "Là où les pions se touchent, une seule coupe sert aux deux."
not-drawn: "Sans dessin\_: {sheets}. Suivez les mêmes étapes."
numbered: "Les dessins montrent les lignes de chaque étape, avec son numéro. Sautez les étapes qu’une feuille n’a pas."
step-score: "**Marquez** les lignes en tirets à la règle tant que la feuille est entière. Creusez un sillon, sans
  couper."
step-holes: "**Trous.** Évidez chaque trou au cutter, tant qu’il reste du papier autour pour le tenir."
step-slits: "**Fentes.** Coupez les petits traits pleins qui s’arrêtent à l’intérieur d’une pièce."
step-blocks: "**Séparez la feuille en blocs** le long des grands traits gris. Commencez par un trait qui la traverse
  entièrement."
step-down: "**Coupez de haut en bas,** le long de toutes les pièces alignées. Arrêtez-vous avant le bord du papier\_: la
  marge retient ainsi les pièces et leurs traits."
step-slant: "**Coupez les lignes obliques,** une direction après l’autre, en vous arrêtant avant le bord du papier.
  Aucune ligne n’entre dans une pièce, et les chutes entre les pièces sont à jeter."
step-across: "**Coupez en travers,** le long de toutes les pièces alignées."
step-edges: "**Bords soulignés.** Quand un trait fin longe un bord droit, une coupe traversante toucherait une autre
  pièce. Posez la règle juste à l’intérieur du trait et coupez **seulement sur sa longueur**."
step-outlines: "**Contours.** Aux ciseaux, dégagez grossièrement chaque pièce entourée d’un trait fin, puis coupez juste
  à l’intérieur du trait."
step-precut: "**Papier prédécoupé.** Décollez chaque étiquette, ou pliez chaque perforation dans les deux sens avant de
  détacher."
machine: "**Avec une machine de découpe,** chargez le fichier de chaque feuille, comme {file}, ou le DXF voisin. Gardez
  la taille réelle\_: la page mesure {size}."
machine-place: "Les marques vertes sont les coins de la page. Sélectionnez tout, donnez à l’ensemble la taille de la page
  et placez son coin supérieur gauche en 0, 0. Désactivez ensuite la découpe des marques vertes."
machine-marks: "Faites-lui d’abord lire les repères."
machine-fixed: "Le tracé d’une feuille pleine sert pour toutes les feuilles de pièces de même forme et de même taille."

# Assembly
assemble: "Assembler"
subject: "{subject} ({sheets})"
folded: "Pièces à plier"
folded-step: "Pliez le long de chaque ligne marquée\_: {components}."
hinges: "Charnières"
hinges-cut: "Le carton est trop épais pour être plié. Coupez-le entièrement le long de chaque ligne en tirets, au cutter
  et à la règle\_: {components}."
hinges-tape: "Posez les panneaux bord à bord et réunissez-les à l’adhésif. Une charnière se ferme du côté de son
  adhésif. N’en mettez donc que sur une face\_: toilé au dos, ou transparent sur le dessus."
hinges-zigzag: "Pour un accordéon qui se range à plat, changez de face d’une charnière à la suivante."
hinges-chain: "Là où des plis se croisent, reliez les panneaux en une seule chaîne et laissez les autres raccords
  ouverts. Quatre panneaux forment un U, avec trois charnières."
dials: "Cadrans"
dials-step: "Empilez les pièces ({components}) face visible, les petits trous alignés et la fenêtre ou la flèche
  au-dessus. Passez une attache parisienne et écartez ses pattes sans serrer, pour que les pièces tournent."
stickers: "Autocollants pour dés"
stickers-step: "Faites un dé à la fois ({components}). Centrez un autocollant sur chaque face et appuyez bien sur ses
  bords."
stickers-seven: "Sur un dé numéroté à six faces, la somme des faces opposées vaut sept."
boards: "Plateaux"
boards-lay: "Disposez les parties selon leurs repères\_: les lettres vont de gauche à droite, et les chiffres de haut en
  bas."
boards-flap: "Chaque partie a un rabat à ses raccords de droite et du bas. Collez-le **sous** la partie suivante, dont
  le bord doit suivre la ligne à pointes de flèche."
boards-rows: "Assemblez chaque rangée de gauche à droite, puis les rangées de haut en bas."
boards-mount: "Collez seulement maintenant l’ensemble ({sheets}) sur le support ({board}), puis découpez autour."
boards-thick: "Certaines parties ({sheets}) sont trop épaisses pour se chevaucher. Coupez leurs rabats sur cette ligne
  et raccordez-les à l’adhésif."
boards-caption: "**{name}**\_: {parts} parties, {size} en tout."
replace: "Nouvelles parties pour {name}"
replace-check: "Gardez votre plateau. Repérez chaque nouvelle partie sur l’image, et vérifiez qu’elle correspond aux
  raccords."
replace-elsewhere: "Si votre plateau est raccordé ailleurs, imprimez-le en entier depuis la version complète."
replace-trim: "Coupez les éventuels rabats de la nouvelle partie, juste en deçà de la ligne à pointes de flèche."
replace-cover: "Collez la nouvelle partie **sur** l’ancienne, bord à bord. Ses voisines restent en place."
replace-cut-out: "Découpez l’ancienne partie le long de ses raccords au recto, à travers toutes les épaisseurs, au
  cutter et à la règle."
replace-let-in: "Posez la nouvelle partie. Collez ses éventuels rabats **sous** ses voisines, et fixez les autres
  raccords au dos à l’adhésif."
replace-tape: "Posez la nouvelle partie, et fixez ses raccords au dos à l’adhésif."
replace-hinge-cut: "Le plateau a une charnière à cet endroit. Une fois la nouvelle partie en place, coupez-la
  entièrement le long de chaque ligne en tirets, au cutter et à la règle."
replace-hinge-tape: "Remplacez l’adhésif de charnière recouvert ou coupé, sur la même face qu’avant. Là où les panneaux
  n’étaient pas reliés, laissez-les séparés."
replace-alike: " Cela vaut pour un exemplaire dont les raccords sont ceux de l’image."
replace-copies: " Faites-le sur les {copies} exemplaires."
replace-caption:
  one: "**{name}**\_: remplacez la partie {parts}."
  other: "**{name}**\_: remplacez les parties {parts}."
sleeves: "Protège-cartes"
sleeves-step: "Glissez chaque carte dans un protège-carte, devant une vieille carte. Prenez une couleur par paquet."
no-backs: "Cette mise en page omet les versos de\_: {components}."
other-layout: "Si le jeu en a besoin, choisissez un autre --layout."

# The checklist
checklist: "Inventaire"
pieces: "Pièces"
others: "Autres pièces"
group: "{name} ({copies}, {sheets})"
and-more: "Et {copies} de plus, de {first} à {last}."
and-more-unnamed: "Et {copies} de plus."
see-manifest: "manifest.json en donne la liste."
