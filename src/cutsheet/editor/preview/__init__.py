"""The live preview: a page on loopback that follows a game as its files are saved."""
