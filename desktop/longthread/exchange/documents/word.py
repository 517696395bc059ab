"""The text of a DOCX file: paragraphs, tables, text boxes and notes, with tracked changes accepted."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from longthread.errors import InputError
from longthread.exchange.archive import open_archive, starts_with, unpack
from longthread.exchange.documents.sections import Block
from longthread.exchange.documents.tables import span, spanned, table_blocks
from longthread.exchange.limits import MAX_DOCX_XML_BYTES, MAX_PACKED_BYTES, check_size
from longthread.exchange.text import check_file

_NAMESPACE = b"http://schemas.openxmlformats.org/wordprocessingml/2006/main"
# Word's "Strict Open XML" has the same elements under this name.
_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_W = f"{{{_NAMESPACE.decode()}}}"
_PARTS = re.compile(r"word/(document|footnotes|endnotes|styles)\d*\.xml")
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"

_CHARACTERS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}

# Properties, text that was deleted or moved away, and the second copy that Word keeps of a text box.
_UNSEEN = {
    *(f"{_W}pPr", f"{_W}del", f"{_W}moveFrom"),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}


def read_docx(path: Path) -> Iterator[Block]:
    check_file(path, MAX_PACKED_BYTES)
    if starts_with(path, _OLE_SIGNATURE):
        raise InputError(f"{path}: the file is encrypted or in Word's old format. Save it as a plain DOCX.")
    parts = _parts(path)
    if "document" not in parts:
        raise InputError(f"{path}: not a Word document.")
    styles = _heading_styles(parts["styles"]) if "styles" in parts else set()
    for name in ("document", "footnotes", "endnotes"):
        yield from _blocks(parts.get(name, ()), styles)


def _parts(path: Path) -> dict[str, Any]:
    """Parses only the parts with text: docx.Document would load every picture, whatever its size."""
    from docx.oxml import parse_xml

    with open_archive(path) as archive:
        members = {
            match[1]: part for part in archive.infolist() if (match := _PARTS.fullmatch(part.filename))
        }
        size = sum(member.file_size for member in members.values())
        check_size(str(path), size, MAX_DOCX_XML_BYTES, unpacked=True)
        try:
            return {
                name: parse_xml(unpack(archive, member).replace(_STRICT, _NAMESPACE))
                for name, member in members.items()
            }
        except SyntaxError as error:
            raise InputError(f"{path}: the file is damaged, or nested too deeply.") from error


def _heading_styles(styles: Any) -> set[str]:
    """Ids are in the language of the author's Word, but the names of built-in styles are always English."""
    return {
        style.get(f"{_W}styleId")
        for style in styles.iter(f"{_W}style")
        if _value(style, f"{_W}name").lower().startswith(("heading", "title"))
    }


def _value(element: Any, path: str) -> str:
    found = element.find(path)
    return "" if found is None else str(found.get(f"{_W}val", ""))


def _find(element: Any, *tags: str) -> Iterator[Any]:
    """The outermost elements with these tags, looking inside wrappers such as content controls."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _find(child, *tags)


def _blocks(part: Any, heading_styles: set[str]) -> Iterator[Block]:
    for element in _find(part, f"{_W}p", f"{_W}tbl"):
        if element.tag == f"{_W}tbl":
            yield from table_blocks(_rows(element), may_be_form=True)
        else:
            yield Block(_text(element), _value(element, f"{_W}pPr/{_W}pStyle") in heading_styles)


def _rows(table: Any) -> Iterator[list[str]]:
    """A cell that is merged downwards says the same in each of its rows."""
    above: list[str] = []
    for row in _find(table, f"{_W}tr"):
        cells: list[str] = []
        for cell in _find(row, f"{_W}tc"):
            merge = cell.find(f"{_W}tcPr/{_W}vMerge")
            continues = merge is not None and merge.get(f"{_W}val") != "restart" and len(cells) < len(above)
            text = above[len(cells)] if continues else _text(cell)
            cells += spanned(text, span(_value(cell, f"{_W}tcPr/{_W}gridSpan")))
        yield (above := cells)


def _text(element: Any) -> str:
    pieces = []
    for child in _find(element, f"{_W}p", f"{_W}t", *_CHARACTERS):
        if child.tag == f"{_W}p":
            pieces.append(f"\n{_text(child)}\n")
        else:
            pieces.append(_CHARACTERS.get(child.tag) or child.text or "")
    return "".join(pieces)
