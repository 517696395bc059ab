"""The signs that a passage holds what a question needs, as numbers."""

import math
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from longthread.context.items import Item, Role
from longthread.context.language.dates import names_a_time
from longthread.context.language.questions import Question
from longthread.context.language.words import terms

CONTEXT = 4
"""An answer often names nothing itself: what it is about was said up to this many turns before."""

WORDS_BESIDE_MEANING = 0.5
"""How much holding all of a question's words adds to a cosine."""

MOST_RARITY = 30
"""A passage that lacks rare words is less likely the more of them the question has, up to this sum."""

_WRONG_SPEAKER = 0.15
_RIGHT_TIME = 0.05
_FAR = 0.2
_OTHER_TOPIC = 10
_QUESTION_MARKS = ("?", "？")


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

    def without(self, ignored: Container[str]) -> "Query":
        pairs = zip(self.words, self.weights, strict=True)
        return replace(self, weights=[weight * (word not in ignored) for word, weight in pairs])

    def coverage(self) -> Callable[[int], float]:
        """From a candidate's hits to the share of these words, by rarity, that it holds."""
        whole = sum(self.weights) or 1.0
        return cache(
            lambda hits: sum(weight for bit, weight in enumerate(self.weights) if hits >> bit & 1) / whole
        )


class Signs(NamedTuple):
    """More is better in each. Meaning, words and matches are measured down from the best that was found."""

    meaning: float
    words: float
    rank: float
    meaning_after: float
    words_in_context: float
    brings_up: float
    near_best: float
    match_of_day: float
    answers: float
    states: float
    opens_day: float
    tells_when: float
    speaker: float
    in_period: float
    bears: float


class _Place(NamedTuple):
    """The best that the passages of one message or section have to show."""

    item: Item | None
    meaning: float
    hits: int
    match: float


