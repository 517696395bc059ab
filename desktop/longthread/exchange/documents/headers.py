"""Finds the names of a table's columns: under any title, in one row or two."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, zip_longest

Row = Sequence[str]

_NUMBER = re.compile(r"\W*\d[\d\W]*")


def find_header(rows: Sequence[Row]) -> tuple[int, Row]:
    """The index of the first row of data, and the columns' names."""
    widest = max(map(width, rows))
    # Titles and notes above the header fill few of the columns.
    wide = next(index for index, row in enumerate(rows) if width(row) > widest / 2)
    for start in (wide + 2, wide + 1):
        if 2 <= start < len(rows) and (names := _stacked(rows[start - 2], rows[start - 1], rows[start:])):
            return start, names
    return wide + 1, rows[wide]


def width(row: Row) -> int:
    return sum(map(bool, row))


def _stacked(upper: Row, lower: Row, data: Sequence[Row]) -> Row | None:
    """The names that two rows give together, if all that the lower adds are parts of groups, or units.

    A cell that is merged over a group is saved as its text and then blanks, or as its text repeated.
    """
    columns = list(zip_longest(upper, lower, *data, fillvalue=""))
    tops, parts = [column[0] for column in columns], [column[1] for column in columns]
    groups = list(accumulate(tops, _own_or_left))
    added = [at for at, part in enumerate(parts) if groups[at] and part not in ("", tops[at])]
    sizes = Counter(groups[at] for at in added)
    if width(upper) < 2 or not added:
        return None
    if not all(sizes[groups[at]] > 1 or _is_unit(parts[at], columns[at][2:]) for at in added):
        return None
    names = {at: f"{groups[at]} {parts[at]}" for at in added}
    return [names.get(at) or top or parts[at] for at, top in enumerate(tops)]


def _own_or_left(left: str, own: str) -> str:
    return own or left


def _is_unit(text: str, cells: Sequence[str]) -> bool:
    """A word above a column of numbers."""
    return not _NUMBER.fullmatch(text) and any(cells) and all(map(_NUMBER.fullmatch, filter(None, cells)))
