"""When one of these fails, run packaging/translations.py, translate what is unfinished, and run it again."""

import ast
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QTranslator
from translations import CHINESE, INTERFACE, problems, update

from longthread.context.policy import Policy
from longthread.errors import InputError
from longthread.ui.dialogs.dialog import Dialog
from longthread.ui.problems import problem_text

PLACEHOLDER = re.compile(r"\{[^{}]*\}|&(?=\w)|\*\.\w+")


def entries(catalogue):
    """The finished translation, or "", by context, source and comment."""
    return {
        (context.findtext("name"), message.findtext("source"), message.findtext("comment", "")): (
            "" if message.find("translation").get("type") else message.findtext("translation")
        )
        for context in ElementTree.parse(catalogue).iterfind("context")
        for message in context.iterfind("message")
    }


@pytest.fixture
def chinese(qapp):
    translator = QTranslator()
    assert translator.load(str(CHINESE.with_suffix(".qm")))
    qapp.installTranslator(translator)
    yield translator
    qapp.removeTranslator(translator)


def test_no_string_is_missing_or_obsolete(tmp_path):
    fresh = Path(shutil.copy(CHINESE, tmp_path))
    update(fresh)
    assert entries(fresh).keys() == entries(CHINESE).keys()


def calls_of_tr():
    """The class and the first argument of each."""
    for path in INTERFACE.rglob("*.py"):
        for owner in ast.parse(path.read_text("utf-8")).body:
            for node in ast.walk(owner):
                if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "tr":
                    yield owner.name, getattr(node.args[0], "value", None)


def test_lupdate_sees_every_call_of_tr_under_its_own_class():
    """It misses one inside an f-string, or with a variable."""
    assert set(calls_of_tr()) - {(context, source) for context, source, _ in entries(CHINESE)} == set()


def test_every_string_is_translated():
    assert [key for key, text in entries(CHINESE).items() if not text] == []


def test_placeholders_access_keys_and_file_patterns_are_kept():
    for (_, source, _), text in entries(CHINESE).items():
        assert sorted(PLACEHOLDER.findall(text)) == sorted(PLACEHOLDER.findall(source)), source


def test_the_compiled_file_is_up_to_date(chinese):
    written = entries(CHINESE)
    assert {key: chinese.translate(*key) for key in written} == written


def test_a_subclass_finds_the_strings_of_its_base(chinese):
    class Special(Dialog):
        pass

    assert Special.tr("Save") == "保存"


def test_a_refusal_is_translated_with_its_values(chinese):
    with pytest.raises(InputError) as refusal:
        Policy(window=1)
    assert re.fullmatch(r"窗口至少需要 \d+ 个词元。", problem_text(str(refusal.value)))
    assert problem_text("{0} 100%n.txt: the file is empty.") == "{0} 100%n.txt: 文件为空。"


@pytest.mark.parametrize("message", ["", "Nobody wrote {this}.", "a {b}.txt: the file is empty."])
def test_in_english_a_problem_is_unchanged(message):
    assert problem_text(message) == message


def test_only_sentences_near_an_error_are_problems():
    source = '''
_HINT = "Try a smaller one."
PROMPT = "You are an assistant."
def load(path):
    """Loads a file."""
    raise InputError(f"{path} is over {LIMIT:,} bytes. {_HINT}")
def greet():
    return "Good morning to you."
'''
    assert list(problems(source)) == ["{0} is over {1} bytes. {2}", "Try a smaller one."]
