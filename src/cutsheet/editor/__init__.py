"""The editor: a page on loopback that changes a game by changing its files."""
