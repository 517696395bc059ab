import subprocess
import sys

import commands
import project
import pytest


def python(code, stdin=""):
    command = [sys.executable, "-S", "-c", code]  # -S: with the standard library only
    return subprocess.run(command, cwd=project.PACKAGING, input=stdin, capture_output=True, text=True)


def test_an_old_python_is_told_what_it_needs():
    done = python("import sys; sys.version_info = (3, 9); import bootstrap")
    assert done.returncode == 1
    assert "needs Python 3.11" in done.stderr


def test_run_leaves_stdin_stdout_and_the_exit_status_to_the_app():
    done = python(
        """
import commands, project, sys
noisy = "print(open(0).read(), 'noise')"
commands.environment.prepare = lambda: project.step("Set-up", sys.executable, "-c", noisy)
commands.venv_program = lambda name: sys.executable
sys.exit(commands.main(["run", "-c", "print(input()); raise SystemExit(7)"]))
""",
        stdin="question\n",
    )
    assert (done.returncode, done.stdout) == (7, "question\n")
    assert "noise" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "window"),
    [([], True), (["--quit-after-start"], True), (["--help"], False), (["ask", "-", "--json"], False)],
)
def test_only_the_window_needs_a_desktop(arguments, window):
    assert commands.opens_window(arguments) is window


def test_one_failed_check_fails_the_run_and_the_rest_still_run(monkeypatch, capsys):
    ran = []
    monkeypatch.setattr(commands.prerequisites, "provide_desktop", lambda: None)
    monkeypatch.setattr(commands.environment, "prepare", lambda *_: None)
    monkeypatch.setattr(commands, "_passes", lambda check: ran.append(check) or check != ["mypy"])
    assert commands.main(["test", "-k", "x"]) == 1
    assert ran[-1] == ["pytest", "-k", "x"]
    assert "Failed: mypy\n" in capsys.readouterr().err
