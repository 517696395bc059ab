"""The lower layers' errors and notices, which reach the window as finished English, in its own language."""

import re
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from PySide6.QtCore import QCoreApplication

_CATALOGUE = Path(__file__).with_name("translations") / "longthread_zh_CN.ts"
_VALUE = re.compile(r"\{\d+\}")


def problem_text(message: str) -> str:
    """The message with its wording translated and its values kept. One that is not known stays as it is."""
    for wording, pattern in _wordings() if message else ():
        if found := pattern.fullmatch(message):
            return QCoreApplication.translate("Problem", wording).format(*map(problem_text, found.groups()))
    return message


@cache
def _wordings() -> list[tuple[str, re.Pattern[str]]]:
    """The most specific first. They come from the .ts file because a compiled one cannot be listed."""
    sources = ElementTree.parse(_CATALOGUE).iterfind("context[name='Problem']/message/source")
    wordings = sorted((source.text or "" for source in sources), key=len, reverse=True)
    return [
        (each, re.compile("(.+?)".join(map(re.escape, _VALUE.split(each))), re.DOTALL)) for each in wordings
    ]
