"""What is on the table, what the game is now, and the difference."""
