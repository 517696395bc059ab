"""One turn, from the user's words to a saved reply."""

import time
from dataclasses import dataclass, replace
from threading import Event

from longthread.assistant.compactor import Compactor
from longthread.assistant.events import Accepted, Account, Planned, Work, Working
from longthread.assistant.idle import Idle
from longthread.assistant.learning import Learner
from longthread.assistant.passes import Passes
from longthread.assistant.planner import Planner, Prepared
from longthread.assistant.recorder import Recorder
from longthread.assistant.settings import Settings
from longthread.assistant.tools import Tools, command
from longthread.assistant.workspace import Workspace
from longthread.context.drafts import Read
from longthread.context.items import Ending, Item, Role, Turn
from longthread.context.language.questions import classify
from longthread.context.plan import Layer, Reason
from longthread.context.prompt import turns
from longthread.context.sizing import Scale
from longthread.context.titles import opening_title
from longthread.errors import Cancelled, InputError, LongthreadError
from longthread.exchange.text import storable
from longthread.memory.chats import Chat, Naming
from longthread.memory.messages import Message

LONGEST_MESSAGE = 1_000_000
"""Characters. Anything longer is better added as a document."""

OVERFULL = 1.0
"""At Send, compacting makes the model read everything again, so it waits until the budget is really spent."""


@dataclass(frozen=True)
class Reply:
    """There is no `account` when the model was not asked: a tool answered, or the user stopped it first."""

    message: Message
    account: Account | None = None


