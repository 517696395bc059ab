"""Whether a new fact replaces an old one, says it again, or stands beside it."""

from dataclasses import dataclass, replace
from functools import lru_cache

from longthread.context.language.entities import key_items
from longthread.context.language.lexicon import Lexicon, lexicon, plain
from longthread.context.language.names import is_name, is_region, is_town
from longthread.context.language.statements import FactKind, Statement, statements
from longthread.context.language.voice import LONGEST_SENTENCE, clause_spans, own_sentences
from longthread.context.language.words import terms

_SHAPES = ("email", "time", "day", "code", "share", "duration", "amount")
_MOMENTS = frozenset({"time", "day"})
_NAMED = frozenset({"name", "home", "employer"})


@dataclass(frozen=True)
class Claim:
    """A stored fact: a statement with its sentence in place of its span."""

    kind: FactKind
    quote: str
    slot: str = ""
    value: str = ""
    corrects: bool = False


@dataclass(frozen=True)
class _Reading:
    """What a claim is about, and the stand it takes.

    `things` holds the words of each thing it lists, and `scope` those that tell one flight or budget from
    another.
    """

    things: frozenset[frozenset[str]]
    shapes: frozenset[str]
    replaced: frozenset[str]
    scope: frozenset[str]
    denied: bool
    against: bool
    taste: bool
    medical: bool

    @property
    def subject(self) -> frozenset[str]:
        return frozenset().union(*self.things)


def supersedes(new: Claim, old: Claim) -> bool:
    """Whether the old claim stops being true. In doubt both are kept."""
    if new.quote == old.quote or repeats(new, old):
        return False
    now, then = _read(new), _read(old)
    if new.slot and new.slot == old.slot:
        return _is_sure(new, old) and not _shares_slot(new, now, then)
    if then.medical and not (now.medical and (now.denied or then.denied or now.replaced)):
        return False
    if now.replaced:
        return now.replaced <= then.subject and len(then.things) == 1 and _can_displace(new, old)
    if amends(new):
        counted = _named("counted", plain(new.value), lexicon(new.quote))
        return old.kind != FactKind.IDENTITY and bool(now.shapes & then.shapes) and counted <= _gist(old)
    if now.against == then.against or new.kind != old.kind or not then.things:
        return False
    if new.corrects:
        # Taking back one of two allergies leaves the sentence standing for the other.
        return all(any(named <= thing for named in now.things) for thing in then.things)
    return now.things == then.things and (old.corrects or now.denied or (now.taste and then.taste))


def _can_displace(new: Claim, old: Claim) -> bool:
    """Choosing one thing instead of another changes neither who someone is nor what they like."""
    if old.kind is FactKind.IDENTITY:
        return (new.kind, new.slot) == (old.kind, old.slot)
    if old.kind is FactKind.PREFERENCE and new.kind is not old.kind:
        return lexicon(new.quote).has("switch", plain(new.quote)) and not _read(old).taste
    return True


def _shares_slot(new: Claim, now: _Reading, then: _Reading) -> bool:
    """Whether there is room for both: another flight, or one flight's day and its time."""
    # "My flight to Oslo has moved" may be the only flight, but "the food budget" is seldom the whole budget.
    may_be_same = new.corrects and not then.scope and "amount" not in now.shapes
    another = now.scope and now.scope != then.scope and not may_be_same
    other_detail = now.shapes and then.shapes and not now.shapes & then.shapes
    return bool(another or other_detail)


def _is_sure(new: Claim, old: Claim) -> bool:
    """Whether the new claim holds now and without limits, and is worded as a change or gives a like value."""
    words, quote, now, then = lexicon(new.quote), plain(new.quote), _read(new), _read(old)
    if words.has("aside", quote) or (words.has("limit", quote) and not then.shapes & _MOMENTS):
        return False
    if _named("replaced", quote, words) & _gist(old):
        return True
    if new.corrects:
        # "From Evernote to Joplin" names something else as what it replaces.
        return bool(now.shapes or not now.replaced)
    if words.has("addition", quote) or _is_one_of_several(new, old):
        return False
    return bool(now.shapes & then.shapes) or _is_like(new, old)


def _is_one_of_several(new: Claim, old: Claim) -> bool:
    """Being a new driver is no new job, and writing an email no new goal."""
    words = lexicon(new.quote + old.quote)
    if new.slot == "goal":
        return words.has("goal", plain(old.quote)) and not words.has("goal", plain(new.quote))
    return new.slot == "job" and not words.has("livelihood", plain(new.quote))


def _is_like(new: Claim, old: Claim) -> bool:
    """A name for a name, but not "the suburbs" or "Portugal" for "Porto", nor "private" for a number."""
    value, was = plain(new.value), plain(old.value)
    if new.kind is FactKind.TASK or _read(new).denied:
        return True
    if lexicon(new.quote).has("remark", value) or (new.slot == "employer" and is_town(value)):
        return False
    if new.slot == "home" and is_region(value) != is_region(was):
        return False
    if _read(old).shapes:
        return is_name(value) and is_name(was)
    # Someone who types no capitals gives none to a name either.
    is_named = is_name(value) or (new.quote.islower() and new.quote.isascii())
    return is_named or not is_name(was) or new.slot not in _NAMED


