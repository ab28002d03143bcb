"""What goes into a release besides its editions: its settings and names, pages for players, pictures and the zip."""
