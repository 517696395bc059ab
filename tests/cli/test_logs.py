import subprocess
import sys

CARELESS = """
import logging, sys, threading, warnings
from longthread.logs import start_logging

def fail():
    try:
        raise KeyError(sys.argv[1])
    except KeyError as error:
        raise ValueError(sys.argv[1]) from error

start_logging()
logging.getLogger("longthread.part").info("Our own words")
logging.getLogger("library").warning(sys.argv[1])
warnings.warn(sys.argv[1])
thread = threading.Thread(target=fail)
thread.start()
thread.join()
fail()
"""


def run_careless():
    return subprocess.run([sys.executable, "-c", CARELESS, "zqx7741vole"], capture_output=True)


def test_the_log_has_frames_and_types_but_no_text(home):
    assert run_careless().stderr == b""
    log = (home / "longthread.log").read_text()
    assert "zqx7741vole" not in log
    assert "Our own words" in log
    assert (log.count("KeyError\n"), log.count("ValueError\n"), log.count("in fail")) == (2, 2, 4)
    if sys.platform != "win32":
        assert [path.stat().st_mode & 0o077 for path in (home, home / "longthread.log")] == [0, 0]


def test_a_log_that_cannot_be_written_prints_nothing(home):
    home.write_text("a file")
    assert run_careless().stderr == b""
