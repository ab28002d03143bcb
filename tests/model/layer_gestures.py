"""Gestures on the canvas, in the list of layers and in the inspector."""

from model.files import node_tag
from model.gestures import BOXES, LAYERS, command, tags, write


def select_layers(tab):
    """Mostly anew, in the list or on the canvas. What was clicked in the list must stay selected while it is there."""
    roll = tab.random.random()
    if roll < 0.15:
        return True
    if roll < 0.35:
        return tab.click("#canvas #marks", at=on_face(tab))
    if not (pressed := tab.click("#layers .label", event="pointerdown", at=(0.1, 0.5))):
        return False
    if roll > 0.85:
        return tab.click("#layers .label", holding="Control", at=(0.1, 0.5))
    tab.run.pass_time(may_ask=False)
    screen, tag = tab.look(), node_tag(pressed["under"]["layer"])
    if tag and screen["selected"]:
        assert tags(screen["selected"]) == [tag], f"{tag} was clicked, and {screen['selected']} is selected"
    return True


def on_face(tab):
    return tab.random.uniform(0.15, 0.85), tab.random.uniform(0.1, 0.9)


def layer_key(tab):
    name, edit, key = tab.random.choice(
        [
            ("delete", "DeleteNodes", "Delete"),
            ("duplicate", "DuplicateNodes", "Control+d"),
            ("forward", "RestackNodes", "]"),
            ("backward", "RestackNodes", "["),
            ("group", "GroupNodes", "Control+g"),
            ("ungroup", "UngroupNodes", "Control+Shift+G"),
            ("hide", "SetNodeFlag", "Shift+H"),
        ]
    )
    if select_layers(tab):
        for _ in range(tab.random.choice([1, 1, 2])):
            if screen := tab.press(LAYERS, key):
                command(tab, screen, name, edit, nodes=tags(screen["selected"]), count=len(screen["selected"]))


def nudge(tab):
    if select_layers(tab):
        tab.press("#layers:focus", "Enter")
        for _ in range(tab.random.randint(1, 3)):
            if screen := tab.press("#canvas:focus", tab.random.choice(["ArrowLeft", "ArrowDown", "Shift+ArrowUp"])):
                command(tab, screen, "move", "MoveNodes", "RestackNodes", nodes=tags(screen["selected"]))


def drag(tab):
    if start := tab.aim("#canvas #marks", at=on_face(tab)):
        mouse, (across, down) = tab.page.mouse, (tab.random.choice([-1, 1]) * tab.random.randint(12, 40) for _ in "xy")
        mouse.move(*start)
        mouse.down()
        mouse.move(start[0] + across / 2, start[1] + down / 2)
        tab.run.pass_time(may_ask=False)
        mouse.move(start[0] + across, start[1] + down)
        mouse.up()
    if screen := tab.seen("pointermove"):
        edits = ("MoveNodes", "MoveNodesInto", "ResizeNodes", "TurnNodes")
        command(tab, screen, "move", *edits, nodes=tags(screen["selected"]))


def select_text(tab):
    """A designer sees which layers are texts."""
    names = ", ".join(f"[aria-label='{tag}'], [aria-label^='{tag} ']" for tag in tab.run.texts)
    return tab.click(f"#layers :is({names}) .label", at=(0.1, 0.5))


def type_in_place(tab):
    if select_text(tab) and tab.press("#layers:focus", "Enter") and tab.press("#canvas:focus", "Enter"):
        write(tab, "in place")


def add_text(tab):
    if screen := tab.click("#add-tools [aria-label='Add text']"):
        command(tab, screen, "add", "AddNode", nodes=[""])
        if tab.press("#canvas:focus", "Enter"):
            write(tab, "in place")


def type_in_inspector(tab):
    box = tab.random.choice(["inspector", "inspector", "title"])
    is_open = tab.click("#tab-game") if box == "title" else select_text(tab) and tab.click("#tab-layer")
    if is_open and tab.click(BOXES[box]) and tab.press(BOXES[box], "Control+a"):
        write(tab, box)


def toggle(tab):
    key = tab.random.choice(["bold", "italic"])
    if select_text(tab) and tab.click("#tab-layer"):
        for _ in range(tab.random.choice([1, 2])):
            if screen := tab.click(f"button#field-{key}"):
                value = "false" if screen["under"]["pressed"] == "true" else "true"
                command(tab, screen, "set key", "SetKeys", nodes=tags([screen["subject"]]), key=key, value=value)


def rename_layer(tab):
    if (screen := tab.click("#layers .label", at=(0.1, 0.5))) and tab.press("#layers:focus", "F2"):
        tag = node_tag(screen["under"]["layer"])
        if tags(tab.look()["selected"]) == [tag]:
            write(tab, "name", f"{tag} ".lstrip())
