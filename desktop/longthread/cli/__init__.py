"""The command line. Every way in which a command can end is turned into an exit status here."""

import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from typing import NoReturn

import click

from longthread.cli import terminal
from longthread.cli.commands import longthread
from longthread.errors import Cancelled, LongthreadError
from longthread.logs import log_path, start_logging

log = logging.getLogger(__name__)


class Status(IntEnum):
    DONE = 0
    FAILED = 1
    USAGE = 2
    BUG = 70
    INTERRUPTED = 130
    OUTPUT_CLOSED = 141


def main() -> NoReturn:
    terminal.use_utf8()
    start_logging()
    status = run(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # Python would try again on its way out, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Runs one command. What goes wrong is said on stderr, in one or two lines."""
    try:
        with longthread.make_context("longthread", list(arguments)) as context:
            longthread.invoke(context)
    except click.exceptions.Exit as ending:
        return ending.exit_code
    except (Exception, KeyboardInterrupt) as error:
        status, message = _explained(error)
        with suppress(OSError):
            terminal.note(message)
        return status
    return Status.DONE


def _explained(error: BaseException) -> tuple[Status, str]:
    match error:
        case click.UsageError():
            command = error.ctx.command_path if error.ctx else "longthread"
            return Status.USAGE, f"{' '.join(error.format_message().split())}\nSee: {command} --help"
        case LongthreadError():
            return Status.FAILED, "\n".join([str(error), *getattr(error, "__notes__", ())])
        case KeyboardInterrupt() | click.Abort() | Cancelled():
            return Status.INTERRUPTED, "Stopped."
        case BrokenPipeError():
            return Status.OUTPUT_CLOSED, "The output was closed before all of it was written."
        case OSError(strerror=str(cause)):
            return Status.FAILED, f"{error.filename or 'Reading or writing failed'}: {cause}."
        case MemoryError():
            return Status.FAILED, "There is not enough memory."
    log.error("A command failed", exc_info=error)
    return Status.BUG, f"Longthread has hit a bug ({type(error).__name__}).\nThe details are in {log_path()}"
