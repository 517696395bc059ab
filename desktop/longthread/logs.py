"""The log in the data folder. It says where things went wrong, and never holds anyone's text."""

import logging
import os
import sys
import threading
import traceback
from contextlib import suppress
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from longthread.paths import data_folder

LARGEST_LOG = 1_000_000

log = logging.getLogger(__name__)


def log_path() -> Path:
    return data_folder() / "longthread.log"


def start_logging() -> None:
    """Warnings and uncaught exceptions go to the log too. Nothing is created until there is a record."""
    handler = _OwnersFile(log_path(), maxBytes=LARGEST_LOG, backupCount=1, delay=True)
    handler.setFormatter(_WithoutText())
    logging.basicConfig(handlers=[handler], force=True)
    logging.getLogger(__package__).setLevel(logging.INFO)
    logging.captureWarnings(True)
    sys.excepthook = lambda kind, error, trace: log.error("Uncaught", exc_info=error)
    threading.excepthook = lambda failure: log.error("Uncaught in a thread", exc_info=failure.exc_value)


class _OwnersFile(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        Path(self.baseFilename).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        return open(
            self.baseFilename, "a", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)
        )

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is reported by whatever else meets it. The default would print the record."""

    def close(self) -> None:
        with suppress(OSError):
            super().close()


class _WithoutText(logging.Formatter):
    """Exceptions and libraries quote whatever they were given, so their messages are left out."""

    def format(self, record: logging.LogRecord) -> str:
        ours = record.name.partition(".")[0] == __package__
        said = record.getMessage() if ours else f"at {record.pathname}:{record.lineno}"
        heading = f"{self.formatTime(record)} {record.levelname} {record.name}: {said}"
        return "\n".join([heading, *_trace(record.exc_info[1] if record.exc_info else None)])


def _trace(error: BaseException | None) -> list[str]:
    """The type and the frames of an exception, then of those that led to it."""
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return [
        f"{type(link).__qualname__}\n{''.join(traceback.format_tb(link.__traceback__))}".rstrip()
        for link in chain
    ]
