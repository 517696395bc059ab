"""No old value reaches a prompt without its correction after it."""

from collections.abc import Sequence

from longthread.context.items import Item, fold
from longthread.context.language.words import mentions
from longthread.context.layers import Correction


def corrections_needed(sent: Sequence[Item], corrections: Sequence[Correction]) -> list[Item]:
    """The current facts that must follow these items, which are in prompt order."""
    if not corrections:
        return []
    text = "\n".join(item.folded for item in sent)
    needed: dict[str, Item] = {}
    for correction in corrections:
        current = correction.current.folded
        unanswered = text.rpartition(current)[2]
        if any(mentions(unanswered, fold(stale)) for stale in correction.stale):
            needed[current] = correction.current
    return list(needed.values())
