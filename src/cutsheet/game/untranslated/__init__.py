"""Finds what a translated game still prints in its own language, and names it where it is written.

`phrases` gathers all that could be printed, `faces` finds which of it is, `pictures` reads the text in SVG and PDF,
`settings` looks at the keys that are printed on no face, `keywords` finds those in use, `lists` finds twins that have
lost an item, `numbers` those with other numbers, `copies` those whose formulas keep their originals' words, and `gaps`
words the warnings.
Only a game that is built in another language imports these.
"""
