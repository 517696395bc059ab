"""Files as bytes, and bytes as text, for every reader."""

import math
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from longthread.errors import InputError
from longthread.exchange.limits import check_size

# On a short note nearly any code page fits, so the rare ones are left out and the earlier wins a tie.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp1252", "cp950", "cp932"]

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
    """The text, with every line end as a line feed."""
    from charset_normalizer import from_bytes

    # The library marks accents and symbols down as noise, but valid UTF-8 is UTF-8 however it looks.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(
        matches, key=lambda m: (m.encoding != "utf_8", m.chaos, ENCODINGS.index(m.encoding)), default=None
    )
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{name}: not text, or in an unusual encoding. Save it as UTF-8.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def storable(text: str) -> str:
    """Replaces lone surrogates, which JSON and file names can hold but UTF-8 cannot."""
    return _SURROGATE.sub("\ufffd", text)
