"""The types of print option: how each reads what a user gives, and how it is stored and shown.

`--help` imports this, so papers and stock are imported only when a value is read.
"""

import inspect
import math
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar, get_args

from cutsheet.core.diagnostics import GameError, OptionError, error, quoted, suggest
from cutsheet.core.units import parse_mm

if TYPE_CHECKING:
    from cutsheet.impose.paper import Paper
    from cutsheet.impose.stock_sheet import StockSheet

Given = TypeVar("Given")
Value = TypeVar("Value")

Flip = Literal["long", "short"]

MAX_OFFSET = 25.0


@contextmanager
def wrong_usage() -> Iterator[None]:
    """What goes wrong within the block is the fault of an option, and not of the game."""
    try:
        yield
    except GameError as failure:
        raise OptionError(*failure.problems) from None


@dataclass(eq=False)
class Option(Generic[Given, Value]):
    """An attribute of `PrintOptions`. It is set to what a user has `Given`, or to None, and is read as its `Value`.

    `otherwise` says what happens without it, where its default does not. `label` names it in the editor and in
    messages. The editor shows a `usual` option at once, and one that is `build_only` not at all.

    The print record keeps an option that is `kept`, and a reprint uses it again. One that is `kept_with` another is
    forgotten when that other changes. An option `in_release` is also a key of a game's `release`.
    """

    control: ClassVar[Literal["text", "length", "number", "choice", "flag"]] = "text"
    stored_as: ClassVar[type] = str
    repeatable: ClassVar[bool] = False
    names_file: ClassVar[bool] = False  # whether a value that is none of its choices is a path
    metavar: ClassVar[str] = ""

    help: str
    default: Value | None = None
    _: KW_ONLY
    otherwise: str = ""
    label: str = ""
    limits: tuple[float, float] = (0, math.inf)
    usual: bool = False
    build_only: bool = False
    kept: Literal["never", "if given", "always"] = "never"
    kept_with: str = ""
    in_file_names: bool = False
    in_release: bool = False

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.flag = name, f"--{name.replace('_', '-')}"
        self.label = self.label or name.replace("_", " ")

    def __set__(self, options: object, given: Given | Value | None) -> None:
        with wrong_usage():
            vars(options)[self.name] = None if given is None else self.parse(given)  # type: ignore[arg-type]

    def __get__(self, options: Any, owner: object) -> Value:
        """A dataclass asks the class for its keyword's default, which is None: not given."""
        return None if options is None else options.values[self.name]  # type: ignore[return-value]

    @property
    def choices(self) -> Sequence[str]:
        return ()

    @property
    def hint(self) -> str:
        """Its default, for people."""
        return self.otherwise or ("" if self.default is None else self.as_typed(self.stored(self.default)))

    @property
    def takes(self) -> str:
        """The type of its keyword, as it is written."""
        return inspect.formatannotation(inspect.get_annotations(self.parse)["given"])

    def parse(self, given: Given) -> Value:
        """Every type takes text, and gives back as it is what it has parsed before."""
        raise NotImplementedError

    def stored(self, value: Value) -> object:
        """As JSON."""
        return value

    def as_typed(self, stored: Any) -> str:
        return str(stored)


class OneOf(Option[str, Value]):
    """One of the words in its annotation, as in `OneOf[Literal["easy", "tight"]]`. The first is the default."""

    control = "choice"
    choices: Sequence[str] = ()

    def __set_name__(self, owner: type, name: str) -> None:
        super().__set_name__(owner, name)
        (words,) = get_args(inspect.get_annotations(owner)[name])
        self.choices = get_args(words)
        self.default = get_args(words)[0]

    def parse(self, given: str) -> Any:
        word = "-".join(str(given).lower().split())
        if word not in self.choices:
            raise error(f"unknown {self.label} {quoted(given)}", remedy=suggest(word, self.choices, "choices"))
        return word


