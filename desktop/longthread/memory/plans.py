"""Each reply's plan, stored by reference: it holds no text of the user's, so it cannot outlive a deletion."""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from longthread.context.items import Item, Kind, Ref, Role
from longthread.context.layers import UNSTORED
from longthread.context.plan import Entry, Fate, Layer, Plan, Reason
from longthread.memory.database import IN_LIST, Database, as_list

DELETED = "[deleted]"


@dataclass(frozen=True)
class Figures:
    """One reply in numbers. `wait` is the seconds from Send to the first token."""

    reply_id: int
    chat_id: int
    time: datetime
    prompt_tokens: int
    evaluated: int | None
    wait: float | None
    used: Mapping[Layer, int]
    squeezed: bool


class Notes:
    """Texts that go into a prompt but are not messages: instructions, and what tools returned."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def keep(
        self, chat_id: int, item: Item, message_id: int | None = None, document_id: int | None = None
    ) -> Item:
        """Stores it once. It is deleted with the message or document that it was made from."""
        known = "SELECT id FROM notes WHERE chat_id = ? AND text = ? AND message_id IS ? AND document_id IS ?"
        note_id = self._db.value(known, chat_id, item.source, message_id, document_id) or self._db.insert(
            "notes",
            chat_id=chat_id,
            message_id=message_id,
            document_id=document_id,
            role=item.role,
            author=item.author,
            text=item.source,
        )
        return replace(item, ref=Ref(Kind.INSTRUCTION, note_id))

    def items(self, ids: Iterable[int]) -> list[Item]:
        rows = self._db.rows(f"SELECT id, role, text, author FROM notes WHERE id {IN_LIST}", as_list(ids))
        return [
            Item(Ref(Kind.INSTRUCTION, id), Role(role), text, author=author)
            for id, role, text, author in rows
        ]


class Plans:
    def __init__(self, db: Database, notes: Notes, items: Callable[[Iterable[Ref]], dict[Ref, Item]]) -> None:
        self._db, self._notes, self._items = db, notes, items

    def save(self, chat_id: int, reply_id: int, plan: Plan, frame: Sequence[str], prompt_tokens: int) -> None:
        """`frame` is the chat template's own text around the turns."""
        with self._db.writing():
            record = {
                **vars(plan),
                "ledger": [self._row(chat_id, entry) for entry in plan.ledger],
                "frame": frame,
            }
            self._db.run(
                "INSERT OR REPLACE INTO plans (reply_id, prompt_tokens, used, squeezed, packed) "
                "SELECT id, ?, ?, ?, ? FROM messages WHERE id = ?",
                prompt_tokens,
                as_list(plan.used(layer) for layer in Layer),
                plan.squeezed,
                zlib.compress(json.dumps(record, separators=(",", ":"), default=datetime.isoformat).encode()),
                reply_id,
            )

    def record_speed(self, reply_id: int, evaluated: int, wait: float | None) -> None:
        self._db.update("plans", reply_id, {"evaluated": evaluated, "wait": wait})

    def load(self, reply_id: int) -> tuple[Plan, tuple[str, ...]] | None:
        """The plan and its frame. An item that is gone has the text `DELETED`."""
        packed = self._db.value("SELECT packed FROM plans WHERE reply_id = ?", reply_id)
        if packed is None:
            return None
        record = json.loads(zlib.decompress(packed))
        items = self._items(Ref(Kind(row[0]), row[1]) for row in record["ledger"])
        frame = tuple(record.pop("frame"))
        record |= {
            "ledger": tuple(_entry(row, items) for row in record["ledger"]),
            "budgets": {Layer(layer): tokens for layer, tokens in record["budgets"].items()},
            "earlier_fate": Fate(record["earlier_fate"]),
            "time": datetime.fromisoformat(record["time"]),
        }
        return Plan(**record), frame

    def figures(
        self, chat_id: int | None = None, reply_id: int | None = None, last: int = -1
    ) -> list[Figures]:
        """Oldest first: of one reply, of one chat, or of all. `last` keeps only so many of the newest."""
        only = "WHERE reply_id = ?" if reply_id else "WHERE chat_id = ?" if chat_id else "WHERE ? IS NULL"
        sql = f"""
            SELECT reply_id, chat_id, time, prompt_tokens, evaluated, wait, used, squeezed
            FROM plans JOIN messages ON id = reply_id {only} ORDER BY reply_id DESC LIMIT ?
        """
        return [_figures(row) for row in reversed(self._db.rows(sql, reply_id or chat_id, last))]

    def _row(self, chat_id: int, entry: Entry) -> list[object]:
        item = self._notes.keep(chat_id, entry.item) if entry.item.ref.id == UNSTORED else entry.item
        score = item.score and round(item.score, 3)
        return [
            *item.ref,
            item.role,
            # Not `spans`: a reply that is whole now may be continued later.
            item.parts,
            item.place,
            score,
            entry.layer,
            entry.fate,
            entry.tokens,
            entry.reason.name,
        ]


def _figures(row: sqlite3.Row) -> Figures:
    reply_id, chat_id, time, prompt_tokens, evaluated, wait, used, squeezed = row
    by_layer = dict(zip(Layer, json.loads(used), strict=True))
    when = datetime.fromisoformat(time)
    return Figures(reply_id, chat_id, when, prompt_tokens, evaluated, wait, by_layer, bool(squeezed))


def _entry(row: Sequence[Any], items: Mapping[Ref, Item]) -> Entry:
    kind, id, role, spans, place, score, layer, fate, tokens, reason = row
    ref = Ref(Kind(kind), id)
    if item := items.get(ref):
        parts = tuple((start, end) for start, end in spans)
        item = replace(item, spans=None if parts == ((0, len(item.source)),) else parts)
    item = replace(item or Item(ref, Role(role), DELETED), place=place and tuple(place), score=score)
    return Entry(item, Layer(layer), Fate(fate), tokens, Reason[reason])
