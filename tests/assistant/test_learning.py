import json
from contextlib import closing

import pytest
from chatting import branch, chatter, facts, prompt_for, say, written
from scripted import ScriptedModel

from longthread.assistant.learning import MOST_FACTS_OF_A_MESSAGE
from longthread.context.plan import Layer
from longthread.errors import InputError
from longthread.memory.facts import Origin

PEANUTS = "I am allergic to peanuts."


def only_fact(assistant):
    (fact,) = assistant.store.facts.current()
    return fact


def test_junk_and_the_assistants_words_make_no_facts(assistant, model):
    model.default = "My name is Bob. I live in Rome."
    for text in ["hi", "ok", "Write about Mara, a pilot from Oslo", *["What do you know about me?"] * 10]:
        say(assistant, text)
    assert not facts(assistant)


def test_a_fact_has_its_source_and_reaches_other_chats(assistant):
    say(assistant, f"Hello there. {PEANUTS} What is for dinner?")
    fact, message = only_fact(assistant), branch(assistant)[0]
    assert (fact.text, fact.message_id, fact.time) == (PEANUTS, message.id, message.time)
    assert PEANUTS in prompt_for(assistant, "Suggest a restaurant", "other")


@pytest.mark.parametrize(
    ("old", "new", "question"),
    [
        ("I live in Porto.", "I moved to Graz.", "Where do I live?"),
        ("我住在杭州。", "我搬到成都了。", "我住在哪里？"),
    ],
)
def test_an_old_value_never_comes_without_its_correction(assistant, model, store, old, new, question):
    say(assistant, old)
    chatter(assistant, 20)
    say(assistant, new, "elsewhere")
    since = len(model.prompts)
    for chat in ("main", "third"):
        say(assistant, question, chat)
        chatter(assistant, 12, chat)
    stale = [prompt.text for prompt in model.prompts[since:] if old in prompt.text]
    assert stale
    assert all(new in prompt.rpartition(old)[2] for prompt in stale)
    assert facts(assistant) == [new]
    assert [fact.text for fact in store.facts.history(only_fact(assistant).id)] == [old]


def test_deleting_corrections_one_by_one(assistant, store):
    for text in ("I live in Porto.", "I moved to Graz.", "I moved to Turku."):
        say(assistant, text)
    _, graz, turku = branch(assistant)[::2]
    store.delete_message(graz.id)
    assert facts(assistant) == ["I moved to Turku."]
    store.delete_message(turku.id)
    assert facts(assistant) == ["I live in Porto."]


def test_an_old_value_does_not_come_back_when_exclusions_change(assistant, store):
    for text in ("I live in Porto.", "I moved to Graz."):
        say(assistant, text)
    porto, graz = branch(assistant)[::2]
    store.exclude(porto.id, True)
    say(assistant, "I moved to Turku.", "other")
    store.exclude(porto.id, False)
    store.exclude(graz.id, True)
    assert facts(assistant) == ["I moved to Turku."]


def test_one_message_gives_only_so_many_facts(assistant, store):
    say(assistant, " ".join(f"I like crate {n}." for n in range(MOST_FACTS_OF_A_MESSAGE + 5)))
    assert len(store.facts.of_message(branch(assistant)[0].id)) == MOST_FACTS_OF_A_MESSAGE


def test_two_allergies_are_both_kept(assistant):
    say(assistant, PEANUTS)
    say(assistant, "I am allergic to shellfish.")
    prompt = prompt_for(assistant, "Hello", "other")
    assert "peanuts" in prompt
    assert "shellfish" in prompt


def test_a_repeated_fact_is_listed_once_even_after_its_first_saying_is_deleted(assistant, store):
    for _ in range(4):
        say(assistant, PEANUTS)
    store.delete_message(branch(assistant)[0].id)
    assistant.learner.forget(only_fact(assistant).id)
    assert "peanuts" not in prompt_for(assistant, "What am I allergic to?")


def test_an_edit_stands_and_follows_the_old_wording(assistant):
    say(assistant, PEANUTS)
    assistant.learner.edit(only_fact(assistant).id, "I am allergic to walnuts.")
    assistant.turns.regenerate(branch(assistant)[1].id)
    assert "walnuts" in prompt_for(assistant, "Hello").rpartition("peanuts")[2]
    assert facts(assistant) == ["I am allergic to walnuts."]


