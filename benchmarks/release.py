"""Times `release` against `build` for a PDF of cards, with an empty cache and with a full one.

    python benchmarks/release.py [--runs 3] [--cards 108] [PDF]

Without a PDF of your own, it takes the bench deck's sheets, on which each card has a picture of its own.
"""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

from compare import BUILD, CUTSHEET, SHEETS, deck
from timing import Result, measure, median

COMMANDS = {"build cards.pdf --paper a4": SHEETS, "release cards.pdf": "build/*/release/*.zip"}


def bench_sheets(cards: int, folder: Path) -> Path:
    folder.mkdir()
    deck(cards, f"{cards} 750 500 jpg")(folder)
    subprocess.run([*CUTSHEET, *BUILD.split()], cwd=folder, capture_output=True, check=True)
    (sheets,) = folder.glob(SHEETS)
    return sheets


def forget_output(folder: Path) -> None:
    shutil.rmtree(folder / "build")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pdf", nargs="?", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--cards", type=int, default=108)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "cards")).mkdir()
        shutil.copy(arguments.pdf or bench_sheets(arguments.cards, Path(scratch, "deck")), folder / "cards.pdf")
        environment = {"CUTSHEET_DATA_DIR": f"{scratch}/data"}
        for cache, edit in (("empty", None), ("full", forget_output)):
            results: dict[str, list[Result]] = {command: [] for command in COMMANDS}
            for _ in range(arguments.runs):
                for command, output in COMMANDS.items():
                    results[command].append(measure([*CUTSHEET, *command.split()], folder, output, environment, edit))
            build, release = map(median, results.values())
            ratios = f"{release.seconds / build.seconds:.1f}x ({release.cpu / build.cpu:.1f}x CPU)"
            print(f"{cache} cache | build {build} | release {release} | {ratios}", flush=True)


if __name__ == "__main__":
    main()
