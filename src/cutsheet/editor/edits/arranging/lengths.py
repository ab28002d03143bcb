"""Spells a changed length or angle the way that it was written: in its own unit, or as its formula and a sum."""

import re

from cutsheet.core.units import parse_mm
from cutsheet.definition.expressions import IN_NAME

_PLAIN = re.compile(r"[-+]?[0-9.,]+ ?(mm|cm|in|pt|%)")
_WORD = rf"[^\W\d]{IN_NAME}*"
_FORMULA = re.compile(rf"(-?)\$(?:\{{((?:(?!\$\{{).)+)\}}|({_WORD}(?:\.{_WORD})*+)) ?(mm|cm|in|pt|%|deg|°|)", re.S)
_NAME = re.compile(rf"(?:{IN_NAME}|\.)+")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_LOOSER_THAN_A_SUM = re.compile(r"\b(if|or|and|not|in|is)\b|[<>=~]")
_LAST_TERM = re.compile(r"(.*[\w)\]]) ([-+]) ([0-9]+(?:\.[0-9]+)?)", re.S)
_PLACES = {"in": 4, "cm": 4}  # of decimals; any other unit has three


def number_text(value: float, places: int = 3) -> str:
    """A fourth place is kept where it is exact, as for half of 3.175."""
    places = max(places, 4) if abs(value - round(value, 4)) < 1e-9 else places
    return f"{round(value, places) + 0.0:.{places}f}".rstrip("0").rstrip(".")


def mm_text(mm: float) -> str:
    return f"{number_text(mm)}mm"


def changed_length(written: str | None, old: float, new: float, whole: float) -> str:
    """`whole` is what % is of. A formula that gives its own unit cannot be added to, so the new length is plain."""
    if (formula := _FORMULA.fullmatch(written or "")) and formula[4] and (formula[4] != "%" or whole):
        return _plus(formula, _in_unit(new - old, formula[4], whole))
    found = _PLAIN.fullmatch(written or "")
    unit = found[1] if found and (found[1] != "%" or whole > 0) else "mm"
    return number_text(_in_unit(new, unit, whole), _PLACES.get(unit, 3)) + unit


def changed_angle(written: str | None, old: float, by: float) -> str | None:
    """None for no turn at all."""
    if formula := _FORMULA.fullmatch(written or ""):
        return _plus(formula, by, may_be_empty=not formula[4])
    text = number_text(180 - (180 - old - by) % 360)
    return None if text == "0" else text


def _in_unit(mm: float, unit: str, whole: float) -> float:
    return 100 * mm / whole if unit == "%" else mm / parse_mm(f"1{unit}")


def _plus(formula: re.Match[str], amount: float, may_be_empty: bool = False) -> str:
    """A number that an earlier change added is changed again, so that the formula does not grow."""
    sign, expression, unit = formula[1], (formula[2] or formula[3]).strip(), formula[4]
    outer = expression
    while _BRACKETS.search(outer):
        outer = _BRACKETS.sub("_", outer)
    if may_be_empty and _NAME.fullmatch(expression):
        expression = f"{sign}({expression} or 0)"
    elif sign or _LOOSER_THAN_A_SUM.search(outer):
        expression = f"{sign}({expression})"
    elif last := _LAST_TERM.fullmatch(expression):
        expression, amount = last[1], amount + float(last[2] + last[3])
    size = number_text(abs(amount), _PLACES.get(unit, 3))
    term = "" if size == "0" else f" {'-' if amount < 0 else '+'} {size}"
    return f"${{{expression}{term}}}{unit}"
