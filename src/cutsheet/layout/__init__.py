"""From templates and rows to Pieces."""
