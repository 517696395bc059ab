from dataclasses import replace

import pytest
from chatting import chatter, say, scripted_assistant

from longthread.assistant.forgetting import Inquiry, Remedy, Step, carry_out
from longthread.assistant.planner import unsent
from longthread.context.plan import Layer, Reason

SECRET = "The spare key is under the blue gnome."


@pytest.fixture
def start():
    opened = []

    def start(**options):
        opened.append(scripted_assistant(**{"window": 512, **options}))
        return opened[-1]

    yield start
    for assistant in opened:
        assistant.close()


def about(assistant, reply):
    stored = assistant.account(reply.message.id)
    return Inquiry(assistant, reply.message.chat_id, stored.plan, reply.message.id)


def upcoming(assistant, draft="Thanks!"):
    chat = assistant.chat_named("main")
    plan = assistant.planner.for_question(chat, unsent(draft), assistant.store.messages.length(chat.id)).plan
    return Inquiry(assistant, chat.id, plan)


def apply(assistant, trail, remedy):
    carry_out(assistant, assistant.chat_named("main").id, next(f for f in trail.fixes if f.remedy is remedy))
    assistant.finish()


def verdict(assistant, phrase, draft="Thanks!"):
    return upcoming(assistant, draft).phrase(phrase)[0].steps[-1]


def test_never_said_and_said_only_later(start):
    assistant = start()
    first = say(assistant, "Hello there.")
    say(assistant, SECRET)
    assert about(assistant, first).phrase("red gnome") == []
    assert about(assistant, first).phrase("  ") == []
    assert [trail.steps for trail in about(assistant, first).phrase("BLUE gnome")] == [(Step.SAID_LATER,)]


def test_says_where_in_the_prompt(start):
    assistant = start(system_prompt="Answer in limericks.")
    reply = say(assistant, "备用钥匙在蓝色花盆下面。")
    assert about(assistant, reply).phrase("花盆")[0].entry.layer is Layer.QUESTION
    assert upcoming(assistant).phrase("花盆")[0].entry.layer is Layer.RECENT
    assert upcoming(assistant).phrase("limericks")[0].entry.layer is Layer.SYSTEM


def test_another_space_and_another_chat(start):
    assistant = start()
    say(assistant, SECRET, "job", "Work")
    say(assistant, "The ladder is behind the shed.", "garden")
    (walled,), (apart,) = upcoming(assistant).phrase("gnome"), upcoming(assistant).phrase("ladder")
    assert (walled.steps, walled.chat.title, walled.fixes) == ((Step.OTHER_SPACE,), "job", ())
    assert (apart.steps, apart.fixes) == ((Step.OTHER_CHAT, Step.NOT_FOUND), ())


def test_a_branch_is_judged_from_the_reply_and_can_be_switched_to(start):
    assistant = start()
    old = say(assistant, SECRET)
    assistant.turns.send(old.message.chat_id, "It is in the drawer.", instead_of=old.message.parent_id)
    assert about(assistant, old).phrase("gnome")[0].steps == (Step.IN_PROMPT,)
    (trail,) = upcoming(assistant).phrase("gnome")
    assert trail.steps == (Step.OTHER_BRANCH,)
    apply(assistant, trail, Remedy.SWITCH_BRANCH)
    assert verdict(assistant, "gnome") is Step.IN_PROMPT


def test_an_excluded_message_can_be_included(start):
    assistant = start()
    said = say(assistant, SECRET).message.parent_id
    assistant.store.exclude(said, True)
    trail = upcoming(assistant).message(said)
    assert trail.steps == (Step.EXCLUDED,)
    apply(assistant, trail, Remedy.INCLUDE)
    assert verdict(assistant, "gnome") is Step.IN_PROMPT


def test_forgotten_on_request(start):
    assistant = start()
    say(assistant, "I am allergic to peanuts. The weather is fine today, is it not?")
    assistant.learner.forget(assistant.store.facts.current()[0].id)
    assert verdict(assistant, "peanuts") is Step.FORGOTTEN
    assert verdict(assistant, "weather") is Step.IN_PROMPT


