"""Facts about the user, each a quote, and which of them correct which."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from longthread.context.items import Item, Kind, Ref, Role, Span
from longthread.context.language.corrections import Claim, topics
from longthread.context.language.notes import traces
from longthread.context.language.statements import FactKind
from longthread.context.layers import Correction
from longthread.errors import InputError
from longthread.memory.database import IN_LIST, Database, as_list

COMPARED_PER_TOPIC = 25
"""A new fact is compared with this many of the latest on each of its topics, so importing stays linear."""

# A fact said again is listed once, for as long as the first saying stands.
_DISTINCT = "NOT EXISTS (SELECT 1 FROM current_facts AS first WHERE first.id = fact.repeats_id)"
_ANY = """(
    SELECT facts.*, messages.chat_id, coalesce(messages.author, '') AS author
    FROM facts LEFT JOIN messages ON messages.id = facts.message_id
)"""


class Origin(StrEnum):
    RULE = "rule"
    MODEL = "model"
    USER = "user"


@dataclass(frozen=True)
class Fact:
    """A `vital` fact goes into every prompt; pinning one makes it so. One added by hand has no message."""

    id: int
    space_id: int
    claim: Claim
    vital: bool
    origin: Origin
    time: datetime
    message_id: int | None = None
    span: Span | None = None
    chat_id: int | None = None
    author: str = ""

    @property
    def text(self) -> str:
        return self.claim.quote

    @property
    def item(self) -> Item:
        return Item(Ref(Kind.FACT, self.id), Role.USER, self.text, author=self.author, time=self.time)


class Facts:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, fact_id: int) -> Fact:
        for fact in self.with_ids([fact_id]):
            return fact
        raise InputError(f"There is no fact {fact_id}.")

    def with_ids(self, ids: Iterable[int]) -> list[Fact]:
        return self._from(_ANY, f"id {IN_LIST}", as_list(ids))

    def of_message(self, message_id: int) -> list[Fact]:
        return self._from(_ANY, "message_id = ?", message_id)

    def current(self, space_id: int | None = None) -> list[Fact]:
        """Those that stand, oldest first, with one for each sentence. None means every space."""
        return _each_once(
            self._from("current_facts", f"? IN (space_id, 0) AND {_DISTINCT} ORDER BY id", space_id or 0)
        )

    def current_among(self, ids: Iterable[int]) -> list[Fact]:
        return self._from("current_facts", f"id {IN_LIST}", as_list(ids))

    def vital(self, space_id: int, limit: int) -> list[Fact]:
        """Those set by hand, then names, then the newest. Task state is its own chat's alone."""
        order = "ORDER BY origin = 'user' DESC, kind = 'identity' DESC, id DESC LIMIT ?"
        standing = f"space_id = ? AND vital = 1 AND kind != 'task' AND {_DISTINCT} {order}"
        return _each_once(self._from("current_facts", standing, space_id, limit))

    def task_state(self, space_id: int, chat_id: int, limit: int) -> list[Fact]:
        state = "space_id = ? AND vital IN (0, 1) AND kind = 'task' AND chat_id = ?"
        order = "ORDER BY vital DESC, slot != '' DESC, id DESC LIMIT ?"
        return _each_once(self._from("current_facts", f"{state} {order}", space_id, chat_id, limit))

    def latest_id(self) -> int:
        return int(self._db.value("SELECT coalesce(max(id), 0) FROM facts"))

    def related(self, fact: Fact) -> list[Fact]:
        """The facts that it could correct or repeat, newest first.

        Not only current ones: a change of branch or an exclusion can make any of them current again.
        """
        sql = "SELECT fact_id FROM topics WHERE topic = ? ORDER BY fact_id DESC LIMIT ?"
        ids = {row[0] for topic in _topics(fact) for row in self._db.rows(sql, topic, COMPARED_PER_TOPIC)}
        return sorted(self.with_ids(ids), key=lambda other: (other.time, other.id), reverse=True)

    def in_slot(self, space_id: int, slot: str) -> list[Fact]:
        """The latest that stand in it or in a narrower one: "meeting" finds "my team meeting"."""
        within = "space_id = ? AND ' ' || slot LIKE '% ' || ? ORDER BY id DESC LIMIT ?"
        return self._from("current_facts", within, space_id, slot, COMPARED_PER_TOPIC)

    def corrections(self, space_id: int) -> list[Correction]:
        """Each current fact that has superseded others, with their wording."""
        # The bare `new_id` comes from the row that has the maximum.
        latest = """
            SELECT old_id, new_id, max(newer.time || ' ' || format('%020d', new_id)) AS moment
            FROM corrections CROSS JOIN live_facts AS newer ON newer.id = new_id
            WHERE space_id = ? GROUP BY old_id ORDER BY moment DESC
        """
        successor: dict[int, int] = {}
        for old, new, _ in self._db.rows(latest, space_id):
            successor[old] = successor.get(new, new)
        stale: defaultdict[int, list[str]] = defaultdict(list)
        wording = f"SELECT id, text, slot, value FROM live_facts WHERE id {IN_LIST}"
        for old, text, slot, value in self._db.rows(wording, as_list(successor)):
            # A slot's old value is stale in anyone's words. Something once liked is stale only in its
            # sentence.
            stale[successor[old]] += (text, value) if slot and value else traces(text)
        return [Correction(tuple(stale[new.id]), new.item) for new in self.with_ids(stale)]

    def history(self, fact_id: int) -> list[Fact]:
        """The facts that it superseded, directly or not, newest first."""
        earlier = """
            WITH RECURSIVE earlier (id) AS (
                SELECT ? UNION SELECT old_id FROM corrections JOIN earlier ON new_id = earlier.id
            ) SELECT id FROM earlier
        """
        return self._from(
            _ANY, f"id IN ({earlier}) AND id != ? ORDER BY time DESC, id DESC", fact_id, fact_id
        )

    def repetitions(self, fact_id: int) -> list[Fact]:
        """The other times that it was said."""
        first = "(SELECT coalesce(repeats_id, id) FROM facts WHERE id = ?)"
        return self._from(
            _ANY, f"(id = {first} OR repeats_id = {first}) AND id != ?", fact_id, fact_id, fact_id
        )

    def add(self, fact: Fact, repeats: Fact | None = None) -> Fact:
        """Stores it under a new id."""
        claim = fact.claim
        fact_id = self._db.insert(
            "facts",
            space_id=fact.space_id,
            message_id=fact.message_id,
            span=fact.span and json.dumps(fact.span),
            kind=claim.kind,
            text=claim.quote,
            slot=claim.slot,
            value=claim.value,
            corrects=claim.corrects,
            vital=fact.vital,
            origin=fact.origin,
            time=fact.time,
            repeats_id=repeats
            and self._db.value("SELECT coalesce(repeats_id, id) FROM facts WHERE id = ?", repeats.id),
        )
        for topic in _topics(fact):
            self._db.insert("topics", topic=topic, fact_id=fact_id)
        return self.get(fact_id)

    def supersede(self, old: Fact, new: Fact) -> None:
        self._db.run("INSERT OR IGNORE INTO corrections VALUES (?, ?)", old.id, new.id)

    def set_vital(self, ids: Iterable[int], vital: bool) -> None:
        self._db.run(
            f"UPDATE facts SET vital = ?, origin = ? WHERE id {IN_LIST}", vital, Origin.USER, as_list(ids)
        )

    def remove(self, ids: Iterable[int]) -> None:
        self._db.run(f"DELETE FROM facts WHERE id {IN_LIST}", as_list(ids))

    def _from(self, source: str, condition: str, *parameters: object) -> list[Fact]:
        return [
            _fact(row)
            for row in self._db.rows(f"SELECT * FROM {source} AS fact WHERE {condition}", *parameters)
        ]


def _topics(fact: Fact) -> set[str]:
    return {f"{fact.space_id} {topic}" for topic in topics(fact.claim)}


def _each_once(facts: Iterable[Fact]) -> list[Fact]:
    """A sentence that fills two slots is stored twice, so that each can be corrected alone."""
    once: dict[tuple[int, int | None, str], Fact] = {}
    for fact in facts:
        key = (fact.space_id, fact.message_id, fact.text)
        if key not in once or fact.vital > once[key].vital:
            once[key] = fact
    return list(once.values())


def _fact(row: sqlite3.Row) -> Fact:
    return Fact(
        id=row["id"],
        space_id=row["space_id"],
        claim=Claim(FactKind(row["kind"]), row["text"], row["slot"], row["value"], bool(row["corrects"])),
        vital=bool(row["vital"]),
        origin=Origin(row["origin"]),
        time=datetime.fromisoformat(row["time"]),
        message_id=row["message_id"],
        span=row["span"] and tuple(json.loads(row["span"])),
        chat_id=row["chat_id"],
        author=row["author"],
    )
