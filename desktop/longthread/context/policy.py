"""The settings that shape a prompt, and the budgets that follow from them."""

from dataclasses import dataclass

from longthread.context.language.questions import QuestionKind
from longthread.context.strategies import DEFAULT_STRATEGY, STRATEGIES, Search, Strategy
from longthread.errors import InputError

SMALLEST_WINDOW = 512
USUAL_REPLY = 1024
SAFETY_MARGIN = 0.01
SMALLEST_RECENT_SHARE = 0.15

USUAL_RECALL = 0.83
"""Passages are read anew each turn, so with the question they usually get this part of recall's share."""

SMALL_INPUT = 1800
"""Half of the input beyond this goes to recall too, if the other layers leave it."""

SPARE_FOR_RECALL = 450
"""What a doubtful question may take beyond recall's share, even in a small window."""


@dataclass(frozen=True)
class Shares:
    """Parts of the input. Recent turns get the rest, and what one layer leaves another may use."""

    state: float = 0.10
    summaries: float = 0.10
    recalled: float = 0.40


PRESETS = {
    "balanced": Shares(),
    "chat": Shares(state=0.10, summaries=0.15, recalled=0.20),
    "documents": Shares(state=0.05, summaries=0.05, recalled=0.55),
}


@dataclass(frozen=True)
class Policy:
    """Raises `InputError` for a combination that cannot work. `reply` None follows the window."""

    window: int = 4096
    reply: int | None = None
    strategy: str = DEFAULT_STRATEGY
    shares: Shares = PRESETS["balanced"]
    compaction_mark: float = 0.8
    passages: int = 60
    threshold: float = 0.1
    recall_first: bool = False

    def __post_init__(self) -> None:
        shares = (self.shares.state, self.shares.summaries, self.shares.recalled)
        rules = (
            (self.window >= SMALLEST_WINDOW, f"The window must be at least {SMALLEST_WINDOW} tokens."),
            (self.reserve >= 1, "The reply needs at least one token."),
            (
                self.reserve <= self.window * 3 // 4,
                "The reply may take at most three quarters of the window.",
            ),
            (self.strategy in STRATEGIES, f"The strategy must be one of: {', '.join(STRATEGIES)}."),
            (min(shares) >= 0, "A layer's share cannot be negative."),
            (
                sum(shares) <= 1 - SMALLEST_RECENT_SHARE,
                f"The shares must leave {SMALLEST_RECENT_SHARE:.0%} of the input for recent turns.",
            ),
            (0.3 <= self.compaction_mark <= 1, "The compaction mark must be between 30% and 100%."),
            (self.passages >= 0, "The number of passages cannot be negative."),
            (0 <= self.threshold <= 1, "The relevance threshold must be between 0 and 1."),
        )
        for holds, complaint in rules:
            if not holds:
                raise InputError(complaint)

    @property
    def parts(self) -> Strategy:
        return STRATEGIES[self.strategy]

    @property
    def reserve(self) -> int:
        return min(USUAL_REPLY, self.window // 5) if self.reply is None else self.reply

    @property
    def limit(self) -> int:
        """The most tokens a rendered prompt may have."""
        return self.window - self.reserve

    @property
    def input(self) -> int:
        """What the layers share. The margin absorbs the template's own tokens."""
        return int(self.limit * (1 - SAFETY_MARGIN))

    def share(self, part: float) -> int:
        return int(self.input * part)

    def recall_budget(self, kind: QuestionKind) -> int:
        """The most that recall may take for a question of this kind, if the other layers leave it."""
        if kind is QuestionKind.SMALL_TALK or not self.shares.recalled:
            return 0
        if kind is QuestionKind.FOLLOW_UP:
            return self.share(self.shares.recalled / 2)
        return self.share(self.shares.recalled) + max(SPARE_FOR_RECALL, self._surplus)

    @property
    def usual_recall(self) -> int:
        """Past this many tokens, a passage must be worth the time that it takes to read."""
        return max(1, self.share(USUAL_RECALL * self.shares.recalled) + self._surplus)

    @property
    def _surplus(self) -> int:
        return max(0, self.input - SMALL_INPUT) // 2

    def recent_budget(self, prefix: int) -> int:
        """Room for word-for-word turns, when the layers before them really use `prefix` tokens."""
        recall = self.share(self.shares.recalled) if self.parts.search is Search.HYBRID else 0
        return max(self.input - prefix - recall, self.share(SMALLEST_RECENT_SHARE))
