"""Reads and checks the pictures that a game names."""
