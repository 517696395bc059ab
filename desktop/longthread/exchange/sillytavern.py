"""SillyTavern's chats: JSON Lines of messages, each with its alternatives ("swipes")."""

import re
from dataclasses import replace
from datetime import datetime
from typing import Any

from longthread.context.items import Role
from longthread.context.language.lexicon import lexicon
from longthread.exchange.json_values import as_index, as_list, as_object, as_text
from longthread.exchange.records import ChatRecord, MessageRecord
from longthread.exchange.times import local_time
from longthread.exchange.tree import Tree, origin_of

_STAMP = re.compile(r"(\d{4})-(\d\d?)-(\d\d?) ?@(\d\d?)h ?(\d\d?)m ?(\d\d?)s(?: ?(\d{1,3})ms)?")
_SPELLED = re.compile(r"([a-z]{3})[a-z]* (\d\d?), (\d{4}),? (\d\d?):(\d\d)\s?([ap])m")


def recognizes(value: Any) -> bool:
    return isinstance(value, dict) and not {"mes", "chat_metadata", "character_name"}.isdisjoint(value)


def read(lines: list[Any], title: str) -> ChatRecord:
    header = {} if "mes" in lines[0] else lines[0]
    tree, leaf = Tree(), None
    for line in map(as_object, lines[1:] if header else lines):
        leaf = tree.add_alternatives(*_swipes(line, leaf))
    # A checkpoint is a copy of another chat's beginning, so only its name tells it apart.
    copy = title if as_object(header.get("chat_metadata")).get("main_chat") else ""
    origin = origin_of("sillytavern", as_text(header.get("create_date")), copy, tree.opening())
    return replace(tree.chat(title, origin, leaf), role_play=True)


def _swipes(line: dict[str, Any], parent: int | None) -> tuple[list[MessageRecord], int]:
    texts = as_list(line.get("swipes")) or [None]
    details = dict(enumerate(map(as_object, as_list(line.get("swipe_info")))))
    swipes = [_message(line, details.get(n, {}), text, parent) for n, text in enumerate(texts)]
    chosen = as_index(line.get("swipe_id"), len(texts))
    # `mes` is what the user sees, with any edits.
    swipes[chosen] = _message(line, line, line.get("mes") or texts[chosen], parent)
    return swipes, chosen


def _message(line: dict[str, Any], detail: dict[str, Any], text: Any, parent: int | None) -> MessageRecord:
    return MessageRecord(
        Role.USER if line.get("is_user") else Role.ASSISTANT,
        as_text(text),
        parent,
        name=as_text(line.get("name")),
        time=_time(detail.get("send_date") or line.get("send_date")),
        reasoning=as_text(as_object(detail.get("extra")).get("reasoning")),
        excluded=bool(line.get("is_system")),
    )


def _time(value: Any) -> datetime | None:
    text = as_text(value).strip().lower()
    try:
        if match := _STAMP.fullmatch(text):
            year, month, day, hour, minute, second, milliseconds = map(int, match.groups("0"))
            return datetime(year, month, day, hour, minute, second, milliseconds * 1000)
        if match := _SPELLED.fullmatch(text):
            day, year, hour, minute = map(int, match.group(2, 3, 4, 5))
            hour = hour % 12 + (12 if match[6] == "p" else 0)
            return datetime(year, lexicon(text).table("months").get(match[1], 0), day, hour, minute)
        return local_time(value)
    except ValueError:
        return None
