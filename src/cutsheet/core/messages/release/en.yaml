version: "Version {version}"

# The first page
start-here: "Start here · print-and-play files, version {version}"
choose: "Choose your files"
one-set: "You need only one set of files: the one for your paper and ink. The file in **bold** has the pieces."
paper: "Paper"
ink-full: "Full colour"
ink-low: "Low ink"
low-ink: "The low-ink files are the same game, with pale backgrounds that cost less to print."
make: "Make the game"
step-guide: "Open your guide, in the folder **guides**. It lists what you need and how to set your printer. You can read
  it on screen."
step-print: "Print the pieces at **100% (actual size)**, never “fit to page”. Try one sheet before you print the rest."
step-cut:
  one: "Cut out the piece as the guide shows."
  other: "Cut out the {count} pieces, and tick them off on the guide’s checklist."
step-rules: "The rules are in the folder **rules**. Print them on plain paper, or read them on screen."
have-earlier: "**Already have version {since}?** You need only what has changed. Open {file}."

# The list of changes in an update pack
update: "Update from version {since} to version {version}"
to-print:
  one: "Print {count} new piece."
  other: "Print {count} new pieces."
to-discard:
  one: "Throw away {count} old piece."
  other: "Throw away {count} old pieces."
to-repair: "Replace some parts of a board."
keep-rest: "Keep all your other pieces."
keep-all: "No piece has changed: keep all that you have."
whats-new: "What is new"
to-do: "What to do"
step-discard: "Take out the old pieces that are listed below, so that old and new do not mix."
step-reprint: "Print the file in **bold** for your paper and ink at **100% (actual size)**, on the same stock as before.
  Its guide shows how to cut it."
step-new-rules: "Replace your rules with those in the folder **rules**."
changed: "Changed"
added: "Added"
removed: "Removed"
rules: "Rules"
new-rulebook: "The rulebook has changed."
old-rulebook: "These rules are no longer part of the game. Throw them away: {names}."
piece: "Piece"
entry: "{name}: {action}"
depends: "What to do depends on which files you printed."
keep: "Keep it as it is."
repair: "Keep it: your guide shows which of its parts to replace."
repair-some:
  one: "Keep {count} copy: your guide shows which of its parts to replace."
  other: "Keep {count} copies: your guide shows which of their parts to replace."
replace:
  one: "Replace it."
  other: "Replace all {count} copies."
print:
  one: "Add {count} copy."
  other: "Add {count} copies."
discard:
  one: "Throw away {count} copy."
  other: "Throw away {count} copies."
more: "Add {count} more, to make {now}."
fewer: "Throw away {count}, and keep {now}."
reworded: "“{old}” → “{new}”"
words-added: "New text: “{new}”"
words-removed: "Text removed: “{old}”"
same-words: "Its words are the same, but its symbols, art or layout have changed."
resized: "Its size has changed, to suit what it holds."
has-back: "It now has a back."
and-more: "More of its text has changed."
