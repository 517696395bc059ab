"""How far the passages read ahead follow a growing draft.

Adding a passage makes the model read the draft again, and replacing one makes it read all that follows.
While the user types that is nearly free. Once the sentence has ended they may be waiting, and it is dear.
"""

from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from longthread.context.choice import LITTLE_FOUND
from longthread.context.items import Item


class Price(NamedTuple):
    """What a usual recall's worth of tokens must bring to be read, and to stay, as parts of all value found.

    That counts as at least `little`. A change, with the question, may take the `most` part of a usual recall.
    """

    to_read: float
    to_keep: float
    little: float
    most: float


WHILE_TYPING = Price(to_read=0.027, to_keep=0.005, little=LITTLE_FOUND, most=inf)
WHEN_FINISHED = Price(to_read=0.08, to_keep=0, little=0.5, most=0.38)
ONCE_TOPPED_UP = WHEN_FINISHED._replace(most=0)

NEARLY = 0.82
"""Whatever the price, a typed question gets this part of a pasted one's value."""

BEHIND = 4
"""A model that misses more characters in one batch is too slow to spare the user a wait, so it gets all."""

REVISION = 40
"""A draft that differs from the last before its final this many characters is a new one."""


def is_finished(text: str) -> bool:
    """Whether Send may well be the next key."""
    last = text.rstrip()[-1:]
    return not (last.isalnum() or last in ",，、'’")


@dataclass(frozen=True)
class Read:
    """The passages that the model has read for `text`, in prompt order, and the `price` of changing them.

    With no price there is nothing to keep, and the choice is that for a pasted question. A model that falls
    `behind` stays so until it has read a whole prompt.
    """

    text: str = ""
    passages: tuple[Item, ...] = ()
    price: Price | None = None
    behind: bool = False

    @property
    def enough(self) -> float:
        """The least part of a pasted question's value that will do."""
        return 1.0 if self.behind else NEARLY

    def towards(self, text: str, *, sent: bool = False) -> "Read":
        """What may stay for this text. Nothing of a discarded draft does."""
        kept = self.text[: max(len(self.text) - REVISION, len(self.text) // 2)]
        if not (self.text and text.strip() and text.startswith(kept)):
            return Read(text, behind=len(text) > BEHIND)
        if is_finished(text) and text.rstrip() == self.text.rstrip():
            price = ONCE_TOPPED_UP
        else:
            price = WHEN_FINISHED if sent or is_finished(text) else WHILE_TYPING
        return Read(text, self.passages, price, behind=self.behind or len(text) - len(self.text) > BEHIND)

    def holding(self, passages: tuple[Item, ...], *, whole: bool) -> "Read":
        return replace(self, passages=passages, behind=self.behind and not whole)


NOTHING_READ = Read()
