"""A game as it was at a git revision. Only git's object store is read: no checkout, index, hook or filter."""

import os
import re
import shutil
import subprocess
import tempfile
import weakref
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from cutsheet.changes.inputs import assets_of
from cutsheet.changes.release_files import NotInLanguageError
from cutsheet.changes.snapshot import Snapshot, printed_at_home, take_snapshot
from cutsheet.core.diagnostics import GameError, Pos, Problem, Report, error, quoted, short_path
from cutsheet.core.files import MAX_FILE_BYTES
from cutsheet.core.questions import questions_in
from cutsheet.core.scene import Picture
from cutsheet.game.layout import GameLayout
from cutsheet.game.load import load_game
from cutsheet.game.model import Game
from cutsheet.game.overrides import has_setting

_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\r?\noid sha256:([0-9a-f]{64})\r?\n")
_LINK = "120000"
_BATCH_BYTES = 50_000_000  # of files that are in memory at once
_T = TypeVar("_T")


class _Blob(NamedTuple):
    mode: str
    id: str
    size: int
    name: str


def find_commit(game: Game, revision: str) -> str | None:
    """The commit that a user's words name, if the game is in a repository that has one."""
    if not revision or revision.startswith("-") or not revision.isprintable():
        return None
    found = _ask(_folder(game), "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    return found if re.fullmatch(r"[0-9a-f]{40,64}", found) else None


def last_commit_of(path: Path) -> str | None:
    return _ask(path.parent, "rev-list", "-1", "HEAD", "--", path.name) or None


def latest_revisions(game: Game, most: int) -> dict[str, str]:
    """The newest tags, and the last commits that changed the game's folder, each with its subject."""
    ask = partial(_ask, _folder(game))
    tags = ask("for-each-ref", f"--count={most}", "--sort=-creatordate", "--format=%(refname:short)", "refs/tags")
    commits = ask("rev-list", f"-{most}", "--oneline", "HEAD", "--", ".")
    return dict(line.partition(" ")[::2] for line in f"{tags}\n{commits}".split("\n") if line)


def in_repository(game: Game) -> bool:
    return bool(_ask(_folder(game), "rev-parse", "--show-toplevel"))


def snapshot_at(game: Game, commit: str, label: str, skip: Collection[str] = ()) -> Snapshot:
    """Lay the game out as that commit has it, but for the components in `skip`. `label` is what messages
    call the commit."""
    scratch, by_name = _Scratch(), game.components.keys() - printed_at_home(game)
    then = _read_in(scratch, game, commit, label, lambda loaded: _lay_out(loaded, skip, by_name))
    for used in assets_of(then.pieces):
        if isinstance(used, Picture):
            _HELD[used] = scratch
    return then


def read_at(game: Game, commit: str, label: str, read: Callable[[Game], _T]) -> _T:
    """What `read` makes of the game as that commit has it. Its files last only for that call."""
    return _read_in(_Scratch(), game, commit, label, read)


def _read_in(scratch: "_Scratch", game: Game, commit: str, label: str, read: Callable[[Game], _T]) -> _T:
    top = Path(_ask(_folder(game), "rev-parse", "--show-toplevel")).resolve()
    root = game.workspace.root
    base = root if top.is_relative_to(root) else top
    copy = scratch.path / (base.name or "root")
    inside = [folder for folder in game.workspace.allowed if folder.is_relative_to(top)]
    tracked = [folder for folder in game.workspace.borrowed if folder.is_relative_to(top)]
    _extract(top, commit, [top if base == root else root, *inside, *tracked], copy / top.relative_to(base))
    _copy_surroundings(root, top, copy)
    for folder in set(game.workspace.borrowed).difference(tracked):  # of which this repository has no earlier version
        shutil.copytree(folder, scratch.path / folder.name, True, shutil.ignore_patterns(".*", "build"))
    home = _folder(game).resolve() / ("" if game.path.is_dir() else game.path.name)
    if not home.is_relative_to(base) or not (path := copy / home.relative_to(base)).exists():
        raise error(f"{short_path(game.path)} is not in {label}", remedy="name a later revision, or commit the game")
    allowed = [copy / folder.relative_to(base) if folder in inside else folder for folder in game.workspace.allowed]
    try:
        return read(_load_like(game, path, game.translation, allowed))
    except GameError as failure:
        if game.translation and not _loads(game, path, game.translation, allowed) and _loads(game, path, "", allowed):
            message = f"{label} is not in the language {quoted(game.translation)}"
            raise NotInLanguageError(Problem(message, remedy="name a later revision")) from None
        errors = [_relocated(p, copy, base, label) for p in failure.problems if p.severity == "error"]
        lead = Problem(f"the game cannot be laid out as it was in {label}", remedy="name another revision")
        raise GameError(lead, *errors[:5]) from None


class _Scratch:
    """A temporary folder that lasts as long as this object."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="cutsheet-")).resolve()
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)


# A large picture is read from its file again when it is drawn, so the files must outlast it.
_HELD: weakref.WeakKeyDictionary[Picture, _Scratch] = weakref.WeakKeyDictionary()


def _load_like(now: Game, path: Path, language: str, allowed: list[Path]) -> Game:
    """A question about the earlier files is answered as the game answers it now, which may not be committed."""
    answered: dict[str, str] = {}
    while True:
        try:
            game = load_game(path, report := Report(), answered, language, allowed)
            report.raise_errors()
        except GameError as failure:
            offered = (answer for question in questions_in(failure.problems) for answer in question.answers)
            held = (each for each in offered if all(has_setting(now.settings.node, *pair) for pair in each.settings))
            if (more := answered | dict(pair for each in held for pair in each.settings)) == answered:
                raise
            answered = more
        else:
            return game


def _lay_out(game: Game, skip: Collection[str], by_name: Collection[str]) -> Snapshot:
    """What was not printed at home then was not on the table. But it is compared if it is asked for `by_name`."""
    layout, at_home = GameLayout(game, Report()), printed_at_home(game)
    wanted = [name for name in game.components if name not in skip and (name in at_home or name in by_name)]
    return take_snapshot(layout, [piece for name in wanted for piece in layout.pieces(game.components[name])], wanted)


def _loads(now: Game, path: Path, language: str, allowed: list[Path]) -> bool:
    with (report := Report()).catching():
        _load_like(now, path, language, allowed)
    return not report.failed


def _relocated(problem: Problem, copy: Path, base: Path, label: str) -> Problem:
    def home(pos: Pos | None) -> Pos | None:
        return replace(pos, file=base / pos.file.relative_to(copy)) if pos and pos.file.is_relative_to(copy) else pos

    message = f"in {label}, {problem.message.replace(str(copy), str(base))}"
    return Problem(message, home(problem.pos), piece=problem.piece, row=home(problem.row))


def _folder(game: Game) -> Path:
    return game.path if game.path.is_dir() else game.path.parent


def _git(folder: Path, *arguments: str, given: bytes = b"") -> bytes | None:
    """None if git is missing or fails. A partial clone may not fetch, and a hook's variables may not redirect it."""
    env = {k: v for k, v in os.environ.items() if k not in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")}
    env |= {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none", "GIT_LITERAL_PATHSPECS": "1"}
    try:
        command = ["git", "-C", str(folder), *arguments]
        return subprocess.run(command, input=given, capture_output=True, env=env, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None


def _ask(folder: Path, *arguments: str) -> str:
    return os.fsdecode(_git(folder, *arguments) or b"").strip("\r\n")


def _extract(top: Path, commit: str, folders: list[Path], target: Path) -> None:
    """Write out the commit's files under `folders`. Links come last, so that nothing is written through one."""
    store = top / _ask(top, "rev-parse", "--git-common-dir") / "lfs" / "objects"
    links = []
    for blob, content in _contents(top, _blobs(top, commit, folders)):
        path = target / blob.name
        with suppress(OSError):  # a name that this system refuses is missed only if the game uses it
            path.parent.mkdir(parents=True, exist_ok=True)
            if blob.mode == _LINK:
                links.append((path, os.fsdecode(content)))
            elif pointer := _LFS_POINTER.match(content):
                name = pointer[1].decode()
                shutil.copyfile(store / name[:2] / name[2:4] / name, path)
            else:
                path.write_bytes(content)
    for path, destination in links:
        with suppress(OSError, ValueError):
            path.symlink_to(destination)


def _blobs(top: Path, commit: str, folders: list[Path]) -> Iterator[_Blob]:
    paths = [folder.relative_to(top).as_posix() for folder in folders]
    for line in _ask(top, "ls-tree", "-r", "-l", "-z", commit, "--", *paths).split("\0")[:-1]:
        facts, name = line.split("\t", 1)
        mode, kind, blob, size = facts.split()
        plain = not {"..", ".git", ""} & set(re.split(r"[/\\]", name.lower())) and not Path(name).anchor
        if kind == "blob" and plain and size.isdigit() and int(size) <= MAX_FILE_BYTES:
            yield _Blob(mode, blob, int(size), name)


def _contents(top: Path, blobs: Iterator[_Blob]) -> Iterator[tuple[_Blob, bytes]]:
    batches: list[list[_Blob]] = []
    size = _BATCH_BYTES
    for blob in blobs:
        if size >= _BATCH_BYTES:
            batches.append([])
            size = 0
        batches[-1].append(blob)
        size += blob.size
    for batch in batches:
        data = _git(top, "cat-file", "--batch", given="".join(f"{blob.id}\n" for blob in batch).encode())
        if data is None:
            raise error(f"git cannot read {quoted(batch[0].name)}", remedy="run `git fsck`, or fetch the whole history")
        end = -1
        for blob in batch:  # each is a line of facts, the content and a line break
            start = data.index(b"\n", end + 1) + 1
            end = start + blob.size
            yield blob, data[start:end]


def _copy_surroundings(root: Path, top: Path, copy: Path) -> None:
    """Copies the workspace's shared folders that lie outside the repository. Git has no earlier version of them."""
    if top != root and top.is_relative_to(root):
        (copy / "components").mkdir(parents=True, exist_ok=True)
        for name in ("templates", "art"):
            if (root / name).is_dir():
                shutil.copytree(root / name, copy / name, symlinks=True)
