"""The child's side of a `Child`: it builds one object and answers calls of its methods."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from ctypes import c_bool
from enum import Enum, auto
from multiprocessing.connection import Connection

import psutil

from longthread.errors import LongthreadError, ModelError

NICENESS = 7


class Sent(Enum):
    EVENT = auto()
    RESULT = auto()
    ERROR = auto()


class Link:
    """How a job in the child reports as it goes, and learns that it should stop."""

    def __init__(self, jobs: Connection, stopping: c_bool) -> None:
        self._jobs = jobs
        self._stopping = stopping

    def emit(self, event: object) -> None:
        self._jobs.send((Sent.EVENT, event))

    def stopped(self) -> bool:
        return self._stopping.value


def serve(
    factory: Callable[..., object],
    arguments: tuple[object, ...],
    jobs: Connection,
    queries: Connection,
    stopping: c_bool,
) -> None:
    _detach_from_terminal()
    _give_way_to_the_window()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    outcome, served = _attempt(factory, Link(jobs, stopping), *arguments)
    jobs.send((outcome, served if outcome is Sent.ERROR else None))
    threading.Thread(target=_answer, args=(served, queries), daemon=True).start()
    _answer(served, jobs)


def _detach_from_terminal() -> None:
    """Ctrl-C is the parent's to handle, and native libraries write straight to descriptors 1 and 2."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for descriptor in (1, 2):
        os.dup2(nowhere, descriptor)


def _give_way_to_the_window() -> None:
    """A model keeps every core busy, and would take half of the window's. Later threads inherit this."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _answer(served: object, lane: Connection) -> None:
    with suppress(EOFError, OSError):
        while True:
            method, arguments = lane.recv()
            lane.send(_attempt(getattr(served, method), *arguments))


def _attempt(function: Callable[..., object], *arguments: object) -> tuple[Sent, object]:
    try:
        return Sent.RESULT, function(*arguments)
    except LongthreadError as error:
        return Sent.ERROR, error
    except MemoryError:
        return Sent.ERROR, ModelError("There is not enough memory. A smaller model or window needs less.")
    except Exception:
        return Sent.ERROR, RuntimeError(f"In a child process:\n{traceback.format_exc()}")
