"""Gathering a chat's layers from memory, and having the engine turn them into a prompt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from longthread.assistant.events import Account
from longthread.assistant.recall import Recall
from longthread.assistant.settings import Settings
from longthread.assistant.workspace import Workspace
from longthread.context.drafts import NOTHING_READ, Read, is_finished
from longthread.context.engine import make_plan
from longthread.context.items import Item, Kind, Ref, Role, Turn
from longthread.context.language.questions import classify
from longthread.context.layers import UNSTORED, Found, Layers
from longthread.context.plan import Layer, Plan, Reason
from longthread.context.policy import Policy
from longthread.context.prompt import turns
from longthread.context.sizing import Scale
from longthread.context.strategies import OPENING_MESSAGES, Search
from longthread.inference.model import Prompt
from longthread.memory.chats import Chat
from longthread.memory.facts import Fact
from longthread.memory.messages import Message, items_of

MOST_STANDING_FACTS = 40
MOST_TASK_FACTS = 5
MOST_IMPORTANT = 60

Additions = Sequence[tuple[Item, Reason]]


def unsent(text: str, author: str = "") -> Item:
    """A question that is not a stored message: a draft, a probe, or an instruction for an idle job."""
    return Item(Ref(Kind.MESSAGE, UNSTORED), Role.USER, text, author=author)


@dataclass(frozen=True)
class Prepared:
    plan: Plan
    prompt: Prompt

    @property
    def account(self) -> Account:
        return Account(self.plan, self.prompt.text, len(self.prompt.tokens))

    @property
    def passages(self) -> tuple[Item, ...]:
        return tuple(entry.item for entry in self.plan.sent(Layer.RECALLED) if entry.reason is Reason.MATCH)

    def read_up_to(self, tokens: int, read: Read) -> Read:
        """Roughly the passages in the first `tokens`. For a finished draft, Send goes on with them all."""
        left, entries = len(self.prompt.tokens) - tokens, self.plan.sent()
        while left > 0 and entries and not is_finished(read.text):
            left -= entries.pop().tokens
        passages = tuple(entry.item for entry in entries if entry.reason is Reason.MATCH)
        return read.holding(passages, whole=tokens == len(self.prompt.tokens))


class Planner:
    """A question stands at a `position` of the chosen branch, and its history is what comes before."""

    def __init__(self, workspace: Workspace, recall: Recall) -> None:
        self._workspace = workspace
        self._store = workspace.store
        self._recall = recall

    def for_question(
        self,
        chat: Chat,
        question: Item,
        position: int,
        *,
        read: Read = NOTHING_READ,
        additions: Additions = (),
        settings: Settings | None = None,
    ) -> Prepared:
        """`read` holds the passages that the model has already read for a draft of this question."""
        settings = settings or self._workspace.settings_of(chat)
        layers = self.layers(chat, position, settings)
        kind = classify(question.text, layers.now)
        match settings.policy.parts.search:
            case Search.HYBRID:
                found = self._recall.hybrid(
                    chat.space_id, question.text, kind, layers.history, settings.policy
                )
            case Search.VECTOR:
                found = self._recall.nearest(chat.space_id, question.text, layers.history, settings.policy)
            case Search.NONE:
                found = Found()
        layers = replace(
            layers,
            question=question,
            found=replace(found, read=read),
            additions=(*layers.additions, *additions),
            dated=kind.period is not None and settings.policy.parts.knows_facts,
        )
        return self._prepared(layers, settings)

    def for_aside(self, chat: Chat, instruction: str, position: int | None = None) -> Prepared:
        """An instruction after the chat as it stands, so that the model reads nothing else anew."""
        settings = replace(self._workspace.settings_of(chat), reasoning=False)
        layers = self.layers(
            chat, self._store.messages.length(chat.id) if position is None else position, settings
        )
        return self._prepared(
            replace(layers, question=unsent(instruction), additions=(), corrections=()), settings
        )

    def prefix(self, chat: Chat) -> Sequence[int]:
        """The tokens that the next prompt starts with, whatever is asked."""
        return self._unfinished(self.for_aside(chat, "").plan, self._workspace.settings_of(chat))

    def opening(self, chat: Chat) -> Sequence[int]:
        """The prefix, and what follows it if anything is recalled: the date, corrections and new facts."""
        settings, prefix = self._workspace.settings_of(chat), self.prefix(chat)
        layers = self.layers(chat, self._store.messages.length(chat.id), settings)
        plan = self._prepared(replace(layers, dated=settings.policy.parts.knows_facts), settings).plan
        tokens = self._unfinished(plan, settings)
        return tokens if tokens[: len(prefix)] == prefix else prefix

    def layers(self, chat: Chat, position: int, settings: Settings) -> Layers:
        """Everything that does not depend on the question."""
        store, policy = self._store, settings.policy
        summaries = store.summaries.chain(chat.id, position) if policy.parts.summarizes else []
        if policy.parts.summarizes:
            history = store.messages.between(chat.id, summaries[-1].stop if summaries else 0, position)
        else:
            history = self._newest(chat, position, policy)
        facts = self._standing(chat) if policy.parts.knows_facts else []
        mark = store.facts.latest_id() if chat.fact_mark is None else chat.fact_mark
        pins = items_of([pin for pin in store.messages.pinned(chat.id) if pin.position < position])
        return Layers(
            question=unsent(""),
            now=self._workspace.clock(),
            instructions=settings.system_prompt,
            state=(
                *((item, Reason.PINNED) for item in pins),
                *((fact.item, reason) for fact, reason in facts if fact.id <= mark),
            ),
            summaries=tuple(summary.item for summary in summaries),
            older=tuple(items_of(self._older(chat, position, policy))),
            history=tuple(message.item for message in history),
            earlier=history[0].position if history else position,
            excluded=frozenset(message.ref for message in history if message.excluded),
            additions=tuple((fact.item, Reason.NEW_FACT) for fact, _ in facts if fact.id > mark),
            corrections=tuple(store.facts.corrections(chat.space_id)) if policy.parts.knows_facts else (),
        )

    def _prepared(self, layers: Layers, settings: Settings) -> Prepared:
        model = self._workspace.runtime.model
        rendered: list[Prompt] = []

        def measure(said: Sequence[Turn]) -> int:
            rendered.append(model.render(said, reasoning=settings.reasoning))
            return len(rendered[-1].tokens)

        plan = make_plan(layers, settings.policy, model.count, measure)
        return Prepared(plan, rendered[-1])

    def _unfinished(self, plan: Plan, settings: Settings) -> Sequence[int]:
        model = self._workspace.runtime.model
        return model.render(turns(plan), reasoning=settings.reasoning, reply=False).tokens

    def _newest(self, chat: Chat, position: int, policy: Policy) -> list[Message]:
        """Just enough to overfill the window."""
        scale = Scale(self._workspace.runtime.model.count)
        newest, room = [], policy.input
        for message in self._store.messages.backwards(chat.id, position):
            newest.append(message)
            room -= sum(scale.cost(item, Layer.RECENT) for item in items_of([message]))
            if room < 0:
                break
        return newest[::-1]

    def _older(self, chat: Chat, position: int, policy: Policy) -> list[Message]:
        match policy.parts.keeps:
            case Reason.OPENING:
                return self._store.messages.between(chat.id, 0, min(position, OPENING_MESSAGES))
            case Reason.IMPORTANT:
                return self._store.messages.most_important(chat.id, position, MOST_IMPORTANT)
        return []

    def _standing(self, chat: Chat) -> list[tuple[Fact, Reason]]:
        facts = self._store.facts
        return [
            *((fact, Reason.STANDING_FACT) for fact in facts.vital(chat.space_id, MOST_STANDING_FACTS)),
            *(
                (fact, Reason.TASK_STATE)
                for fact in facts.task_state(chat.space_id, chat.id, MOST_TASK_FACTS)
            ),
        ]
