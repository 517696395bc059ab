"""Where the lab's conversations come from."""

from dataclasses import replace
from pathlib import Path

from longthread.assistant.scenarios import scenarios
from longthread.context.items import Role
from longthread.errors import Deleted, InputError
from longthread.exchange.comparison import Conversation
from longthread.exchange.transcript import DEFAULT_CHAT, Probe, Said, read_transcript
from longthread.memory.store import Store


def find_conversation(name: str) -> Conversation:
    """A transcript's path, or a scenario such as `trip` or `trip.zh`."""
    if Path(name).is_file():
        return from_file(Path(name))
    for scenario in scenarios():
        if scenario.path.stem in (name, f"{name}.en"):
            return from_file(scenario.path, scenario.title)
    names = ", ".join(dict.fromkeys(scenario.name for scenario in scenarios()))
    raise InputError(
        f"{name} is neither a file nor a scenario.\nThe scenarios: {names}; add .zh for Chinese."
    )


def from_file(path: Path, title: str = "") -> Conversation:
    return _with_turns(Conversation(title or path.name, tuple(read_transcript(path))))


def from_chat(store: Store, chat_id: int) -> Conversation:
    """A copy of the chosen branch, less what the user excluded or had forgotten."""
    chat = store.chats.get(chat_id)
    instructions = chat.options.get("system_prompt")
    lines = [Said(DEFAULT_CHAT, Role.SYSTEM, instructions)] if instructions else []
    pinned = set()
    for message in store.messages.between(chat_id, 0, store.messages.length(chat_id)):
        if message.item.text and not message.excluded:
            if message.pinned:
                pinned.add(len(lines))
            lines.append(Said(DEFAULT_CHAT, message.role, message.item.text, message.author, message.time))
    return _with_turns(Conversation(chat.title, tuple(lines), frozenset(pinned)))


def after_erasure(store: Store, chat_id: int, copy: Conversation) -> Conversation | None:
    """The copy itself if the chat still holds all of it, or else a new one. None if nothing is left."""
    try:
        now = from_chat(store, chat_id)
    except (Deleted, InputError):
        return None
    return copy if copy.title == now.title and set(copy.messages) <= set(now.messages) else now


def with_probe(conversation: Conversation, question: str, phrase: str) -> Conversation:
    """Asks the question at the end. Its prompt must hold the phrase."""
    probe = Probe(conversation.lines[-1].chat, question.strip(), (phrase.strip(),))
    if not (probe.question and probe.expect[0]):
        raise InputError("A probe needs a question, and the words that answer it.")
    if not any(probe.passes(message.content) for message in conversation.messages):
        raise InputError("No message has those exact words, so no strategy could pass.")
    return replace(conversation, lines=(*conversation.lines, probe))


def _with_turns(conversation: Conversation) -> Conversation:
    if not conversation.turns:
        raise InputError("There is nothing to compare: the conversation has no user message and no probe.")
    return conversation
