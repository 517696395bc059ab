"""Arguments and options that several commands take."""

from pathlib import Path

import click

from longthread.context.strategies import STRATEGIES


def text(argument: str) -> str:
    """In an ASCII locale Python hands over the bytes of UTF-8 as escapes."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


PATH = click.Path(path_type=Path, readable=False)
"""Not checked here: whatever reads it names the cause better."""

ID = click.IntRange(1, 2**63 - 1)

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
yes = click.option("--yes", is_flag=True, help="Do not ask first.")
only_space = click.option("--space", type=text, metavar="NAME", help="Only this space.  [default: all]")
into_space = click.option(
    "--space", type=text, metavar="NAME", help="The space, made if it is new.  [default: the first]"
)
chat_id = click.option(
    "--id", "chat_id", type=ID, metavar="ID", help="The chat with this id in `chats list`."
)
no_vectors = click.option("--no-vectors", is_flag=True, help="Leave indexing by meaning for later.")

model = click.option("--model", metavar="M", help="A catalogue name, or the path of a GGUF file.")
window = click.option("--window", type=int, metavar="N", help="Tokens in the context window.")
reply = click.option("--reply", type=int, metavar="N", help="Tokens set aside for the reply.")
strategy = click.option("--strategy", type=click.Choice(list(STRATEGIES)), help="How the window is filled.")