@dataclass(frozen=True)
class Turns:
    """Each call returns when the reply is over; `Accepted`, `Planned` and `Streamed` events come meanwhile.

    A call that fails after `Accepted` leaves a reply with the ending `FAILED`, and raises.
    """

    workspace: Workspace
    learner: Learner
    planner: Planner
    compactor: Compactor
    tools: Tools
    passes: Passes
    idle: Idle

    def send(
        self, chat_id: int, text: str, stop: Event | None = None, *, instead_of: int | None = None
    ) -> Reply:
        """`instead_of` is the id of a message that this is an edit of. That one stays, on another branch."""
        started, store, text = time.perf_counter(), self.workspace.store, checked_message(text)
        chat, now = store.chats.get(chat_id), self.workspace.clock()
        called = command(text)
        results = self.tools.run(chat, *called) if called and called[0].exact else []
        with store.db.writing():
            position = self._position_of(instead_of, chat) if instead_of else None
            question = store.messages.add(chat_id, Role.USER, text, now, position)
            if results:
                reply = store.messages.add(chat_id, Role.TOOL, results[0].text, now, author=results[0].author)
            else:
                reply = self._empty_reply(question)
            if not instead_of:
                store.chats.change(chat_id, draft="")
            if not chat.title or (chat.naming is not Naming.USER and question.position == 0):
                store.chats.suggest_title(chat_id, opening_title(text), Naming.OPENING)
        return self._answer(question, reply, stop or Event(), started)

    def regenerate(self, reply_id: int, stop: Event | None = None) -> Reply:
        """Another reply to the same question. The old one stays on its own branch, unless it is empty."""
        started, messages = time.perf_counter(), self.workspace.store.messages
        with self.workspace.store.db.writing():
            old = messages.get(reply_id)
            question = self._question_of(old)
            messages.choose(question.id)
            reply = self._empty_reply(question)
            if not (old.content or old.reasoning or messages.has_replies(old.id)):
                self.workspace.store.remove_message(messages.get(old.id))
        return self._answer(question, reply, stop or Event(), started)

    def resume(self, reply_id: int, stop: Event | None = None) -> Reply:
        """Goes on with a reply that was cut off."""
        store = self.workspace.store
        reply = store.messages.get(reply_id)
        if not reply.content.strip():
            return self.regenerate(reply_id, stop)
        question = self._question_of(reply)
        with store.db.writing():
            store.messages.choose(reply_id)
            store.summaries.spoil(reply)
        return self._answer(question, reply, stop or Event(), time.perf_counter())

    def _answer(self, question: Message, reply: Message, stop: Event, started: float) -> Reply:
        runtime, store = self.workspace.runtime, self.workspace.store
        grace = self.idle.end_draft(question)
        runtime.tell(Accepted(question, reply))
        recorder = Recorder(self.workspace, reply, started)
        account = None
        try:
            if reply.role is Role.ASSISTANT:
                with runtime.scheduler.urgent(grace):
                    read = self.idle.take_read(question.chat_id, question.content)
                    runtime.load(self.workspace.settings)
                    runtime.caches.enter(store, question.chat_id)
                    account = self._generate(self._prepare(question, reply, read, stop), recorder, stop)
        except Cancelled:
            pass
        except LongthreadError as error:
            recorder.fail(str(error))
            raise
        finally:
            self.idle.after_reply(question)
        return Reply(store.messages.get(reply.id), account)

    def _prepare(self, question: Message, reply: Message, read: Read, stop: Event) -> Prepared:
        chat_id, position = question.chat_id, question.position
        # The question itself is taken in afterwards, unless it is so long that its middle must be searched.
        oversized = len(question.content) > self.workspace.settings.policy.input
        self.learner.catch_up(chat_id, before=question.id + oversized)
        self.compactor.compact(chat_id, mark=OVERFULL, position=position)
        chat = self.workspace.store.chats.get(chat_id)
        if reply.content:
            return self._resumed(chat, question, reply)
        prepared = self.planner.for_question(chat, question.item, position, read=read)
        if outputs := self._tool_outputs(chat, question, prepared, stop):
            additions = [(item, Reason.TOOL_OUTPUT) for item in outputs]
            return self.planner.for_question(chat, question.item, position, additions=additions)
        return prepared

    def _tool_outputs(self, chat: Chat, question: Message, prepared: Prepared, stop: Event) -> list[Item]:
        if called := command(question.content):
            return self.tools.run(chat, *called)
        asked = classify(question.content, self.workspace.clock())
        if asked.wants_summary and (notes := self.passes.notes(chat, question, asked, stop)):
            return notes
        if not self.workspace.trusts_model(self.workspace.settings.model_tools):
            return []
        outputs = self.tools.called_by_model(chat, question.position, question.content, prepared.plan, stop)
        keep = self.workspace.store.notes.keep
        return [item if item.ref.id else keep(chat.id, item, message_id=question.id) for item in outputs]

    def _resumed(self, chat: Chat, question: Message, reply: Message) -> Prepared:
        """The prompt ends inside the reply, whose room comes out of the history's."""
        model, settings = self.workspace.runtime.model, self._settings(chat.id)
        policy, scale = settings.policy, Scale(model.count)
        so_far = scale.entry(reply.item, Layer.RECENT, Reason.RECENT)
        room = max(1, policy.window * 3 // 4 - policy.reserve)
        so_far = scale.shortened(so_far, room, Reason.TOO_LONG) if so_far.tokens > room else so_far
        settings = replace(
            settings.with_policy(reply=min(policy.reserve + so_far.tokens, policy.window * 3 // 4)),
            reasoning=False,
        )
        plan = self.planner.for_question(chat, question.item, question.position, settings=settings).plan
        trailing = reply.content[len(reply.content.rstrip()) :]
        return Prepared(
            plan, model.render([*turns(plan), Turn(Role.ASSISTANT, so_far.item.text + trailing)], reply=False)
        )

    def _generate(self, prepared: Prepared, recorder: Recorder, stop: Event) -> Account:
        runtime, reply = self.workspace.runtime, recorder.reply
        settings = self._settings(reply.chat_id)
        runtime.tell(Planned(reply.chat_id, reply.id, prepared.account))
        recorder.begin(prepared)
        completion = runtime.model.generate(
            prepared.prompt,
            min(settings.policy.reserve, settings.policy.window - len(prepared.prompt.tokens)),
            settings.sampling,
            stop,
            on_piece=recorder.add,
            on_read=lambda done, total: runtime.tell(Working(Work.READING, done, total)),
        )
        recorder.finish(completion)
        return replace(prepared.account, evaluated=completion.evaluated, wait=recorder.wait)

    def _settings(self, chat_id: int) -> Settings:
        return self.workspace.settings_of(self.workspace.store.chats.get(chat_id))

    def _empty_reply(self, question: Message) -> Message:
        """It is marked as stopped until it ends, which is the truth if the app is killed meanwhile."""
        now, position = self.workspace.clock(), question.position + 1
        add = self.workspace.store.messages.add
        return add(question.chat_id, Role.ASSISTANT, "", now, position, ending=Ending.STOPPED)

    def _question_of(self, reply: Message) -> Message:
        for parent in self.workspace.store.messages.with_ids(filter(None, [reply.parent_id])):
            if (parent.role, reply.role) == (Role.USER, Role.ASSISTANT):
                return parent
        raise InputError("Only a reply to a message of yours can be written again.")

    def _position_of(self, edited_id: int, chat: Chat) -> int:
        """Its branch becomes the chosen one, so that the edit has the same history."""
        messages = self.workspace.store.messages
        edited = messages.get(edited_id)
        if edited.chat_id != chat.id:
            raise InputError("The message to edit is in another chat.")
        messages.choose(edited_id)
        return edited.position


def checked_message(text: str) -> str:
    if not text.strip():
        raise InputError("The message is empty.")
    if len(text) > LONGEST_MESSAGE:
        raise InputError(
            f"The message has {len(text):,} characters and the limit is {LONGEST_MESSAGE:,}. "
            "Add it as a document."
        )
    return storable(text)
