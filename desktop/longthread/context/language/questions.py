"""What sort of message the user sent, which decides what is worth recalling for it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from longthread.context.items import Role
from longthread.context.language.dates import Period, period
from longthread.context.language.entities import key_items
from longthread.context.language.lexicon import Lexicon, lexicon, plain
from longthread.context.language.words import terms

READ_AT_EACH_END = 400
"""Characters. In a long message the request stands before or after what was pasted."""

FOLLOW_UP_TERMS = 3
"""With more content words than this, a message can be searched on its own."""


class QuestionKind(StrEnum):
    SMALL_TALK = "small talk"
    FOLLOW_UP = "follow-up"
    PAST = "past"
    DOCUMENTS = "documents"
    TASK = "task"


@dataclass(frozen=True)
class Question:
    """`speaker` is whose earlier words it asks for, and `period` the time it names."""

    kind: QuestionKind
    speaker: Role | None = None
    period: Period | None = None
    wants_advice: bool = False
    wants_summary: bool = False


def classify(text: str, now: datetime) -> Question:
    if is_small_talk(text):
        return Question(QuestionKind.SMALL_TALK)
    if len(text) > 2 * READ_AT_EACH_END:
        text = f"{text[:READ_AT_EACH_END]}\n{text[-READ_AT_EACH_END:]}"
    words, flat = lexicon(text), plain(text).strip()
    speaker = _speaker(flat, words)
    return Question(
        _kind(flat, speaker, words),
        speaker,
        period(flat, now),
        wants_advice=not speaker and words.has("advice", flat),
        wants_summary=words.has("summary", flat),
    )


def is_small_talk(text: str) -> bool:
    """Whether there is nothing in it but greetings, thanks and acknowledgements."""
    if len(text) > READ_AT_EACH_END:
        return False
    rest, found = lexicon(text).pattern("small_talk").subn("", " ".join(plain(text).split()))
    return not any(map(str.isalnum, rest)) and (found > 0 or "?" not in rest)


def _speaker(text: str, words: Lexicon) -> Role | None:
    named = [role for role in (Role.USER, Role.ASSISTANT) if words.has(f"{role}_said", text)]
    return named[0] if len(named) == 1 else None


def _kind(text: str, speaker: Role | None, words: Lexicon) -> QuestionKind:
    if words.has("documents", text):
        return QuestionKind.DOCUMENTS
    if speaker or words.has("past", text):
        return QuestionKind.PAST
    content = len(terms(text))
    leans = words.opens("follow_up", text) or (words.has("pointer", text) and not key_items(text))
    if not content or (leans and content <= FOLLOW_UP_TERMS and not _names_something(text, words)):
        return QuestionKind.FOLLOW_UP
    return QuestionKind.TASK


def _names_something(text: str, words: Lexicon) -> bool:
    """A name says what to search for, and the last exchange would drown it. A day or an amount does not."""
    return words.has("identifier", text) or any(not words.has("literal", item) for item in key_items(text))
