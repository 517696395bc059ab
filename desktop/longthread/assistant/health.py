"""How well the context is being managed, in numbers, and hints for when it is not."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from enum import Enum, auto
from statistics import fmean, median

from longthread.context.plan import Layer, Plan, Reason
from longthread.context.strategies import STRATEGIES
from longthread.memory.plans import Figures
from longthread.memory.store import Store
from longthread.memory.summaries import Method, Summary

TEN_TURNS = 10
TOO_OFTEN = 3
"""Compactions in ten turns. After each one the model must read the whole prompt again."""


class Hint(Enum):
    """The most pressing first."""

    OUTGROWN = auto()
    LARGE_SYSTEM_PROMPT = auto()
    EMERGENCY_CUT = auto()
    COMPACTING_OFTEN = auto()


@dataclass(frozen=True)
class Reading:
    """One reply, or the mean of several. None means that there was nothing to measure.

    `prompt` is the exact length that the layers' planned costs in `used` came to, and `total` its sum.
    `compactions` is per ten turns, `compression` the tokens replaced for each token of summary, `retained`
    the share of key items that summaries kept, `cached` the share of the prompt that was not read anew, and
    `wait` the median seconds to the first token.
    """

    time: datetime
    used: Mapping[Layer, float]
    prompt: float
    total: int
    compactions: float
    compression: float | None
    retained: float | None
    cached: float | None
    wait: float | None


@dataclass(frozen=True)
class Health:
    """`readings` are oldest first, and `overall` covers them all."""

    readings: tuple[Reading, ...] = ()
    overall: Reading | None = None


def by_reply(store: Store, chat_id: int) -> Health:
    """A compaction counts for the reply that it followed."""
    replies, made = store.plans.figures(chat_id), _compactions(store.summaries.of_chat(chat_id))
    if not replies:
        return Health()
    after = _after_each(replies, made)
    readings = (
        replace(_reading([reply], after[at]), compactions=_in_ten_turns(after, at + 1))
        for at, reply in enumerate(replies)
    )
    return Health(tuple(readings), _reading(replies, made))


def by_day(store: Store) -> Health:
    """Over all chats, for each day with a reply."""
    replies, made = store.plans.figures(), _compactions(store.summaries.of_chat(None))
    days: defaultdict[date, tuple[list[Figures], list[Summary]]] = defaultdict(lambda: ([], []))
    for reply in replies:
        days[reply.time.date()][0].append(reply)
    for summary in made:
        days[summary.time.date()][1].append(summary)
    readings = (
        replace(_reading(*days[day]), time=datetime.combine(day, time()))
        for day in sorted(days)
        if days[day][0]
    )
    return Health(tuple(readings), _reading(replies, made) if replies else None)


def plan_hints(plan: Plan) -> list[Hint]:
    sends_everything = STRATEGIES[plan.strategy].drops is Reason.OUTGROWN
    lost = plan.earlier > 0 or any(entry.reason is Reason.OUTGROWN for entry in plan.ledger)
    signs = {
        Hint.OUTGROWN: sends_everything and lost,
        Hint.LARGE_SYSTEM_PROMPT: plan.used(Layer.SYSTEM) > plan.budgets[Layer.SYSTEM],
        Hint.EMERGENCY_CUT: plan.squeezed,
    }
    return [hint for hint, shows in signs.items() if shows]


def chat_hints(store: Store, chat_id: int) -> list[Hint]:
    """From the latest reply's plan and the last ten turns. No more is read: every change asks."""
    replies = store.plans.figures(chat_id, last=TEN_TURNS)
    stored = store.plans.load(replies[-1].reply_id) if replies else None
    if stored is None:
        return []
    hints = set(plan_hints(stored[0]))
    if any(reply.squeezed for reply in replies):
        hints.add(Hint.EMERGENCY_CUT)
    since = replies[0].time
    made = _compactions(store.summaries.touched_since(chat_id, since))
    if sum(summary.time >= since for summary in made) >= TOO_OFTEN:
        hints.add(Hint.COMPACTING_OFTEN)
    return [hint for hint in Hint if hint in hints]


def _compactions(summaries: Iterable[Summary]) -> list[Summary]:
    """Each stretch of turns as it was first summarized. Merging, mending and editing are not compactions."""
    first: dict[int, Summary] = {}
    for summary in summaries:
        if not summary.merged and summary.digest.method is not Method.EDITED:
            first.setdefault(summary.last_id, summary)
    return list(first.values())


def _after_each(replies: Sequence[Figures], made: Iterable[Summary]) -> list[list[Summary]]:
    after: list[list[Summary]] = [[] for _ in replies]
    for summary in made:
        after[max(0, bisect_right(replies, summary.time, key=lambda reply: reply.time) - 1)].append(summary)
    return after


def _in_ten_turns(after: Sequence[Sequence[Summary]], stop: int) -> int:
    return sum(map(len, after[max(0, stop - TEN_TURNS) : stop]))


def _reading(replies: Sequence[Figures], made: Sequence[Summary]) -> Reading:
    digests = [summary.digest for summary in made]
    read = [(r.prompt_tokens - r.evaluated, r.prompt_tokens) for r in replies if r.evaluated is not None]
    waits = [reply.wait for reply in replies if reply.wait is not None]
    return Reading(
        time=replies[0].time,
        used={layer: fmean(reply.used[layer] for reply in replies) for layer in Layer},
        prompt=fmean(reply.prompt_tokens for reply in replies),
        total=sum(reply.prompt_tokens for reply in replies),
        compactions=TEN_TURNS * len(made) / len(replies),
        compression=_ratio([(digest.source_tokens, digest.tokens) for digest in digests]),
        retained=_ratio([(digest.keys_kept, digest.keys) for digest in digests]),
        cached=_ratio(read),
        wait=median(waits) if waits else None,
    )


def _ratio(pairs: Sequence[tuple[int, int]]) -> float | None:
    whole = sum(whole for _, whole in pairs)
    return sum(part for part, _ in pairs) / whole if whole else None
