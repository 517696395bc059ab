"""How the program starts and ends."""

import os
import re
import sys
from pathlib import Path

import pytest

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
HEAVY = {"torch", "PySide6", "llama_cpp", "sentence_transformers"}


@pytest.mark.parametrize(
    "arguments",
    [["chat"], ["--bogus"], ["ask"], ["facts"], ["ask", "Hi", "--strategy", "best"], ["docs", "add"]],
)
def test_a_usage_error_is_two_lines(cli, arguments):
    assert cli(*arguments).refused("--help", 2)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {*HEAVY, "numpy", "sqlite3"}),
        (["--version"], {*HEAVY, "numpy", "sqlite3"}),
        (["chats", "list"], HEAVY),
        (["search", "gnome"], HEAVY),
    ],
)
def test_quick_commands_import_nothing_heavy(cli, process, transcript, arguments, unwanted):
    cli("import", transcript("The key is under the gnome."))
    result = process(*arguments, PYTHONPROFILEIMPORTTIME="1")
    imported = set(re.findall(r"\| +(\w+)", result.err))
    assert result.status == 0
    assert "click" in imported
    assert not imported & unwanted


def test_text_is_utf8_in_any_locale(cli, process):
    assert process("facts", "add", "我住在杭州 🦦", **ASCII_LOCALE).status == 0
    assert "我住在杭州 🦦" in process("facts", "list", **ASCII_LOCALE).out


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("platform", ["", "no-such-platform"])
def test_with_no_display_it_says_so(process, platform):
    assert process(DISPLAY="", WAYLAND_DISPLAY="", QT_QPA_PLATFORM=platform).refused("longthread ask")


def test_with_no_command_the_window_opens(cli, process):
    result = process("--quit-after-start", QT_QPA_PLATFORM="offscreen")
    assert (result.status, result.out.strip()) == (0, "ready")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports it as an invalid argument")
def test_a_closed_pipe_gives_no_traceback(cli, process):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed:
        assert process("spaces", "list", stdout=closed).refused("closed", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_named(cli, process, transcript):
    cli("import", transcript("Hi"))
    with Path("/dev/full").open("wb") as full:
        assert process("export", stdout=full).refused("No space left")


def test_a_data_folder_that_cannot_be_made_is_named(cli, home):
    home.write_text("a file")
    assert cli("chats", "list").refused(str(home))


def test_a_bug_gives_two_lines_without_its_message(cli):
    cli.model.replies = [KeyError("zqx7741vole")]
    result = cli("ask", "Hi")
    assert result.refused("longthread.log", 70)
    assert "zqx7741vole" not in result.err
