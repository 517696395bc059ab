import io
import sys

import prerequisites
import project
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="system packages are a Linux matter")


@pytest.fixture
def commands(monkeypatch, tmp_path):
    """The commands run on a Debian that lacks one library and the font, for a user who is not root."""
    ran = []
    monkeypatch.setattr(prerequisites, "FONT_OFFERED", tmp_path / "offered")
    monkeypatch.setattr(prerequisites, "_loads", lambda library: library != "libEGL.so.1")
    monkeypatch.setattr(prerequisites, "is_root", lambda: False)
    monkeypatch.setattr(prerequisites.shutil, "which", lambda name: name == "apt-get")
    monkeypatch.setattr(prerequisites, "succeeds", lambda *command: ran.append(command) or True)
    return ran


def type_in(monkeypatch, text, terminal):
    monkeypatch.setattr(sys, "stdin", io.StringIO(text))
    sys.stdin.isatty = lambda: terminal


def test_root_installs_at_once_and_the_font_is_offered_once(commands, monkeypatch):
    monkeypatch.setattr(prerequisites, "is_root", lambda: True)
    prerequisites.provide_desktop()
    assert commands[-1][-2:] == ("libegl1", "fonts-noto-cjk") and "sudo" not in commands[-1]
    prerequisites.provide_desktop()
    assert commands[-1][-1] == "libegl1"


@pytest.mark.parametrize(("answer", "installs"), [("y\n", True), ("\n", False), ("no\n", False)])
def test_others_are_asked_first(commands, monkeypatch, answer, installs):
    type_in(monkeypatch, answer, terminal=True)
    prerequisites.provide_desktop()
    assert [command[0] for command in commands] == (["sudo", "sudo"] if installs else [])


def test_piped_input_is_not_taken_for_an_answer(commands, monkeypatch, capsys):
    type_in(monkeypatch, "y\n", terminal=False)
    prerequisites.provide_desktop()
    assert not commands and sys.stdin.read() == "y\n"
    assert "apt-get install libegl1" in capsys.readouterr().err


def test_without_apt_the_libraries_are_named(commands, monkeypatch, capsys):
    monkeypatch.setattr(prerequisites.shutil, "which", lambda name: None)
    prerequisites.provide_desktop()
    assert not commands and "libEGL.so.1" in capsys.readouterr().err


def test_a_missing_compiler_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CXX", raising=False)
    with pytest.raises(project.SetupError, match="compiler was found"):
        prerequisites.require_compiler()
