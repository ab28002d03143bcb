"""Bleed for art that has none."""
