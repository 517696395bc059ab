"""Which words of a message are the user's own: not quoted, pasted, imagined, reported or asked."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from longthread.context.items import Span
from longthread.context.language.lexicon import Lexicon, lexicon, plain
from longthread.context.language.sentences import sentence_spans, trimmed
from longthread.context.language.words import HAN

LONGEST_SENTENCE = 600
"""Characters. Anything longer is data rather than speech; the limit also bounds every rule's work."""

PASTE = 4000
"""Characters. Between its first and last paragraph, a longer message is taken to be pasted."""

_JOKE_REACH = 16
_TOPIC_REACH = 120
_PAUSE = re.compile(f"[,.;:!?\n] *|(?<=[{HAN}]) +(?=[{HAN}]|$)")
_SELF = "I "
_HIDDEN = "\ufffc"
_NOT_SPOKEN = re.compile(
    r"""```.*?(?:```|\Z) | ^~~~.*?(?:^~~~|\Z) | \"\"\".*?(?:\"\"\"|\Z)
      | ^[ ]{0,3}>[^\n]*+ | ^[ ]{4}[^\n]*+""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_PARAGRAPH_BREAK = re.compile(r"\n *+\n(?= *+\S)")
_QUOTED = re.compile(
    r"""(?<!\d)"[^"]*+" | “[^“”]*+” | 「[^「」]*+」 | 『[^『』]*+』 | «[^«»]*+» | `[^`\n]*+`
      | (?<![A-Za-z0-9])'(?=\w)(?:[^'\n]|(?<=[A-Za-z])'(?=[A-Za-z])){1,600}+'""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Clause:
    """Plain words from `start` in the message. `subject` is the "I" that they leave unsaid, if any."""

    start: int
    words: str
    subject: str = ""

    @property
    def text(self) -> str:
        return self.subject + self.words


@dataclass(frozen=True)
class Sentence:
    """A sentence of the user's, made plain, with the clauses that it asserts."""

    span: Span
    text: str
    clauses: tuple[Clause, ...]


def own_words(text: str) -> list[Span]:
    """The sentences of a user's message that assert something in the user's own voice."""
    return [sentence.span for sentence in own_sentences(text)]


def starts_pretence(text: str) -> bool:
    """Whether the message begins a role-play, so that the user's next messages are in character."""
    words = lexicon(text)
    return words.has("pretence", _spoken(text, words)) and not ends_pretence(text)


def ends_pretence(text: str) -> bool:
    """Whether the message steps out of a role-play."""
    return lexicon(text).has("pretence_end", plain(text))


@lru_cache(maxsize=1)  # Several readers take the same message in turn.
def own_sentences(text: str, previous: str = "") -> tuple[Sentence, ...]:
    """Those that assert something, up to where a story or a supposition begins.

    `previous` is the user's message before this one, which may have brought up someone else.
    """
    return tuple(_own_sentences(text, previous))


def _own_sentences(text: str, previous: str) -> Iterator[Sentence]:
    words = lexicon(text)
    spoken = _spoken(text, words)

    def subject(said: str, start: int, earlier: Sequence[Clause]) -> str:
        if not words.opens("news", said):
            return _unsaid_subject(said, earlier, words)
        before = spoken[max(0, start - _TOPIC_REACH) : start]
        return _SELF if _is_speaker_topic(before, previous[-_TOPIC_REACH:], words) else ""

    for start, end in sentence_spans(text):
        sentence = spoken[start:end].replace("\n", " ")
        real = sentence[: _position(words, "fiction", sentence)]
        is_disowned = words.has("disowned", spoken[start : end + _JOKE_REACH])
        if is_disowned or (real != sentence and words.has("pretence_end", sentence)):
            continue
        if len(sentence) <= LONGEST_SENTENCE and (asserted := _asserted(real, start, words, subject)):
            yield Sentence((start, end), sentence, asserted)
        if real != sentence or end >= len(spoken):
            return


def clause_spans(sentence: str, words: Lexicon) -> list[Span]:
    """The clauses of a plain sentence, without what joins them."""
    edges = [edge for joint in words.pattern("joint").finditer(sentence) for edge in joint.span()]
    cuts = [0, *edges, len(sentence)]
    spans = (trimmed(sentence, span) for span in zip(cuts[::2], cuts[1::2], strict=True))
    return [(start, end) for start, end in spans if start < end]


def is_question(sentence: str, words: Lexicon) -> bool:
    return words.has("question_end", sentence) or words.opens("question_start", sentence)


def _position(words: Lexicon, name: str, text: str) -> int:
    found = words.pattern(name).search(text)
    return found.start() if found else len(text)


def _hide(found: re.Match[str]) -> str:
    return _HIDDEN * len(found[0])


def _spoken(text: str, words: Lexicon) -> str:
    """The plain message with other people's words hidden, up to where pasted text begins."""

    def hide_speech(quote: re.Match[str]) -> str:
        return _hide(quote) if words.has("speech", quote[0]) else quote[0]

    spoken = _NOT_SPOKEN.sub(_hide, plain(text))
    spoken = _QUOTED.sub(hide_speech, spoken)
    if words.has("paste_above", spoken):
        return ""
    unannounced = words.pattern("announcement").sub(_hide, spoken)
    spoken = words.pattern("word_problem").sub(_hide, spoken[: _position(words, "paste", unannounced)])
    breaks = [gap.start() for gap in _PARAGRAPH_BREAK.finditer(spoken)] if len(text) > PASTE else []
    first, last = (breaks[0], breaks[-1]) if breaks else (0, 0)
    return spoken[:first] + _HIDDEN * (last - first) + spoken[last:]


def _asserted(
    sentence: str, offset: int, words: Lexicon, subject: Callable[[str, int, Sequence[Clause]], str]
) -> tuple[Clause, ...]:
    spans = clause_spans(sentence, words)
    if words.has("question_end", sentence) and not words.opens("request", sentence):
        spans = spans[:-1]
    clauses: list[Clause] = []
    for start, end in spans:
        while lead := words.pattern("lead").match(sentence, start, end):
            start = lead.end()
        said = sentence[start:end].rstrip(".!?~ ")
        if words.has("unreal", said):
            break
        if said and said[0] != _HIDDEN and not is_question(said, words):
            clauses.append(Clause(offset + start, said, subject(said, offset + start, clauses)))
    return tuple(clauses)


def _unsaid_subject(said: str, earlier: Sequence[Clause], words: Lexicon) -> str:
    """A clause borrows the "I" of the one before it, unless someone else has come up."""
    if not earlier:
        return _SELF if words.opens("unsaid_subject", said) else ""
    before = earlier[-1].text
    borrows = words.opens("predicate", said) and words.opens("speaker", before)
    return _SELF if borrows and not words.has("other", before) else ""


def _is_speaker_topic(before: str, previous: str, words: Lexicon) -> bool:
    """Chinese leaves out the subject that was last spoken of, which at first is the speaker."""
    for clause in filter(None, reversed(_PAUSE.split(before))):
        if words.has("other", clause) or words.has("newcomer", clause):
            return False
        if not (words.pattern("no_topic").fullmatch(clause) or words.opens("predicate", clause)):
            return words.has("speaker", clause)
    return not (words.has("other", previous) or words.has("newcomer", previous))
