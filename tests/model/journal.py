"""What happens in a run, in its order. The oracle reads nothing else."""

from dataclasses import dataclass, field


@dataclass
class Command:
    """A gesture that may make one edit, of one of these kinds, after the tab's edit of the number `after`."""

    tab: int
    name: str
    edits: tuple[str, ...]
    after: int
    meant: dict


@dataclass
class Typing:
    """`text` is all that the box holds with the token in it, and `over` what it showed before."""

    tab: int
    token: str
    box: str
    text: str
    over: str
    meant: dict


@dataclass
class ThrownAway:
    """By the user: these tokens, or the rulebook's unsaved text, or so many of the edits that had failed."""

    tab: int
    tokens: list[str] = field(default_factory=list)
    document: bool = False
    failed: int = 0


@dataclass
class TriedAgain:
    """The first of the edits that had failed."""

    tab: int


@dataclass
class Reloaded:
    """After a warning, if any edit was queued or had failed. Only typed text outlasts it."""

    tab: int


@dataclass
class Request:
    """An edit that the page has sent. `status` is the server's, and 0 if it never got there."""

    tab: int
    number: int
    edit: dict
    answers: dict
    fault: str
    status: int
    said: str
    before: dict = field(repr=False)
    after: dict = field(repr=False)


@dataclass
class OutsideSave:
    name: str
    after: dict = field(repr=False)


@dataclass
class CalledSaved:
    """The tab's status reads Saved."""

    tab: int
