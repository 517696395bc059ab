"""When recent turns become a summary, which of them, and how long summaries may be."""

from collections.abc import Sequence
from dataclasses import dataclass

from longthread.context.engine import prefix, without_recent_pins
from longthread.context.history import LAST_EXCHANGE, whole_history
from longthread.context.items import Count, Role
from longthread.context.layers import Layers
from longthread.context.plan import Entry
from longthread.context.policy import Policy
from longthread.context.sizing import Scale, total

LAST_SUMMARIES = 3
SMALLEST_SUMMARY = 48
"""Below this a summary cannot hold two sentences, so a small window keeps fewer and longer ones."""

MERGED_PART = 0.4


@dataclass(frozen=True)
class SummaryLimits:
    """Usually one merged summary of `merged` tokens, then `kept` of `each`.

    For its key items, one of those may take the `spare` room of the others, and the merged one of them all.
    """

    merged: int
    kept: int
    each: int

    @property
    def spare(self) -> int:
        return max(0, self.kept - 1) * (self.each + 1)

    def spare_beside(self, sizes: Sequence[int]) -> int:
        """What later summaries of these sizes leave to the merged one. Each keeps room to be edited."""
        return self.kept * (self.each + 1) - sum(max(size, self.each) + 1 for size in sizes)


def summary_limits(policy: Policy) -> SummaryLimits:
    cap = policy.share(policy.shares.summaries)
    rest = int(cap * (1 - MERGED_PART))
    kept = min(LAST_SUMMARIES, rest // SMALLEST_SUMMARY)
    each = rest // kept if kept else cap
    # Each summary also costs its line break.
    return SummaryLimits(cap - kept * each - 1, kept, each - 1)


def messages_due(layers: Layers, policy: Policy, count: Count, mark: float) -> int:
    """How many of the oldest recent messages to summarize: none until they pass `mark` of their budget."""
    scale = Scale(count)
    entries = whole_history(layers, policy, scale)
    budget = policy.recent_budget(total(prefix(without_recent_pins(layers), policy, scale)))
    if not policy.parts.summarizes or total(entries) <= budget * mark:
        return 0
    return _oldest(entries, keep=min(total(entries), int(budget * policy.compaction_mark)) // 2)


def _oldest(entries: Sequence[Entry], keep: int) -> int:
    """The fewest messages that leave at most `keep` tokens, ending where an exchange ends."""
    last = max(0, len(entries) - LAST_EXCHANGE)
    left = total(entries)
    for at, entry in enumerate(entries[:last]):
        if left <= keep and entry.item.role is not Role.ASSISTANT:
            return at
        left -= total([entry])
    return last
