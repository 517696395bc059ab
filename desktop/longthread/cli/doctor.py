"""`doctor`."""

from dataclasses import asdict

import click

from longthread.assistant.doctor import examine
from longthread.cli import options, terminal
from longthread.errors import LongthreadError


@click.command()
@options.as_json
def doctor(as_json: bool) -> None:
    """Show versions, the processor, folders and models, and check the database. It changes nothing."""
    findings = examine()
    if as_json:
        terminal.show_json([asdict(finding) for finding in findings])
    else:
        rows = ((it.name, it.value if it.ok else f"PROBLEM: {it.value}") for it in findings)
        terminal.show_table(("CHECK", "RESULT"), rows)
    if bad := [finding.name for finding in findings if not finding.ok]:
        raise LongthreadError(f"There is a problem with: {', '.join(bad)}.")
