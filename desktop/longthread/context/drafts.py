"""How far the passages read ahead must follow a growing draft.

Adding a passage makes the model read the draft again, and replacing one makes it read all that follows. So
passages stay for as long as they are nearly the best choice. The bar drops once the sentence has ended,
because the user may then be waiting.
"""

from dataclasses import dataclass, replace

from longthread.context.items import Item

WHILE_TYPING = 0.97
WHEN_FINISHED = 0.93
"""Parts of the value of the best choice."""

TOP_UP = 200
"""Tokens beyond recall's budget that passages read ahead may take, if the window has them."""

REVISION = 40
"""A draft that differs from the last before its final this many characters is a new one."""


@dataclass(frozen=True)
class Read:
    """The passages that the model has read for `text`, in prompt order, and how good is good `enough`.

    With an `enough` of None there is nothing to keep, and the best choice is made.
    """

    text: str = ""
    passages: tuple[Item, ...] = ()
    enough: float | None = None

    def towards(self, text: str, *, sent: bool = False) -> "Read":
        """What may stay for this text. Nothing of a discarded draft does."""
        kept = self.text[: max(len(self.text) - REVISION, len(self.text) // 2)]
        if not (self.text and text.strip() and text.startswith(kept)):
            return Read(text)
        last = text.rstrip()[-1]
        goes_on = not sent and (last.isalnum() or last in ",，、'’")
        return replace(self, text=text, enough=WHILE_TYPING if goes_on else WHEN_FINISHED)

    def holding(self, passages: tuple[Item, ...]) -> "Read":
        return replace(self, passages=passages)


NOTHING_READ = Read()
