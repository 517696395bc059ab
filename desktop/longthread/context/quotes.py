"""The sentences of some turns as candidate lines of a summary, each with what it would bring."""

import heapq
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from longthread.context.items import GAP, Item, Kind, Role, Span
from longthread.context.language.entities import key_items
from longthread.context.language.lexicon import lexicon, plain
from longthread.context.language.questions import is_small_talk
from longthread.context.language.sentences import sentence_spans
from longthread.context.language.statements import Statement, statements
from longthread.context.language.voice import LONGEST_SENTENCE, clause_spans, is_question
from longthread.context.language.words import terms

LONG_SENTENCE = 140
"""In UTF-8 bytes, which weigh English and Chinese about alike. Longer ones are cut to their clauses."""

MOST_QUOTED = 400
"""Messages. A summary has room for a few lines, and a long imported chat brings thousands at once."""

_LIST_ENTRY = 16
_CUES = ("decision", "denial", "aversion", "correction", "unreal")
_LABEL = re.compile(r"[^:\n]{1,40}: ")
_PIECE = re.compile(rf"\S.{{0,{LONG_SENTENCE}}}(?![!-~])|\S.{{0,{LONG_SENTENCE}}}")

_VITAL = 40.0
_STATEMENT = 6.0
_DECISION = 3.0
_OPEN_QUESTION = 3.0
_KEY_ITEM = 1.5
_TERM = 0.2
_NOT_THE_USER = 0.5


@dataclass(frozen=True)
class Quote:
    """`worth` prices each thing that the line says; a summary earns each of them once.

    A line is `essential` if it is a statement or a decision of the user's.
    """

    label: str
    text: str
    items: tuple[str, ...]
    worth: Mapping[str, float]
    essential: bool

    @property
    def line(self) -> str:
        return self.label + self.text


def quotes(items: Sequence[Item]) -> list[Quote]:
    """Everything but small talk, in order. Of very many messages, only the most important are read."""
    found: list[Quote] = []
    read = heapq.nlargest(MOST_QUOTED, range(len(items)), key=lambda at: (items[at].score or 0, at))
    for item in (items[at] for at in sorted(read)):
        if item.ref.kind is Kind.SUMMARY:
            found += (quote for line in item.text.splitlines() for quote in _of_summary_line(line))
        else:
            label = f"{' '.join(item.author.split()) or item.role.title()}: "
            found += _of_message(label, item.text, item.role is Role.USER, unanswered=item is items[-1])
    return found


def _of_summary_line(line: str) -> Iterator[Quote]:
    """A quoted line stays as it is. A model's prose is taken sentence by sentence."""
    label = found[0] if (found := _LABEL.match(line)) else ""
    text = line.removeprefix(label)
    by_user = label[:-2].lower() not in (Role.ASSISTANT, Role.TOOL)
    for piece in [text] if label else [text[start:end] for start, end in sentence_spans(text)]:
        if not is_small_talk(piece):
            yield _quote(label, piece, statements(piece) if by_user else [], by_user, unanswered=False)


def _of_message(label: str, text: str, by_user: bool, unanswered: bool) -> Iterator[Quote]:
    facts: dict[Span, list[Statement]] = {}
    for fact in statements(text) if by_user else []:
        facts.setdefault(fact.span, []).append(fact)
    for span in sentence_spans(text):
        sentence, stated = " ".join(text[slice(*span)].split()), facts.get(span, [])
        if stated or not is_small_talk(lexicon(sentence).pattern("vocative").sub("", sentence)):
            for piece in _cut(sentence, stated):
                yield _quote(label, piece, stated, by_user, unanswered)


def _quote(label: str, text: str, facts: Sequence[Statement], by_user: bool, unanswered: bool) -> Quote:
    words, flat, items = lexicon(text), plain(text), tuple(key_items(text))
    content = terms(text)
    asks = is_question(flat, words)
    decides = not asks and words.has("decision", flat)
    point = (
        _VITAL * any(fact.vital or fact.corrects for fact in facts)
        + _STATEMENT * bool(facts)
        + _DECISION * decides
        + _OPEN_QUESTION * (asks and unanswered)
    )
    worth = dict.fromkeys(content, _TERM) | {f"item:{item.casefold()}": _KEY_ITEM for item in items}
    worth[f"point:{flat.casefold().rstrip('.!')}"] = point
    share = 1 if by_user else _NOT_THE_USER
    essential = by_user and (bool(facts) or decides)
    return Quote(label, text, items, {key: share * value for key, value in worth.items()}, essential)


def _cut(sentence: str, facts: Sequence[Statement]) -> list[str]:
    """The sentence or, if it is long, the clauses that matter. Run-on text comes in pieces."""
    if _size(sentence) <= LONG_SENTENCE or any(fact.vital for fact in facts):
        return [sentence]
    if len(sentence) > LONGEST_SENTENCE:
        return _PIECE.findall(sentence)
    spans = clause_spans(plain(sentence), lexicon(sentence))
    kept: list[Span] = []
    follows = False
    for start, end in spans:
        clause = sentence[start:end]
        # The first clause says what the rest is about, and a short one carries on a list.
        leans = (follows and _size(clause) <= _LIST_ENTRY) or not (kept or facts)
        if wanted := leans or _matters(clause, facts):
            kept.append((kept.pop()[0] if follows else start, end))
        follows = wanted
    return [GAP.join(sentence[start:end] for start, end in kept) or sentence]


def _matters(clause: str, facts: Sequence[Statement]) -> bool:
    words = lexicon(clause)
    cued = any(words.has(cue, plain(clause)) for cue in _CUES) or any(fact.value in clause for fact in facts)
    return cued or bool(key_items(clause) or statements(clause))


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
