from support import page_texts, run, write_game

GAME = """
components:
  carts:
    kind: token
    size: 25mm
    data: [{id: red, name: Red, name_it: Rosso}, {id: fish}]
    front: [{shape: rect, fill: blue}]
"""


def test_a_translated_guide_calls_no_wordless_piece_by_its_id(tmp_path):
    write_game(tmp_path, GAME, {})
    run("build", tmp_path, "--language", "it", "--out", tmp_path / "out")
    [guide] = (tmp_path / "out").rglob("guide.pdf")
    words = " ".join(page_texts(guide)).split()
    assert "Rosso" in words
    assert not {"red", "fish"} & set(words)
