# A rulebook, written in Markdown.
kind: rulebook
source: FILE
