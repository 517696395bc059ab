"""The words of a text as the word index stores them."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import Stemmer

HAN = "\u3400-\u9fff\uf900-\ufaff"
# Kana, Hangul and Thai: scripts whose words we have no dictionary to find.
UNSPACED = "\u3040-\u30ff\uac00-\ud7af\u0e00-\u0e7f"
_RUN = re.compile(f"([{HAN}]+)|([{UNSPACED}]+)|([^\\W_{HAN}{UNSPACED}]+)")
_HUMP = re.compile("(?<=[a-z]{2})(?=[A-Z][a-z])")
_ACCENT = re.compile("[\u0300-\u036f]")


def terms(text: str) -> list[str]:
    """Content words in order: lower case, without accents, English stemmed and Chinese segmented.

    A name from code, such as `MemoryMax`, counts whole and by its parts.
    """
    return [_stem(word) for word in _words(text) if word not in _stop_words()]


def mentions(text: str, value: str) -> bool:
    """As a whole word or number: "porto" is not in "portobello", nor "20" in "2023". Both are folded."""
    return value in text and bool(re.search(rf"(?<![a-z0-9]){re.escape(value)}(?![a-z0-9])", text))


def _words(text: str) -> Iterator[str]:
    plain = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))
    for han, unspaced, word in _RUN.findall(plain):
        if han:
            import rjieba  # Its dictionary takes a noticeable time to load.

            yield from rjieba.cut_for_search(han)
        elif unspaced:
            yield from (unspaced[at : at + 2] for at in range(max(1, len(unspaced) - 1)))
        else:
            yield word.casefold()
            if len(parts := _HUMP.split(word)) > 1:
                yield from map(str.casefold, parts)


def _stem(word: str) -> str:
    # A stemmer may not be shared between threads, and a new one costs a microsecond.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


@cache
def _stop_words() -> frozenset[str]:
    return frozenset((files(__package__) / "lexicons" / "stop-words.txt").read_text("utf-8").split())
