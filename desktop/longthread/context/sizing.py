"""What an item costs in a prompt, and making it cost less."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from longthread.context.items import Count, Item, Role
from longthread.context.language.fences import fences, without_broken_fences
from longthread.context.plan import Entry, Fate, Layer, Reason
from longthread.context.policy import Policy
from longthread.context.prompt import line

TURN_OVERHEAD = 5
"""A typical template's tokens around one turn. The rendered prompt is counted exactly afterwards."""

BIG_MESSAGE = 0.5
BIG_TOOL_OUTPUT = 0.25
DIGEST = 0.07
"""Parts of the input: a past message above its limit is sent by reference, as a digest of this size."""

_MOST_CHARACTERS_PER_TOKEN = 16


def total(entries: Iterable[Entry]) -> int:
    return sum(entry.tokens for entry in entries if entry.fate.sent)


def dropped(entry: Entry, reason: Reason) -> Entry:
    return replace(entry, fate=Fate.DROPPED, reason=reason)


@dataclass(frozen=True)
class Scale:
    """Weighs items in one model's tokens."""

    count: Count
    now: datetime | None = None

    def cost(self, item: Item, layer: Layer, before: Item | None = None) -> int:
        overhead = TURN_OVERHEAD if layer in (Layer.SYSTEM, Layer.RECENT, Layer.QUESTION) else 1
        now = self.now if layer is Layer.RECALLED else None
        return self.count(line(item, layer, now, before)) + overhead

    def entry(self, item: Item, layer: Layer, reason: Reason, fate: Fate = Fate.KEPT) -> Entry:
        return Entry(item, layer, fate, self.cost(item, layer), reason)

    def recent(self, item: Item, policy: Policy, reason: Reason = Reason.RECENT) -> Entry:
        """A past message as it is sent. This depends on no other message, so the prefix stays the same."""
        entry = self.entry(item, Layer.RECENT, reason)
        is_output = item.role is Role.TOOL and not item.attached
        big = BIG_TOOL_OUTPUT if is_output and policy.parts.knows_facts else BIG_MESSAGE
        if policy.parts.summarizes and entry.tokens > policy.share(big):
            return self.shortened(entry, policy.share(DIGEST), Reason.BY_REFERENCE)
        return entry

    def shortened(self, entry: Entry, limit: int, reason: Reason) -> Entry:
        """As much of the start and the end as fits in `limit`, never nothing, and with no fence left open."""
        item = entry.item
        start, end = item.parts[0][0], item.parts[-1][1]
        blocks = fences(item.source)

        def ends(size: int) -> Item:
            cut = without_broken_fences(item.only((start, start + size), (end - size, end)), blocks)
            return cut if cut.parts else item.only((start, start + 1), (end - 1, end))

        most = min((end - start - 1) // 2, limit * _MOST_CHARACTERS_PER_TOKEN)
        size = bisect_right(range(1, most + 1), limit, key=lambda size: self.cost(ends(size), entry.layer))
        short = self.entry(ends(max(size, 1)), entry.layer, reason, Fate.SHORTENED)
        return short if short.item.text and short.tokens < entry.tokens else entry
