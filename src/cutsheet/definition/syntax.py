"""What expressions have beyond Jinja's syntax, and advice for those that cannot be read."""

import re
from collections.abc import Iterator

from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from cutsheet.definition.naming import column_name

_KEYWORDS = ("and", "or", "not", "in", "is", "if", "else")
_OPERANDS = ("name", "integer", "float", "string", "lparen", "lbracket", "lbrace")
_STRING = re.compile(r"""'[^']*'|"[^"]*\"""")
_WORD = rf"(?!(?:{'|'.join(_KEYWORDS)})\b)[^\W\d][^\s=!<>()\[\],|.]*+"
_WORDS = re.compile(rf"(?<![^\s(=<>]){_WORD}(?: +{_WORD})+")
_ADVICE = {
    r"[‘’“”„«»]": "use straight quotes, as in 'Red'",
    r"<>|≠": "write != for “is not”",
    r"=>|=<|[≤≥]": "write <= for “at most”, and >= for “at least”",
    r"&&|\|\||!(?!=)|(?<![=!<>])=(?!=)": "compare with == or !=, and combine with `and`, `or` and `not`",
    r"\b(?:AND|OR|NOT)\b": "write `and`, `or` and `not` in small letters",
    r"\$\d|\d ?[€£¥]|[€£¥] ?\d|[<>=] *\d+,\d{3}": "write a number with no currency and no comma, such as 1500",
}


class Percentages(Extension):
    """`25%` is 0.25, as in a spreadsheet. Before another value, `%` still gives a remainder."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type in ("integer", "float") and stream.current.type == "mod" and _ends_value(stream.look()):
                stream.skip()
                yield Token(token.lineno, "float", float(f"{float(token.value) / 100:.15g}"))  # type: ignore[arg-type]
            else:
                yield token


def _ends_value(token: Token) -> bool:
    return token.type not in _OPERANDS or (token.type == "name" and token.value in _KEYWORDS)


def advice_on(source: str) -> str:
    """Empty if it shows no usual slip."""
    bare = _STRING.sub("''", source)
    if found := next((advice for slip, advice in _ADVICE.items() if re.search(slip, bare)), ""):
        return found
    if words := _WORDS.search(bare):
        return f"for a column write {column_name(words[0])}, and for text '{words[0]}'"
    return ""
