"""A sentence cut down to its point, in its own words and with its meaning intact."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, takewhile

from longthread.context.items import Span
from longthread.context.language.entities import key_spans
from longthread.context.language.lexicon import HAN_CHARACTER, Lexicon, lexicon, plain
from longthread.context.language.statements import statements
from longthread.context.language.voice import clause_spans, is_question
from longthread.context.language.words import HAN, terms

SHORTEST_CUT = 10
"""In UTF-8 bytes. Less than this, such as "a month" or "at most", saves little and may say much."""

CONTEXT = 2
"""Content words kept before an item: enough for "batch size" or "tracking number"."""

_WORD = re.compile(f"[{HAN}]+|[^\\s{HAN}]+")
_RESERVATIONS = ("denial", "aversion", "unreal", "qualifier")


@lru_cache(maxsize=4096)
def traces(sentence: str) -> tuple[str, ...]:
    """The wordings by which the sentence can be known in a prompt, whole or cut down."""
    parts = fragments(sentence)
    return (sentence, *([part for part in parts if key_spans(part)] or parts))


@lru_cache(maxsize=4096)
def fragments(sentence: str) -> tuple[str, ...]:
    """The parts that state a fact, give a key item with its context, or deny, doubt or limit anything."""
    words, flat, items = lexicon(sentence), plain(sentence), key_spans(sentence)
    facts = statements(sentence)
    if any(fact.vital and not fact.value for fact in facts):
        return (sentence,)
    kept: list[Span] = []
    for start, end in clause_spans(flat, words):
        clause = flat[start:end].rstrip(".!~ ")
        end = start + len(clause)
        inside = [(max(low, start), min(high, end)) for low, high in items if low < end and high > start]
        stated = [fact for fact in facts if _overlaps(plain(fact.value), (start, end), flat)]
        is_vital, asks = any(fact.vital or fact.corrects for fact in stated), is_question(clause, words)
        if inside and not (asks or is_vital):
            kept += _around(inside, (start, end), flat, words)
        elif inside or stated or (not asks and _bears(clause, any(low >= end for low, _ in items), words)):
            kept.append((start, end))
    return tuple(sentence[start:end] for start, end in _joined(kept, flat)) or (sentence,)


def has_reservation(text: str) -> bool:
    """Whether it denies, doubts or limits something."""
    return any(lexicon(text).has(cue, plain(text).strip()) for cue in _RESERVATIONS)


def _overlaps(value: str, clause: Span, sentence: str) -> bool:
    start = sentence.find(value)
    return bool(value) and 0 <= start < clause[1] and start + len(value) > clause[0]


def _bears(text: str, leads: bool, words: Lexicon) -> bool:
    """Whether the rest could mean something else without it. What `leads` to an item may say whose it is."""
    return has_reservation(text) or (leads and (words.has("decision", text) or words.has("other", text)))


def _around(items: list[Span], clause: Span, text: str, words: Lexicon) -> list[Span]:
    """The clause's opening, and each item from the words before it to the end of its phrase."""
    spans = [(span, bool(terms(text[slice(*span)]))) for span in _word_spans(text, *clause)]
    content = [(low, high) for (low, high), has_content in spans if has_content and high - low > 1]
    kept = [(clause[0], content[0][1])] if content else []
    for start, end in items:
        before = [low for low, _ in content if low < start][-CONTEXT:]
        phrase = takewhile(lambda word: word[1], (word for word in spans if word[0][1] > end))
        kept.append((min(before, default=start), max((span[1] for span, _ in phrase), default=end)))
    for (_, start), (end, _) in pairwise([*sorted(kept), (clause[1], clause[1])]):
        gap = text[start:end]
        if gap and (len(gap.encode(errors="replace")) < SHORTEST_CUT or _bears(gap, end < clause[1], words)):
            kept.append((start, end))
    return kept


def _word_spans(text: str, start: int, end: int) -> Iterator[Span]:
    for run in _WORD.finditer(text, start, end):
        if HAN_CHARACTER.match(run[0]):
            import rjieba  # Its dictionary takes a while to load, and English never needs it.

            yield from ((run.start() + low, run.start() + high) for _, low, high in rjieba.tokenize(run[0]))
        else:
            yield run.span()


def _joined(spans: list[Span], text: str) -> list[Span]:
    """Spans as one, unless a content word or a semicolon stands between them."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        gap = text[joined[-1][1] : start] if joined else ""
        if joined and not (terms(gap) or ";" in gap):
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined
