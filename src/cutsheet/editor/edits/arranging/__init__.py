"""What the edits of nodes are made of. They work by measurement: change, lay out again, compare and correct."""
