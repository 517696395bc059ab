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

    A change that takes more than the `longest` part of a usual recall is a wait in any case.
    """

    to_read: float
    to_keep: float
    longest: float


WHILE_TYPING = Price(to_read=0.023, to_keep=0.011, longest=inf)
WHEN_FINISHED = Price(to_read=0.17, to_keep=0, longest=0.4)

REVISION = 40
"""A draft that differs from the last before its final this many characters is a new one."""


@dataclass(frozen=True)
class Read:
    """The passages that the model has read for `text`, in prompt order, and the `price` of changing them.

    With no price there is nothing to keep, and the choice is that for a pasted question.
    """

    text: str = ""
    passages: tuple[Item, ...] = ()
    price: Price | None = None

    def towards(self, text: str, *, sent: bool = False) -> "Read":
        """What may stay for this text. Nothing of a discarded draft does."""
        kept = self.text[: max(len(self.text) - REVISION, len(self.text) // 2)]
        if not (self.text and text.strip() and text.startswith(kept)):
            return Read(text)
        last = text.rstrip()[-1]
        goes_on = not sent and (last.isalnum() or last in ",，、'’")
        return replace(self, text=text, price=WHILE_TYPING if goes_on else WHEN_FINISHED)

    def holding(self, passages: tuple[Item, ...]) -> "Read":
        return replace(self, passages=passages)


NOTHING_READ = Read()
