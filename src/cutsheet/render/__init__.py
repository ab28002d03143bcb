"""From scenes to PDF, PNG and SVG. Renderers never measure or decide."""
