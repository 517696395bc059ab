"""The search index: texts cut into chunks, with their words and their vectors. All of it can be rebuilt."""

import math
from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from longthread.context.items import Item, Kind, Ref, Span
from longthread.context.language.chunks import chunk_spans
from longthread.context.language.words import terms
from longthread.memory.database import IN_LIST, Database, as_list

CHUNK_TOKENS = 110
"""The embedder reads only the first 128 of its own tokens."""

CHUNK_OVERLAP = 25
SMALL_SHELF = 30
"""Added to a shelf's size when weighing a word, so that rarity means something among few chunks too."""


class Topic(IntEnum):
    """Each is searched apart, so that years of talk cannot crowd out a fact or a document."""

    TALK = 0
    FACTS = 1
    DOCUMENTS = 2


_TOPICS = {
    Kind.MESSAGE: Topic.TALK,
    Kind.SUMMARY: Topic.TALK,
    Kind.FACT: Topic.FACTS,
    Kind.SECTION: Topic.DOCUMENTS,
}


def shelf_of(space_id: int, topic: Topic) -> int:
    """Words and vectors are kept by shelf, so a search cannot reach another space."""
    return space_id * len(Topic) + topic


class Chunk(NamedTuple):
    id: int
    ref: Ref
    ordinal: int
    span: Span


class Posting(NamedTuple):
    """The chunks that hold one word, and how much that says about them."""

    weight: float
    chunk_ids: NDArray[np.int64]


class Index:
    def __init__(self, db: Database) -> None:
        self._db = db

    def put(self, space_id: int, item: Item) -> None:
        """Indexes the item, in place of any earlier version. A section is also found by its label."""
        shelf = shelf_of(space_id, _TOPICS[item.ref.kind])
        label = item.author if item.ref.kind is Kind.SECTION else ""
        self.drop(item.ref)
        for ordinal, (start, end) in enumerate(chunk_spans(item.source, CHUNK_TOKENS, CHUNK_OVERLAP)):
            source = {"kind": item.ref.kind, "source_id": item.ref.id, "ordinal": ordinal}
            chunk_id = self._db.insert("chunks", shelf=shelf, **source, start=start, end=end)
            words = " ".join(_token(shelf, term) for term in terms(f"{label} {item.source[start:end]}"))
            self._db.insert("words", rowid=chunk_id, terms=words)

    def drop(self, ref: Ref) -> None:
        self._db.run("DELETE FROM chunks WHERE kind = ? AND source_id = ?", *ref)

    def size(self, shelf: int) -> int:
        return int(self._db.value("SELECT chunks FROM shelves WHERE shelf = ?", shelf) or 0)

    def postings(self, shelf: int, words: Sequence[str]) -> list[Posting]:
        size = self.size(shelf) + SMALL_SHELF
        postings = []
        for word in words:
            found = self._db.value("SELECT group_concat(rowid) FROM words(?)", f'"{_token(shelf, word)}"')
            ids = np.fromstring(found or "", np.int64, sep=",")
            postings.append(Posting(math.log(size / (len(ids) + 1)), ids))
        return postings

    def chunks(self, ids: Iterable[int]) -> list[Chunk]:
        return self._where(f"id {IN_LIST}", as_list(ids))

    def first_chunks(self, refs: Collection[Ref], limit: int) -> list[Chunk]:
        of_kind = f"kind = ? AND source_id {IN_LIST} AND ordinal < ?"
        return [
            chunk
            for kind in {ref.kind for ref in refs}
            for chunk in self._where(
                of_kind, kind, as_list(ref.id for ref in refs if ref.kind is kind), limit
            )
        ]

    def latest_id(self) -> int:
        """No chunk has ever had a higher id."""
        return int(self._db.value("SELECT seq FROM sqlite_sequence WHERE name = 'chunks'") or 0)

    def unembedded(self, limit: int) -> list[Chunk]:
        """Newest first: what was just said matters more than the rest of an import."""
        return self._where("NOT embedded ORDER BY id DESC LIMIT ?", limit)

    def count_unembedded(self) -> int:
        return int(self._db.value("SELECT count(*) FROM chunks WHERE NOT embedded"))

    def compact(self) -> None:
        """Until the word index is rewritten, it still holds the words of deleted chunks."""
        self._db.run("INSERT INTO words (words) VALUES ('optimize')")

    def _where(self, condition: str, *parameters: object) -> list[Chunk]:
        sql = f"SELECT id, kind, source_id, ordinal, start, end FROM chunks WHERE {condition}"
        return [
            Chunk(chunk_id, Ref(Kind(kind), source_id), ordinal, (start, end))
            for chunk_id, kind, source_id, ordinal, start, end in self._db.rows(sql, *parameters)
        ]


def _token(shelf: int, term: str) -> str:
    return f"{shelf}x{term}"
