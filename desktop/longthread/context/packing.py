"""Choosing which search results go into the prompt, and in which order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from heapq import nlargest
from itertools import pairwise, takewhile

from longthread.context.drafts import NOTHING_READ, Price, Read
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

WORTH_THE_WAIT = 0.075
"""The `Price` to read for passages beyond the usual amount, when nothing has been read ahead."""

JOINED_AHEAD = 4
"""Passages read ahead are put in order only so many at a time, so that a read cut short has had the best."""

LITTLE_FOUND = 0.1
"""Values are judged as parts of their sum, but the best of a poor lot is not made precious by that."""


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
    added: int = 0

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
        self.added += cost
        self.seen += "\n" + item.folded


@dataclass(frozen=True)
class Packer:
    """Fills at most `room` tokens by value per token, with nothing that `present` already says.

    The question is `asked` tokens long, and is read again whenever the passages before it change.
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
        relevant.sort(key=lambda item: -self._density(item))
        choice = best = self._afresh(relevant)
        if read.price and best.taken:
            held = self._usable(read, new, whole)
            choice = self._most_profitable(held, read.price, relevant) or best
            shortfall = best.worth(relevant) - choice.worth(relevant)
            if shortfall > (1 - read.enough) * max(best.worth(relevant), LITTLE_FOUND):
                choice = self._completed(held, [item for item in relevant if best.says(item)]) or best
        missed = [
            *best.missed,
            *((item, Reason.READ_AHEAD) for item in best.taken.values()),
            *((item, Reason.UNDER_THRESHOLD) for item in new if (item.score or 0) < self.policy.threshold),
        ]
        return self._recalled(choice, read) + self._near_misses(missed, choice)

    def _afresh(self, relevant: Sequence[Item]) -> _Choice:
        """A question with a clear answer stops at the usual amount, and a doubtful one goes on."""
        choice, bar = self._starting(()), WORTH_THE_WAIT * self._unit(relevant)
        for item in relevant:
            is_extra = self.room - choice.room + self._cost(item) > self.policy.usual_recall
            if is_extra and self._density(item) < bar:
                choice.missed.append((item, Reason.NOT_WORTH_THE_WAIT))
            elif refusal := self._offer(choice, item):
                choice.missed.append((item, refusal))
        return choice

    def _most_profitable(
        self, read: Sequence[Item], price: Price, relevant: Sequence[Item]
    ) -> _Choice | None:
        """The start of what was read, and additions to it, that bring the most for their price."""
        unit, as_read = self._unit(relevant), self._starting(read)

        def profit(choice: _Choice) -> float:
            anew = 0 if choice is as_read else choice.added + self.asked
            tokens = price.to_read * anew + price.to_keep * (self.room - choice.room)
            return choice.worth(relevant) - unit * tokens

        bar = unit * (price.to_read + price.to_keep)
        wanted = list(takewhile(lambda item: self._density(item) >= bar, relevant))
        choices = (as_read, *self._top_ups(read, wanted, price.most * self.policy.usual_recall))
        return max((choice for choice in choices if choice.room >= 0), key=profit, default=None)

    def _completed(self, read: Sequence[Item], needed: Sequence[Item]) -> _Choice | None:
        """The longest start of what was read that leaves room for all that are needed."""
        choices = self._top_ups(read, needed, self.room)
        return next(
            (choice for choice in choices if choice.room >= 0 and all(map(choice.says, needed))), None
        )

    def _top_ups(self, read: Sequence[Item], wanted: Sequence[Item], most: float) -> Iterator[_Choice]:
        """Ever shorter starts of what was read, each with at `most` so many tokens of the wanted after it."""
        costs = [self._cost(item) for item in wanted]
        for length in range(len(read), -1, -1):
            choice = self._starting(read[:length])
            for item, cost in zip(wanted, costs, strict=True):
                if choice.added + cost <= most:
                    self._offer(choice, item)
            yield choice

    def _unit(self, relevant: Sequence[Item]) -> float:
        """The value per token at which a usual recall would hold all that was found."""
        return max(sum(map(value, relevant)), LITTLE_FOUND) / self.policy.usual_recall

    def _usable(self, read: Read, found: Sequence[Item], whole: set[Ref]) -> list[Item]:
        """With the scores that they have now."""
        scores = {item.ref: item.score for item in sorted(found, key=value)}
        usable = takewhile(lambda item: item.ref not in whole, read.passages[: self.policy.passages])
        return [replace(item, score=scores.get(item.ref, 0.0)) for item in usable]

    def _starting(self, read: Sequence[Item]) -> _Choice:
        seen = "\n".join(item.folded for item in (*self.present, *read))
        size = sum(
            self.scale.cost(item, Layer.RECALLED, before) for before, item in pairwise([None, *read]) if item
        )
        return _Choice(self.room - size, seen, {item.ref for item in read}, {item.ref: item for item in read})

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

    def _recalled(self, choice: _Choice, read: Read) -> list[Entry]:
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

    def _near_misses(self, missed: list[tuple[Item, Reason]], choice: _Choice) -> list[Entry]:
        best: dict[Ref, tuple[Item, Reason]] = {}
        for item, reason in sorted(missed, key=lambda miss: -value(miss[0])):
            if item.ref not in choice.taken:
                best.setdefault(item.ref, (item, reason))
        return [
            self.scale.entry(item, Layer.RECALLED, reason, Fate.DROPPED)
            for item, reason in list(best.values())[:NEAR_MISSES]
        ]

    def _density(self, item: Item) -> float:
        return value(item) / self._cost(item)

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
