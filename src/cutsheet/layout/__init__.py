"""From a template and a row to the scene of one face."""
