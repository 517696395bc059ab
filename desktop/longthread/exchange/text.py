"""Files as bytes, and bytes as text, for every reader."""

import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from longthread.errors import InputError
from longthread.exchange.limits import check_size

# Only one code page of single bytes, because a table whose only odd character is £ fits any of them.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
ENCODINGS = (*_UNICODE, "gb18030", "cp1252", "big5hkscs", "cp932", "cp949")

# Right guesses score from here up, even in a table of numbers. Other alphabets and mixed encodings do not.
LEAST_CONFIDENCE = 0.005

_SURROGATE = re.compile("[\ud800-\udfff]")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns the system's refusals into InputError."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror or error}).") from error


def check_file(path: Path, limit: int) -> None:
    with reading(path):
        status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        raise InputError(f"{path}: this is a folder, not a file.")
    if stat.S_ISREG(status.st_mode) and not status.st_size:
        raise InputError(f"{path}: the file is empty.")
    check_size(str(path), status.st_size, limit)


def read_text(path: Path, limit: int) -> str:
    check_file(path, limit)
    with reading(path):
        return decode(path.read_bytes(), str(path))


def decode(data: bytes, name: str) -> str:
    """The text, with every line end as a line feed. Unless its encoding can be told, it must be UTF-8."""
    from chardet import detect

    guess = detect(
        data,
        include_encodings=ENCODINGS,
        no_match_encoding=None,
        max_bytes=len(data) + 1,
        prefer_superset=True,
    )
    try:
        text = data.decode((guess["confidence"] >= LEAST_CONFIDENCE and guess["encoding"]) or "utf-8")
    except UnicodeDecodeError as error:
        raise InputError(f"{name}: not text, or in an unusual encoding. Save it as UTF-8.") from error
    if "\0" in text:
        raise InputError(f"{name}: not text, or damaged. It holds NUL bytes.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def storable(text: str) -> str:
    """Replaces lone surrogates, which JSON and file names can hold but UTF-8 cannot."""
    return _SURROGATE.sub("\ufffd", text)
