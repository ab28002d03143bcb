"""What shows on a face, and what is hidden. Layout, low ink and the renderers all ask here."""
