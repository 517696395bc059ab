"""What the lab measures: one conversation, and how each strategy treated it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from longthread.context.items import Role
from longthread.context.plan import Fate, Plan, Reason
from longthread.exchange.transcript import Probe, Said


@dataclass(frozen=True)
class Moment:
    """A turn: one of the user's messages, or a probe. Messages are known by their row, counted from 0.

    `said` messages exist by then. `needs` are the rows that last said what a probe expects.
    """

    line: Said | Probe
    said: int
    needs: tuple[int, ...] = ()

    @property
    def text(self) -> str:
        return self.line.question if isinstance(self.line, Probe) else self.line.content


@dataclass(frozen=True)
class Conversation:
    """`pinned` holds rows."""

    title: str
    lines: tuple[Said | Probe, ...]
    pinned: frozenset[int] = frozenset()

    @cached_property
    def messages(self) -> list[Said]:
        return [line for line in self.lines if isinstance(line, Said)]

    @cached_property
    def turns(self) -> list[Moment]:
        turns, said = [], 0
        for line in self.lines:
            if isinstance(line, Probe):
                turns.append(Moment(line, said, self._needs(line, said)))
                continue
            said += 1
            if line.role is Role.USER:
                turns.append(Moment(line, said))
        return turns

    @cached_property
    def probes(self) -> dict[int, Probe]:
        """By turn."""
        return {at: turn.line for at, turn in enumerate(self.turns) if isinstance(turn.line, Probe)}

    @cached_property
    def needed(self) -> list[int]:
        return sorted({row for turn in self.turns for row in turn.needs})

    def _needs(self, probe: Probe, said: int) -> tuple[int, ...]:
        rows = (self._last_saying(Probe(probe.chat, "", (text,)), said) for text in probe.expect)
        return tuple(sorted({row for row in rows if row is not None}))

    def _last_saying(self, phrase: Probe, said: int) -> int | None:
        return next((row for row in reversed(range(said)) if phrase.passes(self.messages[row].content)), None)


class Stretch(NamedTuple):
    """Rows that met the same fate. There is no `reason` for those of another chat that were not recalled."""

    start: int
    stop: int
    fate: Fate
    reason: Reason | None


@dataclass(frozen=True)
class Outcome:
    """One turn under one strategy. Later `stretches` lie over earlier ones. The plan has only what was sent.

    `anew` counts the tokens after the start that the prompt shares with the previous turn's.
    Only a probe has `passed` and keeps its `prompt`.
    """

    plan: Plan
    stretches: tuple[Stretch, ...]
    tokens: int
    anew: int
    passed: bool | None = None
    prompt: str = ""

    def of(self, row: int) -> Stretch | None:
        """None for a message that had not been said yet."""
        return next((each for each in reversed(self.stretches) if each.start <= row < each.stop), None)


@dataclass(frozen=True)
class Run:
    """One outcome for each turn, and `answers` by turn.

    `counter` names the model that counted tokens, and is None for estimates. `words_only` means that the
    strategy searches by meaning and had no embedder.
    """

    strategy: str
    outcomes: tuple[Outcome, ...]
    counter: str | None
    words_only: bool
    answers: Mapping[int, str] = field(default_factory=dict)

    @property
    def passed(self) -> int:
        return sum(bool(outcome.passed) for outcome in self.outcomes)

    @property
    def mean_tokens(self) -> int:
        return round(fmean(outcome.tokens for outcome in self.outcomes))

    @property
    def mean_anew(self) -> int:
        return round(fmean(outcome.anew for outcome in self.outcomes))
