"""No old value reaches a prompt without its correction after it."""

import re
from collections.abc import Sequence

from longthread.context.items import Item, fold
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
        if any(_mentions(unanswered, fold(stale)) for stale in correction.stale):
            needed[current] = correction.current
    return list(needed.values())


def _mentions(text: str, value: str) -> bool:
    """As a whole word or number: "porto" is not in "portobello", nor "20" in "2023"."""
    return value in text and bool(re.search(rf"(?<![a-z0-9]){re.escape(value)}(?![a-z0-9])", text))
