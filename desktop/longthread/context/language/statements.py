"""The facts that a user's message states, found by the lexicon's rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from longthread.context.items import Span
from longthread.context.language.lexicon import Lexicon, lexicon, plain
from longthread.context.language.names import is_name, is_region, is_town
from longthread.context.language.voice import (
    Clause,
    Sentence,
    ends_pretence,
    own_sentences,
    own_words,
    starts_pretence,
)

__all__ = ["FactKind", "Statement", "ends_pretence", "own_words", "starts_pretence", "statements"]

CUE_REACH = 24
"""Characters on each side of a clause in which a rule's cue counts."""

TOPIC_REACH = 160
"""Characters on each side of a clause that tell what it is about."""

SENTENCES_AT_EACH_END = 200
"""Between them a message is data rather than speech. It can still be recalled."""


class FactKind(StrEnum):
    IDENTITY = "identity"
    PREFERENCE = "preference"
    CONFIRMED = "confirmed"
    TASK = "task"


@dataclass(frozen=True)
class Statement:
    """A fact stated by the sentence at `span`.

    `slot` names a thing that has one value at a time, and is empty where many facts can hold at once.
    `value` is the sentence's own words for the value, or for what is liked, refused or decided.
    `corrects` says that the sentence is worded as a change.
    """

    kind: FactKind
    span: Span
    vital: bool = False
    slot: str = ""
    value: str = ""
    corrects: bool = False


def statements(text: str, previous: str = "") -> list[Statement]:
    """The facts in the user's message after their `previous` one, in order. A sentence may give several."""
    sentences = list(own_sentences(text, previous))
    del sentences[SENTENCES_AT_EACH_END:-SENTENCES_AT_EACH_END]
    remembered = _remembered(sentences)
    return [fact for each in sentences for fact in _of_sentence(each, text, each.span in remembered)]


def _remembered(sentences: Sequence[Sentence]) -> set[Span]:
    """The sentences to be remembered. A bare "Remember that." means the one before it, or else the next."""
    spans = set()
    for index, sentence in enumerate(sentences):
        words = lexicon(sentence.text)
        if words.opens("bare_remember", sentence.text):
            meant = index - 1 if index and not sentence.text.endswith(":") else index + 1
            spans |= {neighbour.span for neighbour in sentences[meant : meant + 1]}
        elif words.has("remember", sentence.text) and not words.has("reminiscence", sentence.text):
            spans.add(sentence.span)
    return spans


def _of_sentence(sentence: Sentence, text: str, remembered: bool) -> list[Statement]:
    words = lexicon(sentence.text)
    whole = Clause(sentence.span[0], sentence.text)
    found = [
        fact
        for clause in sentence.clauses
        if (
            fact := _of_change("revision", clause, sentence, text, words)
            or _of_clause(clause, sentence, text, words)
        )
    ]
    if renewed := _of_change("renewal", whole, sentence, text, words):
        found = [renewed]
    if not found:
        return [Statement(FactKind.CONFIRMED, sentence.span, vital=True)] if remembered else []
    corrects = words.has("correction", sentence.text)
    return [
        replace(fact, vital=fact.vital or remembered, corrects=fact.corrects or corrects)
        for fact in _distinct(found)
    ]


def _distinct(facts: Sequence[Statement]) -> list[Statement]:
    """One for each slot, and one for the rest, so that the sentence outlives the correction of a slot."""
    slotted = {fact.slot: fact for fact in facts if fact.slot}
    rest = [fact for fact in facts if not fact.slot]
    rest.sort(key=lambda fact: (not fact.vital, fact.kind is FactKind.TASK))
    return [*slotted.values(), *rest[:1]]


def means_home(value: str, clause: Clause, text: str) -> bool:
    """Whether someone who "moved to" the value lives there, and has not just changed tools or teams.

    A name on no list needs talk of a household, or one person's move with no more said of it than when.
    """
    if is_town(value) or is_region(value):
        return True
    words, around = lexicon(clause.words), _around(clause, text, TOPIC_REACH)
    if not is_name(value) or words.has("not_a_town", value) or words.has("tool_talk", around):
        return False
    return words.has("household", around) or words.opens("plain_move", clause.words)


def _around(clause: Clause, text: str, reach: int = CUE_REACH) -> str:
    return plain(text[max(0, clause.start - reach) : clause.start + len(clause.words) + reach])


def _of_change(form: str, clause: Clause, sentence: Sentence, text: str, words: Lexicon) -> Statement | None:
    """Reads "move my flight to Friday" as "my flight is Friday", so that every slot can be changed."""
    for match in filter(None, (pattern.match(clause.text) for pattern in words.forms(form))):
        start = clause.start - len(clause.subject) + match.start("value")
        for opening in words.table(form).values():
            restated = Clause(start, match["value"], opening.format(thing=match["thing"]))
            if (fact := _of_clause(restated, sentence, text, words)) and fact.slot:
                return replace(fact, corrects=True)
    return None


def _of_clause(clause: Clause, sentence: Sentence, text: str, words: Lexicon) -> Statement | None:
    said = clause.text
    for rule in words.rules:
        if not (match := rule.pattern.match(said)):
            continue
        groups = match.groupdict()
        is_vague = groups.get("value") and words.opens("vague", groups["value"])
        if is_vague or (rule.cue and not words.has(rule.cue, _around(clause, text))):
            continue
        shift = clause.start - len(clause.subject)
        value = text[shift + match.start("value") : shift + match.end("value")] if groups.get("value") else ""
        if rule.literal and not means_home(value, clause, text):
            continue
        slot = rule.slot_for(groups.get("thing") or "", words)
        vital = rule.vital and not words.has("passing", said)
        return Statement(FactKind(rule.kind), sentence.span, vital, slot, value.strip(), rule.corrects)
    return None
