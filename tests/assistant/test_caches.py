"""What the model must read at Send: the stable prefix, reading ahead, and saved caches."""

from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from chatting import branch, chatter, say
from scripted import ScriptedModel, tokenize

from longthread.assistant.caches import MEGABYTE
from longthread.assistant.idle import LAST_BATCH
from longthread.assistant.planner import unsent
from longthread.context.drafts import Read
from longthread.context.items import Role
from longthread.memory.folder import CACHES

A_SHORT_TURN = 12
"""Tokens: a word or two, and the template around them."""

KEY = "The spare key is under the blue gnome."


def typed(assistant, draft):
    assistant.idle.follow(assistant.chat_named("main").id, draft)
    assistant.finish()


def saved(home):
    return sorted((home / CACHES).glob("*"))


def test_a_paste_is_not_read_again_after_title_and_fact_work(start):
    model = ScriptedModel()
    assistant = start(model, window=8192, model_facts=True)
    chat = assistant.new_chat(assistant.store.spaces.named(None).id)
    assistant.turns.send(chat.id, "I keep bees. " + " ".join(f"hive{n}" for n in range(1500)))
    assistant.finish()
    assert len(model.prompts) == 3
    assert assistant.turns.send(chat.id, "thanks").account.evaluated < A_SHORT_TURN


def test_new_facts_dates_and_titles_leave_the_prefix_alone(assistant, store, chat):
    say(assistant, "My name is Ada.")
    prefix = assistant.planner.prefix(store.chats.get(chat.id))
    say(assistant, "I am allergic to peanuts.", "other")
    store.chats.rename(chat.id, "renamed")
    assistant.workspace.clock = lambda: datetime.now() + timedelta(days=400)
    assert assistant.planner.prefix(store.chats.get(chat.id)) == prefix
    assert "peanuts" in say(assistant, "Hello", "renamed").account.prompt


def test_compaction_happens_before_send(assistant):
    for turn in range(30):
        chatter(assistant, 1)
        assert say(assistant, "thanks").account.evaluated < A_SHORT_TURN, turn


def test_the_cache_does_not_drift_among_near_identical_turns(assistant, model, chat):
    for _ in range(40):
        say(assistant, "One more fact about otters.")
    reply = assistant.turns.send(chat.id, "One more fact about otter.", instead_of=branch(assistant)[40].id)
    assistant.turns.regenerate(reply.message.id)
    assistant.finish()
    assert model.cached == list(assistant.planner.opening(assistant.chat_named("main")))


def test_what_was_typed_is_not_read_at_send(assistant):
    say(assistant, KEY, "other")
    chatter(assistant, 3)
    typed(assistant, "Where is the spare key")
    account = say(assistant, "Where is the spare key?").account
    assert KEY in account.prompt
    assert account.evaluated < A_SHORT_TURN


def test_a_key_lets_the_batch_end_and_the_next_is_for_the_new_draft(assistant, model, chat):
    say(assistant, KEY, "other")
    say(assistant, "The kettle is in the green shed.", "other")
    model.batch, read, batches = 5, model._read, []

    def press_a_key(tokens, stop):
        if evaluated := read(tokens, stop):
            batches.append(model.reads[-1])
            if len(batches) == 1:
                assistant.idle.follow(chat.id, "Where is the spare kettle")
                assert not stop.is_set()
        return evaluated

    model._read = press_a_key
    typed(assistant, "Where is the spare ke")
    assert batches[0] != batches[1] == tuple(model.cached)


@pytest.mark.parametrize(
    ("text", "position", "grace"), [("Where is it?", 2, LAST_BATCH), ("Where?", 2, 0), ("Where is it?", 0, 0)]
)
def test_send_waits_only_for_a_batch_of_its_own_prompt(assistant, model, text, position, grace):
    say(assistant, KEY)
    sent = replace(branch(assistant)[0], content=text, position=position)
    read, graces = model.read, []

    def send_meanwhile(*arguments):
        graces.append(assistant.idle.end_draft(sent))
        return read(*arguments)

    model.read = send_meanwhile
    typed(assistant, "Where is it?")
    assert graces[0] == grace


@pytest.mark.parametrize(("draft", "held"), [("Where is the spare key", 0), ("Where is the spare key?", 1)])
def test_an_unread_passage_keeps_its_place_only_once_the_draft_is_finished(assistant, chat, draft, held):
    say(assistant, KEY, "other")
    prepared = assistant.planner.for_question(chat, unsent(draft), 0)
    assert prepared.passages
    assert prepared.read_up_to(1, Read(draft)).passages == prepared.passages * held


