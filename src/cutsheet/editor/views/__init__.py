"""What the pages are shown, as typed messages."""
