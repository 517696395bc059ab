from threading import Event

import pytest
from PySide6.QtCore import Qt
from tiny_models import write_model

from longthread.assistant import models
from longthread.assistant.events import Notice
from longthread.assistant.settings import load_settings
from longthread.errors import Cancelled, ModelError
from longthread.paths import models_folder
from longthread.ui.dialogs.models import ModelsDialog
from longthread.ui.dialogs.welcome import Welcome


class Hub:
    """Stands in for the downloads. Names in `refused` fail; those in `slow` stall halfway."""

    def __init__(self):
        self.asked, self.refused, self.slow, self.stopped = [], set(), set(), Event()

    def model(self, name, progress, stop):
        self._serve(name, progress, stop)
        path = models_folder() / next((m.file for m in models.CATALOGUE if m.name == name), name)
        write_model(path)
        return path

    def embedder(self, name, progress, stop):
        self._serve("embedder", progress, stop)
        (models_folder() / name).mkdir(parents=True)
        (models_folder() / name / "modules.json").touch()

    def _serve(self, name, progress, stop):
        self.asked.append(name)
        if name in self.refused:
            raise ModelError(f"Could not download {name}: access was refused.")
        if name in self.slow:
            progress(2_500_000_000, 5_000_000_000)
            assert stop.wait(30)
            self.stopped.set()
            raise Cancelled


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    hub = Hub()
    monkeypatch.setattr(models, "fetch_model", hub.model)
    monkeypatch.setattr(models, "fetch_embedder", hub.embedder)
    return hub


def test_nothing_is_fetched_until_asked_and_the_choice_is_saved(desk, hub, home):
    welcome = desk.open(Welcome)
    desk.open(ModelsDialog)
    chosen = desk.heard(welcome.model_chosen)
    assert hub.asked == [] and "271 MB" in welcome.starter.note.text()
    desk.press(welcome.starter.action)
    assert hub.asked == [models.STARTER.name, "embedder"]
    assert len(chosen) == 1 and load_settings(home).model == models.STARTER.name


def test_a_refusal_says_why_and_leaves_the_other_choices_open(desk, hub):
    hub.refused = {models.RECOMMENDED.name}
    welcome = desk.open(Welcome)
    chosen = desk.heard(welcome.model_chosen)
    desk.press(welcome.recommended.action)
    assert "access was refused" in welcome.banner.text() and not chosen
    desk.press(welcome.starter.action)
    assert chosen and welcome.banner.isHidden()


def test_a_refused_embedder_does_not_block_chatting(desk, hub):
    hub.refused = {"embedder"}
    welcome = desk.open(Welcome)
    chosen, events = desk.heard(welcome.model_chosen), desk.heard(desk.bridge.happened)
    desk.press(welcome.starter.action)
    (notice,) = [event for (event,) in events if isinstance(event, Notice)]
    assert chosen and "refused" in notice.text and "by words" in notice.text


def test_a_download_shows_progress_and_can_be_stopped_and_taken_up(qtbot, desk, hub):
    hub.slow = {models.RECOMMENDED.name}
    welcome = desk.open(Welcome)
    welcome.recommended.action.click()
    qtbot.waitUntil(lambda: welcome.chooser.count.text() == "2.5 GB of 5.0 GB")
    assert welcome.chooser.bar.value() == 500 and not welcome.starter.action.isEnabled()
    desk.press(welcome.chooser.stop_button)
    assert desk.assistant.settings.model is None and "Stopped" in welcome.banner.text()
    hub.slow = set()
    desk.press(welcome.recommended.action)
    assert desk.assistant.settings.model == models.RECOMMENDED.name


@pytest.mark.parametrize("closing", ["dialog", "application"])
def test_closing_stops_a_download(qtbot, desk, hub, closing):
    hub.slow = {models.RECOMMENDED.name}
    dialog = desk.open(ModelsDialog)
    dialog.use_button.click()
    (dialog if closing == "dialog" else desk.bridge).close()
    qtbot.waitUntil(hub.stopped.is_set)


def test_an_own_file_needs_no_network_and_a_bad_one_is_named(desk, hub, tmp_path):
    (tmp_path / "bad.gguf").write_text("not a model")
    write_model(tmp_path / "tést dir" / "mine.gguf")
    welcome = desk.open(Welcome)
    welcome.embedder.setChecked(False)
    desk.press(welcome.own.action)
    desk.pick(tmp_path / "bad.gguf")
    assert "bad.gguf" in welcome.banner.text() and desk.assistant.settings.model is None
    desk.press(welcome.own.action)
    desk.pick(tmp_path / "tést dir" / "mine.gguf")
    assert desk.assistant.settings.model == str(tmp_path / "tést dir" / "mine.gguf") and hub.asked == []


def test_another_clients_model_is_used_in_place(qtbot, desk, tmp_path):
    path = tmp_path / ".lmstudio" / "models" / "maker" / "theirs.gguf"
    write_model(path)
    dialog = desk.open(ModelsDialog)
    chosen = desk.heard(dialog.model_chosen)
    dialog.list.select(len(models.CATALOGUE))
    assert (dialog.list.current.source, dialog.list.current.trained_window) == ("LM Studio", 2048)
    qtbot.keyClick(dialog.list, Qt.Key_Return)
    desk.settle()
    assert chosen and desk.assistant.settings.model == str(path)
    assert dialog.list.current.in_use and not dialog.use_button.isEnabled()


def test_any_hub_file_and_the_missing_embedder_can_be_fetched(desk, hub):
    dialog = desk.open(ModelsDialog)
    dialog.repository.setText(" maker/repository/ ")
    dialog.file.setText("small.gguf")
    desk.press(dialog.hub_button)
    assert dialog.list.current.title == "small" and dialog.list.current.in_use
    desk.press(dialog.embedder_button)
    assert hub.asked == ["maker/repository/small.gguf", "embedder"] and not dialog.embedder_button.isVisible()


def test_a_model_that_has_arrived_is_no_longer_said_to_be_downloading(qtbot, desk, monkeypatch):
    def converting(name, progress, stop):
        progress(7, 7)
        assert stop.wait(30)
        raise Cancelled

    monkeypatch.setattr(models, "fetch_model", converting)
    welcome = desk.open(Welcome)
    welcome.starter.action.click()
    qtbot.waitUntil(lambda: welcome.chooser.title.text() == f"Preparing {models.STARTER.title}")
    assert (welcome.chooser.count.text(), welcome.chooser.bar.maximum()) == ("", 0)
