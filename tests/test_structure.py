"""The tree keeps the shape that docs/architecture.md describes."""

import ast
import graphlib
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections import Counter

import grimp
import pytest
from markdown_it import MarkdownIt
from support import ROOT, render, write_game

import cutsheet

SOURCE = ROOT / "src/cutsheet"
NOT_PACKAGES = {"bundled", "reference", "released"}  # the folders of tests that mirror no package


def import_cycle(package):
    """Modules that import one another in a circle, wherever the imports stand; or None."""
    graph = grimp.build_graph(package, cache_dir=None)

    def packages(module):
        return {module[: dot.start()] for dot in re.finditer(r"\.", module + ".")}

    def loaded_by(module):
        """An import also runs the `__init__.py` of each package that it enters."""
        named = graph.find_modules_directly_imported_by(module)
        return named | (set().union(*map(packages, named)) - packages(module))

    try:
        graphlib.TopologicalSorter({module: loaded_by(module) for module in graph.modules}).prepare()
    except graphlib.CycleError as failure:
        return failure.args[1]
    return None


def test_there_is_no_import_cycle():
    assert import_cycle("cutsheet") is None


@pytest.mark.parametrize(
    "hidden",
    ["def later():\n    import {0}.a", "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import {0}.a"],
)
def test_a_local_or_type_only_import_closes_a_cycle(tmp_path, monkeypatch, hidden):
    name = f"circular{len(hidden)}"
    write_game(tmp_path / name, "", {"__init__.py": "", "a.py": f"import {name}.b", "b.py": hidden.format(name)})
    monkeypatch.syspath_prepend(tmp_path)
    assert set(import_cycle(name)) == {f"{name}.a", f"{name}.b"}


def test_a_package_that_an_import_passes_through_closes_a_cycle(tmp_path, monkeypatch):
    files = {"__init__.py": "", "a.py": "import entered.b.c", "b/__init__.py": "import entered.a", "b/c.py": ""}
    write_game(tmp_path / "entered", "", files)
    monkeypatch.syspath_prepend(tmp_path)
    assert set(import_cycle("entered")) == {"entered.a", "entered.b"}


def test_the_tests_mirror_the_source():
    packages = {path.parent.relative_to(SOURCE) for path in SOURCE.glob("*/**/__init__.py")}
    tests = [path.relative_to(ROOT / "tests") for path in (ROOT / "tests").glob("*/**/test_*.py")]
    tested = {folder for path in tests for folder in path.parents[:-1] if path.parts[0] not in NOT_PACKAGES}
    assert tested == packages


STARTERS = re.compile(r"\w+PoolExecutor|Thread\w*|Timer|_thread|multiprocessing|subprocess|loky|fork|\w*spawn\w*|popen")
MAY_START = {
    "core/workers.py",
    "changes/revision.py",  # git
    "cli/preview.py",  # the browser
    "editor/server.py",  # requests, and the watcher of files
}


def names_from_outside(path):
    """What a module imports, and the attributes that it takes from the modules that can start something."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (part for alias in node.names for part in alias.name.split("."))
            yield from (getattr(node, "module", None) or "").split(".")
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("os", "threading", "concurrent.futures"):
            yield node.attr


def test_only_the_workers_module_sends_work_to_another_core():
    starting = (path for path in SOURCE.rglob("*.py") if any(map(STARTERS.fullmatch, names_from_outside(path))))
    assert {path.relative_to(SOURCE).as_posix() for path in starting} == MAY_START


def test_no_package_hides_a_public_name():
    """Importing `cutsheet.export` would replace the function of that name."""
    assert not {path.stem for path in SOURCE.iterdir()} & set(cutsheet.__all__)


def test_no_two_public_classes_share_a_name():
    trees = (ast.parse(path.read_text("utf-8")) for path in SOURCE.rglob("*.py"))
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


def test_the_manual_names_every_package_in_order_and_only_files_that_exist():
    manual = (ROOT / "docs/architecture.md").read_text("utf-8")
    table = manual.partition("| Under `src/cutsheet/`")[2].partition("\n\n")[0]
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"]
    assert re.findall(r"(?m)^\| `(\w+)`", table) == contracts[0]["layers"]
    named = re.findall(r"`([\w.]+/[\w./]+)`", manual)
    assert named and [name for name in named if not (SOURCE / name).exists() and not (ROOT / name).exists()] == []


EXTENDED_GAME = """
components:
  gems:
    kind: token
    shape: diamond
    size: 40mm
    count: 3
    front: [{shape: outline, in: bleed, fill: "#ff0000"}, {text: a few words that must wrap, in: safe, size: 6pt}]
    back: blue.svg
  desk:
    kind: mat
    size: 300mm x 250mm
    front: [{text: Desk, in: safe}]
  aid: {kind: token, size: 40mm, front: [{cross: 10mm, width: 30mm, height: 30mm, at: center, fill: "#00ff00"}]}
"""
BLUE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0Z" fill="#0000ff"/></svg>'


def test_the_manual_adds_a_shape_a_node_and_a_kind_with_one_file_each(tmp_path):
    """Its examples are applied to a copy of the source, which must then print and export them."""
    copy = shutil.copytree(SOURCE, tmp_path / "src/cutsheet", ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "bundled/components").mkdir(parents=True)  # as in a wheel
    manual = (ROOT / "docs/architecture.md").read_text("utf-8")
    blocks = [token for token in MarkdownIt().parse(manual) if token.info.startswith("python ")]
    for block in blocks:
        file, added = copy / block.info.split()[1], re.search(r"^(?:class )?([A-Z]\w+)", block.content, re.MULTILINE)[1]
        file.write_text(block.content, "utf-8")
        registry = file.with_name("__init__.py")
        line = f"from cutsheet.{'.'.join(file.relative_to(copy).with_suffix('').parts)} import {added}\n"
        text, lists = re.subn(r"(?m)^_ALL\b.* = \(", rf"{line}\g<0>{added}, ", registry.read_text("utf-8"))
        assert lists == 1
        registry.write_text(text, "utf-8")
    assert len(blocks) == 3

    write_game(tmp_path / "new", EXTENDED_GAME, {"blue.svg": BLUE})
    for command in ("build --paper a4", "export --to svg", "export --to tts", "printed", "build --changed", "diff"):
        name, *options = command.split()
        ran = subprocess.run(
            [sys.executable, "-m", "cutsheet", name, "new", *options],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(copy.parent)},
            capture_output=True,
            text=True,
        )
        assert ran.returncode == 0, ran.stderr
    built = tmp_path / "build/new"
    placements = json.loads((built / "manifest.json").read_text("utf-8"))["placements"]
    pages = render(built / "new-a4.pdf")
    gems = [place for place in placements if place["component"] == "gems"]
    assert len(gems) == 3
    for gem in gems:
        for side, at, color in (("front", gem, (255, 0, 0)), ("back", gem["back"], (0, 0, 255))):

            def pixel(x, y, page=pages[gem[side]["page"] - 1], at=at):
                return tuple(page[round(4 * (at["y"] + y)), round(4 * (at["x"] + x))])

            assert pixel(20, 36) == pixel(9.3, 9.3) == color  # inside, and 1 mm into the bleed of a slanting edge
    assert len([place for place in placements if place["component"] == "desk"]) > 1  # split over sheets
    green = sum((page == (0, 255, 0)).all(axis=2).sum() for page in pages) / 16
    assert green == pytest.approx(30 * 30 - 4 * 10 * 10, rel=0.06)
