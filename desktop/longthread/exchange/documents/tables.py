"""Tables as rows that can be read alone, because a search finds a row without its header."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path

from longthread.exchange.documents.headers import Row, find_header, width
from longthread.exchange.documents.sections import Block
from longthread.exchange.limits import MAX_TEXT_BYTES
from longthread.exchange.text import read_text

# The separator and the header are looked for in this many rows.
SAMPLE_ROWS = 50

# In order of preference: a file that splits both at semicolons and at commas has decimal commas.
_SEPARATORS = "\t;,|"
_SPAN = re.compile("[1-9][0-9]?")
_EXCEL_HINT = re.compile(r"sep=([^\n\"])\n")


def read_csv(path: Path) -> Iterator[Block]:
    text = read_text(path, MAX_TEXT_BYTES)
    csv.field_size_limit(MAX_TEXT_BYTES)
    if hint := _EXCEL_HINT.match(text):
        return table_blocks(_rows(text[hint.end() :], hint[1]))
    return table_blocks(_rows(text, max(_SEPARATORS, key=lambda separator: _fit(text, separator))))


def table_blocks(rows: Iterable[list[str]], *, may_be_form: bool = False) -> Iterator[Block]:
    """In a document, two columns are often a form's labels and values, so those are kept as they stand."""
    filled = filter(any, ([" ".join(cell.split()) for cell in row] for row in rows))
    sample = list(islice(filled, SAMPLE_ROWS))
    if max(map(width, sample), default=0) <= (2 if may_be_form else 1):
        yield from map(_as_it_stands, chain(sample, filled))
        return
    start, names = find_header(sample)
    yield from map(_as_it_stands, sample[:start])
    yield from (_labelled(names, row) for row in chain(sample[start:], filled))


def span(attribute: str | None) -> int:
    """How many columns or rows a merged cell covers."""
    return int(attribute) if attribute and _SPAN.fullmatch(attribute) else 1


def spanned(text: str, columns: int) -> list[str]:
    """The blanks after a merged cell keep the later cells under their names."""
    return [text, *[""] * (columns - 1)]


def _as_it_stands(row: list[str]) -> Block:
    return Block(" | ".join(filter(None, row)))


def _labelled(header: Row, row: list[str]) -> Block:
    if len(row) == 1:  # A note under the table, or a heading within it.
        return Block(row[0])
    cells = zip_longest(header[: len(row)], row)
    return Block(" | ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell))


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _fit(text: str, separator: str) -> float:
    """The share of the first rows that it splits. csv.Sniffer fails on title rows and ragged ones."""
    rows = list(islice(filter(None, _rows(text, separator)), SAMPLE_ROWS))
    return sum(len(row) > 1 for row in rows) / max(len(rows), 1)
