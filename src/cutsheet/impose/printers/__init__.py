"""Measuring how a printer's backs miss its fronts, and remembering it."""
