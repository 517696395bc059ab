"""Gathering a search's candidates: the best by words, the best by meaning, and the turns around them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from longthread.context.items import Item, Kind, Ref
from longthread.context.ranking import CONTEXT_AFTER, CONTEXT_BEFORE, Candidate
from longthread.memory.index import Chunk, Topic, shelf_of
from longthread.memory.store import Store

SEEDS = 40
MOST_WORDS = 48
CHUNKS_OF_A_NEIGHBOUR = 4
WHOLE_MESSAGE_CHUNKS = 2
"""A message of at most this many chunks is recalled whole."""


class Search:
    """One question put to one topic of one space. With no `vector`, words alone answer."""

    def __init__(
        self,
        store: Store,
        space_id: int,
        topic: Topic,
        words: Sequence[str],
        vector: NDArray[np.float32] | None,
    ) -> None:
        self._store = store
        shelf = shelf_of(space_id, topic)
        self._postings = store.index.postings(shelf, words[:MOST_WORDS])
        self.words = words[:MOST_WORDS]
        self.weights = [posting.weight for posting in self._postings]
        self._ids, self._cosines = (
            (np.empty(0, np.int64), np.empty(0, np.float32))
            if vector is None
            else store.vectors.cosines(shelf, vector)
        )

    def nearest(self, count: int) -> list[Candidate]:
        """By meaning alone, as the usual design does it."""
        return self._candidates(self._store.index.chunks(_best(self._ids, self._cosines, count)))

    def seeds(self) -> list[Candidate]:
        """The best by words, by meaning and by both."""
        ids = np.concatenate([np.empty(0, np.int64), *(posting.chunk_ids for posting in self._postings)])
        weights = np.repeat(self.weights, [len(posting.chunk_ids) for posting in self._postings])
        size = max(ids.max(initial=0), self._ids.max(initial=0)) + 1
        by_words = np.bincount(ids, weights, size) / (sum(self.weights) or 1)
        holding = np.flatnonzero(by_words)
        best = {
            *_best(holding, by_words[holding], SEEDS // 2),
            *_best(self._ids, self._cosines, SEEDS // 2),
            *_best(self._ids, self._cosines + by_words[self._ids] / 2, SEEDS),
        }
        if not len(self._ids):
            best.update(_best(holding, by_words[holding], SEEDS))
        return self._candidates(self._store.index.chunks(best))

    def with_neighbours(self, seeds: Sequence[Candidate], also: Iterable[int] = ()) -> list[Candidate]:
        """The seeds, the messages around them, the messages `also`, and more of each one's own text."""
        index = self._store.index
        places = {
            (seed.item.place[0], seed.item.place[1] + offset)
            for seed in seeds
            if seed.item.place and seed.item.ref.kind is Kind.MESSAGE
            for offset in range(-CONTEXT_AFTER, max(CONTEXT_BEFORE, CONTEXT_AFTER) + 1)
        }
        messages = [*self._store.messages.ids_at(places), *also]
        sections = [seed.item.ref.id for seed in seeds if seed.item.ref.kind is Kind.SECTION]
        around = self._candidates(
            index.first_chunks(Kind.MESSAGE, messages, CHUNKS_OF_A_NEIGHBOUR)
            + index.first_chunks(Kind.SECTION, sections, CHUNKS_OF_A_NEIGHBOUR)
        )
        return _short_ones_whole({(c.item.ref, c.item.spans): c for c in (*seeds, *around)}.values())

    def _candidates(self, chunks: Sequence[Chunk]) -> list[Candidate]:
        items = self._store.recallable(chunk.ref for chunk in chunks)
        chunks = [chunk for chunk in set(chunks) if chunk.ref in items]
        chunks.sort(key=lambda chunk: chunk.id)
        ids = np.array([chunk.id for chunk in chunks], np.int64)
        rows = np.flatnonzero(np.isin(self._ids, ids))
        closeness = dict(zip(self._ids[rows].tolist(), self._cosines[rows].tolist(), strict=True))
        hits = np.zeros(len(ids), np.int64)
        for bit, posting in enumerate(self._postings):
            hits |= np.isin(ids, posting.chunk_ids).astype(np.int64) << bit
        found = (
            Candidate(_part(items[chunk.ref], chunk), closeness.get(chunk.id), mask)
            for chunk, mask in zip(chunks, hits.tolist(), strict=True)
        )
        return [candidate for candidate in found if candidate.item.text]


def _part(item: Item, chunk: Chunk) -> Item:
    return item if chunk.span == (0, len(item.source)) else item.only(chunk.span)


def _short_ones_whole(candidates: Iterable[Candidate]) -> list[Candidate]:
    by_source: defaultdict[Ref, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        by_source[candidate.item.ref].append(candidate)
    return [
        candidate
        for ref, parts in by_source.items()
        for candidate in (
            [_merged(*parts)] if ref.kind is Kind.MESSAGE and len(parts) == WHOLE_MESSAGE_CHUNKS else parts
        )
    ]


def _merged(one: Candidate, other: Candidate) -> Candidate:
    item = replace(one.item, spans=None).only(*one.item.parts, *other.item.parts)
    closeness = max((c.closeness for c in (one, other) if c.closeness is not None), default=None)
    return Candidate(item, closeness, one.hits | other.hits)


def _best(ids: NDArray[np.int64], scores: NDArray[np.floating], count: int) -> list[int]:
    """Among equals, the newest."""
    if len(ids) > count:
        scores = scores + ids * 1e-12
        ids = ids[np.argpartition(scores, -count)[-count:]]
    return [int(id) for id in ids]
