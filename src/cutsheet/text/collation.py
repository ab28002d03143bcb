"""The order of words in a dictionary. It is the same on every computer, as the system's own is not."""

import re
import unicodedata
from collections.abc import Callable

# The letters that a language files by themselves, each run after the plain letter that it starts with. Any other
# letter with an accent is filed as the plain one.
_ALPHABETS = {
    "cs sk": "c<č h<ch r<ř s<š z<ž",
    "cy": "c<ch d<dd f<ff g<ng l<ll p<ph r<rh t<th",
    "da nb nn no": "z<æ=ä<ø=ö<å=aa",
    "eo": "c<ĉ g<ĝ h<ĥ j<ĵ s<ŝ u<ŭ",
    "es gl eu": "n<ñ",
    "et": "s<š<z<ž w<õ<ä<ö<ü",
    "fi sv": "z<å<ä=æ<ö=ø",
    "hr bs sl": "c<č<ć d<dž<đ s<š z<ž",
    "hu": "c<cs d<dz<dzs g<gy l<ly n<ny o<ö=ő s<sz t<ty u<ü=ű z<zs",
    "is": "a<á d<ð e<é i<í o<ó u<ú y<ý z<þ<æ<ö",
    "lt": "c<č i<y s<š z<ž",
    "lv": "c<č g<ģ k<ķ l<ļ n<ņ s<š z<ž",
    "pl": "a<ą c<ć e<ę l<ł n<ń o<ó s<ś z<ź<ż",
    "ro": "a<ă<â i<î s<ș=ş t<ț=ţ",
    "ru bg": "и<й",
    "sr": "д<ђ и<ј л<љ н<њ т<ћ ч<џ",
    "tr az": "c<ç g<ğ h<ı o<ö s<ş u<ü",
    "uk": "г<ґ е<є и<і<ї<й",
    "vi": "a<ă<â d<đ e<ê o<ô<ơ u<ư",
}
_PLAIN = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i"})
_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(0x30A1, 0x30F7)}
_DIGITS = 20  # numbers are padded to this many, so that 2 comes before 10
_BY_SOUND = {"zh": "gb18030", "ja": "euc_jp"}  # these encodings list the common characters by their readings

_Weight = tuple[bytes, int]


def dictionary_order(language: str) -> Callable[[str], tuple[list[_Weight], str]]:
    """A key for `sorted`. Case and accents count only between words that are otherwise the same."""
    base = re.split("[-_]", language.lower())[0]
    runs = next((letters for languages, letters in _ALPHABETS.items() if base in languages.split()), "")
    own = {
        letter: (run[0], rank)
        for run in runs.split()
        for rank, alike in enumerate(run.split("<"))
        for letter in alike.split("=")
    }
    letter_pattern = re.compile("|".join([*sorted(own, key=len, reverse=True), "."]))

    def weights(letter: str) -> list[_Weight]:
        plain, rank = own.get(letter) or (unicodedata.normalize("NFD", letter.translate(_PLAIN)), 0)
        kept = (each for each in plain if each.isalnum() or each == " ")
        return [(each.encode(_BY_SOUND.get(base, "utf-8"), "replace"), rank) for each in kept]

    def key(word: str) -> tuple[list[_Weight], str]:
        text = unicodedata.normalize("NFKC", word)
        if "ı" in own:
            text = text.replace("I", "ı").replace("İ", "i")
        text = text.casefold().translate(_HIRAGANA)
        padded = re.sub("[0-9]+", lambda number: number[0].zfill(_DIGITS), text)
        return [weight for letter in letter_pattern.findall(padded) for weight in weights(letter)], text

    return key
