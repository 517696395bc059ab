from contextlib import closing
from dataclasses import replace

import pytest
from chatting import branch, chatter, prompt_for, say
from scripted import ScriptedModel

from longthread.assistant.replay import Replay
from longthread.context.items import Kind, Role
from longthread.context.plan import Layer
from longthread.context.policy import Shares
from longthread.errors import InputError, ModelError
from longthread.exchange.transcript import Probe, Said
from longthread.memory.summaries import Method

BOOKING = "We decided to book the Hotel Adler for 340 euros."
SOUND = "Booked: Hotel Adler, 340 euros, as decided; then otters, glaciers, violins."


def chain(assistant):
    chat = assistant.chat_named("main")
    return assistant.store.summaries.chain(chat.id, len(branch(assistant)))


def until_summarized(assistant):
    say(assistant, BOOKING)
    chatter(assistant, 6)
    assert assistant.compact_now(assistant.chat_named("main").id)
    (summary,) = chain(assistant)
    return summary


def summarizer(write):
    return ScriptedModel(
        lambda prompt: write(prompt) if "Write only the summary" in prompt.text else "Noted."
    )


@pytest.mark.parametrize(
    "write",
    [
        lambda prompt: ModelError("The model crashed."),
        lambda prompt: "",
        lambda prompt: BOOKING,
        lambda prompt: prompt.text,
        lambda prompt: SOUND.replace("340", "999"),
    ],
    ids=["raises", "is empty", "copies", "runs on", "invents"],
)
def test_an_extractive_summary_stands_in_for_a_bad_one(start, write):
    digest = until_summarized(start(summarizer(write), model_summaries=True)).digest
    assert digest.method is Method.EXTRACTIVE
    assert BOOKING in digest.text


def test_a_sound_summary_is_used_and_searchable(start):
    assistant = start(summarizer(lambda prompt: SOUND), model_summaries=True)
    assert until_summarized(assistant).digest.method is Method.MODEL
    assert SOUND in prompt_for(assistant, "Thanks")
    assert Kind.SUMMARY in {hit.item.ref.kind for hit in assistant.search("booked Adler", [1])}


def test_a_summary_is_discarded_if_its_message_was_deleted_while_it_was_written(start):
    def delete_meanwhile(prompt):
        assistant.store.delete_message(branch(assistant)[0].id)
        return SOUND

    assistant = start(summarizer(delete_meanwhile), model_summaries=True)
    say(assistant, BOOKING)
    chatter(assistant, 6)
    assistant.compact_now(assistant.chat_named("main").id)
    assert "Adler" not in prompt_for(assistant, "Which hotel?")


def test_a_summary_is_redone_when_a_message_under_it_is_deleted(assistant, store):
    old = until_summarized(assistant)
    store.delete_message(branch(assistant)[0].id)
    assert "Adler" not in prompt_for(assistant, "Which hotel?")
    new = chain(assistant)[0]
    assert (new.start, new.stop) == (0, old.stop - 1)
    assert new.digest.text


def test_a_summary_can_be_edited_and_old_plans_keep_the_old_one(assistant):
    summary = until_summarized(assistant)
    before = say(assistant, "Thanks")
    assistant.compactor.edit(summary.id, "We chose the lakeside room.")
    assert "lakeside" in prompt_for(assistant, "Thanks")
    assert assistant.search("lakeside", [1], by_meaning=False)
    assert assistant.account(before.message.id).prompt == before.account.prompt
    with pytest.raises(InputError, match="Shorten"):
        assistant.compactor.edit(summary.id, "word " * 500)


def test_a_reply_twice_the_window_can_still_be_recalled(assistant, store, chat):
    now = assistant.workspace.clock()
    store.messages.add(chat.id, Role.USER, "Write it all out.", now)
    long = "The code word is heliotrope.\n" + "\n".join(f"Line {n} goes on about rivers." for n in range(300))
    store.messages.add(chat.id, Role.ASSISTANT, long, now)
    chatter(assistant, 30)
    assert "heliotrope" in prompt_for(assistant, "What was the code word?")


def test_summaries_stay_within_their_cap_after_a_thousand_turns(start):
    assistant = start(window=2048, strategy="summary")
    assistant.load_model()
    replay = Replay(assistant.runtime, assistant.settings)
    with closing(replay.assistant):
        for turn in range(1000):
            replay.feed(Said("main", Role.USER, f"Crate {turn} goes to Bergen."))
            replay.feed(Said("main", Role.ASSISTANT, "Noted."))
        plan, summaries = replay.feed(Probe("main", "Thanks")).prepared.plan, chain(replay.assistant)
    assert len(plan.sent(Layer.SUMMARIES)) == len(summaries) > 1
    assert plan.used(Layer.SUMMARIES) <= plan.budgets[Layer.SUMMARIES]
    assert (summaries[0].start, summaries[-1].stop) == (0, plan.earlier)
    assert plan.earlier > 1800


def test_no_room_for_summaries_does_not_make_them_again_and_again(assistant, store, chat):
    policy = replace(assistant.settings.policy, shares=Shares(summaries=0))
    assistant.configure(replace(assistant.settings, policy=policy))
    chatter(assistant, 25)
    assert store.summaries.of_chat(chat.id)
    assert not assistant.compactor.compact(chat.id)


def test_key_items_take_the_room_of_later_chatter(start):
    assistant = start(window=2048, strategy="summary")
    assistant.load_model()
    codes = [f"EV-{48200 + n}" for n in range(12)]
    orders = [f"I ordered the lamp {code}, which took me a good while to pick out." for code in codes]
    replay = Replay(assistant.runtime, assistant.settings)
    with closing(replay.assistant):
        for text in [*orders, *(f"Otters float {turn} times." for turn in range(40))]:
            replay.feed(Said("main", Role.USER, text))
            replay.feed(Said("main", Role.ASSISTANT, "There is a lot to say about that. " * 20))
        prepared = replay.feed(Probe("main", "Thanks")).prepared
        assert not replay.assistant.compactor.compact(replay.assistant.chat_named("main").id)
    assert [code for code in codes if code not in prepared.prompt.text] == []
    assert prepared.plan.used(Layer.SUMMARIES) <= prepared.plan.budgets[Layer.SUMMARIES]


def test_an_old_value_in_a_note_is_followed_by_its_correction(assistant):
    correction = "We switched from Postgres to MySQL."
    say(assistant, "We decided to use Postgres, mostly because the team knows it well.")
    say(assistant, correction)
    chatter(assistant, 25)
    assistant.compactor.edit(chain(assistant)[0].id, "User: …We decided to use Postgres")
    assert correction in prompt_for(assistant, "Thanks").rpartition("use Postgres")[2]


def test_an_edit_outlasts_early_merging(start):
    assistant = start(window=2048)
    orders = (f"I booked room {100 + n} for {50 + n} euros on March {n % 28 + 1}." for n in range(200))
    while not chain(assistant):
        say(assistant, next(orders))
    assistant.compactor.edit(chain(assistant)[0].id, "the quiet one by the lake suits us")
    while len(assistant.store.summaries.of_chat(None)) < 8:
        say(assistant, next(orders))
    assert chain(assistant)[0].merged
    assert "the quiet one by the lake suits us" in prompt_for(assistant, "Thanks")
