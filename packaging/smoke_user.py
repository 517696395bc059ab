"""The smoke test's user: no privileges, an empty home, nothing on the path, and a screen."""

import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from prerequisites import is_root
from project import SetupError, say

NOBODY = 65534
PATIENCE_SECONDS = 600
DEVELOPERS_VARIABLES = ("PYTHON", "VIRTUAL_ENV", "LONGTHREAD", "LD_", "QT_", "XDG_", "WAYLAND", "HF_HOME")


@dataclass(frozen=True)
class User:
    home: Path
    display: dict[str, str]
    account: int | None

    @property
    def data(self) -> Path:
        return self.home / ".local" / "share" / "longthread" / "data"

    def save(self, name: str, content: bytes) -> Path:
        path = self.home / name
        path.write_bytes(content)
        path.chmod(0o644)
        return path

    def run(self, app: Path, *arguments: str, stdin: str = "") -> str:
        with self._started(app, *arguments) as process:
            return process.communicate(stdin)[0]

    def seconds_to_window(self, app: Path) -> float:
        began = time.perf_counter()
        with self._started(app, "--quit-after-start") as process:
            ready = [time.perf_counter() for line in process.stdout or () if line.strip() == "ready"]
        if not ready:
            raise SetupError(f"{app} ended without opening its window.")
        return ready[0] - began

    def as_caller(self, home: Path) -> "User":
        """The account running this test, which can read the checkout, with a copy of this user's files."""
        shutil.copytree(self.home, home, symlinks=True)
        return replace(self, home=home, account=None)

    @contextmanager
    def _started(self, app: Path, *arguments: str) -> Iterator[subprocess.Popen[str]]:
        with subprocess.Popen(
            [app, *arguments],
            cwd=self.home,
            env=self._variables(),
            user=self.account,
            group=self.account,
            extra_groups=[] if self.account else None,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        ) as process:
            watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
            watchdog.daemon = True
            watchdog.start()
            yield process
        watchdog.cancel()
        if process.returncode:
            raise SetupError(f"{app} {' '.join(arguments)} ended with status {process.returncode}.")

    def _variables(self) -> dict[str, str]:
        kept = {
            name: value for name, value in os.environ.items() if not name.startswith(DEVELOPERS_VARIABLES)
        }
        variables = {**kept, **self.display, "HOME": str(self.home), "PATH": str(self.home / "bin")}
        if sys.platform != "linux":  # There the default folders need not follow HOME.
            variables |= {"LONGTHREAD_HOME": str(self.data), "LONGTHREAD_MODELS": str(self.home / "models")}
        return variables


def expect(holds: bool, claim: str) -> None:
    if not holds:
        raise SetupError(f"Not so: {claim}")
    say(f"ok: {claim}")


def new_user(home: Path, display: dict[str, str]) -> User:
    home.mkdir()
    if not is_root():
        return User(home, display, account=None)
    shutil.chown(home, NOBODY, NOBODY)
    return User(home, display, NOBODY)


@contextmanager
def screen() -> Iterator[dict[str, str]]:
    """The variables that lead to a screen: on Linux a virtual one, elsewhere the desktop."""
    if sys.platform != "linux":
        yield {}
        return
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1440x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield {"DISPLAY": f":{next(server.stdout or iter(()), '').strip()}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()
