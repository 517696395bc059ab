"""Summaries. A row's text is never rewritten, so an old plan still shows what its reply was told."""

import sqlite3
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import datetime
from enum import StrEnum

from longthread.context.items import Item, Kind, Ref, Role
from longthread.errors import Deleted
from longthread.memory.database import IN_LIST, Database, as_list
from longthread.memory.messages import SUBTREE, Message

_SELECT = """
    SELECT summaries.*, last.position + 1 AS stop, last.chosen, last.time AS until
    FROM summaries CROSS JOIN messages AS last ON last.id = last_id
"""


class Method(StrEnum):
    MODEL = "model"
    EXTRACTIVE = "extractive"
    EDITED = "edited"


@dataclass(frozen=True)
class Digest:
    """What a summary says and how well. `text` is None once a message under it has changed."""

    text: str | None
    method: Method
    source_tokens: int
    tokens: int
    keys_kept: int
    keys: int


@dataclass(frozen=True)
class Summary:
    """Stands for positions `start` to `stop` of the branch that leads to the message `last_id`."""

    id: int
    chat_id: int
    last_id: int
    start: int
    stop: int
    merged: bool
    chosen: bool
    time: datetime
    until: datetime
    digest: Digest

    @property
    def item(self) -> Item:
        return Item(Ref(Kind.SUMMARY, self.id), Role.SYSTEM, self.digest.text or "", time=self.until)


class Summaries:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, summary_id: int) -> Summary:
        for summary in self.with_ids([summary_id]):
            return summary
        raise Deleted("This summary has been deleted.")

    def with_ids(self, ids: Iterable[int]) -> list[Summary]:
        return self._where(f"summaries.id {IN_LIST}", as_list(ids))

    def of_chat(self, chat_id: int | None) -> list[Summary]:
        """All that were ever made, oldest first. None means every chat."""
        return self._where("? IN (summaries.chat_id, 0) ORDER BY summaries.id", chat_id or 0)

    def touched_since(self, chat_id: int, time: datetime) -> list[Summary]:
        """As `of_chat`, but only those that end where a summary made since then does."""
        ends = "SELECT last_id FROM summaries WHERE chat_id = ? AND time >= ?"
        return self._where(
            f"summaries.chat_id = ? AND last_id IN ({ends}) ORDER BY summaries.id", chat_id, chat_id, time
        )

    def edits(self, chat_id: int, within: int) -> list[Summary]:
        """Those that the user edited, among the last `within` that were made."""
        latest = self._where("summaries.chat_id = ? ORDER BY summaries.id DESC LIMIT ?", chat_id, within)
        return [summary for summary in latest if summary.digest.method is Method.EDITED]

    def chain(self, chat_id: int, stop: int) -> list[Summary]:
        """The summaries in force for the chosen branch before `stop`, oldest first and without gaps."""
        chain: list[Summary] = []
        # Ids grow along a branch, so the highest is the latest. Of two that end together the longer has
        # absorbed the other.
        order = "ORDER BY last_id DESC, length DESC, summaries.id DESC LIMIT 1"
        while stop and (
            found := self._where(
                f"summaries.chat_id = ? AND last.chosen AND last.position < ? {order}", chat_id, stop
            )
        ):
            if chain and found[0].stop != stop:
                chain.clear()
            chain.append(found[0])
            stop = found[0].start
        return chain[::-1] if not stop else []

    def add(
        self, chat_id: int, last_id: int, length: int, merged: bool, time: datetime, digest: Digest
    ) -> Summary:
        extent = {"chat_id": chat_id, "last_id": last_id, "length": length, "merged": merged}
        return self.get(self._db.insert("summaries", **extent, time=time, **asdict(digest)))

    def remove(self, summary_id: int) -> None:
        self._db.run("DELETE FROM summaries WHERE id = ?", summary_id)

    def spoil(self, message: Message, *, leaving: bool = False) -> None:
        """Empties every summary over this message, on any branch, so that it is made again."""
        over = f"summaries.chat_id = ? AND last_id IN ({SUBTREE}) AND last.position - length < ?"
        ids = as_list(
            summary.id for summary in self._where(over, message.chat_id, message.id, message.position)
        )
        self._db.run(
            f"UPDATE summaries SET text = NULL, length = length - ? WHERE id {IN_LIST}", leaving, ids
        )
        if leaving:
            self._db.run(f"DELETE FROM summaries WHERE length = 0 AND id {IN_LIST}", ids)
            self._db.run(
                f"UPDATE summaries SET last_id = ? WHERE last_id = ? AND id {IN_LIST}",
                message.parent_id,
                message.id,
                ids,
            )

    def _where(self, condition: str, *parameters: object) -> list[Summary]:
        return [_summary(row) for row in self._db.rows(f"{_SELECT} WHERE {condition}", *parameters)]


def _summary(row: sqlite3.Row) -> Summary:
    return Summary(
        id=row["id"],
        chat_id=row["chat_id"],
        last_id=row["last_id"],
        start=row["stop"] - row["length"],
        stop=row["stop"],
        merged=bool(row["merged"]),
        chosen=bool(row["chosen"]),
        time=datetime.fromisoformat(row["time"]),
        until=datetime.fromisoformat(row["until"]),
        digest=Digest(
            row["text"],
            Method(row["method"]),
            row["source_tokens"],
            row["tokens"],
            row["keys_kept"],
            row["keys"],
        ),
    )
