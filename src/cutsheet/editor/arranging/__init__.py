"""What the canvas and the edits both know of layers: their names, their links, and where they lie and paint."""
