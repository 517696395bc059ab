"""Why did it forget? The path that some words took towards one prompt, and what would get them there."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from longthread.assistant.assistant import Assistant
from longthread.context.items import Item, Kind, Role, fold
from longthread.context.plan import Entry, Fate, Layer, Plan, Reason
from longthread.context.strategies import DEFAULT_STRATEGY, STRATEGIES, Search
from longthread.memory.chats import Chat
from longthread.memory.messages import Message

MESSAGES_EXAMINED = 200
MOST_TRAILS = 5


class Step(Enum):
    SAID_LATER = auto()
    OTHER_SPACE = auto()
    OTHER_BRANCH = auto()
    OTHER_CHAT = auto()
    IN_DOCUMENT = auto()
    EXCLUDED = auto()
    FORGOTTEN = auto()
    TRIMMED = auto()
    CUT_OUT = auto()
    SUMMARIZED = auto()
    LOST_IN_SUMMARY = auto()
    KEPT_IN_SUMMARY = auto()
    NOT_SEARCHED = auto()
    NOT_FOUND = auto()
    UNDER_THRESHOLD = auto()
    OVER_BUDGET = auto()
    NOT_WAITED_FOR = auto()
    TOO_MANY = auto()
    IN_PROMPT = auto()


class Remedy(Enum):
    PIN = auto()
    INCLUDE = auto()
    SWITCH_BRANCH = auto()
    USE_LAYERED = auto()
    LOWER_THRESHOLD = auto()
    MORE_PASSAGES = auto()
    RAISE_WINDOW = auto()


@dataclass(frozen=True)
class Fix:
    """`value` is the id of the message to change, or the setting's new value."""

    remedy: Remedy
    value: float = 0


@dataclass(frozen=True)
class Trail:
    """What became of one place where the words stand. The last of the `steps` is the verdict.

    `entry` is the ledger's line for that verdict, if it has one. `chat` is set when it is another chat.
    """

    source: Item
    steps: tuple[Step, ...]
    entry: Entry | None = None
    chat: Chat | None = None
    fixes: tuple[Fix, ...] = ()


_MISSES = {
    Reason.UNDER_THRESHOLD: Step.UNDER_THRESHOLD,
    Reason.OVER_BUDGET: Step.OVER_BUDGET,
    Reason.CROWDED_OUT: Step.OVER_BUDGET,
    Reason.NOT_WORTH_THE_WAIT: Step.NOT_WAITED_FOR,
    Reason.READ_AHEAD: Step.NOT_WAITED_FOR,
    Reason.TOO_MANY: Step.TOO_MANY,
}
_OUT_OF_REACH = (Step.SAID_LATER, Step.OTHER_SPACE, Step.OTHER_BRANCH)


