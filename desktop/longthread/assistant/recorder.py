"""Saving a reply as it streams."""

import time
from contextlib import suppress

from longthread.assistant.events import Streamed
from longthread.assistant.planner import Prepared
from longthread.assistant.workspace import Workspace
from longthread.context.items import Ending
from longthread.errors import Deleted, StorageError
from longthread.inference.model import Completion, Piece
from longthread.memory.messages import Message

SAVE_EVERY = 0.25
"""Seconds: the most of a reply that a crash can cost."""


class Recorder:
    """Nothing is written between Send and the first token. `wait` is the seconds from one to the other."""

    def __init__(self, workspace: Workspace, reply: Message, started: float) -> None:
        self._workspace, self._store = workspace, workspace.store
        self.reply = reply
        self.wait: float | None = None
        self._started = started
        self._text, self._reasoning = [reply.content], [reply.reasoning]
        self._unsaved_plan: Prepared | None = None
        self._saved_at = 0.0

    def begin(self, prepared: Prepared) -> None:
        """A reply that is being continued keeps the plan that it was started with."""
        self._unsaved_plan = None if self.reply.content else prepared

    def add(self, piece: Piece) -> None:
        now = time.perf_counter()
        if self.wait is None:
            self.wait = now - self._started
        (self._reasoning if piece.reasoning else self._text).append(piece.text)
        self._workspace.runtime.tell(Streamed(self.reply.chat_id, self.reply.id, piece))
        if now - self._saved_at > SAVE_EVERY:
            self._save(Ending.STOPPED)

    def finish(self, completion: Completion) -> None:
        with self._store.db.writing():
            self._save(completion.ending)
            speed = (completion.generated - 1) / completion.seconds if completion.seconds else None
            self._store.messages.change(self.reply.id, speed=speed)
            if not self.reply.content:
                self._store.plans.record_speed(self.reply.id, completion.evaluated, self.wait)

    def fail(self, problem: str) -> None:
        # If saving is what failed, the caller is already raising that.
        with suppress(StorageError, Deleted):
            self._save(Ending.FAILED, problem)

    def _save(self, ending: Ending, problem: str = "") -> None:
        text, reasoning = "".join(self._text), "".join(self._reasoning)
        with self._store.db.writing():
            self._store.messages.write(
                self.reply.id, text, reasoning=reasoning, ending=ending, problem=problem
            )
            if prepared := self._unsaved_plan:
                prompt = prepared.prompt
                self._store.plans.save(
                    self.reply.chat_id, self.reply.id, prepared.plan, prompt.frame, len(prompt.tokens)
                )
        self._unsaved_plan, self._saved_at = None, time.perf_counter()
