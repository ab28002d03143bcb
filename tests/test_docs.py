"""The manual is true: its examples build, its commands exist, its links resolve and its reference is current."""

import json
import re
import shlex
import sys
from urllib.parse import unquote

import click
import jsonschema
import pytest
import yaml
from markdown_it import MarkdownIt
from support import ROOT, run

from cutsheet import GameError
from cutsheet.cli import main

sys.path.append(str(ROOT / "docs"))
from doctools import reference
from doctools.examples import DOCS, PAGES, blocks, examples
from doctools.pictures import makers

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(scope="module")
def validator():
    return jsonschema.Draft7Validator(json.loads(run("schema").stdout))


@pytest.mark.parametrize("example", examples(), ids=str)
def test_an_example_builds(example, tmp_path, validator):
    if "excerpt" in example.words:
        assert yaml.safe_load(example.text)
    elif "wrong" in example.words:
        with pytest.raises(GameError):
            example.lay_out(tmp_path).report.raise_errors()
    else:
        assert "\n".join(map(str, example.lay_out(tmp_path).report.problems)) == ""
        validator.validate(example.typed_game())


def commands_in(block):
    lines = (line.removeprefix("$ ") for line in block.text.replace("\\\n", " ").splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("cutsheet ")]


@each_page
def test_commands_and_their_options_exist(page):
    root = click.Context(main)
    for block in blocks(page):
        for name, *words in commands_in(block) if block.language in ("sh", "console") else ():
            command = main if name.startswith("-") else main.get_command(root, name)
            assert command, f"{block}: there is no command {name}"
            known = {flag for option in command.get_params(root) for flag in (*option.opts, *option.secondary_opts)}
            assert {word.partition("=")[0] for word in words if word.startswith("--")} <= known, str(block)


def test_the_tutorial_works_when_it_is_followed(tmp_path, monkeypatch):
    """Save each file and run each command in turn. What a `console` block shows must be what is printed."""
    monkeypatch.chdir(tmp_path)
    for block in blocks(DOCS / "tutorial.md"):
        if block.language == "diff":
            old, new = (line[1:] for line in block.text.splitlines())
            edited = tmp_path / block.option("file")
            edited.write_text(edited.read_text("utf-8").replace(old, new), "utf-8")
        elif block.file_name:
            (tmp_path / block.file_name).write_bytes(block.text.encode())
        elif block.language == "console":
            output = "".join(run(*words).output for words in commands_in(block)).replace("\\", "/")
            shown = [line for line in block.text.splitlines() if not line.startswith("$ ") and line.strip() != "..."]
            assert [line for line in shown if line not in output] == [], f"{block} printed:\n{output}"


def anchors(page):
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    titles = (tokens[index + 1].content for index, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@each_page
def test_links_resolve(page):
    text = page.read_text("utf-8")
    inline = (child for token in MarkdownIt().enable("table").parse(text) for child in token.children or ())
    links = [child.attrs.get("href") or child.attrs.get("src") for child in inline]
    broken = []
    for link in filter(None, [*links, *re.findall(r'<(?:img|a) [^>]*(?:src|href)="([^"]+)"', text)]):
        if not re.match(r"[a-z]+:", link):
            name, _, anchor = unquote(link).partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
                broken.append(link)
    assert broken == []


def test_the_reference_is_current():
    on_disk = {page.name: page.read_text("utf-8") for page in (DOCS / "reference").glob("*.md")}
    assert on_disk == reference.pages(), "run `python docs/generate.py`"


def test_every_picture_is_shown_and_can_be_drawn_again():
    on_disk = {image.stem for image in (DOCS / "images").iterdir()}
    shown = {name for page in PAGES for name in re.findall(r"images/([\w-]+)\.png", page.read_text("utf-8"))}
    assert on_disk == shown == set(makers())
