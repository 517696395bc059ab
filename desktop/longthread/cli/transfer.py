"""`import`, `export`, `backup` and `restore`."""

from contextlib import closing
from pathlib import Path

import click

from longthread.assistant.transfer import WRITERS
from longthread.assistant.values import DamagedDatabase, recover
from longthread.cli import options, terminal
from longthread.cli.opening import adding_to, find_chat, find_space, make_vectors, opened
from longthread.cli.progress import Meter
from longthread.cli.terminal import counted
from longthread.errors import InputError
from longthread.paths import data_folder


@click.command("import")
@click.argument("path", type=options.PATH)
@options.into_space
@options.no_vectors
def import_chats(path: Path, space: str | None, no_vectors: bool) -> None:
    """Bring in a transcript, or an export of ChatGPT, SillyTavern or LM Studio.

    PATH is a file, a ZIP archive or a folder. Importing again adds only what is new.
    """
    with opened() as assistant, adding_to(assistant, space) as space_id:
        with closing(Meter("Indexing words")) as meter, assistant.changing():
            new = assistant.transfer.import_chats(path, space_id, meter)
        terminal.show(
            f"Imported {counted(new.messages, 'message')} in {counted(new.chats, 'chat')}; "
            f"skipped {counted(new.skipped, 'item')}."
        )
        if not no_vectors:
            make_vectors(assistant)


@click.command()
@click.option("--chat", type=options.text, metavar="NAME", help="Only this chat.  [default: all]")
@options.chat_id
@options.only_space
@click.option("--format", "form", type=click.Choice(list(WRITERS)), default="markdown", show_default=True)
def export(chat: str | None, chat_id: int | None, space: str | None, form: str) -> None:
    """Write the chosen branch of each chat to stdout."""
    with opened() as assistant:
        if chat is None and chat_id is None:
            chats = sorted(assistant.store.chats.all(find_space(assistant, space)), key=lambda it: it.id)
        else:
            chats = [find_chat(assistant, chat, chat_id, space)]
        terminal.show_exactly(assistant.transfer.export(chats, form))


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def backup(file: Path, force: bool) -> None:
    """Save all chats, memory, documents' text and settings as FILE."""
    if file.is_dir():
        raise InputError(f"{file} is a folder. Give the name of a file.")
    if file.exists() and not force:
        raise InputError(f"{file} already exists. Add --force to replace it.")
    with opened() as assistant:
        assistant.back_up(file)
    terminal.show(f"Saved {file}.")


@click.command()
@click.argument("file", type=options.PATH)
def restore(file: Path) -> None:
    """Replace everything with the backup FILE. What it replaces is kept in the data folder."""
    try:
        _restore(file)
    except DamagedDatabase:
        recover(data_folder(), file)
        terminal.note(f"The damaged database is kept in {data_folder()}.")
        _restore(file)
    terminal.show(f"Restored {file}.")


def _restore(file: Path) -> None:
    with opened() as assistant:
        assistant.restore(file)
