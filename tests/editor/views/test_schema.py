"""Every key has a label and a control, whether it declares them or not."""

import re

from cutsheet.definition.colors import COLOR
from cutsheet.definition.keys import Keyed, key
from cutsheet.definition.types import DISTANCE
from cutsheet.editor.views.schema import fields_of, has_control, kind_label, label_of, schema_view
from cutsheet.game.kinds import KINDS
from cutsheet.game.model import GameKeys
from cutsheet.layout.nodes import NODE_KINDS


def forms():
    schema = schema_view()
    whole = [
        schema.game,
        schema.style,
        *(kind.fields for kind in (*schema.nodes.values(), *schema.components.values())),
    ]
    return [*whole, *(field.parts for fields in whole for field in fields)]


def test_no_label_is_a_raw_key_and_no_tip_shows_yaml():
    for field in (field for fields in forms() for field in fields):
        assert field.label != field.name and field.label[0].isupper() and "-" not in field.label, field.name
        assert field.tip and not re.search(r"`|\{|\bnodes?\b|YAML", field.tip), field.tip
        assert all(choice.label != choice.value for choice in field.choices), field.name


def test_the_labels_of_one_kind_tell_its_keys_apart():
    for kind in (*schema_view().nodes.values(), *schema_view().components.values()):
        assert len({field.label for field in kind.fields}) == len(kind.fields), kind.label


def test_every_key_that_comes_with_cutsheet_declares_its_label():
    tables = (*NODE_KINDS.values(), *(kind.table for kind in KINDS.values()), GameKeys)
    assert not [
        each.name for table in tables for each in table.keys.values() if has_control(each) and not each.shown.label
    ]


def test_a_key_that_declares_nothing_gets_a_label_and_a_control():
    class Plain(Keyed):
        arm_width = key(DISTANCE, "Of each arm, unless `arm-color` is none.", 2.0)
        arm_color = key(COLOR, "Its colour.")

    width, color = fields_of(Plain)
    assert (width.label, width.control, width.unit, width.default) == ("Arm width", "length", "mm", "2mm")
    assert width.tip == "Of each arm, unless “Arm colour” is none."
    assert (color.label, color.control) == ("Arm colour", "color")


def test_a_label_depends_on_the_kind():
    assert [label_of("size", kind) for kind in ("", "text", "icon", "card")] == ["Font size"] * 2 + [
        "Icon size",
        "Size",
    ]
    assert [kind_label(kind) for kind in ("layers", "image", "card")] == ["Group", "Picture", "Card"]