@pytest.mark.parametrize("remedy", [Remedy.PIN, Remedy.USE_LAYERED, Remedy.RAISE_WINDOW])
def test_each_fix_brings_back_a_trimmed_turn(start, remedy):
    assistant = start(strategy="sliding")
    say(assistant, SECRET)
    chatter(assistant, 20)
    reply = say(assistant, "Where is the spare key?")
    said, asked = about(assistant, reply).phrase("spare key")
    assert (said.steps, asked.entry.layer) == ((Step.TRIMMED, Step.NOT_SEARCHED), Layer.QUESTION)
    apply(assistant, said, remedy)
    assert SECRET in say(assistant, "So where is the spare key?").account.prompt
    assert remedy not in [fix.remedy for fix in about(assistant, reply).phrase("gnome")[0].fixes]


def test_kept_or_lost_in_a_summary(start):
    assistant = start(strategy="summary", window=2048)
    chatter(assistant, 16)
    assistant.compact_now(assistant.chat_named("main").id)
    inquiry, prompt = upcoming(assistant), say(assistant, "Thanks!").account.prompt
    paths = {inquiry.phrase(f"fact {n} about")[0].steps: f"fact {n} about" in prompt for n in range(8)}
    assert paths == {
        (Step.KEPT_IN_SUMMARY, Step.IN_PROMPT): True,
        (Step.LOST_IN_SUMMARY, Step.NOT_SEARCHED): False,
    }


def test_the_lower_threshold_is_low_enough(start):
    assistant = start()
    say(assistant, SECRET, "house")
    assistant.configure(assistant.settings.with_policy(threshold=1.0))
    (trail,) = upcoming(assistant, "Where is the spare key?").phrase("gnome")
    assert trail.steps[-1] is Step.UNDER_THRESHOLD
    apply(assistant, trail, Remedy.LOWER_THRESHOLD)
    assert verdict(assistant, "gnome", "Where is the spare key?") is Step.IN_PROMPT


def test_more_passages_when_the_limit_was_reached(start):
    assistant = start()
    say(assistant, SECRET, "house")
    assistant.configure(assistant.settings.with_policy(passages=0))
    (trail,) = upcoming(assistant, "Where is the spare key?").phrase("gnome")
    assert trail.steps[-1] is Step.TOO_MANY
    apply(assistant, trail, Remedy.MORE_PASSAGES)
    assert verdict(assistant, "gnome", "Where is the spare key?") is Step.IN_PROMPT


@pytest.mark.parametrize(
    ("reason", "step"),
    [
        (Reason.OVER_BUDGET, Step.OVER_BUDGET),
        (Reason.NOT_WORTH_THE_WAIT, Step.NOT_WAITED_FOR),
        (Reason.READ_AHEAD, Step.NOT_WAITED_FOR),
    ],
)
def test_found_but_left_out(start, reason, step):
    assistant, question = start(), "What did I ask about otters, glaciers, violins, comets and bridges?"
    chatter(assistant, 24, "nature")
    assistant.configure(assistant.settings.with_policy(threshold=0.0))
    reply = say(assistant, question)
    plan = reply.account.plan
    missed = replace(next(entry for entry in plan.ledger if not entry.fate.sent), reason=reason)
    plan = replace(plan, ledger=(missed, *plan.sent()))
    trail = Inquiry(assistant, reply.message.chat_id, plan, reply.message.id).message(missed.item.ref.id)
    assert trail.steps[-1] is step
    assert [(fix.remedy, fix.value) for fix in trail.fixes] == [(Remedy.RAISE_WINDOW, 1024)]


def test_the_middle_of_a_long_message(start):
    assistant = start(strategy="sliding")
    filler = "Nothing much happened that day. " * 100
    reply = say(assistant, f"{filler}{SECRET} {filler}")
    assert about(assistant, reply).phrase("gnome")[0].steps == (Step.CUT_OUT, Step.NOT_SEARCHED)


def test_words_of_a_document(start, tmp_path):
    assistant = start()
    assistant.load_model()
    (tmp_path / "house.txt").write_text(SECRET)
    assistant.library.add(assistant.chat_named("main").space_id, [tmp_path / "house.txt"])
    assistant.finish()
    assert upcoming(assistant).phrase("blue gnome")[0].steps == (Step.IN_DOCUMENT, Step.NOT_FOUND)
    assert verdict(assistant, "blue gnome", "Where is the spare key?") is Step.IN_PROMPT
