"""Named printers, kept in the user's config folder."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos, error, quoted, suggest
from cutsheet.core.files import user_folder
from cutsheet.core.geometry import Matrix, rotate, translate
from cutsheet.core.output import replace_file, safe_name
from cutsheet.impose.option_types import MAX_OFFSET, Flip, check_within
from cutsheet.impose.paper import PAPERS

FORMAT = 1
ROOM = 1.5  # millimetres between what a printer cannot reach and the nearest cut, for bleed and cut marks


@dataclass(frozen=True, slots=True)
class Profile:
    """The `offset` and the `rotation` correct the printer, and so are opposite to its error."""

    offset: tuple[float, float]
    rotation: float
    margin: float
    flip: Flip

    def __post_init__(self) -> None:
        check_within("margin", self.margin, 0, PAPERS["a4"].widest_margin)
        for distance in self.offset:
            check_within("offset", distance, -MAX_OFFSET, MAX_OFFSET)
        check_within("rotation", self.rotation, -5, 5, " degrees")

    @property
    def unprintable(self) -> float:
        return max(0.0, self.margin - ROOM)

    @property
    def correction(self) -> Matrix:
        """About the page's centre."""
        return rotate(self.rotation).then(translate(*self.offset))


def save_profile(name: str, profile: Profile) -> Path:
    path = _path(name)
    replace_file(path, json.dumps({"format": FORMAT, **asdict(profile)}, indent=2).encode() + b"\n")
    return path


def find_profile(name: str) -> Profile | None:
    """Unless a printer is called so, `none` stands for no profile."""
    return None if name == "none" and not _path(name).is_file() else load_profile(name)


def load_profile(name: str) -> Profile:
    path = _path(name)
    if not path.is_file():
        known = [other.stem for other in path.parent.glob("*.json")]
        remedy = suggest(name, known, "printers") if known else "run `cutsheet calibrate` to measure and save it"
        raise error(f"there is no printer called {quoted(name)}", remedy=remedy)
    try:
        return _parsed(json.loads(path.read_bytes()))
    except GameError as failure:
        raise failure.retold(pos=Pos(path)) from None
    except OSError as failure:
        raise error(f"cannot read this profile: {failure.strerror}", Pos(path), "check its permissions") from None
    except (ValueError, TypeError, KeyError, RecursionError, OverflowError) as failure:
        pos = Pos(path, getattr(failure, "lineno", 0))
        raise error("this printer profile is damaged", pos, "save it again with `cutsheet calibrate --save`") from None


def _parsed(content: dict[str, object]) -> Profile:
    match content:
        case {"format": int(version)} if version > FORMAT:
            raise error("a newer Cutsheet wrote this printer profile", remedy="upgrade Cutsheet, or calibrate again")
        case {"format": 1, "offset": [x, y], "rotation": rotation, "margin": margin, "flip": "long" | "short" as flip}:
            x, y, rotation, margin = (float(str(number)) for number in (x, y, rotation, margin))
            return Profile((x, y), rotation, margin, "long" if flip == "long" else "short")
    raise ValueError


def _path(name: str) -> Path:
    if not re.fullmatch(r"\w[\w .-]{0,39}", name):
        raise error(f"{quoted(name)} cannot be a printer's name", remedy="use up to 40 letters, digits and hyphens")
    return user_folder("config") / "printers" / f"{safe_name(name.lower())}.json"
