"""What the edits that arrange nodes are made of. They work by measurement: change, lay out again, compare, correct."""
