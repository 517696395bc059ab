"""Choosing which search results go into the prompt, and in which order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from itertools import takewhile

from longthread.context.choice import Choice, density, price_unit, value
from longthread.context.drafts import NOTHING_READ, Read
from longthread.context.items import Item, Kind, Ref
from longthread.context.plan import Entry, Fate, Layer, Reason
from longthread.context.policy import Policy
from longthread.context.prompt import same_day
from longthread.context.sizing import Scale
from longthread.context.top_ups import TopUps

NEAR_MISSES = 8
WEIGHED_PER_PASSAGE = 3

WORTH_READING = 0.01
WORTH_THE_WAIT = 0.075
"""With nothing read ahead, the `Price` to read within the usual amount, question included, and beyond it."""

JOINED_AHEAD = 4
"""Passages read ahead are put in order only so many at a time, so that a read cut short has had the best."""

Missed = list[tuple[Item, Reason]]


@dataclass(frozen=True)
class Packer:
    """Fills at most `room` tokens by value per token, with nothing that `present` already says.

    The question that follows them is `asked` tokens long.
    """

    scale: Scale
    policy: Policy
    room: int
    asked: int
    present: Sequence[Item]

    def pack(self, passages: Sequence[Item], read: Read = NOTHING_READ) -> list[Entry]:
        """The recalled entries in prompt order, then the near misses."""
        whole = {item.ref for item in self.present if len(item.parts) == 1}
        usable = (item for item in passages if item.ref not in whole and item.text)
        new = nlargest(WEIGHED_PER_PASSAGE * self.policy.passages + NEAR_MISSES, usable, key=value)
        relevant = [item for item in new if (item.score or 0) >= self.policy.threshold]
        relevant.sort(key=lambda item: -density(item, self.scale))
        choice, missed = self._afresh(relevant)
        missed += ((item, Reason.READ_AHEAD) for item in choice.taken.values())
        missed += (
            (item, Reason.UNDER_THRESHOLD) for item in new if (item.score or 0) < self.policy.threshold
        )
        if read.price and choice.taken:
            top_ups = TopUps(self._empty(), self._usable(read, new, whole), relevant, self.asked)
            choice = top_ups.chosen(read.price, read.enough, best=choice)
        return self._recalled(choice, read) + self._near_misses(missed, choice)

    def _empty(self) -> Choice:
        return Choice(self.scale, self.policy, self.room, "\n".join(item.folded for item in self.present))

    def _afresh(self, relevant: Sequence[Item]) -> tuple[Choice, Missed]:
        """A question with a clear answer stops within the usual amount, and a doubtful one goes on."""
        choice, unit = self._empty(), price_unit(relevant, self.policy)
        missed: Missed = []
        for item in relevant:
            is_extra = self.asked + choice.added + choice.cost(item) > self.policy.usual_recall
            if density(item, self.scale) < unit * (WORTH_THE_WAIT if is_extra else WORTH_READING):
                missed.append((item, Reason.NOT_WORTH_THE_WAIT))
            elif refusal := choice.offer(item):
                missed.append((item, refusal))
        return choice, missed

    def _usable(self, read: Read, found: Sequence[Item], whole: set[Ref]) -> list[Item]:
        """With the scores that they have now."""
        scores = {item.ref: item.score for item in sorted(found, key=value)}
        usable = takewhile(lambda item: item.ref not in whole, read.passages[: self.policy.passages])
        return [replace(item, score=scores.get(item.ref, 0.0)) for item in usable]

    def _recalled(self, choice: Choice, read: Read) -> list[Entry]:
        taken = list(choice.taken.values())
        quoted = "\n".join(item.text for item in taken if item.ref.kind is Kind.MESSAGE)
        new = [
            item
            for item in taken[len(choice.fixed) :]
            if not (item.ref.kind is Kind.FACT and item.text in quoted)
        ]
        step = JOINED_AHEAD if read.price else len(taken) + 1
        joined = (item for at in range(0, len(new), step) for item in _joined(new[at : at + step]))
        items = [*taken[: len(choice.fixed)], *joined]
        return [
            Entry(
                item,
                Layer.RECALLED,
                Fate.RECALLED,
                self.scale.cost(item, Layer.RECALLED, before),
                Reason.MATCH,
            )
            for item, before in zip(items, [None, *items], strict=False)
        ]

    def _near_misses(self, missed: Missed, choice: Choice) -> list[Entry]:
        best: dict[Ref, tuple[Item, Reason]] = {}
        for item, reason in sorted(missed, key=lambda miss: -value(miss[0])):
            if item.ref not in choice.taken:
                best.setdefault(item.ref, (item, reason))
        return [
            self.scale.entry(item, Layer.RECALLED, reason, Fate.DROPPED)
            for item, reason in list(best.values())[:NEAR_MISSES]
        ]


def _joined(items: Sequence[Item]) -> list[Item]:
    """Each day in its own order, and the best days first, where a changing draft disturbs them least."""
    runs: list[list[Item]] = []
    for item in sorted(items, key=lambda item: (item.ref.kind, item.place or (0, 0))):
        if runs and same_day(item, runs[-1][-1]):
            runs[-1].append(item)
        else:
            runs.append([item])
    runs.sort(key=lambda run: -max(map(value, run)))
    return [item for run in runs for item in run]
