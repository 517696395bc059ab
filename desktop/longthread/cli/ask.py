"""`ask`: one turn."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from longthread.assistant.assistant import Assistant
from longthread.assistant.events import Event, Planned, Streamed
from longthread.assistant.models import STARTER, default_model, with_model
from longthread.assistant.settings import Settings, load_settings
from longthread.assistant.turn import LONGEST_MESSAGE, Reply, checked_message
from longthread.assistant.values import DEFAULT_CHAT, decode
from longthread.cli import options, terminal
from longthread.cli.ledger import ledger
from longthread.cli.models import download, download_embedder
from longthread.cli.opening import opened, read_changed_documents, running
from longthread.context.items import Ending
from longthread.context.plan import Reason
from longthread.errors import Cancelled, InputError, ModelError
from longthread.paths import data_folder

LONGEST_INPUT = 4 * (LONGEST_MESSAGE + 1)
"""Bytes: the longest message in the widest encoding."""


@click.command()
@click.argument("text", type=options.text)
@click.option(
    "--chat", type=options.text, metavar="NAME", help=f"Made if it is new.  [default: {DEFAULT_CHAT}]"
)
@options.into_space
@click.option(
    "--attach", type=options.PATH, metavar="FILE", multiple=True, help="Put a file in the chat first."
)
@click.option("--private", is_flag=True, help="Read no memory and store nothing.")
@options.model
@options.window
@options.reply
@options.strategy
@options.as_json
def ask(
    text: str,
    chat: str | None,
    space: str | None,
    attach: tuple[Path, ...],
    private: bool,
    model: str | None,
    window: int | None,
    reply: int | None,
    strategy: str | None,
    as_json: bool,
) -> None:
    """Send TEXT and print the reply. With - as TEXT, read it from stdin.

    --model, --window, --reply and --strategy hold for this call only.
    """
    if private and (chat or space):
        raise click.UsageError("A private chat is not stored, so it takes no --chat or --space.")
    if chat is not None and not chat.strip():
        raise InputError("A chat needs a name.")
    text = checked_message(_piped_text() if text == "-" else text)
    settings = _settings(model, window, reply)
    with _private(settings) if private else _remembering(settings) as assistant:
        assistant.workspace.strategy = strategy
        with assistant.store.db.writing():  # A file that cannot be read leaves no chat half made.
            chat_id = assistant.chat_named(chat or DEFAULT_CHAT, space).id
            for path in attach:
                assistant.library.attach(chat_id, path)
        answer = _Turn(streaming=not as_json).take(assistant, chat_id, text)
        if as_json:
            terminal.show_json(_record(answer))
        for warning in _warnings(answer):
            terminal.note(warning)


def _piped_text() -> str:
    data = sys.stdin.buffer.read(LONGEST_INPUT + 1)
    if len(data) > LONGEST_INPUT:
        raise InputError(f"The limit for a message is {LONGEST_MESSAGE:,} characters. Add it as a document.")
    return decode(data, "stdin")


def _settings(model: str | None, window: int | None, reply: int | None) -> Settings:
    saved = load_settings(data_folder())
    saved.with_policy(window=window, reply=reply)  # Bad numbers are refused before any download.
    chosen = model or default_model(saved) or _fetch_starter(saved)
    return with_model(saved, chosen).with_policy(window=window, reply=reply)


def _fetch_starter(settings: Settings) -> str:
    terminal.note("There is no model yet, so the small starter model is fetched first.")
    download(STARTER.name)
    try:
        download_embedder(settings)
    except ModelError as error:
        terminal.note(f"{error}\nMemory is searched by words alone.")
    return STARTER.name


@contextmanager
def _remembering(settings: Settings) -> Iterator[Assistant]:
    with opened(settings) as assistant:
        assistant.runtime.warm_embedder(settings, then=lambda: None)
        read_changed_documents(assistant)
        yield assistant
        assistant.finish()


@contextmanager
def _private(settings: Settings) -> Iterator[Assistant]:
    with running() as runtime, closing(Assistant.unstored(runtime, settings)) as assistant:
        yield assistant


class _Turn:
    """Once the model is at work, Ctrl-C stops it in good order, so that all of the reply so far is saved."""

    def __init__(self, streaming: bool) -> None:
        self._streaming = streaming
        self._stop = threading.Event()
        self._generating = self._line_open = False

    def take(self, assistant: Assistant, chat_id: int, text: str) -> Reply:
        assistant.runtime.listeners.append(self._hear)
        usual = signal.signal(signal.SIGINT, lambda number, frame: self._interrupt())
        try:
            reply = assistant.turns.send(chat_id, text, self._stop)
            if not reply.account:  # A tool has answered, all at once.
                self._print(reply.message.content)
        finally:
            signal.signal(signal.SIGINT, usual)
            self._print("\n" if self._line_open else "")
        if self._stop.is_set():
            raise Cancelled
        return reply

    def _hear(self, event: Event) -> None:
        if isinstance(event, Planned):
            self._generating = True
        elif isinstance(event, Streamed) and not event.piece.reasoning:
            self._print(event.piece.text)

    def _print(self, text: str) -> None:
        if self._streaming and text:
            terminal.show(text, end="")
            self._line_open = not text.endswith("\n")

    def _interrupt(self) -> None:
        if self._stop.is_set() or not self._generating:
            raise KeyboardInterrupt
        self._stop.set()


def _record(reply: Reply) -> dict[str, object]:
    account = reply.account
    return {
        "reply": reply.message.content,
        "reasoning": reply.message.reasoning,
        "ending": reply.message.ending or Ending.FINISHED,
        "prompt": account.prompt if account else "",
        "prompt_tokens": account.prompt_tokens if account else 0,
        "evaluated_tokens": account.evaluated if account else 0,
        "ledger": ledger(account.plan) if account else [],
    }


def _warnings(reply: Reply) -> Iterator[str]:
    message = reply.message
    if message.reasoning and not message.content.strip():
        yield "The model gave only reasoning, and no answer. A larger --reply leaves it more room."
    elif message.ending is Ending.LENGTH:
        yield "The reply was cut off at its limit. A larger --reply leaves it more room."
    elif not message.content.strip():
        yield "The model gave an empty reply."
    if reply.account and any(entry["reason"] is Reason.OUTGROWN for entry in ledger(reply.account.plan)):
        yield f"{Reason.OUTGROWN}, so its start was left out. Try a larger --window, or --strategy layered."
