import json
import re
from dataclasses import asdict, replace
from pathlib import Path

import pytest

from longthread.assistant.settings import SETTINGS_FILE, ChatOptions, Settings, load_settings, save_settings
from longthread.errors import InputError, StorageError
from longthread.inference.model import Sampling


def test_settings_come_back_and_defaults_are_not_written(tmp_path):
    assert load_settings(tmp_path) == Settings()
    settings = replace(Settings().with_policy(window=2048), system_prompt="请简短回答。")
    save_settings(tmp_path, settings)
    assert load_settings(tmp_path) == settings
    assert b"theme" not in (tmp_path / SETTINGS_FILE).read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_reads_the_same(tmp_path, encoding):
    (tmp_path / SETTINGS_FILE).write_bytes(
        '{\r\n"system_prompt": "请简短回答我的问题。"\r\n}'.encode(encoding)
    )
    assert load_settings(tmp_path).system_prompt == "请简短回答我的问题。"


def test_a_file_that_is_not_unicode_is_refused_with_the_cause(tmp_path):
    (tmp_path / SETTINGS_FILE).write_bytes('{"system_prompt": "请简短回答我的问题。"}'.encode("gb18030"))
    with pytest.raises(InputError, match="not saved as UTF-8"):
        load_settings(tmp_path)


def flattened(values, prefix=""):
    for key, value in values.items():
        yield from flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


def test_the_manual_lists_every_setting_with_its_default():
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text("utf-8")
    listed = re.findall(r"^\| `([\w.]+)` \| `([^`]+)` \|", manual, re.MULTILINE)
    assert {key: json.loads(default) for key, default in listed} == dict(flattened(asdict(Settings())))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"theme": ', "Invalid JSON"),
        (b"[" * 100_000, "Invalid JSON"),
        (bytes(range(256)), "not saved as UTF-8"),
        (b'{"them": "dark"}', "them"),
        (b'{"threads": 0}', "threads"),
        (b'{"policy": {"windw": 2048}}', "policy.windw"),
        (b'{"policy": {"window": 5}}', "at least 512"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damaged_settings_are_named_and_kept(tmp_path, content, cause):
    (tmp_path / SETTINGS_FILE).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        load_settings(tmp_path)
    assert (tmp_path / SETTINGS_FILE).read_bytes() == content


def test_settings_that_cannot_be_saved(tmp_path):
    with pytest.raises(StorageError, match="cannot be saved"):
        save_settings(tmp_path / "absent", Settings())


def test_a_chats_options_are_stored_and_checked(assistant, store, chat):
    assistant.configure_chat(chat.id, ChatOptions(sampling=Sampling(temperature=0.1)))
    with pytest.raises(InputError, match="strategy"):
        assistant.configure_chat(chat.id, ChatOptions(strategy="best"))
    settings = assistant.workspace.settings_of(store.chats.get(chat.id))
    assert settings == replace(assistant.settings, sampling=Sampling(temperature=0.1))
