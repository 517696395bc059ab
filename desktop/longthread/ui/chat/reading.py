"""What the chat pane reads from the store. All of it runs on a worker."""

from collections.abc import Iterable
from dataclasses import dataclass

from longthread.assistant.assistant import Assistant
from longthread.assistant.values import Chat, Message
from longthread.context.items import Ending, Kind, Role
from longthread.ui.problems import problem_text
from longthread.ui.transcript import Row, Source, State

_STATES = {
    Ending.FINISHED: State.FINISHED,
    Ending.LENGTH: State.CUT_OFF,
    Ending.STOPPED: State.STOPPED,
    Ending.FAILED: State.FAILED,
}


@dataclass(frozen=True)
class Handle:
    """Names a chat. The id alone does not, for a private chat has a store and ids of its own."""

    assistant: Assistant
    id: int

    @property
    def is_private(self) -> bool:
        return self.assistant.store.folder is None


@dataclass(frozen=True)
class Outline:
    """All that is shown of a chat but its messages."""

    handle: Handle
    chat: Chat
    length: int
    strategy: str


def outline(assistant: Assistant, chat: Chat) -> Outline:
    strategy = assistant.workspace.settings_of(chat).policy.strategy
    return Outline(Handle(assistant, chat.id), chat, assistant.store.messages.length(chat.id), strategy)


def rows(shown: Outline, start: int, stop: int) -> list[Row]:
    assistant = shown.handle.assistant
    # Loading a plan for every reply is only worth it where there is something to cite.
    cites = bool(assistant.library.all(shown.chat.space_id))
    return [
        row_of(
            message,
            assistant.store.messages.alternatives(message),
            _sources(assistant, message) if cites else (),
        )
        for message in assistant.store.messages.between(shown.chat.id, start, stop)
    ]


def row_of(message: Message, alternatives: list[int], sources: Iterable[Source] = ()) -> Row:
    state = _STATES[message.ending]
    if state in (State.FINISHED, State.CUT_OFF) and message.reasoning and not message.content.strip():
        state = State.ONLY_REASONING
    return Row(
        id=message.id,
        position=message.position,
        role=message.role,
        text=message.content,
        author=message.author,
        reasoning=message.reasoning,
        time=message.time,
        pinned=message.pinned,
        excluded=message.excluded,
        attached=message.document_id is not None,
        branch=sum(other < message.id for other in alternatives),
        branches=len(alternatives),
        tokens_per_second=message.speed,
        state=state,
        error=problem_text(message.problem),
        sources=tuple(sources),
    )


def _sources(assistant: Assistant, message: Message) -> list[Source]:
    account = assistant.account(message.id) if message.role is Role.ASSISTANT else None
    sections = [entry.item for entry in account.plan.sent()] if account else []
    refs = {item.author: item.ref for item in reversed(sections) if item.ref.kind is Kind.SECTION}
    return [Source(label, ref) for label, ref in reversed(refs.items()) if label]
