"""Turns the bytes of generated tokens into whole characters of reasoning and answer."""

import codecs
from collections.abc import Iterator
from enum import Enum, auto

from longthread.inference.model import Piece

THINK, END_THINK = "<think>", "</think>"


class Phase(Enum):
    OPENING = auto()
    REASONING = auto()
    ANSWER = auto()


def first_phase(frame_end: str) -> Phase:
    """Where a reply starts, given the template's last text, which is empty when a reply is continued."""
    if frame_end.rstrip().endswith(THINK):
        return Phase.REASONING
    return Phase.OPENING if frame_end else Phase.ANSWER


class ReplyStream:
    """Reasoning can only open a reply; a tag later in the answer is text."""

    def __init__(self, phase: Phase) -> None:
        self._phase = phase
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._held = ""
        self._after_tag = phase is Phase.REASONING

    def feed(self, data: bytes) -> Iterator[Piece]:
        self._held += self._decoder.decode(data)
        if self._phase is Phase.OPENING:
            self._open()
        if self._phase is Phase.REASONING:
            yield from self._reason()
        if self._phase is Phase.ANSWER:
            yield from self.finish()

    def finish(self) -> Iterator[Piece]:
        """Gives up the text held back as the possible start of a tag. Half a character is dropped."""
        return self._release(len(self._held))

    def _open(self) -> None:
        text = self._held.lstrip()
        if text.startswith(THINK):
            self._enter(Phase.REASONING, text.removeprefix(THINK))
        elif not THINK.startswith(text):
            self._phase = Phase.ANSWER

    def _reason(self) -> Iterator[Piece]:
        if END_THINK in self._held:
            yield from self._release(self._held.index(END_THINK))
            self._enter(Phase.ANSWER, self._held.removeprefix(END_THINK))
        else:
            started = max(size for size in range(len(END_THINK)) if self._held.endswith(END_THINK[:size]))
            yield from self._release(len(self._held) - started)

    def _enter(self, phase: Phase, rest: str) -> None:
        self._phase, self._held, self._after_tag = phase, rest, True

    def _release(self, size: int) -> Iterator[Piece]:
        text, self._held = self._held[:size], self._held[size:]
        if text := text.lstrip() if self._after_tag else text:
            self._after_tag = False
            yield Piece(text, reasoning=self._phase is Phase.REASONING)
