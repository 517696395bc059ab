import pytest

from longthread.assistant.scenarios import scenarios
from longthread.context.items import Role
from longthread.context.language.chunks import estimate_tokens
from longthread.exchange.transcript import Probe, Said, read_transcript

each_scenario = pytest.mark.parametrize("scenario", scenarios(), ids=lambda scenario: scenario.path.name)


def test_every_file_is_listed():
    paths = {scenario.path for scenario in scenarios()}
    assert paths == set(scenarios()[0].path.parent.glob("*.jsonl"))


@each_scenario
def test_it_overflows_a_small_window(scenario):
    said = [line for line in read_transcript(scenario.path) if isinstance(line, Said)]
    assert sum(line.role is Role.USER for line in said) >= 60
    assert sum(estimate_tokens(line.content) for line in said) > 2 * 1024


@each_scenario
def test_each_answer_was_said_earlier_and_is_not_in_the_question(scenario):
    history, probes = "", 0
    for line in read_transcript(scenario.path):
        if isinstance(line, Probe):
            probes += 1
            assert line.passes(history)
            assert not line.passes(line.question)
        else:
            history += f"{line.content}\n"
    assert probes >= 4