class Inquiry:
    """Into the `plan` of a reply or, with no `reply_id`, of the chat's next turn.

    The steps say what happened then; the fixes are those that would still change something now.
    """

    def __init__(self, assistant: Assistant, chat_id: int, plan: Plan, reply_id: int | None = None) -> None:
        self._assistant, self._store, self._plan = assistant, assistant.store, plan
        self._chat = self._store.chats.get(chat_id)
        self._policy = assistant.workspace.settings_of(self._chat).policy
        self._reply = self._store.messages.get(reply_id) if reply_id else None
        aside = (
            self._store.messages.leading_to(self._reply.id) if self._reply and not self._reply.chosen else []
        )
        self._own_branch = {message.id for message in aside}

    def phrase(self, phrase: str) -> list[Trail]:
        """Empty if it was never said. The user's first saying leads, and the question comes last."""
        if not (words := fold(phrase)):
            return []
        said = self._store.messages.containing(phrase.strip(), MESSAGES_EXAMINED)
        trails = [self._trail(message, words) for message in reversed(said)]
        trails += self._beyond_messages(words, trails)
        return sorted(trails, key=_precedence)[:MOST_TRAILS]

    def message(self, message_id: int) -> Trail:
        return self._trail(self._store.messages.get(message_id), "")

    def _trail(self, message: Message, words: str) -> Trail:
        """With no `words`, any part of the message counts."""
        chat = None if message.chat_id == self._chat.id else self._store.chats.get(message.chat_id)
        source = replace(message.item, spans=None)
        carrier = self._carrier(message, words)
        if not carrier and (barrier := self._barrier(message, words, chat)):
            trail = Trail(source, (barrier,), None, chat)
        else:
            verdict, entry = (Step.IN_PROMPT, carrier) if carrier else self._search(source, words)
            trail = Trail(source, (*self._departure(message, carrier), verdict), entry, chat)
        return replace(trail, fixes=tuple(self._fixes(trail, message)))

    def _carrier(self, message: Message, words: str) -> Entry | None:
        """What took the words into the prompt: the message, a fact that quotes it, or its summary."""
        own = {message.ref, *(fact.item.ref for fact in self._store.facts.of_message(message.id))}
        direct = [e for e in self._plan.sent() if e.item.ref in own and words in fold(e.item.text)]
        if direct or not self._is_summarized(message):
            return min(direct, key=lambda entry: entry.item.ref != message.ref, default=None)
        wanted = words or fold(message.content)
        summaries = (entry for entry in self._plan.sent() if entry.item.ref.kind is Kind.SUMMARY)
        return next((entry for entry in summaries if wanted and wanted in fold(entry.item.text)), None)

    def _barrier(self, message: Message, words: str, other: Chat | None) -> Step | None:
        signs = {
            Step.OTHER_SPACE: other is not None and other.space_id != self._chat.space_id,
            Step.SAID_LATER: self._reply is not None and message.id >= self._reply.id,
            Step.OTHER_BRANCH: not self._is_on_branch(message),
            Step.EXCLUDED: message.excluded or self._reason(message) is Reason.EXCLUDED,
            Step.FORGOTTEN: bool(message.forgotten)
            and not (message.item.text and words in fold(message.item.text)),
        }
        return next((step for step, shows in signs.items() if shows), None)

    def _departure(self, message: Message, carrier: Entry | None) -> tuple[Step, ...]:
        """How it left the word-for-word history, if it did."""
        if message.chat_id != self._chat.id:
            return (Step.OTHER_CHAT,)
        if carrier and carrier.layer in (Layer.RECENT, Layer.QUESTION):
            return ()
        if self._is_summarized(message):
            kept = carrier and carrier.item.ref.kind is Kind.SUMMARY
            return (Step.KEPT_IN_SUMMARY if kept else Step.SUMMARIZED if carrier else Step.LOST_IN_SUMMARY,)
        cut = any(e.item.ref == message.ref and e.fate is Fate.SHORTENED for e in self._plan.ledger)
        return (Step.CUT_OUT if cut else Step.TRIMMED,)

    def _search(self, source: Item, words: str) -> tuple[Step, Entry | None]:
        """Why recall did not bring it back."""
        for entry in self._plan.ledger:
            meant = entry.item.ref == source.ref or (words and words in fold(entry.item.text))
            if meant and entry.layer is not Layer.RECENT and entry.reason in _MISSES:
                return _MISSES[entry.reason], entry
        searches = STRATEGIES[self._plan.strategy].search is not Search.NONE
        return Step.NOT_FOUND if searches else Step.NOT_SEARCHED, None

    def _beyond_messages(self, words: str, trails: list[Trail]) -> list[Trail]:
        """Instructions, facts and summaries in the user's own wording, and documents."""
        known = {trail.entry.item.ref for trail in trails if trail.entry}
        sent = [e for e in self._plan.sent() if e.item.ref not in known and words in fold(e.item.text)]
        found = [Trail(entry.item, (Step.IN_PROMPT,), entry) for entry in sent]
        hits = self._assistant.search(words, [self._chat.space_id], by_meaning=False)
        unsent = (hit.item for hit in hits if all(hit.item.ref != entry.item.ref for entry in sent))
        sections = (item for item in unsent if item.ref.kind is Kind.SECTION and words in fold(item.source))
        return found + [self._unsent_section(item, words) for item in sections]

    def _unsent_section(self, section: Item, words: str) -> Trail:
        verdict, entry = self._search(section, words)
        trail = Trail(replace(section, spans=None), (Step.IN_DOCUMENT, verdict), entry)
        return replace(trail, fixes=tuple(self._settings_fixes(trail)))

    def _fixes(self, trail: Trail, message: Message) -> Iterator[Fix]:
        verdict = trail.steps[-1]
        if verdict is Step.EXCLUDED and message.excluded:
            yield Fix(Remedy.INCLUDE, message.id)
        if verdict is Step.OTHER_BRANCH and not message.chosen:
            yield Fix(Remedy.SWITCH_BRANCH, message.id)
        if verdict in (Step.NOT_SEARCHED, Step.NOT_FOUND, *_MISSES.values()):
            if not (trail.chat or message.pinned or Step.CUT_OUT in trail.steps):
                yield Fix(Remedy.PIN, message.id)
            yield from self._settings_fixes(trail)

    def _settings_fixes(self, trail: Trail) -> Iterator[Fix]:
        policy, verdict = self._policy, trail.steps[-1]
        if policy.strategy != DEFAULT_STRATEGY:
            yield Fix(Remedy.USE_LAYERED)
        if verdict is Step.UNDER_THRESHOLD and trail.entry:
            # A stored score was rounded, perhaps upwards.
            below = math.floor((trail.entry.item.score or 0) * 100 - 0.1) / 100
            if 0 < below < policy.threshold:
                yield Fix(Remedy.LOWER_THRESHOLD, below)
        if verdict is Step.TOO_MANY and policy.passages <= (taken := len(self._plan.sent(Layer.RECALLED))):
            yield Fix(Remedy.MORE_PASSAGES, 2 * max(1, taken))
        lacked_room = {Step.TRIMMED, Step.CUT_OUT, Step.OVER_BUDGET, Step.NOT_WAITED_FOR} & set(trail.steps)
        if lacked_room and (wider := self._wider_window()) > policy.window:
            yield Fix(Remedy.RAISE_WINDOW, wider)

    def _wider_window(self) -> int:
        runtime, double = self._assistant.runtime, 2 * self._plan.window
        return min(double, runtime.model.info.trained_window) if runtime.is_loaded else 0

    def _is_on_branch(self, message: Message) -> bool:
        aside = self._own_branch and message.chat_id == self._chat.id
        return message.id in self._own_branch if aside else message.chosen

    def _is_summarized(self, message: Message) -> bool:
        before = message.chat_id == self._chat.id and message.position < self._plan.earlier
        return before and self._plan.earlier_fate is Fate.SUMMARIZED and self._is_on_branch(message)

    def _reason(self, message: Message) -> Reason | None:
        return next((entry.reason for entry in self._plan.ledger if entry.item.ref == message.ref), None)


def carry_out(assistant: Assistant, chat_id: int, fix: Fix) -> None:
    """The strategy is the chat's own; other settings hold for all chats. A new window reloads the model."""
    store, number = assistant.store, int(fix.value)
    with assistant.changing():
        match fix.remedy:
            case Remedy.PIN:
                store.messages.pin(number, True)
            case Remedy.INCLUDE:
                store.exclude(number, False)
            case Remedy.SWITCH_BRANCH:
                store.messages.choose(number)
            case Remedy.USE_LAYERED:
                assistant.choose_strategy(chat_id, DEFAULT_STRATEGY)
            case Remedy.LOWER_THRESHOLD:
                assistant.configure(assistant.settings.with_policy(threshold=fix.value))
            case Remedy.MORE_PASSAGES:
                assistant.configure(assistant.settings.with_policy(passages=number))
            case Remedy.RAISE_WINDOW:
                assistant.configure(assistant.settings.with_policy(window=number))
                assistant.load_model()


def _precedence(trail: Trail) -> tuple[bool, ...]:
    asked = trail.entry is not None and trail.entry.layer is Layer.QUESTION
    return asked, trail.steps[-1] in _OUT_OF_REACH, trail.source.role is not Role.USER, trail.chat is not None
