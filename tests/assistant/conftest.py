import pytest
from chatting import scripted_assistant
from scripted import ScriptedModel


@pytest.fixture
def model():
    return ScriptedModel()


@pytest.fixture
def start():
    """Starts assistants on this test's data folder, and closes them afterwards."""
    started = []

    def start(*models, **settings):
        started.append(scripted_assistant(*models, **settings))
        return started[-1]

    yield start
    for assistant in started:
        assistant.close()


@pytest.fixture
def assistant(start, model):
    return start(model)


@pytest.fixture
def store(assistant):
    return assistant.store


@pytest.fixture
def chat(assistant):
    return assistant.chat_named("main")


@pytest.fixture
def events(assistant):
    events = []
    assistant.runtime.listeners.append(events.append)
    return events