def test_the_date_and_new_facts_are_read_before_a_question_is_pasted(assistant):
    chatter(assistant, 30)
    say(assistant, "I am allergic to peanuts, walnuts, shellfish, sesame seeds and mustard.", "other")
    typed(assistant, "")
    account = say(assistant, "thanks").account
    assert "Today is" in account.prompt.rpartition("<|user|>")[2].partition("peanuts")[0]
    assert account.evaluated < A_SHORT_TURN


def test_recall_before_the_history_leaves_the_prefix_in_the_cache(assistant):
    assistant.configure(assistant.settings.with_policy(recall_first=True))
    chatter(assistant, 3)
    assert say(assistant, "thanks").account.evaluated < A_SHORT_TURN


def test_nothing_from_a_discarded_draft_stays(assistant, model):
    say(assistant, KEY, "other")
    chatter(assistant, 3)
    (gnome,) = tokenize(" gnome")
    typed(assistant, "Where is the spare key")
    assert gnome in model.cached
    typed(assistant, "")
    assert gnome not in model.cached
    typed(assistant, "Where is the spare key")
    assert "gnome" not in say(assistant, "How do comets form?").account.prompt


def test_a_passage_deleted_after_it_was_read_ahead_is_not_sent(assistant, store):
    say(assistant, KEY, "other")
    typed(assistant, "Where is the spare key")
    store.delete_message(branch(assistant, "other")[0].id)
    assert "gnome" not in say(assistant, "Where is the spare key?").account.prompt


def test_what_memory_gains_under_a_finished_draft_is_recalled_as_for_a_pasted_one(assistant, store, chat):
    question = "Where is the spare key?"
    say(assistant, KEY, "other")
    chatter(assistant, 3)
    typed(assistant, question)
    other = assistant.chat_named("other").id
    for text in ("Fine.", "A spare bulb for the porch is in the drawer."):
        store.messages.add(other, Role.USER, text, datetime.now())
    assistant.learner.catch_up(other)
    assistant.idle.refresh()
    assistant.finish()
    pasted = assistant.planner.for_question(chat, unsent(question), store.messages.length(chat.id))
    assert "bulb" in pasted.prompt.text
    assert "bulb" in say(assistant, question).account.prompt


def test_reading_ahead_can_be_turned_off(start, model):
    assistant = start(model, read_ahead=False)
    say(assistant, "Hello")
    typed(assistant, "About quokkas")
    assert tokenize(" quokkas")[0] not in model.cached


def test_a_cache_survives_a_switch_and_a_restart(assistant, start):
    chatter(assistant, 5)
    chatter(assistant, 2, "other")
    assert say(assistant, "thanks").account.evaluated < A_SHORT_TURN
    assistant.close()
    assert say(start(), "thanks").account.evaluated < A_SHORT_TURN


def test_another_models_cache_is_not_used(assistant, start):
    chatter(assistant, 5)
    assistant.close()
    account = say(start(ScriptedModel(name="another")), "thanks").account
    assert account.evaluated == account.prompt_tokens


def test_a_damaged_cache_is_discarded(assistant, start, home):
    chatter(assistant, 5)
    assistant.close()
    (path,) = saved(home)
    path.write_bytes(b"\0" * 100)
    account = say(start(), "thanks").account
    assert account.evaluated == account.prompt_tokens
    assert not path.exists()


def test_the_oldest_caches_go_at_the_cap(assistant, home):
    assistant.configure(replace(assistant.settings, cache_megabytes=1))
    for chat in "abc":
        say(assistant, "Hello", chat)
    oldest = saved(home)[0]
    oldest.write_bytes(b"\0" * MEGABYTE)
    say(assistant, "Hello", "d")
    assert not oldest.exists()
    assert saved(home)


def test_a_cache_filled_before_a_deletion_is_never_saved(assistant, store, home):
    say(assistant, KEY)
    say(assistant, "Where is the spare key?", "other")
    assert saved(home)
    store.delete_chat(assistant.chat_named("main").id)
    assistant.close()
    assert not saved(home)


def test_a_private_chats_cache_is_never_saved(assistant, home):
    with closing(assistant.scratch()) as private:
        say(private, KEY)
        assistant.compact_now(assistant.chat_named("main").id)
        say(private, "Thanks")
    assistant.close()
    assert saved(home)
    assert not any(str(tokenize(" gnome")[0]) in path.read_text() for path in saved(home))
