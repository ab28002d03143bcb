"""What a page can do to a game's files. `offered` lists the edits: a list here would load them all with any one."""
