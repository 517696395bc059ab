"""What happens between replies: getting the next prompt read, then titles, facts and vectors."""

from threading import Event

from longthread.assistant import asides
from longthread.assistant.asides import Asides
from longthread.assistant.compactor import Compactor
from longthread.assistant.events import Changed, Planned, Work, Working
from longthread.assistant.learning import Learner
from longthread.assistant.planner import Planner, Prepared, unsent
from longthread.assistant.recall import Recall
from longthread.assistant.scheduler import Priority, give_way
from longthread.assistant.workspace import Workspace
from longthread.context.drafts import NOTHING_READ, Read
from longthread.context.language.statements import FactKind, own_words
from longthread.context.titles import checked_title
from longthread.memory.chats import Chat, Naming
from longthread.memory.messages import Message, items_of

LAST_BATCH = 0.3
"""Seconds that Send lets a batch go on which is of the very text sent, rather than begin it again."""

EMBEDDED_AT_ONCE = 8
TITLE_TOKENS = 24
FACTS_TOKENS = 200
TITLE_BY = 6
"""A chat whose first this many messages gave no title keeps its opening words."""

_KINDS = [kind.value for kind in FactKind if kind is not FactKind.TASK]
_FACT = {
    "type": "object",
    "properties": {"kind": {"enum": _KINDS}, "quote": {"type": "string"}},
    "required": ["kind", "quote"],
}


