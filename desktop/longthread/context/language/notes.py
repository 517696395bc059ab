"""A sentence cut down to the clauses that make its point."""

from functools import lru_cache
from itertools import groupby

from longthread.context.items import Span
from longthread.context.language.entities import key_spans
from longthread.context.language.lexicon import lexicon, plain
from longthread.context.language.statements import statements
from longthread.context.language.voice import clause_spans, is_question

_RESERVATIONS = ("denial", "aversion", "unreal", "qualifier")


@lru_cache(maxsize=4096)
def traces(sentence: str) -> tuple[str, ...]:
    """The wordings by which the sentence can be known in a prompt, whole or cut down."""
    parts = fragments(sentence)
    return (sentence, *([part for part in parts if key_spans(part)] or parts))


@lru_cache(maxsize=4096)
def fragments(sentence: str) -> tuple[str, ...]:
    """The runs of clauses that state a fact, give a key item, or bear on one that does.

    No clause is cut short, as any of its words may be the point: "the $500 deposit has been refunded".
    """
    flat, facts = plain(sentence), statements(sentence)
    if any(fact.vital and not fact.value for fact in facts):
        return (sentence,)
    values = [plain(fact.value) for fact in facts if fact.value]
    stated = [(at, at + len(value)) for value in values if (at := flat.find(value)) >= 0]
    points = [*key_spans(sentence), *stated]
    clauses = clause_spans(flat, lexicon(sentence))
    runs = [list(run) for kept, run in groupby(clauses, lambda at: _is_needed(at, points, flat)) if kept]
    return tuple(sentence[run[0][0] : run[-1][1]].rstrip(".!~。！～ ") for run in runs) or (sentence,)


def has_reservation(text: str) -> bool:
    """Whether it denies, doubts or limits something."""
    return any(lexicon(text).has(cue, plain(text).strip()) for cue in _RESERVATIONS)


def _is_needed(clause: Span, points: list[Span], sentence: str) -> bool:
    """What leads up to a point may say whose it is: "Anna booked too, her code is 4471"."""
    (start, end), words = clause, lexicon(sentence)
    if any(low < end and high > start for low, high in points):
        return True
    text, last = sentence[start:end], max((high for _, high in points), default=0)
    leads = end < last and (words.has("decision", text) or words.has("whose", sentence[start:last]))
    return not is_question(text, words) and (leads or has_reservation(text))
