"""Turns the headings and paragraphs that readers find into sections of a bounded size."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from longthread.context.language.chunks import chunk_spans
from longthread.errors import InputError
from longthread.exchange.limits import MAX_DOCUMENT_CHARACTERS
from longthread.exchange.records import SectionRecord
from longthread.exchange.text import storable

SECTION_TOKENS = 300

# A heading is repeated with each passage. Anything longer is a paragraph in a heading's style.
MAX_HEADING_CHARACTERS = 150


@dataclass(frozen=True)
class Block:
    """A heading, or one or more paragraphs."""

    text: str
    is_heading: bool = False
    page: int | None = None


def sections_of(blocks: Iterable[Block], name: str) -> tuple[SectionRecord, ...]:
    sections: list[SectionRecord] = []
    runs = groupby(_headed(_bounded(blocks, name)), lambda paragraph: (paragraph.heading, paragraph.page))
    for (heading, page), paragraphs in runs:
        text = "\n\n".join(paragraph.text for paragraph in paragraphs)
        pieces = (text[start:end].rstrip().lstrip("\n") for start, end in chunk_spans(text, SECTION_TOKENS))
        sections += (SectionRecord(piece, heading, page) for piece in pieces if piece)
    return tuple(sections)


def _bounded(blocks: Iterable[Block], name: str) -> Iterator[Block]:
    characters = 0
    for block in blocks:
        characters += len(block.text)
        if characters > MAX_DOCUMENT_CHARACTERS:
            raise InputError(f"{name}: too large. The limit is {MAX_DOCUMENT_CHARACTERS:,} characters.")
        if block.text.strip():
            yield block


def _headed(blocks: Iterable[Block]) -> Iterator[SectionRecord]:
    """Each paragraph with its heading. A heading with nothing under it joins the text, so it can be found."""
    heading, unused = "", list[Block]()
    for block in blocks:
        text = storable(block.text).rstrip().lstrip("\n")
        if block.is_heading and len(text) <= MAX_HEADING_CHARACTERS:
            heading = " ".join(text.split())
            unused.append(Block(heading, page=block.page))
            continue
        yield from (SectionRecord(bare.text, heading, bare.page) for bare in unused[:-1])
        unused.clear()
        yield SectionRecord(text, heading, block.page)
    yield from (SectionRecord(bare.text, heading, bare.page) for bare in unused)
