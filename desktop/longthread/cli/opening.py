"""Opening the assistant for the length of one command, and finding what the user names in it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import overload

import click

from longthread.assistant.assistant import Assistant
from longthread.assistant.models import has_embedder
from longthread.assistant.runtime import OpenModel, Runtime, open_model
from longthread.assistant.settings import Settings
from longthread.assistant.values import Chat, DamagedDatabase, newest_backup
from longthread.cli import terminal
from longthread.cli.progress import Reporter
from longthread.errors import InputError
from longthread.paths import data_folder

CHOICES_NAMED = 5


@contextmanager
def running(models: OpenModel = open_model) -> Iterator[Runtime]:
    """A runtime that reports on stderr. Nothing is loaded yet, and no process outlives it."""
    with closing(Reporter()) as reporter, closing(Runtime(models)) as runtime:
        runtime.listeners.append(reporter)
        yield runtime


@contextmanager
def opened(settings: Settings | None = None) -> Iterator[Assistant]:
    """The user's own assistant. `settings` are used in place of the saved ones, and are not saved."""
    try:
        with running() as runtime, closing(Assistant.open(runtime, settings)) as assistant:
            yield assistant
    except DamagedDatabase as error:
        error.add_note(_how_to_recover())
        raise


def _how_to_recover() -> str:
    if backup := newest_backup(data_folder()):
        return f'To go back to the last backup, run: longthread restore "{backup}"'
    return "If you have a backup, run: longthread restore FILE"


def read_changed_documents(assistant: Assistant) -> None:
    """With no window open, nothing else notices files that are new, changed or gone."""
    assistant.library.look_again()
    assistant.finish()


def make_vectors(assistant: Assistant) -> None:
    """Each batch is saved as it is made, so stopping loses nothing."""
    warn_without_embedder(assistant.settings)
    assistant.idle.work_off_backlog()
    assistant.finish()


def warn_without_embedder(settings: Settings) -> None:
    if not has_embedder(settings):
        terminal.note(
            "Without the embedder, only words are searched. To fetch it, run: longthread models get"
        )


@contextmanager
def adding_to(assistant: Assistant, space: str | None) -> Iterator[int]:
    """The id of the space. One that is made for this stays only if something was put in it."""
    spaces = assistant.store.spaces
    known = {each.id for each in spaces.all()}
    space_id = spaces.named(space).id
    try:
        yield space_id
    finally:
        if space_id not in known:
            spaces.discard_if_empty(space_id)


@overload
def find_space(assistant: Assistant, name: str) -> int: ...
@overload
def find_space(assistant: Assistant, name: None) -> None: ...
def find_space(assistant: Assistant, name: str | None) -> int | None:
    """The id of a space that exists. No name gives None, which the store takes for every space."""
    if name is None:
        return None
    spaces = assistant.store.spaces
    if space := spaces.find(name):
        return space.id
    names = ", ".join(space.name for space in spaces.all())
    raise InputError(f'There is no space called "{terminal.excerpt(name)}". There is: {names}.')


def find_chat(assistant: Assistant, name: str | None, chat_id: int | None, space: str | None) -> Chat:
    """The one chat that has this name, this id, or both."""
    if name is None and chat_id is None:
        raise click.UsageError("Give the chat's name, or its --id.")
    chats = assistant.store.chats.all(find_space(assistant, space))
    found = [chat for chat in chats if name in (None, chat.title) and chat_id in (None, chat.id)]
    called = f'called "{terminal.excerpt(name)}"' if name is not None else f"with the id {chat_id}"
    if not found:
        raise InputError(f"There is no chat {called}. See: longthread chats list")
    if len(found) > 1:
        spaces = space_names(assistant)
        choices = ", ".join(
            f"--id {chat.id} ({spaces[chat.space_id]}, {chat.updated:%Y-%m-%d})"
            for chat in found[:CHOICES_NAMED]
        )
        raise InputError(f"There are {len(found)} chats {called}.\nChoose one, such as: {choices}")
    return found[0]


def space_names(assistant: Assistant) -> dict[int, str]:
    return {space.id: space.name for space in assistant.store.spaces.all()}
