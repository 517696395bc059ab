import os
import signal
from dataclasses import replace

import pytest
from chatting import branch, prompt_for, say, written
from scripted import ScriptedEmbedder, ScriptedModel

from longthread.assistant.assistant import Assistant
from longthread.assistant.events import Streamed
from longthread.assistant.runtime import Runtime, open_model
from longthread.assistant.settings import Settings
from longthread.context.items import Ending
from longthread.context.policy import Policy
from longthread.errors import LongthreadError, ModelError
from longthread.inference.model import Sampling

KEY = "The spare key is under the blue gnome."


class FailingEmbedder(ScriptedEmbedder):
    def embed(self, texts):
        raise ModelError("The embedder crashed.")


def with_real_model(**settings):
    return Assistant.open(Runtime(open_model, lambda settings: None), Settings(**settings))


@pytest.mark.parametrize("embedder", [None, ScriptedEmbedder(available=False), FailingEmbedder()])
def test_words_answer_without_an_embedder(embedder):
    assistant = Assistant.open(Runtime(lambda *_: ScriptedModel(), lambda settings: embedder))
    say(assistant, KEY, "other")
    assert KEY in prompt_for(assistant, "Where is the spare key?")
    assistant.close()


def test_another_embedder_makes_every_vector_again():
    old, new = ScriptedEmbedder(name="old"), ScriptedEmbedder(name="new")
    new.WIDTH = 64
    runtime = Runtime(lambda *_: ScriptedModel(), lambda settings: new if settings.embedder == "new" else old)
    assistant = Assistant.open(runtime)
    say(assistant, KEY, "other")
    say(assistant, "Where is the spare key?")
    assistant.configure(replace(assistant.settings, embedder="new"))
    assert assistant.search("spare key", [1])
    assistant.finish()
    assert old.closed
    assert KEY in new.texts
    assert KEY in prompt_for(assistant, "Where is the spare key?", "third")
    assistant.close()


@pytest.mark.parametrize("content", [None, "GGUF", "plain text, not a model"])
def test_a_bad_model_is_named_and_the_question_is_kept(tmp_path, content):
    path = tmp_path / "broken.gguf"
    assistant = with_real_model(model=str(written(path, content) if content else path))
    with pytest.raises(LongthreadError, match=r"broken\.gguf"):
        say(assistant, "Hello")
    question, reply = branch(assistant)
    assert (question.content, reply.ending) == ("Hello", Ending.FAILED)
    assistant.close()


@pytest.mark.real
def test_retry_after_the_models_process_is_killed_mid_reply(starter_path):
    assistant = with_real_model(
        policy=Policy(window=512, reply=32), sampling=Sampling(temperature=0), threads=1
    )
    listeners = assistant.runtime.listeners

    def kill(event):
        if isinstance(event, Streamed):
            listeners.remove(kill)
            os.kill(assistant.runtime.model.pid, signal.SIGTERM)

    listeners.append(kill)
    with pytest.raises(ModelError, match="crashed"):
        say(assistant, "Tell me a long story about an otter.")
    failed = branch(assistant)[-1]
    assert failed.ending is Ending.FAILED
    assert failed.content
    assert assistant.turns.regenerate(failed.id).message.content.startswith(failed.content)
    assistant.close()
