"""The inspector, in a browser."""

import pytest
from editing import drag, middle, saved, saves_held
from playwright.sync_api import expect

BADGE, ART, TITLE, EFFECT = (1,), (2,), (3, 0), (3, 1)
DOT = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="4"/></svg>'


class Inspector:
    def __init__(self, page, client):
        self.page, self.client, self.pane = page, client, page.locator("#inspector")

    def select(self, *addresses):
        ids = [self.client.layer(*address)["id"] for address in addresses]
        self.page.evaluate("async (ids) => (await import('/static/core/design.js')).select(ids)", ids)

    def show_row(self, index):
        row = self.client.row_ids()[index]
        self.page.evaluate("async (row) => (await import('/static/core/design.js')).go({ row })", row)

    def tab(self, name):
        self.pane.get_by_role("tab", name=name).click()

    def box(self, label):
        return self.pane.get_by_role("textbox", name=label, exact=True)

    def button(self, label):
        return self.pane.get_by_role("button", name=label, exact=True)

    def type(self, label, text):
        self.box(label).fill(text)
        self.box(label).press("Enter")

    def choose(self, label, item):
        self.button(f"Options of {label}").click()
        self.page.locator(".menu").get_by_role("button", name=item, exact=True).click()

    def answer(self, choice):
        self.page.locator(f"dialog [data-choice={choice}]").click()

    def written(self, address, key):
        saved(self.page)
        return self.client.layer(*address)["values"].get(key, {}).get("text")


@pytest.fixture
def inspector(page, client):
    return Inspector(page, client)


def test_two_quick_clicks_on_bold_give_on_and_then_off(inspector, page):
    inspector.select(EFFECT)
    bold = inspector.button("Bold")
    with saves_held(page):
        bold.click()
        expect(bold).to_have_attribute("aria-pressed", "true")
        bold.click()
        expect(bold).to_have_attribute("aria-pressed", "false")
        inspector.button("Right").first.click()
    assert (inspector.written(EFFECT, "bold"), inspector.written(EFFECT, "align")) == ("false", "right")


def test_backspace_after_a_tick_deletes_nothing(inspector, page):
    inspector.select(EFFECT)
    inspector.button("Italic").click()
    page.keyboard.press("Backspace")
    inspector.pane.get_by_role("checkbox", name="Shadow").check()
    page.keyboard.press("Backspace")
    page.keyboard.press("Delete")
    inspector.type("Blur", "2")
    assert inspector.written(EFFECT, "italic") == "true"
    assert "blur: 2mm" in inspector.written(EFFECT, "shadow")


def test_numbers_are_typed_stepped_and_scrubbed(inspector, page):
    inspector.select(EFFECT)
    inspector.type("Font size", "12,5")
    expect(inspector.box("Font size")).to_have_value("12.5pt")
    with saves_held(page):
        inspector.box("Font size").press("ArrowUp")
        inspector.box("Font size").press("Shift+ArrowDown")
        x, y = middle(inspector.pane.locator("label", has_text="Font size"))
        drag(page, (x, y), (x + 20, y))
        drag(page, (x, y), (x + 50, y), release=False)
        page.keyboard.press("Escape")
        page.mouse.up()
        expect(inspector.box("Font size")).to_have_value("10pt")
    assert inspector.written(EFFECT, "size") == "10pt"
    inspector.type("Opacity", "40")
    assert inspector.written(EFFECT, "opacity") == "40%"


def test_a_refused_value_stays_in_its_box_with_the_reason(inspector, files):
    before = files()
    inspector.select(BADGE)
    inspector.type("Width", "wide")
    expect(inspector.pane.get_by_role("alert")).to_contain_text("'wide' is not a length")
    expect(inspector.box("Width")).to_have_value("wide")
    expect(inspector.box("Width")).to_have_attribute("aria-invalid", "true")
    assert files() == before
    inspector.box("Width").press("Escape")
    expect(inspector.box("Width")).to_have_value("20mm")


