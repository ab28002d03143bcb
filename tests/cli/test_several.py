"""Several games in one command, some of them built by other processes."""

import pytest
from support import run, write_game

GAME = "components: {{cards: {{kind: card, data: [{{name: {name}}}], front: [{{text: {text}, at: center}}]}}}}"


@pytest.fixture(autouse=True)
def _three_games_on_two_cores(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("cutsheet.core.workers.usable_cores", lambda: 2)
    for name in ("one", "two", "three"):
        write_game(tmp_path / name, GAME.format(name=name, text="$name"))


def test_together_they_give_the_files_and_messages_that_each_gives_alone(tmp_path):
    def written():
        return {path: path.read_bytes() for path in (tmp_path / "build").rglob("*.*")}

    together = run("build", "one", "two", "three", "two/game.yaml", "--paper", "a4")
    files = written()
    (tmp_path / "build").rename("first")
    assert together.stdout == "".join(run("build", name, "--paper", "a4").stdout for name in ("one", "two", "three"))
    assert written() == files


def test_a_mistake_in_one_is_told_and_does_not_stop_the_rest(tmp_path):
    write_game(tmp_path / "two", GAME.format(name="two", text="$name, sise: 3"))
    result = run("build", "one", "two", "three")
    assert result.exit_code == 1
    assert "game.yaml:1:" in result.stderr
    assert "unknown key 'sise'" in result.stderr
    assert {path.name for path in (tmp_path / "build").iterdir()} == {"one", "three"}
