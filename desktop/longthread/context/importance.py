"""How much would be lost with a turn."""

from collections.abc import Sequence

from longthread.context.items import Role
from longthread.context.language.entities import key_items
from longthread.context.language.lexicon import lexicon, plain
from longthread.context.language.questions import is_small_talk
from longthread.context.language.statements import Statement

_ROLE = {Role.SYSTEM: 0.3, Role.USER: 0.15, Role.ASSISTANT: 0.05, Role.TOOL: 0.0}
_VITAL = 0.8
_STATEMENT = 0.5
_DECISION = 0.35
_KEY_ITEMS = 0.4
_LENGTH = 0.15
_HALF_THE_KEY_ITEMS = 2
_HALF_THE_LENGTH = 150


def importance(role: Role, text: str, facts: Sequence[Statement] = ()) -> float:
    """From 0, for small talk, towards 1, given the facts that the text states.

    Each sign of importance closes its share of the remaining gap.
    """
    if is_small_talk(text):
        return 0.0
    gap = 1.0
    for share in (
        _ROLE[role],
        _VITAL * any(fact.vital for fact in facts),
        _STATEMENT * bool(facts),
        _DECISION * lexicon(text).has("decision", plain(text)),
        _KEY_ITEMS * _saturating(len(key_items(text)), _HALF_THE_KEY_ITEMS),
        _LENGTH * _saturating(len(text.strip().encode(errors="replace")), _HALF_THE_LENGTH),
    ):
        gap *= 1 - share
    return 1 - gap


def _saturating(amount: int, half: int) -> float:
    return amount / (amount + half)
