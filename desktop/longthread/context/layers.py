"""What the engine chooses from."""

from dataclasses import dataclass
from datetime import datetime

from longthread.context.drafts import NOTHING_READ, Read
from longthread.context.items import Item, Kind, Ref, Role
from longthread.context.plan import Reason

UNSTORED = 0
"""The id of a draft or an instruction that is not in the database."""


def instruction(text: str) -> Item:
    return Item(Ref(Kind.INSTRUCTION, UNSTORED), Role.SYSTEM, text)


@dataclass(frozen=True)
class Correction:
    """Whatever holds one of the `stale` texts must be followed by the `current` fact."""

    stale: tuple[str, ...]
    current: Item


@dataclass(frozen=True)
class Found:
    """Search results with a `score` from 0 to 1, and the tokens that they may fill.

    `read` is what the model has already read for a draft of this question.
    """

    passages: tuple[Item, ...] = ()
    room: int = 0
    read: Read = NOTHING_READ


@dataclass(frozen=True)
class Layers:
    """`history` is the end of the chat, oldest first, after `earlier` other messages.

    Of those, `older` are the ones that the strategy would like to keep, best first. A message's `score` is
    its importance. `state` is in order of precedence. `additions` travel with the question whatever the
    search finds. `dated` asks for today's date even when nothing is recalled.
    """

    question: Item
    now: datetime
    instructions: str = ""
    state: tuple[tuple[Item, Reason], ...] = ()
    summaries: tuple[Item, ...] = ()
    older: tuple[Item, ...] = ()
    history: tuple[Item, ...] = ()
    earlier: int = 0
    excluded: frozenset[Ref] = frozenset()
    additions: tuple[tuple[Item, Reason], ...] = ()
    found: Found = Found()
    corrections: tuple[Correction, ...] = ()
    dated: bool = False
