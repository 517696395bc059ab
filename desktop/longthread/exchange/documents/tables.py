"""Tables as rows that can be read alone, because a search finds a row without its header."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path

from longthread.exchange.documents.sections import Block
from longthread.exchange.limits import MAX_TEXT_BYTES
from longthread.exchange.text import read_text

# The separator and the header are looked for in this many rows.
SAMPLE_ROWS = 50

# In order of preference: a file that splits both at semicolons and at commas has decimal commas.
_SEPARATORS = "\t;,|"
_SPAN = re.compile("[0-9]{1,2}")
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
    widths = [sum(map(bool, row)) for row in sample]
    widest = max(widths, default=0)
    if widest <= (2 if may_be_form else 1):
        yield from map(_as_it_stands, chain(sample, filled))
        return
    # Titles and notes above the header fill few of the columns.
    header = next(number for number, width in enumerate(widths) if width > widest / 2)
    yield from map(_as_it_stands, sample[: header + 1])
    yield from (_labelled(sample[header], row) for row in chain(sample[header + 1 :], filled))


def spanned(columns: str) -> list[str]:
    """The empty cells after one that spans columns. They keep the later cells under their names."""
    return [""] * (int(columns) - 1) if _SPAN.fullmatch(columns) else []


def _as_it_stands(row: list[str]) -> Block:
    return Block(" | ".join(filter(None, row)))


def _labelled(header: list[str], row: list[str]) -> Block:
    cells = zip_longest(header[: len(row)], row)
    return Block(" | ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell))


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _fit(text: str, separator: str) -> float:
    """The share of the first rows that it splits. csv.Sniffer fails on title rows and ragged ones."""
    rows = list(islice(filter(None, _rows(text, separator)), SAMPLE_ROWS))
    return sum(len(row) > 1 for row in rows) / max(len(rows), 1)
