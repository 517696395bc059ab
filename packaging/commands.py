"""The commands of bootstrap.py. Like every module they import, they need only the standard library."""

import argparse
import os
import signal
import subprocess
import sys
from collections.abc import Callable

import environment
import prerequisites
from bundle import build_bundle
from project import ROOT, SetupError, say, venv_program

USAGE = """\
usage: python packaging/bootstrap.py COMMAND

  run [ARGS]                  longthread ARGS; with none, open the window
  test [PYTEST ARGS]          ruff, mypy, import-linter and pytest
  bundle [--with-model NAME]  dist/longthread and this platform's installer
  lock                        pin the dependencies of pyproject.toml

Each makes .venv when needed."""

INTERRUPTED = 130
LINTERS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]


def main(arguments: list[str]) -> int:
    commands: dict[str, Callable[[list[str]], int]] = {
        "run": run,
        "test": test,
        "bundle": bundle,
        "lock": lock,
    }
    if not arguments or arguments[0] not in commands:
        say(USAGE)
        return 0 if arguments in (["-h"], ["--help"]) else 2
    try:
        return commands[arguments[0]](arguments[1:])
    except (SetupError, OSError) as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        say("Stopped. Run the same command to carry on.")
        return INTERRUPTED


def run(arguments: list[str]) -> int:
    if opens_window(arguments):
        prerequisites.provide_desktop()
    environment.prepare()
    command = [str(venv_program("longthread")), *arguments]
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl+C reaches the app too, and is the app's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def opens_window(arguments: list[str]) -> bool:
    return all(word.startswith("-") and word not in {"-h", "--help", "--version"} for word in arguments)


def test(arguments: list[str]) -> int:
    """Runs every check even after one fails, so that one run shows all there is to fix."""
    prerequisites.provide_desktop()
    environment.prepare("test")
    failed = [" ".join(check) for check in [*LINTERS, ["pytest", *arguments]] if not _passes(check)]
    say(f"Failed: {', '.join(failed)}" if failed else "All checks passed.")
    return 1 if failed else 0


def _passes(check: list[str]) -> bool:
    say(f"==> {' '.join(check)}")
    return subprocess.call([venv_program(check[0]), *check[1:]], cwd=ROOT) == 0


def bundle(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="bootstrap.py bundle")
    parser.add_argument("--with-model", metavar="NAME", help="include this catalogue model and the embedder")
    model = parser.parse_args(arguments).with_model
    prerequisites.provide_desktop()
    environment.prepare("bundle")
    build_bundle(model)
    return 0


def lock(arguments: list[str]) -> int:
    argparse.ArgumentParser(prog="bootstrap.py lock").parse_args(arguments)
    environment.write_lock()
    return 0
