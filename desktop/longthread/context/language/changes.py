"""Sentences like "The trip is off", which are facts only if they end or alter one that is known."""

from collections.abc import Iterator
from dataclasses import dataclass

from longthread.context.language.lexicon import Rule, lexicon, plain
from longthread.context.language.statements import SENTENCES_AT_EACH_END, FactKind, Statement, means_home
from longthread.context.language.voice import Clause, Sentence, own_sentences


@dataclass(frozen=True)
class Change:
    """The `statement` takes the place of a fact whose slot ends in its own and which holds the words `named`.

    Its value is the new one or, if something has only ended, the whole `clause`.
    """

    statement: Statement
    clause: str
    named: str

    def covers(self, other: Statement) -> bool:
        """Whether the other is only another reading of the same words."""
        is_inside = other.value == self.statement.value if other.slot else other.value in self.clause
        return other.span == self.statement.span and is_inside and not other.vital


def changes(text: str, previous: str = "") -> list[Change]:
    """Every way to read the user's message, after their `previous` one, as a change, in order."""
    return [
        change
        for sentence in own_sentences(text, previous)[:SENTENCES_AT_EACH_END]
        for clause in sentence.clauses
        for rule in lexicon(sentence.text).changes
        for change in _read(rule, clause, sentence, text)
    ]


def _read(rule: Rule, clause: Clause, sentence: Sentence, text: str) -> Iterator[Change]:
    words, match = lexicon(sentence.text), rule.pattern.match(clause.text)
    if not match or (rule.unless and words.has(rule.unless, sentence.text)):
        return
    # "I switched to Bosch" could be about a job or a drill, unless the message says which.
    if rule.cue and not words.has(rule.cue, plain(text)):
        return
    groups, shift = match.groupdict(""), clause.start - len(clause.subject)
    said = text[clause.start : clause.start + len(clause.words)]
    value = text[shift + match.start("value") : shift + match.end("value")] if groups.get("value") else said
    if rule.literal and not means_home(value, clause, text):
        return
    slot = rule.slot_for(groups.get("thing", ""), words)
    statement = Statement(FactKind(rule.kind), sentence.span, slot=slot, value=value, corrects=True)
    yield Change(statement, said, groups.get("old", ""))
