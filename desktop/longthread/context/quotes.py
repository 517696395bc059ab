"""The sentences of some turns as candidate lines of a summary, each with what it would bring."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from longthread.context.items import GAP, Item, Kind, Role, Span
from longthread.context.language.entities import key_items
from longthread.context.language.lexicon import lexicon, plain
from longthread.context.language.questions import is_small_talk
from longthread.context.language.sentences import sentence_spans
from longthread.context.language.statements import Statement, statements
from longthread.context.language.voice import clause_spans, is_question
from longthread.context.language.words import terms

LONG_SENTENCE = 140
"""In UTF-8 bytes, which weigh English and Chinese about alike. Longer ones are cut to their clauses."""

_LONGEST_CLAUSE = 160
_LABEL = re.compile(r"[^:\n]{1,40}: ")
_WORDS = re.compile(rf"\S.{{0,{_LONGEST_CLAUSE}}}(?=\s|\Z)|\S.{{0,{_LONGEST_CLAUSE}}}", re.DOTALL)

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
    """Everything but small talk, in order."""
    found: list[Quote] = []
    for item in items:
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
        if not is_small_talk(sentence):
            for piece in _cut(sentence, stated):
                yield _quote(label, piece, stated, by_user, unanswered)


def _quote(label: str, text: str, facts: Sequence[Statement], by_user: bool, unanswered: bool) -> Quote:
    words, folded, items = lexicon(text), plain(text), tuple(key_items(text))
    content = terms(text)
    asks = is_question(folded, words)
    decides = not asks and words.has("decision", folded)
    point = (
        _VITAL * any(fact.vital or fact.corrects for fact in facts)
        + _STATEMENT * bool(facts)
        + _DECISION * decides
        + _OPEN_QUESTION * (asks and unanswered)
    )
    worth = dict.fromkeys(content, _TERM) | {f"item:{item.casefold()}": _KEY_ITEM for item in items}
    worth[f"point:{folded.casefold().rstrip('.!')}"] = point
    share = 1 if by_user else _NOT_THE_USER
    essential = by_user and (bool(facts) or decides)
    return Quote(label, text, items, {key: share * value for key, value in worth.items()}, essential)


def _cut(sentence: str, facts: Sequence[Statement]) -> list[str]:
    """The sentence or, if it is long, the parts of it that matter. A fact's parts stay on one line."""
    if len(sentence.encode(errors="replace")) <= LONG_SENTENCE:
        return [sentence]
    spans = clause_spans(plain(sentence), lexicon(sentence))
    if not facts:
        return [piece for span in spans for piece in _WORDS.findall(sentence, *span)]
    kept: list[Span] = []
    for index, span in enumerate(spans):
        if _matters(sentence[slice(*span)], facts):
            follows = kept and kept[-1][1] == spans[index - 1][1]
            kept.append((kept.pop()[0], span[1]) if follows else span)
    return [GAP.join(sentence[start:end] for start, end in kept) or sentence]


def _matters(clause: str, facts: Sequence[Statement]) -> bool:
    words = lexicon(clause)
    cued = any(words.has(cue, plain(clause)) for cue in ("decision", "denial", "correction", "aversion"))
    return (
        cued or any(fact.value in clause for fact in facts) or bool(key_items(clause) or statements(clause))
    )
