"""A set of recalled passages as it is put together: what it says, what it is worth and what it may take."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from longthread.context.items import Item, Kind, Ref
from longthread.context.plan import Layer, Reason
from longthread.context.policy import Policy
from longthread.context.sizing import Scale

DOCUMENT_PASSAGES = 5
LONGEST_PASSAGE = 500
SHORTEST_DUPLICATE = 24
"""A shorter text ("Yes.", a number) means something else each time it is said."""

SHARPNESS = 4
"""Turns a score into a value: twice the score is far more than twice as likely to help."""

LITTLE_FOUND = 0.1
"""Values are judged as parts of their sum, but the best of a poor lot is not made precious by that."""


def value(item: Item) -> float:
    return float((item.score or 0.0) ** SHARPNESS)


def density(item: Item, scale: Scale) -> float:
    return value(item) / scale.cost(item, Layer.RECALLED)


def price_unit(relevant: Sequence[Item], policy: Policy, little: float = LITTLE_FOUND) -> float:
    """The density at which a usual recall would hold all that was found."""
    return max(sum(map(value, relevant)), little) / policy.usual_recall


@dataclass
class Choice:
    """`room` is the tokens left, and `seen` all that the prompt says so far, folded.

    Passages that are `fixed` have been read ahead and cannot change. The others took `added` tokens.
    """

    scale: Scale
    policy: Policy
    room: int
    seen: str
    fixed: frozenset[Ref] = frozenset()
    taken: dict[Ref, Item] = field(default_factory=dict)
    added: int = 0

    def starting_with(self, read: Sequence[Item]) -> "Choice":
        """A new choice from this empty one. Its room is negative if they do not fit."""
        pairs = pairwise([None, *read])
        size = sum(self.scale.cost(item, Layer.RECALLED, before) for before, item in pairs if item)
        seen = "\n".join([self.seen, *(item.folded for item in read)])
        taken = {item.ref: item for item in read}
        return replace(self, room=self.room - size, seen=seen, fixed=frozenset(taken), taken=taken)

    def offer(self, item: Item) -> Reason | None:
        """Takes it, or says why not."""
        if self._repeats(item):
            return Reason.DUPLICATE
        if item.ref in self.fixed:
            return Reason.READ_AHEAD
        if held := self.taken.get(item.ref):
            item = replace(held, spans=None).only(*held.parts, *item.parts)
        elif self._has_enough(item.ref.kind):
            return Reason.TOO_MANY
        size = self.cost(item)
        cost = size - self.cost(held) if held else size
        if cost > self.room or (held and size > LONGEST_PASSAGE):
            return Reason.OVER_BUDGET
        self.taken[item.ref] = item
        self.room -= cost
        self.added += cost
        self.seen += "\n" + item.folded
        return None

    def cost(self, item: Item) -> int:
        return self.scale.cost(item, Layer.RECALLED)

    def says(self, item: Item) -> bool:
        taken = self.taken.get(item.ref)
        return item.folded in taken.folded if taken else item.ref.kind is Kind.FACT and self._repeats(item)

    def worth(self, relevant: Sequence[Item]) -> float:
        return sum(value(item) for item in relevant if self.says(item))

    def _repeats(self, item: Item) -> bool:
        is_telling = len(item.folded) >= SHORTEST_DUPLICATE or item.ref.kind is Kind.FACT
        return is_telling and item.folded in self.seen

    def _has_enough(self, kind: Kind) -> bool:
        if kind is Kind.SECTION:
            sections = sum(ref.kind is Kind.SECTION for ref in self.taken)
            return sections >= min(DOCUMENT_PASSAGES, self.policy.passages)
        return len(self.taken) >= self.policy.passages
