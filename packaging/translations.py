"""Brings the Chinese interface up to date. Run it after changing a string, and again after translating.

The strings of the .ts file can be translated in Qt Linguist (`pyside6-linguist`) or in any editor.
"""

import ast
import re
import subprocess
import sysconfig
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from longthread import ui
from longthread.assistant.tools import TOOLS
from longthread.context.plan import Reason
from longthread.context.strategies import STRATEGIES
from longthread.memory.chats import DEFAULT_SPACE

INTERFACE = Path(ui.__file__).parent
CHINESE = INTERFACE / "translations" / "longthread_zh_CN.ts"
LOWER_LAYERS = ("assistant", "context", "exchange", "inference", "memory")

_ERRORS = {"LongthreadError", "InputError", "Deleted", "StorageError", "ModelError"}
_SENTENCE = re.compile(r"(?=.*[a-z] [a-z])\S.*(?:\.|[.:] .+)", re.DOTALL)


def update(catalogue: Path) -> None:
    """Adds new strings as unfinished, and removes those that are no longer used."""
    with tempfile.TemporaryDirectory() as folder:
        unseen = Path(folder) / "unseen.py"
        calls = (f"QCoreApplication.translate({context!r}, {text!r})\n" for context, text in _unseen())
        unseen.write_text("".join(calls), "utf-8")
        sources = [*sorted(INTERFACE.rglob("*.py")), unseen]
        _run("lupdate", "-locations", "none", "-no-obsolete", *sources, "-ts", catalogue)


def release(catalogue: Path) -> Path:
    """Compiles the finished translations into the .qm file that the window loads."""
    compiled = catalogue.with_suffix(".qm")
    _run("lrelease", "-nounfinished", catalogue, "-qm", compiled)
    return compiled


def _unseen() -> Iterator[tuple[str, str]]:
    """The context and text of strings that are written in layers without Qt."""
    yield from (("Reason", reason.value) for reason in Reason)
    yield from (("Strategy", strategy.description) for strategy in STRATEGIES.values())
    yield from (("Tool", tool.description) for tool in TOOLS.values())
    yield "Space", DEFAULT_SPACE
    for layer in LOWER_LAYERS:
        for path in sorted((INTERFACE.parent / layer).rglob("*.py")):
            yield from (("Problem", wording) for wording in problems(path.read_text("utf-8")))


def problems(source: str) -> Iterator[str]:
    """The sentences of a module's functions that name an error, and the private constants they use."""
    module = ast.parse(source)
    constants = {ast.unparse(node.targets[0]): node for node in module.body if isinstance(node, ast.Assign)}
    for function in ast.walk(module):
        if isinstance(function, ast.FunctionDef):
            names = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
            if names & _ERRORS:
                used = [constants[name] for name in constants if name in names and name.startswith("_")]
                strings = (text for node in (function, *used) for text in _strings(node))
                yield from filter(_SENTENCE.fullmatch, strings)


def _strings(node: ast.AST) -> Iterator[str]:
    """Those under a node, apart from docstrings and logs. An f-string's values become {0}, {1}…"""
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Call(func=ast.Attribute(value=ast.Name(id="log"))):
            pass
        case ast.Constant(value=str(text)):
            yield text
        case ast.JoinedStr(values=parts):
            places = count()
            yield "".join(
                str(part.value) if isinstance(part, ast.Constant) else f"{{{next(places)}}}" for part in parts
            )
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _strings(child)


def _run(tool: str, *arguments: str | Path) -> None:
    subprocess.run([Path(sysconfig.get_path("scripts")) / f"pyside6-{tool}", *arguments], check=True)


if __name__ == "__main__":
    update(CHINESE)
    release(CHINESE)
