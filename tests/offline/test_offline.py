import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from chatting import written

HERE = Path(__file__).parent


@pytest.fixture
def watched(tmp_path):
    """Runs Python, and returns the finished process with the lines that the hook recorded."""

    def watched(*arguments):
        # The libraries' own offline switches would hide what the app does without them.
        inherited = {name: value for name, value in os.environ.items() if not name.endswith("_OFFLINE")}
        environment = {**inherited, "PYTHONPATH": str(HERE), "NETWORK_LOG": str(tmp_path / "log")}
        done = subprocess.run([sys.executable, *arguments], env=environment, capture_output=True, text=True)
        return done, (tmp_path / "log").read_text().splitlines()

    return watched


def test_the_hook_sees_a_connection(watched):
    with socket.create_server(("127.0.0.1", 0)) as server:
        done, lines = watched("-c", f"import socket; socket.socket().connect({server.getsockname()})")
    assert (done.returncode, lines[1:]) == (1, ["socket.connect"])


@pytest.mark.real
def test_a_whole_visit_makes_no_connection_or_look_up(watched, tmp_path, starter_path, embedder_path):
    note = written(tmp_path / "house.md", "The boiler pressure must stay at 1.5 bar.")
    done, lines = watched(HERE / "visit.py", note)
    assert done.returncode == 0, done.stderr
    pids = done.stdout.split()
    assert len(pids) >= 3
    assert {f"watching {pid}" for pid in pids} <= set(lines)
    assert [line for line in lines if not line.startswith("watching")] == []
