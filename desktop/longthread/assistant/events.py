"""What the assistant tells its listeners. They are called on whichever thread did the work."""

from dataclasses import dataclass
from enum import StrEnum

from longthread.context.plan import Plan
from longthread.inference.model import Piece
from longthread.memory.messages import Message


@dataclass(frozen=True)
class Account:
    """A plan with the exact prompt that it gave.

    `evaluated` counts the tokens read anew, once that is known.
    """

    plan: Plan
    prompt: str
    prompt_tokens: int
    evaluated: int | None = None
    wait: float | None = None


class Work(StrEnum):
    LOADING = "loading"
    READING = "reading"
    SUMMARIZING = "summarizing"
    INDEXING = "indexing"
    EMBEDDING = "embedding"


@dataclass(frozen=True)
class Working:
    """Progress of something slow. It is over when `done` reaches `total`."""

    work: Work
    done: int
    total: int


@dataclass(frozen=True)
class Accepted:
    """The question is on disk, and `reply` is the empty message that will be streamed into."""

    question: Message
    reply: Message


@dataclass(frozen=True)
class Planned:
    """The prompt for a reply that is about to stream or, with no `reply_id`, for the draft.

    A draft may be `private`: its chat then has a store of its own, whose ids overlap the others'.
    """

    chat_id: int
    reply_id: int | None
    account: Account
    private: bool = False


@dataclass(frozen=True)
class Streamed:
    chat_id: int
    reply_id: int
    piece: Piece


@dataclass(frozen=True)
class Changed:
    """Idle work has changed a chat's title, summaries or facts or, with no `chat_id`, the documents."""

    chat_id: int | None


@dataclass(frozen=True)
class Notice:
    """Something went wrong, or differently, that stopped nothing."""

    text: str


Event = Working | Accepted | Planned | Streamed | Changed | Notice
