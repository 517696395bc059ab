from dataclasses import replace

import pytest
from chatting import chatter, say, scripted_assistant
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from longthread.assistant.health import Hint
from longthread.assistant.planner import unsent
from longthread.context.items import Kind, Ref, Role
from longthread.context.plan import Fate, Layer
from longthread.ui import theme
from longthread.ui.bridge import Bridge
from longthread.ui.inspector import Inspector
from longthread.ui.inspector.bar import WindowBar
from longthread.ui.inspector.ledger import EARLIER, NEAR_MISSES
from longthread.ui.inspector.prompt import PromptDialog
from longthread.ui.inspector.rows import buttons, title_lines
from longthread.ui.inspector.summary_dialog import SummaryDialog

SECRET = "The spare key is under the <b>blue</b> gnome."
LEFT = Qt.MouseButton.LeftButton


class User:
    """Has had a chat that was compacted, and ended by asking for something from its start."""

    def __init__(self, qtbot):
        self.qtbot, self.bridge, self.failures = qtbot, Bridge(), []
        self.bridge.failed.connect(self.failures.append)
        self.assistant = assistant = scripted_assistant(window=2048)
        self.secret = say(assistant, SECRET).message.parent_id
        say(assistant, "I am allergic to peanuts.")
        self.chat = assistant.chat_named("main")
        chatter(assistant, 4)
        assistant.compact_now(self.chat.id)
        assistant.compactor.edit(assistant.store.summaries.of_chat(self.chat.id)[0].id, "Small talk.")
        chatter(assistant, 6)
        assistant.compact_now(self.chat.id)
        self.reply = say(assistant, "Where is the spare key?")
        self.panel = Inspector(self.bridge)
        qtbot.addWidget(self.panel)
        self.panel.resize(360, 690)
        self.panel.show()
        self.ledger = self.panel.plan.ledger
        self.panel.set_chat(assistant, self.chat.id)
        self.panel.show_reply(self.reply.message.id)
        self.wait()

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.bridge.pending)

    def preview(self, draft):
        position = self.assistant.store.messages.length(self.chat.id)
        account = self.assistant.planner.for_question(self.chat, unsent(draft), position).account
        self.panel.show_preview(account)
        self.wait()
        return account

    def row(self, words):
        return next(row for row in self.ledger.rows if words in row.title)

    def click(self, words, deed=None, rows=None):
        rows = rows or self.ledger
        at, row = next((at, row) for at, row in enumerate(rows.rows) if words in row.title)
        rows.scrollTo(index := rows.model().index(at))
        rect = rows.visualRect(index)
        place = next(place for d, place in buttons(row, rect) if d.name.startswith(deed)) if deed else rect
        self.qtbot.mouseClick(rows.viewport(), LEFT, pos=place.center())
        self.wait()

    def press(self, name, within=None):
        shown = (b for b in (within or self.panel).findChildren(QAbstractButton) if b.isVisible())
        next(button for button in shown if name in (button.text(), button.accessibleName())).click()
        self.wait()

    def sees(self, words):
        return any(label.isVisible() and words in label.text() for label in self.panel.findChildren(QLabel))


@pytest.fixture
def user(qtbot):
    user = User(qtbot)
    yield user
    user.bridge.close()
    user.assistant.close()
    assert user.failures == []


def test_every_entry_is_listed_with_fate_tokens_and_reason(user):
    plan = user.assistant.account(user.reply.message.id).plan
    for group in {*Layer, NEAR_MISSES} - {Layer.RECALLED}:
        user.ledger.fold(group)
    items = {row.key: row for row in user.ledger.rows if not row.heading}
    assert len(items) == len(plan.ledger)
    for entry in plan.ledger:
        row = items[entry.layer, entry.item.ref, entry.reason]
        assert (row.fate, row.note, row.figures.split()[0]) == (entry.fate, entry.reason, str(entry.tokens))
    (earlier,) = (row for row in user.ledger.rows if row.key == EARLIER)
    assert (earlier.title, earlier.fate) == (f"{plan.earlier} earlier messages", Fate.SUMMARIZED)
    assert "relevance" in user.row(SECRET).figures
    assert user.row("Near misses").fate is Fate.DROPPED
    assert user.sees(f"{user.reply.account.prompt_tokens} of 2,048 tokens")
    user.panel.grab()


