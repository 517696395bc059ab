"""Editors for single settings, and a form that ties them to a frozen dataclass."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal, SignalInstance
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from longthread.ui.layouts import column, holder, row
from longthread.ui.text import plain_label
from longthread.ui.theme import Look, em

EDITOR_EMS = 13
LARGEST = 2**31 - 1


@dataclass(frozen=True)
class Field:
    """A `wide` editor goes under its label instead of beside it."""

    editor: QWidget
    get: Callable[[], Any]
    set: Callable[[Any], object]
    changed: SignalInstance
    wide: bool = False


class SpinBox(QDoubleSpinBox):
    """Scrolling the page past it leaves its value alone."""

    def __init__(self, low: float, high: float, step: float, decimals: int = 0, suffix: str = "") -> None:
        super().__init__(decimals=decimals, minimum=low, maximum=high, singleStep=step, suffix=suffix)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCorrectionMode(QDoubleSpinBox.CorrectionMode.CorrectToNearestValue)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class _ComboBox(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def whole(box: SpinBox, automatic: str = "") -> Field:
    """With a word for `automatic`, the step below the minimum stands for None."""
    none = box.minimum() - 1
    if automatic:
        box.setMinimum(none)
        box.setSpecialValueText(automatic)
    return Field(
        box,
        lambda: None if box.value() == none else round(box.value()),
        lambda value: box.setValue(none if value is None else value),
        box.valueChanged,
    )


def decimal(low: float, high: float) -> Field:
    box = SpinBox(low, high, 0.05, decimals=2)
    return Field(box, box.value, box.setValue, box.valueChanged)


def percentage() -> Field:
    box = SpinBox(0, 100, 5, suffix="%")
    return Field(box, lambda: box.value() / 100, lambda value: box.setValue(value * 100), box.valueChanged)


def choice(options: Mapping[Any, str], other: str = "") -> Field:
    """`other` is shown for a value that is none of the options, and it then reads as None."""
    box, values = _ComboBox(placeholderText=other), list(options)
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    box.addItems(list(options.values()))
    return Field(
        box,
        lambda: values[box.currentIndex()] if box.currentIndex() >= 0 else None,
        lambda value: box.setCurrentIndex(values.index(value) if value in values else -1),
        box.currentIndexChanged,
    )


def switch() -> Field:
    box = QCheckBox(QCoreApplication.translate("Fields", "On"))
    return Field(box, box.isChecked, box.setChecked, box.toggled)


def line() -> Field:
    edit = QLineEdit()
    return Field(edit, lambda: edit.text().strip(), edit.setText, edit.textChanged, wide=True)


def paragraph() -> Field:
    edit = QPlainTextEdit(tabChangesFocus=True)
    edit.setFixedHeight(em(6.5))
    return Field(edit, edit.toPlainText, edit.setPlainText, edit.textChanged, wide=True)


def labelled(title: str, explanation: str, field: Field) -> QWidget:
    field.editor.setAccessibleName(title)
    field.editor.setAccessibleDescription(explanation)
    words = column(
        plain_label(title, wrap=True), plain_label(explanation, Look.CAPTION, wrap=True), spacing=2
    )
    if field.wide:
        return holder(column(words, field.editor, spacing=6))
    field.editor.setFixedWidth(em(EDITOR_EMS))
    return holder(row(words, field.editor, spacing=em(1.5)))


class Form(QObject):
    """Fields by the dotted path of their value, such as "policy.window".

    Only what the user changed is written back, so a value that an editor would round or clamp is kept.
    """

    edited = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.fields: dict[str, Field] = {}
        self._loaded: dict[str, Any] = {}

    def add(self, path: str, title: str, explanation: str, field: Field) -> QWidget:
        self.fields[path] = field
        field.changed.connect(self.edited)
        return labelled(title, explanation, field)

    def load(self, values: object) -> None:
        """Shows the values that later edits are measured against."""
        self.display(values)
        self._loaded = {path: field.get() for path, field in self.fields.items()}

    def display(self, values: object) -> None:
        self.blockSignals(True)
        for path, field in self.fields.items():
            field.set(attrgetter(path)(values))
        self.blockSignals(False)

    def applied(self, base: Any) -> Any:
        """`base` with the edits. Each dataclass is rebuilt once, so it judges the whole combination."""
        now = {path: field.get() for path, field in self.fields.items()}
        return _replaced(base, {path: value for path, value in now.items() if value != self._loaded[path]})


def _replaced(base: Any, edits: Mapping[str, Any]) -> Any:
    own: dict[str, Any] = {}
    nested: dict[str, dict[str, Any]] = {}
    for path, value in edits.items():
        name, _, rest = path.partition(".")
        if rest:
            nested.setdefault(name, {})[rest] = value
        else:
            own[name] = value
    return replace(base, **own, **{name: _replaced(getattr(base, name), sub) for name, sub in nested.items()})
