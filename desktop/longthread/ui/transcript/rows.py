"""What the transcript is given, and what it reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from longthread.context.items import Ref, Role
from longthread.context.plan import Fate


class State(Enum):
    WAITING = auto()
    STREAMING = auto()
    FINISHED = auto()
    CUT_OFF = auto()
    STOPPED = auto()
    ONLY_REASONING = auto()
    FAILED = auto()

    @property
    def live(self) -> bool:
        return self in (State.WAITING, State.STREAMING)


class Action(Enum):
    COPY = auto()
    EDIT = auto()
    REGENERATE = auto()
    CONTINUE = auto()
    RETRY = auto()
    DELETE = auto()
    PIN = auto()
    EXCLUDE = auto()
    WHY_FORGOT = auto()
    PREVIOUS_BRANCH = auto()
    NEXT_BRANCH = auto()


class Source(NamedTuple):
    label: str
    ref: Ref


@dataclass(frozen=True)
class Row:
    """One message. `position` in the chosen branch, and `branch` among its siblings, count from 0."""

    id: int
    position: int
    role: Role
    text: str
    author: str = ""
    reasoning: str = ""
    time: datetime | None = None
    pinned: bool = False
    excluded: bool = False
    attached: bool = False
    branch: int = 0
    branches: int = 1
    tokens_per_second: float | None = None
    state: State = State.FINISHED
    error: str = ""
    sources: tuple[Source, ...] = ()

    @property
    def actions(self) -> list[Action]:
        """Those that make sense for this message now."""
        if self.state.live:
            return [Action.COPY] if self.text else []
        offered = {
            Action.COPY: bool(self.text),
            Action.EDIT: self.role is Role.USER,
            Action.REGENERATE: self.role is Role.ASSISTANT,
            Action.CONTINUE: self.state in (State.CUT_OFF, State.STOPPED),
            Action.RETRY: self.state in (State.FAILED, State.ONLY_REASONING),
            Action.PIN: True,
            Action.EXCLUDE: True,
            Action.WHY_FORGOT: True,
            Action.PREVIOUS_BRANCH: self.branch > 0,
            Action.NEXT_BRANCH: self.branch < self.branches - 1,
            Action.DELETE: True,
        }
        return [action for action, sensible in offered.items() if sensible]


@dataclass(frozen=True)
class Fates:
    """What one plan did with the chat's messages."""

    by_id: Mapping[int, Fate] = field(default_factory=dict)
    earlier: int = 0
    earlier_fate: Fate = Fate.DROPPED
    verbatim_from: int | None = None

    def of(self, row: Row) -> Fate | None:
        return self.by_id.get(row.id, self.earlier_fate if row.position < self.earlier else None)
