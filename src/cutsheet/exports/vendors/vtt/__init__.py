"""A whole game as one file for virtualtabletop.io. `game_file.ship_vtt` is the way in."""
