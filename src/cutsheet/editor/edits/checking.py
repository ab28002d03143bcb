"""Understands a typed value, or refuses it in words that name its control."""

import re
from typing import Any

from cutsheet.core.diagnostics import GameError, Pos, Problem, error, format_list, quoted
from cutsheet.definition.expressions import compile_value, condition, is_fixed
from cutsheet.definition.keys import Key
from cutsheet.definition.types import SEQUENCE, TEXT, TRUTH
from cutsheet.definition.yamltree import Scalar, from_python
from cutsheet.editor.edits.formulas import is_formula
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.rows import structured
from cutsheet.editor.views.schema import choice_label, unit_of
from cutsheet.layout.shared_keys import FONT

_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_SPACED_UNIT = re.compile(r"(?<=\d) +(?=(mm|cm|in|pt|px|fr)\b|%)", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"(?<![^\sx×])[-+]?(\d+\.?\d*|\.\d+)(?![^\sx×])")
_NUMERIC = ("length", "number", "angle", "percent")


def normalised(key: Key[Any], text: str) -> str:
    """`12,5` is `12.5pt` for a font's size, and `63 x 88` is in millimetres. Other text stays as it was typed."""
    if is_formula(text) or key.type.json == TEXT.json or key.type.is_tree or text.lstrip().startswith(("[", "{")):
        return text
    tidy = _SPACED_UNIT.sub("", _DECIMAL_COMMA.sub(".", text.strip().replace("−", "-")))
    unit = unit_of(key) if key.control == "length" else "%" if key.name == "focus" else "mm"
    with_units = _BARE_NUMBER.sub(lambda found: found[0] + unit * bool(float(found[0])), tidy)
    readings = [with_units if key.control == "length" else tidy] if key.control in _NUMERIC else []
    return next((reading for reading in (*readings, text, tidy, with_units) if _parses(key, reading)), text)


def _parses(key: Key[Any], text: str) -> bool:
    try:
        key.parse(text)
    except GameError:
        return False
    return True


def as_data(key: Key[Any], text: str) -> Any:
    """Brackets make a list or a mapping, unless the key takes only text, where `{sun}` is an icon."""
    return text if key.type.json == TEXT.json or key.type is TRUTH else structured(text)


def checked(opened: OpenFace, key: Key[Any], text: str, pos: Pos) -> Any:
    """The `normalised` value to write. One that the key could never take is refused, so that a slip breaks nothing."""
    try:
        data = as_data(key, normalised(key, text))
        value = condition(Scalar(text, pos)) if key.type is TRUTH else compile_value(from_python(data, pos))
        if is_fixed(value) and not key.type.is_tree and key.type not in (TRUTH, SEQUENCE):
            parsed = opened.game.templates.parse(key.name, key.type, value)
            if key.type is FONT:
                opened.game.theme.family(parsed, pos)
    except GameError as failure:
        raise _refusal(key, text, failure.problems[0]) from None
    return data


def _refusal(key: Key[Any], text: str, problem: Problem) -> GameError:
    said, remedy = problem.message.removeprefix(f"`{key.name}`: "), problem.remedy
    if not is_formula(text):
        if key.control == "length" and re.search("not a length|unit", said):
            remedy = f"type a length, such as 12 or 12.5{unit_of(key)}"
        elif choices := key.type.json.get("enum"):
            labels = dict.fromkeys(choice_label(key, choice) for choice in choices)
            said, remedy = f"{quoted(text)} is not one of its choices", f"those are {format_list(labels)}"
        elif key.type is FONT:
            said, remedy = (
                f"the game has no font {quoted(text)}",
                "choose one from the list, or drop its file",
            )
    return error(f"{key.label}: {said}".replace("`", ""), remedy=remedy.replace("`", ""))
