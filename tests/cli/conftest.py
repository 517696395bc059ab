"""Runs the real commands: in this process with scripted models, or as a process of their own."""

import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass

import pytest
from scripted import ScriptedEmbedder, ScriptedModel
from tiny_models import write_model

from longthread.assistant import runtime
from longthread.cli import run
from longthread.inference.catalogue import DEFAULT_EMBEDDER, STARTER

PATIENCE_SECONDS = 300


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def refused(self, cause, status=1):
        return self.status == status and cause in self.err and 1 <= len(self.err.splitlines()) <= 2


class CommandLine:
    """`loads` records the arguments with which a model was opened."""

    def __init__(self, capsys, monkeypatch, models):
        self._capsys, self._monkeypatch = capsys, monkeypatch
        self.models, self.model, self.embedder, self.loads = models, ScriptedModel(), ScriptedEmbedder(), []
        monkeypatch.setenv("LONGTHREAD_MODELS", str(models))
        monkeypatch.setattr(runtime, "LlamaModel", self._load)
        monkeypatch.setattr(runtime, "SentenceEmbedder", lambda folder, name: self.embedder)

    def __call__(self, *arguments, stdin=b""):
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return Result(run([str(argument) for argument in arguments]), *self._capsys.readouterr())

    def install_model(self, file=STARTER.file):
        return write_model(self.models / file)

    def install_embedder(self):
        folder = self.models / DEFAULT_EMBEDDER
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "modules.json").touch()
        return folder

    def _load(self, path, window, **options):
        self.loads.append({"file": path.name, "window": window, **options})
        return self.model


@pytest.fixture
def bare(capsys, monkeypatch, tmp_path):
    """On a computer with no models."""
    monkeypatch.setenv("HOME", str(tmp_path))
    return CommandLine(capsys, monkeypatch, tmp_path / "models")


@pytest.fixture
def cli(bare):
    bare.install_model()
    bare.install_embedder()
    return bare


@pytest.fixture
def process():
    def start(*arguments, stdin=b"", stdout=subprocess.PIPE, python=(), **variables):
        done = subprocess.run(
            [sys.executable, *python, "-m", "longthread", *map(str, arguments)],
            input=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            env={**os.environ, **variables},
            timeout=PATIENCE_SECONDS,
        )
        return Result(done.returncode, (done.stdout or b"").decode(), done.stderr.decode())

    return start


@pytest.fixture
def transcript(tmp_path):
    """Writes its lines as a transcript. A string is a message from the user."""

    def write(*lines, name="talk.jsonl"):
        entries = [{"role": "user", "content": line} if isinstance(line, str) else line for line in lines]
        (tmp_path / name).write_text("".join(f"{json.dumps(entry)}\n" for entry in entries))
        return tmp_path / name

    return write


@pytest.fixture
def small_talk():
    """Enough to overflow a window of 512."""
    return [
        {"role": role, "content": f"{words} {turn} about glaciers, in plain words and at some length."}
        for turn in range(40)
        for role, words in (("user", "Tell me fact"), ("assistant", "Here is fact"))
    ]
