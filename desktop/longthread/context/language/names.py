"""Whether some words are a name, and whether it is known to be a place's.

Chinese places are those that the segmenter tags so. The others are countries, US states and towns with an
airfield.
"""

import csv
import re
import unicodedata
from enum import Enum, auto
from functools import cache
from importlib.resources import files
from io import BytesIO, TextIOWrapper

from longthread.context.language.entities import NAME_TAGS
from longthread.context.language.lexicon import HAN_CHARACTER, lexicon

_PLACE_TAG = "ns"


class _Sort(Enum):
    TOWN = auto()
    REGION = auto()


def is_town(value: str) -> bool:
    words = lexicon(value)
    if words.has("known_town", value):
        return True
    if not HAN_CHARACTER.search(value):
        return _Sort.TOWN in _listed_as(value)
    word, tag = _tagged(value)[-1]
    return tag == _PLACE_TAG and len(word) > 1 and not words.has("not_a_town", value)


def is_region(value: str) -> bool:
    """A country, a state or a district, in which someone can live as well as in their town."""
    if lexicon(value).has("region", value):
        return True
    return not HAN_CHARACTER.search(value) and _Sort.REGION in _listed_as(value)


def is_name(value: str) -> bool:
    """Whether it is known or written as a name. Chinese has no capitals, so there it is no everyday noun."""
    if lexicon(value).pattern("given_name").fullmatch(value):
        return True
    if not HAN_CHARACTER.search(value):
        return value != value.lower() or is_town(value)
    tagged = _tagged(value)
    is_coined = len(tagged) > 1 and len(tagged[-1][0]) == 1
    return is_coined or any(tag in NAME_TAGS for _, tag in tagged) or is_town(value)


def _tagged(value: str) -> list[tuple[str, str]]:
    import rjieba  # Its dictionary takes a while to load, and English never needs it.

    return list(rjieba.tag(value, hmm=False))


def _listed_as(value: str) -> set[_Sort]:
    """A name of both sorts is a town's only if airlines fly there: New York is one, and Florida is not."""
    spellings = {_key(value), _key(lexicon(value).pattern("around_place").sub("", value))} - {b"||"}
    firsts = (next((sort for sort, keys in _places() if key in keys), None) for key in spellings)
    return set(filter(None, firsts))


def _key(name: str) -> bytes:
    """Without case, accents, spaces or punctuation, and between bars."""
    return f"|{''.join(filter(str.isalnum, unicodedata.normalize('NFKD', name.casefold())))}|".encode()


@cache
def _places() -> list[tuple[_Sort, bytearray]]:
    """Keys run together, which takes a tenth of a set's memory, with the surest sort first."""
    served, towns, regions = bytearray(), bytearray(), bytearray()
    countries = (files("tzdata") / "zoneinfo" / "iso3166.tab").read_text("utf-8")
    regions += b"".join(map(_key, re.findall(r"(?m)^[A-Z]{2}\t([^(\n]+)", countries)))
    # Row by row, since the library's own `load` holds every column of every airfield at once. From memory,
    # since a thread that makes many small reads keeps taking the interpreter back from the window's.
    with TextIOWrapper(BytesIO((files("airportsdata") / "airports.csv").read_bytes()), "utf-8") as table:
        for airfield in csv.DictReader(table):
            (served if airfield["iata"] else towns).extend(b"".join(map(_key, airfield["city"].split("/"))))
            if airfield["country"] == "US" and (state := _key(airfield["subd"])) not in regions:
                regions += state
    return [(_Sort.TOWN, served), (_Sort.REGION, regions), (_Sort.TOWN, towns)]
