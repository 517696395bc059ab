"""What readers produce and writers consume, whatever the format."""

from dataclasses import dataclass
from datetime import datetime

from longthread.context.items import Role


@dataclass(frozen=True)
class MessageRecord:
    """`parent` is the index of an earlier message of the chat. `time` is local and has no zone."""

    role: Role
    content: str
    parent: int | None
    name: str = ""
    time: datetime | None = None
    reasoning: str = ""
    excluded: bool = False


@dataclass(frozen=True)
class ChatRecord:
    """A tree of messages; `leaf` is the index of the last one on the chosen branch.

    `origin` is the same each time the same chat is read, even from a later export in which it has grown.
    """

    title: str
    origin: str
    messages: tuple[MessageRecord, ...]
    leaf: int | None
    system_prompt: str = ""
    skipped: int = 0
    role_play: bool = False


@dataclass(frozen=True)
class SectionRecord:
    """A run of a document's paragraphs under one heading and on one page."""

    text: str
    heading: str = ""
    page: int | None = None


@dataclass(frozen=True)
class DocumentRecord:
    title: str
    sections: tuple[SectionRecord, ...]
