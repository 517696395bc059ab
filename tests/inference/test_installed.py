import sys
from pathlib import Path

import gguf
import pytest
from tiny_models import write_model

from longthread.errors import ModelError
from longthread.inference import installed
from longthread.inference.catalogue import DEFAULT_EMBEDDER, STARTER, embedder_folder, model_path
from longthread.inference.installed import describe, fits_in_memory, installed_models


@pytest.fixture(autouse=True)
def empty_computer(tmp_path, monkeypatch):
    monkeypatch.setenv("LONGTHREAD_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(installed, "user_data_path", lambda app, **_: tmp_path / app)


def test_a_model_is_described(tmp_path):
    path = write_model(tmp_path / "tést dir" / "mine.gguf")
    assert describe(path) == installed.ModelFile("mine", path, path.stat().st_size, 2048, "File", True)
    assert not fits_in_memory(2**50)


def test_other_clients_models_are_found_and_broken_ones_passed_over(tmp_path):
    write_model(tmp_path / "models" / STARTER.file)
    write_model(tmp_path / ".lmstudio/models/maker/repository/a.GGUF")
    write_model(tmp_path / "Jan/data/llamacpp/models/b/model.gguf")
    write_model(tmp_path / "nomic.ai/GPT4All/c-00001-of-00002.gguf")
    write_model(tmp_path / "nomic.ai/GPT4All/c-00002-of-00002.gguf")
    (tmp_path / "models/broken.gguf").write_bytes(b"GGUF")
    assert [(model.name, model.source) for model in installed_models()] == [
        (STARTER.name, "Longthread"),
        ("a", "LM Studio"),
        ("b", "Jan"),
        ("c-00001-of-00002", "GPT4All"),
    ]


def test_a_file_cut_anywhere_is_named_as_cut_short(tmp_path):
    path = write_model(tmp_path / "cut.gguf")
    whole = path.read_bytes()
    for length in (*range(4, 9000, 97), len(whole) // 2, len(whole) - 1):
        path.write_bytes(whole[:length])
        with pytest.raises(ModelError, match=r"cut\.gguf is cut short"):
            describe(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "Cannot read"),
        (b"", "not a GGUF"),
        (b"<html>", "not a GGUF"),
        (b"GGUF" + b"\x09" * 30, "version"),
    ],
)
def test_other_files_are_named_with_their_cause(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "x.gguf").write_bytes(content)
    with pytest.raises(ModelError, match=cause):
        describe(tmp_path / "x.gguf")


@pytest.mark.parametrize(
    "describe_as",
    [
        lambda writer: None,
        lambda writer: (writer.add_context_length(512), writer.add_causal_attention(False)),
        lambda writer: (writer.add_context_length(512), writer.add_pooling_type(gguf.PoolingType.LAST)),
    ],
    ids=["vision projector", "embedder", "embedder made from a chat model"],
)
def test_other_kinds_of_model_are_not_chat_models(tmp_path, describe_as):
    writer = gguf.GGUFWriter(tmp_path / "other.gguf", "other")
    describe_as(writer)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.close()
    with pytest.raises(ModelError, match="not a chat model"):
        describe(tmp_path / "other.gguf")


def test_a_missing_model_names_the_command_that_gets_it():
    with pytest.raises(ModelError, match="longthread models get qwen3-4b"):
        model_path("qwen3-4b")


@pytest.mark.parametrize("name", ["nowhere.gguf", "~nobody-at-all/x.gguf", "long" * 100])
def test_a_path_that_leads_nowhere_is_named(name):
    with pytest.raises(ModelError, match=f"no model file at {name}"):
        model_path(name)


def test_a_frozen_app_finds_what_it_ships(tmp_path, monkeypatch):
    bundled = write_model(tmp_path / "app/models" / STARTER.file)
    (bundled.parent / DEFAULT_EMBEDDER).mkdir(parents=True)
    (bundled.parent / DEFAULT_EMBEDDER / "modules.json").touch()
    assert embedder_folder(DEFAULT_EMBEDDER) is None
    monkeypatch.setattr(sys, "_MEIPASS", str(tmp_path / "app"), raising=False)
    assert model_path(STARTER.name) == bundled
    assert embedder_folder(DEFAULT_EMBEDDER) == bundled.parent / DEFAULT_EMBEDDER