def repeats(new: Claim, old: Claim) -> bool:
    """Whether the new claim adds nothing to the old one."""
    if new.slot != old.slot:
        return False
    if _letters(new.quote) == _letters(old.quote):
        return True
    now, then = _read(new), _read(old)
    if new.slot:
        is_same = (now.things, now.denied) == (then.things, then.denied)
        return bool(now.things) and is_same and now.scope <= then.scope
    return new.kind == old.kind and bool(now.things) and now == then and _gist(new) == _gist(old)


def amends(claim: Claim) -> bool:
    """Whether it gives a new value without saying of what, as in "make that 3,000".

    It then supersedes any claim with a value of the same sort, so apply it to the chat's latest one only.
    """
    return not claim.slot and claim.corrects and lexicon(claim.quote).has("amendment", plain(claim.quote))


def bare_correction(text: str, previous: str = "") -> Statement | None:
    """An opening like "Actually it's Graz now", which is a fact only if it is clear what it corrects."""
    for sentence in own_sentences(text[:LONGEST_SENTENCE], previous)[:1]:
        for form in lexicon(sentence.text).forms("bare_correction"):
            if match := form.match(sentence.text):
                value = text[sentence.span[0] :][slice(*match.span("value"))]
                return Statement(FactKind.CONFIRMED, sentence.span, value=value, corrects=True)
    return None


def could_replace(value: str, old: Claim) -> bool:
    """Whether it is another value of the old claim's sort: a day for a day, a name for a name."""
    shapes, then = _shapes(plain(value), lexicon(value)), _read(old)
    if not old.slot or _letters(value) == _letters(old.value):
        return False
    if shapes or then.shapes:
        return bool(shapes & then.shapes)
    return old.kind is FactKind.IDENTITY and not old.value.islower() and bool(key_items(f"{value}, {value}"))


def is_changed(old: Claim, new: Claim, named: str) -> bool:
    """Whether a change that speaks of `named` ends the old claim. Tastes and origins outlast any."""
    then, wanted = _read(old), _content(plain(named), lexicon(named))
    if new.slot:
        return wanted <= _gist(old) and supersedes(replace(new, slot=old.slot), old)
    is_plan = old.kind in (FactKind.CONFIRMED, FactKind.TASK) and not then.denied and len(then.things) == 1
    return is_plan and bool(wanted) and wanted <= then.subject


def topics(claim: Claim) -> set[str]:
    """Index keys: a claim supersedes or repeats only claims with which it shares one."""
    reading = _read(claim)
    keys = {*reading.subject, *reading.replaced, *(f"shape:{shape}" for shape in reading.shapes)}
    return keys | {f"slot:{claim.slot}" if claim.slot else f"quote:{_letters(claim.quote)}"}


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, plain(text).casefold()))


def _gist(claim: Claim) -> frozenset[str]:
    return _content(plain(claim.quote), lexicon(claim.quote))


@lru_cache(maxsize=4096)
def _read(claim: Claim) -> _Reading:
    words, quote = lexicon(claim.quote), plain(claim.quote)
    # A fact that the user wrote or a model proposed comes without a value.
    value = plain(claim.value or next((fact.value for fact in statements(claim.quote)), "")) or quote
    clauses = (quote[start:end] for start, end in clause_spans(quote, words))
    clause = next((clause for clause in clauses if value in clause), quote)
    denied = words.has("denial", clause)
    tail = words.pattern("list_tail").match(quote.partition(value)[2])
    things = (
        _content(part, words) for part in words.pattern("listing").split(value + (tail[0] if tail else ""))
    )
    return _Reading(
        things=frozenset(filter(None, things)),
        shapes=_shapes(value, words),
        replaced=_named("replaced", quote, words) if claim.corrects else frozenset(),
        scope=_named("scope", quote, words),
        denied=denied,
        against=denied != words.has("aversion", clause),
        taste=words.has("taste", clause),
        medical=words.has("medical", clause),
    )


def _named(pattern: str, quote: str, words: Lexicon) -> frozenset[str]:
    """The content of what the first matching form of the pattern picks out."""
    values = (found["value"] for form in words.forms(pattern) if (found := form.search(quote)))
    return _content(next(values, ""), words)


def _content(text: str, words: Lexicon) -> frozenset[str]:
    """The words that say what a claim is about, with plurals and thousands separators evened out."""
    bare = words.pattern("stance").sub(" ", text.replace(",", "")).strip()
    found = terms(bare) or [_letters(bare)]
    return frozenset(term.removesuffix("s").removesuffix("e") or term for term in found if term)


def _shapes(value: str, words: Lexicon) -> frozenset[str]:
    """The sorts of literal in a value. Each is taken out when found, so that a date is not also an amount."""
    shapes = set()
    for shape in _SHAPES:
        value, found = words.pattern(shape).subn(" ", value)
        if found:
            shapes.add(shape)
    return frozenset(shapes)
