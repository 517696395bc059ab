"""Gathering a search's candidates: the best by words, the best by meaning, and the turns around them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from longthread.context.items import Item, Kind, Ref, Role
from longthread.context.signs import CONTEXT, WORDS_BESIDE_MEANING, Candidate
from longthread.memory.index import Chunk, Topic, shelf_of
from longthread.memory.store import Store

SEEDS = 64
MOST_SEEDS = 140
LEADING_SEEDS = 6
"""The messages of the very best seeds, and the replies to them, are looked through more fully."""

MOST_SOURCES = 480
"""In a large memory the seeds lie far apart, and only the better ones bring their neighbours."""

_NEIGHBOURS = range(-2, CONTEXT + 1)
CHUNKS_OF_A_LEAD = 8
CHUNKS_OF_A_NEIGHBOUR = 2
CHUNKS_LOOKED_AT = 40
WHOLE_MESSAGE = {Role.USER: 3, Role.ASSISTANT: 2}
"""A message of at most this many chunks is recalled whole."""

MOST_WORDS = 48
"""A candidate's hits are the bits of one integer."""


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
        self.words = words[:MOST_WORDS]
        postings = store.index.postings(shelf, self.words)
        self.weights = [posting.weight for posting in postings]
        measured = [] if vector is None else [store.vectors.cosines(shelf, vector)]
        # These three are indexed by chunk id. A chunk that is stored during the search reads as the last.
        size = store.index.latest_id() + 2
        self._closeness = np.full(size, np.nan, np.float32)
        for ids, cosines in measured:
            self._closeness[ids] = cosines
        self._hits = np.zeros(size, np.int64)
        self._coverage = np.zeros(size, np.float32)
        for bit, posting in enumerate(postings):
            self._hits[posting.chunk_ids] |= 1 << bit
            self._coverage[posting.chunk_ids] += posting.weight / sum(self.weights)

    def nearest(self) -> list[Candidate]:
        """By meaning alone, as the usual design does it."""
        ids = _best(self._closeness, np.flatnonzero(~np.isnan(self._closeness)), SEEDS)
        return self._candidates(self._store.index.chunks(ids), {})

    def candidates(self, count: int = SEEDS, also: Iterable[int] = ()) -> list[Candidate]:
        """The `count` best chunks, and the best of the messages around them and of the messages `also`."""
        index = self._store.index
        has_vector = ~np.isnan(self._closeness)
        match = np.where(has_vector, self._closeness, 0) + WORDS_BESIDE_MEANING * self._coverage
        by_both = _best(
            match, np.flatnonzero(has_vector | (self._hits != 0)), min(max(count, SEEDS), MOST_SEEDS)
        )
        by_words = _best(self._coverage, np.flatnonzero(self._hits), SEEDS // 4)
        by_meaning = _best(self._closeness, np.flatnonzero(has_vector), SEEDS // 4)
        seeds = sorted(index.chunks({*by_both, *by_words, *by_meaning}), key=lambda chunk: -match[chunk.id])
        leads = self._around(seeds[:LEADING_SEEDS], range(2))
        wanted = self._around(seeds, _NEIGHBOURS)
        if len(wanted) > MOST_SOURCES:
            wanted = self._around(seeds[: len(seeds) * MOST_SOURCES // len(wanted)], _NEIGHBOURS)
        wanted |= {*(seed.ref for seed in seeds), *(Ref(Kind.MESSAGE, id) for id in also)}
        by_source: defaultdict[Ref, list[Chunk]] = defaultdict(list)
        for chunk in index.first_chunks(wanted, CHUNKS_LOOKED_AT):
            by_source[chunk.ref].append(chunk)
        chosen = set(seeds)
        for ref, chunks in by_source.items():
            best_first = sorted(chunks, key=lambda chunk: -match[min(chunk.id, len(match) - 1)])
            chosen.update(best_first[: CHUNKS_OF_A_LEAD if ref in leads else CHUNKS_OF_A_NEIGHBOUR])
        return self._candidates(chosen, by_source)

    def _around(self, chunks: Sequence[Chunk], offsets: range) -> set[Ref]:
        """The chunks' own sources, and the messages at these distances from them."""
        refs = {chunk.ref for chunk in chunks}
        near = self._store.messages.ids_around((ref.id for ref in refs if ref.kind is Kind.MESSAGE), offsets)
        return refs | {Ref(Kind.MESSAGE, id) for id in near}

    def _candidates(self, chunks: Iterable[Chunk], by_source: dict[Ref, list[Chunk]]) -> list[Candidate]:
        chunks = sorted(chunks)
        items = self._store.recallable(chunk.ref for chunk in chunks)
        found: dict[object, Candidate] = {}
        for chunk in chunks:
            if item := items.get(chunk.ref):
                whole = by_source.get(chunk.ref, [])
                if 0 < len(whole) <= WHOLE_MESSAGE.get(item.role, 1):
                    found[chunk.ref] = self._candidate(item, whole)
                else:
                    found[chunk] = self._candidate(item.only(chunk.span), [chunk])
        return [candidate for candidate in found.values() if candidate.item.text]

    def _candidate(self, item: Item, chunks: Sequence[Chunk]) -> Candidate:
        closeness, hits = None, 0
        for chunk in chunks:
            at = min(chunk.id, len(self._hits) - 1)
            hits |= self._hits.item(at)
            if not math.isnan(cosine := self._closeness.item(at)):
                closeness = cosine if closeness is None else max(closeness, cosine)
        return Candidate(item, closeness, hits)


def _best(scores: NDArray[np.floating], among: NDArray[np.intp], count: int) -> list[int]:
    """Among equals, the newest."""
    if len(among) > count:
        among = among[np.argpartition(scores[among] + among * 1e-12, -count)[-count:]]
    return [int(id) for id in among]
