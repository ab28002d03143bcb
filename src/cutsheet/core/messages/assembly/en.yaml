caption: "{component}: dashed lines are folds."

# Printed on flaps. A change to these changes the hashes of the pieces.
glue: "glue"
base: "base"

# Dice
die-title: "Dice"
die-step-1: "Crease every scored line sharply, with the print on the outside."
die-step-2: "Glue the tabs in number order, each behind the face that it meets. Let each grip before the next."
die-step-3: "The last face has no tabs of its own. Glue the tabs that are left, and press it down on them like a lid."

# A tuck box.
tuck-title: "Box"
tuck-step-1: "Crease every scored line, with the print on the outside."
tuck-step-2: "Glue the long flap marked “glue” inside the far side panel, to make a tube. Hold it until it grips."
tuck-step-3: "At the base, fold in the two small flaps, and then tuck the large one in."
tuck-step-4: "Put the cards in, and close the lid in the same way. The notch is for your thumb."

# A two-piece box
two-piece-title: "Box with a lid"
two-piece-step-1: "Crease every scored line, with the print on the outside. The base and the lid are made in the same
  way."
two-piece-step-2: "Raise the two walls that have tabs, and turn their tabs inwards."
two-piece-step-3: "Glue the tabs, and raise the other two walls against them. Hold each corner square with a clip until
  it is dry."
two-piece-step-4: "The larger tray is the lid. Put it on only when the glue is quite dry."

# Standees
standee-title: "Standees"
standee-step-1: "Crease the three scored lines, with the print on the outside. The two figures meet at their heads."
standee-step-2: "Fold the base underneath, and glue its tab behind the foot of the other figure, to make a narrow tent."
standee-step-3: "A small coin glued inside the base keeps it steady."

# A box that is larger than the paper
parts-title: "Box in parts"
parts-lay: "Cut the straight edges where the parts meet with a knife and a ruler. Lay the parts out flat, as in the
  picture."
parts-flap: "Glue each flap **under** the part that it names. The edge of that part goes on the line with the
  arrowheads, and the dashed folds run straight on across the join."
parts-strips: "First join the parts that share a letter, in number order. Then join these strips, from A on."
parts-mount: "Only now glue what came from {sheets} to the {board}, and cut round it."
parts-dry: "Let the joins dry under a book. Score the folds again where they cross a join, and then fold the box as
  follows."
parts-dry-mounted: "Let it dry under a book. Score every fold again, through to the board, and then fold the box as
  follows."
parts-caption: "**{name}**: {parts} parts. Solid lines are joins, and dashed lines are folds."
