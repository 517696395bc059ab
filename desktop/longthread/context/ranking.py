"""Scoring search results: how likely each is to hold what the question needs.

Everything here is in log odds. `BASE` and `WEIGHTS` come from tests/benchmarks/fit_ranking.py.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from longthread.context.choice import SHARPNESS
from longthread.context.items import Item, Role
from longthread.context.language.questions import Question, QuestionKind
from longthread.context.signs import WORDS_BESIDE_MEANING, Candidate, Field, Query, Signs

BASE = -1.9
WEIGHTS = Signs(
    meaning=1.0,
    words=0.5,
    rank=0.4,
    meaning_after=0.6,
    words_in_context=0.22,
    brings_up=1.12,
    near_best=0.55,
    match_of_day=2.52,
    answers=3.34,
    states=0.58,
    opens_day=0.56,
    tells_when=0.86,
    speaker=2.43,
    in_period=1.29,
    bears=6.0,
)

RELATED = 0.58
UNRELATED_SLOPE = 90
"""Something always ranks first. Unless its cosine and words reach `RELATED`, every passage loses steeply."""

ASKS_FOR_MEMORY = 0.2
"""Counts towards `RELATED` when the question itself points at the past, a speaker or the documents."""

ORDINARY_TASK = -2.0
"""The weights were fitted on questions about the past. Other messages need old turns less often."""

UNKNOWN_CLOSENESS = 0.35
"""Stands in for a cosine until there is a vector, so that the words decide."""

FACT_BASE = -16.2
FACT_MEANING = 20.0
FACT_WORDS = 3.0
FACT_WANTED = 5.0
"""Advice, or a question about the user, is the time for a fact that is only loosely related."""

SUREST_FACT = -2.5
"""Past this, odds hardly rise: a fact worded like the question is often about something else."""


def ranked(candidates: Sequence[Candidate], query: Query) -> list[Item]:
    field = Field(candidates, query)
    coverage = query.coverage()
    best = max((_closeness(c) + WORDS_BESIDE_MEANING * coverage(c.hits) for c in candidates), default=0.0)
    if field.speakers or _asks_for_memory(query.question):
        base = BASE + UNRELATED_SLOPE * min(0.0, best + ASKS_FOR_MEMORY - RELATED)
    else:
        base = BASE + UNRELATED_SLOPE * min(0.0, best - RELATED) + ORDINARY_TASK
    return [
        _scored(
            candidate.item, base + sum(weight * sign for weight, sign in zip(WEIGHTS, signs, strict=True))
        )
        for candidate, signs in zip(candidates, field.signs(), strict=True)
    ]


def ranked_facts(candidates: Sequence[Candidate], query: Query) -> list[Item]:
    """Facts are judged alone and by meaning: a preference seldom shares a word with a request."""
    coverage, question = query.coverage(), query.question
    about_user = question.kind is QuestionKind.PAST and question.speaker is not Role.ASSISTANT
    base = FACT_BASE + FACT_WANTED * (question.wants_advice or about_user)
    odds = (
        base + FACT_MEANING * _nearness(c, coverage(c.hits)) + FACT_WORDS * coverage(c.hits)
        for c in candidates
    )
    return [
        _scored(c.item, min(own, SUREST_FACT + own / 10)) for c, own in zip(candidates, odds, strict=True)
    ]


def _asks_for_memory(question: Question) -> bool:
    return question.kind in (QuestionKind.PAST, QuestionKind.DOCUMENTS)


def _closeness(candidate: Candidate) -> float:
    return UNKNOWN_CLOSENESS if candidate.closeness is None else candidate.closeness


def _nearness(fact: Candidate, coverage: float) -> float:
    """Without a vector, a fact that shares no word is just near enough to come when facts are wanted."""
    return UNKNOWN_CLOSENESS * (1 + 2 * coverage) / 2 if fact.closeness is None else fact.closeness


def _scored(item: Item, odds: float) -> Item:
    return replace(item, score=(1 + math.exp(-odds)) ** (-1 / SHARPNESS))
