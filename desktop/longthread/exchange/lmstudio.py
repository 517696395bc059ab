"""LM Studio's conversations: a list of messages, each with its versions."""

from datetime import datetime
from typing import Any

from longthread.context.items import Role
from longthread.exchange.json_values import as_index, as_list, as_object, as_text
from longthread.exchange.records import ChatRecord, MessageRecord
from longthread.exchange.times import local_time
from longthread.exchange.tree import Tree, origin_of


def recognizes(value: Any) -> bool:
    messages = as_object(value).get("messages")
    if messages == []:
        return "createdAt" in value
    return any("versions" in as_object(message) for message in as_list(messages))


def read(conversation: dict[str, Any]) -> ChatRecord:
    """Only the conversation is dated, so every message gets its time."""
    created = local_time(conversation.get("createdAt"))
    tree, leaf = Tree(), None
    for message in map(as_object, as_list(conversation.get("messages"))):
        versions = map(as_object, as_list(message.get("versions")) or [None])
        records = [_message(tree, version, leaf, created) for version in versions]
        leaf = tree.add_alternatives(records, as_index(message.get("currentlySelected"), len(records)))
    origin = origin_of("lmstudio", conversation["createdAt"] if created else tree.opening())
    return tree.chat(
        as_text(conversation.get("name")), origin, leaf, as_text(conversation.get("systemPrompt"))
    )


def _message(tree: Tree, version: dict[str, Any], parent: int | None, time: datetime | None) -> MessageRecord:
    stepped = "steps" in version
    steps = list(map(as_object, as_list(version.get("steps"))))
    blocks = [step for step in steps if step.get("type") == "contentBlock"] if stepped else [version]
    tree.skipped += len(steps) - len(blocks) if stepped else 0
    answer = _text(tree, [block for block in blocks if not _is_reasoning(block)])
    reasoning = _text(tree, list(filter(_is_reasoning, blocks)))
    usual = Role.ASSISTANT if stepped else Role.USER
    role = Role(version["role"]) if version.get("role") in list(Role) else usual
    return MessageRecord(role, answer, parent, time=time, reasoning=reasoning)


def _is_reasoning(block: dict[str, Any]) -> bool:
    return as_object(block.get("style")).get("type") == "thinking"


def _text(tree: Tree, blocks: list[dict[str, Any]]) -> str:
    """Counts the parts that are not text, such as files and calls to tools, as skipped."""
    parts = [[as_object(part).get("text") for part in as_list(block.get("content"))] for block in blocks]
    tree.skipped += sum(texts.count(None) for texts in parts)
    texts = ("".join(map(as_text, texts)).strip("\n") for texts in parts)
    return "\n\n".join(filter(None, texts))
