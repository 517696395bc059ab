"""The seven strategies. Each is a choice among the same parts."""

from dataclasses import dataclass
from enum import Enum, auto

from longthread.context.plan import Reason


class Search(Enum):
    NONE = auto()
    VECTOR = auto()
    HYBRID = auto()


@dataclass(frozen=True)
class Strategy:
    """`keeps` is why turns older than the newest stay word for word; `drops` is why the others go."""

    name: str
    description: str
    search: Search = Search.NONE
    summarizes: bool = False
    knows_facts: bool = False
    keeps: Reason | None = None
    drops: Reason = Reason.TOO_OLD


STRATEGIES = {
    strategy.name: strategy
    for strategy in (
        Strategy("full", "Sends everything, and says so when it no longer fits", drops=Reason.OUTGROWN),
        Strategy("sliding", "Keeps the newest turns that fit"),
        Strategy("head-tail", "Keeps the first turns and the newest", keeps=Reason.OPENING),
        Strategy("importance", "Keeps the newest turns and the most important", keeps=Reason.IMPORTANT),
        Strategy("summary", "Replaces older turns with summaries", summarizes=True),
        Strategy("retrieval", "Keeps the newest turns and the four most similar", search=Search.VECTOR),
        Strategy(
            "layered",
            "Facts, summaries, recent turns and whatever bears on the question",
            search=Search.HYBRID,
            summarizes=True,
            knows_facts=True,
        ),
    )
}
DEFAULT_STRATEGY = "layered"
OPENING_MESSAGES = 4
VECTOR_PASSAGES = 4
OLDER_SHARE = 0.5
"""The part of the history that opening or important turns may take from the newest."""
