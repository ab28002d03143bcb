"""Exports: the same game as each print-on-demand vendor, virtual tabletop or plain image format takes it."""
