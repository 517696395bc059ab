"""The first screen: one choice, and the chat can begin."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QLabel, QPushButton, QWidget

from longthread.assistant import models
from longthread.assistant.assistant import Assistant
from longthread.assistant.models import DEFAULT_EMBEDDER_SIZE, RECOMMENDED, STARTER, CatalogueModel
from longthread.ui.bridge import Bridge
from longthread.ui.dialogs.chooser import Chooser
from longthread.ui.icons import app_icon
from longthread.ui.layouts import STRETCH, Grown, column, holder, row, scrolling
from longthread.ui.text import plain_label
from longthread.ui.theme import MARGIN, Look, em, styled
from longthread.ui.widgets import MessageLabel, button
from longthread.ui.wording import size_text

WIDTH_EMS = 60


class _Offer(QFrame):
    def __init__(self, kind: str, title: str, pitch: str, action: QPushButton) -> None:
        super().__init__()
        self.action, self.note = action, plain_label(look=Look.CAPTION, wrap=True)
        action.setAccessibleDescription(title)
        words = (
            plain_label(kind, Look.CAPTION),
            plain_label(title, Look.HEADING, wrap=True),
            plain_label(pitch, Look.MUTED, wrap=True),
        )
        self.setLayout(column(*words, em(0.5), STRETCH, self.note, action, margins=em(1.3)))
        styled(self, Look.CARD)


class Welcome(QWidget):
    """Nothing is downloaded until a button is pressed."""

    model_chosen = Signal()
    lab_requested = Signal()

    def __init__(self, bridge: Bridge, assistant: Assistant, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.banner = MessageLabel()
        self.chooser = Chooser(bridge, assistant, self.banner)
        self.chooser.chosen.connect(self.model_chosen)
        self._make_offers()
        self.embedder = QCheckBox(
            self.tr("Also download the embedder ({0})").format(size_text(DEFAULT_EMBEDDER_SIZE))
        )
        self.embedder.toggled.connect(lambda wanted: setattr(self.chooser, "with_embedder", wanted))
        self.embedder.setChecked(True)
        self._arrange()
        bridge.call(self, lambda: _survey(assistant), self._show_survey)

    def _make_offers(self) -> None:
        pitch = self.tr("Good answers in English and Chinese, on an ordinary laptop.")
        self.recommended = self._offer(RECOMMENDED, self.tr("Recommended"), pitch)
        styled(self.recommended, Look.FOCUSED_CARD)
        styled(self.recommended.action, Look.PRIMARY)
        pitch = self.tr("Tiny and quick. It shows how Longthread works, but its answers are weak.")
        self.starter = self._offer(STARTER, self.tr("Starter"), pitch)
        self.own = _Offer(
            self.tr("Your own"),
            self.tr("A GGUF file"),
            self.tr("Any chat model on this computer, such as one from LM Studio, Jan or GPT4All."),
            button(self.tr("Choose a file…"), self.chooser.browse),
        )
        self.own.note.setText(self.tr("Used where it is"))

    def _offer(self, model: CatalogueModel, kind: str, pitch: str) -> _Offer:
        action = button(self.tr("Download"), lambda: self.chooser.download(model.name, model.title))
        offer = _Offer(kind, model.title, pitch, action)
        offer.note.setText(self.tr("{0} download").format(size_text(model.size)))
        return offer

    def _arrange(self) -> None:
        cards = row(*map(Grown, (self.recommended, self.starter, self.own)), spacing=em())
        why = self.tr(
            "It finds memories by meaning, and is fetched with any of the three, your own file too.\n"
            "Without it you can still chat: memory is then searched by words."
        )
        self._embedding = holder(column(self.embedder, plain_label(why, Look.CAPTION, wrap=True), spacing=4))
        choices = holder(column(cards, self._embedding, spacing=em(1.2)))
        for control in (self.recommended.action, self.starter.action, self.own.action, self.embedder):
            self.chooser.busy_changed.connect(control.setDisabled)
        page = holder(column(self._head(), choices, self.chooser, self.banner, self._foot(), spacing=em(1.6)))
        page.setMaximumWidth(em(WIDTH_EMS))
        centred = row(STRETCH, Grown(page, 1000), STRETCH, spacing=0)
        self.setLayout(column(scrolling(holder(column(STRETCH, centred, STRETCH, margins=MARGIN)))))

    def _head(self) -> QWidget:
        logo = QLabel()
        logo.setPixmap(app_icon().pixmap(QSize(em(4.5), em(4.5)), self.devicePixelRatio()))
        promise = self.tr(
            "A chat that never ends, never slows down, and shows you what the model was told.\n"
            "Choose a model to begin. It runs on this computer, and your chats stay here."
        )
        title = plain_label(self.tr("Welcome to Longthread"), Look.TITLE)
        labels = (logo, title, plain_label(promise, Look.MUTED, wrap=True))
        for label in labels:
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        return holder(column(*labels, spacing=em(0.7)))

    def _foot(self) -> QWidget:
        self.lab = button(
            self.tr("Compare ways of remembering in the lab"), self.lab_requested.emit, Look.QUIET
        )
        source = self.tr("Downloads come from huggingface.co. Nothing else uses the network.")
        note = plain_label(source, Look.CAPTION, wrap=True)
        note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        return holder(column(row(STRETCH, self.lab, STRETCH), note, spacing=4))

    def _show_survey(self, survey: tuple[list[CatalogueModel], bool, bool]) -> None:
        here, fits, has_embedder = survey
        self._embedding.setHidden(has_embedder)
        if not fits:
            note = self.tr("{0} download. It may not fit in this computer's memory.")
            self.recommended.note.setText(note.format(size_text(RECOMMENDED.size)))
        for model, offer in ((RECOMMENDED, self.recommended), (STARTER, self.starter)):
            if model in here:
                offer.note.setText(self.tr("Already on this computer"))
                offer.action.setText(self.tr("Use this model"))


def _survey(assistant: Assistant) -> tuple[list[CatalogueModel], bool, bool]:
    fits = models.fits_in_memory(RECOMMENDED.size)
    return models.downloaded(), fits, models.has_embedder(assistant.settings)
