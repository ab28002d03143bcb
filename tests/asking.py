"""A reader of our own that asks, so that the tests of questions do not depend on what the real ones are unsure of.

It reads a row called `? WORD` as a doubt: whether the rows that hold WORD are cards. `data.where` answers it. Rows or
images called `twice` raise a second question, which `count` answers. As a script, it is `cutsheet` with this reader.
"""

import io
import re
import signal

from PIL import Image

from cutsheet.core.diagnostics import GameError, Pos
from cutsheet.core.questions import Question, answer
from cutsheet.definition.yamltree import Map
from cutsheet.game import load
from cutsheet.tables.data import spelled_out

CARDS = "name,text\nAxe,Chop\nBow,Shoot\n? Bow,Hmm\n"
HEADLESS = "Pass\nFold\nRaise\nCall\nBluff\n"  # the real reader asks about this
RED, BLUE = (255, 0, 0), (0, 0, 255)
_real = load.with_finished_cards


def png(color, size=(900, 600), **options):
    Image.new("RGB", size, color).save(file := io.BytesIO(), "PNG", **options)
    return file.getvalue()


def reader(name, node, workspace, *rest):
    if isinstance(node, Map) and "data" in node.entries:
        data = spelled_out(node.entries["data"]).entries
        path = workspace.find(data["file"].text, data["file"].pos) if "file" in data else node.pos.file
        text = " ".join(file.name for file in path.iterdir()) if path.is_dir() else workspace.read_text(path)
        if (doubt := re.search(r"\? (\w+)", text)) and "where" not in data:
            answers = (
                answer("Leave them out", name, {"data.where": f"'{doubt[1]}' not in name"}),
                answer("Print them <all>", name, {"data.where": "true"}),
            )
            remedy = "pass --set components.cards.data.where=CONDITION"
            message = f"are the rows with {doubt[1]} cards?"
            raise GameError(Question(message, Pos(path, 4), remedy, answers=answers, picture=png(RED)))
        if "twice" in text and getattr(node.entries.get("count"), "text", "1") == "1":
            answers = answer("Two of each", name, {"count": 2}), answer("Three of each", name, {"count": 3})
            raise GameError(Question("how many of each?", Pos(path), answers=answers, picture=png(BLUE)))
    return _real(name, node, workspace, *rest)


def install(monkeypatch):
    monkeypatch.setattr(load, "with_finished_cards", reader)


if __name__ == "__main__":
    from cutsheet.cli import main

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background starts with it ignored
    load.with_finished_cards = reader
    main()
