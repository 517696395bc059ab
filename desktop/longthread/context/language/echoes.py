"""The sentences of a reply that say a fact back to the user."""

from longthread.context.items import Span, fold
from longthread.context.language.corrections import Claim
from longthread.context.language.entities import key_items
from longthread.context.language.lexicon import lexicon
from longthread.context.language.sentences import sentence_spans
from longthread.context.language.words import mentions, terms


def marks(claim: Claim) -> set[str]:
    """The words by which it would be recognized: its value, and its names and numbers."""
    return {claim.value or claim.quote.rstrip(".!。！"), *key_items(claim.quote)}


def echoes(claim: Claim, reply: str, *, answers_it: bool) -> list[Span]:
    """In the answer to the claim's own message any mention counts.

    Elsewhere Porto may be only a city, so the sentence must address the user and share another word.
    """
    wanted = [fold(mark) for mark in marks(claim)]
    said = set(terms(claim.quote))

    def is_echo(sentence: str) -> bool:
        if not any(mentions(fold(sentence), mark) for mark in wanted):
            return False
        shared = said.intersection(terms(sentence))
        return answers_it or (
            lexicon(sentence).has("addressed", sentence) and len(shared) >= min(2, len(said))
        )

    return [span for span in sentence_spans(reply) if is_echo(reply[slice(*span)])]