class Idle:
    """Follows the chat that the user has open, and the draft in it."""

    def __init__(
        self,
        workspace: Workspace,
        learner: Learner,
        recall: Recall,
        planner: Planner,
        asides: Asides,
        compactor: Compactor,
    ) -> None:
        self._workspace, self._store, self._runtime = workspace, workspace.store, workspace.runtime
        self._learner, self._recall, self._planner = learner, recall, planner
        self._asides, self._compactor = asides, compactor
        self._open: tuple[int, str] | None = None
        self._reading: tuple[int, int, str] | None = None
        self._read: tuple[int, Read] | None = None
        self._outdated = False

    def follow(self, chat_id: int, draft: str = "") -> None:
        """Gets the chat's next prompt read: with the draft if there is one, and up to it if not."""
        was, self._open = self._open, (chat_id, draft if draft.strip() else "")
        # A keystroke lets a batch end, or a slow model would never finish one. The first ends a summary.
        at_once = was is None or was[0] != chat_id or bool(self._open[1] and not was[1])
        self._workspace.later("prepare", Priority.PREPARE, self._prepare, restart=at_once)

    def refresh(self) -> None:
        """Memory or the settings have changed, so what was read may no longer be true, or the best."""
        self._outdated = True
        self._workspace.later("prepare", Priority.PREPARE, self._prepare, restart=True)
        self.work_off_backlog()

    def after_reply(self, question: Message) -> None:
        if self._open is None or self._open[0] == question.chat_id:
            self._open = (question.chat_id, self._open[1] if self._open else "")
        self.refresh()
        self._workspace.later("upkeep", Priority.UPKEEP, lambda stop: self._upkeep(question, stop))

    def work_off_backlog(self) -> None:
        self._workspace.later("backlog", Priority.BACKLOG, self._backlog)

    def end_draft(self, sent: Message) -> float:
        """Returns the seconds that the reading is worth waiting for."""
        self._open = (sent.chat_id, "")
        return LAST_BATCH if self._reading == (sent.chat_id, sent.position, sent.content) else 0

    def take_read(self, chat_id: int, text: str) -> Read:
        """At Send, once reading has stopped: what was read for this text's draft."""
        read = self._still_read(chat_id).towards(text, sent=True)
        self._read = None
        return read

    def _still_read(self, chat_id: int) -> Read:
        """Whatever was deleted, excluded, corrected or left on another branch since must not stay."""
        if self._outdated:
            self._outdated, self._read = False, None
        owner, read = self._read or (None, NOTHING_READ)
        now = self._store.recallable(item.ref for item in read.passages)
        intact = all(
            item.ref in now and now[item.ref].only(*item.parts).text == item.text for item in read.passages
        )
        return read if owner == chat_id and intact else NOTHING_READ

    def _prepare(self, stop: Event) -> None:
        if not (self._open and self._runtime.has_loaded(self._workspace.settings)):
            return
        chat_id, draft = self._open
        if not self._store.chats.exists(chat_id):
            return
        self._runtime.caches.enter(self._store, chat_id)
        changed = self._learner.catch_up(chat_id)
        if changed and self._runtime.background:
            self._recall.embed_batch(EMBEDDED_AT_ONCE)
        if self._compactor.compact(chat_id, stop=None if draft else stop) or changed:
            self._runtime.tell(Changed(chat_id))
        give_way(stop)
        chat, position = self._store.chats.get(chat_id), self._store.messages.length(chat_id)
        if draft and self._workspace.settings.read_ahead:
            self._read_draft(chat, position, draft, stop)
        else:
            self._read = None
            if draft or self._runtime.background:
                self._shown(chat, position, draft, NOTHING_READ, stop)
            self._read_opening(chat, stop)
        give_way(stop)

    def _shown(self, chat: Chat, position: int, draft: str, read: Read, stop: Event) -> Prepared:
        prepared = self._planner.for_question(chat, unsent(draft), position, read=read)
        give_way(stop)
        self._runtime.tell(Planned(chat.id, None, prepared.account, private=self._store.folder is None))
        return prepared

    def _read_draft(self, chat: Chat, position: int, draft: str, stop: Event) -> None:
        """Only until a batch ends after the draft has changed, so that the next one is of better passages."""

        def after_batch(done: int, total: int) -> None:
            if self._open != (chat.id, draft):
                stop.set()

        model, read = self._runtime.model, self._still_read(chat.id).towards(draft)
        self._reading = (chat.id, position, draft)
        try:
            prepared = self._shown(chat, position, draft, read, stop)
            model.read(prepared.prompt.tokens, stop, after_batch)
        finally:
            self._reading = None
        reached = len(model.cached_tokens() if stop.is_set() else prepared.prompt.tokens)
        self._read = (chat.id, prepared.read_up_to(reached, read))

    def _read_opening(self, chat: Chat, stop: Event) -> None:
        """In two steps, so that a model which needs a checkpoint has one where the prefix ends."""
        for tokens in (self._planner.prefix(chat), self._planner.opening(chat)):
            self._runtime.model.read(tokens, stop)

    def _upkeep(self, question: Message, stop: Event) -> None:
        """Passed over if the user has moved on, since it would push what was read ahead out of the cache."""
        if self._open != (question.chat_id, "") or not self._runtime.has_loaded(self._workspace.settings):
            return
        if not self._store.chats.exists(question.chat_id):
            return
        chat = self._store.chats.get(question.chat_id)
        self._runtime.caches.enter(self._store, chat.id)
        if chat.naming is Naming.OPENING and question.position < TITLE_BY:
            self._name(chat, stop)
        if self._workspace.trusts_model(self._workspace.settings.model_facts) and own_words(question.content):
            proposed = self._asides.ask_json(
                chat, asides.FACTS, {"type": "array", "items": _FACT}, FACTS_TOKENS, stop
            )
            self._learner.accept_proposals(
                question.id, [(FactKind(fact["kind"]), fact["quote"]) for fact in proposed or []]
            )
        self._read_opening(chat, stop)
        self._runtime.tell(Changed(chat.id))

    def _name(self, chat: Chat, stop: Event) -> None:
        proposal = self._asides.ask(chat, asides.TITLE, TITLE_TOKENS, stop)
        with self._store.db.writing():
            if title := checked_title(
                proposal, items_of(self._store.messages.between(chat.id, 0, TITLE_BY + 1))
            ):
                self._store.chats.suggest_title(chat.id, title, Naming.MODEL)

    def _backlog(self, stop: Event) -> None:
        while self._learner.take_in_batch():
            give_way(stop)
        done = 0
        try:
            while made := self._recall.embed_batch(EMBEDDED_AT_ONCE * 2):
                done += made
                if left := self._store.index.count_unembedded():
                    self._runtime.tell(Working(Work.EMBEDDING, done, done + left))
                give_way(stop)
        finally:
            if done:
                self._runtime.tell(Working(Work.EMBEDDING, done, done))
        if (backups := self._store.backups) and backups.is_due():
            backups.make(self._store.db)
