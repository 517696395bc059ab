import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from threading import Event

import child_jobs
import psutil
import pytest
from child_jobs import Jobs

from longthread.errors import InputError, ModelError
from longthread.inference import child as module
from longthread.inference.child import Child
from longthread.inference.serving import NICENESS

posix_only = pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")


@pytest.fixture
def child():
    with closing(Child("The job", Jobs)) as child:
        child.start()
        yield child


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        for _ in range(1000):
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
            time.sleep(0.01)
        return False
    return True


def test_a_query_is_answered_during_a_job_which_then_stops(child):
    stop = Event()
    assert (
        child.call("until_stopped", stop=stop, on_event=lambda _: child.query("echo", 1) and stop.set())
        == "stopped"
    )


@pytest.mark.skipif(os.name == "nt", reason="has classes of priority, not levels")
def test_it_gives_way_to_its_parent(child):
    assert psutil.Process(child.pid).nice() == min(19, psutil.Process().nice() + NICENESS)


def test_errors_on_either_side_leave_the_process_running(child):
    pid = child.pid
    with pytest.raises(InputError, match="Not that"):
        child.call("refuse")
    with pytest.raises(ZeroDivisionError):
        child.call("until_stopped", on_event=lambda _: 1 / 0)
    assert (child.call("echo", 2), child.pid) == (2, pid)


@pytest.mark.parametrize("limit", ["SILENCE_SECONDS", "STOP_GRACE_SECONDS"])
def test_a_hung_process_is_replaced(child, monkeypatch, limit):
    process, stop = psutil.Process(child.pid), Event()
    stop.set()
    with monkeypatch.context() as patch, pytest.raises(ModelError, match="stopped responding"):
        patch.setattr(module, limit, 0.05)
        child.call("hang", stop=stop)
    assert has_ended(process)
    assert child.call("echo", 3) == 3


def test_a_crash_is_named_to_a_job_and_a_query_alike(child):
    def crash(_):
        with pytest.raises(ModelError, match="exit code 3"):
            child.query("exit", 3)

    with pytest.raises(ModelError, match="exit code 3"):
        child.call("hang", on_event=crash)


def test_a_slow_exit_is_not_blamed_on_memory(child):
    with pytest.raises(ModelError, match="exit code 3"):
        child.call("exit_slowly", 3)


@posix_only
def test_an_old_processor_gets_a_message(child):
    with pytest.raises(ModelError, match="instructions that this processor lacks"):
        child.call("illegal_instruction")


@posix_only
def test_ctrl_c_is_left_to_the_parent(child):
    os.kill(child.pid, signal.SIGINT)
    assert child.call("echo", 4) == 4


def test_a_closed_child_does_not_start_again(child):
    process = psutil.Process(child.pid)
    child.close()
    assert has_ended(process)
    with pytest.raises(ModelError, match="closed"):
        child.call("echo", 5)


def test_a_busy_child_does_not_outlive_a_killed_parent():
    code = (
        "from child_jobs import Jobs; from longthread.inference.child import Child;"
        "Child('The job', Jobs).call('hang', on_event=lambda pid: print(pid, flush=True))"
    )
    folder = Path(child_jobs.__file__).parent
    with subprocess.Popen([sys.executable, "-c", code], cwd=folder, stdout=subprocess.PIPE) as parent:
        orphan = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    assert has_ended(orphan)


def test_closing_during_a_job_is_not_blamed_on_memory(child):
    with pytest.raises(ModelError, match="has been closed"):
        child.call("hang", on_event=lambda _: child.close())
