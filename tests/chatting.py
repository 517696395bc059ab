"""An assistant with scripted models, and short ways to talk to it."""

from scripted import ScriptedEmbedder, ScriptedModel

from longthread.assistant.assistant import Assistant
from longthread.assistant.runtime import Runtime
from longthread.assistant.settings import Settings
from longthread.context.policy import Policy


def scripted_assistant(model=None, embedder=None, *, window=1024, reply=128, strategy="layered", **settings):
    """The user's own assistant, in this test's data folder. Idle work runs only in `finish`."""
    model, embedder = model or ScriptedModel(), embedder or ScriptedEmbedder()
    runtime = Runtime(lambda settings, progress: model, lambda settings: embedder)
    policy = Policy(window=window, reply=reply, strategy=strategy)
    return Assistant.open(runtime, Settings(policy=policy, **{"model_summaries": False, **settings}))


def say(assistant, text, chat="main", space=None):
    """One turn and the idle work after it."""
    reply = assistant.turns.send(assistant.chat_named(chat, space).id, text)
    assistant.finish()
    return reply


def prompt_for(assistant, text, chat="main", space=None):
    return say(assistant, text, chat, space).account.prompt


def chatter(assistant, turns, chat="main"):
    """Turns about nothing in particular, each different from the others."""
    things = ["otters", "glaciers", "violins", "comets", "bridges", "lichens", "harbours"]
    for turn in range(turns):
        say(
            assistant, f"Tell me fact {turn} about {things[turn % len(things)]}, in plain words please.", chat
        )


def branch(assistant, chat="main"):
    """The messages on the chosen branch."""
    chat_id, messages = assistant.chat_named(chat).id, assistant.store.messages
    return messages.between(chat_id, 0, messages.length(chat_id))


def facts(assistant):
    return [fact.text for fact in assistant.store.facts.current()]


def written(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding)
    return path


def files_holding(folder, text):
    return [path.name for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]
