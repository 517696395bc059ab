"""One job at a time, most urgent first. The model and the embedder would only slow each other down."""

import logging
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from threading import Condition, Event, Thread

from longthread.errors import Cancelled, Deleted, LongthreadError

log = logging.getLogger(__name__)


class Priority(IntEnum):
    """A reply comes before all of them."""

    PREPARE = 0
    UPKEEP = 1
    BACKLOG = 2


@dataclass
class _Job:
    key: Hashable
    priority: Priority
    work: Callable[[Event], None]
    stop: Event = field(default_factory=Event)


def give_way(stop: Event) -> None:
    """A job calls this between steps. It is then run again from its start, when its turn comes."""
    if stop.is_set():
        raise Cancelled


class Scheduler:
    """Until `start` is called there is no thread, and jobs run only in `finish`."""

    def __init__(self, on_fault: Callable[[str], None]) -> None:
        self._on_fault = on_fault
        self._changed = Condition()
        self._waiting: dict[Hashable, _Job] = {}
        self._running: _Job | None = None
        self._urgent = 0
        self._taken = False
        self._closed = False
        self._thread: Thread | None = None

    def start(self) -> None:
        self._thread = Thread(target=self._serve, name="idle-work", daemon=True)
        self._thread.start()

    def later(
        self, key: Hashable, priority: Priority, work: Callable[[Event], None], *, restart: bool = False
    ) -> None:
        """Replaces a waiting job with the same key. A running one is stopped only for a `restart`."""
        with self._changed:
            self._waiting[key] = _Job(key, priority, work)
            running = self._running
            if running and (priority < running.priority or (restart and running.key == key)):
                running.stop.set()
            self._changed.notify_all()

    def forget(self, unwanted: Callable[[Hashable], bool]) -> None:
        """Drops the waiting jobs with such keys. Within `urgent`, that is all of them."""
        with self._changed:
            self._waiting = {key: job for key, job in self._waiting.items() if not unwanted(key)}

    @contextmanager
    def urgent(self, grace: float = 0) -> Iterator[None]:
        """Stops the running job, unless it ends within `grace` seconds, and holds back the others.

        Urgent callers take turns.
        """
        with self._changed:
            self._urgent += 1
            self._changed.wait_for(lambda: not self._running, grace)
            if self._running:
                self._running.stop.set()
            self._changed.wait_for(lambda: not self._taken)
            self._taken = True
        try:
            yield
        finally:
            with self._changed:
                self._urgent -= 1
                self._taken = False
                self._changed.notify_all()

    def finish(self) -> None:
        """Returns when no job is left."""
        while self._run_next(lambda: not (self._waiting or self._taken)):
            pass

    def close(self) -> None:
        """Stops the running job and waits for it.

        The rest is picked up from the database at the next start.
        """
        with self.urgent(), self._changed:
            self._closed = True

    def _serve(self) -> None:
        while self._run_next(lambda: False):
            pass

    def _run_next(self, enough: Callable[[], bool]) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or enough() or self._is_due())
            if self._closed or not self._waiting:
                return False
            job = min(self._waiting.values(), key=lambda job: job.priority)
            self._running, self._taken = self._waiting.pop(job.key), True
        gave_way = False
        try:
            gave_way = self._gives_way(job)
        finally:
            with self._changed:
                if gave_way:
                    self._waiting.setdefault(job.key, _Job(job.key, job.priority, job.work))
                self._running, self._taken = None, False
                self._changed.notify_all()
        return True

    def _is_due(self) -> bool:
        return bool(self._waiting) and not (self._taken or self._urgent)

    def _gives_way(self, job: _Job) -> bool:
        try:
            job.work(job.stop)
        except Cancelled:
            return True
        except Deleted:
            pass
        except LongthreadError as error:
            self._on_fault(str(error))
        except Exception:
            if not self._thread:
                raise
            log.exception("Idle work failed")
        return False
