"""Bleed for art that has none. `rim` finds where its ground begins, and `made` carries the colours there outwards,
along `rays`."""
