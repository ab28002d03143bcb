"""A spreadsheet, a folder of images or a PDF of cards, as the YAML that a user would have written."""
