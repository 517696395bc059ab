import re
from pathlib import Path

import click
import pytest

from longthread.cli.commands import COMMANDS, longthread

MANUAL = Path(__file__).parents[2] / "docs" / "command-line.md"


def leaves(name, command):
    if isinstance(command, click.Group):
        return [leaf for sub in command.commands.values() for leaf in leaves(f"{name} {sub.name}", sub)]
    return [(name, command)]


@pytest.mark.parametrize("top", COMMANDS)
def test_each_usage_in_the_manual_has_exactly_the_commands_options(top):
    for name, command in leaves(top, longthread.get_command(None, top)):
        usage = re.search(
            rf"^    longthread {name}\b.*(\n {{8}}.*)*", MANUAL.read_text("utf-8"), re.MULTILINE
        )
        assert usage, f"{name} is not in the manual"
        options = {flag for option in command.params for flag in option.opts if flag.startswith("--")}
        assert set(re.findall(r"--[\w-]+", usage[0])) == options, name
