"""`docs`: the files that a space knows."""

from collections.abc import Iterable
from pathlib import Path

import click

from longthread.assistant.assistant import Assistant
from longthread.assistant.values import DocumentState
from longthread.cli import options, terminal
from longthread.cli.opening import (
    adding_to,
    find_space,
    make_vectors,
    opened,
    read_changed_documents,
    space_names,
)
from longthread.errors import InputError


@click.group(no_args_is_help=False)
def docs() -> None:
    """Add, list or remove the documents that replies can draw on."""


@docs.command()
@click.argument("paths", metavar="PATH...", type=options.PATH, nargs=-1, required=True)
@options.into_space
@options.no_vectors
@click.pass_context
def add(context: click.Context, paths: tuple[Path, ...], space: str | None, no_vectors: bool) -> None:
    """Add files, and folders to follow. A file that cannot be read is named, and the rest go on."""
    with opened() as assistant, adding_to(assistant, space) as space_id:
        ready, problems = _read(assistant, space_id, paths)
        for problem in problems:
            terminal.note(problem)
        if ready or not problems:
            terminal.show(f"Added {terminal.counted(ready, 'document')}.")
        if ready and not no_vectors:
            make_vectors(assistant)
    if problems:
        context.exit(1)


@docs.command("list")
@options.only_space
@options.as_json
def list_documents(space: str | None, as_json: bool) -> None:
    """List documents, after looking for files that are new, changed or gone."""
    with opened() as assistant:
        read_changed_documents(assistant)
        names = space_names(assistant)
        records: list[dict[str, object]] = [
            {
                "id": document.id,
                "path": str(document.path),
                "space": names[document.space_id],
                "state": document.state,
                "sections": assistant.store.documents.length(document.id),
                "problem": document.problem,
            }
            for document in assistant.library.all(find_space(assistant, space))
        ]
    columns = ("state", "sections", "space", "path", "problem")
    terminal.show_records(records, columns, as_json, "There are no documents.")


@docs.command()
@click.argument("path", type=options.PATH)
@options.only_space
def remove(path: Path, space: str | None) -> None:
    """Erase a file, or a folder and all in it, from memory. The files themselves stay."""
    with opened() as assistant, assistant.changing():
        removed = assistant.library.remove(path, find_space(assistant, space))
    terminal.show(f"Removed {terminal.counted(removed, 'document')}.")


def _read(assistant: Assistant, space_id: int, paths: Iterable[Path]) -> tuple[int, list[str]]:
    """How many documents are ready, and why each of the others is not."""
    added: set[int] = set()
    problems = []
    for path in paths:
        try:
            added.update(document.id for document in assistant.library.add(space_id, [path]))
        except InputError as error:
            problems.append(str(error))
    assistant.finish()
    documents = [document for document in assistant.library.all(space_id) if document.id in added]
    unread = [
        document.problem or f"{document.path}: not read yet. It is tried again with the next ask or search."
        for document in documents
        if document.state is not DocumentState.READY
    ]
    return len(documents) - len(unread), problems + unread
