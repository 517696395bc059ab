"""From a question to the passages that bear on it, and keeping the vectors for that up to date."""

from collections.abc import Sequence
from dataclasses import replace

from longthread.assistant.workspace import Workspace
from longthread.context.items import Item, Kind
from longthread.context.language.questions import READ_AT_EACH_END, Question, QuestionKind
from longthread.context.language.words import terms
from longthread.context.layers import Found
from longthread.context.policy import Policy
from longthread.context.ranking import ranked, ranked_facts
from longthread.context.signs import Candidate, Query
from longthread.context.strategies import VECTOR_PASSAGES
from longthread.errors import ModelError
from longthread.inference.model import Vectors
from longthread.memory.index import Topic, shelf_of
from longthread.memory.search import SEEDS, Search

FROM_PERIOD = 24
CLOSE = 0.35
"""The cosine from which a passage with none of the words is still shown as a search result."""

CONTEXT_OF_FOLLOW_UP = 160
"""Characters of each of the last two messages that a follow-up is searched with."""

TOKENS_PER_SEED = 16
"""The more room there is to fill, the more candidates are gathered."""


class Recall:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._store = workspace.store
        # The text that is sent has usually just been searched as a draft.
        self._last: tuple[str, str, Vectors] | None = None

    def hybrid(
        self, space_id: int, text: str, question: Question, history: Sequence[Item], policy: Policy
    ) -> Found:
        room = policy.recall_budget(question.kind)
        if not room:
            return Found()
        if question.kind is QuestionKind.FOLLOW_UP:
            text = " ".join([text, *(item.text[:CONTEXT_OF_FOLLOW_UP] for item in history[-2:])])
        return Found(
            tuple(self.passages(space_id, text, question, tuple(Topic), room // TOKENS_PER_SEED)), room
        )

    def nearest(self, space_id: int, text: str, history: Sequence[Item], policy: Policy) -> Found:
        """The usual design: the few messages closest in meaning, whatever their score."""
        search = Search(self._store, space_id, Topic.TALK, [], self._vector(_request(text)))
        present = {item.ref for item in history}
        found = [c for c in search.nearest() if c.item.ref not in present and c.item.ref.kind is Kind.MESSAGE]
        found.sort(key=lambda candidate: -(candidate.closeness or 0))
        best = (
            replace(c.item, score=max(c.closeness or 0, policy.threshold)) for c in found[:VECTOR_PASSAGES]
        )
        return Found(tuple(best), policy.share(policy.shares.recalled))

    def matches(
        self, space_id: int, text: str, question: Question, topics: Sequence[Topic], by_meaning: bool
    ) -> list[Item]:
        """For a person who searches: only passages that match in themselves, not their neighbours."""
        return [
            item
            for _, candidates, query in self.candidates(
                space_id, text, question, topics, by_meaning=by_meaning
            )
            for item, candidate in zip(ranked(candidates, query), candidates, strict=True)
            if candidate.hits or (candidate.closeness or 0) >= CLOSE
        ]

    def passages(
        self, space_id: int, text: str, question: Question, topics: Sequence[Topic], seeds: int = SEEDS
    ) -> list[Item]:
        """Scored, in no order."""
        return [
            item
            for topic, candidates, query in self.candidates(space_id, text, question, topics, seeds=seeds)
            for item in (ranked_facts if topic is Topic.FACTS else ranked)(candidates, query)
        ]

    def candidates(
        self,
        space_id: int,
        text: str,
        question: Question,
        topics: Sequence[Topic],
        *,
        by_meaning: bool = True,
        seeds: int = SEEDS,
    ) -> list[tuple[Topic, list[Candidate], Query]]:
        stocked = [topic for topic in topics if self._store.index.size(shelf_of(space_id, topic))]
        text = _request(text)
        words = list(dict.fromkeys(terms(text)))
        vector = self._vector(text) if stocked and by_meaning else None
        found = []
        for topic in stocked:
            search = Search(self._store, space_id, topic, words, vector)
            then = question.period if topic is Topic.TALK else None
            dated = self._store.messages.ids_in_period(space_id, *then, FROM_PERIOD) if then else []
            candidates = search.candidates(seeds if topic is Topic.TALK else SEEDS, dated)
            found.append((topic, candidates, Query(question, search.words, search.weights)))
        return found

    def embed_batch(self, size: int) -> int:
        """Makes the vectors of the newest chunks that have none. Returns how many."""
        store = self._store
        embedder = self._workspace.runtime.embedder(self._workspace.settings)
        if embedder is None:
            return 0
        if not store.vectors.are_from(embedder.name):
            store.vectors.start_over(embedder.name)
        chunks = store.index.unembedded(size)
        items = store.items(chunk.ref for chunk in chunks)
        chunks = [chunk for chunk in chunks if chunk.ref in items]
        if chunks:
            texts = [items[chunk.ref].source[slice(*chunk.span)] for chunk in chunks]
            store.vectors.put([chunk.id for chunk in chunks], embedder.embed(texts))
        return len(chunks)

    def _vector(self, text: str) -> Vectors | None:
        embedder = self._workspace.runtime.embedder(self._workspace.settings)
        if embedder is None or not self._store.vectors.are_from(embedder.name):
            return None
        last = self._last
        if last is None or last[:2] != (embedder.name, text):
            try:
                last = self._last = (embedder.name, text, embedder.embed([text])[0])
            except ModelError:
                return None
        return last[2]


def _request(text: str) -> str:
    """In a long message the request stands on a line before or after what was pasted."""
    if len(text) <= 2 * READ_AT_EACH_END:
        return text
    lines = text.strip().splitlines()
    ends = [line for line in (lines[-1], lines[0]) if len(line) <= READ_AT_EACH_END]
    asking = [line for line in ends if line.rstrip().endswith(("?", "？"))]
    return "\n".join(asking or ends) or text[-READ_AT_EACH_END:]
