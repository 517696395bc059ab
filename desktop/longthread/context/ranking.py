"""How likely each search result is to hold what the question needs.

Every sign is a number, and a passage's odds are their weighted sum. The weights were fitted by
tests/benchmarks/fit_ranking.py; docs/memory.md says on what.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from longthread.context.items import Item, Role
from longthread.context.language.chunks import estimate_tokens
from longthread.context.language.questions import Question
from longthread.context.language.words import terms
from longthread.context.packing import SHARPNESS

CONTEXT_BEFORE = 4
CONTEXT_AFTER = 2
"""An answer often names nothing itself: what it is about was said a few turns before."""


@dataclass(frozen=True)
class Candidate:
    """`closeness` is the cosine to the question, or None with no vector. Bit n of `hits` is its word n."""

    item: Item
    closeness: float | None
    hits: int


@dataclass(frozen=True)
class Query:
    """`weights` says how rare each of `words` is."""

    question: Question
    words: Sequence[str]
    weights: Sequence[float]


class Signs(NamedTuple):
    """Those that compare a passage with the best one found are 0 for the best and negative for the rest."""

    constant: float
    meaning: float
    words: float
    meaning_before: float
    meaning_after: float
    words_with_before: float
    words_with_after: float
    words_in_context: float
    match_before: float
    match_after: float
    match_of_source: float
    match_of_day: float
    answers: float
    asks: float
    length: float
    speaker: float
    other_speaker: float
    in_period: float
    best_match: float


WEIGHTS = Signs(
    constant=-3.0,
    meaning=6.0,
    words=3.0,
    meaning_before=1.0,
    meaning_after=1.0,
    words_with_before=1.0,
    words_with_after=0.5,
    words_in_context=1.0,
    match_before=0.5,
    match_after=0.3,
    match_of_source=0.0,
    match_of_day=1.0,
    answers=0.5,
    asks=-0.3,
    length=0.7,
    speaker=0.7,
    other_speaker=-1.0,
    in_period=2.0,
    best_match=0.0,
)


def ranked(candidates: Sequence[Candidate], query: Query) -> list[Item]:
    """The passages with their scores."""
    odds = (sum(w * s for w, s in zip(WEIGHTS, row, strict=True)) for row in signs(candidates, query))
    return [scored(candidate.item, logit) for candidate, logit in zip(candidates, odds, strict=True)]


def ranked_facts(candidates: Sequence[Candidate], query: Query) -> list[Item]:
    """Facts are judged alone and by meaning: a preference seldom shares a word with a request."""
    coverage = _coverage(query)
    return [
        scored(c.item, -7 + 10 * (c.closeness or 0) + 2 * coverage(c.hits) + 2 * query.question.wants_advice)
        for c in candidates
    ]


def scored(item: Item, logit: float) -> Item:
    return replace(item, score=(1 + math.exp(-logit)) ** (-1 / SHARPNESS))


def signs(candidates: Sequence[Candidate], query: Query) -> list[Signs]:
    field = _Field(candidates, query)
    return [field.signs(candidate) for candidate in candidates]


class _Place(NamedTuple):
    """The best that any passage of one message or section has to show."""

    meaning: float
    hits: int
    match: float
    asks: bool


class _Field:
    """All candidates of one search, so that each can be seen beside its neighbours and the best."""

    def __init__(self, candidates: Sequence[Candidate], query: Query) -> None:
        self._query = query
        known = sorted(c.closeness for c in candidates if c.closeness is not None)
        self._usual = known[len(known) // 4] if known else 0.0
        self._best_meaning = known[-1] if known else 0.0
        self._named = _named_speakers(candidates, query)
        self._coverage = _coverage(query, unless={term for name in self._named for term in terms(name)})
        self._best_words = max((self._coverage(c.hits) for c in candidates), default=0.0)
        self._best_match = max(map(self._match, candidates), default=0.0)
        self._nothing = _Place(self._usual, 0, self._usual, False)
        self._places = {key: self._place(group) for key, group in _grouped(candidates, _place_key).items()}
        self._days = {
            key: max(map(self._match, group)) for key, group in _grouped(candidates, _day_key).items()
        }

    def signs(self, candidate: Candidate) -> Signs:
        item, hits, question = candidate.item, candidate.hits, self._query.question
        before, after = self._beside(item, -1), self._beside(item, 1)
        context = hits
        for offset in range(-CONTEXT_BEFORE, 0):
            context |= self._beside(item, offset).hits
        spoken = self._is_by_speaker(item)
        return Signs(
            constant=1.0,
            meaning=self._meaning(candidate) - self._best_meaning,
            words=self._words(hits),
            meaning_before=before.meaning - self._best_meaning,
            meaning_after=after.meaning - self._best_meaning,
            words_with_before=self._words(hits | before.hits),
            words_with_after=self._words(hits | after.hits),
            words_in_context=self._words(context),
            match_before=self._beside(item, -2).match - self._best_match,
            match_after=self._beside(item, CONTEXT_AFTER).match - self._best_match,
            match_of_source=self._places[_place_key(item)].match - self._best_match,
            match_of_day=self._days[_day_key(item)] - self._best_match,
            answers=before.asks * max(0.0, before.match - self._usual),
            asks=_asks(item),
            length=math.log(min(estimate_tokens(item.text), 100) / 30),
            speaker=spoken is True,
            other_speaker=spoken is False,
            in_period=bool(
                question.period and item.time and question.period[0] <= item.time < question.period[1]
            ),
            best_match=self._best_match,
        )

    def _meaning(self, candidate: Candidate) -> float:
        return self._usual if candidate.closeness is None else candidate.closeness

    def _words(self, hits: int) -> float:
        return self._coverage(hits) - self._best_words

    def _match(self, candidate: Candidate) -> float:
        return self._meaning(candidate) + self._coverage(candidate.hits) / 2

    def _place(self, group: Sequence[Candidate]) -> _Place:
        best = max(group, key=self._match)
        return _Place(max(map(self._meaning, group)), best.hits, self._match(best), _asks(best.item))

    def _beside(self, item: Item, offset: int) -> _Place:
        if item.place is None:
            return self._nothing
        return self._places.get((item.ref.kind, item.place[0], item.place[1] + offset), self._nothing)

    def _is_by_speaker(self, item: Item) -> bool | None:
        """None when the question points at no one."""
        if self._named:
            return item.author in self._named
        speaker = self._query.question.speaker
        return None if speaker is None or item.role is Role.TOOL else item.role is speaker


def _coverage(query: Query, unless: Iterable[str] = ()) -> Callable[[int], float]:
    """From a set of hits to the share of the question's words, by rarity, that it holds."""
    ignored = set(unless)
    weights = [
        0.0 if word in ignored else weight for word, weight in zip(query.words, query.weights, strict=True)
    ]
    whole = sum(weights) or 1.0
    return cache(lambda hits: sum(weight for bit, weight in enumerate(weights) if hits >> bit & 1) / whole)


def _named_speakers(candidates: Iterable[Candidate], query: Query) -> set[str]:
    speakers = {c.item.author for c in candidates if c.item.role in (Role.USER, Role.ASSISTANT)}
    return {speaker for speaker in speakers if set(terms(speaker)) & set(query.words)}


def _asks(item: Item) -> bool:
    return item.text.endswith(("?", "？"))


def _place_key(item: Item) -> Hashable:
    return (item.ref.kind, *item.place) if item.place else item.ref


def _day_key(item: Item) -> Hashable:
    return (item.ref.kind, item.place and item.place[0], item.time and item.time.date())


def _grouped(
    candidates: Iterable[Candidate], key: Callable[[Item], Hashable]
) -> dict[Hashable, list[Candidate]]:
    groups = defaultdict(list)
    for candidate in candidates:
        groups[key(candidate.item)].append(candidate)
    return groups
