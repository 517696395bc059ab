"""The transcript's words, icons and keys."""

from datetime import date, datetime

from PySide6.QtCore import QCoreApplication, QLocale, Qt, QTime

from longthread.context.items import Role
from longthread.ui.icons import Glyph
from longthread.ui.transcript.rows import Action, Row, State
from longthread.ui.wording import date_text

GLYPHS = {
    Action.COPY: Glyph.COPY,
    Action.EDIT: Glyph.EDIT,
    Action.REGENERATE: Glyph.REGENERATE,
    Action.CONTINUE: Glyph.PLAY,
    Action.RETRY: Glyph.REGENERATE,
    Action.DELETE: Glyph.DELETE,
    Action.PIN: Glyph.PIN,
    Action.EXCLUDE: Glyph.EXCLUDE,
    Action.WHY_FORGOT: Glyph.WHY,
    Action.PREVIOUS_BRANCH: Glyph.CHEVRON_LEFT,
    Action.NEXT_BRANCH: Glyph.CHEVRON_RIGHT,
}

KEYS = {
    Action.COPY: Qt.Key.Key_C,
    Action.EDIT: Qt.Key.Key_E,
    Action.REGENERATE: Qt.Key.Key_R,
    Action.CONTINUE: Qt.Key.Key_G,
    Action.RETRY: Qt.Key.Key_T,
    Action.DELETE: Qt.Key.Key_Delete,
    Action.PIN: Qt.Key.Key_P,
    Action.EXCLUDE: Qt.Key.Key_X,
    Action.WHY_FORGOT: Qt.Key.Key_W,
    Action.PREVIOUS_BRANCH: Qt.Key.Key_Left,
    Action.NEXT_BRANCH: Qt.Key.Key_Right,
}


def action_name(action: Action, row: Row) -> str:
    if action is Action.PIN and row.pinned:
        return QCoreApplication.translate("Transcript", "Unpin")
    if action is Action.EXCLUDE and row.excluded:
        return QCoreApplication.translate("Transcript", "Include in prompts again")
    return {
        Action.COPY: QCoreApplication.translate("Transcript", "Copy message"),
        Action.EDIT: QCoreApplication.translate("Transcript", "Edit"),
        Action.REGENERATE: QCoreApplication.translate("Transcript", "Regenerate"),
        Action.CONTINUE: QCoreApplication.translate("Transcript", "Continue"),
        Action.RETRY: QCoreApplication.translate("Transcript", "Retry"),
        Action.DELETE: QCoreApplication.translate("Transcript", "Delete"),
        Action.PIN: QCoreApplication.translate("Transcript", "Pin to every prompt"),
        Action.EXCLUDE: QCoreApplication.translate("Transcript", "Exclude from prompts"),
        Action.WHY_FORGOT: QCoreApplication.translate("Transcript", "Why did it forget?"),
        Action.PREVIOUS_BRANCH: QCoreApplication.translate("Transcript", "Previous version"),
        Action.NEXT_BRANCH: QCoreApplication.translate("Transcript", "Next version"),
    }[action]


def speaker(row: Row) -> str:
    usual = {
        Role.SYSTEM: QCoreApplication.translate("Transcript", "Instructions"),
        Role.USER: QCoreApplication.translate("Transcript", "You"),
        Role.ASSISTANT: QCoreApplication.translate("Transcript", "Assistant"),
        Role.TOOL: QCoreApplication.translate("Transcript", "Tool output"),
    }
    if row.role is Role.TOOL and row.author and not row.attached:
        return f"{usual[row.role]} · {row.author}"
    return row.author or usual[row.role]


def details(row: Row) -> str:
    """What follows the speaker's name."""
    parts = (
        _when(row.time) if row.time else "",
        QCoreApplication.translate("Transcript", "Pinned") if row.pinned else "",
        QCoreApplication.translate("Transcript", "Excluded") if row.excluded else "",
    )
    return "  ·  ".join(part for part in parts if part)


def notice(row: Row) -> str:
    """Why a reply is not simply there; empty if it is."""
    return {
        State.WAITING: QCoreApplication.translate("Transcript", "Reading the prompt…"),
        State.CUT_OFF: QCoreApplication.translate("Transcript", "The reply reached its length limit."),
        State.STOPPED: QCoreApplication.translate("Transcript", "The reply was stopped."),
        State.ONLY_REASONING: QCoreApplication.translate(
            "Transcript", "The model reasoned but gave no answer. Allow a longer reply or turn reasoning off."
        ),
        State.FAILED: row.error or QCoreApplication.translate("Transcript", "The reply failed."),
    }.get(row.state, "")


def _when(time: datetime) -> str:
    local = time.astimezone()
    clock = QLocale().toString(QTime(local.hour, local.minute), QLocale.FormatType.ShortFormat)
    return clock if local.date() == date.today() else f"{date_text(local)}, {clock}"
