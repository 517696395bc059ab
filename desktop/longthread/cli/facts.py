"""`facts`: what is remembered about the user."""

import click

from longthread.assistant.values import Fact
from longthread.cli import options, terminal
from longthread.cli.opening import adding_to, find_space, opened, space_names

_fact_id = click.argument("fact_id", metavar="ID", type=options.ID)
_text = click.argument("text", type=options.text)


@click.group(no_args_is_help=False)
def facts() -> None:
    """See and change what is remembered about you."""


@facts.command("list")
@options.only_space
@options.as_json
def list_facts(space: str | None, as_json: bool) -> None:
    """List the facts that stand, oldest first."""
    with opened() as assistant:
        names = space_names(assistant)
        current = assistant.store.facts.current(find_space(assistant, space))
    records = [_record(fact, names[fact.space_id]) for fact in current]
    terminal.show_records(records, ("id", "kind", "pinned", "space", "text"), as_json, "There are no facts.")


@facts.command()
@_text
@options.into_space
def add(text: str, space: str | None) -> None:
    """Remember TEXT."""
    with opened() as assistant, adding_to(assistant, space) as space_id, assistant.changing():
        fact = assistant.learner.add(space_id, text)
    terminal.show(f"Added fact {fact.id}.")


@facts.command()
@_fact_id
@_text
def edit(fact_id: int, text: str) -> None:
    """Replace a fact with TEXT, which gets an id of its own."""
    with opened() as assistant, assistant.changing():
        fact = assistant.learner.edit(fact_id, text)
    terminal.show(f"It is now fact {fact.id}.")


@facts.command()
@_fact_id
def pin(fact_id: int) -> None:
    """Put a fact into every prompt of its space."""
    with opened() as assistant, assistant.changing():
        assistant.learner.pin(fact_id, True)
    terminal.show(f"Pinned fact {fact_id}.")


@facts.command()
@_fact_id
def unpin(fact_id: int) -> None:
    """Send a fact only when it bears on the question."""
    with opened() as assistant, assistant.changing():
        assistant.learner.pin(fact_id, False)
    terminal.show(f"Unpinned fact {fact_id}.")


@facts.command()
@_fact_id
def delete(fact_id: int) -> None:
    """Forget a fact. Its sentence stays in the chat, and reaches no prompt again."""
    with opened() as assistant, assistant.changing():
        assistant.learner.forget(fact_id)
    terminal.show(f"Forgot fact {fact_id}.")


def _record(fact: Fact, space: str) -> dict[str, object]:
    return {
        "id": fact.id,
        "text": fact.text,
        "kind": fact.claim.kind,
        "pinned": fact.vital,
        "origin": fact.origin,
        "space": space,
        "chat_id": fact.chat_id,
        "time": fact.time.isoformat(timespec="seconds"),
    }
