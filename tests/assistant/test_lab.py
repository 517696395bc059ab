import json
from collections import Counter
from threading import Event, Thread

import pytest
from chatting import say, scripted_assistant
from otters import ALLERGY, otters
from scripted import ScriptedEmbedder, ScriptedModel

from longthread.assistant.lab import Conversation, Lab, find_conversation, from_chat, from_file, with_probe
from longthread.assistant.replay import Replay
from longthread.assistant.runtime import Runtime
from longthread.assistant.settings import Settings
from longthread.assistant.values import Probe, Said
from longthread.context.items import Role
from longthread.context.plan import Fate, Reason
from longthread.context.policy import Policy
from longthread.context.strategies import STRATEGIES
from longthread.errors import Cancelled, InputError, ModelError


def settings(strategy, window=512):
    return Settings(policy=Policy(window=window, strategy=strategy), model_summaries=False)


def loaded(model=None, embedder=None):
    runtime = Runtime(lambda *_: model or ScriptedModel(), lambda _: embedder or ScriptedEmbedder())
    runtime.load(settings("layered"))
    return runtime


def run(strategy, conversation=None, lab=None, window=512):
    lab = lab or Lab(loaded())
    return lab.run(conversation or otters(), settings(strategy, window), Event(), lambda *_: None)


def test_a_fact_falls_out_of_one_window_and_survives_in_another():
    sliding, layered = run("sliding"), run("layered")
    assert otters().turns[-1].needs == (0,)
    assert sliding.outcomes[1].of(0).fate is Fate.KEPT
    assert sliding.outcomes[-1].of(0)[2:] == (Fate.DROPPED, Reason.TOO_OLD)
    assert layered.outcomes[-1].of(0).fate.sent
    assert Fate.SUMMARIZED in {layered.outcomes[-1].of(row).fate for row in range(20)}
    assert (sliding.passed, layered.passed, run("sliding", window=4096).passed) == (0, 1, 1)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_map_and_the_figures_agree_with_the_engines_prompts(strategy):
    conversation = otters()
    steps = Replay(loaded(), settings(strategy)).steps(conversation.lines, every_turn=True)
    prompts = [step.prepared.prompt for step in steps if step.prepared]
    cache = ScriptedModel()
    for turn, outcome, prompt in zip(conversation.turns, run(strategy).outcomes, prompts, strict=True):
        assert (outcome.tokens, outcome.anew) == (len(prompt.tokens), cache.read(prompt.tokens, Event()))
        assert outcome.of(turn.said) is None
        for row, message in enumerate(conversation.messages[: turn.said]):
            if (fate := outcome.of(row).fate) is not Fate.SUMMARIZED:
                assert (message.content in prompt.text) == fate.sent


def test_a_probe_is_forgotten_by_the_next_turn():
    lines = otters().lines
    probed = run("layered", Conversation("", (*lines[:20], lines[-1], *lines[20:])))
    assert probed.outcomes[11].anew == run("layered").outcomes[10].anew


def test_instructions_are_kept_and_other_chats_are_told_apart():
    lines = (
        Said("a", Role.SYSTEM, "Be brief."),
        Said("b", Role.USER, "Elsewhere."),
        Said("a", Role.USER, "Here."),
    )
    last = run("sliding", Conversation("", lines)).outcomes[-1]
    assert [last.of(row).reason for row in range(3)] == [Reason.INSTRUCTIONS, None, Reason.QUESTION]


def test_each_text_is_embedded_once_and_the_model_is_left_alone():
    model, embedder = ScriptedModel(), ScriptedEmbedder()
    lab = Lab(loaded(model, embedder))
    runs = [run(name, lab=lab, window=size) for name in ("retrieval", "layered") for size in (512, 768)]
    lab.close()
    assert set(Counter(embedder.texts).values()) == {1}
    assert not (model.prompts or model.reads or model.closed or embedder.closed)
    assert {(each.counter, each.words_only) for each in runs} == {("scripted", False)}


