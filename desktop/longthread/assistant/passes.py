"""Summarizing a text far larger than the window, a part at a time."""

from collections.abc import Sequence
from threading import Event

from longthread.assistant import asides
from longthread.assistant.asides import Asides
from longthread.assistant.events import Work, Working
from longthread.assistant.scheduler import give_way
from longthread.assistant.workspace import Workspace
from longthread.context.items import Item, Kind, Ref, Role, Turn
from longthread.context.language.chunks import chunk_spans
from longthread.context.language.questions import Question, QuestionKind
from longthread.context.layers import UNSTORED
from longthread.context.policy import Policy
from longthread.context.sizing import BIG_MESSAGE
from longthread.context.summaries import checked, extract
from longthread.memory.chats import Chat
from longthread.memory.documents import Document
from longthread.memory.index import CHUNK_TOKENS
from longthread.memory.messages import Message

MOST_PASSES = 12
"""A longer text has each part thinned to its key sentences first, so that the wait has a bound."""

PART_SHARE = 0.7
NOTES_SHARE = 0.4
SHORTEST_NOTE = 40
LOOK_BACK = 4
"""How many messages back "this" can point."""


class Passes:
    def __init__(self, workspace: Workspace, asides: Asides) -> None:
        self._workspace = workspace
        self._store = workspace.store
        self._asides = asides

    def notes(self, chat: Chat, question: Message, asked: Question, stop: Event) -> list[Item]:
        """Notes on the large thing that the question wants summarized, if there is one."""
        policy = self._workspace.settings_of(chat).policy
        meant = self._pointed_at(question, policy)
        if meant and meant.document_id:
            return self._on_document(chat, self._store.documents.get(meant.document_id), policy, stop)
        if meant:
            parts = [meant.item.only(span) for span in chunk_spans(meant.content, CHUNK_TOKENS)]
            note = self._note(f"notes on reference #{meant.id}", parts, policy, stop)
            return [self._store.notes.keep(chat.id, note, message_id=meant.id)]
        if asked.kind is not QuestionKind.DOCUMENTS:
            return []
        document = self._store.documents.meant_by(question.content, chat.space_id, chat.id)
        return self._on_document(chat, document, policy, stop) if document else []

    def _pointed_at(self, question: Message, policy: Policy) -> Message | None:
        """The nearest attachment or large message, which may be the question itself."""
        count, end = self._workspace.runtime.model.count, question.position + 1
        for message in reversed(self._store.messages.between(question.chat_id, end - 1 - LOOK_BACK, end)):
            big = policy.input if message.id == question.id else policy.share(BIG_MESSAGE)
            if not message.excluded and (message.document_id or count(message.content) > big):
                return message
        return None

    def _on_document(self, chat: Chat, document: Document, policy: Policy, stop: Event) -> list[Item]:
        """One that is short enough is its own notes."""
        count = self._workspace.runtime.model.count
        sections = [section.item for section in self._store.documents.sections(document.id)]
        if sum(count(item.text) for item in sections) <= policy.share(NOTES_SHARE):
            return sections
        note = self._note(f"notes on {document.title}", sections, policy, stop)
        return [self._store.notes.keep(chat.id, note, document_id=document.id)]

    def _note(self, title: str, items: Sequence[Item], policy: Policy, stop: Event) -> Item:
        runtime = self._workspace.runtime
        items = [Item(item.ref, Role.TOOL, item.text) for item in items]
        size, room = sum(runtime.model.count(item.text) for item in items), policy.share(NOTES_SHARE)
        passes = max(
            1, min(MOST_PASSES, room // SHORTEST_NOTE, len(items), size // policy.share(PART_SHARE) + 1)
        )
        notes = []
        try:
            for done in range(passes):
                give_way(stop)
                runtime.tell(Working(Work.SUMMARIZING, done, passes))
                part = items[len(items) * done // passes : len(items) * (done + 1) // passes]
                notes.append(self._pass(part, room // passes - 2, policy, stop))
        finally:
            runtime.tell(Working(Work.SUMMARIZING, passes, passes))
        return Item(Ref(Kind.INSTRUCTION, UNSTORED), Role.TOOL, "\n".join(notes), author=title)

    def _pass(self, part: Sequence[Item], limit: int, policy: Policy, stop: Event) -> str:
        model = self._workspace.runtime.model
        proposal = ""
        if self._workspace.settings.model_summaries:
            text = "\n\n".join(item.text for item in part)
            if model.count(text) > policy.share(PART_SHARE):
                text = extract(part, model.count, policy.share(PART_SHARE))
            request = asides.NOTES.format(text=text, words=int(limit * asides.WORDS_PER_TOKEN))
            proposal = self._asides.complete(model.render([Turn(Role.USER, request)]), limit, stop)
        return checked(proposal, part, model.count, limit) or extract(part, model.count, limit)
