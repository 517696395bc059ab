"""A plan's ledger as JSON."""

from longthread.cli.terminal import counted
from longthread.context.plan import Entry, Fate, Layer, Plan, Reason
from longthread.context.strategies import STRATEGIES


def ledger(plan: Plan) -> list[dict[str, object]]:
    """One entry for each item considered, after one for all the messages that were not looked at."""
    return [*([_earlier(plan)] if plan.earlier else []), *map(_entry, plan.ledger)]


def _entry(entry: Entry) -> dict[str, object]:
    item = entry.item
    return {
        "layer": entry.layer,
        "fate": entry.fate,
        "tokens": entry.tokens,
        "reason": entry.reason,
        "kind": item.ref.kind,
        "id": item.ref.id,
        "score": None if item.score is None else round(float(item.score), 4),
        "text": item.text,
    }


def _earlier(plan: Plan) -> dict[str, object]:
    return {
        "layer": Layer.RECENT,
        "fate": plan.earlier_fate,
        "tokens": 0,
        "reason": Reason.IN_SUMMARY
        if plan.earlier_fate is Fate.SUMMARIZED
        else STRATEGIES[plan.strategy].drops,
        "kind": "earlier",
        "id": None,
        "score": None,
        "text": f"The chat's first {counted(plan.earlier, 'message')}",
        "messages": plan.earlier,
    }
