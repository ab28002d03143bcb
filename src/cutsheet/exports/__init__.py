"""What leaves the computer: files for vendors and virtual tables, and releases for players."""