def test_several_layers_show_what_they_share_and_change_together(inspector, client, files):
    before = files()
    inspector.select(BADGE, ART)
    expect(inspector.box("X")).to_have_value("10mm")
    expect(inspector.box("Width")).to_have_attribute("placeholder", "Mixed")
    expect(inspector.box("Fill")).to_have_count(0)
    inspector.type("Width", "30")
    assert inspector.written(BADGE, "width") == inspector.written(ART, "width") == "30mm"
    inspector.page.keyboard.press("Tab")
    inspector.page.get_by_role("button", name="Undo").click()
    expect(inspector.box("Width")).to_have_attribute("placeholder", "Mixed")
    assert files() == before


def test_a_colour_is_set_on_each_selected_layer(inspector):
    inspector.select(TITLE, EFFECT)
    inspector.pane.locator("#field-color").fill("#aa0000")
    inspector.page.keyboard.press("Enter")
    assert inspector.written(TITLE, "color") == inspector.written(EFFECT, "color") == "#aa0000"


def test_text_lands_on_the_layer_and_the_card_that_it_was_typed_for(inspector, page, game):
    inspector.select(TITLE)
    expect(inspector.button("From the column name")).to_be_visible()
    with saves_held(page):
        inspector.box("Text").fill("Foresight")
        inspector.show_row(1)
        expect(inspector.box("Text")).to_have_value("Hex")
        inspector.box("Height").fill("12")
        inspector.select(EFFECT)
        expect(inspector.box("Height")).to_have_value("10mm")
    assert (inspector.written(TITLE, "height"), inspector.written(EFFECT, "height")) == ("12mm", "10mm")
    assert [line.split(";")[0] for line in game.with_name("spells.csv").read_text().splitlines()[1:]] == [
        "Foresight",
        '"Hex"',
    ]
    assert inspector.written(TITLE, "text") == "$name"


def test_a_value_can_be_changed_on_one_card_only_and_again(inspector, client):
    def widths():
        saved(inspector.page)
        return [
            client.look(component="spells", row=row)["face"]["layers"][1]["boxes"][0]["box"][2]
            for row in client.row_ids()
        ]

    inspector.select(BADGE)
    inspector.choose("Width", "Only this card")
    expect(inspector.box("Width")).to_be_focused()
    inspector.type("Width", "30")
    assert widths() == [30, 20]
    expect(inspector.box("Width")).to_have_value("30mm")
    inspector.type("Width", "35")
    assert widths() == [35, 20]
    inspector.choose("Width", "The same on every card")
    assert widths() == [35, 35]
    expect(inspector.page.get_by_role("button", name="This card only")).to_have_attribute("aria-pressed", "true")
    inspector.type("Width", "25")
    assert widths() == [25, 35]


def test_one_cards_shadow_is_changed_part_by_part(inspector, client):
    inspector.select(BADGE)
    inspector.choose("Shadow", "Only this card")
    inspector.pane.get_by_role("checkbox", name="Shadow").check()
    inspector.type("Blur", "3")
    saved(inspector.page)
    expect(inspector.box("Blur")).to_have_value("3mm")
    faces = [client.look(component="spells", row=row)["face"] for row in client.row_ids()]
    assert [(face["layers"][1]["values"]["shadow"]["parts"] or {}).get("blur") for face in faces] == ["3mm", None]


def test_a_value_is_bound_to_a_rule_or_a_column_and_reset(inspector):
    inspector.select(BADGE)
    inspector.choose("Width", "hand")
    expect(inspector.pane.locator("[data-field=width]")).to_contain_text("= 5mm")
    inspector.choose("Fill", "tint")
    expect(inspector.box("Fill")).to_have_value("#ffeecc")
    inspector.choose("X", "Reset")
    assert [inspector.written(BADGE, key) for key in ("width", "fill", "x")] == ["${rules.hand}mm", "$tint", None]


