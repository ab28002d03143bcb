"""Changes one value in the text of a file, and leaves every other character as it was."""
