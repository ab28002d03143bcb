"""The passages in which two texts differ, as a list of changes quotes them."""

import difflib
from collections import Counter
from collections.abc import Iterator, Sequence

_CONTEXT = 3  # words that are quoted on each side of a difference
_MAX_PAIRED = 100  # labels, each of which is compared with each


def differences(before: str, after: str) -> Iterator[tuple[str, str]]:
    """Each passage that differs, as it was and as it is, with a few words of the same text on either side."""
    old, new = before.splitlines(), after.splitlines()
    matcher = difflib.SequenceMatcher(None, old, new, autojunk=False)
    for step, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if step == "equal":
            continue
        gone, come = old[old_start:old_end], new[new_start:new_end]
        pairs = zip(gone, come, strict=True) if len(gone) == len(come) else [(" ".join(gone), " ".join(come))]
        for first, second in pairs:
            yield from _differing_words(first.split(), second.split())


def differing_texts(before: str, after: str, in_place: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """The texts of a piece stand apart. A new one goes with the only old one that is like it, or else with the one
    whose place it took. Any other is told as new or gone, since a guess could tell of a change that never was."""
    gone, come = (list(dict.fromkeys(text.splitlines()))[:_MAX_PAIRED] for text in (before, after))
    pairs = _alone_alike(gone, come)
    for old, new in pairs:
        gone.remove(old)
        come.remove(new)
    replaced = [(old, new) for old, new in in_place if old in gone and new in come]
    was, now = {old for old, _ in replaced}, {new for _, new in replaced}
    pairs += replaced + [("", line) for line in come if line not in now]
    for old, new in pairs + [(line, "") for line in gone if line not in was]:
        yield from _differing_words(old.split(), new.split())


def _alone_alike(gone: Sequence[str], come: Sequence[str]) -> list[tuple[str, str]]:
    """Those that are like each other, and like no other."""
    alike = {line: difflib.get_close_matches(line, gone, 2) for line in come if _has_letters(line)}
    claims = Counter(old for olds in alike.values() for old in olds)
    return [(olds[0], line) for line, olds in alike.items() if len(olds) == 1 and claims[olds[0]] == 1]


def replaced_in_place(before: str, after: str) -> list[tuple[str, str]]:
    """Words for words, and numbers for numbers. None if any text has moved, since places then tell nothing."""
    old, new = before.splitlines(), after.splitlines()
    pairs = [pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]]
    if len(old) != len(new) or {was for was, _ in pairs} & {now for _, now in pairs}:
        return []
    return [(was, now) for was, now in pairs if _has_letters(was) == _has_letters(now)]


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def without_shared(before: str, after: str) -> tuple[str, str]:
    """Less the lines that both have. The texts of a piece have no one order, so one that has moved is no difference."""
    old, new = Counter(before.splitlines()), Counter(after.splitlines())
    return "\n".join((old - new).elements()), "\n".join((new - old).elements())


def edited_into(before: str, after: str) -> str:
    """Any line of `before` may have been hidden. One is quoted only if it alone is much like a line of `after`."""
    lines = before.splitlines()
    matches = (difflib.get_close_matches(line, lines, 2) for line in after.splitlines())
    edited = {alike[0] for alike in matches if len(alike) == 1}
    return "\n".join(line for line in lines if line in edited)


def _differing_words(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    for group in difflib.SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(_CONTEXT):
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = group[0], group[-1]
        yield _excerpt(old, old_start, old_end), _excerpt(new, new_start, new_end)


def _excerpt(words: list[str], start: int, end: int) -> str:
    return ("…\xa0" if start else "") + " ".join(words[start:end]) + ("\xa0…" if end < len(words) else "")
