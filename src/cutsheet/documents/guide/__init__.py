"""`guide.pdf`: how to print, cut and assemble one build. It says only what that build needs."""
