# Model-made translation.
caption: "{component}\_: les pointillés sont des plis."

# Printed on flaps. A change to these changes the hashes of the pieces.
glue: "colle"
base: "socle"

# Dice
die-title: "Dés"
die-step-1: "Marquez bien chaque ligne rainée, l’impression vers l’extérieur."
die-step-2: "Collez les languettes dans l’ordre des numéros, chacune derrière la face qu’elle rejoint. Laissez prendre
  avant de passer à la suivante."
die-step-3: "La dernière face n’a pas de languettes. Encollez celles qui restent, et rabattez-la dessus comme un
  couvercle."

# A tuck box.
tuck-title: "Étui"
tuck-step-1: "Marquez chaque ligne rainée, l’impression vers l’extérieur."
tuck-step-2: "Collez le long rabat marqué «\_colle\_» à l’intérieur du côté opposé, pour former un tube. Tenez-le jusqu’à
  ce qu’il prenne."
tuck-step-3: "Au fond, repliez les deux petits rabats, puis rentrez le grand."
tuck-step-4: "Rangez les cartes et fermez le haut de la même façon. L’encoche est pour le pouce."

# A two-piece box
two-piece-title: "Boîte à couvercle"
two-piece-step-1: "Marquez chaque ligne rainée, l’impression vers l’extérieur. Le fond et le couvercle se montent de la
  même façon."
two-piece-step-2: "Relevez les deux côtés qui ont des languettes, et tournez celles-ci vers l’intérieur."
two-piece-step-3: "Encollez les languettes et relevez les deux autres côtés contre elles. Tenez chaque coin d’équerre
  avec une pince jusqu’au séchage."
two-piece-step-4: "La plus grande des deux parties est le couvercle. Ne le posez qu’une fois la colle bien sèche."

# Standees
standee-title: "Figurines en carton"
standee-step-1: "Marquez les trois lignes rainées, l’impression vers l’extérieur. Les deux figures se rejoignent par la
  tête."
standee-step-2: "Repliez le socle dessous, et collez sa languette derrière le pied de l’autre figure, pour former une
  tente étroite."
standee-step-3: "Une petite pièce collée à l’intérieur du socle la rend plus stable."

# A box that is larger than the paper
parts-title: "Boîte en plusieurs parties"
parts-lay: "Coupez au cutter et à la règle les bords droits où les parties se rejoignent. Disposez les parties à plat,
  comme sur l’image."
parts-flap: "Collez chaque rabat **sous** la partie qu’il indique. Le bord de celle-ci se pose sur la ligne aux flèches,
  et les plis en tirets traversent le raccord tout droit."
parts-strips: "Assemblez d’abord les parties qui ont la même lettre, dans l’ordre des numéros. Assemblez ensuite ces
  bandes, à partir de A."
parts-mount: "Collez seulement maintenant l’ensemble ({sheets}) sur le support ({board}), puis découpez autour."
parts-dry: "Laissez sécher les raccords sous un livre. Marquez de nouveau les plis là où ils croisent un raccord, puis
  pliez la boîte comme suit."
parts-dry-mounted: "Laissez sécher sous un livre. Marquez de nouveau chaque pli, jusque dans le support, puis pliez la
  boîte comme suit."
parts-caption: "**{name}**\_: {parts} parties. Les traits pleins sont les raccords, et les tirets les plis."
