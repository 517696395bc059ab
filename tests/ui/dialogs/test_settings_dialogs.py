import re
from dataclasses import asdict, replace
from operator import attrgetter
from pathlib import Path

import pytest
from tiny_models import write_model

from longthread.assistant.health import Hint
from longthread.assistant.settings import ChatOptions, Settings, load_settings
from longthread.assistant.values import Sampling
from longthread.context.policy import PRESETS, SMALLEST_WINDOW
from longthread.ui.dialogs.chat_settings import ChatSettingsDialog
from longthread.ui.dialogs.settings import SettingsDialog
from longthread.ui.inspector.hints import REMEDIES


def paths(values, prefix=""):
    for name, value in values.items():
        yield from paths(value, f"{prefix}{name}.") if isinstance(value, dict) else [prefix + name]


def edit(dialog, values):
    for path, value in values.items():
        dialog.form.fields[path].set(value)


def test_every_setting_has_an_explained_editor_that_can_hold_its_default(desk):
    form = desk.open(SettingsDialog).form
    assert set(form.fields) == set(paths(asdict(Settings()))) - {"model"}
    form.display(Settings())
    for path, field in form.fields.items():
        assert field.get() == attrgetter(path)(Settings()), path
        assert field.editor.accessibleName() and field.editor.accessibleDescription()


def test_the_manual_has_every_setting_and_no_other():
    manual = (Path(__file__).parents[3] / "docs" / "settings.md").read_text("utf-8")
    assert set(re.findall(r"^\| `([\w.]+)` \|", manual, re.MULTILINE)) == set(paths(asdict(Settings())))


@pytest.mark.parametrize("hint", Hint)
def test_a_hint_goes_to_its_field(desk, hint):
    dialog = desk.open(SettingsDialog)
    dialog.go_to(REMEDIES[hint])
    editor = dialog.form.fields[REMEDIES[hint]].editor
    assert dialog.focusWidget() is editor and not editor.visibleRegion().isEmpty()


def test_edits_are_saved_and_untouched_values_are_not_rounded(desk, home):
    desk.assistant.configure(replace(desk.assistant.settings, sampling=Sampling(temperature=0.123)))
    dialog = desk.open(SettingsDialog)
    saved = desk.heard(dialog.saved)
    edits = {
        "policy.window": 8192,
        "policy.reply": None,
        "sampling.seed": 0,
        "model_facts": False,
        "theme": "dark",
    }
    edit(dialog, edits)
    desk.press(dialog.save_button)
    stored = load_settings(home)
    assert saved and stored.sampling.temperature == 0.123
    assert {path: attrgetter(path)(stored) for path in edits} == edits


@pytest.mark.parametrize(
    ("path", "bad", "good", "reason"),
    [
        ("policy.reply", 1000, 100, "three quarters"),
        ("policy.shares.recalled", 0.9, 0.3, "recent turns"),
        ("policy.compaction_mark", 0.1, 0.5, "compaction mark"),
        ("embedder", " ", "maker/other", "embedder"),
    ],
)
def test_a_bad_combination_is_refused_with_its_reason(desk, path, bad, good, reason):
    dialog = desk.open(SettingsDialog)
    edit(dialog, {path: bad})
    assert reason in dialog.banner.text() and not dialog.save_button.isEnabled()
    edit(dialog, {path: good})
    assert dialog.banner.isHidden() and dialog.save_button.isEnabled()


@pytest.mark.parametrize("name", PRESETS)
def test_presets_and_shares_follow_each_other(desk, name):
    dialog = desk.open(SettingsDialog)
    edit(dialog, {"policy.shares.state": 0.01})
    assert dialog.form.preset.get() is None
    dialog.form.preset.set(PRESETS[name])
    assert dialog.form.preset.get() == PRESETS[name]
    desk.press(dialog.save_button)
    assert desk.assistant.settings.policy.shares == PRESETS[name]


def test_restoring_defaults_keeps_the_model_and_its_limit(desk, tmp_path):
    write_model(tmp_path / "small.gguf")
    model = str(tmp_path / "small.gguf")
    desk.assistant.configure(replace(desk.assistant.settings, model=model, theme="dark"))
    dialog = desk.open(SettingsDialog)
    assert (dialog.form.window_box.minimum(), dialog.form.window_box.maximum()) == (SMALLEST_WINDOW, 2048)
    desk.press(dialog.defaults_button)
    desk.press(dialog.save_button)
    assert desk.assistant.settings == Settings(model=model).with_policy(window=2048)


def test_a_chat_has_its_own_settings_or_follows_the_defaults(desk):
    desk.assistant.load_model()
    chat = desk.assistant.chat_named("main")

    def stored():
        return ChatOptions.from_stored(desk.assistant.store.chats.get(chat.id).options)

    dialog = desk.open(ChatSettingsDialog, chat.id)
    for override in dialog.overrides.values():
        assert override.isVisible() and not override.own.isChecked()
        override.own.setChecked(True)
    edit(dialog, {"policy.strategy": "sliding", "system_prompt": "", "sampling.top_k": 7})
    desk.press(dialog.save_button)
    assert stored() == ChatOptions("sliding", "", Sampling(top_k=7), False)

    dialog = desk.open(ChatSettingsDialog, chat.id)
    dialog.overrides["sampling"].own.setChecked(False)
    desk.press(dialog.save_button)
    assert stored() == ChatOptions("sliding", "", None, False)


def test_reasoning_is_not_offered_where_the_model_cannot_switch_it(desk):
    desk.assistant.load_model()
    model = desk.assistant.runtime.model
    model.info = replace(model.info, can_switch_reasoning=False)
    dialog = desk.open(ChatSettingsDialog, desk.assistant.chat_named("main").id)
    assert dialog.overrides["reasoning"].isHidden()


def test_every_tab_shows_its_page_and_the_tab_key_reaches_it_before_the_buttons(desk):
    dialog = desk.open(SettingsDialog)
    for index, rows in 2 * list(enumerate(dialog.form.pages.values())):
        dialog.tabs.setCurrentIndex(index)
        assert all(row.isVisible() for row in rows)
        dialog.tabs.setFocus()
        for row in rows:
            while not row.isAncestorOf(dialog.focusWidget()):
                assert dialog.focusWidget() is not dialog.defaults_button
                dialog.focusNextChild()
