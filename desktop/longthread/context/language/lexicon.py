"""The word lists and patterns in `lexicons/`, loaded and compiled on first use.

Every pattern there is a block of regular expressions, one alternative a line, in which `@name` stands for
one of the file's `[parts]`. They ignore case and are written for text that went through `plain`.
A language has two files: `en.toml` for its parts, patterns and tables, and `en-rules.toml` for its rules.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from longthread.context.language.words import HAN

HAN_CHARACTER = re.compile(f"[{HAN}]")

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = _FULL_WIDTH | str.maketrans("‘’ʼ´。\u3000\u00a0\t\r", "''''.    ")
# ASCII puts a word boundary between a Han character and a Latin word.
_FLAGS = re.IGNORECASE | re.ASCII


def plain(text: str) -> str:
    """The text with plain apostrophes, spaces and punctuation. Every character keeps its position."""
    return text.translate(_PLAIN)


@dataclass(frozen=True)
class Rule:
    """A form of words that states a fact. Its groups are `value` and, if it names its own slot, `thing`.

    `cue` names a pattern that must be found close by, for a form that is ambiguous on its own.
    `unless` names one that a change's sentence must not hold.
    `literal` marks a form that people also use of tools and teams, and that counts only if it means a home.
    """

    pattern: re.Pattern[str]
    kind: str = "confirmed"
    slot: str = ""
    vital: bool = False
    corrects: bool = False
    cue: str = ""
    unless: str = ""
    literal: bool = False

    def slot_for(self, thing: str, words: "Lexicon") -> str:
        return self.slot.format(thing=words.table("things").get(thing.lower(), thing.lower()))


class Lexicon:
    """The patterns of some languages, taken together."""

    def __init__(self, *languages: str) -> None:
        self._sources = [_read(name) | _read(f"{name}-rules") for name in languages]
        self.pattern = cache(self._pattern)
        self.forms = cache(self._forms)
        self.table = cache(self._table)

    def has(self, name: str, text: str) -> bool:
        return self.pattern(name).search(text) is not None

    def opens(self, name: str, text: str) -> bool:
        return self.pattern(name).match(text) is not None

    @cached_property
    def rules(self) -> list[Rule]:
        """In the order of the files, which is their precedence."""
        return self._rules("rules")

    @cached_property
    def changes(self) -> list[Rule]:
        return self._rules("changes")

    def _rules(self, name: str) -> list[Rule]:
        return [
            Rule(re.compile(line, _FLAGS), **{key: value for key, value in entry.items() if key != "forms"})
            for source in self._sources
            for entry in source[name]
            for line in _lines(entry["forms"], source)
        ]

    def _pattern(self, name: str) -> re.Pattern[str]:
        """All alternatives of this name as one expression."""
        return re.compile("|".join(self._alternatives(name)), _FLAGS)

    def _forms(self, name: str) -> list[re.Pattern[str]]:
        """The alternatives one by one, for those that have named groups."""
        return [re.compile(line, _FLAGS) for line in self._alternatives(name)]

    def _table(self, name: str) -> dict[str, Any]:
        return {word: value for source in self._sources for word, value in source["tables"][name].items()}

    def _alternatives(self, name: str) -> list[str]:
        sources = [source for source in self._sources if name in source["patterns"]]
        if not sources:
            raise KeyError(name)
        return [line for source in sources for line in _lines(source["patterns"][name], source)]


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "lexicons" / f"{name}.toml").read_text("utf-8"))


def _lines(block: str, source: dict[str, Any]) -> list[str]:
    def expand(part: re.Match[str]) -> str:
        return f"(?:{'|'.join(_lines(source['parts'][part[1]], source))})"

    return [re.sub("@([a-z_]+)", expand, line) for line in block.splitlines() if line]


_load = cache(Lexicon)


def lexicon(text: str) -> Lexicon:
    """The lexicon that reads this text. Chinese is often mixed with English, so it comes with both."""
    return bilingual() if HAN_CHARACTER.search(text) else _load("en")


def bilingual() -> Lexicon:
    return _load("zh", "en")
