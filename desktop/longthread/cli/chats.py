"""`chats` and `spaces`."""

import click

from longthread.cli import options, terminal
from longthread.cli.opening import find_chat, find_space, opened, space_names


@click.group(no_args_is_help=False)
def chats() -> None:
    """List or delete chats."""


@chats.command("list")
@options.only_space
@options.as_json
def list_chats(space: str | None, as_json: bool) -> None:
    """List chats: the pinned ones, then the most recently used."""
    with opened() as assistant:
        store, names = assistant.store, space_names(assistant)
        records: list[dict[str, object]] = [
            {
                "id": chat.id,
                "name": chat.title,
                "space": names[chat.space_id],
                "messages": store.messages.length(chat.id),
                "updated": chat.updated.isoformat(timespec="seconds"),
                "pinned": chat.pinned,
                "archived": chat.archived,
            }
            for chat in store.chats.all(find_space(assistant, space))
        ]
    terminal.show_records(
        records, ("id", "updated", "messages", "space", "name"), as_json, "There are no chats."
    )


@chats.command("delete")
@click.argument("name", type=options.text, required=False)
@options.chat_id
@options.only_space
@options.yes
def delete_chat(name: str | None, chat_id: int | None, space: str | None, yes: bool) -> None:
    """Erase the chat NAME, and all that was learned from it."""
    with opened() as assistant:
        chat = find_chat(assistant, name, chat_id, space)
        terminal.confirm(f'Delete "{terminal.excerpt(chat.title)}" for good?', yes)
        with assistant.changing():
            assistant.store.delete_chat(chat.id)
    terminal.show(f'Deleted "{terminal.excerpt(chat.title)}".')


@click.group(no_args_is_help=False)
def spaces() -> None:
    """List or delete spaces. The chats in one space share their memory."""


@spaces.command("list")
@options.as_json
def list_spaces(as_json: bool) -> None:
    """List spaces, with how much each holds."""
    with opened() as assistant:
        store = assistant.store
        records: list[dict[str, object]] = [
            {
                "id": space.id,
                "name": space.name,
                "chats": len(store.chats.all(space.id)),
                "facts": len(store.facts.current(space.id)),
                "documents": len(assistant.library.all(space.id)),
            }
            for space in store.spaces.all()
        ]
    terminal.show_records(records, ("chats", "facts", "documents", "name"), as_json, "")


@spaces.command("delete")
@click.argument("name", type=options.text)
@options.yes
def delete_space(name: str, yes: bool) -> None:
    """Erase the space NAME, with its chats, facts and documents."""
    with opened() as assistant:
        space_id = find_space(assistant, name)
        terminal.confirm(f'Delete the space "{name}" and all in it, for good?', yes)
        with assistant.changing():
            assistant.store.delete_space(space_id)
    terminal.show(f'Deleted the space "{name}".')
