"""Summaries made of quotes, and the checks that a model's summary must pass."""

import heapq
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from longthread.context.items import Count, Item
from longthread.context.language.entities import key_items, possible_names
from longthread.context.language.lexicon import plain
from longthread.context.language.notes import has_reservation
from longthread.context.language.words import terms
from longthread.context.quotes import CUT, NEXT_NOTE, Quote, quotes

COPIED = 0.8
"""A summary is a copy if this share of its phrases stand in the source."""

VARIED = 0.6
"""A summary is going round in circles unless this share of its phrases are different."""

GROUNDED = 0.5
"""The share of a summary's content words that must come from its source."""

COVERED = 0.6
"""The share of a statement's content words that a summary needs in order to have kept it."""

LINE_HANDICAP = 8
"""Tokens added to each line's cost when ranking, so that scraps do not win merely by being short."""

_PHRASE = 4
_TOKEN = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
_LIST_NUMBER = re.compile(r"^ *+\d{1,2}[.)、] ?(?!\d)", re.MULTILINE)


def extract(items: Sequence[Item], count: Count, limit: int, spare: int = 0, edits: str = "") -> str:
    """At most `limit` tokens of quotes, in their order. Empty if there is only small talk.

    The notes of pressing quotes may take `spare` tokens more. What stands in the user's `edits` goes first.
    """
    candidates = quotes(items)
    summary = _filled("", candidates, count, limit, spare, edits)
    if summary or not candidates:
        return summary
    best = max(candidates, key=lambda quote: (quote.essential, sum(quote.worth.values())))
    return _clipped(best.line, count, limit)


def checked(proposal: str, items: Sequence[Item], count: Count, limit: int, spare: int = 0) -> str | None:
    """A model's summary with the statements and decisions it lost added as quotes, or None if unsound."""
    proposal = proposal.strip()
    source = "\n".join(f"{item.author} {item.text}" for item in items)
    if not proposal or count(proposal) > limit or not _is_sound(proposal, source):
        return None
    wording, content = _wording(proposal), _content(proposal)
    lost = [quote for quote in quotes(items) if quote.essential and not _is_kept(quote, wording, content)]
    return _filled(proposal, lost, count, limit, spare)


def retained(items: Sequence[Item], summary: str) -> tuple[int, int]:
    """How many key items of the user's statements and decisions are in the summary, and how many exist."""
    wanted = {_wording(item) for quote in quotes(items) if quote.essential for item in quote.items}
    wording = _wording(summary)
    return sum(item in wording for item in wanted), len(wanted)


def _filled(
    opening: str, candidates: Sequence[Quote], count: Count, limit: int, spare: int, edits: str = ""
) -> str:
    """The opening and the best quotes that fit: essential ones as notes, then those in full, then others."""
    noted: dict[int, bool] = {}  # The chosen indexes, and whether each stands as a note.
    said: dict[str, float] = {}
    used = count(opening)

    def offer(index: int, as_note: bool, room: int) -> None:
        nonlocal used
        size = count(_written(opening, candidates, noted | {index: as_note}))
        if size <= room:
            used, noted[index] = size, as_note
            said.update({key: max(worth, said.get(key, 0)) for key, worth in candidates[index].worth.items()})

    for index in reversed(range(len(candidates))):
        if candidates[index].text in edits:
            offer(index, False, limit + spare)
    rest = [(at, quote) for at, quote in enumerate(candidates) if at not in noted]
    notes = {at: count(quote.note) for at, quote in rest if quote.essential}
    for index in _best_first(candidates, notes, said):
        room = limit + spare * candidates[index].pressing
        if used + notes[index] <= room:
            offer(index, True, room)
    if count(_written(opening, candidates, dict.fromkeys(noted, False))) <= limit:
        noted = dict.fromkeys(noted, False)
    for index in list(noted):
        offer(index, False, limit)
    lines = {at: count(quote.line) for at, quote in rest if not quote.essential}
    for index in _best_first(candidates, lines, said):
        if used + lines[index] <= limit:
            offer(index, False, limit)
    return _written(opening, candidates, noted)


def _best_first(
    candidates: Sequence[Quote], costs: Mapping[int, int], said: Mapping[str, float]
) -> Iterator[int]:
    """The indexes in `costs`, by worth per token and then the later. `said` may grow between them."""

    def rank(index: int) -> tuple[float, int]:
        gain = sum(max(0.0, worth - said.get(key, 0.0)) for key, worth in candidates[index].worth.items())
        return -gain / (costs[index] + LINE_HANDICAP), -index

    # A rank only worsens as lines are chosen, so it is enough to renew the one on top.
    queue = sorted(map(rank, costs))
    while queue:
        old = heapq.heappop(queue)
        if (new := rank(-old[1])) != old:
            heapq.heappush(queue, new)
        elif new[0]:
            yield -new[1]


def _written(opening: str, candidates: Sequence[Quote], noted: Mapping[int, bool]) -> str:
    """A line for each whole quote, and one for each run of a speaker's notes."""
    lines = [opening]
    runs = groupby(sorted(noted), lambda at: (candidates[at].label, noted[at] or candidates[at].is_note))
    for (label, as_notes), run in runs:
        chosen = [candidates[at] for at in run]
        if as_notes:
            lines.append(label + CUT + NEXT_NOTE.join(quote.note for quote in chosen))
        else:
            lines += (quote.line for quote in chosen)
    return "\n".join(lines).strip()


def _clipped(line: str, count: Count, limit: int) -> str:
    """The longest start of the line that fits and does not end inside a word or a number.

    Empty if what would be cut off denies or limits the rest.
    """
    if count(line) <= limit:
        return line
    ends = [token.end() for token in re.finditer(r"[!-~]+|\S", line)]
    fitting = bisect_right(ends, limit, key=lambda end: count(f"{line[:end]}…"))
    start = line[: ends[fitting - 1]] if fitting else ""
    return f"{start}…" if start and not has_reservation(line.removeprefix(start)) else ""


def _is_sound(proposal: str, source: str) -> bool:
    phrases, content = _phrases(proposal), _content(proposal)
    is_copy = _share(phrases, set(_phrases(source))) >= COPIED
    is_varied = len(set(phrases)) >= VARIED * len(phrases)
    is_related = bool(content) and _share(content, _content(source)) >= GROUNDED
    return is_related and is_varied and not is_copy and not _invents(proposal, source)


def _invents(proposal: str, source: str) -> bool:
    """A number must stand in the source whole; the words of a name or a date may stand apart."""
    known = _wording(source)
    items = [*key_items(_LIST_NUMBER.sub("", proposal)), *possible_names(proposal)]
    return any(_wording(part) not in known for item in items for part in item.split())


def _is_kept(quote: Quote, wording: str, content: set[str]) -> bool:
    has_items = all(_wording(item) in wording for item in quote.items)
    return has_items and _share(_content(quote.text), content) >= COVERED


def _share(parts: Iterable[str], whole: set[str]) -> float:
    found = [part in whole for part in parts]
    return sum(found) / len(found) if found else 1.0


def _wording(text: str) -> str:
    """Its words between spaces, so that `in` finds whole words and numbers only."""
    return f" {' '.join(_TOKEN.findall(_THOUSANDS.sub('', plain(text)).casefold()))} "


def _content(text: str) -> set[str]:
    return set(terms(_THOUSANDS.sub("", text)))


def _phrases(text: str) -> list[str]:
    tokens = _wording(text).split()
    return [" ".join(tokens[start : start + _PHRASE]) for start in range(len(tokens) - _PHRASE + 1)]
