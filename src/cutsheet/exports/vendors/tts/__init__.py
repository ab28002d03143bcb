"""Tabletop Simulator: a save with the table set, a saved object with the same pieces, and the images that they name."""
