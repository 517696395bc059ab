"""Whether some words are a name, and whether it is known to be a place's.

The lists hold GeoNames' countries, US states and towns of over 15,000 people: see packaging/place_names.py.
"""

import gzip
import unicodedata
from functools import cache
from importlib.resources import files

from longthread.context.language.entities import NAME_TAGS
from longthread.context.language.lexicon import HAN_CHARACTER, lexicon


def key(name: str) -> str:
    """The name as the lists spell it: without case, accents or punctuation."""
    spaced = unicodedata.normalize("NFKD", name.casefold()).replace("-", " ")
    return " ".join("".join(letter for letter in spaced if letter.isalnum() or letter == " ").split())


def is_town(value: str) -> bool:
    return _is_listed(value, "towns")


def is_region(value: str) -> bool:
    """A country, a state or a district, in which someone can live as well as in their town."""
    return lexicon(value).has("region", value) or (_is_listed(value, "regions") and not is_town(value))


def is_name(value: str) -> bool:
    """Whether it is known or written as a name. Chinese has no capitals, so there it is no everyday noun."""
    if is_town(value) or lexicon(value).pattern("given_name").fullmatch(value):
        return True
    if not HAN_CHARACTER.search(value):
        return value != value.lower()
    import rjieba  # Its dictionary takes a while to load, and English never needs it.

    tagged = rjieba.tag(value, hmm=False)
    is_coined = len(tagged) > 1 and len(tagged[-1][0]) == 1
    return is_coined or any(tag in NAME_TAGS for _, tag in tagged)


def _is_listed(value: str, sort: str) -> bool:
    bare = lexicon(value).pattern("around_place").sub("", value)
    return key(value) in _places(sort) or key(bare) in _places(sort)


@cache
def _places(sort: str) -> frozenset[str]:
    packed = (files(__package__) / "lexicons" / f"{sort}.txt.gz").read_bytes()
    return frozenset(gzip.decompress(packed).decode().splitlines())
