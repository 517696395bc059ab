"""Parses JSON, and reads values from it where any field may be missing, null or of another type."""

import json
import re
from collections.abc import Iterator
from typing import Any

from longthread.errors import InputError
from longthread.exchange.text import storable

_SPACE = re.compile(r"\s*")


def json_lines(text: str, name: str) -> Iterator[tuple[int, Any]]:
    """Each top-level value with the number of its first line. A value may run over several lines."""
    decoder = json.JSONDecoder()
    counted, end, line = 0, 0, 1
    while (start := _after_space(text, end)) < len(text):
        line += text.count("\n", counted, start)
        counted = start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(f"{name}, line {line}: not valid JSON ({_cause(error, line)}).") from error
        except RecursionError as error:
            raise InputError(f"{name}, line {line}: the JSON is nested too deeply.") from error
        except ValueError as error:
            raise InputError(f"{name}, line {line}: a number is too long.") from error
        yield line, value


def as_text(value: Any) -> str:
    return storable(value) if isinstance(value, str) else ""


def as_object(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def as_index(value: Any, length: int) -> int:
    """A position in a list of this length; the first if the value is none."""
    return value if isinstance(value, int) and 0 <= value < length else 0


def _after_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position


def _cause(error: json.JSONDecodeError, line: int) -> str:
    place = f"column {error.colno}" if error.lineno == line else f"line {error.lineno}, column {error.colno}"
    return f"{error.msg.removesuffix(' at')} at {place}"
