"""Taking messages into memory, and keeping the facts right."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from longthread.assistant.filing import fact_changed, fact_meant, file_fact, previous_words
from longthread.assistant.workspace import Workspace
from longthread.context.importance import importance
from longthread.context.items import Role, Span
from longthread.context.language.changes import changes
from longthread.context.language.corrections import Claim, bare_correction
from longthread.context.language.echoes import echoes, marks
from longthread.context.language.statements import (
    FactKind,
    Statement,
    ends_pretence,
    own_words,
    starts_pretence,
    statements,
)
from longthread.errors import InputError
from longthread.memory.chats import Chat
from longthread.memory.facts import Fact, Origin
from longthread.memory.messages import Message

BATCH = 200
LONGEST_FACT = 600
MOST_FACTS_OF_A_MESSAGE = 100
"""More than this is data rather than speech. The rest of the message can still be recalled."""

PRETENCE_ENDS_AFTER = timedelta(hours=6)
"""A role-play that no one ends would otherwise keep a chat from learning for ever."""


class Learner:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._store = workspace.store

    def catch_up(self, chat_id: int, before: int | None = None) -> bool:
        """Takes in the chat's new messages, up to the one with the id `before`. True if there were any."""
        found = False
        while self.take_in_batch(chat_id, before):
            found = True
        return found

    def take_in_batch(self, chat_id: int | None = None, before: int | None = None) -> int:
        """Scores and indexes some of the oldest new messages, and learns their facts. Returns how many."""
        if not self._store.messages.unread(1, chat_id, before):
            return 0
        with self._store.db.writing():
            messages = self._store.messages.unread(BATCH, chat_id, before)
            chats = {id: self._marked_chat(id) for id in {message.chat_id for message in messages}}
            for message in messages:
                self._take_in(chats[message.chat_id], message)
        return len(messages)

    def accept_proposals(self, message_id: int, quotes: Sequence[tuple[FactKind, str]]) -> None:
        """A model's facts count only if they quote a sentence that the user really asserted."""
        with self._store.db.writing():
            for message in self._store.messages.with_ids([message_id]):
                known = {
                    *message.forgotten,
                    *(fact.span for fact in self._store.facts.of_message(message.id)),
                }
                for span in [] if message.pretence else own_words(message.content):
                    sentence = message.content[slice(*span)]
                    kind = next((kind for kind, quote in quotes if _is_most_of(quote, sentence)), None)
                    if kind and span not in known:
                        space_id = self._marked_chat(message.chat_id).space_id
                        self._learn(space_id, message, Statement(kind, span), Origin.MODEL)

    def add(self, space_id: int, text: str) -> Fact:
        """A fact that the user types in. It is pinned only if it would have been as part of a chat."""
        claim, vital = _typed(text)
        with self._store.db.writing():
            return file_fact(
                self._store, Fact(0, space_id, claim, vital, Origin.USER, self._workspace.clock())
            )

    def edit(self, fact_id: int, text: str) -> Fact:
        """The new wording supersedes the old, so the old never reaches a prompt without it."""
        facts = self._store.facts
        with self._store.db.writing():
            old = facts.get(fact_id)
            if text.strip() == old.text:
                return old
            claim, _ = _typed(text)
            claim = replace(claim, kind=old.claim.kind, slot=claim.slot or old.claim.slot)
            new = facts.add(replace(old, claim=claim, origin=Origin.USER, time=self._workspace.clock()))
            self._store.index.put(new.space_id, new.item)
            for earlier in self._same_as(old):
                facts.supersede(earlier, new)
            return new

    def pin(self, fact_id: int, pinned: bool) -> None:
        with self._store.db.writing():
            self._store.facts.set_vital(
                (fact.id for fact in self._same_as(self._store.facts.get(fact_id))), pinned
            )

    def forget(self, fact_id: int) -> None:
        """With its history and each time it was said or said back, which then reach no prompt or summary."""
        store = self._store
        with store.erasing():
            same = self._same_as(store.facts.get(fact_id))
            history = [
                twin for fact in same for old in store.facts.history(fact.id) for twin in self._same_as(old)
            ]
            for fact in {*same, *history}:
                if fact.message_id and fact.span:
                    self._hide(fact.message_id, [fact.span])
                self._hide_echoes(fact)
            store.facts.remove(fact.id for fact in (*same, *history))

    def _hide_echoes(self, fact: Fact) -> None:
        for reply in self._store.messages.replies_holding(fact.space_id, marks(fact.claim), fact.time):
            answers_it = fact.message_id is not None and reply.parent_id == fact.message_id
            if spans := echoes(fact.claim, reply.content, answers_it=answers_it):
                self._hide(reply.id, spans)

    def _hide(self, message_id: int, spans: Sequence[Span]) -> None:
        message = self._store.messages.get(message_id)
        self._store.messages.forget(message, *spans)
        self._store.summaries.spoil(message)

    def _same_as(self, fact: Fact) -> list[Fact]:
        """The fact, its repetitions, and the other slots that their sentences fill."""
        facts = self._store.facts
        sayings = [fact, *facts.repetitions(fact.id)]
        twins = (
            twin
            for said in sayings
            if said.message_id
            for twin in facts.of_message(said.message_id)
            if twin.text == said.text
        )
        return list({*sayings, *twins})

    def _marked_chat(self, chat_id: int) -> Chat:
        """Its prefix is settled before it learns its first fact."""
        chat = self._store.chats.get(chat_id)
        if chat.fact_mark is None:
            self._store.chats.change(chat_id, fact_mark=self._store.facts.latest_id())
        return chat

    def _take_in(self, chat: Chat, message: Message) -> None:
        pretence = chat.role_play or self._is_pretence(message)
        previous = previous_words(self._store, message) if message.role is Role.USER else ""
        stated = statements(message.content, previous) if message.role is Role.USER else []
        self._store.messages.change(
            message.id, importance=importance(message.role, message.content, stated), pretence=pretence
        )
        # An attachment is searched as a document.
        if not message.document_id:
            self._store.index.put(chat.space_id, message.item)
        if message.role is Role.USER and not pretence:
            self._learn_all(chat.space_id, message, previous, stated)

    def _learn_all(self, space_id: int, message: Message, previous: str, stated: Sequence[Statement]) -> None:
        bare = bare_correction(message.content, previous)
        if bare and (meant := fact_meant(self._store, space_id, message, bare.value)):
            self._learn(space_id, message, bare, Origin.RULE, meant)
            stated = [statement for statement in stated if statement.span != bare.span]
        stated = self._learn_changes(space_id, message, previous, stated)
        for statement in stated[:MOST_FACTS_OF_A_MESSAGE]:
            self._learn(space_id, message, statement, Origin.RULE)

    def _learn_changes(
        self, space_id: int, message: Message, previous: str, stated: Sequence[Statement]
    ) -> Sequence[Statement]:
        """Returns the statements that say something more. One that fills a slot corrects it unaided."""
        for change in changes(message.content, previous)[:MOST_FACTS_OF_A_MESSAGE]:
            fact = _fact(space_id, message, change.statement, Origin.RULE)
            old = fact_changed(self._store, fact, change)
            if old and old.claim.slot not in {statement.slot for statement in stated if statement.slot}:
                file_fact(self._store, fact, old)
                stated = [statement for statement in stated if not change.covers(statement)]
        return stated

    def _is_pretence(self, message: Message) -> bool:
        parents = self._store.messages.with_ids([message.parent_id] if message.parent_id else [])
        going_on = any(
            parent.pretence and message.time - parent.time < PRETENCE_ENDS_AFTER for parent in parents
        )
        if message.role is not Role.USER:
            return going_on
        return (going_on or starts_pretence(message.content)) and not ends_pretence(message.content)

    def _learn(
        self,
        space_id: int,
        message: Message,
        statement: Statement,
        origin: Origin,
        amended: Fact | None = None,
    ) -> None:
        fact = _fact(space_id, message, statement, origin)
        if len(fact.text) <= LONGEST_FACT:
            file_fact(self._store, fact, amended)


def _fact(space_id: int, message: Message, statement: Statement, origin: Origin) -> Fact:
    claim = _claim(statement, message.content[slice(*statement.span)])
    source = (message.id, statement.span, message.chat_id, message.author)
    return Fact(0, space_id, claim, statement.vital, origin, message.time, *source)


def _claim(statement: Statement, quote: str) -> Claim:
    return Claim(statement.kind, quote, statement.slot, statement.value, statement.corrects)


def _typed(text: str) -> tuple[Claim, bool]:
    text = " ".join(text.split())
    if not 0 < len(text) <= LONGEST_FACT:
        raise InputError(f"A fact needs some text, and at most {LONGEST_FACT} characters.")
    plain = Statement(FactKind.CONFIRMED, (0, len(text)))
    statement = next((found for found in statements(text) if found.kind is not FactKind.TASK), plain)
    return _claim(statement, text), statement.vital


def _is_most_of(quote: str, sentence: str) -> bool:
    return quote.strip() in sentence and 2 * len(quote.strip()) > len(sentence)
