"""A whole game: found, loaded from its files, and laid out as pieces."""
