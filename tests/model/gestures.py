"""What the user does. Each gesture writes into the journal what it meant, as read from the screen."""

import json

from model.files import TOKEN, node_tag
from model.journal import Command, ThrownAway, TriedAgain, Typing

PROSE = ("name", "text", "flavor", "epithet", "fact", "type", "speaker", "line", "effect", "quip", "motto")
TAGGED = "#grid:has([data-column=ref])"
CELLS = f"{TAGGED} [role=gridcell]:is({', '.join(f'[data-column={column}]' for column in PROSE)})"
GRID = f"{TAGGED} #cell-editor:not(.open)"
LAYERS = ":is(#canvas, #layers):focus"
BOXES = {
    "cell": f"{TAGGED} #cell-editor",
    "in place": "#writing textarea",
    "inspector": "#field-text",
    "title": "#field-title",
    "name": "#layers input",
    "document": "#document",
}


def tags(names):
    return sorted({node_tag(name) for name in names})


def command(tab, screen, name, *edits, **meant):
    if screen:
        tab.run.record(Command(tab.number, name, edits, screen["edits"], meant))


def meant_by(box, screen):
    if box == "cell":
        return screen["cursor"] and {"rows": [screen["cursor"]["row"]], "column": screen["cursor"]["column"]}
    return {"nodes": tags(screen["selected"])}


def write(tab, box, start=""):
    """Types a word or two, while saves come and go, and ends it in any of the ways that there are."""
    meant, typed = None, []
    for _ in range(tab.random.choice([1, 1, 2])):
        token = tab.run.token()
        if tab.aim_keys(BOXES[box] if not typed or box != "cell" else "#cell-editor.open"):
            tab.page.keyboard.insert_text(f"{start}{token}")
            tab.page.keyboard.type(tab.random.choice(["s", " a"]))
        events = tab.seen()
        before = next((event for event in events if event["type"] == "beforeinput"), None)
        texts = [event["value"] for event in events if event["type"] == "input"]
        if not texts:
            return
        over = before["value"] or (before["cursor"]["text"] if box == "cell" and before["cursor"] else "")
        if not typed or typed[-1] not in texts[0]:
            meant = meant_by(box, before)
        tab.run.record(Typing(tab.number, token, box, texts[-1], over, meant))
        typed.append(token)
        start = " "
        tab.run.pass_time(may_ask=False)
    ending = tab.random.choice(["Enter", "Enter", "Enter", "Tab", "", "", "Escape"])
    if ending and box != "document" and (screen := tab.press(BOXES[box], ending)) and ending == "Escape":
        tab.run.record(ThrownAway(tab.number, TOKEN.findall(screen["value"])))


def switch(tab):
    how = tab.random.choice(["row", "row", "side", "component"])
    if how == "row":
        tab.click("#canvas-tools :is([aria-label^=Next], [aria-label^=Previous]):enabled")
    elif how == "side":
        tab.click("#sides button")
    else:
        names = tab.page.locator("#component option").all_inner_texts()
        open_component(tab, tab.random.choice([*names[:1], *names]))


def open_component(tab, name):
    tab.page.locator("#component").focus()
    tab.page.select_option("#component", name)


def type_in_rulebook(tab):
    if tab.look()["document"] is None:
        if tab.page.locator("#component option[value=rulebook]").count():
            open_component(tab, "rulebook")
    else:
        tab.page.evaluate("document.getElementById('document')?.focus()")
        tab.press("#document", tab.random.choice(["Control+Home", "Control+End"]))
        for key in ["ArrowDown"] * tab.random.choice([0, 0, 2]) + ["End"]:
            tab.press("#document", key)
        write(tab, "document", " ")


def undo(tab):
    name = tab.random.choice(["undo", "undo", "undo", "redo"])
    screen = tab.press(f":is({LAYERS}, {GRID})", "Control+z" if name == "undo" else "Control+Shift+Z")
    command(tab, screen or tab.click(f"#{name}:enabled"), name, name.capitalize())


def mend(tab, button=None):
    """Tries the first unsaved change again, or discards it."""
    button = button or tab.random.choice(["first", "first", "last"])
    screen = tab.click(f"#unsaved li:first-child > button:{button}-of-type")
    if not screen:
        return
    entry = screen["under"]["entry"]
    tokens, is_document = TOKEN.findall(entry.partition(":")[2]), entry.startswith("The text of rulebook")
    is_typed = is_document or bool(tokens)
    if button == "last":
        tab.run.record(ThrownAway(tab.number, tokens, is_document, failed=int(not is_typed)))
    elif not is_typed:
        tab.run.record(TriedAgain(tab.number))


def answer(tab, how=None):
    """A space that was meant for something else comes first, and must answer nothing."""
    dialog, edit = tab.page.locator("dialog[open]"), tab.asked
    tab.wire.settle(500)  # it waits for a pause in the typing
    assert dialog.is_visible(), "the question is not asked"
    tab.page.keyboard.press(" ")
    how, tab.asked = how or tab.random.choice(["any", "any", "any", "cancel", "close"]), None
    if how == "close":
        tab.page.keyboard.press("Escape")
    elif how == "cancel":
        dialog.locator("footer button").click()
        if edit["edit"] == "WriteDocument":
            tab.run.record(ThrownAway(tab.number, document=True))
        tab.run.record(ThrownAway(tab.number, TOKEN.findall(json.dumps(edit))))
    else:
        choices = dialog.locator("[data-choice]")
        choices.nth(0 if how == "first" else tab.random.randrange(choices.count())).click()
    tab.wire.settle()
