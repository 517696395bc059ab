"""Chats as Markdown, for reading."""

import re
from collections.abc import Iterable, Iterator

from longthread.context.items import Role
from longthread.exchange.records import ChatRecord, MessageRecord
from longthread.exchange.tree import chosen_branch

_MARKUP = re.compile(r"[\\`*_\[\]<>#&~|]")
_FENCE = re.compile(r"^ {0,3}(`{3,}(?=[^`\n]*$)|~{3,})(.*)$", re.MULTILINE)


def write_markdown(chats: Iterable[ChatRecord]) -> Iterator[str]:
    """The chosen branch of each chat, without reasoning, in pieces that end in a line feed."""
    for chat in chats:
        yield f"# {_plain(chat.title)}\n\n"
        if chat.system_prompt:
            yield _block(MessageRecord(Role.SYSTEM, chat.system_prompt, None))
        yield from map(_block, chosen_branch(chat))


def _block(message: MessageRecord) -> str:
    speaker = _plain(message.name) or message.role.capitalize()
    time = f" · {message.time:%Y-%m-%d %H:%M}" if message.time else ""
    return f"## {speaker}{time}\n\n{_closed(message.content.rstrip())}\n\n"


def _plain(label: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(label.split()))


def _closed(text: str) -> str:
    """A reply that was cut off inside a code block must not swallow the messages after it."""
    opened = ""
    for fence, rest in _FENCE.findall(text):
        if not opened:
            opened = fence
        elif fence.startswith(opened) and not rest.strip():
            opened = ""
    return f"{text}\n{opened}" if opened else text