def test_it_runs_with_nothing_downloaded(monkeypatch, tmp_path, home):
    monkeypatch.setenv("LONGTHREAD_MODELS", str(tmp_path))
    lab = Lab(Runtime())
    layered = run("layered", lab=lab)
    assert (layered.counter, layered.words_only, layered.passed) == (None, True, 1)
    with pytest.raises(ModelError, match="not downloaded"):
        lab.answer(layered, 0, settings("layered"), Event())
    assert not home.exists()


@pytest.mark.real
def test_a_downloaded_model_lends_its_vocabulary_without_being_loaded(starter_path):
    lab = Lab(runtime := Runtime())
    counter = run("sliding", lab=lab, window=32768).counter
    lab.close()
    assert "smollm2" in counter.lower()
    assert not runtime.is_loaded


def test_stopping_ends_the_run_at_the_next_line():
    stop, seen = Event(), []
    with pytest.raises(Cancelled):
        Lab(loaded()).run(
            otters(), settings("layered"), stop, lambda done, _: (seen.append(done), stop.set())
        )
    assert seen == [1]


def test_an_answer_is_to_the_probes_prompt_and_the_chat_gets_its_cache_back():
    assistant = scripted_assistant(model := ScriptedModel())
    say(assistant, "Tell me about glaciers. " * 40)
    lab = Lab(assistant.runtime)
    model.default = "Avoid shellfish."
    answered = lab.answer(run("layered", lab=lab), 30, assistant.settings, Event())
    assert answered.answers == {30: "Avoid shellfish."}
    assert model.prompts[-1].text == answered.outcomes[30].prompt
    before = model.evaluated
    say(assistant, "thanks")
    assert model.evaluated - before < 100


def test_a_chat_is_copied_with_its_pins_and_without_what_was_excluded():
    assistant = scripted_assistant()
    store, chat = assistant.store, assistant.chat_named("main")
    now = assistant.workspace.clock()
    added = [store.messages.add(chat.id, said.role, said.content, now) for said in otters().messages]
    store.exclude(added[1].id, True)
    store.messages.pin(added[3].id, True)
    conversation = from_chat(store, chat.id)
    assert added[1].content not in [message.content for message in conversation.messages]
    assert run("sliding", conversation).outcomes[-1].of(2).reason is Reason.PINNED
    assert store.messages.length(chat.id) == len(added)
    assert not store.facts.current()


def test_a_probe_of_ones_own_must_be_answerable():
    assert with_probe(otters(), "Any allergy?", f" {ALLERGY} ").turns[-1].needs == (0,)
    for question, phrase in (("Any allergy?", "peanuts"), ("Any allergy?", " "), ("", ALLERGY)):
        with pytest.raises(InputError):
            with_probe(otters(), question, phrase)


def test_sources_are_found_or_refused_by_name(tmp_path):
    assert find_conversation("trip") == find_conversation("trip.en") != find_conversation("trip.zh")
    with pytest.raises(InputError, match="trip, support"):
        find_conversation("tirp")
    (path := tmp_path / "reply.jsonl").write_text(json.dumps({"role": "assistant", "content": "Hello."}))
    with pytest.raises(InputError, match="nothing to compare"):
        from_file(path)


def test_a_probe_needs_the_latest_message_that_said_it_before():
    said = Said("main", Role.USER, "The code is\n4417.")
    lines = (said, said, Probe("main", "Code?", ("is 4417", "never said")), said)
    assert Conversation("", lines).needed == [1]


def test_nothing_is_embedded_during_a_reply():
    runtime = loaded(embedder=(embedder := ScriptedEmbedder()))
    lab = Thread(target=run, args=("layered", None, Lab(runtime)))
    with runtime.scheduler.urgent():
        lab.start()
        lab.join(0.5)
        assert not embedder.texts
    lab.join()
    assert embedder.texts
