"""Where sentences begin and end."""

import re
from collections.abc import Iterator
from itertools import pairwise

from longthread.context.items import Span
from longthread.context.language.lexicon import lexicon

WRAPPED_LINE = 60
"""A line at least this long may have been broken by an editor rather than by its writer."""

_LOOK_BACK = 12
_LINE = re.compile(r"[^\r\n]+")
_FENCE = re.compile(r"\s*+(?:```|~~~)")
_LIST_MARK = re.compile(r"\s*+(?:#++ )?\**+(?:\d{1,3}|[A-Za-z])[.)]\s")
_STOP = re.compile(
    r"""[。！？][。！？!?]*+[”’」』）)"*]*+
      | (?<![.!?…])[.!?…]++[”’"')\]*_]*+(?=\s|[\u3400-\u9fff])""",
    re.VERBOSE,
)
_NEXT = re.compile(r"\s*+(\S?)")
_INITIALS = re.compile(r"(?<![\w'’])(?:[A-HJ-Z]|(?:[A-Za-z]\.)+[A-Za-z])\Z")


def sentence_spans(text: str) -> list[Span]:
    """The sentences in order, trimmed. They cover everything but white space; a line of code is one."""
    spans: list[Span] = []
    for start, end, is_code in _passages(text):
        cuts = [start, *(() if is_code else _stops(text, start, end)), end]
        spans += (trimmed(text, span) for span in pairwise(cuts))
    return [(start, end) for start, end in spans if start < end]


def trimmed(text: str, span: Span) -> Span:
    """The span without the white space at its ends."""
    piece = text[slice(*span)]
    start = span[1] - len(piece.lstrip())
    return start, start + len(piece.strip())


def _passages(text: str) -> list[tuple[int, int, bool]]:
    """Lines, with wrapped ones joined, and whether each is code."""
    passages: list[tuple[int, int, bool]] = []
    fenced = wrapped = False
    for line in _LINE.finditer(text):
        fenced ^= bool(_FENCE.match(line[0])) and line[0].count("```") < 2
        if wrapped and line[0][0].islower() and text[passages[-1][1] : line.start()] in ("\n", "\r\n"):
            passages[-1] = (passages[-1][0], line.end(), False)
        else:
            passages.append((*line.span(), fenced))
        wrapped = not fenced and len(line[0]) >= WRAPPED_LINE and line[0][0] not in " \t"
    return passages


def _stops(text: str, start: int, end: int) -> Iterator[int]:
    mark = _LIST_MARK.match(text, start, end)
    for stop in _STOP.finditer(text, mark.end() if mark else start, end):
        following = _NEXT.match(text, stop.end(), end)
        before = text[max(start, stop.start() - _LOOK_BACK) : stop.start()]
        if following and _ends_sentence(before, stop[0], following[1]):
            yield stop.end()


def _ends_sentence(before: str, stop: str, following: str) -> bool:
    if stop != ".":
        return not (following.islower() and (stop[-1] in "”\"'’)….")) or stop[0] in "。！？"
    words = lexicon("")
    if words.has("title", before):
        return False
    if words.has("abbreviation", before):
        return not (following.islower() or following.isdigit())
    return not _INITIALS.search(before)
