import sys

from longthread.assistant.events import Notice
from longthread.cli import progress


def test_on_a_terminal_it_is_one_line_that_goes_at_the_end(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "TERMINAL_PAUSE", 0)
    meter = progress.Meter("Work")
    for done in (1, 2, 4):
        meter(done, 4)
    out, err = capsys.readouterr()
    assert out == ""
    assert list(filter(None, err.split("\r"))) == ["Work: 25%", " " * 9, "Work: 50%", " " * 9]


def test_a_notice_is_given_once(capsys):
    reporter = progress.Reporter()
    for text in ("Full.", "Full.", "Locked."):
        reporter(Notice(text))
    assert capsys.readouterr().err == "Full.\nLocked.\n"
