"""The list of commands. A command's module is imported only to run it, so that the others start fast."""

from pkgutil import resolve_name

import click

from longthread.cli.window import open_window

COMMANDS = {
    "ask": ("ask:ask", "Send one message and print the reply."),
    "search": ("search:search", "Find messages and passages of documents."),
    "chats": ("chats:chats", "List or delete chats."),
    "facts": ("facts:facts", "See and change what is remembered about you."),
    "docs": ("docs:docs", "Add, list or remove documents."),
    "spaces": ("chats:spaces", "List or delete spaces."),
    "models": ("models:models", "Fetch, list or choose models."),
    "import": ("transfer:import_chats", "Bring in transcripts and other clients' exports."),
    "export": ("transfer:export", "Write chats as Markdown or as a transcript."),
    "backup": ("transfer:backup", "Save everything as one file."),
    "restore": ("transfer:restore", "Replace everything with a backup."),
    "replay": ("replay:replay", "Run a transcript through the engine and check its probes."),
    "compare": ("compare:compare", "Run one conversation through several strategies."),
    "doctor": ("doctor:doctor", "Check the installation and the database."),
}
"""Each name, with where its command is in this package and its line in the help."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(f"{__package__}.{COMMANDS[cmd_name][0]}") if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])


@click.group(
    cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="longthread", message="Longthread %(version)s")
@click.option("--quit-after-start", is_flag=True, hidden=True)
@click.pass_context
def longthread(context: click.Context, quit_after_start: bool) -> None:
    """A chat with a local model that never ends, and shows what the model was told.

    With no command, it opens the window.
    """
    if context.invoked_subcommand is None:
        context.exit(open_window(quit_after_start))
