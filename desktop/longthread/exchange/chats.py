"""Imports chats from a file, a zip or a folder, in any of the known formats."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Any

from longthread.context.items import Role
from longthread.errors import InputError
from longthread.exchange import chatgpt, lmstudio, sillytavern
from longthread.exchange.archive import is_archive, open_archive, unpack
from longthread.exchange.folders import find_files, is_wanted
from longthread.exchange.json_values import as_list, as_object, json_lines
from longthread.exchange.limits import MAX_CHAT_FILE_BYTES, MAX_UNPACKED_BYTES, check_size
from longthread.exchange.records import ChatRecord, MessageRecord
from longthread.exchange.text import decode, read_text, storable
from longthread.exchange.transcript import Probe, Said, parse_transcript
from longthread.exchange.tree import Tree, origin_of

_ENDINGS = (".json", ".jsonl", ".ndjson")

# Exports hold other JSON too, such as uploads. A file without one of these keys is not worth parsing.
_CHAT_KEY = re.compile(r'"(mapping|current_node|mes|versions|role)"\s*:')


def read_chats(path: Path) -> Iterator[ChatRecord]:
    """Every chat that has a message. Raises InputError if there is none.

    A file or zip is read whole before its first chat is yielded, so a bad one yields nothing. In a
    folder the good files come first, and then InputError names the bad ones.
    """
    found = False
    for chat in _folder_chats(path) if path.is_dir() else _file_chats(path, chosen=True):
        if chat.messages:
            found = True
            yield chat
    if not found:
        raise InputError(
            f"{path}: no chats found. Expected a transcript, or chats from ChatGPT, SillyTavern or "
            "LM Studio. A zip inside a zip must be unpacked first."
        )


def _folder_chats(folder: Path) -> Iterator[ChatRecord]:
    faults = []
    for path in find_files(folder, (*_ENDINGS, ".zip")):
        try:
            yield from _file_chats(path, chosen=False)
        except InputError as error:
            faults.append(str(error))
    if faults:
        others = f" Other files that could not be read: {len(faults) - 1}." if faults[1:] else ""
        raise InputError(faults[0] + others)


def _file_chats(path: Path, *, chosen: bool) -> list[ChatRecord]:
    if is_archive(path):
        return _archive_chats(path)
    return _text_chats(read_text(path, MAX_CHAT_FILE_BYTES), path, chosen=chosen)


def _archive_chats(path: Path) -> list[ChatRecord]:
    with open_archive(path) as archive:
        members = [member for member in archive.infolist() if is_wanted(PurePath(member.filename), _ENDINGS)]
        check_size(str(path), sum(member.file_size for member in members), MAX_UNPACKED_BYTES, unpacked=True)
        chats = []
        for member in members:
            name = PurePath(f"{path}/{member.filename}")
            check_size(str(name), member.file_size, MAX_CHAT_FILE_BYTES, unpacked=True)
            chats += _text_chats(decode(unpack(archive, member), str(name)), name, chosen=False)
        return chats


def _text_chats(text: str, name: PurePath, *, chosen: bool) -> list[ChatRecord]:
    """A file that the user chose must hold chats. One that merely lies among chats may be anything."""
    if not chosen and not _CHAT_KEY.search(text):
        return []
    lines = list(json_lines(text, str(name)))
    values = [value for _, value in lines]
    if not values:
        raise InputError(f"{name}: the file is empty.")
    if sillytavern.recognizes(values[0]):
        return [sillytavern.read(values, storable(name.stem))]
    if chats := list(_conversations(values)):
        return chats
    if _is_transcript(values, chosen=chosen):
        return _transcript_chats(parse_transcript(lines, str(name)))
    return []


def _is_transcript(values: list[Any], *, chosen: bool) -> bool:
    """A chosen file of several lines is taken for one, so that its fault is named by line."""
    first = as_object((as_list(values[0]) or values)[0]).keys()
    return (
        "probe" in first or {"role", "content"} <= first or (chosen and (len(values) > 1 or "role" in first))
    )


def _conversations(values: list[Any]) -> Iterator[ChatRecord]:
    for value in values:
        for conversation in as_list(as_object(value).get("conversations")) or as_list(value) or [value]:
            if chatgpt.recognizes(conversation):
                yield chatgpt.read(conversation)
            elif lmstudio.recognizes(conversation):
                yield lmstudio.read(conversation)


def _transcript_chats(lines: list[Said | Probe]) -> list[ChatRecord]:
    chats = defaultdict(list)
    for line in lines:
        if isinstance(line, Said):
            chats[line.chat].append(line)
    return [_transcript_chat(title, messages) for title, messages in chats.items()]


def _transcript_chat(title: str, messages: list[Said]) -> ChatRecord:
    system_prompt = messages.pop(0).content if messages[0].role is Role.SYSTEM else ""
    tree, leaf = Tree(), None
    for said in messages:
        leaf = tree.add(MessageRecord(said.role, said.content, leaf, said.name, said.time))
    return tree.chat(title, origin_of("transcript", title, tree.opening()), leaf, system_prompt)
