"""The words that Cutsheet itself prints on paper, in each language.

A message's name is `topic.key`, and its text is under `key` in `topic/LANGUAGE.yaml`, beside this file. In a text,
`{name}` stands for a value and `**` starts or ends bold. A message that depends on its `count` has the forms `one`
and `other`. Every language but English is model-made.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml

LANGUAGES = ("en", "fr", "de", "es", "it")
STOCKS = ("cardstock", "cardboard", "paper", "label paper")  # those that have messages
FORMS = ("one", "other")
PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")

Wording = str | Mapping[str, str]  # a text, or one for each of FORMS

_FOLDER = Path(__file__).parent
_ZERO_IS_SINGULAR = ("fr",)


@cache
def topics() -> tuple[str, ...]:
    return tuple(sorted(file.parent.name for file in _FOLDER.glob("*/en.yaml")))


@cache
def built_in(topic: str, language: str = "en") -> Mapping[str, Wording]:
    """Our own messages on one topic, by key. A language that we lack has none."""
    if language not in LANGUAGES:
        return {}
    text = (_FOLDER / topic / f"{language}.yaml").read_text(encoding="utf-8")
    wordings: dict[str, Wording] = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return wordings


def language_tag(code: str) -> str:
    """One spelling for a language's code: `pt_BR` is `pt-br`."""
    return re.sub(r"[\W_]+", "-", code.casefold()).strip("-")


def base_language(code: str) -> str:
    """`fr` for `fr-CA` or `FR_ca`."""
    return re.split(r"[-_ .]", code.strip().lower())[0]


@dataclass(frozen=True)
class Messages:
    """The messages of one language: the game's `own`, by name, then ours, then the English ones."""

    asked: str = ""  # a language code as the user wrote it
    own: Mapping[str, Wording] = field(default_factory=dict)
    titles: Mapping[str, str] = field(default_factory=dict)  # of the game's components, by name
    stocks: Mapping[str, str] = field(default_factory=dict)  # the translations of its stocks' names

    @property
    def language(self) -> str:
        """The language that the messages are in, which is English if there are none in the one asked for."""
        base = base_language(self.asked)
        return base if base in LANGUAGES or (base and self.own) else "en"

    def __call__(self, name: str, /, **values: object) -> str:
        """A message as plain text."""
        return "".join(text for text, _ in self.runs(name, **values))

    def runs(self, name: str, /, **values: object) -> list[tuple[str, bool]]:
        """A message as stretches of text, each with whether it is bold. Nothing in a value is read as markup."""
        wording = self._wording(name)
        if not isinstance(wording, str):
            is_one = values["count"] == 1 or (values["count"] == 0 and self.language in _ZERO_IS_SINGULAR)
            wording = wording["one" if is_one else "other"]
        parts = (PLACEHOLDER.sub(lambda found: self._shown(values[found[1]]), part) for part in wording.split("**"))
        return [(text, index % 2 == 1) for index, text in enumerate(parts) if text]

    def title(self, component: str) -> str:
        return self.titles.get(component, component)

    def stock(self, stock: str) -> str:
        """One that the game names, and does not translate, stays as it is written."""
        if stock in self.stocks:
            return self.stocks[stock]
        return self(f"common.{stock.replace(' ', '-')}") if stock in STOCKS else stock

    def listed(self, words: Iterable[str], last: str = "and") -> str:
        """`a, b and c`. `last` is `and` or `or`."""
        *rest, final = list(words) or [""]
        return self(f"common.{last}", first=", ".join(rest), last=final) if rest else final

    def number(self, value: float) -> str:
        """With the language's marks for decimals and thousands, and at most three decimals."""
        whole, _, decimals = f"{round(value, 3) + 0:,.3f}".rstrip("0").partition(".")
        grouped = whole.replace(",", self("common.thousands-mark")) if "," in whole else whole
        return grouped + self("common.decimal-mark") + decimals if decimals else grouped

    def _shown(self, value: object) -> str:
        return self.number(value) if isinstance(value, int | float) else str(value)

    def _wording(self, name: str) -> Wording:
        topic, _, key = name.partition(".")
        if name in self.own:
            return self.own[name]
        ours = built_in(topic, self.language)
        return ours[key] if key in ours else built_in(topic)[key]


ENGLISH = Messages()
