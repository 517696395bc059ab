"""Choosing the turns that stay word for word."""

from collections.abc import Sequence

from longthread.context.items import Item, Ref
from longthread.context.layers import Layers
from longthread.context.plan import Entry, Reason
from longthread.context.policy import Policy
from longthread.context.sizing import Scale, dropped, total
from longthread.context.strategies import OLDER_SHARE

LAST_EXCHANGE = 2
"""The newest messages, which a follow-up needs: never summarized, and the last to be cut."""


def whole_history(layers: Layers, policy: Policy, scale: Scale) -> list[Entry]:
    entries = [scale.recent(item, policy) for item in layers.history]
    return [
        dropped(entry, reason) if (reason := _left_out(entry.item, layers)) else entry for entry in entries
    ]


def newest_that_fit(layers: Layers, policy: Policy, scale: Scale, room: int) -> list[Entry]:
    """The sliding window, less the room taken by older turns that the strategy keeps."""
    entries = whole_history(layers, policy, scale)
    keeps = policy.parts.keeps
    kept: dict[Ref, Entry] = {}
    if keeps and (layers.earlier or total(entries) > room):
        older = [scale.recent(item, policy, keeps) for item in layers.older if not _left_out(item, layers)]
        kept = {entry.item.ref: entry for entry in within(older, int(room * OLDER_SHARE)) if entry.fate.sent}
    room -= total(kept.values())
    newest_first: list[Entry] = []
    for entry in reversed(entries):
        if entry.item.ref in kept:
            entry = kept.pop(entry.item.ref)
        elif entry.fate.sent:
            if not newest_first and entry.tokens > room > 0:
                entry = scale.shortened(entry, room, Reason.TOO_LONG)
            room -= entry.tokens
            entry = entry if room >= 0 else dropped(entry, policy.parts.drops)
        newest_first.append(entry)
    return sorted(kept.values(), key=lambda entry: entry.item.place or (0, 0)) + newest_first[::-1]


def within(entries: Sequence[Entry], room: int) -> list[Entry]:
    """Each entry that still fits, in order of precedence; the others are dropped."""
    result = []
    for entry in entries:
        fits = entry.tokens <= room
        room -= entry.tokens if fits else 0
        result.append(entry if fits else dropped(entry, Reason.OVER_BUDGET))
    return result


def _left_out(item: Item, layers: Layers) -> Reason | None:
    if item.ref in layers.excluded:
        return Reason.EXCLUDED
    return None if item.text else Reason.EMPTY
