"""What the engine decided for one reply. The prompt and the side panel are both drawn from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from longthread.context.items import Item


class Layer(StrEnum):
    """From the most stable to the least, which is their order in the prompt."""

    SYSTEM = "system"
    STATE = "state"
    SUMMARIES = "summaries"
    RECENT = "recent"
    RECALLED = "recalled"
    QUESTION = "question"


class Fate(StrEnum):
    KEPT = "kept"
    SUMMARIZED = "summarized"
    RECALLED = "recalled"
    SHORTENED = "shortened"
    DROPPED = "dropped"

    @property
    def sent(self) -> bool:
        return self not in (Fate.SUMMARIZED, Fate.DROPPED)


class Reason(StrEnum):
    """Why an item met its fate. Stored plans hold the name, so a name is never removed or reused."""

    INSTRUCTIONS = "The instructions for this chat"
    STANDING_FACT = "A fact that goes into every prompt"
    TASK_STATE = "What this chat is working on"
    PINNED = "You pinned it"
    SUMMARY = "Stands in for earlier turns"
    RECENT = "Recent enough to stay word for word"
    OPENING = "One of the first turns, which this strategy keeps"
    IMPORTANT = "Scored as important enough to stay"
    QUESTION = "Your message"
    TOOL_OUTPUT = "The output of a tool"
    PREFACE = "Gives the date, and marks what follows as reference material"
    MATCH = "Bears on the question"
    NEW_FACT = "A standing fact, new since the last compaction"
    CORRECTION = "Corrects an older value in this prompt"
    IN_SUMMARY = "Replaced by a summary; the message itself is still stored"
    BY_REFERENCE = "Long, so only its start and end are sent; the rest can be recalled"
    TOO_LONG = "Too long for the window, so its middle was cut"
    TOO_OLD = "Older than the window has room for"
    OUTGROWN = "The whole chat no longer fits in the window"
    UNIMPORTANT = "Among the least important turns when room ran out"
    EXCLUDED = "You excluded it"
    EMPTY = "It has no text, or all of it was forgotten"
    UNDER_THRESHOLD = "Found, but not relevant enough"
    OVER_BUDGET = "Relevant, but its layer was full"
    NOT_WORTH_THE_WAIT = "Relevant, but unlikely to be worth the time it takes to read"
    READ_AHEAD = "Relevant, but not enough to change what was read while you typed"
    TOO_MANY = "Relevant, but the limit on passages was reached"
    DUPLICATE = "Says the same as something already in the prompt"
    CROWDED_OUT = "Cut to make room when the prompt was too long"


@dataclass(frozen=True)
class Entry:
    """One line of the ledger. `tokens` is what the item costs in the prompt, or would have cost."""

    item: Item
    layer: Layer
    fate: Fate
    tokens: int
    reason: Reason


@dataclass(frozen=True)
class Plan:
    """The ledger holds one entry for each item considered; those that were sent are in prompt order.

    `earlier` counts the chat's first messages that were not looked at one by one, because summaries
    replace them or the strategy no longer reaches them. Their fate is `earlier_fate` unless the ledger
    has an entry for them, so a plan stays small however long the chat grows.
    """

    strategy: str
    window: int
    reply: int
    budgets: Mapping[Layer, int]
    ledger: tuple[Entry, ...]
    time: datetime
    earlier: int = 0
    earlier_fate: Fate = Fate.DROPPED
    recall_first: bool = False

    def sent(self, layer: Layer | None = None) -> list[Entry]:
        return [entry for entry in self.ledger if entry.fate.sent and layer in (None, entry.layer)]

    def used(self, layer: Layer | None = None) -> int:
        return sum(entry.tokens for entry in self.sent(layer))

    @property
    def squeezed(self) -> bool:
        """Whether something had to go because the prompt was too long."""
        emergencies = (Reason.CROWDED_OUT, Reason.UNIMPORTANT, Reason.TOO_LONG)
        return any(entry.reason in emergencies for entry in self.ledger)
