"""Excel's number formats: from a cell's value and its format code to the text that the cell displays.

A workbook does not record the language that it was seen in, so names are English and the decimal mark is a point.
"""

import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from cutsheet.core.diagnostics import quoted
from cutsheet.tables.spreadsheets.worksheet import Unreadable

_MAX_CODE = 255  # characters, as in Excel
_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+(?:\.0+)?|.', re.IGNORECASE | re.DOTALL
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?[0-9.]+)\]")
_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DATE_PART = re.compile(r"[ymdhs].*|\[(h+|m+|s+)\]|am/pm|a/p")
_DIGITS = ("0", "#", "?")
_EXACT = Context(prec=700, rounding=ROUND_HALF_UP)  # room for any float
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


class _Token(NamedTuple):
    code: str  # in lower case; empty for literal text
    text: str  # what it prints where it has no other meaning


def display(value: float | str, code: str, epoch: datetime) -> str:
    try:
        sections = _sections(code)
        if isinstance(value, str):
            tokens = sections[-1] if any(token.code == "@" for token in sections[-1]) else (_Token("@", ""),)
            return "".join(value if token.code == "@" else token.text for token in tokens)
        tokens, sign = _section_for(value, sections)
        if any(_DATE_PART.fullmatch(token.code) for token in tokens):
            return _date(value, tokens, epoch)
        text = _number(Decimal(f"{abs(value):.15g}"), tokens)
        return sign + text.lstrip() if re.search("[1-9]", text) else text
    except (ArithmeticError, ValueError, IndexError):
        return Unreadable(f"holds {quoted(value)}, which cannot be shown as {quoted(code)}", "give it another format")


@lru_cache(maxsize=512)
def is_for_dates(code: str) -> bool:
    return any(_DATE_PART.fullmatch(token.code) for section in _sections(code[:_MAX_CODE]) for token in section)


@lru_cache(maxsize=512)
def _sections(code: str) -> tuple[tuple[_Token, ...], ...]:
    """A code has up to four sections: for positive numbers, negative ones, zero and text."""
    if len(code) > _MAX_CODE:
        raise ValueError(code)
    sections: list[list[_Token]] = [[]]
    for text in _TOKEN.findall(code or "General"):
        if text == ";":
            sections.append([])
        elif text[0] in '"\\':
            sections[-1].append(_Token("", text[1:-1] if text[0] == '"' else text[1:]))
        elif text.startswith("[$"):
            sections[-1].append(_Token("", text[2:-1].partition("-")[0]))
        elif text[0] not in "_*":  # those two only pad the column
            sections[-1].append(_Token(text.lower(), "" if text[0] == "[" else text))
    return tuple(map(tuple, sections))


def _section_for(value: float, sections: tuple[tuple[_Token, ...], ...]) -> tuple[tuple[_Token, ...], str]:
    """The section that shows a number, and its sign unless that section writes its own."""
    sections = tuple(s for s in sections[:3] if all(token.code != "@" for token in s)) or _sections("General")
    usual = [("[>0]" if len(sections) > 2 else "[>=0]"), "[<0]"]
    for index, section in enumerate(sections):
        written = next(filter(None, (_CONDITION.fullmatch(token.code) for token in section)), None)
        test = written or (_CONDITION.fullmatch(usual[index]) if index < len(sections) - 1 else None)
        if test is None or _COMPARE[test[1]](value, float(test[2])):
            if test:
                negatives_only = test[1] in ("<", "<=", "=") and float(test[2]) <= 0
            else:
                negatives_only = index > 0 and not any(_CONDITION.fullmatch(t.code) for each in sections for t in each)
            return section, "-" if value < 0 and not negatives_only else ""
    return _sections("General")[0], "-" if value < 0 else ""


def _number(value: Decimal, tokens: tuple[_Token, ...]) -> str:
    codes = [token.code for token in tokens]
    value *= 100 ** codes.count("%")
    if not any(code in _DIGITS for code in codes):
        return "".join(_general(value) if token.code == "general" else token.text for token in tokens)
    if "/" in codes and codes[codes.index("/") - 1] in _DIGITS:
        return _fraction(value, tokens, codes.index("/"))
    if mark := next((index for index, code in enumerate(codes) if code in ("e+", "e-")), 0):
        return _scientific(value, tokens, mark)
    return _decimal(value, tokens)


def _general(value: Decimal) -> str:
    """Ten significant digits, as a column of the usual width shows, but never less than the whole number."""
    return f"{_rounded(value, max(0, 9 - value.adjusted())).normalize():f}"


def _rounded(value: Decimal, places: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-places), context=_EXACT)


def _decimal(value: Decimal, tokens: tuple[_Token, ...]) -> str:
    slots = [index for index, token in enumerate(tokens) if token.code in _DIGITS]
    point = next((index for index, token in enumerate(tokens) if token.code == "."), len(tokens))
    commas = [index for index, token in enumerate(tokens) if token.code == "," and index > slots[0]]
    before, after = [index for index in slots if index < point], [index for index in slots if index > point]
    value /= 1000 ** sum(index > slots[-1] for index in commas)
    whole, _, decimals = f"{_rounded(value, len(after)):f}".partition(".")
    whole = whole.lstrip("0").zfill(sum(tokens[index].code == "0" for index in before))
    out = ["" if index in commas else token.text for index, token in enumerate(tokens)]
    if not before:
        out[point] = f"{whole}."
    elif any(index < before[-1] for index in commas):
        whole = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", whole)
    digits = _whole_digits(whole, before) | _decimal_digits(decimals, after, tokens)
    return "".join(digits.get(index, text) for index, text in enumerate(out))


