"""Changing the passages that were read ahead no more than the draft's growth is worth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import inf

from longthread.context.choice import Choice, density, price_unit
from longthread.context.drafts import Price
from longthread.context.items import Item


@dataclass(frozen=True)
class TopUps:
    """The ways to keep a start of what was `read` and add some of the `relevant`, which come densest first.

    The question is `asked` tokens long, and is read again whenever the passages before it change.
    """

    empty: Choice
    read: Sequence[Item]
    relevant: Sequence[Item]
    asked: int

    def chosen(self, price: Price, enough: float, best: Choice) -> Choice:
        """The most profitable or, if that lacks `enough` of the worth of `best`, one with all of it."""
        choice, possible = self._most_profitable(price) or best, best.worth(self.relevant)
        if possible - choice.worth(self.relevant) <= (1 - enough) * max(possible, price.little):
            return choice
        needed = [item for item in self.relevant if best.says(item)]
        return next((choice for choice in self._adding(needed) if all(map(choice.says, needed))), best)

    def _most_profitable(self, price: Price) -> Choice | None:
        scale, policy = self.empty.scale, self.empty.policy
        unit, as_read = price_unit(self.relevant, policy, price.little), self.empty.starting_with(self.read)

        def profit(choice: Choice) -> float:
            anew = 0 if choice is as_read else choice.added + self.asked
            tokens = price.to_read * anew + price.to_keep * (self.empty.room - choice.room)
            return choice.worth(self.relevant) - unit * tokens

        bar = unit * (price.to_read + price.to_keep)
        wanted = list(takewhile(lambda item: density(item, scale) >= bar, self.relevant))
        unchanged = [as_read] if as_read.room >= 0 else []
        changed = self._adding(wanted, price.most * policy.usual_recall - self.asked)
        return max([*unchanged, *changed], key=profit, default=None)

    def _adding(self, wanted: Sequence[Item], most: float = inf) -> Iterator[Choice]:
        """Ever shorter starts that fit, each with at `most` so many tokens of the wanted after it."""
        costs = [self.empty.cost(item) for item in wanted]
        for length in range(len(self.read), -1, -1):
            choice = self.empty.starting_with(self.read[:length])
            for item, cost in zip(wanted, costs, strict=True):
                if choice.added + cost <= most:
                    choice.offer(item)
            if choice.room >= 0:
                yield choice
