"""A game's keywords as a print record knows them, and which edits of them a text shows."""

from collections.abc import Iterable, Iterator, Mapping

from cutsheet.changes.row_inputs import value_digest
from cutsheet.definition.glossary import Keyword
from cutsheet.text.conventions import keywords_in

KEYWORD = "keyword "  # before its word


def keyword_inputs(glossary: Iterable[Keyword]) -> dict[str, str]:
    """A digest of what each does to a text, and then a line for each of its forms. Those are kept as they are, since
    only they can find the pieces that have lost a keyword."""
    return {
        KEYWORD + each.word: "\n".join([value_digest((each.styles, bool(each.written_reminder))), *each.forms])
        for each in glossary
    }


class KeywordEdits:
    """Between two sets of inputs. It is false if there are none."""

    def __init__(self, old: Mapping[str, str], new: Mapping[str, str]) -> None:
        self._old, self._new = _forms(old), _forms(new)
        self.is_sure = bool(self._old)  # or they may have been there, and not recorded

    def __bool__(self) -> bool:
        return self._old != self._new

    def causes(self, text: str) -> Iterator[str]:
        differing = _mentions(text, self._old) ^ _mentions(text, self._new)
        had, has = ({name for name, _ in forms.values()} for forms in (self._old, self._new))
        for name in sorted({name for name, *_ in differing}):
            yield f"{name} was {'added' if name not in had else 'edited' if name in has else 'removed'}"


def _forms(inputs: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    """The input's name and the digest, by each form."""
    lines = {name: value.split("\n") for name, value in inputs.items() if name.startswith(KEYWORD)}
    return {form: (name, digest) for name, (digest, *forms) in lines.items() for form in forms if form.strip()}


def _mentions(text: str, forms: Mapping[str, tuple[str, str]]) -> set[tuple[str, str, tuple[int, int]]]:
    return {(*forms[form], match.span()) for form, match in keywords_in(text, forms)} if forms else set()
