"""Which passages stay while a draft grows.

Replacing one passage makes the model read all that follow it again. So passages are chosen freely only
between words, when more typing is to come. The last word can only add a few at the end.
"""

from dataclasses import dataclass, replace

from longthread.context.items import Item
from longthread.context.language.chunks import estimate_tokens

TOP_UP = 240
"""Tokens that may be added after the settled passages."""

WORD = 5
CLAUSE = 10
"""Tokens of new text: enough to count as a word where there are no spaces, and too much for a top-up."""

REVISION = 40
"""A draft that differs from the last before its final this many characters is a new one."""

_ENDINGS = tuple(".?!。？！")


@dataclass(frozen=True)
class Read:
    """The passages read ahead for `text`, in prompt order.

    The first `settled` of them were chosen when the text had `settled_at` characters, and stay.
    """

    text: str = ""
    passages: tuple[Item, ...] = ()
    settled: int = 0
    settled_at: int = 0

    def towards(self, text: str, *, sent: bool = False) -> "Read":
        """What may stay for this text. Nothing of a discarded draft does."""
        if not text.startswith(self.text[: max(len(self.text) - REVISION, len(self.text) // 2)]):
            return Read(text, settled_at=len(text))
        new = text[self.settled_at :]
        size = estimate_tokens(new[: REVISION * CLAUSE])
        goes_on = not (sent or text.rstrip().endswith(_ENDINGS)) and (
            size >= WORD or any(map(str.isspace, new))
        )
        if goes_on or size > CLAUSE or len(text) < self.settled_at:
            return Read(text, self.passages, settled_at=len(text))
        return replace(self, text=text)

    def holding(self, passages: tuple[Item, ...]) -> "Read":
        """With the passages that were then chosen."""
        settled = len(passages) if self.settled_at == len(self.text) else min(self.settled, len(passages))
        return replace(self, passages=passages, settled=settled)


NOTHING_READ = Read()
