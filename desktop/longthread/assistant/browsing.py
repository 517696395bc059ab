"""Finding one's way among spaces, chats and branches."""

from collections.abc import Collection

from longthread.assistant.assistant import Assistant
from longthread.context.items import Kind, Ref
from longthread.memory.chats import Chat
from longthread.memory.messages import Message


def existing_space(assistant: Assistant, space_id: int) -> int:
    """That space or, if it is gone, the first."""
    ids = [space.id for space in assistant.store.spaces.all()]
    return space_id if space_id in ids else ids[0]


def blank_chat(assistant: Assistant, space_id: int) -> Chat:
    """Made only if the space has none."""
    space_id = existing_space(assistant, space_id)
    return assistant.store.chats.blank(space_id) or assistant.new_chat(space_id)


def latest_chat(assistant: Assistant, space_id: int) -> Chat:
    chats = [
        chat for chat in assistant.store.chats.all(existing_space(assistant, space_id)) if not chat.archived
    ]
    return max(chats, key=lambda chat: chat.updated) if chats else blank_chat(assistant, space_id)


def switch_branch(assistant: Assistant, message_id: int, step: int) -> None:
    messages = assistant.store.messages
    ids = messages.alternatives(messages.get(message_id))
    messages.choose(ids[(ids.index(message_id) + step) % len(ids)])


def message_behind(assistant: Assistant, ref: Ref) -> Message | None:
    """A message itself, the one that a fact quotes, or the last that a summary stands for."""
    store = assistant.store
    match ref.kind:
        case Kind.MESSAGE:
            return store.messages.get(ref.id)
        case Kind.SUMMARY:
            return store.messages.get(store.summaries.get(ref.id).last_id)
        case Kind.FACT if message_id := store.facts.get(ref.id).message_id:
            return store.messages.get(message_id)
    return None


def messages_behind(assistant: Assistant, refs: Collection[Ref]) -> dict[Ref, Message]:
    """For each message itself, and for each fact the message that it quotes, if these still exist."""
    facts = assistant.store.facts.with_ids(ref.id for ref in refs if ref.kind is Kind.FACT)
    ids = {ref: ref.id for ref in refs if ref.kind is Kind.MESSAGE}
    ids |= {fact.item.ref: fact.message_id for fact in facts if fact.message_id}
    messages = {message.id: message for message in assistant.store.messages.with_ids(ids.values())}
    return {ref: messages[message_id] for ref, message_id in ids.items() if message_id in messages}
