from threading import Event

import pytest

from longthread.assistant.scheduler import Priority, Scheduler, give_way
from longthread.errors import StorageError

PATIENCE = 30


@pytest.fixture
def log():
    return []


@pytest.fixture
def scheduler(log):
    scheduler = Scheduler(log.append)
    yield scheduler
    scheduler.close()


def test_jobs_run_by_priority_and_once_for_each_key(scheduler, log):
    for name, priority in [
        ("late", Priority.BACKLOG),
        ("soon", Priority.PREPARE),
        ("late", Priority.BACKLOG),
    ]:
        scheduler.later(name, priority, lambda stop, name=name: log.append(name))
    scheduler.finish()
    assert log == ["soon", "late"]


@pytest.mark.parametrize("pressing", ["a reply", "a higher job"])
def test_a_job_gives_way_and_is_run_again(scheduler, log, pressing):
    running = Event()

    def long_job(stop):
        if not running.is_set():
            running.set()
            stop.wait(PATIENCE)
        give_way(stop)
        log.append("long job")

    scheduler.start()
    scheduler.later("long", Priority.BACKLOG, long_job)
    assert running.wait(PATIENCE)
    if pressing == "a reply":
        with scheduler.urgent():
            log.append(pressing)
    else:
        scheduler.later("short", Priority.PREPARE, lambda stop: log.append(pressing))
    scheduler.finish()
    assert log == [pressing, "long job"]


def test_a_job_that_ends_within_the_grace_is_not_stopped(scheduler, log):
    running = Event()

    def short_job(stop):
        running.set()
        log.append(stop.wait(0.05))

    scheduler.start()
    scheduler.later("short", Priority.PREPARE, short_job)
    assert running.wait(PATIENCE)
    with scheduler.urgent(grace=PATIENCE):
        assert log == [False]


def test_a_fault_is_told_and_the_next_job_runs(scheduler, log):
    def fail(stop):
        raise StorageError("The disk is full.")

    scheduler.later("first", Priority.PREPARE, fail)
    scheduler.later("second", Priority.UPKEEP, lambda stop: log.append("second"))
    scheduler.finish()
    assert log == ["The disk is full.", "second"]


def test_a_job_whose_chat_was_deleted_ends_quietly(scheduler, log, store):
    scheduler.later("orphan", Priority.PREPARE, lambda stop: store.chats.get(404))
    scheduler.finish()
    assert log == []


def test_nothing_runs_once_forgotten_or_closed(scheduler, log):
    scheduler.later("forgotten", Priority.PREPARE, log.append)
    scheduler.forget(lambda key: key == "forgotten")
    scheduler.finish()
    scheduler.later("too late", Priority.PREPARE, log.append)
    scheduler.close()
    scheduler.finish()
    assert log == []


@pytest.mark.parametrize("kind", ["messages", "summaries", "documents"])
def test_a_job_whose_subject_was_deleted_ends_quietly(assistant, events, kind):
    assistant.workspace.later("job", Priority.UPKEEP, lambda stop: getattr(assistant.store, kind).get(1))
    assistant.finish()
    assert events == []
