"""The emergency steps for a prompt that is still too long. Each leaves its reason in the ledger."""

from collections.abc import Iterable, Sequence

from longthread.context.history import LAST_EXCHANGE
from longthread.context.plan import Entry, Layer, Reason
from longthread.context.sizing import Scale, dropped, total

BEST_PASSAGES = 2
OVERSIZED = 0.25
"""An item that takes more than this part of the room is shortened before smaller things are given up."""


def squeezed(ledger: Sequence[Entry], room: int, scale: Scale) -> list[Entry]:
    """Cuts recall to its best two, then the least important history, then the middle of oversized items."""
    entries = list(ledger)

    def sent(*layers: Layer) -> list[int]:
        return [at for at, entry in enumerate(entries) if entry.fate.sent and entry.layer in layers]

    def weakest_first(places: Iterable[int]) -> list[int]:
        return sorted(places, key=lambda at: entries[at].item.score or 0.0)

    def drop(places: Iterable[int], reason: Reason) -> None:
        excess = total(entries) - room
        for at in places:
            if excess > 0:
                excess -= entries[at].tokens
                entries[at] = dropped(entries[at], reason)

    def shorten(places: Iterable[int], floor: int) -> None:
        for at in sorted(places, key=lambda at: -entries[at].tokens):
            excess = total(entries) - room
            if excess > 0 and entries[at].tokens > floor:
                entries[at] = scale.shortened(
                    entries[at], max(floor, entries[at].tokens - excess), Reason.TOO_LONG
                )

    matches = weakest_first(at for at in sent(Layer.RECALLED) if entries[at].reason is Reason.MATCH)
    drop(matches[:-BEST_PASSAGES], Reason.CROWDED_OUT)
    drop(weakest_first(sent(Layer.RECENT)[:-LAST_EXCHANGE]), Reason.UNIMPORTANT)
    shorten(sent(Layer.RECENT, Layer.RECALLED), int(room * OVERSIZED))
    if total(entries[at] for at in sent(Layer.QUESTION)) > room * (1 - OVERSIZED):
        drop(sent(Layer.RECENT), Reason.UNIMPORTANT)
    shorten(sent(Layer.QUESTION), int(room * 2 * OVERSIZED))
    drop(sent(Layer.SUMMARIES) + sent(Layer.RECALLED)[::-1] + sent(Layer.RECENT), Reason.CROWDED_OUT)
    drop(sent(Layer.STATE)[::-1], Reason.CROWDED_OUT)
    shorten(sent(Layer.QUESTION), 0)
    return entries