class Field:
    """All candidates of one search, so that each can be seen beside its neighbours and the best."""

    def __init__(self, candidates: Sequence[Candidate], query: Query) -> None:
        self._candidates, self._question = candidates, query.question
        known = sorted(c.closeness for c in candidates if c.closeness is not None)
        self._usual = known[len(known) // 4] if known else 0.0
        self._best_meaning = known[-1] if known else 0.0
        # A speaker's name says whose turn is wanted, not which words are: people name each other, not
        # themselves.
        self.speakers = _named_speakers(candidates, query)
        query = query.without({term for name in self.speakers for term in terms(name)})
        self._coverage, self._rarity = query.coverage(), min(sum(query.weights), MOST_RARITY)
        self._best_words = max((self._coverage(c.hits) for c in candidates), default=0.0)
        self._matches = [self._meaning(c) + WORDS_BESIDE_MEANING * self._words(c.hits) for c in candidates]
        self._best_match = max(self._matches, default=0.0)
        usual = self._usual - self._best_meaning
        self._nothing = _Place(None, usual, 0, usual + WORDS_BESIDE_MEANING * self._words(0))
        self._places = {key: self._place(group) for key, group in self._grouped(_place_key).items()}
        self._days = {
            key: max(self._matches[at] for at in group)
            for key, group in self._grouped(lambda item: item.day).items()
        }

    def signs(self) -> list[Signs]:
        standing = [
            match - _WRONG_SPEAKER * self._is_from_another(c.item) + _RIGHT_TIME * self._is_in_period(c.item)
            for c, match in zip(self._candidates, self._matches, strict=True)
        ]
        order = sorted(range(len(standing)), key=lambda at: -standing[at])
        ranks = {at: rank for rank, at in enumerate(order)}
        return [
            self._signs(candidate, ranks[at], self._candidates[order[0]].item)
            for at, candidate in enumerate(self._candidates)
        ]

    def _signs(self, candidate: Candidate, rank: int, best: Item) -> Signs:
        item, hits, period = candidate.item, candidate.hits, self._question.period
        earlier = [self._beside(item, -steps) for steps in range(1, CONTEXT + 1)]
        before, own = earlier[0], self._places[_place_key(item)]
        said_before = reduce(or_, (place.hits for place in earlier))
        in_context = said_before | hits | own.hits
        nearest = max(own.meaning, before.meaning if before.item else own.meaning) + self._best_meaning
        return Signs(
            meaning=self._meaning(candidate),
            words=self._words(hits),
            rank=-math.log1p(rank),
            meaning_after=self._beside(item, 1).meaning,
            words_in_context=self._words(in_context) * self._rarity,
            brings_up=self._coverage(hits & ~said_before),
            near_best=-math.log1p(_turns_between(item, best)),
            match_of_day=self._days[item.day] - self._best_match,
            answers=max(0.0, before.match - self._nothing.match)
            if before.item and _asks(before.item)
            else 0.0,
            states=not item.text.endswith(_QUESTION_MARKS),
            opens_day=_opens_day(item, earlier[1].item),
            tells_when=names_a_time(item.text),
            speaker=-self._is_from_another(item),
            in_period=self._is_in_period(item),
            # An importance of 0 marks small talk.
            bears=-(item.score == 0 or not (in_context or nearest >= _FAR or period)),
        )

    def _meaning(self, candidate: Candidate) -> float:
        return (self._usual if candidate.closeness is None else candidate.closeness) - self._best_meaning

    def _words(self, hits: int) -> float:
        return self._coverage(hits) - self._best_words

    def _place(self, group: Sequence[int]) -> _Place:
        best = max(group, key=self._matches.__getitem__)
        candidate = self._candidates[best]
        return _Place(candidate.item, self._meaning(candidate), candidate.hits, self._matches[best])

    def _beside(self, item: Item, offset: int) -> _Place:
        if item.place is None:
            return self._nothing
        return self._places.get((item.ref.kind, item.place[0], item.place[1] + offset), self._nothing)

    def _is_in_period(self, item: Item) -> bool:
        period = self._question.period
        return bool(period and item.time and period[0] <= item.time < period[1])

    def _is_from_another(self, item: Item) -> float:
        """People are surer of a name than of whether it was "you" or "I" who said a thing."""
        if item.role not in (Role.USER, Role.ASSISTANT):
            return 0.0
        if self.speakers:
            return item.author not in self.speakers
        return 0.5 * (self._question.speaker not in (None, item.role))

    def _grouped(self, key: Callable[[Item], Hashable]) -> dict[Hashable, list[int]]:
        groups = defaultdict(list)
        for at, candidate in enumerate(self._candidates):
            groups[key(candidate.item)].append(at)
        return groups


def _named_speakers(candidates: Iterable[Candidate], query: Query) -> set[str]:
    speakers = {c.item.author for c in candidates if c.item.role in (Role.USER, Role.ASSISTANT)}
    return {speaker for speaker in speakers if set(terms(speaker)) & set(query.words)}


def _asks(item: Item) -> bool:
    """Whatever is said to an assistant asks for its reply. Between named people only a question does."""
    return (item.role is Role.USER and not item.author) or any(mark in item.text for mark in _QUESTION_MARKS)


def _opens_day(item: Item, two_before: Item | None) -> bool:
    """News is told in the first exchange of a day."""
    if not (item.time and item.place):
        return False
    return item.place[1] < 2 or bool(two_before and two_before.day != item.day)


def _turns_between(item: Item, other: Item) -> int:
    """Beyond `_OTHER_TOPIC`, the distance says nothing more."""
    if item.place and other.place and (item.ref.kind, item.place[0]) == (other.ref.kind, other.place[0]):
        return min(abs(item.place[1] - other.place[1]), _OTHER_TOPIC)
    return 0 if item.ref == other.ref else _OTHER_TOPIC


def _place_key(item: Item) -> Hashable:
    return (item.ref.kind, *item.place) if item.place else item.ref