def test_the_bar_is_to_scale(user, qtbot):
    plan, bar = user.reply.account.plan, WindowBar()
    qtbot.addWidget(bar)
    bar.set_plan(plan, 100)
    bar.resize(plan.window, bar.sizeHint().height())
    image, left = bar.grab().toImage(), 0
    for layer in filter(plan.used, Layer):
        assert image.pixelColor(left + plan.used(layer) // 2, 18) == theme.layer_colour(layer)
        left += plan.used(layer)
    assert [image.pixelColor(x, 1).name() == theme.colours().accent for x in (98, 102)] == [True, False]
    hatched = [len({image.pixel(x + n, 18) for n in range(9)}) > 1 for x in (1900, 1925)]
    assert hatched == [False, True]


def test_a_reply_stays_until_the_user_types(user):
    shown = []
    user.panel.plan_shown.connect(shown.append)
    user.preview("")
    assert shown == []
    assert [user.preview("And the").plan] == shown
    user.panel.show_reply(user.reply.message.id, user.reply.account)
    again = user.preview("And the")
    assert shown[-1] is user.reply.account.plan
    user.press("Next turn")
    assert shown[-1] is again.plan


def test_typing_keeps_the_scroll_position_and_reads_nothing(user):
    account = user.preview("Tell me about otters")
    user.click("Recent")
    user.ledger.verticalScrollBar().setValue(200)
    user.panel.show_preview(account)
    assert user.bridge.pending == 0
    user.preview("Tell me about otters and comets")
    assert user.ledger.verticalScrollBar().value() == 200


def test_a_recalled_item_and_a_fact_jump_to_their_message(user, qtbot):
    opened = []
    user.panel.source_opened.connect(opened.append)
    user.click(SECRET)
    qtbot.keyClick(user.ledger, Qt.Key.Key_Return)
    user.click("State")
    user.click("Fact: I am allergic")
    assert opened == [Ref(Kind.MESSAGE, user.secret + n) for n in (0, 0, 2)]


def test_pin_and_exclude_in_one_click(user, qtbot):
    def state():
        message = user.assistant.store.messages.get(user.secret)
        return message.pinned, message.excluded

    for deed, after in [("Pin", (1, 0)), ("Unpin", (0, 0)), ("Exclude", (0, 1)), ("Include", (0, 0))]:
        with qtbot.waitSignal(user.panel.changed):
            user.click(SECRET, deed)
        assert state() == after


def test_the_exact_prompt_is_copied_and_saved(user, tmp_path):
    user.press("Exact prompt")
    dialog = user.panel.findChild(PromptDialog)
    user.press("Copy", dialog)
    for name in ("tést.txt", "missing/prompt.txt"):
        dialog.save_to(tmp_path / name)
    user.wait()
    sent = user.reply.account.prompt
    assert QApplication.clipboard().text() == (tmp_path / "tést.txt").read_bytes().decode() == sent
    assert user.sees("cannot be written")


def test_a_summary_opens_beside_its_turns_and_can_be_edited(user):
    user.panel.show_summaries()
    assert user.panel.summaries.list.rows[1].note.startswith("Extracted quotes")
    user.click("Small talk", rows=user.panel.summaries.list)
    dialog = user.panel.findChild(SummaryDialog)
    assert dialog.turns.toPlainText().startswith(f"You: {SECRET}")
    assert user.sees("Edited by you") and user.sees(":1)")
    dialog.editor.insertPlainText("Far too long. " * 200)
    user.press("Save", dialog)
    assert dialog.isVisible() and "Shorten it" in dialog.banner.text()
    dialog.editor.selectAll()
    dialog.editor.insertPlainText("我们聊了水獭。")
    user.press("Save", dialog)
    assert user.panel.summaries.list.rows[0].title == "我们聊了水獭。"
    assert "我们聊了水獭。" in user.preview("Go on").prompt


def test_compact_now(user):
    before = user.preview("Go on").plan.earlier
    user.press("Compact now")
    assert user.preview("Go on").plan.earlier > before


def test_deleted_items_are_shown_as_deleted(user):
    user.assistant.store.delete_message(user.secret)
    user.panel.refresh()
    user.wait()
    assert not any("gnome" in row.spoken + row.tip for row in user.ledger.rows)
    assert (user.row("Deleted since").deeds, user.row("Deleted since").press) == ((), None)
    user.assistant.store.delete_message(user.reply.message.id)
    user.panel.refresh()
    user.wait()
    assert user.sees("What the model will be told")


def test_a_reply_without_a_plan(user):
    imported = user.assistant.store.messages.add(user.chat.id, Role.ASSISTANT, "Hi", user.chat.updated)
    user.panel.show_reply(imported.id)
    user.wait()
    assert user.sees("has no plan") and not user.ledger.rows


def test_nothing_of_one_chat_lands_in_another(user):
    user.panel.refresh()
    user.panel.set_chat(user.assistant, user.assistant.chat_named("other").id)
    user.wait()
    assert not (user.ledger.rows or user.panel.summaries.list.rows)


def test_why_did_it_forget_and_the_fix(user, qtbot):
    user.panel.explain(None)
    qtbot.keyClicks(user.panel.why.phrase, "zebra")
    qtbot.waitUntil(lambda: user.sees("Never said"))
    user.panel.tabs.setCurrentWidget(user.panel.plan)
    user.click(SECRET, "Trace")
    qtbot.waitUntil(lambda: user.sees("In the prompt, under Recalled"))
    assert user.sees("<b>blue</b>")
    user.preview("Thanks!")
    lost = next(
        m for m in user.assistant.store.messages.between(user.chat.id, 4, 20) if m.role is Role.ASSISTANT
    )
    user.panel.explain(lost.id)
    qtbot.waitUntil(lambda: user.sees("Lost in a summary"))
    user.panel.grab()
    user.press("Pin this message")
    user.preview("Thanks!")
    qtbot.waitUntil(lambda: user.sees("In the prompt, under State"))


def test_health_by_reply_and_by_day(user, qtbot):
    page = user.panel.health
    user.panel.tabs.setCurrentWidget(page)
    user.wait()
    assert page.layers.columns[-1].value == user.reply.account.prompt_tokens
    assert {len(chart.columns) for chart in page.charts} == {13}
    qtbot.mouseMove(page.layers, QPoint(20, 60))
    user.panel.grab()
    page.scope.setCurrentIndex(1)
    user.wait()
    days = {figures.time.date() for figures in user.assistant.store.plans.figures()}
    assert len(page.layers.columns) == len(days)


def test_a_hint_leads_to_the_settings_and_can_be_dismissed(user, qtbot):
    user.preview("Too much to read. " * 800)
    banner = user.panel.plan.banner
    assert banner.hint is Hint.EMERGENCY_CUT
    with qtbot.waitSignal(user.panel.settings_requested) as asked:
        user.press("Open the settings", banner)
    assert asked.args == ["policy.window"]
    user.press("Dismiss this hint", banner)
    user.preview("Too much to read. " * 801)
    assert not banner.isVisible()


def test_the_preface_is_not_counted_as_a_recalled_passage(user):
    passages = [row for row in user.ledger.rows if row.fate is Fate.RECALLED]
    assert user.row("Recalled").title == f"Recalled ({len(passages)})"


@pytest.mark.parametrize("text", ["An otter 🦦 holds hands. " * 9, "水獭🦦手拉手。" * 20])
def test_a_recalled_passage_is_readable_on_two_lines(user, text):
    row = replace(user.row(SECRET), title=text)
    first, rest = title_lines(row, 300)
    assert title_lines(row, 9_000) == (text.rstrip(),)
    assert (first + rest).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(("draft", "title"), [("", "Reply of"), ("And the", "What the model will be told")])
def test_forgetting_is_about_the_last_reply_unless_something_is_typed(user, draft, title):
    user.preview(draft)
    if not draft:
        user.press("Next turn")
    user.panel.explain(None)
    user.wait()
    assert user.sees(title)
