"""`search`: chats and documents, by words or by meaning."""

import click

from longthread.assistant.assistant import Hit
from longthread.cli import options, terminal
from longthread.cli.opening import find_space, make_vectors, opened, read_changed_documents, space_names


@click.command()
@click.argument("text", type=options.text)
@options.only_space
@click.option("--meaning", is_flag=True, help="Search by meaning even if the words are found.")
@options.as_json
def search(text: str, space: str | None, meaning: bool, as_json: bool) -> None:
    """Find TEXT in chats and documents: by its words or, if they find nothing, by its meaning."""
    if not text.strip():
        raise click.UsageError("There is nothing to search for.")
    with opened() as assistant:
        space_ids = list(space_names(assistant)) if space is None else [find_space(assistant, space)]
        read_changed_documents(assistant)
        hits = assistant.search(text, space_ids, by_meaning=False)
        if (meaning or not hits) and (assistant.store.chats.all() or assistant.library.all()):
            make_vectors(assistant)
            hits = assistant.search(text, space_ids, by_meaning=True)
    if as_json:
        terminal.show_json([_record(hit) for hit in hits])
    elif hits:
        terminal.show("\n\n".join(f"{_source(hit)}\n  {terminal.one_line(hit.item.text)}" for hit in hits))
    else:
        terminal.note("Nothing was found.")


def _source(hit: Hit) -> str:
    item = hit.item
    chat, day = hit.chat.title if hit.chat else "", f"{item.time:%Y-%m-%d}" if item.time else ""
    return terminal.one_line(", ".join(filter(None, (chat, item.author or item.role, day))))


def _record(hit: Hit) -> dict[str, object]:
    item = hit.item
    return {
        "kind": item.ref.kind,
        "id": item.ref.id,
        "text": item.text,
        "score": round(float(item.score or 0), 4),
        "source": _source(hit),
        "chat": hit.chat and hit.chat.title,
        "chat_id": hit.chat and hit.chat.id,
        "role": item.role,
        "time": item.time and item.time.isoformat(timespec="seconds"),
    }
