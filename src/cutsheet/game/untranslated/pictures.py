"""The live text in the SVG and PDF pictures on a face."""

import re
from collections.abc import Collection, Iterator

from cutsheet.core.diagnostics import Pos, quoted
from cutsheet.core.files import BUNDLED
from cutsheet.definition.languages import endings
from cutsheet.game.untranslated.phrases import Holder, Phrase, twin_name, words_in
from cutsheet.layout.reads import Reads
from cutsheet.layout.resources import Resources
from cutsheet.pictures.drawing import SvgPicture
from cutsheet.pictures.names import split_name
from cutsheet.pictures.pdf.excerpt import Excerpt

_BY_FORMULA = "with ${game.language} in the file's name"


def picture_phrases(reads: Reads, passed: Collection[object], language: str) -> Iterator[Phrase]:
    """`passed` names those that were chosen for the language. So is a file that has the language's code in its name."""
    code = endings(language)[0][1:]
    for fetch in (fetch for fetch in reads.fetches if fetch.method in (Resources.picture, Resources.icon)):
        name, picture = fetch.arguments[0], fetch.found.value
        if name in passed or not isinstance(picture, SvgPicture | Excerpt):
            continue
        is_icon = fetch.method is Resources.icon
        if code in re.split(r"[\W_]+", split_name(picture.name if is_icon else name)[0].lower()):
            continue
        if isinstance(picture, SvgPicture):
            file, texts = picture.pos.file, picture.document.texts
        else:
            file = min(fetch.found.files)
            texts = ((" ".join(picture.text.split()), Pos(file)),)
        if is_icon:
            how = f"under `icons`, {_BY_FORMULA}"
        else:
            how = f"with `{twin_name('image', language)}`, in the twin of its column, or {_BY_FORMULA}"
        what = f"the {'icon' if is_icon else 'picture'} {quoted(split_name(picture.name)[0])}"
        holder = Holder(what, f"translate a copy of it, and name that {how}", file, if_same="name the same file there")
        if is_icon:
            holder = holder._replace(if_same="name an unchanged copy")
        if not file.is_relative_to(BUNDLED):
            yield from (Phrase(text, words_in(text), pos, "", holder) for text, pos in texts)
