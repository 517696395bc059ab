"""How a new fact stands to those already known."""

from dataclasses import replace

from longthread.context.items import Role, fold
from longthread.context.language.changes import Change
from longthread.context.language.corrections import amends, could_replace, is_changed, repeats, supersedes
from longthread.context.language.questions import QuestionKind, classify
from longthread.context.language.statements import FactKind
from longthread.context.language.words import mentions
from longthread.memory.facts import Fact
from longthread.memory.messages import Message
from longthread.memory.store import Store


def file_fact(store: Store, fact: Fact, amended: Fact | None = None) -> Fact:
    """Stores a new fact, and settles which it repeats or corrects. One that amends another takes its slot."""
    facts = store.facts
    related = [other for other in facts.related(fact) if _comparable(fact, other)]
    current = set(facts.current_among(other.id for other in related))
    standing = [other for other in related if other in current]
    corrected = [old for old in related if old.time <= fact.time and supersedes(fact.claim, old.claim)]
    if amended or amends(fact.claim):
        own = [old for old in corrected if old in current and old.chat_id == fact.chat_id]
        corrected = [amended, *facts.repetitions(amended.id)] if amended else own[:1]
        fact = _in_place_of(corrected[0], fact) if corrected else fact
    first = next(
        (old for old in standing if repeats(fact.claim, old.claim) and old.vital >= fact.vital), None
    )
    fact = facts.add(fact, first)
    if fact.claim.kind is not FactKind.TASK:
        store.index.put(fact.space_id, fact.item)
    for old in corrected:
        facts.supersede(old, fact)
    # An import can bring a fact that was corrected before it arrived.
    for newer in related:
        if newer.time > fact.time and not amends(newer.claim) and supersedes(newer.claim, fact.claim):
            facts.supersede(fact, newer)
    return fact


def fact_meant(store: Store, space_id: int, message: Message, value: str) -> Fact | None:
    """The fact that "Actually it's Graz" corrects, if there is no doubt.

    That is the one that the user's last message ended with or, if that asked about the past, the one that the
    reply gave.
    """
    before = _last_exchange(store, message)
    if not before:
        return None
    asked = before[0]
    end = len(asked.content.rstrip())
    candidates = [fact for fact in store.facts.of_message(asked.id) if fact.span and fact.span[1] == end]
    if not candidates and classify(asked.content, asked.time).kind is QuestionKind.PAST:
        reply = before[-1].item.folded
        known = (fact for fact in store.facts.current(space_id) if fact.claim.value)
        candidates = [fact for fact in known if mentions(reply, fold(fact.claim.value))]
    fitting = [
        fact for fact in candidates if fact.author == message.author and could_replace(value, fact.claim)
    ]
    return fitting[0] if len(fitting) == 1 else None


def previous_words(store: Store, message: Message) -> str:
    """What the user said in the exchange before this message."""
    return next((said.content for said in _last_exchange(store, message)), "")


def fact_changed(store: Store, new: Fact, change: Change) -> Fact | None:
    """The fact that the change ends or alters, if exactly one fits."""
    facts = store.facts
    if new.claim.slot:
        known = facts.in_slot(new.space_id, new.claim.slot)
    else:
        about = replace(new, claim=replace(new.claim, value=change.named))
        known = facts.current_among(old.id for old in facts.related(about))
    earlier = (
        old
        for old in known
        if _comparable(new, old) and old.time <= new.time and old.message_id != new.message_id
    )
    fitting = [old for old in earlier if is_changed(old.claim, new.claim, change.named)]
    is_clear = all(repeats(old.claim, fitting[0].claim) for old in fitting[1:])
    return fitting[0] if fitting and is_clear else None


def _last_exchange(store: Store, message: Message) -> list[Message]:
    """The user's message before this one, with its reply if it has one."""
    before = store.messages.leading_to(message.id, message.position - 2)[:-1]
    starts = [at for at, said in enumerate(before) if said.role is Role.USER]
    return before[starts[-1] :] if starts else []


def _in_place_of(old: Fact, new: Fact) -> Fact:
    claim = replace(new.claim, kind=old.claim.kind, slot=old.claim.slot)
    return replace(new, claim=claim, vital=new.vital or old.vital)


def _comparable(fact: Fact, other: Fact) -> bool:
    """Two people's facts say nothing of each other, and nor does the task state of two chats."""
    one_chat = fact.chat_id == other.chat_id or FactKind.TASK not in (fact.claim.kind, other.claim.kind)
    return one_chat and (fact.author == other.author or not (fact.author and other.author))
