"""Choosing which search results go into the prompt, and in which order."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from heapq import nlargest
from itertools import takewhile

from longthread.context.drafts import NOTHING_READ, Read
from longthread.context.items import Item, Kind, Ref
from longthread.context.plan import Entry, Fate, Layer, Reason
from longthread.context.policy import Policy
from longthread.context.prompt import same_day
from longthread.context.sizing import Scale

DOCUMENT_PASSAGES = 5
LONGEST_PASSAGE = 500
NEAR_MISSES = 8
WEIGHED_PER_PASSAGE = 3
SHORTEST_DUPLICATE = 24
"""A shorter text ("Yes.", a number) means something else each time it is said."""

SHARPNESS = 4
"""Turns a score into a value: twice the score is far more than twice as likely to help."""


def value(item: Item) -> float:
    return float((item.score or 0.0) ** SHARPNESS)


@dataclass
class _Choice:
    """Passages taken so far. Those that are `fixed` have been read ahead and cannot change."""

    room: int
    seen: str
    fixed: set[Ref]
    taken: dict[Ref, Item] = field(default_factory=dict)
    missed: list[tuple[Item, Reason]] = field(default_factory=list)

    def repeats(self, item: Item) -> bool:
        return (
            len(item.folded) >= SHORTEST_DUPLICATE or item.ref.kind is Kind.FACT
        ) and item.folded in self.seen

    def says(self, item: Item) -> bool:
        taken = self.taken.get(item.ref)
        return item.folded in taken.folded if taken else item.ref.kind is Kind.FACT and self.repeats(item)

    def worth(self, relevant: Sequence[Item]) -> float:
        return sum(value(item) for item in relevant if self.says(item))

    def take(self, item: Item, cost: int) -> None:
        self.taken[item.ref] = item
        self.room -= cost
        self.seen += "\n" + item.folded


@dataclass(frozen=True)
class Packer:
    """Fills `room` tokens by value per token, with nothing that `present` already says.

    A top-up of what was read ahead may also use `spare` tokens.
    """

    scale: Scale
    policy: Policy
    room: int
    spare: int
    present: Sequence[Item]

    def pack(self, passages: Sequence[Item], read: Read = NOTHING_READ) -> list[Entry]:
        """The recalled entries in prompt order, then the near misses."""
        whole = {item.ref for item in self.present if len(item.parts) == 1}
        usable = (item for item in passages if item.ref not in whole and item.text)
        new = nlargest(WEIGHED_PER_PASSAGE * self.policy.passages + NEAR_MISSES, usable, key=value)
        relevant = [item for item in new if (item.score or 0) >= self.policy.threshold]
        relevant.sort(key=lambda item: -value(item) / self._cost(item))
        best = self._fill((), relevant, self.room)
        choice = best
        if read.enough and best.taken:
            choice = self._keeping(self._usable(read, new, whole), read.enough, relevant, best)
        missed = [
            *best.missed,
            *((item, Reason.READ_AHEAD) for item in best.taken.values()),
            *((item, Reason.UNDER_THRESHOLD) for item in new if (item.score or 0) < self.policy.threshold),
        ]
        return self._recalled(choice) + self._near_misses(missed, choice)

    def _keeping(
        self, read: Sequence[Item], enough: float, relevant: Sequence[Item], best: _Choice
    ) -> _Choice:
        """The longest start of what was read that can still be made good enough by adding to it."""
        wanted = [item for item in relevant if best.says(item)]
        needs = enough * best.worth(relevant)

        def attempt(length: int) -> _Choice | None:
            choice = self._fill(read[:length], (), self.room + self.spare)
            worth = choice.worth(relevant)
            for item in wanted:
                if worth >= needs:
                    break
                if not (choice.says(item) or self._offer(choice, item)):
                    worth += value(item)
            return choice if choice.room >= 0 and worth >= needs else None

        if whole := attempt(len(read)):
            return whole
        return attempt(bisect_left(range(1, len(read)), True, key=lambda length: not attempt(length))) or best

    def _usable(self, read: Read, found: Sequence[Item], whole: set[Ref]) -> list[Item]:
        """With the scores that they have now."""
        scores = {item.ref: item.score for item in sorted(found, key=value)}
        usable = takewhile(lambda item: item.ref not in whole, read.passages[: self.policy.passages])
        return [replace(item, score=scores.get(item.ref, 0.0)) for item in usable]

    def _fill(self, read: Sequence[Item], relevant: Sequence[Item], room: int) -> _Choice:
        choice = _Choice(room, "\n".join(item.folded for item in self.present), {item.ref for item in read})
        for item, before in zip(read, [None, *read], strict=False):
            choice.take(item, self.scale.cost(item, Layer.RECALLED, before))
        for item in relevant:
            if refusal := self._offer(choice, item):
                choice.missed.append((item, refusal))
        return choice

    def _offer(self, choice: _Choice, item: Item) -> Reason | None:
        if choice.repeats(item):
            return Reason.DUPLICATE
        if item.ref in choice.fixed:
            return Reason.READ_AHEAD
        if held := choice.taken.get(item.ref):
            item = replace(held, spans=None).only(*held.parts, *item.parts)
        elif self._too_many(choice, item):
            return Reason.TOO_MANY
        size = self._cost(item)
        cost = size - self._cost(held) if held else size
        if cost > choice.room or (held and size > LONGEST_PASSAGE):
            return Reason.OVER_BUDGET
        choice.take(item, cost)
        return None

    def _too_many(self, choice: _Choice, item: Item) -> bool:
        if item.ref.kind is Kind.SECTION:
            return sum(ref.kind is Kind.SECTION for ref in choice.taken) >= min(
                DOCUMENT_PASSAGES, self.policy.passages
            )
        return len(choice.taken) >= self.policy.passages

    def _recalled(self, choice: _Choice) -> list[Entry]:
        taken = list(choice.taken.values())
        quoted = "\n".join(item.text for item in taken if item.ref.kind is Kind.MESSAGE)
        new = [
            item
            for item in taken[len(choice.fixed) :]
            if not (item.ref.kind is Kind.FACT and item.text in quoted)
        ]
        items = taken[: len(choice.fixed)] + _joined(new)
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

    def _near_misses(self, missed: list[tuple[Item, Reason]], choice: _Choice) -> list[Entry]:
        best: dict[Ref, tuple[Item, Reason]] = {}
        for item, reason in sorted(missed, key=lambda miss: -value(miss[0])):
            if item.ref not in choice.taken:
                best.setdefault(item.ref, (item, reason))
        return [
            self.scale.entry(item, Layer.RECALLED, reason, Fate.DROPPED)
            for item, reason in list(best.values())[:NEAR_MISSES]
        ]

    def _cost(self, item: Item) -> int:
        return self.scale.cost(item, Layer.RECALLED)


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
