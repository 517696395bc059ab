"""The sentences of some turns as candidate lines of a summary, each with what it would bring."""

import heapq
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from longthread.context.items import GAP, Item, Kind, Role, Span
from longthread.context.language.entities import key_items
from longthread.context.language.lexicon import lexicon, plain
from longthread.context.language.notes import fragments, has_reservation
from longthread.context.language.questions import is_small_talk
from longthread.context.language.sentences import sentence_spans
from longthread.context.language.statements import Statement, statements
from longthread.context.language.voice import LONGEST_SENTENCE, clause_spans, is_question, own_words
from longthread.context.language.words import terms

LONG_SENTENCE = 140
"""In UTF-8 bytes, which weigh English and Chinese about alike. Longer ones are cut to their clauses."""

MOST_QUOTED = 400
"""Messages. A summary has room for a few lines, and a long imported chat brings thousands at once."""

CUT = "…"
NEXT_NOTE = "; "
"""A line of notes reads "User: …my budget is 900; I booked…the Ibis"."""

_LIST_ENTRY = 16
_CUES = ("decision", "correction", "whose")
_LABEL = re.compile(r"[^:\n]{1,40}: ")
_PIECE = re.compile(rf"\S.{{0,{LONG_SENTENCE}}}(?![!-~])|\S.{{0,{LONG_SENTENCE}}}")

_VITAL = 40.0
_STATEMENT = 6.0
_DECISION = 3.0
_OPEN_QUESTION = 3.0
_STATED_ITEM = 6.0
_KEY_ITEM = 1.5
_TERM = 0.2
_NOT_THE_USER = 0.5


@dataclass(frozen=True)
class Quote:
    """`worth` prices each thing that the line says; a summary earns each of them once.

    A line is `essential` if it is a statement, a decision or a particular of the user's, and `pressing` if it
    is also vital, denies something or holds a key item. Its `note` says the same in fewer words.
    """

    label: str
    text: str
    items: tuple[str, ...]
    worth: Mapping[str, float]
    essential: bool
    pressing: bool
    is_note: bool = False

    @property
    def note(self) -> str:
        if self.is_note:
            return self.text
        parts = (part for piece in self.text.split(GAP) for part in fragments(piece))
        return CUT.join(parts).replace(NEXT_NOTE, ", ")

    @property
    def line(self) -> str:
        return self.label + self.text


def quotes(items: Sequence[Item]) -> list[Quote]:
    """All but small talk and code fences, in order. Of very many messages, only the most important."""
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
    """A quoted line stays as it is, and so does each note. A model's prose is taken sentence by sentence."""
    label = found[0] if (found := _LABEL.match(line)) else ""
    text = line.removeprefix(label)
    by_user = label[:-2].lower() not in (Role.ASSISTANT, Role.TOOL)
    if label and by_user and text.startswith(CUT):
        for note in text.removeprefix(CUT).split(NEXT_NOTE):
            yield replace(_quote(label, note, statements(note), by_user, settled=True), is_note=True)
        return
    for piece in [text] if label else [text[start:end] for start, end in sentence_spans(text)]:
        if not is_small_talk(piece):
            facts = statements(piece) if by_user else []
            yield _quote(label, piece, facts, by_user, settled=by_user and bool(_particulars(piece)))


def _of_message(label: str, text: str, by_user: bool, unanswered: bool) -> Iterator[Quote]:
    facts: dict[Span, list[Statement]] = {}
    for fact in statements(text) if by_user else []:
        facts.setdefault(fact.span, []).append(fact)
    particulars = _particulars(text) if by_user else set()
    for span in sentence_spans(text):
        sentence, stated = " ".join(text[slice(*span)].split()).lstrip(f"{CUT} "), facts.get(span, [])
        if sentence.startswith(("```", "~~~")):
            continue
        if stated or not is_small_talk(lexicon(sentence).pattern("vocative").sub("", sentence)):
            for piece in _cut(sentence, stated):
                yield _quote(label, piece, stated, by_user, settled=span in particulars, last=unanswered)


def _particulars(text: str) -> set[Span]:
    """The sentences that give an order number, a price or an exact day in the writer's own voice."""
    words, flat = lexicon(text), plain(text)
    own = own_words(text) if words.has("particular", flat) else []
    return {span for span in own if words.has("particular", flat[slice(*span)])}


def _quote(
    label: str, text: str, facts: Sequence[Statement], by_user: bool, *, settled: bool, last: bool = False
) -> Quote:
    """`settled` says that it is essential whatever its wording."""
    words, flat, items = lexicon(text), plain(text), tuple(key_items(text))
    asks = is_question(flat, words)
    decides = not asks and words.has("decision", flat)
    vital = any(fact.vital or fact.corrects for fact in facts)
    essential = by_user and (bool(facts) or decides or settled)
    pressing = essential and (vital or bool(items) or words.has("denial", flat))
    point = _VITAL * vital + _STATEMENT * (bool(facts) or settled) + _DECISION * decides
    worth = dict.fromkeys(terms(text), _TERM)
    worth |= {f"item:{item.casefold()}": _STATED_ITEM if essential else _KEY_ITEM for item in items}
    worth[f"point:{flat.casefold().rstrip('.!')}"] = point + _OPEN_QUESTION * (asks and last)
    share = 1 if by_user else _NOT_THE_USER
    return Quote(
        label, text, items, {key: share * value for key, value in worth.items()}, essential, pressing
    )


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
    return cued or has_reservation(clause) or bool(key_items(clause) or statements(clause))


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
