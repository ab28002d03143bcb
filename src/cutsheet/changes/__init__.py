"""What is on the table, what the game is now, and the difference.

- An `Inventory` lists pieces by their hashes (`hashing`), with what they were made from (`inputs`) and how they were
  printed.
- A `Snapshot` is a game laid out, with its inventory.
- A `Manifest` is an inventory in a file: a build's (`build_folder`), the print record (`record`) or a release's
  (`release_files`, `words`). Its reader migrates the files of earlier versions.
- A `Baseline` is what a game is compared with: a manifest, or its snapshot at a git `revision`.
- `Changes` are the difference (`compare`, `causes`, `suspects`, `row_causes`), less any `roomy_boxes` among the
  `owned_boxes` and `former_boxes`. They are pictured by `page`, from `old_pieces`, `old_sheets` and `pixel_diff`.
- A `Split` is how a board was printed in parts (`part_hashes`, `part_layers`, `splits`). `repairs` picks those to
  print again, and `samples` spares those that differ only by the `grain` of a photograph.
- A `PrintRun` is what one build prints, and a `RecordUpdate` is what printing it does to the record (`record_update`).
"""
