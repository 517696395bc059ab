"""Longthread's own format: JSON Lines of messages and probes."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from longthread.context.items import Role
from longthread.errors import InputError
from longthread.exchange.json_values import json_lines
from longthread.exchange.limits import MAX_CHAT_FILE_BYTES
from longthread.exchange.records import ChatRecord
from longthread.exchange.text import read_text, storable
from longthread.exchange.times import local_time
from longthread.exchange.tree import chosen_branch

DEFAULT_CHAT = "main"


@dataclass(frozen=True)
class Said:
    """One message. `time` is local and has no zone."""

    chat: str
    role: Role
    content: str
    name: str = ""
    time: datetime | None = None


@dataclass(frozen=True)
class Probe:
    """A question, with what the prompt built for it must and must not hold."""

    chat: str
    question: str
    expect: tuple[str, ...] = ()
    reject: tuple[str, ...] = ()

    def passes(self, prompt: str) -> bool:
        folded = _fold(prompt)
        return all(_fold(text) in folded for text in self.expect) and not any(
            _fold(text) in folded for text in self.reject
        )


def read_transcript(path: Path) -> list[Said | Probe]:
    """Raises InputError with the file, the line number and the cause."""
    lines = parse_transcript(json_lines(read_text(path, MAX_CHAT_FILE_BYTES), str(path)), str(path))
    if not lines:
        raise InputError(f"{path}: the file is empty.")
    return lines


def parse_transcript(lines: Iterable[tuple[int, Any]], name: str) -> list[Said | Probe]:
    """A line that is an array stands for its items: that is how chat APIs hold a conversation."""
    parsed = []
    for number, value in lines:
        for item, entry in enumerate(value, 1) if isinstance(value, list) else [(0, value)]:
            try:
                parsed.append(_entry(entry))
            except ValueError as error:
                cause = f"item {item}: {error}" if item else error
                raise InputError(f"{name}, line {number}: {cause}.") from error
    return parsed


def write_transcript(chats: Iterable[ChatRecord]) -> Iterator[str]:
    """The chosen branch of each chat, as lines that end in a line feed."""
    taken: dict[str, int] = {}
    for chat in chats:
        title = _unused(chat.title.strip() or DEFAULT_CHAT, taken)
        if chat.system_prompt:
            yield _line(Said(title, Role.SYSTEM, chat.system_prompt))
        for message in chosen_branch(chat):
            yield _line(Said(title, message.role, message.content, message.name, message.time))


def _fold(text: str) -> str:
    return " ".join(text.split())


def _entry(line: Any) -> Said | Probe:
    if not isinstance(line, dict) or ("probe" in line) == ("role" in line):
        raise ValueError('expected either {"role": ..., "content": ...} or {"probe": ...}')
    chat = _label(line, "chat") or DEFAULT_CHAT
    if "role" in line:
        return Said(chat, _role(line), _text(line, "content"), _label(line, "name"), _time(line))
    if not (question := _text(line, "probe")).strip():
        raise ValueError('"probe" is empty')
    return Probe(chat, question, _texts(line, "expect"), _texts(line, "reject"))


def _text(line: dict[str, Any], key: str) -> str:
    if not isinstance(value := line.get(key), str):
        raise ValueError(f'"{key}" must be a string' if key in line else f'"{key}" is missing')
    return storable(value)


def _label(line: dict[str, Any], key: str) -> str:
    return "" if line.get(key) is None else _text(line, key).strip()


def _texts(line: dict[str, Any], key: str) -> tuple[str, ...]:
    values = line.get(key)
    if values is None:
        return ()
    if isinstance(values, str):
        values = [values]
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise ValueError(f'"{key}" must be a list of strings')
    return tuple(map(storable, values))


def _role(line: dict[str, Any]) -> Role:
    role = _label(line, "role").lower()
    if role not in list(Role):
        raise ValueError(f'"role" is {role[:40]!r} but must be one of {", ".join(Role)}')
    return Role(role)


def _time(line: dict[str, Any]) -> datetime | None:
    if not (written := _label(line, "time")):
        return None
    if (time := local_time(written)) is None:
        raise ValueError(f'"time" is {written[:40]!r} but must be ISO 8601, such as 2027-03-01T09:30:00')
    return time


def _unused(title: str, taken: dict[str, int]) -> str:
    """`taken` holds the last number tried for each title, so that many equal titles cost linear time."""
    candidate = title
    while candidate in taken:
        taken[title] += 1
        candidate = f"{title} ({taken[title]})"
    taken[candidate] = 1
    return candidate


def _line(said: Said) -> str:
    fields = {"chat": said.chat, "role": said.role, "content": said.content}
    if said.name:
        fields["name"] = said.name
    if said.time:
        fields["time"] = said.time.isoformat()
    line = json.dumps(fields, ensure_ascii=False)
    return line.translate(_ESCAPES) + "\n"


# JSON allows these raw, but terminals obey the first and many programs break lines at the last two.
_ESCAPES = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), 0x2028, 0x2029)}
