"""Runs an object in a process of its own, so that a native crash or hang costs one call, not the app."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from ctypes import c_bool
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import psutil

from longthread.errors import ModelError
from longthread.inference.serving import Sent, serve

SILENCE_SECONDS = 120.0
STOP_GRACE_SECONDS = 15.0
EXIT_GRACE_SECONDS = 2.0
POLL_SECONDS = 0.01
SLOW_POLL_SECONDS = 0.2
"""Every poll takes a core from the model for a moment."""
MAX_THREADS = 16

_WINDOWS_ILLEGAL_INSTRUCTION = 0xC000001D
_KILLED = -9

Listener = Callable[[Any], None]


class _Watch(NamedTuple):
    """How a caller follows its call."""

    stop: threading.Event | None = None
    on_event: Listener | None = None
    poll: float = POLL_SECONDS


class Child:
    """Builds `factory(link, *arguments)` in a spawned process and calls its methods.

    A call raises `ModelError` if the process has died or hangs; the next one starts it again.
    """

    def __init__(self, title: str, factory: Callable[..., object], *arguments: object) -> None:
        self._recipe = (title, factory, arguments)
        self._starting = threading.Lock()
        self._process: _Process | None = None
        self._closed = False

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def start(self, on_event: Listener | None = None) -> None:
        """Returns once the object is built."""
        self._running(on_event)

    def call(
        self,
        method: str,
        *arguments: object,
        stop: threading.Event | None = None,
        on_event: Listener | None = None,
        poll: float = POLL_SECONDS,
    ) -> Any:
        """Runs one job at a time. `stop` is passed on after each event, or within `poll` seconds."""
        return self._running().call((method, arguments), _Watch(stop, on_event, poll))

    def query(self, method: str, *arguments: object) -> Any:
        """Is answered on a second thread, even during a job. The method must not use its link."""
        return self._running().query((method, arguments))

    def close(self) -> None:
        self._closed = True
        if self._process:
            self._process.kill()

    def _running(self, on_event: Listener | None = None) -> "_Process":
        with self._starting:
            if self._closed:
                raise ModelError(f"{self._recipe[0]} has been closed.")
            if self._process is None or self._process.killed:
                self._process = _Process(*self._recipe)
                if self._closed:  # while it was being spawned
                    self._process.kill()
                self._process.wait_until_built(on_event)
            return self._process


class _Process:
    """One life of a child."""

    def __init__(self, title: str, factory: Callable[..., object], arguments: tuple[object, ...]) -> None:
        context = multiprocessing.get_context("spawn")
        self._title = title
        self._jobs, jobs = context.Pipe()
        self._queries, queries = context.Pipe()
        self._job_lock, self._query_lock = threading.Lock(), threading.Lock()
        self._kill_lock = threading.RLock()
        self._stopping = context.RawValue(c_bool)
        self._process = context.Process(
            target=serve, args=(factory, arguments, jobs, queries, self._stopping), daemon=True
        )
        with jobs, queries:
            self._process.start()
        self.pid = self._process.pid
        self.killed = False
        self._ending = f"{title} has been closed."

    def wait_until_built(self, on_event: Listener | None) -> None:
        try:
            self._exchange(self._jobs, None, _Watch(on_event=on_event))
        except BaseException:
            self.kill()
            raise

    def call(self, request: object, watch: _Watch) -> Any:
        with self._job_lock:
            self._stopping.value = bool(watch.stop and watch.stop.is_set())
            return self._exchange(self._jobs, request, watch)

    def query(self, request: object) -> Any:
        with self._query_lock:
            return self._exchange(self._queries, request, _Watch())

    def kill(self) -> None:
        with self._kill_lock:
            self.killed = True
            self._process.kill()
            self._process.join()

    def _exchange(self, lane: Connection, request: object, watch: _Watch) -> Any:
        """A listener that raises stops the job; its error waits until the lane is clear for the next."""
        failure = None
        try:
            if request:
                with suppress(OSError):  # a dead child is reported by the receive
                    lane.send(request)
            while (message := self._receive(lane, watch))[0] is Sent.EVENT:
                try:
                    if watch.on_event and not failure:
                        watch.on_event(message[1])
                except Exception as error:
                    failure, self._stopping.value = error, True
        except BaseException:
            self.kill()
            raise
        if failure or message[0] is Sent.ERROR:
            raise failure or message[1]
        return message[1]

    def _receive(self, lane: Connection, watch: _Watch) -> Any:
        # Polls are counted, not timed, so that a computer waking from sleep is not taken for a hang.
        patience = SILENCE_SECONDS
        try:
            while patience > 0:
                if watch.stop and watch.stop.is_set():
                    self._stopping.value = True
                    patience = min(patience, STOP_GRACE_SECONDS)
                if lane.poll(watch.poll):
                    return lane.recv()
                patience -= watch.poll
        except (EOFError, OSError):
            raise self._lost() from None
        self._ending = f"{self._title} stopped responding and was shut down."
        raise ModelError(self._ending)

    def _lost(self) -> ModelError:
        """Why a lane closed. The first caller to notice finds out, and the others are told the same."""
        with self._kill_lock:
            if not self.killed:
                # Lanes can close before the process has ended, and a kill then would hide its exit code.
                self._process.join(EXIT_GRACE_SECONDS)
                self.kill()
                self._ending = f"{self._title} {_cause_of_death(self._process.exitcode)}."
            return ModelError(self._ending)


def _cause_of_death(code: int | None) -> str:
    if code in (-signal.SIGILL, _WINDOWS_ILLEGAL_INSTRUCTION):
        return "needs instructions that this processor lacks. Install from source to build for it"
    if code == _KILLED:
        return "was killed, perhaps for lack of memory. A smaller model or window needs less"
    return f"crashed (exit code {code})"


def usable_cores() -> int:
    """Physical cores that this process may use. A second hardware thread helps only a single core."""
    process = psutil.Process()
    allowed = len(process.cpu_affinity() or ()) if hasattr(process, "cpu_affinity") else os.cpu_count()
    return min(allowed or 1, max(psutil.cpu_count(logical=False) or MAX_THREADS, 2), MAX_THREADS)