def test_a_typed_fact_can_be_pinned(assistant, chat):
    fact = assistant.learner.add(chat.space_id, "The boat is called Merganser.")
    assert "Merganser" not in prompt_for(assistant, "Hello")
    assistant.learner.pin(fact.id, True)
    assert "Merganser" in prompt_for(assistant, "Hello")
    with pytest.raises(InputError, match="needs some text"):
        assistant.learner.add(chat.space_id, " ")


@pytest.mark.parametrize("turns", [0, 30])
def test_a_forgotten_fact_is_neither_recalled_summarized_nor_learned_again(assistant, store, turns):
    say(assistant, f"{PEANUTS} The ferry leaves from pier 9.")
    chatter(assistant, turns)
    assistant.learner.forget(store.facts.current()[0].id)
    for chat in ("main", "other"):
        assert "peanuts" not in prompt_for(assistant, "What am I allergic to?", chat)
    assert "pier 9" in prompt_for(assistant, "Which pier does the ferry leave from?")
    assert not any("peanuts" in (summary.digest.text or "") for summary in store.summaries.of_chat(None))
    assistant.turns.regenerate(branch(assistant)[1].id)
    assistant.finish()
    assert PEANUTS not in facts(assistant)


def test_role_play_makes_no_facts_until_it_ends(assistant):
    for text in ("Let's role-play. You are an innkeeper.", "My name is Thorin.", "I live in Erebor."):
        say(assistant, text)
    say(assistant, "Let's stop the role-play.")
    say(assistant, "I live in Graz.")
    assert facts(assistant) == ["I live in Graz."]


def test_an_imported_role_play_makes_no_facts_even_when_it_goes_on(assistant, chat, tmp_path):
    lines = [
        {"user_name": "You", "character_name": "Mara"},
        {"name": "You", "is_user": True, "mes": "My name is Thorin.", "send_date": "June 19, 2023 2:20pm"},
        {"name": "Mara", "mes": "Welcome."},
    ]
    path = written(tmp_path / "Mara.jsonl", "\n".join(map(json.dumps, lines)))
    assistant.transfer.import_chats(path, chat.space_id)
    say(assistant, "I live in Erebor.", "Mara")
    assert len(branch(assistant, "Mara")) == 4
    assert not facts(assistant)


def test_task_state_stays_in_its_chat_and_goes_with_it(assistant, store, chat):
    goal = "My goal is to finish the grant report."
    say(assistant, goal)
    chatter(assistant, 25)

    def state(chat):
        return [entry.item.text for entry in say(assistant, "Hello", chat).account.plan.sent(Layer.STATE)]

    assert (state("main"), state("other")) == ([goal], [])
    store.delete_chat(chat.id)
    assert not facts(assistant)


def test_nothing_crosses_between_spaces(assistant, store, tmp_path):
    say(assistant, f"{PEANUTS} I live in Porto.", "lunch", "Work")
    assistant.library.add(
        store.spaces.find("Work").id, [written(tmp_path / "menu.txt", "Satay has peanuts.")]
    )
    say(assistant, "I moved to Graz.")
    for question in ("What am I allergic to?", "/search allergic", "/docs satay"):
        assert "peanuts" not in prompt_for(assistant, question)
    with pytest.raises(InputError, match="no such reference"):
        say(assistant, f"/open {branch(assistant, 'lunch')[0].id}")
    assert "I live in Porto." in facts(assistant)


def test_a_private_chat_reads_and_leaves_no_memory(assistant):
    say(assistant, PEANUTS)
    with closing(assistant.scratch()) as private:
        assert "peanuts" not in prompt_for(private, "What am I allergic to?")
        say(private, "I live in Porto.")
    assert "Porto" not in prompt_for(assistant, "Where do I live?")


def test_the_model_may_add_only_what_the_user_really_asserted(start):
    quotes = ["Mornings suit me best.", "I own a yacht.", "Should I learn Welsh?", "me"]
    proposal = json.dumps([{"kind": "preference", "quote": quote} for quote in quotes])
    assistant = start(ScriptedModel(["Noted.", proposal]), model_facts=True)
    say(assistant, "Mornings suit me best. Evenings drag for me. Should I learn Welsh?")
    fact = only_fact(assistant)
    assert (fact.text, fact.origin) == ("Mornings suit me best.", Origin.MODEL)
