"""What the commands and the public API do, each from start to finish."""
