"""The codes that surely make a name a twin, whichever language is being built."""

import re
from functools import lru_cache

# Not `id` and `no`, which follow a name far more often in English than as languages.
_SURE_LANGUAGES = """ar bg ca cs cy da de el en eo es et eu fa fi fr ga gl he hi hr hu is it ja jp ko lt lv ms nb nl nn
    pl pt ro ru sk sl sr sv th tr uk vi zh"""
_SURE_TRANSLATION = re.compile(rf"(.+?)_(?:{'|'.join(_SURE_LANGUAGES.split())})(?:[_-][A-Za-z]{{2,4}})?")


@lru_cache(maxsize=4096)
def sure_original_of(name: str) -> str:
    match = _SURE_TRANSLATION.fullmatch(name)
    return match[1] if match else ""
