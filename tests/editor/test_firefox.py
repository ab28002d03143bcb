from browsers import firefox, until

BADGE = """const marks = document.querySelector("#marks");
const { x, y } = new DOMPoint(...arguments).matrixTransform(marks.getScreenCTM());
return { x: Math.round(x), y: Math.round(y) };"""


def test_a_node_is_dragged_and_a_cell_is_typed(client, game, tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("profile")) as send:

        def run(script, *args):
            return send("ExecuteScript", script=script, args=args)

        def mouse(*actions):
            send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

        down, up = ({"type": name, "button": 0} for name in ("pointerDown", "pointerUp"))
        send("Navigate", url=client.server.link)
        until(lambda: run("return document.querySelector('#picture').naturalWidth"), "the canvas")
        mouse({"type": "pointerMove", **run(BADGE, 20, 15)}, down, {"type": "pointerMove", **run(BADGE, 31.7, 15)}, up)
        until(lambda: "x: 21.75mm, y: 10mm" in game.read_text(), "the move")

        run("document.querySelector('#grid').focus()")
        keys = [{"type": name, "value": key} for key in "Zap\ue007" for name in ("keyDown", "keyUp")]
        send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": keys}])
        until(lambda: "\nZap;Draw" in game.with_name("spells.csv").read_text(), "the cell")

        run("document.querySelector('button[data-view=sheets]').click()")
        until(lambda: run("return document.querySelector('#sheets img')?.naturalWidth"), "the sheets")
