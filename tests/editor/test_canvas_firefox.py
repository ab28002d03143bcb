"""The canvas in Firefox, whose pointer, focus and clipboard events differ from Chromium's."""

from browsers import firefox, until

ON_SCREEN = """const marks = document.querySelector("#marks");
const { x, y } = new DOMPoint(...arguments).matrixTransform(marks.getScreenCTM());
return { x: Math.round(x), y: Math.round(y) };"""
ENTER, CONTROL = "\ue007", "\ue009"
DOWN, UP = ({"type": name, "button": 0} for name in ("pointerDown", "pointerUp"))


def test_a_node_is_dragged_and_copied_and_a_text_is_typed_in_place(client, game, tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("profile")) as send:

        def run(script, *args):
            return send("ExecuteScript", script=script, args=args)

        def to(x, y):
            return {"type": "pointerMove", **run(ON_SCREEN, x, y)}

        def mouse(*actions):
            send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

        def press(keys, held=""):
            strokes = [(name, key) for key in keys for name in ("keyDown", "keyUp")]
            strokes = [*(("keyDown", key) for key in held), *strokes, *(("keyUp", key) for key in held)]
            actions = [{"type": name, "value": key} for name, key in strokes]
            send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

        send("Navigate", url=client.server.link)
        until(lambda: run("return document.querySelector('#picture')?.naturalWidth"), "the canvas")
        mouse(to(20, 15), DOWN, to(31.7, 15), UP)
        until(lambda: "x: 21.75mm, y: 10mm" in game.read_text(), "the move")

        press("cv", held=CONTROL)
        until(lambda: game.read_text().count("#ff0000") == 2, "the copy")

        mouse(to(5, 55), DOWN, UP, DOWN, UP)
        press(f"Zap{ENTER}")
        until(lambda: "\nZap;Draw" in game.with_name("spells.csv").read_text(), "the text")