def _whole_digits(whole: str, slots: list[int]) -> dict[int, str]:
    """Slots are filled from the right, and the first takes all the digits that are left."""
    digits = {}
    for index in reversed(slots):
        digits[index], whole = (whole, "") if index == slots[0] else (whole[-1:], whole[:-1])
    return digits


def _decimal_digits(decimals: str, slots: list[int], tokens: tuple[_Token, ...]) -> dict[int, str]:
    """Only a `0` shows a zero at the end."""
    significant, digits = len(decimals.rstrip("0")), {}
    for place, index in enumerate(slots):
        digits[index] = decimals[place] if place < significant or tokens[index].code == "0" else ""
    return digits


def _scientific(value: Decimal, tokens: tuple[_Token, ...], mark: int) -> str:
    codes = [token.code for token in tokens[:mark]]
    point = codes.index(".") if "." in codes else mark
    step = max(1, sum(code in _DIGITS for code in codes[:point]))
    places = sum(code in _DIGITS for code in codes[point:])
    power = value.adjusted() // step * step if value else 0
    if _rounded(value.scaleb(-power), places) >= 10**step:
        power += step
    plus = "+" if tokens[mark].code == "e+" else ""
    sign = "-" if power < 0 else plus
    exponent = _decimal(Decimal(abs(power)), tokens[mark + 1 :])
    return _decimal(value.scaleb(-power), tokens[:mark]) + tokens[mark].text[0] + sign + exponent


def _fraction(value: Decimal, tokens: tuple[_Token, ...], slash: int) -> str:
    start, end = slash, slash + 1
    while start and tokens[start - 1].code in _DIGITS:
        start -= 1
    while end < len(tokens) and (tokens[end].code in _DIGITS or tokens[end].code.isdecimal()):
        end += 1
    below = "".join(token.code for token in tokens[slash + 1 : end])
    if below.isdecimal() and int(below):
        top, bottom = int(_rounded(value * int(below), 0)), int(below)
    else:
        top, bottom = Fraction(value).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    suffix = "".join(token.text for token in tokens[end:])
    if not any(token.code in _DIGITS for token in tokens[:start]):
        return "".join(token.text for token in tokens[:start]) + f"{top}/{bottom}{suffix}"
    whole, top = divmod(top, bottom)
    prefix = _decimal(Decimal(whole), tokens[:start])
    return f"{prefix}{top}/{bottom}{suffix}" if top else (prefix.strip() or "0") + suffix


def _date(days: float, tokens: tuple[_Token, ...], epoch: datetime) -> str:
    parts = [(index, token.code) for index, token in enumerate(tokens) if _DATE_PART.fullmatch(token.code)]
    codes = [code for _, code in parts]
    places = max(len(code.partition(".")[2]) for code in codes)
    elapsed = timedelta(seconds=round(abs(days) * 86_400, places))
    # Excel counts a 29 February 1900 that never was, and its epoch allows for that.
    moment = epoch + elapsed + timedelta(days=1 if epoch.year == 1899 and days < 60 else 0)
    out, twelve_hours = [token.text for token in tokens], "am/pm" in codes or "a/p" in codes
    for place, (index, code) in enumerate(parts):
        before, after = "".join(codes[:place][-1:]).strip("["), "".join(codes[place + 1 :][:1])
        minutes = code in ("m", "mm") and (before.startswith("h") or after.startswith("s"))
        out[index] = _date_part("n" * len(code) if minutes else code, moment, elapsed, twelve_hours)
    return ("-" if days < 0 else "") + "".join(out)


def _date_part(code: str, moment: datetime, elapsed: timedelta, twelve_hours: bool) -> str:
    letters, _, decimals = code.strip("[]").partition(".")
    kind, width = letters[0], len(letters)
    if code[0] == "[":
        return str(int(elapsed.total_seconds() // {"h": 3600, "m": 60, "s": 1}[kind])).zfill(width)
    if kind == "a":
        morning, afternoon = code.upper().split("/")
        return morning if moment.hour < 12 else afternoon
    if kind == "y":
        return str(moment.year)[-2 if width < 3 else 0 :]
    if kind in "md" and width > 2:
        name = _MONTHS.split()[moment.month - 1] if kind == "m" else _DAYS.split()[moment.weekday()]
        if (kind, width) == ("m", 5):
            return name[0]
        return name[:3] if width == 3 else name
    hour = (moment.hour + 11) % 12 + 1 if twelve_hours else moment.hour
    number = {"m": moment.month, "d": moment.day, "h": hour, "n": moment.minute, "s": moment.second}[kind]
    return str(number).zfill(min(width, 2)) + (f".{moment.microsecond:06}"[: len(decimals) + 1] if decimals else "")
