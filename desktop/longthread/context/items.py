"""The things a prompt is made of."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

Span = tuple[int, int]
"""The start and end of a piece of text, as in a slice."""

Count = Callable[[str], int]
"""Counts the tokens of a text."""

Progress = Callable[[int, int], None]
"""Is told how much is done, and of how much."""

GAP = " […] "


def fold(text: str) -> str:
    """The text with case and white space evened out, to ask whether one text holds another."""
    return " ".join(text.casefold().split())


class Role(StrEnum):
    SYSTEM = "system"
    USER = "user"
    ASSISTANT = "assistant"
    TOOL = "tool"


class Ending(StrEnum):
    """How a reply ended."""

    FINISHED = "finished"
    LENGTH = "length"
    STOPPED = "stopped"
    FAILED = "failed"


class Turn(NamedTuple):
    """One message as the chat template receives it."""

    role: Role
    content: str


class Kind(StrEnum):
    INSTRUCTION = "instruction"
    MESSAGE = "message"
    SUMMARY = "summary"
    FACT = "fact"
    SECTION = "section"


class Ref(NamedTuple):
    """Names one stored thing."""

    kind: Kind
    id: int


@dataclass(frozen=True)
class Item:
    """A stored text, or some spans of it, that may go into a prompt.

    `author` is a speaker's name or, for a section, the document's title, heading and page. `place` is
    (thread, position): items of one chat or document that follow each other are neighbours. An `attached`
    message holds a file that the user brought.
    """

    ref: Ref
    role: Role
    source: str
    spans: tuple[Span, ...] | None = None
    author: str = ""
    time: datetime | None = None
    place: tuple[int, int] | None = None
    score: float | None = None
    attached: bool = False

    @property
    def parts(self) -> tuple[Span, ...]:
        return ((0, len(self.source)),) if self.spans is None else self.spans

    @property
    def day(self) -> Hashable:
        """Equal for the items of one day of one chat, and for those of one document."""
        return (self.ref.kind, self.place and self.place[0], self.time and self.time.date())

    @cached_property
    def text(self) -> str:
        return GAP.join(self.source[start:end].strip() for start, end in self.parts)

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    def only(self, *spans: Span) -> "Item":
        """The item cut down to these spans. Text that was already cut out stays out."""
        kept: list[Span] = []
        for low, high in self.parts:
            first = len(kept)
            for start, end in sorted((max(start, low), min(end, high)) for start, end in spans):
                if start >= end:
                    continue
                if len(kept) > first and not self.source[kept[-1][1] : start].strip():
                    kept[-1] = (kept[-1][0], max(end, kept[-1][1]))
                else:
                    kept.append((start, end))
        return replace(self, spans=tuple(span for span in kept if self.source[slice(*span)].strip()))

    def without(self, span: Span) -> "Item":
        return self.only((0, span[0]), (span[1], len(self.source)))
