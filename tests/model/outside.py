"""Saves by another program. Each gives the files that it changes, and prefers the things in `near`."""

import re

import yaml

from model.files import csv_lines, csv_text, entries, node_tag, read_file, with_entries, written_lists

NAMING = ("ref", "id", "name", "text", "flavor", "line", "fact")


def change_rows(files, near, random, fresh):
    tag = random.choice(near.rows or [""])
    how = random.choice(["insert", "remove", "reorder", "reorder"])
    for name, content in files.items():
        if tag and name.endswith(".csv"):
            head, *lines = csv_lines(content.decode("utf-8-sig"))
            if line := next((line for line in lines if tag in line), None):
                if how == "insert":
                    new = [fresh if column in NAMING else text for column, text in zip(head, line, strict=False)]
                    lines.insert(random.randint(0, lines.index(line)), new)
                elif how == "remove" and len(lines) > 3:
                    lines.remove(line)
                else:
                    random.shuffle(lines)
                return {name: csv_text([head, *lines])}
    return _change_item(files, lambda keys: tag and keys.get("ref") == tag, how, fresh)


def change_nodes(files, near, random, fresh):
    tag = random.choice(near.nodes or [""])
    how = random.choice(["remove", "reorder", "change", "add"])
    return _change_item(files, lambda keys: tag and node_tag(keys.get("name")) == tag, how, fresh)


def change_rulebook(files, near, random, fresh):
    if "rulebook.md" not in files:
        return {}
    lines = files["rulebook.md"].decode().split("\n")
    lines[random.choice([0, -1, random.randrange(len(lines))])] += f" {fresh}"
    return {"rulebook.md": "\n".join(lines)}


def _change_item(files, is_wanted, how, fresh):
    for name in (name for name in files if name.endswith(".yaml")):
        text = files[name].decode()
        for _, items in written_lists(text):
            if item := next((item for item in items if is_wanted(entries(item))), None):
                changed = _changed(text, items, item, how, fresh)
                try:
                    read_file(name, changed.encode())
                except yaml.YAMLError:  # as when an anchor has gone
                    return {}
                return {name: changed}
    return {}


def _changed(text, items, item, how, fresh):
    if how == "change":
        return text if "opacity" in entries(item) else with_entries(text, [(item, "opacity: 90%")])
    start, end = _lines_of(text, item)
    first, own = _lines_of(text, items[0])[0], text[start:end]
    if not (dash := re.match(r" *- ", own)) or not text.startswith(dash[0], first) or len(items) < 2:
        return text
    if how == "remove":
        return text[:start] + text[end:]
    if how == "reorder":
        return text[:first] + own + text[first:start] + text[end:]
    if how == "add":
        new = f"{dash[0]}{{shape: star, name: n{fresh[1:]}, width: 5mm, height: 5mm, fill: red}}\n"
    else:
        new = re.sub(r"\b(ref|id|name): [^,}\n]*", rf"\1: {fresh}", own)
    return text[:start] + new + text[start:]


def _lines_of(text, node):
    last = node
    while isinstance(last, yaml.CollectionNode) and not last.flow_style:
        last = last.value[-1][1] if isinstance(last, yaml.MappingNode) else last.value[-1]
    return text.rfind("\n", 0, node.start_mark.index) + 1, text.find("\n", last.end_mark.index - 1) + 1 or len(text)
