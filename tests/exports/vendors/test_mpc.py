from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from support import run

from cutsheet.commands.export import export
from cutsheet.core.diagnostics import GameError

GAME = """
components:
  spells:
    kind: card
    data: [{id: "a&b", count: 3, ink: "#f00"}, {id: c, ink: "#0f0"}]
    front: [{shape: rect, in: bleed, fill: $ink}, {shape: rect, x: 0, y: 0, width: 3mm, height: 3mm, fill: black}]
    back: [{shape: rect, in: bleed, fill: "#00f"}]
  aid: {kind: card, front: [{shape: rect, in: bleed, fill: "#ff0"}], back: [{shape: rect, in: bleed, fill: "#0ff"}]}
  small: {kind: card, size: mini, front: [{text: x, in: safe}], back: [{text: y, in: safe}]}
  coins: {kind: token, size: 20mm, front: [{text: "1", at: center}]}
"""


def test_cards_have_36_pixels_of_bleed(exported):
    folder = exported(GAME, "mpc")
    image = np.array(Image.open(folder / "upload/spells/a-b-front-x3.png"))
    ys, xs = np.nonzero(image.max(axis=2) < 128)
    assert image.shape == (1122, 822, 3)
    assert (xs.min(), ys.min()) == pytest.approx((36, 36), abs=1)
    assert Image.open(folder / "upload/small/small-front.png").size == (597, 822)


def test_each_slot_of_the_order_has_its_own_front_and_back(exported):
    folder = exported(GAME, "mpc") / "autofill"
    order = ElementTree.parse(folder / "order.xml").getroot()
    assert [detail.text for detail in order.find("details")] == ["5", "(S30) Standard Smooth", "false"]
    colors = {}
    for side in ("fronts", "backs"):
        for card in order.find(side):
            image = Image.open(folder / card.findtext("id"))
            assert (image.size, card.findtext("sourceType")) == ((816, 1110), "Local File")
            for slot in card.findtext("slots").split(","):
                colors.setdefault(int(slot), []).append(bytes(image.getpixel((400, 500))).hex())
    assert colors == dict(enumerate([["ff0000", "0000ff"]] * 3 + [["00ff00", "0000ff"], ["ffff00", "00ffff"]]))
    assert (folder / order.findtext("cardback")).is_file()


def test_what_is_left_out_is_said(game, tmp_path):
    result = run("export", game(GAME), "--to", "mpc", "--out", tmp_path)
    assert result.exit_code == 0
    assert "Left out coins: Cutsheet has only card products for MakePlayingCards." in result.stdout
    assert "Left out\n========\ncoins" in (tmp_path / "duel/mpc/order.txt").read_text()
    with pytest.raises(GameError, match="nothing here can go to MakePlayingCards"):
        export(game(GAME), "mpc", out=tmp_path, only=["coins"])


@pytest.mark.parametrize(
    ("text", "cards"), [(GAME.replace("count: 3", "count: 4"), 6), (GAME.replace("aid:", "x:"), 4)]
)
def test_only_leaves_the_order_whole(exported, text, cards):
    exported(GAME, "mpc")
    folder = exported(text, "mpc", only=["spells"]) / "autofill"
    order = ElementTree.parse(folder / "order.xml")
    assert order.findtext("details/quantity") == str(cards)
    named = {folder / name.text for name in order.iter("id")}
    assert named == set(folder.rglob("*.png"))


def test_the_steps_name_autofill_only_where_there_is_an_order_for_it(exported):
    assert "Autofill" not in (exported(GAME, "mpc", only=["small"]) / "order.txt").read_text()
    assert "Or, for spells and aid, put the MPC Autofill" in (exported(GAME, "mpc") / "order.txt").read_text()


def test_orders_keep_within_612_cards(exported):
    decks = "components: {{a: {{kind: card, count: {}, front: []}}, b: {{kind: card, count: 300, front: []}}}}"
    orders = sorted((exported(decks.format(400), "mpc") / "autofill").glob("*.xml"))
    assert [ElementTree.parse(order).findtext("details/quantity") for order in orders] == ["400", "300"]
    with pytest.raises(GameError, match=r"'a' has 613 cards.*takes 612"):
        exported(decks.format(613), "mpc")
