"""Turning the steps of a replay into outcomes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from operator import eq

from longthread.assistant.planner import Prepared
from longthread.assistant.replay import Step
from longthread.context.items import Kind, Ref
from longthread.context.plan import Entry, Fate, Layer, Plan, Reason
from longthread.context.strategies import STRATEGIES
from longthread.exchange.comparison import Outcome, Stretch
from longthread.exchange.transcript import Probe, Said
from longthread.memory.store import Store


class Observer:
    """Must see every step, in order, while the replay's store is open."""

    def __init__(self, store: Store, pinned: frozenset[int]) -> None:
        self.outcomes: list[Outcome] = []
        self._store, self._pinned = store, pinned
        self._said = 0
        self._rows: dict[int, int] = {}
        self._chats: defaultdict[str, list[range]] = defaultdict(list)
        self._instructions: dict[str, int] = {}
        self._previous: dict[str, tuple[int, ...]] = {}
        self._entries: dict[Entry, Entry] = {}

    def see(self, step: Step) -> None:
        if isinstance(step.line, Said):
            self._add_row(step)
        if step.prepared:
            self.outcomes.append(self._outcome(step, step.prepared))

    def _add_row(self, step: Step) -> None:
        row, ranges = self._said, self._chats[step.line.chat]
        self._said += 1
        ranges.append(range(ranges.pop().start if ranges and ranges[-1].stop == row else row, row + 1))
        if step.message is None:
            self._instructions[step.line.chat] = row
            return
        self._rows[step.message.id] = row
        if row in self._pinned:
            self._store.messages.pin(step.message.id, True)

    def _outcome(self, step: Step, prepared: Prepared) -> Outcome:
        plan, tokens, chat = prepared.plan, prepared.prompt.tokens, step.line.chat
        shared = sum(takewhile(bool, map(eq, self._previous.get(chat, ()), tokens)))
        # Most entries recur from turn to turn, so a long run holds each of them once.
        sent = tuple(self._entries.setdefault(entry, entry) for entry in plan.sent())
        stretches = tuple(_joined(self._stretches(step, plan)))
        outcome = Outcome(replace(plan, ledger=sent), stretches, len(tokens), len(tokens) - shared)
        if isinstance(step.line, Probe):
            return replace(outcome, passed=step.passed, prompt=prepared.prompt.text)
        self._previous[chat] = tokens
        return outcome

    def _stretches(self, step: Step, plan: Plan) -> Iterator[Stretch]:
        """From the general to the particular, ending with the messages that were sent."""
        summarized = plan.earlier_fate is Fate.SUMMARIZED
        reason = Reason.IN_SUMMARY if summarized else STRATEGIES[plan.strategy].drops
        if len(self._chats) > 1:
            yield Stretch(0, self._said, Fate.DROPPED, None)
        for rows in self._chats[step.line.chat]:
            yield Stretch(rows.start, rows.stop, plan.earlier_fate, reason)
        # A search result that was not sent leaves its message where it was: in a summary, say.
        telling = (entry for entry in plan.ledger if entry.fate.sent or entry.layer is Layer.RECENT)
        for entry in sorted(
            telling, key=lambda entry: (entry.fate.sent, entry.item.ref.kind is Kind.MESSAGE)
        ):
            if (row := self._row(step, entry)) is not None:
                yield Stretch(row, row + 1, entry.fate, entry.reason)

    def _row(self, step: Step, entry: Entry) -> int | None:
        if entry.layer is Layer.QUESTION:
            return self._rows[step.message.id] if step.message else None
        if entry.layer is Layer.SYSTEM:
            return self._instructions.get(step.line.chat)
        message_id = self._message_id(entry.item.ref)
        return None if message_id is None else self._rows.get(message_id)

    def _message_id(self, ref: Ref) -> int | None:
        """A fact counts for the message that it quotes."""
        if ref.kind is Kind.FACT:
            return self._store.facts.get(ref.id).message_id
        return ref.id if ref.kind is Kind.MESSAGE else None


def _joined(stretches: Iterable[Stretch]) -> list[Stretch]:
    joined: list[Stretch] = []
    for stretch in stretches:
        if joined and joined[-1] == stretch._replace(start=joined[-1].start, stop=stretch.start):
            joined[-1] = joined[-1]._replace(stop=stretch.stop)
        else:
            joined.append(stretch)
    return joined
