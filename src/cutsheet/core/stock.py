"""What the name of a stock tells of it: how thick it is, and whether a printer could feed it."""

import re
import unicodedata
from functools import lru_cache

from cutsheet.core.units import INCH

_THINNEST, _THICKEST, _THICKEST_BOARD = 0.03, 4.99, 13.0  # any other length is a size, as in `25mm labels`
_FED = 1.0  # no printer takes what is as thick as this
_HEAVIEST_CARD = 400  # gsm
_AGREE = 1.15  # two lengths that are one thickness, as in `1/8in (3mm)`

_BOARD = re.compile(
    r"(?:card|chip|gr[ae]y|mount(?:ing)?|mat|book|binder'?s|punch|hard|fib(?:er|re)|mill|illustration)[ -]?board"
    r"|corrugated|foam|\bply ?wood|\b[mh]df\b|balsa|basswood|masonite|plexi|perspex|pappe\b|sperrholz"
    r"|carton (?:gris|plume|bois)|contreplaque|cartone? grigio|compensato|contrachapado"
)
_MATERIAL = re.compile(r"\b(?:wood(?:en)?|birch|ply|bamboo|cork|acrylic|neoprene|holz|bois|madera|legno)\b")
_THIN = re.compile(
    r"card(?![ -]?board)|pap(?:er|ier|el)|gsm|g/m|(?<![a-z])lbs?\b|label|sticker|linen|foil|bristol|vellum|transparenc"
    r"|acetate|gloss|matte\b|cover|index|cartulina|cartoncino|\bcarta\b"
)
_BLANKS = re.compile(r"\b(?:dis[ck]|circle|round|square|hex|cube|blank|coin)")
# In the paper trade a point is a thousandth of an inch.
_UNITS = {"mm": 1.0, "millim": 1.0, "cm": 10.0, "in": INCH, "pt": INCH / 1000, "mic": 0.001}
_UNITS |= {'"': INCH, "point": INCH / 1000, "mil": INCH / 1000, "μm": 0.001, "um": 0.001}
_LENGTH = re.compile(
    r"(?<![\d.,/])(?:(?:(?P<whole>\d{1,3})[ -])?(?P<over>\d{1,2})/(?P<under>[1-9]\d?)(?:th|nd)?"
    r"|(?P<decimal>\d{1,5}(?:[.,]\d{1,6})?|\.\d{1,6}))[ -]?"
    r'(?P<unit>"|(?:mm|cm|pt|point|mil|[μu]m)(?=s?\b)|millim|mic(?=(?:rons?)?\b)|in(?=(?:ch|ches)?\b))'
)
_WEIGHT = re.compile(r"(?<![\d.,])(\d{2,4}) ?(?:gsm|g/m|g\b)")


def _plain(stock: str) -> str:
    """In small letters with no accents, and with fractions and inch marks as a typewriter has them."""
    spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", re.sub("[”″]|''", '"', stock))
    letters = unicodedata.normalize("NFKD", spaced).replace("\N{FRACTION SLASH}", "/").lower()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _names_board(words: str) -> bool:
    """`wood-grain paper` is paper."""
    return bool(_BOARD.search(words) or (_MATERIAL.search(words) and not _THIN.search(words)))


def _millimetres(length: re.Match[str]) -> float:
    if length["decimal"]:
        return float(length["decimal"].replace(",", ".")) * _UNITS[length["unit"]]
    return (int(length["whole"] or 0) + int(length["over"]) / int(length["under"])) * _UNITS[length["unit"]]


@lru_cache(maxsize=256)
def thickness_in(stock: str) -> float | None:
    """The thickness in a name such as `2mm greyboard` or `1/8in plywood`. None unless it gives just one."""
    words = _plain(stock)
    most = _THICKEST_BOARD if _names_board(words) and not _BLANKS.search(words) else _THICKEST
    found = [mm for mm in map(_millimetres, _LENGTH.finditer(words)) if _THINNEST <= mm <= most]
    return max(found) if found and max(found) <= _AGREE * min(found) else None


def weight_in(stock: str) -> int | None:
    """In grams to the square metre."""
    return int(weight[1]) if (weight := _WEIGHT.search(_plain(stock))) else None


@lru_cache(maxsize=256)
def is_board(stock: str) -> bool:
    """Whether it is too thick for a printer, so that pieces are printed on paper and mounted on it."""
    return _names_board(_plain(stock)) or (thickness_in(stock) or 0.0) >= _FED


def is_thin(stock: str) -> bool:
    """Whether it is surely paper or cardstock. A name such as `blue` is neither this nor board."""
    if is_board(stock):
        return False
    weight = weight_in(stock)
    return weight <= _HEAVIEST_CARD if weight else bool(_THIN.search(_plain(stock)))
