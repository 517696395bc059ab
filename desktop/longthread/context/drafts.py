"""How far the passages read ahead follow a growing draft.

Adding a passage makes the model read the draft again, and replacing one makes it read all that follows.
While the user types that is nearly free. Once the sentence has ended they may be waiting, and it is dear.
"""

from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from longthread.context.items import Item


class Price(NamedTuple):
    """What a usual recall's worth of tokens must bring to be read, and to stay, as parts of all value found.

    No more than the `most` part of a usual recall is added at once.
    """

    to_read: float
    to_keep: float
    most: float


WHILE_TYPING = Price(to_read=0.023, to_keep=0.011, most=inf)
WHEN_FINISHED = Price(to_read=0.1, to_keep=0, most=0.27)

NEARLY = 0.75
"""Whatever the price, a typed question gets this part of a pasted one's value."""

BEHIND = 16
"""A model that last caught up more characters ago is too slow to spare the user a wait, so it gets all."""

REVISION = 40
"""A draft that differs from the last before its final this many characters is a new one."""


@dataclass(frozen=True)
class Read:
    """The passages that the model has read for `text`, in prompt order, and the `price` of changing them.

    With no price there is nothing to keep, and the choice is that for a pasted question. `caught_up` is the
    length of the latest draft whose whole prompt was read.
    """

    text: str = ""
    passages: tuple[Item, ...] = ()
    price: Price | None = None
    caught_up: int = 0

    @property
    def enough(self) -> float:
        """The least part of a pasted question's value that will do."""
        return 1.0 if len(self.text) - self.caught_up > BEHIND else NEARLY

    def towards(self, text: str, *, sent: bool = False) -> "Read":
        """What may stay for this text. Nothing of a discarded draft does."""
        kept = self.text[: max(len(self.text) - REVISION, len(self.text) // 2)]
        if not (self.text and text.strip() and text.startswith(kept)):
            return Read(text)
        last = text.rstrip()[-1]
        goes_on = not sent and (last.isalnum() or last in ",，、'’")
        return replace(self, text=text, price=WHILE_TYPING if goes_on else WHEN_FINISHED)

    def holding(self, passages: tuple[Item, ...], *, whole: bool) -> "Read":
        return replace(self, passages=passages, caught_up=len(self.text) if whole else self.caught_up)


NOTHING_READ = Read()
