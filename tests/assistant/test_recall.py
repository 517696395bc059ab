import pytest
from chatting import say
from scripted import ScriptedModel

THINGS = [f"{first}_{last}" for first in ("OTTER", "COMET", "VIOLIN") for last in ("WIDTH", "DEPTH", "SPEED")]
FILLER = "".join(
    f"def gather_{n}(store):\n    return store.search(candidates={n})  # how many are gathered\n\n\n"
    for n in range(12)
)
SOURCE = FILLER + "".join(f"{name} = {size}\n\n\n{FILLER}" for size, name in enumerate(THINGS))


@pytest.mark.parametrize("question", ["And what about COMET_DEPTH?", "那 COMET_DEPTH 呢？"])
def test_the_last_exchange_does_not_drown_a_name(start, question):
    model = ScriptedModel(default="It says how many candidates a search gathers from the store.")
    assistant = start(model, window=512, reply=64)
    say(assistant, SOURCE)
    say(assistant, "How many candidates does gather_3 return from the store's search?")
    assert "COMET_DEPTH = 4" in say(assistant, question).account.prompt
