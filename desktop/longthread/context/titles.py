"""Titles for chats."""

from collections.abc import Sequence

from longthread.context.items import Item
from longthread.context.language.words import terms

LONGEST_TITLE = 48


def opening_title(text: str) -> str:
    """The start of the first message, cut at a space where it has one."""
    words = " ".join(text[: 4 * LONGEST_TITLE].split())
    if len(words) <= LONGEST_TITLE:
        return words
    start = words[:LONGEST_TITLE]
    return f"{start.rpartition(' ')[0] if ' ' in start[LONGEST_TITLE // 2 :] else start}…"


def checked_title(proposal: str, items: Sequence[Item]) -> str | None:
    """A model's title, if it is one short line and most of its words come from the chat."""
    title = proposal.strip(" \n\"'“”《》*#.。")
    words = set(terms(title))
    said = {term for item in items for term in terms(item.text)}
    sound = "\n" not in title and len(title) <= LONGEST_TITLE and 2 * len(words & said) > len(words)
    return title if sound else None
