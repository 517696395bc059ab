"""Rows and columns, written as one expression."""

from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

STRETCH = None
SCREEN_SHARE = 0.95
"""The rest is for a window's frame."""


class Grown(NamedTuple):
    """A part that takes its `share` of the spare room."""

    part: QWidget | QLayout | None
    share: int = 1


Part = QWidget | QLayout | Grown | int | None
"""A number is a gap in pixels."""
Margins = int | tuple[int, int, int, int]
"""All round, or left, top, right and bottom."""


def row(*parts: Part, spacing: int = 8, margins: Margins = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margins)


def column(*parts: Part, spacing: int = 8, margins: Margins = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margins)


def holder(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def scrolling(content: QWidget | None = None) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if content:
        area.setWidget(content)
    return area


def open_at(window: QWidget, width: int, height: int) -> None:
    """Sizes a window before it is shown, as far as its screen has room."""
    window.resize(QSize(width, height).boundedTo(window.screen().availableSize() * SCREEN_SHARE))


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margins: Margins) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*(margins if isinstance(margins, tuple) else (margins,) * 4))
    for each in parts:
        part, share = each if isinstance(each, Grown) else (each, 0)
        if isinstance(part, QWidget):
            layout.addWidget(part, share)
        elif isinstance(part, QLayout):
            layout.addLayout(part, share)
        elif part is None:
            layout.addStretch(share or 1)
        else:
            layout.addSpacing(part)
    return layout
