"""Where things are in a checkout, and how set-up steps report and fail."""

import os
import subprocess
import sys
import tomllib
from collections.abc import Mapping
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
PYPROJECT = ROOT / "pyproject.toml"
LOCK = PACKAGING / "constraints.txt"
ICON = ROOT / "desktop" / "longthread" / "ui" / "icons" / "longthread.svg"
VENV = ROOT / ".venv"
BUILD = ROOT / "build"
DIST = ROOT / "dist"
BUNDLE = DIST / "longthread"
MAC_APP = DIST / "Longthread.app"

STDERR = 2


class SetupError(Exception):
    """Its message names the cause and is shown as it is."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path, env: Mapping[str, str] | None = None, quiet: bool = False) -> bool:
    """Run a set-up step in the checkout. Stdin and stdout are the app's, so it gets neither."""
    output = subprocess.DEVNULL if quiet else STDERR
    variables = {**os.environ, **(env or {})}
    try:
        done = subprocess.run(
            command, cwd=ROOT, env=variables, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    except FileNotFoundError:
        return False
    return done.returncode == 0


def step(title: str, *command: str | Path, env: Mapping[str, str] | None = None) -> None:
    say(f"==> {title}")
    if not succeeds(*command, env=env):
        raise SetupError(f"{title} failed. Fix the cause shown above and run the same command to carry on.")


def venv_program(name: str) -> Path:
    return VENV / "Scripts" / f"{name}.exe" if sys.platform == "win32" else VENV / "bin" / name


def metadata(key: str) -> str:
    return str(tomllib.loads(PYPROJECT.read_text(encoding="utf-8"))["project"][key])


def pinned(package: str) -> str:
    """The locked requirement, such as `torch==2.13.0`."""
    lines = LOCK.read_text(encoding="utf-8").splitlines()
    return next(line.split()[0] for line in lines if line.startswith(f"{package}=="))