def test_colours_gradients_and_anchors_are_picked(inspector, page):
    inspector.select(BADGE)
    inspector.button("Choose Fill").click()
    page.get_by_role("slider", name="Opacity of the colour").fill("50")
    page.locator(".popover").get_by_role("button", name="night").click()
    assert inspector.written(BADGE, "fill") == "night 50%"
    inspector.button("Choose Fill").click()
    page.get_by_role("button", name="Gradient").click()
    inspector.button("Add a colour").click()
    inspector.type("Colour 3", "red")
    inspector.button("Bottom right").click()
    assert inspector.written(BADGE, "fill") == "{linear: [night 50%, white, red]}"
    assert inspector.written(BADGE, "at") == "bottom-right"


def test_a_picture_is_uploaded_or_picked_for_this_card(inspector, page, game):
    inspector.select(ART)
    inspector.button("Choose Picture").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Add a picture…").click()
    chooser.value.set_files({"name": "dot.svg", "mimeType": "image/svg+xml", "buffer": DOT})
    expect(inspector.box("Picture")).to_have_value("dot.svg")
    assert game.with_name("spells.csv").read_text().count("dot.svg") == 1
    inspector.button("Choose Picture").click()
    expect(page.locator(".popover [title='wide.svg'] img")).to_have_js_property("naturalWidth", 160)
    page.locator(".popover [title='wide.svg']").click()
    saved(page)
    assert "dot.svg" not in game.with_name("spells.csv").read_text()


def test_an_inherited_value_leads_to_its_style(inspector, page, game):
    inspector.select(TITLE)
    inspector.pane.locator("[data-field=size]").get_by_role("button", name="the style “heading”").click()
    expect(inspector.box("Font size")).to_be_focused()
    page.keyboard.type("16\n")
    saved(page)
    assert "heading: {size: 16pt, bold: true}" in game.read_text()


def test_a_rare_key_is_revealed_and_keeps_the_focus_when_it_is_set(inspector, page):
    inspector.select(EFFECT)
    expect(inspector.box("Line spacing")).to_have_count(0)
    page.evaluate("async () => (await import('/static/inspector/pane.js')).revealKey('line-height')")
    page.keyboard.type("1,5\n")
    assert inspector.written(EFFECT, "line-height") == "1.5"
    expect(inspector.box("Line spacing")).to_be_focused()


def test_a_rule_is_added_renamed_and_removed(inspector, page, game):
    inspector.tab("Game")
    inspector.button("Add a rule").click()
    page.keyboard.type("hand size\n")
    expect(inspector.box("hand_size")).to_be_focused()
    page.keyboard.type("7\n")
    inspector.choose("hand", "Rename…")
    page.keyboard.type("draw\n")
    inspector.choose("draw", "Delete this rule")
    expect(page.locator("dialog")).to_contain_text("is used by the rows of spells")
    inspector.answer("delete")
    saved(page)
    assert "rules: {hand_size: 7}" in game.read_text()


def test_a_components_size_is_chosen_and_turned(inspector, page, game):
    inspector.button("Choose Size").click()
    page.locator(".menu").get_by_role("button", name="Mini euro").click()
    inspector.choose("Size", "Turn it on its side")
    expect(inspector.pane.locator("[data-field='components spells size']")).to_contain_text("= 67mm x 44mm")
    assert "size: mini-euro landscape" in game.read_text()


def test_a_box_is_told_what_it_holds_by_tick_boxes(inspector, page, game):
    others = "  extras: {kind: card, front: wide.svg}\n  dice: {kind: die}\n"
    game.write_text(game.read_text() + others + "  box: {kind: box, holds: spells}\n")
    page.evaluate("async () => (await import('/static/core/design.js')).go({ component: 'box' })")
    holds = inspector.pane.get_by_role("group", name="Holds")
    holds.get_by_label("extras").check()
    holds.get_by_label("spells").uncheck()
    saved(page)
    assert "holds: [extras]" in game.read_text()
    holds.get_by_label("dice").check()
    saved(page)
    assert "holds: [extras, dice]" in game.read_text()
    expect(holds.get_by_label("box")).to_have_count(0)
