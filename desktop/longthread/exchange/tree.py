"""Builds and walks the tree of a chat's messages."""

import hashlib
import json
from dataclasses import dataclass, field

from longthread.context.items import Role
from longthread.exchange.records import ChatRecord, MessageRecord

# A user's message of this many bytes says more than a greeting, in English or in Chinese.
DISTINCTIVE_BYTES = 20


@dataclass
class Tree:
    """A chat that is being read. Messages with nothing in them are counted and left out."""

    messages: list[MessageRecord] = field(default_factory=list)
    skipped: int = 0

    def add(self, message: MessageRecord) -> int | None:
        """Returns the parent for whatever follows the message."""
        if not message.content.strip() and not message.reasoning.strip():
            self.skipped += 1
            return message.parent
        self.messages.append(message)
        return len(self.messages) - 1

    def add_alternatives(self, messages: list[MessageRecord], chosen: int) -> int | None:
        """Adds them all; the chat goes on from the chosen one."""
        return [self.add(message) for message in messages][chosen]

    def chat(self, title: str, origin: str, leaf: int | None, system_prompt: str = "") -> ChatRecord:
        """Without a leaf the last message serves."""
        if leaf is None and self.messages:
            leaf = len(self.messages) - 1
        return ChatRecord(title.strip(), origin, tuple(self.messages), leaf, system_prompt, self.skipped)

    def opening(self) -> list[object]:
        """Tells chats that have no id apart, and stays the same as a chat grows.

        It runs to the user's first message that has a time or is more than a greeting.
        """
        opening: list[object] = []
        for message in self.messages:
            opening.append((message.role, message.content))
            telling = message.time or len(message.content.encode()) >= DISTINCTIVE_BYTES
            if message.role is Role.USER and telling:
                return [*opening, message.time]
        return opening


def origin_of(source: str, *marks: object) -> str:
    return f"{source}:{hashlib.sha256(json.dumps(marks, default=str).encode()).hexdigest()[:32]}"


def chosen_branch(chat: ChatRecord) -> list[MessageRecord]:
    branch, index = [], chat.leaf
    while index is not None:
        branch.append(chat.messages[index])
        index = branch[-1].parent
    return branch[::-1]
