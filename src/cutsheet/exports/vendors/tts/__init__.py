"""Tabletop Simulator: one saved object that brings in the whole game, and the images that it names."""
