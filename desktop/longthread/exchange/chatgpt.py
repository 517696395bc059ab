"""ChatGPT's export: conversations whose `mapping` links each message to its parent."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from longthread.context.items import Role
from longthread.exchange.json_values import as_list, as_object, as_text
from longthread.exchange.records import ChatRecord, MessageRecord
from longthread.exchange.times import local_time
from longthread.exchange.tree import Tree, origin_of

# Citations in their new and old forms go whole. The other markers enclose real text.
_CITATION = re.compile("\ue200[^\ue200\ue201]*\ue201|【[\\d:]+†[^【】]*】|[\ue200-\ue206]")


class _Place(NamedTuple):
    """Where the children of a node attach, and the reasoning that waits for its reply."""

    parent: int | None = None
    reasoning: str = ""


def recognizes(value: Any) -> bool:
    return isinstance(value, dict) and ("mapping" in value or "current_node" in value)


def read(conversation: dict[str, Any]) -> ChatRecord:
    nodes = {key: as_object(node) for key, node in as_object(conversation.get("mapping")).items()}
    created = conversation.get("create_time")
    tree, places = Tree(), dict[str, _Place]()
    for key in _parents_first(nodes):
        place = places.get(_parent(nodes[key]), _Place())
        message = as_object(nodes[key].get("message"))
        places[key] = _add(tree, message, place, created) if message else place
    leaf = places.get(as_text(conversation.get("current_node")), _Place()).parent
    identity = as_text(conversation.get("conversation_id")) or as_text(conversation.get("id"))
    origin = origin_of("chatgpt", identity or [local_time(created), tree.opening()])
    return tree.chat(as_text(conversation.get("title")), origin, leaf)


def _parent(node: dict[str, Any]) -> str:
    return as_text(node.get("parent"))


def _parents_first(nodes: dict[str, dict[str, Any]]) -> Iterator[str]:
    """Each key once. A cycle is cut where the walk up meets itself."""
    seen: set[str] = set()
    for key in nodes:
        ancestors = []
        while key in nodes and key not in seen:
            seen.add(key)
            ancestors.append(key)
            key = _parent(nodes[key])
        yield from reversed(ancestors)


def _add(tree: Tree, message: dict[str, Any], place: _Place, created: object) -> _Place:
    content = as_object(message.get("content"))
    if thoughts := [as_text(as_object(step).get("content")) for step in as_list(content.get("thoughts"))]:
        return place._replace(reasoning="\n\n".join(filter(None, [place.reasoning, *thoughts])))
    role = _visible_role(message)
    parts = [_part_text(part) for part in as_list(content.get("parts"))]
    text = _CITATION.sub("", "\n".join(filter(None, parts)))
    if role is None or not text.strip():
        tree.skipped += 1
        return place
    tree.skipped += parts.count(None)
    time = local_time(message.get("create_time")) or local_time(created)
    reasoning = place.reasoning if role is Role.ASSISTANT else ""
    return _Place(tree.add(MessageRecord(role, text, place.parent, time=time, reasoning=reasoning)))


def _visible_role(message: dict[str, Any]) -> Role | None:
    """None for what the user never saw: instructions, calls to tools and their results."""
    role = as_object(message.get("author")).get("role")
    hidden = (
        as_object(message.get("metadata")).get("is_visually_hidden_from_conversation")
        or as_object(message.get("content")).get("content_type") == "user_editable_context"
        or (role == Role.ASSISTANT and message.get("recipient") not in (None, "all"))
    )
    return Role(role) if role in (Role.USER, Role.ASSISTANT) and not hidden else None


def _part_text(part: Any) -> str | None:
    """None for a picture or a sound. What was said in a voice chat is text inside an object."""
    return as_text(part) if isinstance(part, str) else as_text(as_object(part).get("text")) or None
