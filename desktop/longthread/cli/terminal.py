"""All that the commands print. Results go to stdout and everything else to stderr."""

import json
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from io import TextIOWrapper

import click

EXCERPT = 100
"""Characters of a long text that one line shows."""

_C0 = {code: chr(0x2400 + code) for code in range(0x20) if chr(code) not in "\t\n"}
_DELETE_AND_C1 = range(0x7F, 0xA0)
_DIRECTION_OVERRIDES = (0x202D, 0x202E)
_SURROGATES = range(0xD800, 0xE000)
_UNSAFE = (*_DELETE_AND_C1, *_DIRECTION_OVERRIDES, *_SURROGATES)
_VISIBLE = {**_C0, ord("\r"): "", **dict.fromkeys(_UNSAFE, "\ufffd")}
# JSON escapes C0 itself. Many programs break lines at the two separators.
_JSON_ESCAPES = {code: f"\\u{code:04x}" for code in (*_UNSAFE, 0x2028, 0x2029)}


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", newline="\n")


def harmless(text: str) -> str:
    """With a visible stand-in for each character that a terminal would obey."""
    return text.translate(_VISIBLE)


def show(text: str, end: str = "\n") -> None:
    print(harmless(text), end=end, flush=True)


def note(text: str) -> None:
    print(harmless(text), file=sys.stderr, flush=True)


def show_json(value: object) -> None:
    """One line, which is safe on a terminal and parses back to the exact text."""
    print(json.dumps(value, ensure_ascii=False).translate(_JSON_ESCAPES), flush=True)


def show_exactly(pieces: Iterable[str]) -> None:
    """A file or a pipe gets the text as it is; a terminal does not."""
    sys.stdout.writelines(map(harmless, pieces) if sys.stdout.isatty() else pieces)
    sys.stdout.flush()


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [[one_line(str(cell)) for cell in row] for row in (headings, *rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    padded = (
        "  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True))
        for line in lines
    )
    show("\n".join(line.rstrip() for line in padded))


def show_records(
    records: Sequence[dict[str, object]], columns: Sequence[str], as_json: bool, empty: str
) -> None:
    """A JSON array of the whole records, or a table of some of their keys."""
    if as_json:
        show_json(records)
    elif records:
        rows = ([_cell(record[key]) for key in columns] for record in records)
        show_table([key.upper() for key in columns], rows)
    else:
        note(empty)


def confirm(question: str, yes: bool) -> None:
    """Returns only if the user agrees, by `--yes` or at the keyboard."""
    if yes:
        return
    if not sys.stdin.isatty():
        raise click.UsageError(f"{question} Add --yes to confirm.")
    click.confirm(harmless(question), abort=True, err=True)


def one_line(text: str) -> str:
    return " ".join(text.split())


def excerpt(text: str) -> str:
    line = one_line(text)
    return line if len(line) <= EXCERPT else f"{line[: EXCERPT - 1]}…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _cell(value: object) -> object:
    return "yes" if value is True else "" if value is False or value is None else value


def _width(text: str) -> int:
    """In columns, of which a Chinese character takes two."""
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))