class Switch(Option[bool, bool]):
    control = "flag"
    stored_as = bool

    def parse(self, given: bool) -> bool:
        word = str(given).lower()
        if word not in ("true", "yes", "1", "false", "no", "0"):
            raise error(f"{self.label} cannot be {quoted(given)}", remedy="write true or false")
        return word in ("true", "yes", "1")

    def as_typed(self, stored: Any) -> str:
        return "yes" if stored else ""


class Count(Option[int, int]):
    control = "number"
    stored_as = int
    metavar = "N"

    def parse(self, given: int) -> int:
        try:
            count = int(str(given))
        except ValueError:
            raise error(f"the {self.label} cannot be {quoted(given)}", remedy="write a whole number") from None
        check_within(self.label, count, *self.limits, unit="")
        return count


class Distance(Option[float | str, Value]):
    """Text with a unit, or a number of millimetres."""

    control = "length"
    stored_as = float
    metavar = "LENGTH"

    def parse(self, given: float | str) -> Any:
        return _millimetres(self.label, given, *self.limits)

    def as_typed(self, stored: Any) -> str:
        return f"{stored:g}mm"


class Shift(Option[tuple[float | str, float | str] | str, tuple[float, float]]):
    """Two distances: right and down."""

    stored_as = list
    metavar = "X,Y"
    hint = ""

    def parse(self, given: tuple[float | str, float | str] | str) -> tuple[float, float]:
        parts = list(given) if isinstance(given, tuple | list) else str(given).split(",")
        if len(parts) != 2:
            typed = quoted(",".join(map(str, parts)))
            raise error(f"the {self.label} cannot be {typed}", remedy="give two lengths, such as 1mm,-0.5mm")
        x, y = (_millimetres(self.label, part, *self.limits) for part in parts)
        return x, y

    def stored(self, value: tuple[float, float]) -> object:
        return list(value)

    def as_typed(self, stored: Any) -> str:
        return ",".join(f"{length:g}mm" for length in stored)


class PaperSize(Option[str, "Paper"]):
    repeatable = True  # only so that a second one is noticed
    metavar = "PAPER"

    @property
    def choices(self) -> Sequence[str]:
        from cutsheet.impose.paper import PAPERS

        return list(PAPERS)

    def parse(self, given: str) -> "Paper":
        from cutsheet.impose.paper import Paper, parse_paper

        each = given if isinstance(given, tuple | list) and given else [given]
        first, *others = dict.fromkeys(one if isinstance(one, Paper) else parse_paper(str(one)) for one in each)
        if others:
            names = ", ".join(paper.name for paper in (first, *others))
            remedy = f"for several, put `release: {{papers: [{names}]}}` in the game and run `cutsheet release`"
            raise error("a build is for one paper", remedy=remedy)
        return first

    def stored(self, value: "Paper") -> object:
        return value.name


class Slots(Option[str | os.PathLike[str], "Literal['auto', 'fixed'] | StockSheet"]):
    """A word, or the path of a file that describes pre-cut stock."""

    names_file = True
    metavar = "auto|fixed|FILE"
    choices = ("auto", "fixed")

    def parse(self, given: str | os.PathLike[str]) -> Any:
        if given in self.choices:
            return given
        from cutsheet.impose.stock_sheet import StockSheet, read_stock_sheet

        return given if isinstance(given, StockSheet) else read_stock_sheet(Path(given))

    def stored(self, value: "str | StockSheet") -> object:
        return value if isinstance(value, str) else value.pos.file.name


def _millimetres(label: str, given: object, least: float, most: float) -> float:
    try:
        length = given if isinstance(given, int | float) else parse_mm(str(given))
    except GameError as failure:
        raise failure.retold(f"cannot read the {label}: ") from None
    check_within(label, length, least, most)
    return length


def check_within(label: str, value: float, least: float, most: float, unit: str = "mm") -> None:
    if not least <= value <= most:
        span = f"between {least:g}{unit} and {most:g}{unit}" if most < math.inf else f"at {least:g}{unit} or more"
        shown = f"{value:g}" if isinstance(value, float) else value
        raise error(f"the {label} cannot be {shown}{unit}", remedy=f"keep it {span}")
