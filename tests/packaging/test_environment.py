import sys
import tomllib

import environment
import project
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has two builds of PyTorch")


class Machine:
    """Records the commands of a set-up, and fails those that hold a word in `failing`."""

    def __init__(self, venv):
        self.venv, self.commands, self.failing = venv, [], set()

    def succeeds(self, *command, **_):
        self.commands.append(" ".join(map(str, command)))
        return not any(word in self.commands[-1] for word in self.failing)

    def ran(self, word):
        return [command for command in self.commands if word in command]

    def install(self, name, version, finished=True):
        library = "Lib" if sys.platform == "win32" else "lib/python3.11"
        record = self.venv / library / "site-packages" / f"{name}-{version}.dist-info"
        record.mkdir(parents=True)
        (record / "METADATA").write_text(f"Name: {name}\nVersion: {version}\n")
        if finished:
            (record / "INSTALLER").touch()


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine(tmp_path)
    lock = tmp_path / "constraints.txt"
    lock.write_text("llama-cpp-python==1.0\ntorch==2.0\n")
    for module in (project, environment):
        monkeypatch.setattr(module, "VENV", tmp_path)
        monkeypatch.setattr(module, "LOCK", lock)
        monkeypatch.setattr(module, "succeeds", machine.succeeds)
    monkeypatch.setattr(environment, "STAMP", tmp_path / "stamp")
    monkeypatch.setattr(environment, "require_compiler", lambda: machine.commands.append("compiler"))
    project.venv_program("python").parent.mkdir()
    project.venv_program("python").touch()
    return machine


def test_an_environment_that_is_up_to_date_costs_no_command(machine):
    environment.prepare("test")
    environment.prepare("bundle")
    assert machine.ran(".[test]") and machine.ran(".[bundle]")
    machine.commands.clear()
    for extras in ([], ["test"], ["bundle"]):
        environment.prepare(*extras)
    assert machine.commands == []


def test_a_changed_lock_installs_every_extra_again(machine):
    environment.prepare("test")
    environment.LOCK.write_text("llama-cpp-python==1.0\ntorch==2.1\n")
    environment.prepare()
    environment.prepare("test")
    assert len(machine.ran(".[test]")) == 2


def test_a_failed_set_up_carries_on_without_compiling_again(machine):
    machine.failing = {"--editable"}
    with pytest.raises(project.SetupError, match="carry on"):
        environment.prepare()
    machine.install("llama_cpp_python", "1.0")
    machine.failing, machine.commands = set(), []
    environment.prepare()
    assert machine.ran("--editable")
    assert not machine.ran("llama-cpp-python==") and "compiler" not in machine.commands


def test_a_half_installed_package_is_installed_again(machine):
    machine.install("llama_cpp_python", "1.0", finished=False)
    environment.prepare()
    assert machine.ran("llama-cpp-python==1.0")


def test_set_up_writes_nothing_to_stdout(machine, capfd):
    environment.prepare()
    assert capfd.readouterr().out == ""


@linux_only
def test_pytorchs_index_is_not_asked_when_pip_has_the_cpu_build(machine):
    environment.prepare()
    assert len(machine.ran("torch==2.0+cpu")) == 1
    assert not machine.ran("--index-url")


@linux_only
def test_without_the_cpu_build_the_default_one_comes_with_its_dependencies(machine, capfd):
    machine.failing = {"+cpu"}
    environment.prepare()
    assert "--retries 0" in machine.ran("--index-url")[0]
    assert "--no-deps" not in machine.ran("--editable")[0]
    assert "several GB" in capfd.readouterr().err


def test_the_lock_satisfies_pyproject():
    declared = tomllib.loads(project.PYPROJECT.read_text(encoding="utf-8"))["project"]
    lines = project.LOCK.read_text(encoding="utf-8").splitlines()[1:]
    pins = dict(line.split()[0].split("==") for line in lines)
    for group in [declared["dependencies"], *declared["optional-dependencies"].values()]:
        for wanted in map(Requirement, group):
            version = pins.get(canonicalize_name(wanted.name))
            assert version and version in wanted.specifier, f"{wanted}: run packaging/bootstrap.py lock"
