"""How far the passages read ahead must follow a growing draft.

Replacing one passage makes the model read all that follow it again. So passages stay, and are added to,
for as long as the result is nearly the best choice. At Send the bar drops, because now the user waits.
"""

from dataclasses import dataclass, replace

from longthread.context.items import Item

TOP_UP = 200
"""Tokens that may be added at a time beyond need, and that may go beyond recall's budget."""

REVISION = 40
"""A draft that differs from the last before its final this many characters is a new one."""


@dataclass(frozen=True)
class Appetite:
    """Parts of the value of the best choice. Only what it `needs` is worth reading anything again for."""

    needs: float
    wants: float


TYPING = Appetite(needs=0.97, wants=0.97)
FINISHED = Appetite(needs=0.97, wants=1.0)
SENT = Appetite(needs=0.93, wants=0.93)


@dataclass(frozen=True)
class Read:
    """The passages that the model has read for `text`, in prompt order.

    With no `appetite`, there is nothing to keep and the best choice is made.
    """

    text: str = ""
    passages: tuple[Item, ...] = ()
    appetite: Appetite | None = None

    def towards(self, text: str, *, sent: bool = False) -> "Read":
        """What may stay for this text. Nothing of a discarded draft does."""
        kept = self.text[: max(len(self.text) - REVISION, len(self.text) // 2)]
        if not (self.text and text.strip() and text.startswith(kept)):
            return Read(text)
        if sent:
            return replace(self, text=text, appetite=SENT)
        last = text.rstrip()[-1]
        return replace(self, text=text, appetite=TYPING if last.isalnum() or last in ",，、'’" else FINISHED)

    def holding(self, passages: tuple[Item, ...]) -> "Read":
        return replace(self, passages=passages)


NOTHING_READ = Read()
